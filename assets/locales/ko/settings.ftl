## What each setting of CONFIG SET is for.

setting-hash-function = 키의 버킷을 정하는 함수
setting-load-factor = 테이블이 커지는 기준인 버킷당 키의 수, 0.25~16
setting-rehash = 크기 조정을 명령 하나가 다 떠맡을지 여부
setting-activerehashing = 틱이 점진적 리해시를 도울지 여부
setting-expiry = 아무도 읽지 않는 키를 지우는 방법
setting-maxmemory = 64, 1kb 같은 메모리 한도. 0이면 한도 없음
setting-maxmemory-policy = 한도에 이르렀을 때 축출할 키
setting-maxmemory-samples = 축출할 때마다 뽑는 표본의 수. 0이면 정확한 방식
setting-eviction-timing = 쓰기가 한도를 넘어서도 되는지 여부
setting-memory-accounting = used_memory에 오버헤드를 넣을지 여부
setting-lfu-log-factor = 표본 추출 LFU 카운터가 천천히 오르는 정도
setting-lfu-decay-time = 그 카운터를 1 줄이는 유휴 시간(분). 0이면 줄지 않음
setting-hash-fields = 큰 해시 안에 쓰는 테이블
setting-hash-max-listpack-entries = listpack 해시의 최대 필드 수
setting-hash-max-listpack-value = listpack 해시의 필드와 값의 최대 길이
setting-set-max-intset-entries = intset의 최대 멤버 수
setting-set-max-listpack-entries = listpack 집합의 최대 멤버 수
setting-set-max-listpack-value = listpack 집합의 멤버 최대 길이
setting-zset-max-listpack-entries = listpack 정렬 집합의 최대 멤버 수
setting-zset-max-listpack-value = listpack 정렬 집합의 멤버 최대 길이
setting-list-max-listpack-size = 리스트 노드의 원소 수. -1~-5 값은 4~64 KiB
setting-hll-sparse-max-bytes = 희소 HyperLogLog의 최대 크기
setting-notify-keyspace-events = 키의 어떤 변화를 발행할지. 예: KEA

preset-unknown = 프리셋은 textbook, redis 두 가지입니다
