## The card of an entry.

entry-changes-nothing = looking changes nothing
entry-missing = { $key } does not exist, so no structure holds it.
entry-value = value
entry-elements = elements
entry-type = type
entry-encoding = encoding
entry-size = size
entry-expires = expires
entry-last-used = last used
entry-ago = { $time } ago
entry-never = never
entry-due = already due
entry-in = in { $time }

## Its place in each structure.

entry-table = Hash table
entry-old-table = Old hash table
entry-list = LRU list
entry-lfu = LFU buckets
entry-eviction = Eviction
entry-first-to-go = first in line to go
entry-keys-ahead = { $ahead } of { $count } would go before it
entry-better-victims = better victims: { $ahead } of { $count }
entry-not-in-line = it has no place in line
entry-idle = idle for { $seconds } s
entry-counter = counter { $counter }
entry-expiry = Expiry
entry-no-ttl = no TTL, so nothing to keep
entry-deadlines = Deadlines
entry-in-deadlines = in a second table, in no order
entry-heap-top = at the top, of { $count }
entry-heap-index = index { $index } of { $count }
entry-heap-somewhere = one record of { $count }
