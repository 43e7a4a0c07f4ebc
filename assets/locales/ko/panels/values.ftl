## Labels in the Value panel. They must be short: most sit in a box or under one.

value-wanted = { $name } 찾는 중

## A string.

string-panel-object = 객체
string-panel-type = 타입
string-panel-encoding = 인코딩
string-panel-pointer = 포인터
string-panel-header = 헤더 { $bytes } B
string-panel-spare = 여유 { $bytes }
string-panel-one-allocation = 모두 한 덩어리로 할당
string-panel-two-allocations = 바이트는 따로 할당
string-panel-number-bytes = 8바이트, 낮은 자리부터
string-panel-int-note = 포인터 자리에 수를 바로 넣으므로 따로 할당할 바이트가 없습니다.
string-panel-embstr-note = Redis의 전통적 규칙: { $bytes }바이트까지는 객체와 한 덩어리로 할당합니다.
string-panel-raw-note =
    { $bytes ->
        [0] 여유가 없습니다. 1바이트만 더해도 용량이 { $room }까지 늘어납니다.
       *[other] { $bytes }바이트는 더 들어갑니다. 그보다 많으면 용량이 { $room }까지 늘어납니다.
    }

## A string that is read as bits.

bits-panel-ones = 1인 비트 { $ones }개
bits-panel-bits = { $bits }비트
bits-panel-byte = 바이트 { $byte }
bits-panel-bit = 비트 { $offset }
bits-panel-place = 비트 { $offset } = 8 × { $byte } + { $place }
bits-panel-counted = { $bits }개 중 { $ones }개 켜짐
bits-panel-byte-sum = 바이트별 1의 수: { $sum } = { $ones }
bits-panel-field = { $bits }비트 필드: { $value }
bits-panel-field-changed = { $bits }비트 필드: { $from } → { $to }
bits-panel-or-mask = OR 마스크
bits-panel-and-mask = AND 마스크
bits-panel-and-not-mask = AND NOT 마스크

## A HyperLogLog.

hyperloglog-sparse = 희소 HyperLogLog
hyperloglog-dense = 밀집 HyperLogLog
hyperloglog-hash = 해시
hyperloglog-hash-of = hash({ $element })
hyperloglog-rank = 랭크 { $rank }
hyperloglog-register = 레지스터 { $register }
hyperloglog-zeros = 0 × { $zeros }개
hyperloglog-estimate = 고유 원소 ≈{ $estimate }
hyperloglog-in-use = 레지스터 { $registers }개 중 { $used }개 사용
# The names of two rows of figures, one above the other.
hyperloglog-registers = 레지스터
hyperloglog-that-hold = 담긴 값

## A listpack.

listpack-header = 헤더
listpack-end = 끝
listpack-entry = 엔트리 { $index }
listpack-shifted = { $bytes } B 밀림
listpack-tag = 태그
listpack-text = 내용
listpack-back-length = 역방향 길이
listpack-tag-number = = 정수 { $number }
listpack-tag-text = = 내용 { $bytes } B
listpack-back = = { $bytes } B 뒤로
listpack-in-memory = 메모리에 놓인 같은 { value-bytes }:

## An intset.

intset-width = 각 { $width }바이트
intset-size = { value-members } × { $width }바이트 + 헤더 8 = { value-bytes }
intset-shifted = { $members }개 밀림
intset-middles = 검색은 가운데를 먼저 보고 한쪽으로 내려갑니다.
intset-search-order = 검색 순서
intset-left = { $members }개 남음
intset-gap = { $number }의 자리

## The members that an intersection or difference has looked at.

set-panel-kept = 남김
set-panel-left-out = 제외

## A quicklist.

quicklist-nodes = 노드 { $nodes }개
quicklist-node = 노드 { $node }
quicklist-count = 개수 { $count }
quicklist-pack = listpack, { $bytes }
quicklist-head = 헤드
quicklist-tail = 테일
quicklist-head-and-tail = 헤드이자 테일

## A table with open addressing.

probing-encoding = 개방 주소법
probing-slots = 슬롯 { $slots }개
probing-empty = 빈칸 { $slots }
probing-tombstone = 묘비
probing-home = 홈 { $slot }
probing-formula = { $function }({ $field }) mod { $size } = { $slot }
probing-scrambled-formula = { $function }({ $field }) 값을 뒤섞으면 { $slot }
probing-limit = { $percent }% 넘으면 리해시
probing-old = 옛
probing-new = 새

## A skip list.

skip-list-head = 헤드
skip-list-tail = 테일
skip-list-level = L{ $level }
skip-list-key = 레벨마다 포인터와 그 스팬이 있음
skip-list-passed = 따라간 스팬: { $passed }
skip-list-sum = 따라간 스팬: { $sum } = { $passed }
skip-list-coins =
    { $heads ->
        [0] 동전: 뒷면
        [1] 동전: 앞면, 뒷면
       *[other] 동전: 앞면 ×{ $heads }, 뒷면
    }

## Places.

geo-panel-longitude = 경도
geo-panel-latitude = 위도
geo-panel-score = 점수
geo-panel-score-is = 점수 { $score }
geo-panel-differing = 점수에서 표시한 비트는 그 위 글자의 비트와 다릅니다.
geo-panel-cells = 칸 { $width } × { $height }
geo-panel-cell = 칸 { $turn }
geo-panel-counts = 안쪽 { $found } · { $members }곳 중 { $measured }곳 측정
geo-panel-shape = 영역
geo-panel-inside = 안
geo-panel-outside = 밖
