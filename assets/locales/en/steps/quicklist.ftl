## Code. The first line of each listing is its name; a line has at most 40 columns.

code-quicklist-seek =
    seek(index)
    for each node, from the nearer end:
      if index < node.count: look inside
      else: index -= node.count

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
