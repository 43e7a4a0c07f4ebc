## The summary of a command, which is one or more of these sentences, or of a step's own.

summary-both = { $first } { $then }
summary-refused = The command was refused before it reached any structure.
summary-nothing-moved = No structure had to move.
summary-walked-table =
    { $keys ->
        [one] It walked the whole table: { $keys } key.
       *[other] It walked the whole table: { $keys } keys.
    }

## Counts, for the sentences below

summary-more = { $count } more
summary-keys =
    { $count ->
        [one] { $count } key
       *[other] { $count } keys
    }
summary-comparisons =
    { $compared ->
        [one] { $compared } comparison
       *[other] { $compared } comparisons
    }
summary-elements = { $count } elements
summary-levels =
    { $levels ->
        [one] { $levels } level
       *[other] { $levels } levels
    }

## Several keys. $keys names or counts them.

summary-expired = { $keys } expired.
summary-evicted =
    { $count ->
        [one] { $keys } was evicted.
       *[other] { $keys } were evicted.
    }
summary-deleted =
    { $count ->
        [one] { $keys } was deleted.
       *[other] { $keys } were deleted.
    }
summary-replaced =
    { $count ->
        [one] { $keys } was deleted, and { $key } is new in bucket { $bucket }.
       *[other] { $keys } were deleted, and { $key } is new in bucket { $bucket }.
    }
summary-looked-up =
    { $compared ->
        [0] Several keys were looked up, and each of their buckets was empty.
       *[other] Looking up several keys took { summary-comparisons }.
    }
summary-keyspace-changed =
    { $compared ->
        [0] The keyspace went from { $from } to { summary-keys }.
       *[other] The keyspace went from { $from } to { summary-keys }, with { summary-comparisons }.
    }

## The same, as lines of the log

departed-expired = { $keys } expired
departed-evicted =
    { $count ->
        [one] { $keys } was evicted
       *[other] { $keys } were evicted
    }

## The table's size. $place is "opening", or "sequel" when another sentence comes first.

summary-new-function =
    { $place ->
       *[opening] The new hash function chose every key's bucket afresh.
        [sequel] Also, the new hash function chose every key's bucket afresh.
    }
summary-rehashing =
    { $place ->
       *[opening] The rehash to { $to } buckets has { summary-keys } left to move.
        [sequel] Also, the rehash to { $to } buckets has { summary-keys } left to move.
    }
summary-rehashed =
    { $place ->
       *[opening] The rehash to { $to } buckets is complete.
        [sequel] Also, the rehash to { $to } buckets is complete.
    }
summary-grew =
    { $place ->
       *[opening] { $count ->
            [0] The table grew from { $from } to { $to } buckets.
           *[other] The table grew from { $from } to { $to } buckets, moving { summary-keys }.
        }
        [sequel] { $count ->
            [0] Also, the table grew from { $from } to { $to } buckets.
           *[other] Also, the table grew from { $from } to { $to } buckets, moving { summary-keys }.
        }
    }
summary-shrank =
    { $place ->
       *[opening] { $count ->
            [0] The table shrank from { $from } to { $to } buckets.
           *[other] The table shrank from { $from } to { $to } buckets, moving { summary-keys }.
        }
        [sequel] { $count ->
            [0] Also, the table shrank from { $from } to { $to } buckets.
           *[other] Also, the table shrank from { $from } to { $to } buckets, moving { summary-keys }.
        }
    }

## The elements of one value

summary-written = { $elements } were written to { $key }.
summary-removed = { $elements } were removed from { $key }.
summary-element-found = { $element } was found in bucket { $bucket } of the table inside { $key } after { summary-comparisons }.
summary-element-missing = { $element } is not in bucket { $bucket } of the table inside { $key }.
summary-element-new = { $element } is new in bucket { $bucket } of the table inside { $key }.
summary-element-unlinked = { $element } was unlinked from bucket { $bucket } of the table inside { $key }.

## One key

summary-missing = { $key } is not in bucket { $bucket }, so it does not exist.
summary-unlinked = { $key } was unlinked from bucket { $bucket }, and its memory freed.
summary-unlinked-stale = { $key } was unlinked from bucket { $bucket }, leaving a stale record in the heap.
summary-left-alone = { $key } holds a { $kind }, which the refused command left as it was.
summary-long-work = The work on { $key } took { $steps } steps.
summary-new-in-database = { $key } is new in bucket { $bucket } of database { $database }.

## The same, while the buckets are not on screen

summary-only-new = { $key } was added.
summary-only-changed = { $key } was changed.
summary-only-found = { $key } was found.
summary-only-missing = { $key } does not exist.
summary-deleted-stale = { $key } was deleted, leaving a stale record in the heap.

## $order is what happened to the key's place in the eviction order, and $count is its uses or its
## LFU counter. "untold" leaves that out.

summary-new =
    { $order ->
        [head] { $key } is new in bucket { $bucket } and heads the LRU list.
        [counted] { $key } is new in bucket { $bucket } and now has { summary-uses }.
        [stamped] { $key } is new in bucket { $bucket } and had its idle clock reset.
        [rolled] { $key } is new in bucket { $bucket } and has an LFU counter of { $count }.
       *[untold] { $key } is new in bucket { $bucket }.
    }
