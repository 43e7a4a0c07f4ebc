## Shared by the panels of the keyspace.

key-of-database = { $key } db{ $database }
count-keys =
    { $count ->
        [one] { $count } key
       *[other] { $count } keys
    }
count-evicted = { $count } evicted
gauge-memory = memory
gauge-no-limit = { $used }, no limit
gauge-overhead = overhead

## Buckets.

promise-buckets = Keys will chain here.
buckets-database = db { $number }
buckets-keys-in =
    { $keys ->
        [one] { $keys } key in { $size } buckets
       *[other] { $keys } keys in { $size } buckets
    }
buckets-keys-in-short = { $keys } / { $size }
buckets-entries-in = table: { $keys } / { $size }
buckets-load = load { $load }
buckets-longest = longest { $length }
buckets-formula-long = { $function }({ $key }) = { $hash }, mod { $size } = { $bucket }
buckets-formula = { $function }({ $key }) mod { $size } = { $bucket }
buckets-formula-short = hash mod { $size } = { $bucket }
buckets-bucket = bucket { $number }
buckets-histogram = buckets by chain length
buckets-old = old: { $size } buckets, { $keys } left, cursor at { $cursor }
buckets-old-short = old: { $size } buckets
buckets-new = new: { $size } buckets, holding { $keys }
buckets-new-short = new: { $size } buckets

## The LRU list.

promise-lru = Keys will line up here by last use.
promise-lru-volatile = Keys with a TTL will line up here by last use.
label-next-to-go = next to go
label-newest = most recent
label-oldest = least recent
label-moved = moved

## Exact LFU.

promise-lfu = Keys will gather here by how often they are used.
lfu-uses =
    { $count ->
        [one] { $count } use
       *[other] { $count } uses
    }
lfu-next-to-go = next to go: the first key with the fewest uses
lfu-next-to-go-short = first to go ▼
lfu-more-buckets =
    { $count ->
        [one] … +{ $count } other count
       *[other] … +{ $count } other counts
    }

## Sampling, and policies that keep no order.

promise-pool = Keys that may be evicted will appear here.
pool-title-other = Eviction
pool-never = Nothing goes: when full, writes get OOM.
pool-heap-top = The victim is the top of the TTL heap.
pool-random = Any key may go.
pool-no-list = No list: at the limit, { $samples } are sampled.
pool-keys = keys
pool-keys-idle = idle times
pool-keys-counter = LFU counters
pool-keys-ttl = TTLs
pool-sample = last sample
pool-pool = pool, best first
pool-pool-veiled = pool, by name

## The TTL heap.

promise-heap = Keys with a TTL will appear here, soonest on top.
heap-live = { $count } live
heap-stale = { $count } stale
label-popped = popped
label-dropped = dropped
heap-array = array
heap-top = expires next
heap-top-veiled = the top
heap-top-stale = stale, dropped next
heap-subtree = index { $index }
heap-below = … +{ $count } below
heap-of-all = a part of { $count } records

## Redis's table of deadlines.

promise-deadlines = Keys with a TTL will appear here, in no order.
deadlines-sampling = sampling
deadlines-passive = passive
deadlines-count = { $count } with a TTL
deadlines-dead = { $dead } of { $count } dead
deadlines-dead-long = { $dead } of { $count } dead, still in memory
deadlines-is-dead = dead
deadlines-gone = gone
deadlines-chart-dead = dead keys still in memory
deadlines-chart-work = work: keys checked in a tick
deadlines-table = the table
deadlines-sample = sample: { $due } of { $count } due

## Memory.

promise-memory = What keys cost, and what used_memory leaves out, will appear here.
memory-in-all = { $size } in all
memory-each = ≈{ $bytes } B a key
memory-keys = keys
memory-values = values
memory-not-counted = not counted
memory-entries = entries
memory-chain-links = chain links
memory-lru-links = LRU links
memory-lfu-links = LFU links
memory-bucket-array = bucket array
memory-heap-records = heap records
memory-deadline-table = deadline table
