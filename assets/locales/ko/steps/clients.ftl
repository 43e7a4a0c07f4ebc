## Transactions.

multi-began = { JOSA($client, "클라이언트", "가") } 큐를 엽니다. EXEC 전에는 아무것도 실행되지 않습니다.
multi-queued = { $command } 명령은 { $client }의 큐에 { $place }번째로 들어갔을 뿐, 실행되지 않았습니다.
multi-doomed = 명령이 거부되었으므로 { $client }의 EXEC 명령은 아무것도 실행하지 않습니다.
multi-discarded = { $client }의 큐에 든 명령 { $count }개를 하나도 실행하지 않고 버렸습니다.
exec-runs = EXEC 명령이 { $count }개 중 { $place }번째를 실행합니다: { $command }.
exec-goes-on = { $command } 명령이 실패했습니다. 되돌리는 것 없이 EXEC 실행은 계속됩니다.
exec-ran = { $client }의 EXEC 명령이 다른 클라이언트가 끼어들 틈 없이 명령 { $count }개를 실행했습니다.
exec-ran-with-errors = { $client }의 EXEC 명령이 명령 { $count }개를 실행했습니다. { $failed }개가 실패했지만 되돌리지 않았습니다.
exec-doomed = 거부된 명령이 있어서 { $client }의 EXEC 명령은 아무것도 실행하지 않았습니다.
exec-dirty-written = WATCH 뒤에 { $writer } 쪽에서 { JOSA($key, "키", "를") } 써서, { $client }의 EXEC 명령은 명령 { $count }개를 버렸습니다.
exec-dirty-flushed = WATCH 뒤에 { $writer } 쪽에서 { JOSA($key, "키", "를") } 비워서, { $client }의 EXEC 명령은 명령 { $count }개를 버렸습니다.
exec-dirty-swapped = WATCH 뒤에 { $writer } 쪽에서 { JOSA($key, "키", "를") } 맞바꿔서, { $client }의 EXEC 명령은 명령 { $count }개를 버렸습니다.
exec-dirty-expired = WATCH 뒤에 { JOSA($key, "키", "가") } 만료되어, { $client }의 EXEC 명령은 명령 { $count }개를 버렸습니다.
exec-dirty-evicted = WATCH 뒤에 { JOSA($key, "키", "가") } 축출되어, { $client }의 EXEC 명령은 명령 { $count }개를 버렸습니다.

## Watches.

watch-began = { JOSA($client, "클라이언트", "가") } { JOSA($key, "키", "를") } 감시합니다. 잠근 것이 아니어서 누구나 바꿀 수 있습니다.
watch-ended = { JOSA($client, "클라이언트", "는") } 이제 아무것도 감시하지 않습니다.
watch-written = { $writer } 쪽에서 감시 중인 { JOSA($key, "키", "를") } 썼으므로, { $client }의 다음 EXEC 명령은 실패합니다.
watch-flushed = { $writer } 쪽에서 감시 중인 { JOSA($key, "키", "를") } 비웠으므로, { $client }의 다음 EXEC 명령은 실패합니다.
watch-swapped = { $writer } 쪽에서 감시 중인 { JOSA($key, "키", "를") } 맞바꿨으므로, { $client }의 다음 EXEC 명령은 실패합니다.
watch-expired = 감시 중인 { JOSA($key, "키", "가") } 만료되었으므로, { $client }의 다음 EXEC 명령은 실패합니다.
watch-evicted = 감시 중인 { JOSA($key, "키", "가") } 축출되었으므로, { $client }의 다음 EXEC 명령은 실패합니다.
update-lost = { $client } 쪽에서 읽은 뒤 { JOSA($key, "키", "가") } 바뀌었습니다. 그래서 이 쓰기는 { JOSA($value, "값", "을") } 보지도 못하고 덮어씁니다.

## Publish and subscribe.

