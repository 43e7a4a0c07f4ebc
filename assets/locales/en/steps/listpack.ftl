## Code. The first line of each listing is its name; a line has at most 40 columns.

code-listpack-find =
    find(text)
    for each entry, one after another:
      if entry == text: return entry
    return nothing

code-listpack-find-place =
    find_place(item)
    for each entry, one after another:
      if item <= entry: return its place

code-listpack-seek =
    seek(index)
    start at the nearer end
    hop by each entry's length to index

code-listpack-insert =
    insert(place, text)
    grow the buffer
    shift all after place to the right
    write tag, text and back-length

code-listpack-replace =
    replace(entry, text)
    if the size differs:
      shift all that follows
    write the new entry there

code-listpack-remove =
    remove(entry)
    shift all that follows to the left
    shrink the buffer
