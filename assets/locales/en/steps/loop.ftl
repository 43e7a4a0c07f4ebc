## Serving a staged client.

loop-sent =
    { $count ->
        [one] { $client } sends 1 command, as { $bytes } bytes of RESP.
       *[other] { $client } sends { $count } commands together, as { $bytes } bytes of RESP.
    }
loop-read = { $client }'s socket has input, so the thread reads its { $bytes } bytes.
loop-counted =
    { $count ->
        [one] *1 says that an array of 1 word follows.
       *[other] The first line, *{ $count }, says that an array of { $count } words follows.
    }
loop-parsed = ${ $length } gives the length of the next word, so the parser takes that many bytes: { $word }.
loop-ran = { $client }'s { $command } runs to its end in { $time }. Its reply waits to be written.
loop-wrote =
    { $count ->
        [one] The thread writes { $client }'s reply: { $bytes } bytes.
       *[other] The thread writes { $client }'s { $count } replies at once: { $bytes } bytes.
    }
loop-answered = { $client } has its answer, { $time } after it asked.

## The loop at rest.

loop-sleeps = No tick has work to do, so the thread may sleep until input arrives.
loop-sleeps-until-deadline = The thread may sleep for { $time }, until the top of the heap is due. Input wakes it sooner.
loop-sleeps-until-sample = The thread may sleep for { $time }, until the next tick samples the deadlines. Input wakes it sooner.
loop-sleeps-until-rehash = The thread may sleep for { $time }, until the next tick goes on with the rehash. Input wakes it sooner.
loop-sleeps-until-timeout = The thread may sleep for { $time }, until a blocked client's time is up. Input wakes it sooner.
loop-runs = { $client }'s { $command } has the thread for { $time }. No other command runs until it ends.
loop-held = { $client }'s { $command } had the thread for { $time }.
loop-held-up = { $client }'s { $command } had the thread for { $time }, and { $waiter } waited { $waited } for it.
loop-at-most = up to { $time }
loop-finished =
    { $count ->
        [one] { $client }'s 1 command took { $time }, in modelled time.
       *[other] { $client }'s { $count } commands took { $time }, in modelled time.
    }
loop-serves = In the last { $span } the thread worked { $percent }% of the time, and the slowest reply took { $worst }.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-loop-turn =
    one turn
    sleep until input or tick
    read each ready socket:
      parse, run each command
    write the replies
    run a tick if one is due

code-loop-parse =
    parse()
    count = number after *
    repeat count times:
      length = number after $
      word = take(length)

## :stage and :round-trip.

directive-stage = Starts a background client on the event loop, in modelled time.
directive-round-trip = Sets the network's time to the server and back, for staged clients.
stage-began = { $name } is staged, and sends as the clock moves.
stage-stopped = { $name } has left the stage.
stage-cleared = No client is staged now.
stage-round-trip = The round trip of a staged client is now { $time }.
stage-client-killed = { $client }'s connection was closed, so it has left the stage.
stage-client-refused = { $client } got an error: { $error }
stage-zero = 'times' and 'pipeline' must be at least 1.
stage-bad-duration = '{ $text }' is not a duration such as 200us, 5ms or 1s, of at most { $most } seconds.
stage-unknown = '{ $name }' is not a command.
stage-not-plain = { $command } cannot be staged. A staged client reads or writes keys, and never blocks or runs a script.
stage-arity = That is the wrong number of arguments for { $command } { $syntax }.
stage-too-long = A staged command can have at most { $most } bytes.
stage-pipelined-scan = A scan cannot be pipelined, because each call needs the cursor from the reply before it.
stage-too-fast = A client that never stops can send at most { $most } commands a second. Give it a longer 'every', or 'times'.
stage-full = At most { $most } clients can be staged. Remove one with :stage NAME off.
stage-no-such-client = No staged client is called { $name }.
stage-wait-too-long = The staged clients would send more than { $most } commands in that time. Wait for less, or type :stage off.
