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
