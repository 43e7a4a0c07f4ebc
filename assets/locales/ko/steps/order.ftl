## The recency list

lru-pushed = 리스트의 맨 앞에 { $key }의 노드가 생깁니다.
lru-already-first = { JOSA($key, "키", "는") } 이미 맨 앞에 있어 아무것도 움직이지 않습니다.
lru-lifted = { JOSA($key, "키", "는") } 자기 노드를 알고 있어 검색 없이 빼냅니다. 양옆의 이웃이 서로 이어집니다.
lru-linked-first = { JOSA($key, "키", "를") } 축출에서 가장 먼 자리인 맨 앞에 잇습니다.
lru-unlinked = { JOSA($key, "키", "가") } 리스트에서 빠지고, 양옆의 이웃이 서로 이어집니다.

## Its pointers. $owner and $target are a key or one of the two sentinels.

lru-the-head = 헤드
lru-the-tail = 테일
lru-prev-next = { $owner }의 next 포인터가 이제 { JOSA($key, "키", "를") } 건너뛰고 { JOSA($target, "키", "를") } 가리킵니다.
lru-next-prev = { $owner }의 prev 포인터가 이제 { JOSA($key, "키", "를") } 건너뛰고 { JOSA($target, "키", "를") } 가리킵니다.
lru-node-prev = { $key }의 prev 포인터가 이제 헤드를 가리킵니다.
lru-node-next = { $key }의 next 포인터가 이제 헤드 바로 뒤의 { JOSA($target, "키", "를") } 가리킵니다.
lru-first-prev = { $owner }의 prev 포인터가 이제 { JOSA($key, "키", "를") } 가리킵니다.
lru-head-next = 헤드의 next 포인터가 이제 { JOSA($key, "키", "를") } 가리킵니다. 이것으로 끝입니다.

## Frequency buckets

lfu-counted = { JOSA($key, "키", "가") } 사용 횟수 { $uses }회 버킷의 끝으로 갑니다.
lfu-removed = { JOSA($key, "키", "가") } 사용 횟수 { $uses }회 버킷에서 빠집니다.

## Sampling. $score is one of the five scores.

score-idle = 유휴 { $seconds }초
score-counter = 카운터 { $counter }
score-due = 이미 만료
score-due-in = { $left } 뒤 만료
score-none = 점수 없음

pool-stamped = { $key }에 24비트 시계의 값을 찍습니다({ $clock }). 옮겨 놓을 리스트는 없습니다.
pool-counter-rises = { $key }의 카운터는 { $from }이고, { $odds }번에 한 번꼴로 오릅니다. 이번에는 올라서 { $to }입니다.
pool-counter-stays = { $key }의 카운터는 { $from }이고, { $odds }번에 한 번꼴로 오릅니다. 이번에는 그대로 { $to }입니다.
pool-sampled = 테이블의 임의의 위치에서 뽑은 표본은 { $keys }입니다.
pool-sampled-more = 그 밖의 { $count }개
pool-best-so-far = 지금까지 풀의 1순위 후보는 { $key }({ $score })입니다.
pool-entered = { JOSA($key, "키", "가") } { $place }순위로 풀에 들어갑니다 ({ $score }).
pool-turned-away = { JOSA($key, "키", "는") } 풀에 든 16개보다 나은 후보가 아닙니다 ({ $score }).
pool-best-is-gone = 풀의 1순위였던 { JOSA($key, "키", "는") } 이제 축출할 수 없으므로 다음 후보를 봅니다.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-lru-move =
    move_to_front(node)
    if head.next == node: return
    node.prev.next = node.next
    node.next.prev = node.prev
    node.prev = head
    node.next = head.next
    head.next.prev = node
    head.next = node

code-lru-push =
    push_front(node)
    node.prev = head
    node.next = head.next
    head.next.prev = node
    head.next = node

code-lru-remove =
    remove(node)
    node.prev.next = node.next
    node.next.prev = node.prev
    free(node)

code-lfu-count =
    count(key)
    next = 사용 횟수 + 1의 버킷
    노드를 next의 끝으로 옮기기
    옛 버킷이 비었으면 버리기

code-lfu-remove =
    remove(node)
    노드의 이웃끼리 잇기
    버킷이 비었으면 버리기

code-pool-stamp =
    use(key)
    key.clock = 현재 시각(초), 24비트

code-pool-roll =
    use(key)
    counter -= 유휴 시간(분)
    odds = (counter - 5) × log factor + 1
    odds번에 한 번: counter += 1

code-pool-pick =
    victim()
    임의의 키 몇 개를 표본으로 뽑기
    하나씩 16칸짜리 풀에 넣어 보기
    풀의 1순위 꺼내기
    이미 없는 키이면 다음 후보 꺼내기
