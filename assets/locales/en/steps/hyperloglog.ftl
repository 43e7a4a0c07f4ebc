## Code. The first line of each listing is its name; a line has at most 40 columns.

code-hyperloglog-add =
    add(element)
    index = low 14 bits of hash(element)
    rank = 1 + zeros that come next
    if register[index] >= rank: return
    if sparse cannot hold it: turn dense
    register[index] = rank

code-hyperloglog-count =
    count()
    if the header remembers it: return it
    tally the registers by value
    estimate from their harmonic mean

code-hyperloglog-merge =
    union(sketches)
    for each of the 16,384 registers:
      keep the highest value of any sketch
