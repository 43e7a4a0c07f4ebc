## The sentence under the panels.

sentence-welcome = keyglass speaks Redis's commands. The panels draw what serves them.
sentence-step = step { $number }/{ $count }
sentence-film-is-cut =
    { $count ->
        [one] { $step } The film leaves out { $count } more step.
       *[other] { $step } The film leaves out { $count } more steps.
    }
sentence-entry = { $key } is stored once, and each structure has its own way to reach it.
sentence-progress = { $percent }% · Esc interrupts

## The bottom line.

status-preset =
    { $changes ->
        [0] { $preset }
        [one] { $preset } +{ $changes } change
       *[other] { $preset } +{ $changes } changes
    }
status-clients =
    { $count ->
        [one] { $count } client on { $address }
       *[other] { $count } clients on { $address }
    }
status-past =
    { $later ->
        [0] PAST
       *[other] PAST -{ $later }
    }
status-tick = a tick
status-start = the start
status-paused = { $time } paused
status-slow = slow

## Keys to press, at the right of the bottom line.

hint-larger = 80×24 shows the panels
hint-keys = ? keys
hint-complete = Tab complete
hint-replay = PgUp replay
hint-click = click a key
hint-click-another = click another key
hint-close = Esc back
hint-panels = Ctrl-T panels
hint-step = PgUp/PgDn step
hint-now = Esc now
hint-branch = :branch goes on from here
hint-next-step = Space next step
hint-back = ← back
hint-go-on = Space go on
hint-type = or type a command
hint-return = PgDn returns to the lesson
hint-stop = :stop leaves it
hint-guess = type a guess and Enter
hint-reveal = PgDn reveals
hint-choose = type or click a choice
hint-point-key = type or click a key
hint-point-keys = type or click keys, then Enter
hint-point-bucket = type or click a bucket
hint-why = Space shows why
hint-your-turn = type a command
hint-hint = :hint
hint-retry = :retry
hint-try-again = Enter tries again
hint-solution = PgDn solution
hint-pick = ↑↓ choose
hint-open = Enter or a click opens
hint-end = the end
hint-lessons = :lessons for more
hint-leave = :stop or exit
