## The border.

clients-connected =
    { $count ->
        [one] { $count } client
       *[other] { $count } clients
    }
clients-blocked = { $count } blocked
clients-one-at-a-time = one command at a time
clients-hidden = +{ $count } more: scroll down
clients-listed = { $first } to { $last }; scroll up for the lanes

## On a lane. These have about 12 columns.

clients-key-elsewhere = { $key } db{ $database }
clients-key = key
clients-channel = channel
clients-no-key = gone
clients-elements =
    { $count ->
        [one] { $count } item
       *[other] { $count } items
    }
clients-queued = queued
clients-dropped = dropped
clients-outdated = now outdated
clients-watch-broken = ✗ now dirty
clients-nothing-ran = ✗ nothing ran
clients-failed = ✗ { $error }
clients-unread = ✗ replaces { $value }, unseen by { $client }
clients-lost = ✗ lost: nobody listens
clients-by-pattern = by { $pattern }
clients-no-reply = waits
clients-served = served
clients-timed-out = timed out
clients-cut-off = ✗ cut off
clients-left = left
clients-copy-for = a copy for { $client }
clients-reply-for = { $client } gets { $reply }
clients-sent-by = { $client }: { $command }
clients-more-copies =
    { $count ->
        [one] … and { $count } more copy
       *[other] … and { $count } more copies
    }
clients-unrecorded =
    { $count ->
        [one] … { $count } other command …
       *[other] … { $count } other commands …
    }

## At the foot of a lane, and in the list of clients.

clients-in-line = in line:
clients-watched-by = watched by
clients-listeners = listeners:
clients-doomed = EXEC will fail
clients-is-blocked = blocked
clients-is-blocked-for = blocked, { $left }
clients-is-queueing = { $count } queued
clients-is-executing = { $count } to run
clients-is-watching = watching
clients-is-listening = listening
clients-is-monitoring = monitoring
clients-is-idle = idle
clients-typed-here = db { $database }, typed here
clients-from-network = db { $database }, { $address }
