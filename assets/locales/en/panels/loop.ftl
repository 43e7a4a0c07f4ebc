## The Loop panel.

panel-loop = Loop
promise-loop = Type :stage bob GET page, and each client gets a lane here.
loop-one-thread = one thread
loop-modelled = times are modelled
loop-measured = real sockets, measured times
loop-round-trip = round trip { $time }
loop-more-clients = { $count } more

## The phases. A name has at most 7 columns, and a caption at most 13.

loop-phase-sleep = sleep
loop-phase-sleep-caption = uses no CPU
loop-phase-read = read
loop-phase-read-caption = bytes come in
loop-phase-parse = parse
loop-phase-parse-caption = RESP to words
loop-phase-execute = execute
loop-phase-execute-caption = one at a time
loop-phase-write = write
loop-phase-write-caption = bytes go out
loop-phase-tick = tick
loop-phase-tick-caption = timed work

## What the thread is doing, beneath its phase.

loop-until-input = until input arrives
loop-until-deadline = until input, or { $time }: the top of the heap is due
loop-until-sample = until input, or { $time }: the next sample of deadlines
loop-until-rehash = until input, or { $time }: the next part of a rehash
loop-until-timeout = until input, or { $time }: a blocked client's timeout
loop-reading = { $bytes } bytes in one read
loop-parsing = bytes { $from } to { $to }
loop-starting = { $command } takes { $time }
loop-executing = { $command }: { $so_far } of { $time }
loop-writing = { $bytes } bytes in one write
loop-ticked = done; the next tick is in { $time }
loop-ticked-last = done; no other tick has work

## The bytes.

loop-bytes-waiting = waiting
loop-bytes-request = request
loop-bytes-reply = reply
loop-bytes-in-all = { $bytes } bytes

## The lanes. A note has at most 25 columns.

loop-axis-ago = { $time }, ending { $ago } ago
loop-axis-modelled = { $time }, modelled
loop-axis-lanes = who has the thread
loop-axis-latency = latency over time
loop-note-running = { $command } is running
loop-note-waiting = { $command } has waited { $time }
loop-note-finished =
    { $count ->
        [one] 1 command in { $time }
       *[other] { $count } commands in { $time }
    }
loop-note-worst = worst { $time }
loop-legend-running = running
loop-legend-waiting = waiting for the thread
loop-legend-may-wait = waiting, at the most
loop-legend-travelling = on the network
