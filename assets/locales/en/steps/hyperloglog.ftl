## Steps of a HyperLogLog.

hyperloglog-hashed =
    { $zeros ->
        [one] The hash of { $element } picks register { $register }. Its other bits end in 1 zero, which makes rank { $rank }.
       *[other] The hash of { $element } picks register { $register }. Its other bits end in { $zeros } zeros, which makes rank { $rank }.
    }
hyperloglog-raised = Register { $register } rises from { $from } to { $rank }. The element itself is not kept.
hyperloglog-kept = Register { $register } already holds { $holds }, so rank { $rank } leaves it as it is.
hyperloglog-dense-for-size =
    { $limit ->
        [one] hll-sparse-max-bytes allows only 1 byte, so the sketch turns dense: { value-bytes }.
       *[other] hll-sparse-max-bytes allows only { $limit } bytes, so the sketch turns dense: { value-bytes }.
    }
hyperloglog-dense-for-rank = A sparse run cannot hold rank { $rank }, so the sketch turns dense: { value-bytes }.
hyperloglog-dense-for-merge = One of the sources is dense, so the sketch turns dense: { value-bytes }.
hyperloglog-added = { $raised } of { value-elements } raised a register.
hyperloglog-estimated = With { $used } of { $registers } registers in use, their values give an estimate of { $estimate }.
hyperloglog-remembered = No register has changed since the last count, so the header still has it: { $estimate }.
hyperloglog-union-estimated = Taking each register's highest value in { value-sketches } gives an estimate of { $estimate }.
hyperloglog-merged =
    { $raised ->
        [one] Each register takes its highest value in { value-sketches }, which raises 1 register.
       *[other] Each register takes its highest value in { value-sketches }, which raises { $raised } registers.
    }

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
