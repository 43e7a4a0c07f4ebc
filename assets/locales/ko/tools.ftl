## What tools ask: commands and settings.

command-slowlog-get = 최근의 느린 명령을 최신순으로 보여 줍니다. -1이면 전부입니다.
command-slowlog-len = 슬로 로그의 엔트리 수를 셉니다.
command-slowlog-reset = 슬로 로그를 비웁니다.
command-slowlog-help = SLOWLOG의 하위 명령을 보여 줍니다.
command-memory-stats = 메모리 중 데이터와 오버헤드가 각각 얼마인지 알려 줍니다.
command-memory-purge = 아무 일도 하지 않습니다. 해제한 메모리는 저절로 반환됩니다.
command-wait = 복제본을 기다립니다. 복제본이 없으므로 바로 또는 시간 초과 때 0입니다.
command-waitaof = 쓰기가 디스크에 닿기를 기다립니다. 디스크를 쓰지 않으므로 둘 다 0입니다.
command-client-tracking = 이 클라이언트가 읽은 키가 바뀌면 알려 달라고 합니다.
command-client-caching = OPTIN, OPTOUT 모드에서 다음 명령의 키를 추적할지 정합니다.
command-client-getredir = 무효화 메시지를 대신 받는 클라이언트의 번호를 돌려줍니다.
command-client-trackinginfo = 이 클라이언트의 추적 모드, 전달 대상, 접두사를 보여 줍니다.

setting-slowlog-log-slower-than = 느린 명령의 기준(마이크로초). -1이면 기록하지 않음
setting-slowlog-max-len = 슬로 로그에 남기는 엔트리 수
setting-tracking-table-max-keys = 누가 읽었는지 기억하는 키의 수. 0이면 무제한

## Client-side caching: steps.

tracking-began = 이제부터 서버는 { $client }의 읽기를 키마다 적어 둡니다.
tracking-began-broadcast = 접두사 아래의 모든 변경을 { $client }에게 알립니다. 읽기는 적어 두지 않습니다.
tracking-ended = 이제 키가 바뀌어도 { $client }에게 알리지 않습니다.
tracking-noted = 서버는 { $client }에게 { $key }의 사본이 있을 수 있다고 적어 둡니다.
tracking-written = { JOSA($key, "키", "가") } 바뀌어 { $client }에게 사본을 버리라고 알리고, 메모를 지웁니다.
tracking-expired = { $client }에게 TTL 시간이 다 된 { $key }의 사본을 버리라고 알립니다.
tracking-evicted = { $client }에게 자리를 내준 { $key }의 사본을 버리라고 알립니다.
tracking-no-room = 추적 테이블이 가득 차서, 바뀌지 않았어도 { $client }에게 { $key }의 사본을 버리라고 알립니다.
tracking-broadcast =
    { $others ->
        [0] 접두사 아래의 { JOSA($key, "키", "가") } 바뀌어 { $client }에게 알립니다.
       *[other] 접두사 아래에서 { $key } 외 { $others }개의 키가 바뀌어 { $client }에게 알립니다.
    }
tracking-flushed = 키를 모두 지웠으므로 { $client }에게 캐시를 전부 버리라고 알립니다.
tracking-unreachable = { $client }에게 알릴 수 없습니다. HELLO 3 또는 구독자로의 REDIRECT 설정이 필요합니다.

code-clients-track =
    track(key)
    읽을 때: 클라이언트를 적어 둔다
    키가 바뀌면:
      적어 둔 클라이언트에 키 이름 전송
      그 키의 메모를 지운다

## Client-side caching: on a lane. These have about 12 columns.

clients-invalidate = 무효화
clients-invalidate-more = 무효화 +{ $count }
clients-invalidate-key = { $key } 무효화
clients-invalidate-all = 전부 무효화
clients-invalidation-for = { $client }의 사본 무효화
clients-noted = 메모
clients-not-told = ✗ 못 알림
clients-tracked-by = 추적:
clients-is-tracking = 추적 중

## Ideas.

idea-client-side-caching = 클라이언트는 읽은 값의 사본을 보관해서 서버에 다녀오는 횟수를 줄일 수 있습니다. 추적을 켜면 서버는 키마다 누가 읽었는지 적어 둡니다. 키가 바뀌면 그 클라이언트들에게 무효화 메시지를 보냅니다. 이 메시지에는 키 이름만 있으며, 사본을 버리라는 뜻입니다.
idea-slow-log = 슬로 로그는 하나뿐인 스레드를 오래 차지한 최근 명령의 목록입니다. 기준은 바꾸지 않으면 10 ms입니다. SLOWLOG GET 명령으로 볼 수 있습니다. 느렸던 명령만 남고, 그 뒤에서 기다린 명령은 남지 않습니다. 여기서 시간은 센 작업량으로 계산한 모델 값이며, 실제 측정은 keyglass serve에서만 합니다.
