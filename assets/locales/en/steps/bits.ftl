## Steps of a string that is read as bits.

bits-changed = Bit { $offset } is in byte { $byte } at place { $place }, and becomes { $bit }.
bits-unchanged = Bit { $offset } is in byte { $byte } at place { $place }, and is already { $bit }.
bits-read = Bit { $offset } is in byte { $byte } at place { $place }, and it is { $bit }.
bits-past-end = Bit { $offset } lies past the end, where every bit counts as 0.
bits-range-empty = The range holds none of the string's bits.
bits-counted =
    { $ones ->
        [one] A pass over { $range } finds 1 bit set.
       *[other] A pass over { $range } finds { $ones } bits set.
    }
bits-not-found = There is no { $bit } in { $range }.
bits-found-past-end = There is no 0 in { $range }, so the first is the one just past the end.
bits-found = In { $range }, the first { $bit } is bit { $offset }.
bits-and = AND sets a bit where every source has a 1: { value-bytes } made from { bits-sources }.
bits-or = OR sets a bit where any source has a 1: { value-bytes } made from { bits-sources }.
bits-xor = XOR sets a bit where an odd number of sources have a 1: { value-bytes } made from { bits-sources }.
bits-not = NOT flips every bit: { value-bytes } made from { bits-sources }.
bits-field-read = The { $kind } in { $range } holds { $value }.
bits-field-written = The { $kind } in { $range } goes from { $from } to { $to }.
bits-field-wrapped = The { $kind } in { $range } overflows, and wraps round from { $from } to { $to }.
bits-field-saturated = The { $kind } in { $range } would overflow, so it stops at its limit, { $to }.
bits-field-failed = The { $kind } in { $range } would overflow, so it is left at { $from }.

bits-range =
    { $bits ->
        [one] bit { $first }
       *[other] bits { $first } to { $last }
    }
bits-sources =
    { $sources ->
        [one] 1 source
       *[other] { $sources } sources
    }

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-bits-bit =
    bit(offset)
    byte = offset / 8
    mask = 10000000 >> offset % 8
    to read: byte AND mask
    to set: byte OR mask
    to clear: byte AND NOT mask

code-bits-count =
    count(range)
    for each 64 bits of the range:
      total += how many are 1

code-bits-find =
    find(bit)
    skip each 64 bits that lack it
    then look bit by bit

code-bits-combine =
    combine(sources)
    pad the shorter sources with zeros
    apply the operator at every position

code-bits-field =
    field(type, offset)
    read the bits as one number
    work out the new number
    if it overflows: wrap, saturate or fail
    write its bits back
