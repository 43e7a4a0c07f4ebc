## Labels in the Value panel. They must be short: most sit in a box or under one.

value-wanted = looking for { $name }

## A string.

string-panel-object = object
string-panel-type = type
string-panel-encoding = encoding
string-panel-pointer = pointer
string-panel-header = header { $bytes } B
string-panel-spare = { $bytes } spare
string-panel-one-allocation = one allocation holds all of this
string-panel-two-allocations = the bytes are allocated apart
string-panel-number-bytes = its 8 bytes, lowest first
string-panel-int-note = The number sits where a pointer would, so there are no bytes to allocate.
string-panel-embstr-note = Redis's classic rule: up to { $bytes } bytes share one allocation with their object.
string-panel-raw-note =
    { $bytes ->
        [0] No spare room: one more byte makes it grow to hold { $room }.
       *[other] { value-bytes } would still fit; one more makes it grow to hold { $room }.
    }

## A string that is read as bits.

bits-panel-ones = { $ones } set to 1
bits-panel-bits = { $bits } bits
bits-panel-byte = byte { $byte }
bits-panel-bit = bit { $offset }
bits-panel-place = bit { $offset } = 8 × { $byte } + { $place }
bits-panel-counted = { $ones } set, of { $bits }
bits-panel-byte-sum = ones in each byte: { $sum } = { $ones }
bits-panel-field = { $bits }-bit field: { $value }
bits-panel-field-changed = { $bits }-bit field: { $from } → { $to }
bits-panel-or-mask = OR mask
bits-panel-and-mask = AND mask
bits-panel-and-not-mask = AND NOT mask

## A HyperLogLog.

hyperloglog-sparse = sparse HyperLogLog
hyperloglog-dense = dense HyperLogLog
hyperloglog-hash = hash
hyperloglog-hash-of = hash({ $element })
hyperloglog-rank = rank { $rank }
hyperloglog-register = register { $register }
hyperloglog-zeros = { $zeros } zeros
hyperloglog-estimate = ≈{ $estimate } distinct
hyperloglog-in-use = { $used } of { $registers } registers in use
# The names of two rows of figures, one above the other.
hyperloglog-registers = registers
hyperloglog-that-hold = that hold

## A listpack.

listpack-header = header
listpack-end = end
listpack-entry = entry { $index }
listpack-shifted = { $bytes } B shift
listpack-tag = tag
listpack-text = text
listpack-back-length = back-length
listpack-tag-number = = the number { $number }
listpack-tag-text = = { $bytes } B of text
listpack-back = = { $bytes } B back
listpack-in-memory = The same { value-bytes } in memory:

## An intset.

intset-width = { $width } bytes each
intset-size = { value-members } × { $width } bytes + a header of 8 = { value-bytes }
intset-shifted =
    { $members ->
        [one] 1 shifts
       *[other] { $members } shift
    }
intset-middles = A search looks at the middle first, and then goes down one side.
intset-search-order = search order
intset-left = { $members } left
intset-gap = { $number } would be here

## The members that an intersection or difference has looked at.

set-panel-kept = kept
set-panel-left-out = left out

## A quicklist.

quicklist-nodes =
    { $nodes ->
        [one] 1 node
       *[other] { $nodes } nodes
    }
quicklist-node = node { $node }
quicklist-count = count { $count }
quicklist-pack = listpack, { $bytes }
quicklist-head = head
quicklist-tail = tail
quicklist-head-and-tail = head and tail

## A table with open addressing.

probing-encoding = open addressing
probing-slots = { $slots } slots
probing-empty = { $slots } empty
probing-tombstone = tombstone
probing-home = home { $slot }
probing-formula = { $function }({ $field }) mod { $size } = { $slot }
probing-scrambled-formula = { $function }({ $field }), scrambled, picks { $slot }
probing-limit = rehash past { $percent }%
probing-old = old
probing-new = new

## A skip list.

skip-list-head = head
skip-list-tail = tail
skip-list-level = L{ $level }
skip-list-key = each level holds a pointer and its span
skip-list-passed = spans followed: { $passed }
skip-list-sum = spans followed: { $sum } = { $passed }
skip-list-coins =
    { $heads ->
        [0] coin: tails
        [1] coin: heads, tails
       *[other] coin: heads ×{ $heads }, tails
    }

## Places.

geo-panel-longitude = longitude
geo-panel-latitude = latitude
geo-panel-score = score
geo-panel-score-is = score { $score }
geo-panel-differing = The marked bits of the score differ from those of the letters above it.
geo-panel-cells = cells { $width } × { $height }
geo-panel-cell = cell { $turn }
geo-panel-counts = { $found } inside · { $measured } of { $members } measured
geo-panel-shape = shape
geo-panel-inside = in
geo-panel-outside = out
