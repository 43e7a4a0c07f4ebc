## Steps of a listpack.

listpack-found = Entry { $index } is { $wanted }: found.
listpack-passed = Entry { $index } is { $other }, not { $wanted }, so go on.
listpack-sorts-before = { $wanted } sorts before { $other }.
listpack-sorts-level = { $wanted } sorts level with { $other }.
listpack-sorts-after = { $wanted } sorts after { $other }.
listpack-missing =
    { $compared ->
        [0] The listpack is empty, so { $wanted } is not in it.
        [one] The listpack ends after 1 comparison, so { $wanted } is not in it.
       *[other] The listpack ends after { $compared } comparisons, so { $wanted } is not in it.
    }
listpack-reached =
    { $hops ->
        [0] Reaching { $element } takes no hops: it is the first entry, right behind the header.
       *[other] Entries differ in size, so reaching { $element } takes { value-hops } from the front.
    }
listpack-reached-from-end =
    { $hops ->
        [0] { $element } is the last entry; its back-length says where it starts.
       *[other] Reaching { $element } takes { value-hops } from the end, along the back-lengths.
    }
listpack-inserted = { $element } is packed into { value-bytes }; { listpack-shift-right }.
listpack-pair-inserted = { $element } and { $value } are packed into { value-bytes }; { listpack-shift-right }.
listpack-replaced-by-larger = { $new } ({ $size } B) replaces { $old } ({ $was } B); { listpack-shift-right }.
listpack-replaced-by-smaller = { $new } ({ $size } B) replaces { $old } ({ $was } B); { listpack-shift-left }.
listpack-replaced = { $new } ({ $size } B) replaces { $old } ({ $size } B); no other entry has to move.
listpack-removed =
    { $others ->
        [0] { $first } is cut out, freeing { value-bytes }; { listpack-shift-left }.
       *[other] { $first } and { $others } more are cut out, freeing { value-bytes }; { listpack-shift-left }.
    }

# An entry takes at least two bytes, so one byte never shifts alone.
listpack-shift-right =
    { $shifted ->
        [0] no other entry has to move
       *[other] the { $shifted } bytes behind shift right
    }
listpack-shift-left =
    { $shifted ->
        [0] no other entry has to move
       *[other] the { $shifted } bytes behind shift left
    }

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-listpack-find =
    find(text)
    for each entry, one after another:
      if entry == text: return entry
    return nothing

code-listpack-find-field =
    find(field)
    for each field; skip its value:
      if it == field: return its entry
    return nothing

code-listpack-find-member =
    find(member)
    for each member; skip its score:
      if it == member: return its entry
    return nothing

code-listpack-find-place =
    find_place(item)
    for each member with its score:
      if item <= them: return their place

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
