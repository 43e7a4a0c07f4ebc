## What tools ask: commands and settings.

command-slowlog-get = Lists the latest slow commands, newest first; -1 lists all.
command-slowlog-len = Counts the entries of the slow log.
command-slowlog-reset = Empties the slow log.
command-slowlog-help = Lists SLOWLOG's subcommands.
command-memory-stats = Says how much memory is data, and how much is overhead.
command-memory-purge = Does nothing: freed memory goes back to the allocator by itself.
command-wait = Waits for replicas. There are none, so it returns 0, at once or on timeout.
command-waitaof = Waits for writes to reach disks. There are none, so it returns 0 and 0.
command-client-tracking = Asks to be told when a key that this client has read changes.
command-client-caching = Under OPTIN or OPTOUT, says whether to track the next command's keys.
command-client-getredir = Returns the id of the client that gets this one's invalidations.
command-client-trackinginfo = Describes this client's tracking: its mode, redirect and prefixes.

setting-slowlog-log-slower-than = Microseconds from which a command is slow; -1 means never
setting-slowlog-max-len = Entries that the slow log keeps
setting-tracking-table-max-keys = Keys whose readers the server remembers; 0 means no limit

## Client-side caching: steps.

tracking-began = From now on, the server notes which keys { $client } reads.
tracking-began-broadcast = { $client } will hear of every change under its prefixes; its reads are not noted.
tracking-ended = { $client } is no longer told when keys change.
tracking-noted = The server notes that { $client } may now hold a copy of { $key }.
tracking-written = { $key } changed, so { $client } is told to drop its copy, and the note is erased.
tracking-expired = { $client } is told to drop its copy of { $key }, whose TTL is over.
tracking-evicted = { $client } is told to drop its copy of { $key }, which had to make room.
tracking-no-room = The tracking table is full, so { $client } is told to drop { $key }, changed or not.
tracking-broadcast =
    { $others ->
        [0] { $key } changed under one of { $client }'s prefixes, so { $client } is told.
        [one] { $key } and { $others } other key changed under a prefix, so { $client } is told.
       *[other] { $key } and { $others } other keys changed under a prefix, so { $client } is told.
    }
tracking-flushed = After a flush, { $client } is told to drop its whole cache.
tracking-unreachable = { $client } cannot be told: it needs HELLO 3, or a REDIRECT to a subscriber.

code-clients-track =
    track(key)
    on a read: note the client
    when the key changes:
      send each noted client its name
      erase the key's notes

## Client-side caching: on a lane. These have about 12 columns.

clients-invalidate = invalidate
clients-invalidate-more = invalidate +{ $count }
clients-invalidate-key = invalidate { $key }
clients-invalidate-all = invalidate all
clients-invalidation-for = invalidates { $client }'s copy
clients-noted = noted
clients-not-told = ✗ not told
clients-tracked-by = tracked by
clients-is-tracking = tracking

## Ideas.

idea-client-side-caching = A client can keep copies of the values that it has read, and so save round trips. With tracking on, the server notes who read each key. When the key changes, it sends those clients an invalidation: a message with the key's name, which tells them to drop their copy.
idea-slow-log = The slow log lists the latest commands that kept the one thread for a long time, 10 ms unless you change it. SLOWLOG GET shows them. It names the command that was slow, and not those that waited behind it. Here the times are modelled from counted work; only keyglass serve measures them.
