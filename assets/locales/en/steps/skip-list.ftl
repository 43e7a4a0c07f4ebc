## Code. The first line of each listing is its name; a line has at most 40 columns.

code-skip-list-search =
    search(goal)
    node = head; rank = 0
    for each level, top to bottom:
      while node.next is before goal:
        rank += span; node = node.next
    return node, rank

code-skip-list-insert =
    insert(member, score)
    search(score, member)
    link a new node on level 1
    while a 1-in-4 coin shows heads:
      link it one level higher

code-skip-list-rescore =
    rescore(member, score)
    search(old score, member)
    if still between its neighbours:
      node.score = score
    else: remove it, and insert it again

code-skip-list-remove =
    remove(member)
    search(score, member)
    on each level, link around the node
    take 1 from each span over its place

code-skip-list-range =
    range(from, to)
    node = search(the starting end)
    while node is in the range:
      emit it; step along level 1

code-skip-list-count =
    count(from, to)
    low = the rank at search(from)
    high = the rank at search(to)
    return high - low
