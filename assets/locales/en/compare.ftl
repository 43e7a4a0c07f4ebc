## The options of keyglass compare.

compare-progress = Comparing
compare-count-is-zero = it must be at least 1
compare-capacity-has-comma = commas separate capacities, so write 1000 rather than 1,000
compare-duration-out-of-range = it must be from 1ms to the limit of { $longest }
compare-too-many-keys = { $found } different keys are over the limit of { $most }
compare-too-many-capacities = --capacity is over the limit of { $most } sizes
compare-unusable-file = cannot use { $name }
compare-left-out-rows =
    Left out { $rows ->
        [one] { $rows } row
       *[other] { $rows } rows
    } at the top as headings; --skip overrides that.

## Why a file of keys cannot be used.

keys-too-large = it is over the limit of { $mebibytes } MiB
keys-too-many-rows = it is over the limit of { $most } rows
keys-not-text = it has NUL bytes, as UTF-16, a workbook or an archive does; save it as UTF-8 text
keys-none = it has no keys
keys-needs-column = it looks like a CSV ({ $found }); choose the keys with --column NAME or --column NUMBER, or take whole lines with --column 0
keys-no-such-column = no column is named '{ $name }'; the first full row has { $found }
keys-two-columns = two columns are named '{ $name }'; give --column a number instead
keys-maybe-header = line { $line } ({ $found }) may be a title or a header; leave it out with --skip { $line }, or keep it with --skip 0
keys-empty-cell = line { $line } ({ $found }) has no key in column { $column }
keys-ragged-row = line { $line } ({ $found }) does not have the { $columns } columns of the other rows
keys-open-quote = line { $line } opens a quote that is never closed

## compare hashes

compare-hashes-introduction =
    { $keys ->
        [one] { $keys } key
       *[other] { $keys } keys
    } in a table that grows as the { $preset } preset's does.
compare-hashes-used-chart = Buckets used (more is better)
compare-hashes-longest-chart = Longest chain (shorter is better)
compare-hashes-notes = A lookup walks one chain, so the longest is the worst case. put_ms is the time to SET every key, and get_ms to GET every key. Redis uses SipHash with a random seed: DJB2 spreads ordinary keys well too, but anyone can compute keys that collide under it.

## compare eviction

compare-workload = The { $name } workload
compare-eviction-introduction =
    { $source }: { $requests ->
        [one] { $requests } request
       *[other] { $requests } requests
    } for { $keys ->
        [one] { $keys } key
       *[other] { $keys } keys
    }, arriving at a simulated { $rate } a second.
compare-eviction-introduction-with-ttls =
    { $source }: { $requests ->
        [one] { $requests } request
       *[other] { $requests } requests
    } for { $keys ->
        [one] { $keys } key
       *[other] { $keys } keys
    } with TTLs of { $ttls }, arriving at a simulated { $rate } a second.
compare-eviction-chart =
    Hit rate with room for { $keys ->
        [one] { $keys } key
       *[other] { $keys } keys
    }
compare-column-policy = policy
compare-column-capacity = capacity
compare-column-requests = requests
compare-column-hits = hits
compare-column-hit-rate = hit rate
compare-eviction-notes = The sampled policies are Redis's: 5 samples feed a pool of 16. Its LRU clock counts whole seconds and its LFU counter decays by the minute, so their hits depend on --rate. optimal is Belady's rule, which evicts the key wanted furthest in the future; no real cache can know that.

## compare expiry

compare-expiry-introduction =
    { $keys ->
        [one] { $keys } key
       *[other] { $keys } keys
    } with TTLs, never read, watched for { $watched }. at-once: every key is due at { $ttl }. spread: deadlines fall evenly over the first { $twice }. few-due: 1 key in { $share } is due at { $ttl }, the rest in a day.
compare-expiry-dead-chart = Dead keys held, { $scenario }
compare-expiry-work-chart = Work per tick, { $scenario }
compare-peak = peak { $peak }
compare-column-scenario = scenario
compare-column-expiry = expiry
compare-column-most-dead = most dead
compare-column-dead-at-end = dead at end
compare-column-busiest-tick = busiest tick
compare-column-total-work = total work
compare-expiry-notes = A dead key is past its deadline and still holds memory. Work counts the keys visited, compared and swapped, and the pointers written, in a tick of 100 ms. Redis samples: it needs no order among deadlines, and in return hurries only while over 10% of a sample is dead.

## compare rehash

compare-rehash-introduction =
    { $keys ->
        [one] { $keys } key
       *[other] { $keys } keys
    }, one SET each, into a table that grows as the { $preset } preset's does.
compare-rehash-moved-chart = Most keys moved by one command, by the table's buckets
compare-rehash-slowest-chart = Slowest command in ms, by the table's buckets
compare-rehash-notes = Moves are counted, so they repeat; times are this machine's. One thread serves every client, so all of them wait for the worst command. That is why Redis rehashes incrementally: each command moves one bucket.

## What --help says.

compare-help-csv = Print every measurement as CSV, and nothing else
compare-help-hashes = How byte sum, DJB2 and SipHash spread the same keys
compare-help-eviction = The hits of each eviction policy on the same requests
compare-help-expiry = Dead keys held and work per tick: heap, sampling and passive
compare-help-rehash = The worst single command while the table grows
compare-help-rehash-count = Keys to set, at most 5,000,000
compare-help-hashes-count = Use key0 to keyN-1; at most 250,000
compare-help-hashes-keys-from = Use these keys: one a line, or a CSV with --column; - is standard input
compare-help-eviction-trace = Replay these requests: one key a line, a CSV with --column, a MONITOR log or a capture; - is standard input
compare-help-eviction-workload = Make up the requests instead
compare-help-eviction-requests = The workload's requests, at most 10,000,000
compare-help-eviction-keys = The pages that the workload asks for
compare-help-eviction-capacity = Cache sizes in keys, separated by commas
compare-help-eviction-rate = Requests in a simulated second (100, or a log's own pace); Redis's LRU clock counts whole seconds
compare-help-eviction-ttl = Give each key a TTL, such as 30s or 5s..60s
compare-help-workload-zipf = Page n is asked for 1/n as often as page 1
compare-help-workload-scan = zipf, interrupted by runs of keys that are read only once
compare-help-workload-loop = Every page in turn, again and again
compare-help-workload-ttl = zipf, with TTLs of 5s..2m
compare-help-column = The keys' column in a CSV: its name, or its number from 1; 0 takes whole lines
compare-help-skip = Leave out this many lines at the top of the file
compare-help-expiry-count = Keys to set, at most 2,000,000
compare-help-expiry-ttl = When the short-lived keys are due; spread ones fall between 0 and twice this
compare-help-expiry-duration = Simulated time to watch, at most 1h [default: two and a half times --ttl]
