## Transactions.

multi-began = { $client } starts a queue; nothing in it runs until EXEC.
multi-queued = { $command } is number { $place } in { $client }'s queue; it has not run.
multi-doomed = The command was refused, so { $client }'s EXEC will run nothing.
multi-discarded =
    { $count ->
        [one] { $client } dropped a queue of { $count } command; none had run.
       *[other] { $client } dropped a queue of { $count } commands; none had run.
    }
exec-runs = EXEC runs { $place } of { $count }: { $command }.
exec-goes-on = { $command } failed; nothing is undone, and EXEC goes on.
exec-ran =
    { $count ->
        [one] { $client }'s EXEC ran { $count } command with no other client in between.
       *[other] { $client }'s EXEC ran { $count } commands with no other client in between.
    }
exec-ran-with-errors =
    { $count ->
        [one] { $client }'s EXEC ran { $count } command; { $failed } failed, and nothing was undone.
       *[other] { $client }'s EXEC ran { $count } commands; { $failed } failed, and nothing was undone.
    }
exec-doomed = A command was refused, so { $client }'s EXEC ran nothing.
exec-dirty-written =
    { $count ->
        [one] { $writer } wrote { $key } after WATCH, so { $client }'s EXEC dropped { $count } command.
       *[other] { $writer } wrote { $key } after WATCH, so { $client }'s EXEC dropped { $count } commands.
    }
exec-dirty-flushed =
    { $count ->
        [one] { $writer } flushed { $key } after WATCH, so { $client }'s EXEC dropped { $count } command.
       *[other] { $writer } flushed { $key } after WATCH, so { $client }'s EXEC dropped { $count } commands.
    }
exec-dirty-swapped =
    { $count ->
        [one] { $writer } swapped out { $key } after WATCH, so { $client }'s EXEC dropped { $count } command.
       *[other] { $writer } swapped out { $key } after WATCH, so { $client }'s EXEC dropped { $count } commands.
    }
exec-dirty-expired =
    { $count ->
        [one] { $key } expired after WATCH, so { $client }'s EXEC dropped { $count } command.
       *[other] { $key } expired after WATCH, so { $client }'s EXEC dropped { $count } commands.
    }
exec-dirty-evicted =
    { $count ->
        [one] { $key } was evicted after WATCH, so { $client }'s EXEC dropped { $count } command.
       *[other] { $key } was evicted after WATCH, so { $client }'s EXEC dropped { $count } commands.
    }

## Watches.

watch-began = { $client } watches { $key }; it is not locked, and anyone may change it.
watch-ended = { $client } now watches nothing.
watch-written = { $writer } wrote { $key } while { $client } watched it, so { $client }'s next EXEC will fail.
watch-flushed = { $writer } flushed { $key } while { $client } watched it, so { $client }'s next EXEC will fail.
watch-swapped = { $writer } swapped out { $key } while { $client } watched it, so { $client }'s next EXEC will fail.
watch-expired = { $key } expired while { $client } watched it, so { $client }'s next EXEC will fail.
watch-evicted = { $key } was evicted while { $client } watched it, so { $client }'s next EXEC will fail.
update-lost = { $key } changed after { $client } read it, so { $client }'s write replaces { $value } without having seen it.

## Publish and subscribe.

subscribed-channel = { $client } listens to { $name }, from now on only.
subscribed-pattern = { $client } listens to channels that match { $name }, from now on only.
subscribed-shard = { $client } listens to the shard channel { $name }, from now on only.
unsubscribed-channel = { $client } stops listening to { $name }.
unsubscribed-pattern = { $client } stops listening to channels that match { $name }.
unsubscribed-shard = { $client } stops listening to the shard channel { $name }.
publish-copied = { $client } listens to { $channel }, and is sent a copy.
publish-matched = { $channel } matches { $pattern }, so { $client } is sent a copy.
publish-lost = Nobody listens to { $channel }, so the message is gone for good.
publish-sent =
    { $count ->
        [one] The message on { $channel } went to { $count } subscription; no copy is kept.
       *[other] The message on { $channel } went to { $count } subscriptions; no copy is kept.
    }

## Blocking.

wait-began =
    { $others ->
        [0] { $client } waits, number { $place } in line for { $key }; the server goes on.
        [one] { $client } waits, number { $place } in line for { $key }, or for { $others } other key; the server goes on.
       *[other] { $client } waits, number { $place } in line for { $key }, or for { $others } other keys; the server goes on.
    }
wait-served = { $client } has waited longest for { $key }, so its { $command } runs again.
wait-timed-out = { $client }'s timeout has passed, so it gets nil.
wait-unblocked = { $client } was told to stop waiting.

## Connections.

client-selected = { $client } now uses database { $database }, a hash table of its own.
client-swapped = The tables of databases { $first } and { $second } swapped numbers; no key moved.
client-monitors = { $client } will be sent a copy of each command.
client-reset = { $client } is as new: no queue, watch, subscription or wait.
client-cut-off = { $client } has too many unread messages, so they are dropped and it is cut off.

## A command that has no step in the Clients panel, as its lanes show it.

exchange-sent = { $client } sent { $command }.
exchange-answered = { $client } sent { $command }, and got { $reply }.
exchange-outdates = { $client } sent { $command }. What { $reader } read from { $key } is now out of date.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-clients-queue =
    multi()
    start an empty queue
    then, for each command:
      if refused: doom the queue
      else: queue it, reply QUEUED

code-clients-exec =
    exec()
    if doomed: reply EXECABORT
    if marked dirty: reply nil
    for each queued command: run it
      an error is only its reply
    send all the replies

code-clients-watch =
    watch(key)
    join the key's watchers
    when it changes: mark them dirty

code-clients-subscribe =
    subscribe(name)
    join the name's subscribers

code-clients-publish =
    publish(channel, message)
    send to the channel's subscribers
    and to each matching pattern's
    reply with the count; keep nothing

code-clients-block =
    block(keys, timeout)
    join each key's line; do not reply
    when a key fills: first in line reruns
    on timeout: leave, reply nil
