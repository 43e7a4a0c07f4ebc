## keyglass practice --help

cli-practice = Solve fresh problems, with the engine as the answer key
cli-practice-long =
    Solve fresh problems, with the engine as the answer key.

    It draws a seed, unless --seed gives one. The same seed gives the same problems everywhere. Without a terminal it prints plain text, and reads one answer from each line of standard input.

    This is for practice, and not for exams, since a student can ask the engine for any answer.
cli-practice-topic = What to practise; with none, the topics are listed
cli-practice-count = How many problems [default: { $count }]
cli-practice-answers = Write your answers to this file as you go, for keyglass grade; an unfinished file is continued
cli-practice-name = Your name, for the answer file

## Starting.

practice-bad-count = the count is a number from 1 to { $most }
practice-unknown-topic = there is no topic { $name }; the topics are { $topics }
practice-misspelled-topic = there is no topic { $name } (did you mean { $topic }?)
practice-no-problem = no problem could be made from the seed { $seed }; try another
practice-has-no-preset = each problem chooses its own mechanisms, so practice takes no --preset
practice-other-answers = { $path } has answers with another topic, seed, count or name, and was left as it is; choose another name for the answers
practice-finished-answers = { $path } has an answer to every problem, and was left as it is; choose another name for the answers

## Around a problem.

practice-greeting = Practice: { $topic }, with seed { $seed }. Type skip to give up a problem.
practice-heading = Problem { $number } of { $count }: { $title }
practice-place = { $number } of { $count } · seed { $seed }
practice-commands =
    { $count ->
        [one] command
       *[other] commands
    }
practice-hashes =
    { $count ->
        [one] hash
       *[other] hashes
    }
practice-too-small = The picture needs 80×24; make the window larger.

## How to answer.

practice-give-one = Give one of the choices.
practice-give-number = Give a whole number.
practice-give-sequence = Give them in order, with spaces between them.
practice-give-set = Give them in any order, with spaces between them.
practice-give-pointer = Give two nodes: "a b" means a.{ $field } = b.
practice-give-replies = Give one of the choices, or a number.
practice-choices = { $instruction } Choices: { $choices }
practice-not-a-choice = "{ $word }" is not one of the choices. Try again.
practice-how-to-leave = Esc leaves
practice-button-submit = Enter
practice-button-skip = skip

## After an answer.

practice-right = Right.
practice-wrong = Your answer was "{ $given }", and the right one is "{ $right }".
practice-skipped = The right answer is "{ $right }".
practice-enter-steps = Enter shows the next step.
practice-enter-goes-on = Enter goes on.
practice-button-back = ← back
practice-button-forward = step →
practice-button-next = Tab: next problem
practice-button-finish = Tab: finish

## At the end.

practice-score = You solved { $score } of { $count }.
practice-score-so-far = You stopped after { $done } of { $count }, and solved { $score }.
practice-repeat = For the same problems again: keyglass practice { $topic } --seed { $seed } --count { $count }
practice-saved = Your answers are in { $path }.
practice-saved-so-far = Your answers so far are in { $path }. To go on, run the same command again.
