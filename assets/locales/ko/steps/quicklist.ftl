## Steps of a quicklist.

quicklist-skipped = { $node }번 노드에는 원소 { $elements }개가 있어 열지 않고 지나갑니다. 지나갈 원소가 { $left }개 남았습니다.
quicklist-reached = { $index }번 인덱스는 { $node }번 노드에 있고, 원소는 { $element }입니다.
quicklist-found = { $node }번 노드의 이 엔트리가 { $wanted }입니다. 찾았습니다.
quicklist-passed = { $node }번 노드의 이 엔트리는 { $other }입니다. { JOSA($wanted, "값", "이") } 아니므로 계속 갑니다.
quicklist-inserted = { $node }번 노드에 자리가 있어 { JOSA($element, "원소", "를") } 담습니다. 이제 { value-elements }입니다.
quicklist-node-added = 그쪽에 자리가 있는 노드가 없어 { JOSA($element, "원소", "로") } { $node }번 노드를 새로 만듭니다.
quicklist-replaced = { $node }번 노드에서 { $old } 자리에 { JOSA($new, "값", "을") } 씁니다. 다른 노드는 그대로입니다.
quicklist-removed =
    { $others ->
        [0] { $node }번 노드에서 { JOSA($first, "원소", "를") } 잘라 냅니다. 다른 노드는 그대로입니다.
       *[other] { $node }번 노드에서 { $first } 외 { $others }개를 잘라 냅니다. 다른 노드는 그대로입니다.
    }
quicklist-node-dropped =
    { $others ->
        [0] { $node }번 노드에는 { $first }뿐이었으므로 노드를 떼어 냅니다.
       *[other] { $node }번 노드에는 { $first } 외 { $others }개뿐이었으므로 노드를 떼어 냅니다.
    }
quicklist-split = { $node }번 노드에 자리가 없어, 삽입할 위치에서 { $front }개와 { $back }개짜리 노드로 쪼갭니다.
quicklist-merged = 쪼갠 뒤 { $node }번과 { $next }번 노드가 하나에 들어가므로 { value-elements }짜리 노드로 합칩니다.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-quicklist-seek =
    seek(index)
    가까운 쪽 끝부터 노드마다:
      if index < node.count: 안을 보기
      else: index -= node.count

code-quicklist-find =
    find(element)
    노드마다, 그 안의 엔트리마다:
      if entry == element: return entry

code-quicklist-insert =
    insert(place, element)
    place 위치가 가득 찬 노드 안이면:
      거기서 노드 쪼개기
    그곳의 노드에 자리가 있으면: 담기
    아니면: 새 노드를 만들어 잇기
    쪼갰다면, 하나에 들어갈 노드 합치기

code-quicklist-replace =
    replace(place, element)
    그 노드 안에서 엔트리 다시 쓰기

code-quicklist-remove =
    remove(place)
    그 노드에서 엔트리 잘라 내기
    노드가 비었으면: 떼어 내기
