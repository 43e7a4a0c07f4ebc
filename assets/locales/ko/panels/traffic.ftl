traffic-rate = { $count }/초
traffic-stopped = 멈춤
traffic-keys = 키 { $count }개
traffic-first-second = 첫 1초의 적중과 미스가 여기 나타납니다.
traffic-hits = 적중 { $percent }%
traffic-misses = 미스 { $percent }%
traffic-overall = 전체 적중률 { $percent }%
traffic-refused = 거부 { $count }건: OOM
traffic-percent = { $percent }%

## The boxes and arrows of the last second.

traffic-client = 클라이언트
traffic-cache = 캐시 보관
traffic-gets = 초당 GET { $count }건
traffic-hit-path = 적중 { $count }
traffic-miss-path = 미스 { $count }건은 SET 실행

## With a slow origin.

origin-delay = 원본 { $time }
origin-lease = 락 { $time }
origin-hit-rate = 적중률
origin-hits-now = 지금 { $percent }%
origin-load = 초당 원본 쿼리
origin-failed = 실패 { $count }건
origin-waiters = 락 대기 { $count }건
origin-client = 클라이언트 대기
origin-unanswered = 응답 { $count }건
origin-name = 원본 처리 중
origin-busy = 쿼리 { $count }건
origin-queries = 초당 쿼리 { $count }건
origin-answers = { $time } 뒤에 응답

## What was switched on at a point of the chart.

origin-no-remedy = 지터도 락도 없음
origin-jitter = 지터
origin-lock = 락
origin-jitter-and-lock = 지터와 락

## Any chart over time.

history-ago = { $seconds }초 전
history-now = 지금
history-latest = 지금 { $count }
history-peak = 최대 { $count }
