## Steps between sets.

set-smallest = { $key } is the smallest set, with { value-members }, so it is the one to walk.
set-in-all = { $member } is in every set, so it is kept.
set-not-in-all = { $member } is missing from one set, so it is left out.
set-in-no-other = { $member } is in none of the other sets, so it is kept.
set-in-another = { $member } is in another set, so it is left out.
set-subtracting = The other sets have only { value-members }, so it is less work to copy the first set and remove those.
set-intersected = Walking the smallest of { value-sets } found { value-members } in common.
set-united = Adding all of { value-sets } to a new one gave { value-members }.
set-subtracted = Taking the others from the first of { value-sets } left { value-members }.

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
    either look each member up in others
    or copy first, and remove theirs
    return what is left

code-set-subtract-by-lookup =
    subtract(first, others)
    for member in the first set:
      if no other has it: keep it
    return what was kept
