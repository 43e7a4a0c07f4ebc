## What each command does, for hints, HELP and the command reference.

command-parent = Leads to subcommands.

## Bitmaps

command-bitfield = Reads and writes integers such as u4 or i16 inside a string. Offset #n is the nth of that width.
command-bitfield-ro = Reads integers inside a string, as BITFIELD does, and never writes.
command-setbit = Sets one bit of a string, growing it if need be, and returns the old bit.
command-getbit = Returns one bit of a string. Past the end, every bit is 0.
command-bitcount = Counts the bits that are 1.
command-bitpos = Finds the first bit that is 0, or that is 1.
command-bitop = Combines strings bit by bit, and stores the result.

## Config

command-config-get = Returns the settings whose names match a pattern.
command-config-set = Changes settings on live data: all of them, or none.
command-config-resetstat = Zeroes the counters of INFO stats.
command-config-help = Lists CONFIG's subcommands.

## Connection

command-client-id = Returns this client's number, which is never reused.
command-client-getname = Returns this client's name.
command-client-setname = Names this client, for CLIENT LIST, the log and the Clients panel.
command-client-setinfo = Records which library this client uses.
command-client-info = Describes this client.
command-client-list = Describes each client on a line.
command-client-kill = Closes the network connections that pass every filter.
command-client-unblock = Ends another client's wait.
command-client-reply = Turns this client's replies off or on, or skips the next.
command-client-no-evict = Changes nothing: keyglass never evicts clients.
command-client-no-touch = Refuses ON: every client's reads refresh recency.
command-client-help = Lists CLIENT's subcommands.
command-ping = Answers PONG, or the message.
command-echo = Answers with the message.
command-select = Moves this client to one of the 16 databases.
command-hello = Chooses RESP2 or RESP3, and describes the server.
command-auth = Gives the server's password. The only user is `default`.
command-reset = Makes this client as new: no transaction, watch, subscription or wait.
command-quit = Closes the connection.

## Expiry

command-expire = Gives a key a time to live in seconds. Zero or less deletes it at once.
command-pexpire = Gives a key a time to live in milliseconds.
command-expireat = Gives a key a deadline, in seconds since 1970.
command-pexpireat = Gives a key a deadline, in milliseconds since 1970.
command-ttl = Returns the seconds a key has left: -1 if it has no TTL, -2 if it is missing.
command-pttl = Returns the milliseconds a key has left.
command-expiretime = Returns a key's deadline, in seconds since 1970.
command-pexpiretime = Returns a key's deadline, in milliseconds since 1970.
command-persist = Removes a key's TTL.

## Geo

command-geoadd = Adds places to a sorted set, each scored by its geohash.
command-geopos = Returns the longitude and latitude of places.
command-geohash = Returns the standard geohash of places, encoded afresh for latitudes up to ±90°.
command-geodist = Returns the distance between two places, in meters unless told otherwise.
command-geosearch = Lists the places in a circle or a box. The unit is M, KM, FT or MI.
command-geosearchstore = Stores the places in a circle or a box, or their distances.
command-georadius = Lists or stores the places around a point. GEOSEARCH replaces it.
command-georadius-ro = Lists the places around a point. GEOSEARCH replaces it.
command-georadiusbymember = Lists or stores the places around a member. GEOSEARCH replaces it.
command-georadiusbymember-ro = Lists the places around a member. GEOSEARCH replaces it.

## Hashes

command-hget = Returns the value of a field.
command-hmget = Returns the values of several fields.
command-hexists = Says whether a hash has a field.
command-hstrlen = Counts the bytes in a field's value.
command-hlen = Counts the fields of a hash.
command-hgetall = Returns every field with its value.
command-hkeys = Lists the fields of a hash.
command-hvals = Lists the values in a hash.
command-hrandfield = Returns fields picked at random. A negative count allows repeats.
command-hscan = Lists a few fields, and gives the cursor for the next few.
command-hset = Sets fields of a hash, and counts those that are new.
command-hmset = An older HSET, which replies OK.
command-hsetnx = Sets a field only if the hash does not have it.
command-hdel = Deletes fields, and the key with the last of them.
command-hincrby = Adds to the integer in a field. A missing field counts as 0.
command-hincrbyfloat = Adds to the number in a field, which may have a fraction.

## Hyperloglog

command-pfadd = Shows elements to a HyperLogLog. Returns 1 if a register changed.
command-pfcount = Estimates how many distinct elements were added to any of the keys.
command-pfmerge = Adds all that other HyperLogLogs have seen to one.

## Info

command-info = Reports on the server, clients, memory, persistence, stats and keyspace.

## Introspection

command-object-encoding = Names the structure that holds a key's value.
command-object-idletime = Returns the whole seconds since a key was last used.
command-object-freq = Returns a key's LFU counter, or its exact uses when maxmemory-samples is 0.
command-object-refcount = Counts the references to a value. Values are never shared, so it is 1.
command-object-help = Lists OBJECT's subcommands.
command-memory-usage = Returns the bytes that a key adds to used_memory.
command-memory-help = Lists MEMORY's subcommands.

