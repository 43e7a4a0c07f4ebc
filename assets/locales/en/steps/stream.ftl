## Steps of a stream's log.

stream-entries =
    { $count ->
        [one] 1 entry
       *[other] { $count } entries
    }
stream-bytes =
    { $bytes ->
        [one] byte
       *[other] { $bytes } bytes
    }
stream-stamped = The ID is { $id }: the time in milliseconds, and sequence number 0.
stream-counted-on = The clock has not passed the last ID, so the sequence number counts on: { $id }.
stream-full-of-entries = The last listpack has reached stream-node-max-entries, which is { $limit }.
stream-full-of-bytes = With this entry, the last listpack would reach its limit of { $limit } bytes.
stream-edge-split = { $id } agrees with the tree for its first { stream-bytes } only, so a new fork splits the edge there.
stream-pack-at-root = { $id } starts a listpack. One edge from the root spells all 16 bytes of that ID.
stream-pack-added = { $id } starts a listpack. The tree has its first { stream-bytes } already, and a new edge spells the rest.
stream-appended =
    { $names ->
        [shared] { $id } joins the last listpack, as the difference { $difference } and its values. It shares the field names.
       *[own] { $id } joins the last listpack, as the difference { $difference }. Its field names differ, so it stores them too.
    }
stream-edge-matches = This edge matches { $id }, which makes { $bytes } of its 16 bytes.
stream-edge-before = No listpack starts at { $id }, so take the nearest edge before it.
stream-edge-first = The search starts before every listpack, so take the first edge.
stream-edge-last = All that is below here starts earlier, so the last edge is the nearest.
stream-passed = The walk through the listpack passes { $id }, which is not asked for.
stream-passed-deleted = { $id } is flagged as deleted, so the walk passes it.
stream-read = { $base } and the difference { $difference } make { $id }. The entry goes into the reply.
stream-none-in-range = The stream has no entry in that range.
stream-returned =
    { $count ->
        [one] { $first } was read. It stays in the stream.
       *[other] { $count } entries were read, from { $first } to { $last }. They stay in the stream.
    }
stream-missing = The stream has no entry { $id }.
stream-flagged = { $id } is only flagged as deleted. Its bytes stay, so no entry has to move.
stream-flagged-many = The { $count } oldest entries, up to { $id }, are flagged as deleted. Their bytes stay.
stream-pack-emptied = Every entry of listpack { $base } is now deleted, so it is freed, and its edge goes.
stream-pack-dropped = Listpack { $base } is freed in one piece, with its { stream-entries }, and its edge goes.
stream-edges-merged = That left a fork with one edge, so the edges above and below it merge into one.
stream-pack-spared = With ~, only whole listpacks go. The oldest has entries to keep, so the stream stays at { stream-entries }.
stream-trimmed = The trim removed { stream-entries } from the old end, and left { $left }.
stream-last-id-set = The stream's last ID is now { $id }. Every new entry must come after it.

## Steps of its groups.

stream-group-created = The new group { $group } has its cursor at { $cursor }. It will deliver the entries after that.
stream-cursor-set = The cursor of { $group } is set to { $cursor }. It will deliver the entries after that.
stream-group-destroyed = The group { $group } is gone, and with it the record of { stream-entries } pending. The log is unchanged.
stream-consumer-added = { $consumer } is new to { $group }, and becomes one of its consumers.
stream-consumer-removed = { $consumer } is gone from the group, and with it the record of { stream-entries } pending.
stream-delivered = The cursor moves past { $id }, which goes to { $consumer }. It is pending until it is acknowledged.
stream-delivered-unrecorded = The cursor moves past { $id }, which goes to { $consumer }. With NOACK, it does not become pending.
stream-delivered-all = { $consumer } is given { $count } entries, and the group's cursor is now at { $cursor }.
stream-nothing-new = No entry comes after the cursor of { $group }, so there is nothing to deliver.
stream-reread = { $id } is still pending with { $consumer }, so it is sent again. That is delivery { $deliveries }.
stream-acknowledged = { $id } is acknowledged, so it is no longer pending with { $consumer }. The entry stays in the log.
stream-not-pending = { $id } is not pending in { $group }, so nothing changes.
stream-too-fresh = { $id } has been idle for { $idle }, which is less than { $least }, so it stays with { $consumer }.
stream-vanished = { $id } was deleted from the log while it was pending, so the group forgets it.
stream-claimed = { $id } was idle for { $idle } with { $from }, so { $to } claims it. Its count of deliveries is { $deliveries }.
stream-forced = { $id } was not pending, but FORCE makes it pending with { $to }.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-stream-add =
    add(id, fields)
    if id is *: id = max(now, last + 1)
    if the last listpack has room: append
    else: follow id's bytes down the tree
      if they part mid-edge: split it
      add an edge to a new listpack

code-stream-find =
    find(id)
    at each fork, take id's own edge,
      or else the nearest one
    for each entry of that listpack:
      if deleted or not yet at id: skip

code-stream-read =
    read(start, end)
    find(start)
    for each live entry up to end:
      id = base + difference
    return those entries

code-stream-delete =
    delete(entry)
    set the entry's deleted flag
    if its listpack has no live entry:
      drop(listpack)

code-stream-drop =
    drop(listpack)
    free it, and remove its edge
    if that fork has one edge left:
      merge it with the edge above

code-stream-trim =
    trim()
    while all the oldest listpack can go:
      drop(listpack)
    if the trim has ~: stop there
    else: flag the others that must go
    return how many went

code-stream-deliver =
    deliver(group, consumer)
    for each entry after group.cursor:
      group.cursor = entry.id
      pending[entry.id] = (consumer, now)
    return those entries

code-stream-acknowledge =
    acknowledge(group, id)
    consumer = pending[id].consumer
    remove id from pending and consumer

code-stream-claim =
    claim(group, id, consumer)
    if id was deleted: forget it
    if idle < min_idle: leave it
    pending[id] = (consumer, now)
