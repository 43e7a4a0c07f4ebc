## Shared by the panels of the keyspace.

key-of-database = { $key } db{ $database }
count-keys = 키 { $count }개
count-evicted = 축출 { $count }개
gauge-memory = 메모리
gauge-no-limit = { $used }, 한도 없음
gauge-overhead = 오버헤드

## Buckets.

promise-buckets = 키가 여기 이어집니다.
buckets-database = db { $number }
buckets-keys-in = 버킷 { $size }개에 키 { $keys }개
buckets-keys-in-short = { $keys } / { $size }
buckets-entries-in = 테이블: { $keys } / { $size }
buckets-load = 적재율 { $load }
buckets-longest = 최장 { $length }
buckets-formula-long = { $function }({ $key }) = { $hash }, mod { $size } = { $bucket }
buckets-formula = { $function }({ $key }) mod { $size } = { $bucket }
buckets-formula-short = 해시 mod { $size } = { $bucket }
buckets-bucket = 버킷 { $number }
buckets-histogram = 체인 길이별 버킷 수
buckets-old = 옛 배열: 버킷 { $size }개, { $keys }개 남음, 커서 { $cursor }
buckets-old-short = 옛 버킷 { $size }개
buckets-new = 새 배열: 버킷 { $size }개, { $keys }개 담음
buckets-new-short = 새 버킷 { $size }개

## The LRU list.

promise-lru = 키가 최근 사용 순으로 줄을 섭니다.
promise-lru-volatile = TTL 있는 키가 최근 사용 순으로 줄을 섭니다.
label-next-to-go = 다음 축출
label-newest = 가장 최근
label-oldest = 가장 오래됨
label-moved = 이동

## Exact LFU.

promise-lfu = 키가 사용 횟수별로 여기 모입니다.
lfu-uses = { $count }회
lfu-next-to-go = 다음 축출: 가장 적게 쓴 키 중 첫 번째
lfu-next-to-go-short = 먼저 축출 ▼
lfu-more-buckets = … +{ $count }가지 횟수

## Sampling, and policies that keep no order.

promise-pool = 축출 후보가 여기 나타납니다.
pool-title-other = 축출
pool-never = 축출 없음: 가득 차면 쓰기는 OOM 오류.
pool-heap-top = TTL 힙의 맨 위를 축출합니다.
pool-random = 어느 키든 대상입니다.
pool-no-list = 리스트 없음: 가득 차면 표본 { $samples }개.
pool-keys = 키
pool-keys-idle = 유휴 시간
pool-keys-counter = LFU 카운터
pool-keys-ttl = TTL
pool-sample = 최근 표본
pool-pool = 풀, 1순위부터
pool-pool-veiled = 풀, 이름순

## The TTL heap.

promise-heap = TTL 있는 키가 먼저 만료될수록 위에 놓입니다.
heap-live = 유효 { $count }
heap-stale = 낡음 { $count }
label-popped = 꺼냄
label-dropped = 버림
heap-array = 배열
heap-top = 다음 만료
heap-top-veiled = 맨 위
heap-top-stale = 낡음, 곧 버림
heap-subtree = 인덱스 { $index }
heap-below = … 아래 +{ $count }
heap-of-all = 레코드 { $count }개 중 일부

## Redis's table of deadlines.

promise-deadlines = TTL 있는 키가 순서 없이 여기 놓입니다.
deadlines-sampling = 표본 추출
deadlines-passive = 수동
deadlines-count = TTL 키 { $count }개
deadlines-dead = 죽은 키 { $dead }/{ $count }
deadlines-dead-long = { $count }개 중 { $dead }개가 죽은 채 메모리에 있음
deadlines-is-dead = 죽음
deadlines-gone = 삭제
deadlines-chart-dead = 메모리에 남은 죽은 키
deadlines-chart-work = 작업량: 틱마다 확인한 키
deadlines-table = 테이블
deadlines-sample = 표본: { $count }개 중 { $due }개 만료

## Memory.

promise-memory = 키의 비용과 used_memory에서 빠지는 부분이 여기 나타납니다.
memory-in-all = 전체 { $size }
memory-each = 키당 ≈{ $bytes } B
memory-keys = 키
memory-values = 값
memory-not-counted = 세지 않음
memory-entries = 엔트리
memory-chain-links = 체인 링크
memory-lru-links = LRU 링크
memory-lfu-links = LFU 링크
memory-bucket-array = 버킷 배열
memory-heap-records = 힙 레코드
memory-deadline-table = 만료 테이블
