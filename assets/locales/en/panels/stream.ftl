## The picture of a stream.

stream-packs =
    { $count ->
        [one] 1 listpack
       *[other] { $count } listpacks
    }
stream-groups =
    { $count ->
        [one] 1 group
       *[other] { $count } groups
    }
stream-root = root
stream-no-entries = no entries
stream-difference = +ms,seq
stream-deleted = { $count } deleted
stream-lag = lag { $count }
stream-lag-unknown = lag unknown
stream-pending = { $count } pending
stream-pending-key = pending: idle time ×deliveries
stream-cursor-at = cursor { $id }
stream-cursor = cursor
stream-pack-size = listpack, { $bytes }
legend-cursor = A consumer group's cursor. It has delivered the entries to the left.
