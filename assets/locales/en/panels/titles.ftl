## The title of each panel.

panel-buckets = Buckets
panel-lru = LRU
panel-lfu = LFU
panel-pool = Pool
panel-heap = TTL heap
panel-deadlines = Deadlines
panel-memory = Memory
panel-value = Value
panel-clients = Clients
panel-timers = Timers
panel-traffic = Traffic
panel-entry = Entry
panel-code = Code
panel-replies = Replies