subscribed-channel = { JOSA($client, "클라이언트", "가") } { JOSA($name, "채널", "을") } 구독합니다. 지금부터의 메시지만 받습니다.
subscribed-pattern = { JOSA($client, "클라이언트", "가") } { $name } 패턴에 맞는 채널을 구독합니다. 지금부터의 메시지만 받습니다.
subscribed-shard = { JOSA($client, "클라이언트", "가") } { $name } 샤드 채널을 구독합니다. 지금부터의 메시지만 받습니다.
unsubscribed-channel = { JOSA($client, "클라이언트", "가") } { $name } 채널의 구독을 끊습니다.
unsubscribed-pattern = { JOSA($client, "클라이언트", "가") } { $name } 패턴의 구독을 끊습니다.
unsubscribed-shard = { JOSA($client, "클라이언트", "가") } { $name } 샤드 채널의 구독을 끊습니다.
publish-copied = { JOSA($channel, "채널", "을") } 구독 중인 { $client }에게 사본을 보냅니다.
publish-matched = { JOSA($channel, "채널", "이") } { $pattern } 패턴에 맞으므로 { $client }에게 사본을 보냅니다.
publish-lost = { JOSA($channel, "채널", "을") } 듣는 클라이언트가 없어서 메시지는 영영 사라집니다.
publish-sent = { $channel } 채널의 메시지를 구독 { $count }곳에 보냈습니다. 사본은 남기지 않습니다.

## Blocking.

wait-began =
    { $others ->
        [0] { JOSA($client, "클라이언트", "가") } { $key }의 대기열 { $place }번 자리에서 기다립니다. 서버는 계속 일합니다.
       *[other] { JOSA($client, "클라이언트", "가") } { $key }의 대기열 { $place }번 자리에서, 다른 키 { $others }개와 함께 기다립니다. 서버는 계속 일합니다.
    }
wait-served = { JOSA($key, "키", "를") } 가장 오래 기다린 { $client }의 { $command } 명령을 다시 실행합니다.
wait-timed-out = { $client }의 제한 시간이 지나서 응답은 nil입니다.
wait-unblocked = { $client }에게 그만 기다리라고 알렸습니다.

## Connections.

client-selected = { JOSA($client, "클라이언트", "는") } 이제 별개의 해시 테이블인 { $database }번 데이터베이스를 씁니다.
client-swapped = { $first }번과 { $second }번 데이터베이스의 테이블이 번호를 맞바꿨습니다. 키는 움직이지 않았습니다.
client-monitors = 앞으로 모든 명령의 사본을 { $client }에게 보냅니다.
client-reset = { JOSA($client, "클라이언트", "는") } 큐, 감시, 구독, 대기가 없는 처음 상태입니다.
client-cut-off = { $client }에게 읽지 않은 메시지가 너무 많이 쌓여, 메시지를 버리고 연결을 끊습니다.

## A command that has no step in the Clients panel, as its lanes show it.

exchange-sent = { JOSA($client, "클라이언트", "가") } { $command } 명령을 보냈습니다.
exchange-answered = { JOSA($client, "클라이언트", "가") } { $command } 명령을 보냈고, 응답은 { $reply }입니다.
exchange-outdates = { JOSA($client, "클라이언트", "가") } { $command } 명령을 보냈습니다. { $reader } 쪽에서 읽어 둔 { $key }의 값은 이제 옛것입니다.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-clients-queue =
    multi()
    빈 큐 만들기
    이후 명령마다:
      거부되면: 큐를 실패로 표시
      아니면: 큐에 넣고 QUEUED 응답

code-clients-exec =
    exec()
    실패로 표시됐으면: EXECABORT 응답
    감시가 깨졌으면: nil 응답
    큐의 명령마다: 실행
      오류는 그 명령의 응답일 뿐
    응답을 모두 보내기

code-clients-watch =
    watch(key)
    키의 감시자로 등록
    키가 바뀌면: 감시가 깨졌다고 표시

code-clients-subscribe =
    subscribe(name)
    그 이름의 구독자로 등록

code-clients-publish =
    publish(channel, message)
    채널의 구독자에게 보내기
    맞는 패턴의 구독자에게도 보내기
    보낸 수를 응답. 저장은 안 함

code-clients-block =
    block(keys, timeout)
    키마다 대기열에 서기. 응답은 보류
    키가 차면: 맨 앞이 명령을 재실행
    시간이 다 되면: 빠져나와 nil 응답
