## The recency list

lru-pushed = { $key } gets a node at the head of the list.
lru-already-first = { $key } is already at the head, so nothing moves.
lru-lifted = { $key } knows its node, so it is lifted out with no search; its neighbours join up.
lru-linked-first = { $key } is linked in at the head, as far from eviction as a key can be.
lru-unlinked = { $key } leaves the list, and its neighbours join up.

## Its pointers. $owner and $target are a key or one of the two sentinels.

lru-the-head = the head
lru-the-tail = the tail
lru-prev-next = The next pointer of { $owner } now skips { $key } and points at { $target }.
lru-next-prev = The prev pointer of { $owner } now skips { $key } and points back at { $target }.
lru-node-prev = The prev pointer of { $key } now points back at the head.
lru-node-next = The next pointer of { $key } now points at { $target }, which follows the head.
lru-first-prev = The prev pointer of { $owner } now points back at { $key }.
lru-head-next = The next pointer of the head now points at { $key }, which completes the change.

## Frequency buckets

lfu-counted =
    { $uses ->
        [one] { $key } goes to the end of the bucket for { $uses } use.
       *[other] { $key } goes to the end of the bucket for { $uses } uses.
    }
lfu-removed =
    { $uses ->
        [one] { $key } leaves the bucket for { $uses } use.
       *[other] { $key } leaves the bucket for { $uses } uses.
    }

## Sampling. $score is one of the five scores.

score-idle = idle { $seconds } s
score-counter = counter { $counter }
score-due = already due
score-due-in = due in { $left }
score-none = no score

pool-stamped = { $key } is stamped with the 24-bit clock, { $clock }; there is no list to move it in.
pool-counter-rises = { $key } has counter { $from }, which a use raises 1 time in { $odds }: it rises to { $to }.
pool-counter-stays = { $key } has counter { $from }, which a use raises 1 time in { $odds }: it stays at { $to }.
pool-sampled = A sample from a random place in the table has { $keys }.
pool-sampled-more = { $count } more
pool-best-so-far = { $key } ({ $score }) is the pool's best victim so far.
pool-entered = { $key } ({ $score }) enters the pool in place { $place }.
pool-turned-away = { $key } ({ $score }) is no better a victim than the 16 in the pool.
pool-best-is-gone = { $key } was the pool's best, but can no longer be evicted, so try the next.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-lru-move =
    move_to_front(node)
    if head.next == node: return
    node.prev.next = node.next
    node.next.prev = node.prev
    node.prev = head
    node.next = head.next
    head.next.prev = node
    head.next = node

code-lru-push =
    push_front(node)
    node.prev = head
    node.next = head.next
    head.next.prev = node
    head.next = node

code-lru-remove =
    remove(node)
    node.prev.next = node.next
    node.next.prev = node.prev
    free(node)

code-lfu-count =
    count(key)
    next = bucket for uses + 1
    move the node to the end of next
    drop the old bucket if empty

code-lfu-remove =
    remove(node)
    join the node's neighbours
    drop its bucket if empty

code-pool-stamp =
    use(key)
    key.clock = now in seconds, 24 bits

code-pool-roll =
    use(key)
    counter -= idle minutes
    odds = (counter - 5) × log factor + 1
    one time in odds: counter += 1

code-pool-pick =
    victim()
    sample a few random keys
    offer each to the pool of 16
    take the pool's best
    if it is gone, take the next