summary-changed =
    { $order ->
        [head] { $key } was changed in bucket { $bucket } and heads the LRU list.
        [moved] { $key } was changed in bucket { $bucket } and moved to the head of the LRU list.
        [stayed] { $key } was changed in bucket { $bucket } and stays at the head of the LRU list.
        [counted] { $key } was changed in bucket { $bucket } and now has { summary-uses }.
        [stamped] { $key } was changed in bucket { $bucket } and had its idle clock reset.
        [rolled] { $key } was changed in bucket { $bucket } and has an LFU counter of { $count }.
       *[untold] { $key } was changed in bucket { $bucket }.
    }
summary-found =
    { $order ->
        [head] { $key } was found in bucket { $bucket } after { summary-comparisons } and heads the LRU list.
        [moved] { $key } was found in bucket { $bucket } after { summary-comparisons } and moved to the head of the LRU list.
        [stayed] { $key } was found in bucket { $bucket } after { summary-comparisons } and stays at the head of the LRU list.
        [counted] { $key } was found in bucket { $bucket } after { summary-comparisons } and now has { summary-uses }.
        [stamped] { $key } was found in bucket { $bucket } after { summary-comparisons } and had its idle clock reset.
        [rolled] { $key } was found in bucket { $bucket } after { summary-comparisons } and has an LFU counter of { $count }.
        [unchanged] { $key } was found in bucket { $bucket } after { summary-comparisons }; its place in the eviction order did not change.
       *[untold] { $key } was found in bucket { $bucket } after { summary-comparisons }.
    }
summary-order =
    { $order ->
        [head] { $key } heads the LRU list.
        [moved] { $key } moved to the head of the LRU list.
        [stayed] { $key } stays at the head of the LRU list.
        [counted] { $key } now has { summary-uses }.
        [stamped] { $key } had its idle clock reset.
        [rolled] { $key } has an LFU counter of { $count }.
       *[unchanged] { $key } was found; its place in the eviction order did not change.
    }
summary-uses =
    { $count ->
        [one] { $count } use
       *[other] { $count } uses
    }

## A key that got a TTL. $record is where its record is in the heap, after rising $levels, or "none"
## if there is no heap. $old is "stale" if the key had a record before.

summary-new-with-ttl =
    { $record ->
       *[none] { $key } is new in bucket { $bucket } and expires in { $left }.
        [top] { $key } is new in bucket { $bucket } and expires in { $left }; its record is the top of the heap.
        [bottom] { $key } is new in bucket { $bucket } and expires in { $left }; its record stays at the bottom of the heap.
        [rose-to-top] { $key } is new in bucket { $bucket } and expires in { $left }; its record rose { summary-levels } to the top of the heap.
        [rose] { $key } is new in bucket { $bucket } and expires in { $left }; its record rose { summary-levels } in the heap.
    }
summary-changed-with-ttl =
    { $old ->
       *[none] { $record ->
           *[none] { $key } was changed in bucket { $bucket } and expires in { $left }.
            [top] { $key } was changed in bucket { $bucket } and expires in { $left }; its record is the top of the heap.
            [bottom] { $key } was changed in bucket { $bucket } and expires in { $left }; its record stays at the bottom of the heap.
            [rose-to-top] { $key } was changed in bucket { $bucket } and expires in { $left }; its record rose { summary-levels } to the top of the heap.
            [rose] { $key } was changed in bucket { $bucket } and expires in { $left }; its record rose { summary-levels } in the heap.
        }
        [stale] { $record ->
            [top] { $key } was changed in bucket { $bucket } and expires in { $left }; its record is the top of the heap, and the old one is stale.
           *[bottom] { $key } was changed in bucket { $bucket } and expires in { $left }; its record stays at the bottom of the heap, and the old one is stale.
            [rose-to-top] { $key } was changed in bucket { $bucket } and expires in { $left }; its record rose { summary-levels } to the top of the heap, and the old one is stale.
            [rose] { $key } was changed in bucket { $bucket } and expires in { $left }; its record rose { summary-levels } in the heap, and the old one is stale.
        }
    }
summary-got-ttl =
    { $old ->
       *[none] { $record ->
           *[none] { $key } expires in { $left }.
            [top] { $key } expires in { $left }; its record is the top of the heap.
            [bottom] { $key } expires in { $left }; its record stays at the bottom of the heap.
            [rose-to-top] { $key } expires in { $left }; its record rose { summary-levels } to the top of the heap.
            [rose] { $key } expires in { $left }; its record rose { summary-levels } in the heap.
        }
        [stale] { $record ->
            [top] { $key } expires in { $left }; its record is the top of the heap, and the old one is stale.
           *[bottom] { $key } expires in { $left }; its record stays at the bottom of the heap, and the old one is stale.
            [rose-to-top] { $key } expires in { $left }; its record rose { summary-levels } to the top of the heap, and the old one is stale.
            [rose] { $key } expires in { $left }; its record rose { summary-levels } in the heap, and the old one is stale.
        }
    }
summary-changed-lost-ttl =
    { $old ->
       *[none] { $key } was changed in bucket { $bucket } and lost its TTL.
        [stale] { $key } was changed in bucket { $bucket } and lost its TTL, leaving a stale record in the heap.
    }
summary-lost-ttl =
    { $old ->
       *[none] { $key } lost its TTL.
        [stale] { $key } lost its TTL, leaving a stale record in the heap.
    }