## Keys

command-del = Deletes keys, and counts those that existed.
command-unlink = Deletes keys. Redis frees large values on another thread; keyglass does not.
command-exists = Counts the keys that exist, without refreshing their recency.
command-touch = Refreshes the recency of keys without reading them.
command-type = Names the type of a key's value.
command-dbsize = Counts the keys in this database.
command-keys = Lists the keys that match a pattern, or all of them.
command-scan = Lists a few keys, and gives the cursor for the next few.
command-randomkey = Returns a key picked at random.

## Lists

command-lpush = Adds elements at the head of a list, one after another.
command-rpush = Adds elements at the tail of a list.
command-lpushx = Adds elements at the head, only if the list exists.
command-rpushx = Adds elements at the tail, only if the list exists.
command-lpop = Takes elements from the head of a list.
command-rpop = Takes elements from the tail of a list.
command-lmpop = Takes elements from the first of these lists that has any.
command-blpop = Takes the head of the first list that has one, or waits for one.
command-brpop = Takes the tail of the first list that has one, or waits for one.
command-blmpop = As LMPOP, but waits while every list is empty.
command-llen = Counts the elements of a list.
command-lindex = Returns the element at an index; -1 is the last.
command-lrange = Returns the elements from one index to another, both included.
command-lpos = Finds the index of an element.
command-lset = Replaces the element at an index.
command-linsert = Adds an element next to the first one that equals the pivot.
command-lrem = Removes equal elements: count of them from the head, -count from the tail, or all for 0.
command-ltrim = Keeps only the elements from one index to another.
command-lmove = Pops an element from one list and pushes it onto another, or the same.
command-rpoplpush = An older LMOVE, from the tail of one list to the head of another.
command-blmove = As LMOVE, but waits while the source is empty.
command-brpoplpush = As RPOPLPUSH, but waits while the source is empty.

## Moving

command-rename = Gives a key a new name, replacing any key of that name.
command-renamenx = Gives a key a new name, if no key has it.
command-move = Moves a key to another database, if the name is free there.
command-copy = Copies a key's value and TTL to another key.

## Pubsub

command-subscribe = Receives what is published to these channels from now on.
command-psubscribe = Receives what is published to any channel that matches.
command-ssubscribe = Subscribes to shard channels, which a cluster keeps to one shard.
command-unsubscribe = Leaves these channels, or all of them.
command-punsubscribe = Drops these patterns, or all of them.
command-sunsubscribe = Leaves these shard channels, or all of them.
command-publish = Sends a message to whoever listens now, and counts them. Nothing is stored.
command-spublish = Sends a message to a shard channel's subscribers.
command-pubsub-channels = Lists the channels that have subscribers.
command-pubsub-shardchannels = Lists the shard channels that have subscribers.
command-pubsub-numsub = Counts each channel's subscribers, patterns aside.
command-pubsub-shardnumsub = Counts each shard channel's subscribers.
command-pubsub-numpat = Counts the distinct patterns that have subscribers.
command-pubsub-help = Lists PUBSUB's subcommands.

## Scripting

command-eval = Runs a Lua script, with no other client's command in between.
command-eval-ro = Runs a Lua script that may not write.
command-evalsha = Runs a cached script, named by the SHA-1 of its source.
command-evalsha-ro = Runs a cached script that may not write.
command-script-load = Caches a script without running it, and returns its SHA-1.
command-script-exists = Tells which of these scripts are cached.
command-script-flush = Forgets every cached script.
command-script-kill = Stops a running script in Redis. Here a script stops itself at its limits.
command-script-debug = Starts Redis's Lua debugger. Here, step through a script's calls instead.
command-script-help = Lists SCRIPT's subcommands.

## Server

command-command = Describes every command, as COMMAND INFO.
command-command-count = Counts the commands, subcommands aside.
command-command-list = Lists the names of commands and subcommands.
command-command-info = Gives the arity, flags and key positions of commands.
command-command-docs = Gives the summary, complexity and arguments of commands.
command-command-getkeys = Picks the keys out of a command.
command-command-help = Lists COMMAND's subcommands.
command-flushall = Deletes every key in every database.
command-flushdb = Deletes every key in this database.
command-swapdb = Swaps two databases under their clients.
command-time = Returns the engine's clock, in seconds and microseconds.
command-role = Says that this is a master with no replicas.
command-monitor = Receives every command that the server runs, until RESET.
command-readonly = Always an error: keyglass has no cluster mode.
command-save = Always an error: the data lives in memory only.
command-bgsave = Always an error: the data lives in memory only.
command-bgrewriteaof = Always an error: the data lives in memory only.
command-lastsave = Always an error: the data lives in memory only.
command-shutdown = Always an error: only whoever started keyglass can stop it.

## Sets

