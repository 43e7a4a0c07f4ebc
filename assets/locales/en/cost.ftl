## The top border of the Command pane. It has 64 columns on a screen of 80.

pane-command = Command
cost-of-command = { $command } { $complexity }: { $work }
cost-of-batch = { $command }, in all: { $work }
cost-unnamed = { $complexity }: { $work }

## Counted work

cost-nothing = nothing compared or moved
cost-list = { $first }, { $then }
cost-and-more = { $listed }, …
cost-compared = { $count } compared
cost-moved = { $count } moved
cost-visited = { $count } visited
cost-swapped =
    { $count ->
        [one] { $count } swap
       *[other] { $count } swaps
    }
cost-pointer-writes =
    { $count ->
        [one] { $count } pointer write
       *[other] { $count } pointer writes
    }

## Complexity. $bound is a formula such as O(log N).

complexity-sum = { $first } + { $then }
complexity-repeated = { $bound } { $per }
complexity-hash-table = { $bound } in a hash table
complexity-skip-list = { $bound } in a skip list
complexity-quicklist = { $bound } in a quicklist
complexity-intset = { $bound } in an intset
complexity-listpack = { $bound } in a listpack
complexity-registers = { $bound } for 16,384 registers
complexity-queueing = { $bound } to queue it
complexity-resize = { $bound } for a resize
complexity-rehash-step = { $bound } for a rehash step
complexity-long-chain = { $bound } in a chain of K
complexity-long-probe = { $bound } in a run of K slots
complexity-conversion = { $bound } for a conversion
complexity-rebuild = { $bound } for a rebuild
complexity-heap = { $bound } in the heap
complexity-heap-records = { $bound } per heap record
complexity-stale-records = { $bound } per stale record
complexity-compaction = { $bound } to compact the heap
complexity-eviction = { $bound } per eviction
complexity-expiry = { $bound } per expired key
complexity-freeing = { $bound } to free the value
complexity-string-growth = { $bound } to grow the string
complexity-listpack-shift = { $bound } to shift a listpack
complexity-node-shift = { $bound } to shift a node of K

## The prompt

prompt-overwrite = { $path } exists. Overwrite it? (y/n)
prompt-search = search:
prompt-no-match = no match
