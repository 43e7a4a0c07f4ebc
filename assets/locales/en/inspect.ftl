## What :inspect prints where there are no panels.

inspect-missing = { $key } does not exist in database { $database }.
inspect-gone = { $key } is no longer in the keyspace.
inspect-key = { $key } is a key of database { $database }. Its type is { $kind }, and its encoding is { $encoding }.
inspect-string = {"  "}Its value is { $value }.
inspect-elements =
    { $count ->
        [one] {"  "}Its value has { $count } element: { $first }
       *[other] {"  "}Its value has { $count } elements, starting with: { $first }
    }
inspect-memory = {"  "}The key has { $key_bytes } B and the value { $value_bytes } B. It counts for { $charged } B in used_memory.
inspect-bucket = {"  "}Its { $function } hash is { $hash }, which picks bucket { $bucket } of { $buckets }.
inspect-old-bucket = {"  "}Its { $function } hash is { $hash }, which picks bucket { $bucket } of the old array's { $buckets }. The rehash has not moved it yet.
inspect-chain = {"  "}It is node { $number } of { $length } in its chain. Before it is { $previous }, and after it is { $next }.
inspect-no-link = no key
inspect-listed = {"  "}In the LRU list, its newer neighbour is { $newer }, and its older one is { $older }.
inspect-counted =
    { $uses ->
        [one] {"  "}It is in the frequency bucket for { $uses } use.
       *[other] {"  "}It is in the frequency bucket for { $uses } uses.
    }
inspect-idle = {"  "}A sample would find that it has been idle for { $seconds } s.
inspect-counter = {"  "}A sample would find its frequency counter at { $counter }.
inspect-in-line = {"  "}Keys that would be evicted before it: { $ahead } of { $candidates }.
inspect-not-in-line = {"  "}It has no place in line for eviction under this policy.
inspect-no-ttl = {"  "}It has no TTL.
inspect-ttl = {"  "}It expires in { $time }.
inspect-overdue = {"  "}Its TTL ended { $time } ago, but nothing has removed it yet.
inspect-record = {"  "}Its record is at index { $index } of the TTL heap, which has { $records }.
inspect-some-record = {"  "}Its record is one of the { $records } in the TTL heap.