command-sinter = Lists the members that are in every one of the sets.
command-sintercard = Counts the members that are in every set, stopping at a limit.
command-sinterstore = Stores what SINTER would list.
command-sunion = Lists the members that are in any of the sets.
command-sunionstore = Stores what SUNION would list.
command-sdiff = Lists the members of the first set that are in none of the others.
command-sdiffstore = Stores what SDIFF would list.
command-sadd = Adds members to a set, and counts those that are new.
command-srem = Removes members, and the key with the last of them.
command-sismember = Says whether a set has a member.
command-smismember = Says of each member whether the set has it.
command-scard = Counts the members of a set.
command-smembers = Lists the members of a set.
command-srandmember = Returns members picked at random. A negative count allows repeats.
command-spop = Removes and returns members picked at random.
command-sscan = Lists a few members, and gives the cursor for the next few.
command-smove = Moves a member from one set to another.

## Sort

command-sort = Sorts a list or set. In a pattern, * stands for the element and -> names a field.
command-sort-ro = Sorts as SORT does, but cannot store.

## Sorted sets

command-zunion = Lists the members of any of the sets, with their scores added up.
command-zunionstore = Stores the union of sorted sets.
command-zinter = Lists the members that all the sets have, with their scores added up.
command-zinterstore = Stores the intersection of sorted sets.
command-zintercard = Counts the members that all the sets have.
command-zdiff = Lists the members of the first set that no other has.
command-zdiffstore = Stores the difference of sorted sets.
command-zadd = Adds members with scores, or gives members new scores.
command-zincrby = Adds to a member's score, starting from 0, and returns the new score.
command-zrem = Removes members, and counts those that were there.
command-zcard = Counts the members of a sorted set.
command-zscore = Returns a member's score.
command-zmscore = Returns the scores of several members.
command-zrank = Returns a member's place, counting from 0 at the lowest score.
command-zrevrank = Returns a member's place, counting from 0 at the highest score.
command-zpopmin = Removes and returns the members with the lowest scores.
command-zpopmax = Removes and returns the members with the highest scores.
command-zmpop = Pops members from the first of these sorted sets that has any.
command-bzpopmin = Pops the lowest member, waiting for one if need be. A timeout of 0 never ends.
command-bzpopmax = Pops the highest member, waiting for one if need be.
command-bzmpop = Pops as ZMPOP does, waiting for a member if need be.
command-zrange = Lists the members between two ranks, scores or names.
command-zrangestore = Stores a range as a sorted set of its own.
command-zrevrange = Lists the members between two ranks, highest score first.
command-zrangebyscore = Lists the members between two scores. A ( before a score leaves it out.
command-zrevrangebyscore = Lists the members between two scores, highest first.
command-zrangebylex = Lists members of equal score between two names, such as [a and (c, or - and +.
command-zrevrangebylex = Lists members of equal score between two names, last first.
command-zcount = Counts the members between two scores, as a difference of two ranks.
command-zlexcount = Counts members of equal score between two names.
command-zremrangebyrank = Removes the members between two ranks.
command-zremrangebyscore = Removes the members between two scores.
command-zremrangebylex = Removes members of equal score between two names.
command-zrandmember = Returns members picked at random. A negative count allows repeats, up to a million.
command-zscan = Lists a few members with their scores, and gives the cursor for the next few.

## Strings

command-incr = Adds 1 to a key's integer. A missing key counts as 0.
command-decr = Takes 1 from a key's integer. A missing key counts as 0.
command-incrby = Adds to a key's integer.
command-decrby = Takes from a key's integer.
command-incrbyfloat = Adds to a key's number, which may have a fraction, and stores it as text.
command-lcs = Finds the longest sequence of bytes that two strings have in the same order.
command-append = Adds to the end of a string, and returns its new length.
command-strlen = Returns a string's length in bytes.
command-getrange = Returns the bytes from start to end. A negative offset counts from the end.
command-substr = The old name of GETRANGE.
command-setrange = Overwrites part of a string, padding with zero bytes to reach the offset.
command-get = Returns a key's string.
command-set = Stores a string, replacing any value and, unless told otherwise, any TTL.
command-setnx = Stores a string only if the key does not exist.
command-setex = Stores a string with a time to live in seconds.
command-psetex = Stores a string with a time to live in milliseconds.
command-getset = Stores a string and returns the one it replaced.
command-getdel = Returns a key's string and deletes the key.
command-getex = Returns a key's string, and sets or removes its TTL.
command-mget = Returns several keys' strings, with nil for a key that holds none.
command-mset = Stores several strings at once.
command-msetnx = Stores several strings, or none if any of the keys exists.

## Transactions

command-multi = Starts a transaction: later commands are queued until EXEC.
command-exec = Runs the queue with nobody else in between, unless a watched key has changed.
command-discard = Drops the queue and the watches.
command-watch = Makes the next EXEC fail if any of these keys changes first.
command-unwatch = Forgets every watched key.
