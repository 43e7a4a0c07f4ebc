## Steps of a skip list. Levels are counted from 1.

skip-list-seeking-member = { $member }({ $score })의 자리를 찾으려고 헤드의 맨 위인 레벨 { $level }에서 시작합니다.
skip-list-seeking-end = 끝을 찾으려고 헤드의 맨 위인 레벨 { $level }에서 시작합니다.
skip-list-seeking-rank = { value-members } 뒤의 자리를 찾으려고 헤드의 맨 위인 레벨 { $level }에서 시작합니다.
skip-list-seeking-score = 점수가 { $score } 이상이 되는 곳을 찾으려고 헤드의 맨 위인 레벨 { $level }에서 시작합니다.
skip-list-seeking-past-score = 점수가 { $score }보다 커지는 곳을 찾으려고 헤드의 맨 위인 레벨 { $level }에서 시작합니다.
skip-list-seeking-name = 이름이 { $member }에 이르는 곳을 찾으려고 헤드의 맨 위인 레벨 { $level }에서 시작합니다.
skip-list-seeking-past-name = 이름이 { $member }보다 뒤인 곳을 찾으려고 헤드의 맨 위인 레벨 { $level }에서 시작합니다.
skip-list-advanced = { $member }({ $score }) 노드가 목표보다 앞이므로 레벨 { $level }의 링크를 따라갑니다. 스팬은 { $span }, 지금까지 멤버 { $members }개를 지났습니다.
skip-list-dropped = 레벨 { $level }의 다음 노드 { $member }({ $score })의 자리는 목표보다 앞이 아니므로 레벨 { $below }까지 내려갑니다.
skip-list-dropped-at-end = 레벨 { $level }에는 탑이 더 없으므로 레벨 { $below }까지 내려갑니다.
skip-list-arrived = 레벨 1의 다음 노드 { $member }({ $score })의 자리는 목표보다 앞이 아닙니다. { value-members } 뒤인 여기가 그 자리입니다.
skip-list-arrived-at-end = 레벨 1에 탑이 더 없습니다. { value-members } 뒤인 여기가 그 자리입니다.
skip-list-ranked =
    { $links ->
        [0] 따라간 링크가 없으므로 { skip-list-has-rank }.
        [1] 스팬이 { $rank }인 링크 하나를 따라갔으므로 { skip-list-has-rank }.
       *[other] 따라간 링크 { $links }개의 스팬을 더하면 { $rank }이므로 { skip-list-has-rank }.
    }
skip-list-spans-added = 따라간 스팬의 합이 { $sum } = { $rank }이므로 { skip-list-has-rank }.
skip-list-has-rank = { $member }의 순위는 낮은 점수부터 { $rank }, 높은 점수부터 { $reverse }입니다
skip-list-counted = 두 검색이 각각 { $from }개와 멤버 { $members }개를 지났으므로, 훑어보지 않아도 범위에는 { $count }개가 있습니다.
skip-list-from-head = 범위가 헤드 바로 뒤의 가장 낮은 점수에서 시작하므로 검색할 필요가 없습니다.
skip-list-from-tail = 리스트에는 마지막 노드 { $member } 쪽을 가리키는 포인터가 있습니다. 범위가 거기서 시작하므로 검색할 필요가 없습니다.
skip-list-read = 범위는 레벨 1에서 앞으로 걸으며 읽습니다. 지금은 순위 { $rank }의 { $member }({ $score })입니다.
skip-list-read-backwards = 범위는 레벨 1에서 거꾸로 걸으며 읽습니다. 지금은 순위 { $rank }의 { $member }({ $score })입니다.
skip-list-linked = { $member }({ $score }) 노드를 레벨 1의 순위 { $rank }에 잇고, 그 위를 지나는 링크의 스팬을 1씩 늘립니다.
skip-list-raised = 4분의 1 확률의 앞면입니다. { JOSA($member, "멤버", "가") } 레벨 { $level }에 올라 그곳의 링크를 둘로 나눕니다.
skip-list-settled =
    { $heads ->
        [0] 동전이 뒷면이어서 { $member }의 탑은 { value-levels }이고, 순위는 { $rank }입니다.
       *[other] 동전이 앞면 { $heads }번 뒤에 뒷면이어서 { $member }의 탑은 { value-levels }이고, 순위는 { $rank }입니다.
    }
