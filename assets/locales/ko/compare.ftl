## The options of keyglass compare.

compare-progress = 비교하는 중
compare-count-is-zero = 1 이상이어야 합니다
compare-capacity-has-comma = 쉼표는 용량을 나누는 기호이므로 1,000 대신 1000처럼 쓰세요
compare-duration-out-of-range = 1ms부터 한도인 { $longest }까지여야 합니다
compare-too-many-keys = 서로 다른 키가 { $found }개여서 한도인 { $most }개를 넘습니다
compare-too-many-capacities = --capacity 값이 한도인 { $most }개를 넘습니다
compare-unusable-file = 쓸 수 없는 파일입니다: { $name }
compare-left-out-rows = 맨 위 { $rows }행은 제목으로 보고 뺐습니다. --skip 옵션으로 바꿀 수 있습니다.

## Why a file of keys cannot be used.

keys-too-large = 한도인 { $mebibytes } MiB보다 큽니다
keys-too-many-rows = 한도인 { $most }행을 넘습니다
keys-not-text = UTF-16 파일, 엑셀 문서, 압축 파일처럼 NUL 바이트가 들어 있습니다. UTF-8 텍스트로 저장하세요
keys-none = 키가 하나도 없습니다
keys-needs-column = CSV 파일로 보입니다({ $found }). --column 옵션에 키가 든 열의 이름이나 번호를 주세요. 줄 전체를 키로 쓰려면 --column 0
keys-no-such-column = 이름이 '{ $name }'인 열이 없습니다. 온전한 첫 행의 내용: { $found }
keys-two-columns = 이름이 '{ $name }'인 열이 둘입니다. --column 옵션에 번호를 주세요
keys-maybe-header = { $line }번째 줄({ $found })에 제목이나 머리글이 있는 듯합니다. 빼려면 --skip { $line }, 두려면 --skip 0
keys-empty-cell = { $line }번째 줄({ $found })의 { $column }번째 열에 키가 없습니다
keys-ragged-row = { $line }번째 줄({ $found })의 열 수가 다른 행의 { $columns }개와 다릅니다
keys-open-quote = { $line }번째 줄에서 연 따옴표가 닫히지 않았습니다

## compare hashes

compare-hashes-introduction = { $preset } 프리셋과 같은 방식으로 커지는 테이블에 키 { $keys }개를 넣습니다.
compare-hashes-used-chart = 사용한 버킷 (많을수록 좋음)
compare-hashes-longest-chart = 가장 긴 체인 (짧을수록 좋음)
compare-hashes-notes = 조회는 체인 하나를 따라가므로 가장 긴 체인이 최악의 경우입니다. put_ms 열은 모든 키를 SET 하는 시간, get_ms 열은 GET 하는 시간입니다. Redis에서는 임의의 시드를 넣은 SipHash 함수를 씁니다. DJB2 함수도 평범한 키는 고르게 흩뜨리지만, 충돌하는 키를 누구나 계산해 낼 수 있습니다.

## compare eviction

compare-workload = { $name } 워크로드
compare-eviction-introduction = { $source }: 키 { $keys }개에 대한 요청 { $requests }건이 가상 시간으로 초당 { $rate }건씩 들어옵니다.
compare-eviction-introduction-with-ttls = { $source }: 키 { $keys }개(TTL { $ttls })에 대한 요청 { $requests }건이 가상 시간으로 초당 { $rate }건씩 들어옵니다.
compare-eviction-chart = 키 { $keys }개를 담을 때의 적중률
compare-column-policy = 정책
compare-column-capacity = 용량
compare-column-requests = 요청
compare-column-hits = 적중
compare-column-hit-rate = 적중률
compare-eviction-notes = 표본 추출 정책은 Redis의 방식으로, 표본 5개를 뽑아 16칸짜리 풀에 넣습니다. Redis의 LRU 시계는 초 단위로 세고 LFU 카운터는 분 단위로 줄어들므로, 적중 수가 --rate 값에 따라 달라집니다. optimal 정책은 가장 먼 미래에 쓰일 키를 축출하는 Belady 규칙인데, 실제 캐시는 미래를 알 수 없습니다.

## compare expiry

