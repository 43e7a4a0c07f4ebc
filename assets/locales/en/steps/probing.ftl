## Code. The first line of each listing is its name; a line has at most 40 columns.

code-probing-probe =
    probe(field)
    slot = hash(field) mod size
    while slot is not empty:
      if it holds field: return slot
      slot = (slot + 1) mod size
    return nothing

code-probing-set =
    set(field, value)
    if probe found it: replace the value
    elif it passed a tombstone: reuse it
    else: take the empty slot
    if too many slots are used: rehash

code-probing-delete =
    delete(field)
    slot = probe(field)
    mark slot as a tombstone, not empty

code-probing-rehash =
    rehash()
    new = empty slots, sized for the fields
    for each field of old:
      probe new from its home; put it there
    drop old, and its tombstones with it

code-probing-scan =
    scan(cursor)
    from slot cursor to an empty one:
      collect fields whose home is cursor
    cursor = reverse(reverse(cursor) + 1)