skip-list-rescored = { $member }의 점수가 바뀌지만({ $old } → { $score }) 이웃을 넘지 않아 링크는 그대로입니다.
skip-list-unlinked = { $member }({ $score }) 노드를 { value-levels }에서 떼어 내고, 그 위를 지나는 링크의 스팬을 1씩 줄입니다.

## One pointer write each. $before may be the head, and $after may be nil.

skip-list-node-points-on =
    { $level ->
        [1] 새 노드 { $member }에 { $before }의 포인터를 복사합니다. 이제 둘 다 { $after } 쪽을 가리킵니다.
       *[other] 동전이 앞면이어서 { $member }에 레벨 { $level } 층이 생깁니다. { $after } 쪽을 가리키는 { $before }의 포인터를 복사합니다.
    }
skip-list-points-at-node = 레벨 { $level }에서 { JOSA($before, "노드", "가") } 이제 { JOSA($member, "노드", "를") } 가리키고, 그다음은 { $after }입니다.
skip-list-node-points-back = { JOSA($member, "노드", "가") } 거꾸로 { JOSA($before, "노드", "를") } 가리킵니다. 역방향 포인터는 레벨 1에만 있습니다.
skip-list-points-back-at-node = { $after }의 역방향 포인터가 이제 { $before } 대신 { JOSA($member, "노드", "를") } 가리킵니다.
skip-list-becomes-tail = { $member } 뒤에는 아무것도 없으므로 테일 포인터가 이 노드를 가리킵니다.
skip-list-points-around = 레벨 { $level }에서 { JOSA($before, "노드", "가") } 이제 { JOSA($member, "노드", "를") } 건너뛰고 { $after } 쪽을 가리킵니다.
skip-list-points-back-around = { $after }의 역방향 포인터가 이제 { JOSA($before, "노드", "를") } 가리킵니다. { JOSA($member, "노드", "를") } 가리키는 것은 더 없습니다.
skip-list-tail-moved-back = { JOSA($member, "노드", "가") } 마지막이었으므로 테일 포인터는 { $before } 쪽으로 물러납니다.
skip-list-the-head = 헤드

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-skip-list-search =
    search(goal)
    node = head; rank = 0
    맨 위부터 레벨마다:
      node.next 자리가 goal 앞인 동안:
        rank += span; node = node.next
    return node, rank

code-skip-list-insert =
    insert(member, score)
    search(score, member)
    레벨 1에서 link(node)
    1/4 확률의 동전이 앞면인 동안:
      한 레벨 위에서 link(node)

code-skip-list-link =
    link(node)
    before = 검색이 이 레벨을 떠난 곳
    node.next = before.next
    before.next = node
    레벨 1이면:
      node.prev = before
      node.next.prev = node

code-skip-list-link-last =
    link(node)
    before = 검색이 이 레벨을 떠난 곳
    node.next = before.next
    before.next = node
    레벨 1이면:
      node.prev = before
      tail = node

code-skip-list-unlink =
    unlink(node)
    node의 레벨마다:
      before = 검색이 그 레벨을 떠난 곳
      before.next = node.next
    node.next.prev = node.prev

code-skip-list-unlink-last =
    unlink(node)
    node의 레벨마다:
      before = 검색이 그 레벨을 떠난 곳
      before.next = node.next
    tail = node.prev

code-skip-list-rescore =
    rescore(member, score)
    search(옛 점수, member)
    여전히 두 이웃 사이이면:
      node.score = score
    아니면: 지우고 다시 넣기

code-skip-list-remove =
    remove(member)
    search(score, member)
    unlink(node)
    그 위를 지나는 스팬을 1씩 줄이기

code-skip-list-range =
    range(from, to)
    한쪽 끝에서 시작하면: 거기서 출발
    아니면: 시작 위치 검색
    노드가 범위 안인 동안:
      내보내고 레벨 1에서 한 칸 이동

code-skip-list-count =
    count(from, to)
    low = search(from)의 순위
    high = search(to)의 순위
    return high - low
