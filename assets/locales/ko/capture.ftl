## Choosing among kept commands.

directive-open = 이 번호의 명령으로 가거나, 가장 최근에 접힌 줄을 펼칩니다.
directive-filter = 조건에 맞는 명령만 보여 줍니다. 명령 단위 이동도 필터를 따릅니다.
hint-commands = Ctrl-P/N 명령
capture-latest = 패널은 마지막 명령 뒤의 상태입니다. { $client }: { $command } → { $reply }. PageUp 키로 단계를 봅니다.
capture-nothing-folded = 접힌 줄이 없습니다. :open 12처럼 명령 번호를 주세요.
capture-no-such-command = { $number }번 명령은 없습니다. 마지막은 { $latest }번입니다.
capture-command-dropped = { $number }번 명령은 버렸습니다. 남은 것은 { $oldest }번부터입니다.
capture-command-refused = 패널은 현재 상태입니다. { $number }번 명령의 단계는 볼 수 없습니다: { $why }.
capture-tick-refused = 그 틱을 보여 줄 수 없습니다: { $why }.

## Why a command cannot be filmed again.

capture-replay-differs = { $number }번 명령을 다시 실행하니 응답이 달랐습니다
capture-replay-too-old = 가장 오래된 체크포인트보다 앞섭니다
capture-replay-too-large = 데이터가 { $mebibytes } MiB보다 크면 체크포인트를 만들지 않습니다
capture-no-tick = 그 시각에 할 일이 있던 틱이 없습니다

## The log of a busy application.

capture-kept = { $count }개 보관
capture-oldest-gone = 앞의 { $count }개 버림
capture-dropped = … 메모리를 아끼려고 이전 명령 { $count }개를 버렸습니다
legend-fold = 로그의 접힌 줄입니다. 클릭하거나 :open 하세요.
legend-selected = 패널이 보여 주는 로그의 명령입니다.
column-number = #
column-time = 시각
column-client = 보낸이
column-command = 명령
column-reply = 응답
gist-silence = (응답 없음)
gist-blocked = (대기 중)
gist-after = { $time } 뒤
gist-elements = 원소 { $count }개
gist-pairs = { $count }쌍
fold-handshake = 연결 준비: { $commands }
fold-commands = 명령 { $count }개
fold-commands-short = 명령 { $count }
fold-errors = 오류 { $count }개
fold-errors-short = 오류{ $count }
fold-misses = 미스 { $count }번
fold-misses-short = 미스{ $count }
fold-evicted = ✗ 축출 { $count }개
fold-expired = † 만료 { $count }개

## The filter.

filter-matches = { $count }개 일치
filter-listed =
    { $count ->
        [0] 보관한 명령 가운데 맞는 것이 없습니다.
       *[other] 보관한 명령 { $count }개가 맞습니다. 최근 { $listed }개는 다음과 같습니다:
    }
filter-nothing-yet = 아직 맞는 명령이 없습니다. :filter off 하면 모두 보입니다.
filter-at-start = 필터에 맞는 더 이른 명령이 없습니다. :filter off 하면 모두 거칩니다.
filter-pattern-too-long = 패턴은 { $most }바이트까지 됩니다
