## Choosing among kept commands.

directive-open = Goes to the command with this number, or opens the newest folded line.
directive-filter = Shows only the commands that match. Stepping by command follows it.
hint-commands = Ctrl-P/N commands
capture-latest = The panels show the keys after the latest command, from { $client }: { $command } → { $reply }. PageUp steps through it.
capture-nothing-folded = No line is folded. Give a command's number, as in :open 12.
capture-no-such-command = There is no command { $number }. The latest is { $latest }.
capture-command-dropped = Command { $number } is no longer kept. The oldest that is left is { $oldest }.
capture-command-refused = The panels show the present. Command { $number } has no steps, because { $why }.
capture-tick-refused = Cannot show that tick, because { $why }.

## Why a command cannot be filmed again.

capture-replay-differs = command { $number } gave another reply when it ran again
capture-replay-too-old = it is older than the oldest checkpoint
capture-replay-too-large = no checkpoint is taken of more than { $mebibytes } MiB of data
capture-no-tick = no tick had work to do at that time

## The log of a busy application.

capture-kept = { $count } kept
capture-oldest-gone = oldest { $count } dropped
capture-dropped =
    { $count ->
        [one] … { $count } older command was dropped to save memory
       *[other] … { $count } older commands were dropped to save memory
    }
legend-fold = A folded line of the log. Click it, or type :open.
legend-selected = The command of the log that the panels show.
column-number = No.
column-time = Time
column-client = Client
column-command = Command
column-reply = Reply
gist-silence = (no reply)
gist-blocked = (blocked)
gist-after = after { $time }
gist-elements =
    { $count ->
        [0] (empty)
        [one] { $count } element
       *[other] { $count } elements
    }
gist-pairs =
    { $count ->
        [0] (empty)
        [one] { $count } pair
       *[other] { $count } pairs
    }
fold-handshake = handshake: { $commands }
fold-commands =
    { $count ->
        [one] { $count } command
       *[other] { $count } commands
    }
fold-commands-short = { $count } cmds
fold-errors =
    { $count ->
        [one] { $count } error
       *[other] { $count } errors
    }
fold-errors-short = { $count } err
fold-misses =
    { $count ->
        [one] { $count } miss
       *[other] { $count } misses
    }
fold-misses-short = { $count } miss
fold-evicted = ✗ { $count } evicted
fold-expired = † { $count } expired

## The filter.

filter-matches =
    { $count ->
        [one] { $count } match
       *[other] { $count } matches
    }
filter-listed =
    { $count ->
        [0] No kept command matches.
        [one] { $count } kept command matches:
       *[other] { $count } kept commands match. The newest { $listed } are:
    }
filter-nothing-yet = No kept command matches yet. :filter off shows them all.
filter-at-start = No earlier command matches the filter. :filter off steps through them all.
filter-pattern-too-long = a pattern may have { $most } bytes
