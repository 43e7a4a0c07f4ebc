## keyglass grade --help

cli-grade = Mark answer files from practice or play --answers
cli-grade-long =
    Mark answer files from practice or play --answers.

    Each file is marked by doing its problems or its lesson again with its answers, so no score in a file is trusted. A damaged file is named, the others are marked, and the exit status is 1.

    The marks are for practice, and not for exams, since a student can ask the engine for any answer.
cli-grade-csv = Print only the rows, as CSV
cli-grade-lesson = A lesson of your own that the files answer; it may be given several times
cli-grade-files = The answer files

## Marking.

grade-marking = Marking
grade-has-no-seed = each answer file names its own seed and preset, so grade takes neither
grade-some-unmarked =
    { $files ->
        [one] { $count } file could not be marked
       *[other] { $count } of the { $files } files could not be marked
    }

## Why one file cannot be marked. Each follows the file's name.

grade-no-such-question = it answers question { $number }, but the exercise has only { $count }
grade-needs-lesson = it answers { $lesson }, which is not built in; give that script with --lesson
grade-other-lesson = it answers { $lesson }, and no script given with --lesson has the same text as the one that the student played
grade-other-release = it answers another version of the lesson { $lesson }; give that script with --lesson, or mark it with the student's release of keyglass

## The report.

grade-none-missed = No question was missed.
grade-most-missed = Most often missed:
grade-missed-question = { $missed } of { $set }  { $subject }, question { $number }: { $title }
grade-missed-kind = { $missed } of { $set }  { $subject }: { $title }
