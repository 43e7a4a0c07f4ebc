## Steps of a skip list. Levels are counted from 1.

skip-list-seeking-member = To find the place of { $member } ({ $score }), start at the top of the head, on level { $level }.
skip-list-seeking-end = To find the end, start at the top of the head, on level { $level }.
skip-list-seeking-rank = To find the place after { value-members }, start at the top of the head, on level { $level }.
skip-list-seeking-score = To find where scores reach { $score }, start at the top of the head, on level { $level }.
skip-list-seeking-past-score = To find where scores pass { $score }, start at the top of the head, on level { $level }.
skip-list-seeking-name = To find where names reach { $member }, start at the top of the head, on level { $level }.
skip-list-seeking-past-name = To find where names pass { $member }, start at the top of the head, on level { $level }.
skip-list-advanced = { $member } ({ $score }) comes before the goal, so follow the level { $level } link. Its span is { $span }, which makes { value-members } passed.
skip-list-dropped = Next on level { $level } is { $member } ({ $score }), which is not before the goal, so drop to level { $below }.
skip-list-dropped-at-end = Level { $level } has no more towers, so drop to level { $below }.
skip-list-arrived = Next on level 1 is { $member } ({ $score }), which is not before the goal, so this is the place, after { value-members }.
skip-list-arrived-at-end = Level 1 has no more towers, so this is the place, after { value-members }.
skip-list-ranked =
    { $links ->
        [0] The search followed no link, so { skip-list-has-rank }.
        [one] The search followed one link, of span { $rank }, so { skip-list-has-rank }.
       *[other] The spans of the { $links } links followed add up to { $rank }, so { skip-list-has-rank }.
    }
skip-list-spans-added = The spans followed add up to { $sum } = { $rank }, so { skip-list-has-rank }.
skip-list-has-rank = { $member } has rank { $rank } from the lowest score, and { $reverse } from the highest
skip-list-counted = The two searches passed { $from } and { value-members }, so the range holds { $count }, with no need to walk through it.
skip-list-from-head = The range starts at the lowest score, right after the head, so no search is needed.
skip-list-from-tail = The list keeps a pointer to its last node, { $member }. The range starts there, so no search is needed.
skip-list-read = The range is a walk forwards along level 1, here to { $member } ({ $score }) at rank { $rank }.
skip-list-read-backwards = The range is a walk backwards along level 1, here to { $member } ({ $score }) at rank { $rank }.
skip-list-linked = { $member } ({ $score }) is linked into level 1 at rank { $rank }, and every link over it gains 1 in span.
skip-list-raised = Heads, a 1 in 4 chance: { $member } rises to level { $level }, and cuts the link there in two.
skip-list-settled =
    { $heads ->
        [0] The coin shows tails, so { $member } keeps a tower of { value-levels }, at rank { $rank }.
        [one] The coin shows heads and then tails, so { $member } keeps a tower of { value-levels }, at rank { $rank }.
       *[other] The coin shows heads { $heads } times and then tails, so { $member } keeps a tower of { value-levels }, at rank { $rank }.
    }
skip-list-rescored = { $member } goes from { $old } to { $score } without passing a neighbour, so no link changes.
skip-list-unlinked = { $member } ({ $score }) is unlinked from { value-levels }, and every link over its place loses 1 in span.

## One pointer write each. $before may be the head, and $after may be nil.

skip-list-node-points-on =
    { $level ->
        [1] The new node, { $member }, copies the pointer of { $before }: both now point at { $after }.
       *[other] The coin shows heads, so { $member } gets level { $level }. There it copies the pointer of { $before }, to { $after }.
    }
skip-list-points-at-node = On level { $level }, { $before } now points at { $member }, which leads on to { $after }.
skip-list-node-points-back = { $member } points back at { $before }. Only level 1 has pointers back.
skip-list-points-back-at-node = { $after } now points back at { $member }, and no longer at { $before }.
skip-list-becomes-tail = Nothing comes after { $member }, so the tail pointer now points at it.
skip-list-points-around = On level { $level }, { $before } now skips { $member } and points at { $after }.
skip-list-points-back-around = { $after } now skips { $member } and points back at { $before }. Nothing points at { $member } any more.
skip-list-tail-moved-back = { $member } was the last node, so the tail pointer goes back to { $before }.
skip-list-the-head = the head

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
    link(node) on level 1
    while a 1-in-4 coin shows heads:
      link(node) one level higher

code-skip-list-link =
    link(node)
    before = where search left this level
    node.next = before.next
    before.next = node
    if this is level 1:
      node.prev = before
      node.next.prev = node

code-skip-list-link-last =
    link(node)
    before = where search left this level
    node.next = before.next
    before.next = node
    if this is level 1:
      node.prev = before
      tail = node

code-skip-list-unlink =
    unlink(node)
    for each level of node:
      before = where search left it
      before.next = node.next
    node.next.prev = node.prev

code-skip-list-unlink-last =
    unlink(node)
    for each level of node:
      before = where search left it
      before.next = node.next
    tail = node.prev

code-skip-list-rescore =
    rescore(member, score)
    search(old score, member)
    if still between its neighbours:
      node.score = score
    else: remove it, and insert it again

code-skip-list-remove =
    remove(member)
    search(score, member)
    unlink(node)
    take 1 from each span over its place

code-skip-list-range =
    range(from, to)
    if it starts at an end: begin there
    else: search for its start
    while node is in the range:
      emit it; step along level 1

code-skip-list-count =
    count(from, to)
    low = the rank at search(from)
    high = the rank at search(to)
    return high - low
