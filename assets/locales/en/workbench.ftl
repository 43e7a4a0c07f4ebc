## Lines that cannot run.

problem-at-line = { $script }:{ $line }: { $problem }
client-is-blocked = { $name } is blocked, waiting for a reply; type as someone else with :client NAME, or :wait, or RESET
clients-too-many = there can be { $most } clients to type as
opening-at-prompt = :seed and :start only open a script; use keyglass run, or --seed
fill-while-busy = :fill cannot run while this client is in a transaction or blocked
wait-too-many-ticks = sampling and traffic work on every tick, so one :wait is limited to 1d while either runs
wait-too-many-requests = one :wait may run { $most } requests of traffic; wait less, or lower the rate
paste-too-large = a paste is limited to { $mebibytes } MiB; put it in a file for keyglass run
limit-memory = the script stopped here, because it may hold only { $mebibytes } MiB of memory; --memory-limit raises that
limit-work = the script stopped here, because it may do only { $millions } million units of work; --work-limit raises that

## What a line did.

prompt-blocked = (blocked)
client-speaks = Commands now come from { $name }.
client-now-blocked = ({ $name } is blocked until a reply comes)
preset-adopted = Every mechanism is now the { $preset } preset's.
setting-applies-next = The setting applies from the next command on.
traffic-began = A client now reads keys on every tick, and sets each one that it misses.
traffic-began-origin = A client reads keys on every tick. For each miss it asks the origin, which answers after { $time }.
traffic-began-lock = A client reads keys on every tick. A miss asks the origin only if it gets that key's lock.
traffic-ended = The traffic has stopped.
traffic-needs-maxmemory = Nothing is evicted until you CONFIG SET maxmemory.
clock-moved = The clock moved on by { $time }.
clock-is-fixed = Here the clock moves only on :wait, so that every run is the same.
fill-done =
    { $count ->
        [one] Set { $count } key.
       *[other] Set { $count } keys.
    }
interrupted = Interrupted.
lines-dropped =
    { $count ->
        [one] Dropped { $count } waiting line.
       *[other] Dropped { $count } waiting lines.
    }
not-overwritten = { $path } was left as it is.
reader-help = Help
reader-lessons = Lessons
reader-lessons-note = start one with :play NAME

## The log.

log-step = {"  "}{ $panel }: { $sentence }
log-steps-left-out =
    { $count ->
        [one] {"  "}film: { $count } more step left out.
       *[other] {"  "}film: { $count } more steps left out.
    }
log-keys-expired =
    { $count ->
        [one] { $count } key expired
       *[other] { $count } keys expired
    }
log-keys-evicted =
    { $count ->
        [one] { $count } key was evicted
       *[other] { $count } keys were evicted
    }
reply-cut-string = { $start }… ({ $bytes } bytes)
reply-more-elements =
    { $count ->
        [one] … and { $count } more element
       *[other] … and { $count } more elements
    }

## Checks.

expect-no-reply = expected { $wanted }, but there is no reply to check
expect-other-reply = expected { $wanted }, but the reply was { $reply }
expect-no-step = expected a step that says '{ $wanted }', and none does
expect-steps-say = These are the steps. :expect-step also takes the id in brackets, with any of its arguments.
expect-listed-step = {"  "}[{ $id }] { $sentence }
expect-more-steps = {"  "}… and { $count } more

## Lessons.

lesson-while-listening = a lesson needs an engine of its own, which network clients would lose; start keyglass without --listen
lesson-none = no lesson is playing
lesson-left = You left the lesson, and are back with your own keys.
lesson-detour-ended = Back to the lesson's own state; your commands are undone.
lesson-too-large-to-copy = this lesson holds too much memory to copy, so your commands could not be undone afterwards; --memory-limit raises that
verdict-right = Right: { $answer }
verdict-wrong = You said { $guess }. It is { $answer }
verdict-no-guess = It is { $answer }
