## Values. $kind is a type's name, and $encoding, $from and $to are the names of encodings.

value-opened = { $key }의 타입은 { $kind }, 인코딩은 { $encoding }입니다.
value-emptied = { $key }에 남은 원소가 없어 키 자체를 지웁니다.
converted-too-many = { $setting } 한도가 { $limit }이므로 { $from }에서 { $to } 인코딩으로 변환합니다.
converted-too-large = { $setting } 한도가 { $limit }바이트이므로 { $from }에서 { $to } 인코딩으로 변환합니다.
converted-not-integer = 새 멤버가 정수가 아니므로 { $from }에서 { $to } 인코딩으로 변환합니다.
converted-for-editing = 문자열을 제자리에서 고치려면 늘어날 공간이 필요해 { $from }에서 { $to } 인코딩으로 변환합니다.
converted-small-again = 값이 다시 작아져서 { $from }에서 { $to } 인코딩으로 변환합니다.
converted-by-setting = { $setting } 설정이 바뀌어 값을 { $to } 인코딩으로 변환합니다.

## Memory. $size, $used, $needed and $limit come with their unit.

key-created = { JOSA($key, "키", "가") } { $size }만큼 차지해, used_memory 값은 { $used }입니다.
key-changed = { JOSA($key, "키", "가") } 이제 { $size }만큼 차지해, used_memory 값은 { $used }입니다.
key-released = { JOSA($key, "키", "가") } { $size }만큼 반납해, used_memory 값은 { $used }입니다.
write-refused = 축출할 수 있는 키를 다 지워도 사용량은 { $needed }이고 한도는 { $limit }이므로 쓰기를 거부합니다.

## Expiry

expired-passively = 조회해 보니 { JOSA($key, "키", "가") } { $late } 전에 만료되어 삭제합니다. 이것이 수동 만료입니다.
expired-passively-now = 조회해 보니 { JOSA($key, "키", "가") } 방금 만료되어 삭제합니다. 이것이 수동 만료입니다.
expired-actively = { JOSA($key, "키", "가") } { $late } 전에 만료되어, 찾는 이가 없어도 삭제합니다. 이것이 능동 만료입니다.
expired-actively-now = { JOSA($key, "키", "가") } 방금 만료되어, 찾는 이가 없어도 삭제합니다. 이것이 능동 만료입니다.

## Eviction

evicted-least-used = 사용량이 { $used }이고 한도는 { $limit }이므로 { JOSA($key, "키", "를") } 축출합니다. 테일에 있는, 가장 오래 쓰이지 않은 키입니다.
evicted-least-modified = 사용량이 { $used }이고 한도는 { $limit }이므로 { JOSA($key, "키", "를") } 축출합니다. 테일에 있는, 가장 오래 고치지 않은 키입니다.
evicted-fewest-uses = 사용량이 { $used }이고 한도는 { $limit }이므로 { JOSA($key, "키", "를") } 축출합니다. { $uses }회 쓰인 키 중 가장 오래되었습니다.
evicted-soonest = 사용량이 { $used }이고 한도는 { $limit }이므로 { JOSA($key, "키", "를") } 축출합니다. 만료 시각이 가장 이릅니다.
evicted-at-random = 사용량이 { $used }이고 한도는 { $limit }이므로 { JOSA($key, "키", "를") } 축출합니다. 임의로 골랐습니다.
evicted-from-pool = 사용량이 { $used }이고 한도는 { $limit }이므로 풀의 1순위인 { JOSA($key, "키", "를") } 축출합니다. { $score } ({ $rank }).
evicted-from-pool-unranked = 사용량이 { $used }이고 한도는 { $limit }이므로 풀의 1순위인 { JOSA($key, "키", "를") } 축출합니다 ({ $score }).
rank-best = 전체에서도 1순위
rank-behind = { $candidates }개 중 { $better }개가 더 나은 후보

## Whole databases

keyspace-flushed = 테이블을 빈 것으로 바꾸어 키 { $keys }개를 버립니다.
keyspace-swapped = { $a }번과 { $b }번 데이터베이스가 테이블을 맞바꾸므로 키는 움직이지 않습니다.
keyspace-rebuilt =
    { $keys ->
        [0] 아직 키가 없어서 새 구조는 빈 채로 시작합니다.
       *[other] 이미 있는 키 { $keys }개로 새 구조를 만듭니다. TTL 값은 모두 유지됩니다.
    }

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-keyspace-evict =
    make_room()
    while used_memory > maxmemory:
      victim = 정책이 고른 키
      고를 키가 없으면: OOM 오류로 거부
      victim 삭제

code-keyspace-expire =
    expire(key)
    지금이 key.deadline 이후이면:
      최근 사용 기록에서 빼기
      버킷에서 떼어 내기

code-keyspace-account =
    account(key)
    used_memory += 새 크기 - 옛 크기
