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
