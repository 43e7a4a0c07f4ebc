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
