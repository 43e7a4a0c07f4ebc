## Searching

table-hashed = { $function }({ $key }) = { $hash }이고 { $hash } mod { $size } = { $bucket }이므로, 자리는 { $bucket }번 버킷입니다.
table-hashed-old = { $function }({ $key }) = { $hash }. 리해시 중이므로 옛 테이블부터 봅니다. 버킷 { $size }개 중 { $bucket }번입니다.
table-hashed-new = 이제 새 테이블에서 { JOSA($key, "키", "를") } 찾습니다. { $hash } mod { $size } = { $bucket }번 버킷입니다.
table-found = 이 노드에 { JOSA($key, "키", "가") } 있습니다. 찾았습니다.
table-passed = 이 노드에는 { $key } 대신 { JOSA($other, "키", "가") } 있으므로 링크를 따라갑니다.
table-missing =
    { $nodes ->
        [0] { $bucket }번 버킷이 비어 있으므로 { JOSA($key, "키", "는") } 테이블에 없습니다.
       *[other] { $bucket }번 버킷의 체인이 노드 { $nodes }개로 끝나므로 { JOSA($key, "키", "는") } 테이블에 없습니다.
    }
table-missing-old =
    { $nodes ->
        [0] { $bucket }번 버킷이 비어 있으므로 { JOSA($key, "키", "는") } 옛 테이블에 없습니다.
       *[other] { $bucket }번 버킷의 체인이 노드 { $nodes }개로 끝나므로 { JOSA($key, "키", "는") } 옛 테이블에 없습니다.
    }

## Linking and unlinking

table-linked = { JOSA($key, "키", "가") } { $bucket }번 버킷의 유일한 노드가 됩니다.
table-collided = 충돌입니다. { JOSA($key, "키", "를") } { $bucket }번 버킷의 맨 앞에 이어, 체인의 노드가 { $nodes }개가 됩니다.
table-unlinked = { JOSA($key, "키", "를") } { $bucket }번 버킷에서 떼어 냅니다.

chain-node-next = { $key }의 next 포인터가 이제 { $bucket }번 버킷의 첫 노드인 { JOSA($target, "키", "를") } 가리킵니다.
chain-node-next-nil = { $bucket }번 버킷이 비어 있으므로 { $key }의 next 포인터는 nil입니다.
chain-first-prev = { $owner }의 prev 포인터가 이제 { JOSA($key, "키", "를") } 가리킵니다.
chain-bucket-first = { $bucket }번 버킷이 이제 { JOSA($key, "키", "를") } 가리킵니다.
chain-prev-next = { $owner }의 next 포인터가 이제 { JOSA($key, "키", "를") } 건너뛰고 { JOSA($target, "키", "를") } 가리킵니다.
chain-prev-next-nil = { JOSA($key, "키", "가") } 체인의 마지막이었으므로 { $owner }의 next 포인터는 이제 nil입니다.
chain-bucket-skips = { $bucket }번 버킷이 이제 { JOSA($key, "키", "를") } 건너뛰고 { JOSA($target, "키", "를") } 가리킵니다.
chain-bucket-nil = { JOSA($key, "키", "가") } 유일한 노드였으므로 { $bucket }번 버킷의 포인터는 이제 nil입니다.
chain-next-prev = { $owner }의 prev 포인터가 이제 { JOSA($key, "키", "를") } 건너뛰고 { JOSA($target, "키", "를") } 가리킵니다.
chain-next-prev-nil = { JOSA($owner, "키", "가") } 이제 체인의 맨 앞이므로 prev 포인터는 nil입니다.

## Resizing. $keys is one of the two counts.

table-count-keys = 키 { $count }개
table-count-entries = 엔트리 { $count }개
table-grows = 버킷 { $from }개에 { $keys }이면 적재율이 { $load }보다 크므로, 버킷을 { $to }개로 늘립니다.
table-starts-growing = 버킷 { $from }개에 { $keys }이므로 하나 더 넣으면 적재율이 { $load }보다 커집니다. { $to }칸짜리 테이블을 만들고 버킷을 하나씩 옮깁니다.
table-shrinks = { $keys }에 버킷 { $from }개는 너무 많아 { $to }개로 줄입니다.
table-starts-shrinking = { $keys }에 버킷 { $from }개는 너무 많아 { $to }개로 줄입니다. 버킷을 하나씩 옮깁니다.
table-new-function = 해시 함수가 바뀌어 { $keys } 모두 버킷 { $to }개짜리 새 배열로 옮겨야 합니다.
table-key-moved = { JOSA($key, "키", "가") } 옛 { $from }번 버킷에서 새 { $to }번 버킷으로 갑니다.
table-cursor-waits = 이 단계가 길어지지 않도록, 리해시 커서는 빈 버킷 열 개를 지나 { $to }번에서 멈춥니다.
table-resized = 옛 배열이 비었으므로 버립니다. 테이블의 버킷은 { $size }개입니다.

## Scanning

table-scanned = 커서 { $cursor }의 위치는 { $bucket }번 버킷({ $keys })입니다. 비트를 뒤집어 세면 다음 커서는 { $next }입니다.
table-scan-complete = 커서 { $cursor }의 위치는 { $bucket }번 버킷({ $keys })입니다. 커서가 0에 돌아와 스캔이 끝났습니다.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-table-find =
    find(key)
    bucket = hash(key) mod size
    버킷 체인의 node마다:
      if node.key == key: return node
    return 없음

code-table-find-in-two =
    find(key)
    old(있다면), new 순으로 table마다:
      bucket = hash(key) mod table.size
      버킷 체인의 node마다:
        if node.key == key: return node
    return 없음

code-table-insert =
    insert(key)
    link(key의 새 노드)
    if keys / size > 적재율 한도:
      resize(2 × size)

code-table-insert-incremental =
    insert(key)
    if (keys + 1) / size > 적재율 한도:
      start_resize(2 × size)
    새 테이블에서 link(새 노드)

code-table-remove =
    remove(node)
    unlink(node)
    if keys / size <= 1/8:
      테이블 줄이기

code-chain-link =
    link(node)
    node.next = bucket.first
    if node.next != nil:
      node.next.prev = node
    bucket.first = node

code-chain-link-one-way =
    link(node)
    node.next = bucket.first
    bucket.first = node

code-chain-unlink =
    unlink(node)
    if node.prev != nil:
      node.prev.next = node.next
    else: bucket.first = node.next
    if node.next != nil:
      node.next.prev = node.prev

code-chain-unlink-one-way =
    unlink(node)
    prev = 바로 앞 노드, 없으면 nil
    if prev != nil: prev.next = node.next
    else: bucket.first = node.next

code-table-resize =
    resize(size)
    new = 빈 버킷 size개의 배열
    old의 버킷마다:
      그 체인의 node마다:
        new[hash mod size]에 옮기기
    old 버리기

code-table-start-resize =
    start_resize(size)
    old = 지금의 배열
    new = 빈 버킷 size개의 배열
    cursor = 0  # 키는 아직 그대로

code-table-rehash-step =
    rehash_step()
    bucket = 그 키의 버킷, 비어 있으면
      커서 뒤의 비지 않은 첫 버킷
    for node in old[bucket]:
      new[hash mod size]에 옮기기
    old 배열이 비었으면: 버리기

code-table-scan =
    scan(cursor)
    bucket[cursor]의 키 가져오기
      # 리해시 중에는 두 배열에서
    cursor = reverse(reverse(cursor) + 1)
