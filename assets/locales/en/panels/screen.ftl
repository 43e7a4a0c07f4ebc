## What an empty panel says.

promise-timers = Take a :lock, and its holders and their timers appear here.
promise-traffic = Start :traffic zipf, and its hit rate appears here.
promise-clients = Type as someone else with :client NAME, and each client gets a lane here.
promise-entry = Type :inspect KEY, or click a key, and its place in every structure appears here.
promise-value = Touch a key, and the structure inside it appears here.
promise-value-missing = { $key } does not exist, so there is no value to open.
promise-code = Step through a command with PageUp, and its code appears here.
code-how-to-step = PgUp steps through it
promise-code-none = This step has no code of its own.

## After the name of a key that left.

gone-evicted =
    { $others ->
        [0] evicted
       *[other] +{ $others } evicted
    }
gone-expired =
    { $others ->
        [0] expired
       *[other] +{ $others } expired
    }
gone-deleted =
    { $others ->
        [0] deleted
       *[other] +{ $others } deleted
    }

## The replies.

welcome = Type a Redis command, or try one:
welcome-set = watch a key arrive
welcome-fill = watch the table grow
welcome-tour = the two-minute tour
welcome-lessons = every lesson
replies-more-above = Shift-↑ for more
replies-below = { $count } below
replies-problem = error: { $problem }

## Lessons and help.

pane-lesson = Lesson
pane-question = Question
lesson-does-not-fit = … a larger terminal shows the rest
reader-more = PgDn for more · Esc closes
reader-end = Esc closes
