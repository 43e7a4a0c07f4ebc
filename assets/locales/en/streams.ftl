## Streams: their commands, settings and costs.

command-xadd = Adds an entry at the end of a stream, and returns its ID. It can also trim the oldest entries.
command-xtrim = Removes a stream's oldest entries. With ~ it removes only whole listpacks, which is quicker.
command-xdel = Flags entries as deleted. Their memory is freed when all of their listpack is.
command-xsetid = Sets a stream's last ID and its counters, as when restoring it.
command-xlen = Counts a stream's entries.
command-xrange = Returns the entries between two IDs, oldest first. - and + are the two ends.
command-xrevrange = Returns the entries between two IDs, newest first.
command-xread = Returns the entries after an ID, and can wait for some. $ means the stream's last ID.
command-xreadgroup = Gives a consumer entries that its group has not delivered (>), or its own pending ones again.
command-xgroup-create = Makes a consumer group, which will deliver the entries after an ID.
command-xgroup-setid = Moves a group's cursor.
command-xgroup-destroy = Removes a group, with its consumers and its record of pending entries.
command-xgroup-createconsumer = Adds a consumer to a group. Reading or claiming does that too.
command-xgroup-delconsumer = Removes a consumer, and forgets its pending entries.
command-xgroup-help = Lists XGROUP's subcommands.
command-xack = Acknowledges entries, so that they are no longer pending.
command-xpending = Lists or sums up the entries that were delivered but not acknowledged.
command-xclaim = Hands pending entries to another consumer, if they have been idle for long enough.
command-xautoclaim = Looks through the pending entries, and claims those that have been idle for long enough.
command-xinfo-stream = Describes a stream, or with FULL its entries, groups and consumers too.
command-xinfo-groups = Describes each group of a stream, with its cursor and its lag.
command-xinfo-consumers = Describes each consumer of a group.
command-xinfo-help = Lists XINFO's subcommands.

setting-stream-node-max-entries = Most entries in a stream's listpack; 0 means no limit
setting-stream-node-max-bytes = Size at which a stream's listpack is full; 0 means no limit

class-stream-append = O(1), and O(M) to trim M entries
class-stream-trim = O(M) for M entries removed
class-stream-find = O(1) in the radix tree, then O(K) in a listpack of K entries
class-stream-range = O(K + M) for M entries returned, the first of them in a listpack of K
class-stream-report = O(K + M) for listpacks of K entries and M items returned
class-pending-find = O(1) in the radix tree of pending entries
class-pending-range = O(M) for M pending entries looked at, or for M consumers in the summary
class-all-pending = O(N) for N pending entries
class-all-readers = O(N) for N groups or consumers
per-entry = per entry
complexity-radix-tree = { $bound } in a radix tree
complexity-stream-pack = { $bound } in a listpack of K
complexity-trim = { $bound } to trim

idea-stream = A stream is a log: entries are added at one end, and reading removes none. Each entry's ID is a time and a sequence number. The entries lie in listpacks, and a radix tree finds each listpack by spelling its first ID, a few bytes on each edge. IDs that begin alike share those edges.
idea-consumer-group = A consumer group shares out a stream's entries among its consumers. Its cursor is the last ID that it delivered, and its lag is the number of entries still to come. A delivered entry is pending until it is acknowledged, so another consumer can claim it if the first one crashes.
