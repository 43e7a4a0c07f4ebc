## Code. The first line of each listing is its name; a line has at most 40 columns.

code-set-intersect =
    intersect(sets)
    for member in the smallest set:
      if all others have it: keep it
    return what was kept

code-set-unite =
    unite(sets)
    for member in each of the sets:
      add it to a new set
    return the new set

code-set-subtract =
    subtract(first, others)
    for member in the first set:
      if no other has it: keep it
    return what was kept
