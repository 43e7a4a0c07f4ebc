## Searching

table-hashed = { $function }({ $key }) = { $hash }, and { $hash } mod { $size } = { $bucket }, so it belongs in bucket { $bucket }.
table-hashed-old = { $function }({ $key }) = { $hash }. A rehash is under way, so look in the old table first: bucket { $bucket } of { $size }.
table-hashed-new = Now look for { $key } in the new table: { $hash } mod { $size } = bucket { $bucket }.
table-found = This node holds { $key }: found.
table-passed = This node holds { $other }, not { $key }, so follow its link.
table-missing =
    { $nodes ->
        [0] Bucket { $bucket } is empty, so { $key } is not in the table.
        [one] The chain in bucket { $bucket } ends after { $nodes } node, so { $key } is not in the table.
       *[other] The chain in bucket { $bucket } ends after { $nodes } nodes, so { $key } is not in the table.
    }
table-missing-old =
    { $nodes ->
        [0] Bucket { $bucket } is empty, so { $key } is not in the old table.
        [one] The chain in bucket { $bucket } ends after { $nodes } node, so { $key } is not in the old table.
       *[other] The chain in bucket { $bucket } ends after { $nodes } nodes, so { $key } is not in the old table.
    }

## Linking and unlinking

table-linked = { $key } becomes the only node in bucket { $bucket }.
table-collided = { $key } collides: it is linked at the head of bucket { $bucket }, whose chain now has { $nodes } nodes.
table-unlinked = { $key } is unlinked from bucket { $bucket }.

chain-node-next = The next pointer of { $key } now points at { $target }, the first node of bucket { $bucket }.
chain-node-next-nil = Bucket { $bucket } is empty, so the next pointer of { $key } is nil.
chain-first-prev = The prev pointer of { $owner } now points back at { $key }.
chain-bucket-first = Bucket { $bucket } now points at { $key }.
chain-prev-next = The next pointer of { $owner } now skips { $key } and points at { $target }.
chain-prev-next-nil = { $key } was last in its chain, so the next pointer of { $owner } is now nil.
chain-bucket-skips = Bucket { $bucket } now skips { $key } and points at { $target }.
chain-bucket-nil = { $key } was the only node, so the pointer of bucket { $bucket } is now nil.
chain-next-prev = The prev pointer of { $owner } now skips { $key } and points back at { $target }.
chain-next-prev-nil = { $owner } is now first in its chain, so its prev pointer is nil.

## Resizing. $keys is one of the two counts.

table-count-keys =
    { $count ->
        [one] { $count } key
       *[other] { $count } keys
    }
table-count-entries =
    { $count ->
        [one] { $count } entry
       *[other] { $count } entries
    }
table-grows = { $keys } in { $from } buckets is a load above { $load }, so the table grows to { $to } buckets.
table-starts-growing = With { $keys } in { $from } buckets, one more would pass a load of { $load }, so a table of { $to } is made; they will move a bucket at a time.
table-shrinks = { $from } buckets are too many for { $keys }, so the table shrinks to { $to }.
table-starts-shrinking = { $from } buckets are too many for { $keys }, so the table shrinks to { $to }; they will move a bucket at a time.
table-new-function = The hash function changed, so { $keys } must move to a fresh array of { $to } buckets.
table-key-moved = { $key } moves from old bucket { $from } to new bucket { $to }.
table-cursor-waits = The rehash cursor passes ten empty buckets and waits at { $to }, so that this step stays short.
table-resized = The old array is empty and is dropped; the table has { $size } buckets.

## Scanning

table-scanned = Cursor { $cursor } is bucket { $bucket }, with { $keys }; counting with the bits reversed, the next cursor is { $next }.
table-scan-complete = Cursor { $cursor } is bucket { $bucket }, with { $keys }; the cursor is back at 0, so the scan is complete.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-table-find =
    find(key)
    bucket = hash(key) mod size
    for node in bucket's chain:
      if node.key == key: return node
    return nothing

code-table-find-in-two =
    find(key)
    for table in old (if any), new:
      bucket = hash(key) mod table.size
      for node in bucket's chain:
        if node.key == key: return node
    return nothing

code-table-insert =
    insert(key)
    link(a new node for key)
    if keys / size > load factor:
      resize(2 × size)

code-table-insert-incremental =
    insert(key)
    if (keys + 1) / size > load factor:
      start_resize(2 × size)
    link(a new node), in the new table

code-table-remove =
    remove(node)
    unlink(node)
    if keys / size <= 1/8:
      shrink the table

code-chain-link =
    link(node)
    node.next = bucket.first
    if node.next != nil:
      node.next.prev = node
    bucket.first = node

code-chain-link-one-way =
    link(node)
    node.next = bucket.first
    bucket.first = node

code-chain-unlink =
    unlink(node)
    if node.prev != nil:
      node.prev.next = node.next
    else: bucket.first = node.next
    if node.next != nil:
      node.next.prev = node.prev

code-chain-unlink-one-way =
    unlink(node)
    prev = the node before it, or nil
    if prev != nil: prev.next = node.next
    else: bucket.first = node.next

code-table-resize =
    resize(size)
    new = array of size empty buckets
    for each bucket of old:
      for node in its chain:
        move to new[hash mod size]
    drop old

code-table-start-resize =
    start_resize(size)
    old = the present array
    new = array of size empty buckets
    cursor = 0  # no key moves yet

code-table-rehash-step =
    rehash_step()
    bucket = the key's own, if not empty,
      or the next in use from the cursor
    for node in old[bucket]:
      move to new[hash mod size]
    if old is empty: drop old

code-table-scan =
    scan(cursor)
    take the keys of bucket[cursor]
      # in both arrays, during a rehash
    cursor = reverse(reverse(cursor) + 1)
