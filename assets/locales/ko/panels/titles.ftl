## The title of each panel.

panel-buckets = 버킷
panel-lru = LRU
panel-lfu = LFU
panel-pool = 풀
panel-heap = TTL 힙
panel-deadlines = 만료 시각
panel-memory = 메모리
panel-value = 값
panel-clients = 클라이언트
panel-timers = 타이머
panel-traffic = 트래픽
panel-entry = 엔트리
panel-code = 코드
panel-replies = 응답
