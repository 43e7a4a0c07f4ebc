## Steps of a quicklist.

quicklist-skipped = Node { $node } counts { value-elements }, so it is passed unopened, with { $left } more to pass.
quicklist-reached = Index { $index } falls in node { $node }: it is { $element }.
quicklist-found = This entry of node { $node } is { $wanted }: found.
quicklist-passed = This entry of node { $node } is { $other }, not { $wanted }, so go on.
quicklist-inserted = Node { $node } has room, so { $element } is packed into it, making { value-elements }.
quicklist-node-added = No node there has room, so { $element } starts a new one: node { $node }.
quicklist-replaced = { $new } replaces { $old } in node { $node }; no other node changes.
quicklist-removed =
    { $others ->
        [0] { $first } is cut out of node { $node }; no other node changes.
       *[other] { $first } and { $others } more are cut out of node { $node }; no other node changes.
    }
quicklist-node-dropped =
    { $others ->
        [0] { $first } is all that node { $node } held, so the node is unlinked.
       *[other] { $first } and { $others } more are all that node { $node } held, so the node is unlinked.
    }
quicklist-split = Node { $node } has no room, so it splits at the place of the insert, into nodes of { $front } and { $back }.
quicklist-merged = After the split, nodes { $node } and { $next } fit in one, so they merge into a node of { value-elements }.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-quicklist-seek =
    seek(index)
    for each node, from the nearer end:
      if index < node.count: look inside
      else: index -= node.count

code-quicklist-find =
    find(element)
    for each node, and each entry in it:
      if entry == element: return entry

code-quicklist-insert =
    insert(place, element)
    if place is inside a full node:
      split the node there
    if a node at place has room: pack it
    else: link a new node for it
    after a split, merge nodes that fit

code-quicklist-replace =
    replace(place, element)
    rewrite the entry inside its node

code-quicklist-remove =
    remove(place)
    cut the entry out of its node
    if the node is empty: unlink it
