## The Keys panel.

panel-keys = Keys
keys-promise = Keys will appear here, grouped by how their names begin.
keys-not-counted = Keys are counted only while this panel is open. Esc returns to the present.
keys-prefixes =
    { $count ->
        [one] { $count } group
       *[other] { $count } groups
    }
keys-more = … and { $count } more
keys-other = other
keys-prefix = prefix
keys-keys = keys
keys-bytes = bytes
keys-hits = hits
keys-no-ttl = no TTL
keys-hottest = hottest
keys-largest = largest
keys-method =
    { $reads ->
        [0] no reads yet
        [one] hits and hottest: of { $reads } read
       *[other] hits and hottest: of the last { $reads } reads
    }
keys-method-sampled = ≈ from { $sampled } keys · hits and hottest: of the last { $reads } reads
keys-sentence = The largest group is { $name }, with { $percent }% of the bytes.

## The same, as text.

keys-line = { $name } in database { $database }: keys { $keys }, bytes { $bytes }, without a TTL { $endless }, hits { $hits }, misses { $misses }
keys-line-hottest = {"  "}Hottest: { $key }, reads { $reads }
keys-line-largest = {"  "}Largest: { $key }, bytes { $bytes }
