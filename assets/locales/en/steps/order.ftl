## Code. The first line of each listing is its name; a line has at most 40 columns.

code-order-use =
    use(key)
    if key has no node: make one
    else if node is first: return
    else: join its neighbours
    link the node after the head

code-order-forget =
    forget(key)
    join the node's neighbours

code-order-count =
    count(key)
    next = bucket for uses + 1
    move the node to the end of next
    drop the old bucket if empty

code-order-stamp =
    use(key)
    key.clock = now in seconds, 24 bits

code-order-roll =
    use(key)
    counter -= idle minutes
    odds = (counter - 5) × log factor + 1
    one time in odds: counter += 1

code-order-pick =
    victim()
    sample a few random keys
    offer each to the pool of 16
    take the pool's best
    if it is gone, take the next