compare-expiry-introduction = 아무도 읽지 않는 TTL 키 { $keys }개를 { $watched } 동안 지켜봅니다. at-once: 모든 키가 { $ttl } 뒤에 만료됩니다. spread: 만료 시각이 처음 { $twice } 동안 고르게 퍼져 있습니다. few-due: { $share }개 중 하나는 { $ttl } 뒤에, 나머지는 하루 뒤에 만료됩니다.
compare-expiry-dead-chart = 남아 있는 죽은 키, { $scenario }
compare-expiry-work-chart = 틱당 작업량, { $scenario }
compare-peak = 최대 { $peak }
compare-column-scenario = 시나리오
compare-column-expiry = 만료 방식
compare-column-most-dead = 죽은 키 최대
compare-column-dead-at-end = 끝에 남은 수
compare-column-busiest-tick = 가장 바쁜 틱
compare-column-total-work = 총 작업량
compare-expiry-notes = 죽은 키란 만료 시각이 지났는데도 메모리를 차지하는 키입니다. 작업량은 100ms짜리 틱 하나에서 방문, 비교, 교환한 키와 고쳐 쓴 포인터의 수입니다. Redis에서는 표본을 뽑습니다. 만료 시각을 정렬해 둘 필요가 없는 대신, 표본의 10% 넘게 죽어 있을 때만 서두릅니다.

## compare rehash

compare-rehash-introduction = { $preset } 프리셋과 같은 방식으로 커지는 테이블에 키 { $keys }개를 SET 명령으로 하나씩 넣습니다.
compare-rehash-moved-chart = 명령 하나가 옮긴 키의 최댓값, 버킷 수별
compare-rehash-slowest-chart = 가장 느린 명령(ms), 버킷 수별
compare-rehash-notes = 이동 횟수는 센 값이라 늘 같고, 시간은 이 컴퓨터에서 잰 값입니다. 스레드 하나가 모든 클라이언트를 맡으므로 가장 느린 명령을 모두가 기다립니다. 그래서 Redis에서는 명령마다 버킷을 하나씩 옮기는 점진적 리해시를 합니다.

## What --help says.

compare-help-csv = 모든 측정값을 CSV 형식으로만 출력합니다
compare-help-hashes = 바이트 합, DJB2, SipHash 함수가 같은 키를 흩뜨리는 모습
compare-help-eviction = 같은 요청에 대한 축출 정책별 적중 수
compare-help-expiry = 남은 죽은 키와 틱당 작업량: 힙, 표본 추출, 수동 만료
compare-help-rehash = 테이블이 커지는 동안 가장 느린 명령
compare-help-rehash-count = 넣을 키의 수. 최대 5,000,000
compare-help-hashes-count = key0부터 keyN-1까지 씁니다. 최대 250,000
compare-help-hashes-keys-from = 이 파일의 키를 씁니다. 한 줄에 하나씩, --column 옵션과 CSV, MONITOR 로그, 또는 캡처. 표준 입력은 -
compare-help-eviction-trace = 이 파일의 요청을 재생합니다. 한 줄에 키 하나씩, 또는 --column 옵션과 CSV. 표준 입력은 -
compare-help-eviction-workload = 파일 대신 요청을 만들어 씁니다
compare-help-eviction-requests = 워크로드의 요청 수. 최대 10,000,000
compare-help-eviction-keys = 워크로드가 요청하는 페이지의 수
compare-help-eviction-capacity = 캐시 크기(키의 수). 쉼표로 나눕니다
compare-help-eviction-rate = 가상 시간 1초의 요청 수(기본값 100, 로그는 원래 속도). Redis의 LRU 시계는 초 단위로 셉니다
compare-help-eviction-ttl = 키마다 30s, 5s..60s 같은 TTL 값을 줍니다
compare-help-workload-zipf = n번 페이지를 1번 페이지의 1/n 빈도로 요청합니다
compare-help-workload-scan = zipf 도중에 한 번만 읽는 키가 줄지어 끼어듭니다
compare-help-workload-loop = 모든 페이지를 차례로 되풀이해 요청합니다
compare-help-workload-ttl = zipf에 TTL 5s..2m 추가
compare-help-column = CSV에서 키가 든 열의 이름, 또는 1부터 센 번호. 줄 전체를 쓰려면 0
compare-help-skip = 파일 맨 위에서 건너뛸 줄의 수
compare-help-expiry-count = 넣을 키의 수. 최대 2,000,000
compare-help-expiry-ttl = 수명이 짧은 키가 만료되는 때. spread에서는 0부터 이 값의 두 배 사이
compare-help-expiry-duration = 지켜볼 가상 시간. 최대 1h [기본값: --ttl 값의 2.5배]
