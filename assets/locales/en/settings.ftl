## What each setting of CONFIG SET is for.

setting-hash-function = Turns a key into a bucket
setting-load-factor = Keys per bucket beyond which a table grows, 0.25 to 16
setting-rehash = Whether one command pays for a whole resize
setting-activerehashing = Whether ticks help an incremental rehash
setting-expiry = How keys that nobody reads get deleted
setting-maxmemory = The memory limit, such as 64 or 1kb; 0 means none
setting-maxmemory-policy = Which key is evicted at the limit
setting-maxmemory-samples = Keys sampled per eviction; 0 means exact
setting-eviction-timing = Whether a write may overshoot the limit
setting-memory-accounting = Whether used_memory counts overhead
setting-lfu-log-factor = How slowly the sampled LFU counter climbs
setting-lfu-decay-time = Idle minutes that take 1 off that counter; 0 means never
setting-hash-fields = The table inside a large hash
setting-hash-max-listpack-entries = Most fields in a packed hash
setting-hash-max-listpack-value = Longest field or value in a packed hash
setting-set-max-intset-entries = Most members in an intset
setting-set-max-listpack-entries = Most members in a packed set
setting-set-max-listpack-value = Longest member in a packed set
setting-zset-max-listpack-entries = Most members in a packed sorted set
setting-zset-max-listpack-value = Longest member in a packed sorted set
setting-list-max-listpack-size = Entries in a list node; -1 to -5 mean 4 to 64 KiB
setting-hll-sparse-max-bytes = Largest sparse HyperLogLog
setting-notify-keyspace-events = Which changes to keys are published, such as KEA

preset-unknown = the presets are textbook and redis
