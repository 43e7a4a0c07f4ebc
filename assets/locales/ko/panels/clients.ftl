## The border.

clients-connected = 클라이언트 { $count }개
clients-blocked = 대기 { $count }
clients-one-at-a-time = 한 번에 명령 하나
clients-hidden = +{ $count }개: 아래로 스크롤
clients-listed = { $first }~{ $last }. 레인은 위로 스크롤

## On a lane. These have about 12 columns.

clients-key-elsewhere = { $key } db{ $database }
clients-key = 키
clients-channel = 채널
clients-no-key = 없음
clients-elements = 원소 { $count }개
clients-queued = 큐에 넣음
clients-dropped = 버림
clients-outdated = 이제 옛 값
clients-watch-broken = ✗ 감시 깨짐
clients-nothing-ran = ✗ 실행 안 됨
clients-failed = ✗ { $error }
clients-unread = ✗ { $client } 모르게 { $value } 덮어씀
clients-lost = ✗ 유실: 구독자 없음
clients-by-pattern = 패턴 { $pattern }
clients-no-reply = 대기
clients-served = 받음
clients-timed-out = 시간 초과
clients-cut-off = ✗ 끊김
clients-left = 나감
clients-copy-for = { $client }에게 사본
clients-reply-for = { $client }에게 { $reply }
clients-sent-by = { $client }: { $command }
clients-more-copies = … 외 사본 { $count }개
clients-unrecorded = … 다른 명령 { $count }개 …

## At the foot of a lane, and in the list of clients.

clients-in-line = 대기열:
clients-watched-by = 감시:
clients-listeners = 구독자:
clients-doomed = EXEC 실패 예정
clients-is-blocked = 대기 중
clients-is-blocked-for = 대기 중, { $left }
clients-is-queueing = 큐에 { $count }개
clients-is-executing = { $count }개 남음
clients-is-watching = 감시 중
clients-is-listening = 구독 중
clients-is-monitoring = 모니터링
clients-is-idle = 유휴
clients-typed-here = db { $database }, 여기서 입력
clients-from-network = db { $database }, { $address }
