## The names of timers, for the wheel's sentences.

timer-renewal = { $client }의 갱신
timer-retry = { $client }의 재시도
timer-limit = { $client }의 제한 시간

## The wheel. A level goes by the seconds that each of its slots stands for.

wheel-set = { $timer } 타이머는 { $wait } 뒤에 울리므로 { $level }초 레벨의 { $slot }번 슬롯에 들어갑니다.
wheel-cancelled = { $timer } 타이머를 { $level }초 레벨의 { $slot }번 슬롯에서 떼어 냅니다. 다른 타이머는 그대로입니다.
wheel-cascaded = 바늘이 { $old_level }초 레벨의 { $old_slot }번 슬롯에 닿아, { $timer } 타이머가 { $level }초 레벨의 { $slot }번 슬롯으로 내려갑니다.
wheel-fired = 바늘이 { $level }초 레벨의 { $slot }번 슬롯에 있어 { $timer } 타이머가 울립니다.

## The lock client.

lock-sent = { $client }의 락 클라이언트가 { $lock }에 대한 { $script } 스크립트를 보냅니다.
lock-sent-to-engine = { $client }의 락 클라이언트가 { $lock }에 대한 { $script } 스크립트를 { $engine }번 엔진에 보냅니다.
lock-unanswered = { $engine }번 엔진이 { $client }의 락 클라이언트에 응답하지 않습니다.
lock-retreated = { JOSA($client, "클라이언트", "는") } 필요한 { $needed }개 중 { $taken }개만 얻었고, 일부만 쥐고 있을 수는 없습니다.
lock-woken = 메시지가 와서, { JOSA($lock, "락", "을") } 기다리던 { JOSA($client, "클라이언트", "가") } 깨어나 다시 시도합니다.
lock-taken = { JOSA($client, "클라이언트", "가") } { JOSA($lock, "락", "을") } { $lease } 동안 잡았습니다. 갱신은 하지 않습니다.
lock-taken-with-watchdog = { JOSA($client, "클라이언트", "가") } { JOSA($lock, "락", "을") } { $lease } 동안 잡았습니다. 워치독이 갱신합니다.
redlock-taken = { JOSA($client, "클라이언트", "가") } 엔진 { $engines }대에서 { JOSA($lock, "락", "을") } 잡았고 { $seconds }초 동안 유효합니다. 갱신은 하지 않습니다.
redlock-taken-with-watchdog = { JOSA($client, "클라이언트", "가") } 엔진 { $engines }대에서 { JOSA($lock, "락", "을") } 잡았고 { $seconds }초 동안 유효합니다. 워치독이 갱신합니다.
lock-sleeps = { JOSA($client, "클라이언트", "는") } 아직 { JOSA($lock, "락", "을") } 잡을 수 없어 메시지가 올 때까지 잠듭니다.
lock-sleeps-at-most = { JOSA($client, "클라이언트", "는") } 아직 { JOSA($lock, "락", "을") } 잡을 수 없어 메시지가 올 때까지, 길어야 { $wait } 동안 잠듭니다.
lock-gave-up = { JOSA($client, "클라이언트", "가") } { JOSA($lock, "락", "을") } 포기했습니다.
lock-renewed = { $client }의 워치독이 { $lock }의 임대를 갱신해 { $lease } 남았습니다.
lock-lost = { $client }의 워치독이 { JOSA($lock, "락", "을") } 갱신하지 못해 멈춥니다. 작업은 이 사실을 모릅니다.
lock-released = { JOSA($client, "클라이언트", "가") } { JOSA($lock, "락", "을") } 놓았습니다. 키가 삭제되고, 메시지가 기다리던 쪽을 깨웁니다.
lock-still-held = { JOSA($client, "클라이언트", "는") } { JOSA($lock, "락", "을") } 아직 { $holds }번 잡고 있습니다.
lock-not-owner = { $lock }에 { $client }의 필드가 없어 스크립트는 아무것도 바꾸지 않았습니다.
lock-overlap = { $other }, { $client } 둘 다 자기가 { JOSA($lock, "락", "을") } 쥐고 있다고 믿습니다.
lock-crashed = { JOSA($client, "클라이언트", "가") } 죽었습니다. 타이머는 사라지지만 키는 임대가 끝날 때까지 남습니다.
redlock-stopped = { $engine }번 엔진이 멈춰 아무에게도 응답하지 않습니다.
redlock-started = { $engine }번 엔진이 원래의 키를 가진 채 돌고 있습니다.
redlock-restarted = { $engine }번 엔진이 빈 채로 재시작해, 내주었던 락을 잊었습니다.

## How the latest lock stands, for a command that has no step in the Timers panel.

lock-is-held = { JOSA($client, "클라이언트", "가") } { JOSA($lock, "락", "을") } 쥐고 있고, 임대는 { $left } 남았습니다.
lock-is-believed = { JOSA($client, "클라이언트", "는") } 아직 { JOSA($lock, "락", "을") } 쥔 줄 알지만 임대는 끝났습니다.
lock-is-held-and-believed = { JOSA($client, "클라이언트", "가") } { JOSA($lock, "락", "을") } 쥐고 있습니다. { $other }도 아직 쥔 줄 알지만 그 임대는 끝났습니다.
lock-is-orphaned = { JOSA($client, "클라이언트", "는") } 죽었고, 남은 키가 { JOSA($lock, "락", "을") } { $left } 더 잠가 둡니다.
lock-is-free = 지금 { JOSA($lock, "락", "을") } 쥐었다고 믿는 클라이언트는 없습니다.

## Orders that the lock client refuses.

lock-still-waiting = { JOSA($client, "클라이언트", "는") } { JOSA($locks, "락", "을") } 기다리는 중입니다. :wait, :crash 지시어를 쓰거나 :client NAME 지시어로 바꿔 입력하세요
lock-of-another-kind = { JOSA($client, "클라이언트", "는") } { JOSA($lock, "락", "을") } 다른 종류로 쥐고 있습니다. 먼저 :unlock 지시어로 놓으세요
lock-too-many = 클라이언트 하나가 동시에 쥘 수 있는 락은 { $most }개까지입니다
lock-wait-too-long = 워치독은 10초마다 돌고, :wait 한 번에 락 스크립트는 { $most }번까지입니다. 덜 기다리세요

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-timers-set-timer =
    set_timer(due)
    level = due != now인 가장 높은 자리
    그 자릿값의 슬롯에 추가

code-timers-cancel =
    cancel(timer)
    슬롯에서 떼어 내기

code-timers-turn =
    turn_wheel()
    비지 않은 다음 슬롯으로 건너뛰기
    가장 촘촘한 레벨이면: 타이머 울리기
    아니면: 더 낮은 레벨에 다시 넣기

code-timers-lock =
    lock(name)
    부분마다 획득 스크립트 실행
    충분히 얻었으면: 락 획득
      임대 시간이 없으면: 워치독 시작
    아니면 얻은 것을 돌려주고 구독
    메시지나 TTL 만료까지 잠자기
    대기 시간이 남았으면 반복

code-timers-watchdog =
    watchdog(name)
    아직 소유자이면: PEXPIRE 30초,
      10초 뒤에 다시 실행
    아니면: 멈추기

code-timers-unlock =
    unlock(name)
    소유자가 아니면: 거부
    holds -= 1. 남았으면: 임대 재설정
    안 남았으면: DEL, PUBLISH
