## Choosing a language, and translating a lesson.

cli-lang = The language of explanations: en or ko. The screen follows the system's; run and record are in English
directive-lang = Switches the language of explanations and lessons.
directive-en = In a script, gives the line above in English.
directive-ko = In a script, gives the line above in Korean.
language-unknown = There is no language '{ $name }'. The languages are { $languages }.
language-current = The language is { $name }. The languages are { $languages }.
translation-misplaced = :{ $code } belongs in a script, under the :say, :ask, :choices, :answer is, :task, :hint or :section line that it translates.
translation-twice = The line above has a :{ $code } line already.
translation-other-choices = The line above has { $original } choices, and its translation has { $translated }.
check-in-language = In { $language }: { $fault }

## Mending a sentence.

cli-words = Print the sentences that have these words, to be mended and given to --words
cli-words-wanted = A part of a sentence, or of its id. With none, every sentence is printed
cli-own-words = Use your own sentences in place of the built-in ones: a file such as ko.ftl, or a folder of them
cli-lessons-name = Print this lesson's script, to copy and change
words-none-found = no sentence has '{ $wanted }' under --lang { $code }; try fewer words, with no key or number among them
words-of-no-language = cannot tell the language of { $path }; name it ko.ftl or en.ftl, or put it in a folder called ko or en
words-file-empty = { $path } is empty
words-too-large = with { $path }, the files of sentences are over the limit of { $mebibytes } MiB
words-folder-empty = { $path } has no .ftl file
words-folder-too-large = { $path } holds more than { $most } files and folders; give the folder that has only the .ftl files
words-not-utf8 = { $path } is not UTF-8 text; save it again as UTF-8
words-do-not-parse = this is not a message. Write it as "id = text", indent any further lines, and close each brace
words-too-intricate = a message may have { $most } braces and brackets at most
words-unknown-id = there is no message { $id }; keyglass words lists them
words-misspelled-id = there is no message { $id }. Did you mean { $near }?
words-bad-call = cannot use { $name }. The one function is JOSA($name, "noun", "particle")
words-include-themselves = { $id } includes itself
words-other-lines = { $id } must keep its { $lines } lines, because steps point at them
words-unknown-argument =
    { $count ->
        [0] { $id } has no ${ $name }, nor any other value
       *[other] { $id } has no ${ $name }; it has { $names }
    }
lesson-not-built-in = there is no lesson { $name }; keyglass lessons lists them

## Units, labels and the system's errors.

countdown-seconds = { $seconds }s
countdown-hours = { $hours }h{ $minutes }m
countdown-days = { $days }d
label-head = head
label-tail = tail
grade-column-file = file
grade-column-name = name
grade-column-exercise = exercise
grade-column-score = score
grade-column-out-of = out_of
# The system gives its reason in English. A translation chooses by Rust's name for the kind of error.
system-error =
    { $kind ->
       *[other] { $reason }
    }
