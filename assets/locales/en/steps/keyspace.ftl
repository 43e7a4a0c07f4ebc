## Values. $kind is a type's name, and $encoding, $from and $to are the names of encodings.

value-opened = { $key } holds a { $kind }, encoded as { $encoding }.
value-emptied = { $key } has no elements left, so the key itself is removed.
converted-too-many = { $setting } allows only { $limit }, so the { $from } is converted to { $to }.
converted-too-large =
    { $limit ->
        [one] { $setting } allows only { $limit } byte, so the { $from } is converted to { $to }.
       *[other] { $setting } allows only { $limit } bytes, so the { $from } is converted to { $to }.
    }
converted-not-integer = The new member is not an integer, so the { $from } is converted to { $to }.
converted-for-editing = Changing a string in place needs room to grow, so the { $from } is converted to { $to }.
converted-small-again = The value is small again, so the { $from } is converted to { $to }.
converted-by-setting = { $setting } has changed, so the value is converted to { $to }.

## Memory. $size, $used, $needed and $limit come with their unit.

key-created = { $key } takes { $size }, which makes used_memory { $used }.
key-changed = { $key } now takes { $size }, which makes used_memory { $used }.
key-released = { $key } frees { $size }, which makes used_memory { $used }.
write-refused = Even after evicting all that may go, { $needed } would be over the limit of { $limit }, so the write is refused.

## Expiry

expired-passively = The lookup finds that { $key } expired { $late } ago, and deletes it: passive expiry.
expired-passively-now = The lookup finds that { $key } expired just now, and deletes it: passive expiry.
expired-actively = { $key } reached its deadline { $late } ago, and is deleted with nobody asking for it: active expiry.
expired-actively-now = { $key } reached its deadline just now, and is deleted with nobody asking for it: active expiry.

## Eviction

evicted-least-used = { $used } is over the limit of { $limit }, so { $key } is evicted: it is at the tail, the least recently used.
evicted-least-modified = { $used } is over the limit of { $limit }, so { $key } is evicted: it is at the tail, the least recently modified.
evicted-fewest-uses =
    { $uses ->
        [one] { $used } is over the limit of { $limit }, so { $key } is evicted: it is the oldest of those with { $uses } use.
       *[other] { $used } is over the limit of { $limit }, so { $key } is evicted: it is the oldest of those with { $uses } uses.
    }
evicted-soonest = { $used } is over the limit of { $limit }, so { $key } is evicted: it has the soonest deadline.
evicted-at-random = { $used } is over the limit of { $limit }, so { $key } is evicted: it was picked at random.
evicted-from-pool = { $used } is over the limit of { $limit }, so { $key } is evicted: it is the best in the pool, { $score } ({ $rank }).
evicted-from-pool-unranked = { $used } is over the limit of { $limit }, so { $key } is evicted: it is the best in the pool, { $score }.
rank-best = the true best victim
rank-behind = { $better } of { $candidates } were better victims

## Whole databases

keyspace-flushed =
    { $keys ->
        [one] The table is replaced by an empty one, dropping { $keys } key.
       *[other] The table is replaced by an empty one, dropping { $keys } keys.
    }
keyspace-swapped = Databases { $a } and { $b } exchange their tables, so no key has to move.
keyspace-rebuilt =
    { $keys ->
        [0] The new mechanism starts empty, as there are no keys yet.
        [one] The new mechanism is built from the { $keys } key already here, with every TTL kept.
       *[other] The new mechanism is built from the { $keys } keys already here, with every TTL kept.
    }

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-keyspace-evict =
    make_room()
    while used_memory > maxmemory:
      victim = the policy's choice
      if there is none: refuse with OOM
      delete the victim

code-keyspace-expire =
    expire(key)
    if now has reached key.deadline:
      forget its recency
      unlink it from its bucket

code-keyspace-account =
    account(key)
    used_memory += new size - old size
