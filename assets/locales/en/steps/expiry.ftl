## The heap. Each $left is a length of time, or heap-due.

heap-due = due
heap-pushed = A record for { $key } ({ $left }) is appended to the array, at index { $index }.
heap-went-stale = The heap cannot find the record of { $key }, so it stays behind, stale by its version.
heap-rose = { $key } ({ $left }) is due before its parent { $other } ({ $other_left }), so they swap.
heap-stays-below = { $key } ({ $left }) is due after its parent { $other } ({ $other_left }), so it stays.
heap-ties-with-parent = { $key } ({ $left }) is due at the same time as its parent { $other }, so it stays.
heap-sank = { $key } ({ $left }) is due after its child { $other } ({ $other_left }), so they swap.
heap-stays-above = { $key } ({ $left }) is due before its child { $other } ({ $other_left }), so it stays.
heap-ties-with-child = { $key } ({ $left }) is due at the same time as its child { $other }, so it stays.
heap-children-tie = The children { $key } ({ $left }) and { $other } ({ $other_left }) are due together, so either will do.
heap-earlier-child = Of the two children, { $key } ({ $left }) is due before { $other } ({ $other_left }).
heap-popped = The top record, { $key } ({ $left }), is popped; the last record, { $other } ({ $other_left }), takes its place.
heap-popped-last = The top record, { $key } ({ $left }), is popped; the heap is empty.
heap-dropped-stale = The top record, for { $key }, is stale, so it is dropped; the last record, { $other } ({ $other_left }), takes its place.
heap-dropped-last = The top record, for { $key }, is stale, so it is dropped; the heap is empty.
heap-not-due = The top, { $key } ({ $left }), is not due, so nothing below it is: the sweep stops.
heap-compacted = Stale records far outnumber live ones, so { $dropped } are dropped and the heap is rebuilt from { $kept }.

## The table of deadlines

deadlines-set = The deadline of { $key }, in { $left }, goes into a second hash table, in no order.
deadlines-removed = { $key } leaves the table of deadlines.
cycle-found-nothing = The cycle looks at 0 keys and finds 0 due, so it looks further.
cycle-repeats =
    { $keys ->
        [one] The cycle looks at { $keys } key and finds { $due } due, which is over 10%, so it will go round again.
       *[other] The cycle looks at { $keys } keys and finds { $due } due, which is over 10%, so it will go round again.
    }
cycle-reached-end =
    { $keys ->
        [one] The cycle looks at { $keys } key and finds { $due } due, and has reached the table's end.
       *[other] The cycle looks at { $keys } keys and finds { $due } due, and has reached the table's end.
    }
cycle-stops =
    { $keys ->
        [one] The cycle looks at { $keys } key and finds { $due } due, few enough to stop until the next tick.
       *[other] The cycle looks at { $keys } keys and finds { $due } due, few enough to stop until the next tick.
    }

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-expiry-set =
    set_deadline(key)
    key.version += 1  # old one is stale
    append (deadline, key, version)
    while it is due before its parent:
      swap them

code-expiry-pop =
    pop()
    move the last record to the top
    child = the earlier of its children
    if child is due before it:
      swap them, and repeat

code-expiry-sweep =
    sweep()
    look at the top record:
      stale: pop it
      due: pop it, delete its key
      otherwise: stop

code-expiry-compact =
    compact()
    keep only the live records
    sift each parent down, last first

code-expiry-cycle =
    expire_cycle()
    take the next 20 keys with a TTL
    delete those that are due
    if more than 10% were: repeat

code-expiry-table-set =
    set_deadline(key)
    deadlines.insert(key, deadline)

code-expiry-table-remove =
    clear_deadline(key)
    deadlines.remove(key)
