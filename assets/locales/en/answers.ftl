## Writing an answer file.

answers-exist = { $path } exists, and was left as it is; choose another name for the answers
answers-full = the answer was not saved, because { $path } would pass the limit of { $mebibytes } MiB
answers-name-too-long = a name has at most { $most } characters

## Reading one. Each of these but the first is a $cause.

answers-damaged = { $path }: { $cause }
answers-too-large = it is over the limit of { $mebibytes } MiB for an answer file
answers-not-utf8 = it is not UTF-8 text; if an editor saved it, save it again as UTF-8
answers-not-answers = it is not an answer file, since it does not begin with "{ $signature }"
answers-too-new = it is in format { $version }, which needs a newer keyglass
answers-joined = a second answer file begins here; keep each one in a file of its own
answers-bad-line = an answer file has no such line: { $start }
answers-bad-value = the { $field } line cannot have "{ $value }" there
answers-name-needs-quotes = write the name in straight double quotes: name "Ada Lovelace"
answers-answer-needs-quotes = an answer is a number and one text in straight double quotes: answer 1 "cat dog"
answers-typeset = this line has curly quotes or no-break spaces, as if it was pasted into a mail or a document; ask for the file itself
answers-line-repeated = there is a { $field } line already
answers-line-missing = it has no { $field } line
answers-no-one-exercise = it must have either a practice line or a lesson line
