## The directives of sections, questions and tasks.

directive-section = Begins a section of a lesson, which :goto can find.
directive-goto = Goes to a beat or a section of the lesson. Alone, it lists the sections.
directive-choices = Gives the question above it answers to choose from.
directive-answer = Ends a question, and says where its right answer comes from.
directive-task = Hands the prompt to the student until the task's goals are true.
directive-limit = Says how many commands the task allows.
directive-then = Gives a line that runs after the student's commands, before the goals are checked.
directive-goal = Says what must be true for the task to be solved.
directive-hint = Shows the task's next hint. In a lesson's file, it gives one.
directive-solution = Gives up, and plays the task's solution. In a lesson's file, it gives a line of it.
directive-retry = Takes back your commands, and begins the task again.

## Mistakes in a lesson's file.

teaching-bad-choices = give 2 to { $most } choices, with | between them
teaching-needs-number = { $sign } needs a number after it
teaching-not-for-a-task = a task takes commands, and directives that change the engine, such as :wait; { $line } is neither
teaching-needs-ask = this line needs an :ask above it, with no :say or :answer between them
teaching-choices-twice = this question already has its choices
teaching-needs-task = this line belongs under a :task, with only the task's other lines between them
teaching-needs-goal = this task has no :goal, so nobody could solve it
teaching-only-typed = this is typed at the prompt while a lesson plays; in a file, :hint and :solution need their text
teaching-only-in-a-file = this line belongs in a lesson's file; :play FILE presents one
teaching-empty-section = this section has nothing in it

## Finding a place in a lesson.

goto-no-such-beat = this lesson's beats go from 1 to { $beats }
goto-two-sections = more than one section has '{ $place }' in its title; give more of it, or a beat such as { $first } or { $second }
goto-no-such-section =
    { $sections ->
        [0] '{ $place }' is not a beat's number, and this lesson has no sections
       *[other] no section has '{ $place }' in its title; :goto lists them
    }

## Questions.

guess-is-no-choice = That is not one of the choices. Type its words, or { $first } to { $last }.
answer-none = none
answer-with-evicted =
    { $count ->
        [one] { $reply }, and { $keys } was evicted
       *[other] { $reply }, and { $keys } were evicted
    }
answer-no-reply = there is no reply to take the answer from
answer-no-victim = no key has been evicted since the question
answer-no-such-key = there is no key { $key }, so it is in no bucket
answer-no-heap = these settings keep no TTL heap
answer-no-list = this policy keeps no LRU list
answer-too-many-keys = the answer has { $count } keys, which is too many to ask for

## Tasks.

task-none = no task is open
task-has-no-hint = this task has no hints
task-has-no-solution = This task has no solution to show.
task-hint =
    { $hints ->
        [one] Hint: { $hint }
       *[other] Hint { $number } of { $hints }: { $hint }
    }
task-not-yet = Not yet: { $probe } would be { $found }
task-solved =
    { $commands ->
        [one] Solved, in { $commands } command.
       *[other] Solved, in { $commands } commands.
    }
task-solution = One solution: { $lines }
task-went-back-too-far = that would go back to before the task, so the task has begun again
goal-of-command = { $command }
goal-of-bucket = the bucket of { $key }
goal-of-chain = the length of { $key }'s chain
goal-of-heap = the heap's array
goal-of-list = the LRU list
goal-differs = { $probe } is { $found }, not { $wanted }
goal-out-of-range = { $probe } is { $found }, and must be { $sign } { $wanted }
goal-not-met = the goal is not met: { $why }
goal-too-large-to-copy = this lesson holds too much memory to check a goal on a copy; --memory-limit raises that
goal-takes-too-long = the task's lines take too much work to try after every command; use fewer keys, or shorter waits

## What `keyglass check` finds.

check-no-answer = nothing answers this question; put a command or an :answer before the next narration, or make it a :say
check-answer-too-long = the answer to this question is too long for anyone to type
check-right-choices =
    { $count ->
        [0] the answer is { $answer }, which is none of the choices
       *[other] the answer is { $answer }, and { $count } of the choices mean that
    }
check-no-solution = this task has no :solution, so nothing proves that it can be solved
check-solution-too-long = the solution takes { $commands } commands, and the task allows { $limit }
check-task-needs-nothing = this task's goals are true before the student has done anything
check-narration-too-long = at 80×24 this needs { $needed } rows of { $columns } columns, and there are { $rows }; shorten it, or split it
check-summary =
    { $faults ->
        [0] { $name } has no faults. Beats: { $beats }. Sections: { $sections }. Questions: { $questions }. Tasks: { $tasks }.
        [one] { $name } has { $faults } fault.
       *[other] { $name } has { $faults } faults.
    }

## On the screen.

pane-task = Task
task-commands-used = { $used } of { $limit } used
task-is-open = It is your turn. Type a command, or press PageDown to see a solution.
stepping-key-held = That would give up what is open here. PageDown goes on, and PageUp goes back.
picker-sections = Sections
picker-finished = { $finished } of { $lessons } finished
picker-chapter = { $number }. { $title }
picker-beat = beat { $beat }
picker-more = ↓ more
goto-no-sections = this lesson has no sections; :goto also takes a beat, from 1 to { $beats }
chapter-1 = The textbook's structures
chapter-2 = Redis's own machinery
chapter-3 = Clients
chapter-4 = Value types
chapter-5 = Scripts and locks
lesson-reloaded = The lesson's file changed, and this is the same place in the new one.
lesson-not-reloaded = The lesson's file has an error, so the old one goes on. { $error }
answers-not-written = Your answers are no longer being written. { $error }

## The command line.

cli-check = Find what is wrong with a lesson, line by line
cli-play-from = Begin at this beat, or at the section with this title
cli-play-answers = Write your answers to this new file, for keyglass grade
cli-play-name = Your name, for the answer file
play-nothing-to-answer = { $name } has no questions or tasks, so there would be no answers to write
