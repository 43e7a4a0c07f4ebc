## Code. The first line of each listing is its name; a line has at most 40 columns.

code-table-find =
    find(key)
    bucket = hash(key) mod size
    for node in bucket's chain:
      if node.key == key: return node
    return nothing

code-table-insert =
    insert(key)
    link a node at the chain's head
    if keys / size > load factor:
      resize(2 × size)

code-table-remove =
    remove(node)
    join node.previous to node.next
    if keys / size <= 1/8:
      resize(smaller)

code-table-resize =
    resize(size)
    new = array of size empty buckets
    for each bucket of old:
      for node in its chain:
        move to new[hash mod size]
    drop old

code-table-scan =
    scan(cursor)
    return the keys of bucket[cursor]
    cursor = reverse(reverse(cursor) + 1)
