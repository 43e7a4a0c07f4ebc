## Steps of a string.

string-added = { $from } + { $by } = { $to }, which is kept as a number, not as its digits.
string-subtracted = { $from } - { $by } = { $to }, which is kept as a number, not as its digits.
string-float-added = The sum is { $sum }. It is kept as text: only integers have an encoding of their own.
string-doubled =
    { $header ->
        [0] It needs { value-bytes } and has room for { $had }, so it asks for twice that: { $room }.
       *[other] It needs { value-bytes } and has room for { $had }, so it asks for twice that: { $room }. The header widens to { $header } bytes.
    }
string-grew =
    { $header ->
        [0] It needs { value-bytes } and has room for { $had }, so it asks for 1 MiB more than that: { $room }.
       *[other] It needs { value-bytes } and has room for { $had }, so it asks for 1 MiB more than that: { $room }. The header widens to { $header } bytes.
    }
string-created =
    { $zeros ->
        [one] The key is new, so it starts as 1 zero byte, with no spare room.
       *[other] The key is new, so it starts as { $zeros } zero bytes, with no spare room.
    }
string-padded =
    { $zeros ->
        [one] The write lies past the end, so the string gains 1 zero byte.
       *[other] The write lies past the end, so the string gains { $zeros } zero bytes.
    }
string-nothing-written = There are no bytes to write.
string-appended-after-growing = The string grew to take another { value-bytes }, and now has { string-spare } spare.
string-appended = { value-bytes } went into the spare room, with no new allocation, leaving { string-spare }.
string-written-after-growing = The string grew to take { string-range }, and now has { string-spare } spare.
string-overwritten = The data is copied over { string-range }, in place.
string-range-empty = The range holds none of the string's bytes.
string-sliced = The reply is a copy of { string-range }; the rest is never read.
string-number-measured = { $number } is kept as a number; spelled out, it takes { value-bytes }.
string-measured = The header says { value-bytes }, so nothing has to be counted.
string-aligned = A table compares { $first } × { $second } pairs of bytes, and finds { value-bytes } in common.

string-spare =
    { $spare ->
        [one] 1 byte
       *[other] { $spare } bytes
    }
string-range =
    { $bytes ->
        [one] byte { $first }
       *[other] bytes { $first } to { $last }
    }

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-string-add =
    add(key, amount)
    number = the value, or 0 if missing
    refuse a sum that does not fit
    store number + amount

code-string-write =
    write(offset, data)
    needed = offset + length of data
    if needed > alloc:
      alloc = needed + min(needed, 1 MiB)
    fill any gap with zero bytes
    copy the data in, and update len

code-string-read =
    read(start, end)
    len = header.len
    copy bytes start to end, within len

code-string-lcs =
    lcs(a, b)
    for each byte of a and each of b:
      if equal: cell = diagonal + 1
      else: cell = max(above, left)
    walk back from the last cell
