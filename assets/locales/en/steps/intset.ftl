## Steps of an intset.

intset-found =
    { $candidates ->
        [one] The only candidate is { $middle }: found.
       *[other] The middle of { $candidates } candidates is { $middle }: found.
    }
intset-look-left =
    { $candidates ->
        [one] The only candidate is { $middle }; { $wanted } is smaller, so look left.
       *[other] The middle of { $candidates } candidates is { $middle }; { $wanted } is smaller, so look left.
    }
intset-look-right =
    { $candidates ->
        [one] The only candidate is { $middle }; { $wanted } is larger, so look right.
       *[other] The middle of { $candidates } candidates is { $middle }; { $wanted } is larger, so look right.
    }
intset-missing = No candidate is left: { $wanted } is not a member, and would belong at index { $index }.
intset-not-an-integer = { $wanted } is not an integer, so an intset cannot have it.
intset-too-wide = { $wanted } does not fit in { $width } bytes, so it cannot be a member: no search is needed.
intset-widened = { $number } needs { $to } bytes, so the array of { value-members } is rewritten from { $from } bytes each to { $to }.
intset-inserted =
    { $shifted ->
        [0] { $number } is written at index { $index }; no member has to move.
        [one] { $number } is written at index { $index }; 1 larger member shifts right.
       *[other] { $number } is written at index { $index }; { $shifted } larger members shift right.
    }
intset-removed =
    { $shifted ->
        [0] { $number } is removed; no member has to move.
        [one] { $number } is removed; 1 larger member shifts left.
       *[other] { $number } is removed; { $shifted } larger members shift left.
    }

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
