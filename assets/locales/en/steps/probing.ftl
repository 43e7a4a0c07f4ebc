## Steps of a hash table with open addressing.

probing-hashed = { $function }({ $field }) = { $hash }, which mod { $size } is { $home }: its home slot.
probing-scrambled = { $function }({ $field }) = { $hash }, which scrambled and taken mod { $size } gives { $home }: its home slot.
probing-found = Slot { $slot } holds { $field }: found.
probing-passed = Slot { $slot } holds { $other }, not { $field }, so try the next slot.
probing-passed-tombstone = Slot { $slot } is a tombstone: { $field } may lie beyond it, so go on.
probing-missing = Slot { $slot } is empty, which ends the search: { $field } is not in the table.
probing-tombstone-reused = { $field } reuses the first tombstone on its path, in slot { $slot }.
probing-placed-at-home = { $field } takes its home, slot { $slot }.
probing-placed = { $field } takes slot { $slot }, the first free one after its home, slot { $home }.
probing-overwritten = { $field } stays in slot { $slot }, and its value becomes { $value }.
probing-buried = { $field } leaves a tombstone in slot { $slot }: an empty slot would hide any field that probed past it.
probing-crowded =
    { $tombstones ->
        [0] { value-fields } fill more than { $percent }% of { $from } slots, so a fresh array of { $to } is made.
       *[other] { value-fields } and { value-tombstones } fill more than { $percent }% of { $from } slots, so a fresh array of { $to } is made.
    }
probing-sparse = { $from } slots are too many for { value-fields }, so a fresh array of { $to } is made.
probing-new-function = The hash function has changed, so a fresh array of { $to } is made.
probing-moved-home = { $field } leaves old slot { $from } for its home, slot { $slot }.
probing-moved = { $field } leaves old slot { $from } for slot { $slot }, the first free one after its home, slot { $home }.
probing-rehashed =
    { $tombstones ->
        [0] The rehash moved every field to a fresh array of { $size } slots.
       *[other] The rehash moved every field to a fresh array of { $size } slots, and dropped { value-tombstones }.
    }
probing-scanned = Cursor { $cursor } is slot { $slot }, the home of { value-fields }; the next cursor is { $next }.
probing-scan-ended = Cursor { $cursor } is slot { $slot }, the home of { value-fields }; the scan is complete.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-probing-probe =
    probe(field)
    slot = the home that hash(field) picks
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
