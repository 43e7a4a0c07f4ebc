## Code. The first line of each listing is its name; a line has at most 40 columns.

code-intset-search =
    search(n)
    if n cannot be here: return nothing
    while candidates are left:
      if n == the middle one: return it
      keep the half that n could be in
    return nothing

code-intset-insert =
    insert(n)
    if n is wider than the members:
      rewrite them all at n's width
    shift the larger ones right; write n

code-intset-remove =
    remove(n)
    shift the larger ones left
    keep the width as it is
