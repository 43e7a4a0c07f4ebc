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
