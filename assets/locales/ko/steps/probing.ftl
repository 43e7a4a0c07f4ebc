## Steps of a hash table with open addressing.

probing-hashed = { $function }({ $field }) = { $hash }, mod { $size } = { $home }. 이것이 홈 슬롯입니다.
probing-scrambled = { $function }({ $field }) = { $hash }. 뒤섞은 값의 mod { $size } = { $home }, 이것이 홈 슬롯입니다.
probing-found = { $slot }번 슬롯에 { JOSA($field, "필드", "가") } 있습니다. 찾았습니다.
probing-passed = { $slot }번 슬롯에는 { $field } 대신 { JOSA($other, "필드", "가") } 있으므로 다음 슬롯을 봅니다.
probing-passed-tombstone = { $slot }번 슬롯은 묘비입니다. { JOSA($field, "필드", "가") } 그 너머에 있을 수 있어 계속 갑니다.
probing-missing = { $slot }번 슬롯이 비어 있어 검색이 끝납니다. { JOSA($field, "필드", "는") } 테이블에 없습니다.
probing-tombstone-reused = { JOSA($field, "필드", "가") } 경로의 첫 묘비인 { $slot }번 슬롯을 다시 씁니다.
probing-placed-at-home = { JOSA($field, "필드", "가") } 홈인 { $slot }번 슬롯에 들어갑니다.
probing-placed = { JOSA($field, "필드", "가") } 홈인 { $home }번 뒤의 첫 빈자리, { $slot }번 슬롯에 들어갑니다.
probing-overwritten = { JOSA($field, "필드", "는") } { $slot }번 슬롯에 그대로 있고, 값은 이제 { $value }입니다.
probing-buried = { JOSA($field, "필드", "는") } { $slot }번 슬롯에 묘비를 남깁니다. 비워 두면 여기를 지나쳐 간 필드를 못 찾기 때문입니다.
probing-crowded =
    { $tombstones ->
        [0] 필드 { $fields }개가 슬롯 { $from }개의 { $percent }% 넘게 채워, { $to }칸짜리 새 배열을 만듭니다.
       *[other] 필드 { $fields }개와 묘비 { $tombstones }개가 슬롯 { $from }개의 { $percent }% 넘게 채워, { $to }칸짜리 새 배열을 만듭니다.
    }
probing-sparse = { value-fields }에 슬롯 { $from }개는 너무 많아 { $to }칸짜리 새 배열을 만듭니다.
probing-new-function = 해시 함수가 바뀌어 { $to }칸짜리 새 배열을 만듭니다.
probing-moved-home = { JOSA($field, "필드", "가") } 옛 { $from }번 슬롯에서 홈인 { $slot }번 슬롯으로 갑니다.
probing-moved = { JOSA($field, "필드", "가") } 옛 { $from }번 슬롯에서, 홈인 { $home }번 뒤의 첫 빈자리인 { $slot }번 슬롯으로 갑니다.
probing-rehashed =
    { $tombstones ->
        [0] 리해시로 모든 필드를 슬롯 { $size }개짜리 새 배열에 옮겼습니다.
       *[other] 리해시로 모든 필드를 슬롯 { $size }개짜리 새 배열에 옮기고 묘비 { $tombstones }개를 버렸습니다.
    }
probing-scanned = 커서 { $cursor }의 위치는 { value-fields }의 홈인 { $slot }번 슬롯입니다. 다음 커서는 { $next }입니다.
probing-scan-ended = 커서 { $cursor }의 위치는 { value-fields }의 홈인 { $slot }번 슬롯입니다. 스캔이 끝났습니다.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-probing-probe =
    probe(field)
    slot = hash(field) 값이 정한 홈
    슬롯이 비어 있지 않은 동안:
      field 값이 있으면: return slot
      slot = (slot + 1) mod size
    return 없음

code-probing-set =
    set(field, value)
    탐사로 찾았으면: 값 바꾸기
    묘비를 지나왔으면: 그 자리 쓰기
    아니면: 빈 슬롯 쓰기
    쓴 슬롯이 너무 많으면: 리해시

code-probing-delete =
    delete(field)
    slot = probe(field)
    슬롯을 비우지 않고 묘비로 표시

code-probing-rehash =
    rehash()
    new = 필드 수에 맞는 빈 슬롯들
    old의 필드마다:
      new에서 홈부터 탐사해 넣기
    old 배열을 묘비와 함께 버리기

code-probing-scan =
    scan(cursor)
    cursor번 슬롯부터 빈 슬롯까지:
      홈이 cursor번인 필드 모으기
    cursor = reverse(reverse(cursor) + 1)
