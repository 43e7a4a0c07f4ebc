## The border.

timers-overlap = 겹침!
timers-engines-up = Redlock: { $engines }대 중 { $running }대 가동
timers-on-wheel = 타이머 { $count }개
timers-next = 다음: { $seconds }초에 { $timer }
timers-rows-hidden = 이전 +{ $count }

## The timeline: on a bar, under it, and after it.

timers-lock = 락
timers-now = 지금
timers-bar-holds = 보유
timers-bar-waits = 대기
timers-bar-believes = 착각
timers-bar-overlap = 둘 다 믿음
timers-mark-waits = 대기 시작
timers-mark-renewed = 갱신
timers-mark-lease-ends = 임대 끝
timers-mark-lease-ended = 임대 끝남
timers-mark-deleted = 삭제: { $client }
timers-mark-crashed = 죽음
timers-mark-refused = 획득 실패
timers-mark-unlocked = 해제
timers-state-holds = { $left } 남음
timers-state-waits = 대기 중
timers-state-believes = 착각 중
timers-state-crashed = 죽음

## The wheel. A slot has about 9 columns.

timers-level = { $seconds }초
timers-slot = 슬롯
timers-slot-more = 외 { $count }개
timers-chore-renew = 갱신
timers-chore-retry = 재시도
timers-chore-limit = 포기

## Redlock's engines. A box has about 10 columns.

timers-engine = 엔진 { $number }
timers-engine-down = ✗ 중지
timers-engine-free = 비어 있음
timers-engine-restarted = 재시작함
timers-majority = 락에는 { $engines }대 중 { $needed }대가 필요합니다.
timers-majority-tally = 락에는 { $engines }대 중 { $needed }대가 필요합니다. { $client }: { $count }대.
