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
