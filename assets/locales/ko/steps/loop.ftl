## Serving a staged client.

loop-sent =
    { $count ->
        [1] { JOSA($client, "클라이언트", "가") } 명령 1개를 RESP { $bytes }바이트로 보냅니다.
       *[other] { JOSA($client, "클라이언트", "가") } 명령 { $count }개를 한꺼번에 RESP { $bytes }바이트로 보냅니다.
    }
loop-read = { $client }의 소켓에 입력이 있어 스레드가 { $bytes }바이트를 읽습니다.
loop-counted = 첫 줄의 *{ $count } 표시는 단어 { $count }개짜리 배열이 뒤따른다는 뜻입니다.
loop-parsed = ${ $length } 표시가 다음 단어의 길이이므로, 파서는 그만큼의 바이트를 가져옵니다: { $word }.
loop-ran = { $client }의 { $command } 명령이 { $time } 만에 끝까지 실행됩니다. 응답은 전송을 기다립니다.
loop-wrote =
    { $count ->
        [1] 스레드가 { $client }의 응답 { $bytes }바이트를 씁니다.
       *[other] 스레드가 { $client }의 응답 { $count }개, { $bytes }바이트를 한꺼번에 씁니다.
    }
loop-answered = { JOSA($client, "클라이언트", "가") } 요청한 지 { $time } 만에 응답을 받았습니다.

## The loop at rest.

loop-sleeps = 일이 남은 틱이 없으므로 스레드는 입력이 올 때까지 잘 수 있습니다.
loop-sleeps-until-deadline = 스레드는 힙의 맨 위가 만료될 때까지 { $time } 동안 잘 수 있습니다. 입력이 오면 먼저 깹니다.
loop-sleeps-until-sample = 스레드는 다음 틱이 만료 표본을 뽑을 때까지 { $time } 동안 잘 수 있습니다. 입력이 오면 먼저 깹니다.
loop-sleeps-until-rehash = 스레드는 다음 틱이 리해시를 이어 갈 때까지 { $time } 동안 잘 수 있습니다. 입력이 오면 먼저 깹니다.
loop-sleeps-until-timeout = 스레드는 대기 중인 클라이언트의 시간이 다 될 때까지 { $time } 동안 잘 수 있습니다. 입력이 오면 먼저 깹니다.
loop-runs = { $client }의 { $command } 명령이 { $time } 동안 스레드를 차지합니다. 끝날 때까지 다른 명령은 실행되지 않습니다.
loop-held = { $client }의 { $command } 명령이 { $time } 동안 스레드를 차지했습니다.
loop-held-up = { $client }의 { $command } 명령이 { $time } 동안 스레드를 차지해, { JOSA($waiter, "클라이언트", "가") } { $waited } 기다렸습니다.
loop-at-most = 최대 { $time }
loop-finished = { $client }의 명령 { $count }개에 모형 시간으로 { $time } 걸렸습니다.
loop-serves = 지난 { $span } 동안 스레드가 일한 시간은 { $percent }%이고, 가장 느린 응답은 { $worst } 걸렸습니다.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-loop-turn =
    한 바퀴
    입력이나 틱까지 잠자기
    준비된 소켓마다 읽기:
      명령마다 파싱, 실행
    응답 쓰기
    때가 된 틱 실행

code-loop-parse =
    parse()
    count = * 뒤의 수
    count번 반복:
      length = $ 뒤의 수
      word = take(length)

## :stage and :round-trip.

directive-stage = 이벤트 루프에서 모형 시간으로 도는 백그라운드 클라이언트를 시작합니다.
directive-round-trip = 모의 클라이언트의 네트워크 왕복 시간을 정합니다.
stage-began = { $name } 모의 클라이언트가 시계에 맞춰 명령을 보냅니다.
stage-stopped = { $name } 모의 클라이언트를 뺐습니다.
stage-cleared = 이제 모의 클라이언트가 없습니다.
stage-round-trip = 모의 클라이언트의 왕복 시간은 이제 { $time }입니다.
stage-client-killed = { $client }의 연결이 닫혀 모의 클라이언트에서 뺐습니다.
stage-client-refused = { JOSA($client, "클라이언트", "가") } 오류를 받았습니다: { $error }
stage-zero = 'times', 'pipeline' 값은 1 이상이어야 합니다.
stage-bad-duration = '{ $text }' 값은 200us, 5ms, 1s 같은 { $most }초 이하의 시간이 아닙니다.
stage-unknown = '{ $name }' 명령은 없습니다.
stage-not-plain = { $command } 명령은 쓸 수 없습니다. 모의 클라이언트는 키를 읽고 쓸 뿐, 블로킹하거나 스크립트를 실행하지 않습니다.
stage-arity = 인자의 수가 맞지 않습니다: { $command } { $syntax }.
stage-too-long = 모의 클라이언트의 명령은 { $most }바이트까지입니다.
stage-pipelined-scan = 스캔은 호출마다 앞 응답의 커서가 필요해서 파이프라이닝할 수 없습니다.
stage-too-fast = 멈추지 않는 클라이언트는 초당 명령 { $most }개까지 보낼 수 있습니다. 'every' 값을 늘리거나 'times' 값을 주세요.
stage-full = 모의 클라이언트는 { $most }개까지입니다. :stage NAME off 지시어로 하나를 빼세요.
stage-no-such-client = 이름이 { $name }인 모의 클라이언트는 없습니다.
stage-wait-too-long = 그동안 모의 클라이언트가 보낼 명령이 { $most }개를 넘습니다. 덜 기다리거나 :stage off 지시어를 쓰세요.
