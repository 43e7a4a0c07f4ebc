## The card of an entry.

entry-changes-nothing = 보기만 하므로 바뀌지 않음
entry-missing = { JOSA($key, "키", "는") } 없으므로 어느 구조에도 들어 있지 않습니다.
entry-value = 값
entry-elements = 원소
entry-type = 타입
entry-encoding = 인코딩
entry-size = 크기
entry-expires = 만료
entry-last-used = 최근 사용
entry-ago = { $time } 전
entry-never = 안 됨
entry-due = 이미 지남
entry-in = { $time } 뒤

## Its place in each structure.

entry-table = 해시 테이블
entry-old-table = 옛 해시 테이블
entry-list = LRU 리스트
entry-lfu = LFU 버킷
entry-eviction = 축출
entry-first-to-go = 축출 1순위
entry-keys-ahead = { $count }개 중 { $ahead }개가 먼저 축출됨
entry-better-victims = 앞선 후보: { $count }개 중 { $ahead }개
entry-not-in-line = 축출 순서에 없음
entry-idle = 유휴 { $seconds }초
entry-counter = 카운터 { $counter }
entry-expiry = 만료
entry-no-ttl = TTL 없어 기록도 없음
entry-deadlines = 만료 시각
entry-in-deadlines = 별도 테이블에 순서 없이
entry-heap-top = { $count }개 중 맨 위
entry-heap-index = { $count }개 중 인덱스 { $index }
entry-heap-somewhere = 레코드 { $count }개 중 하나
