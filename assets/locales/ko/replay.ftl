## 캡처와 MONITOR 로그의 재생.

cli-split = 설정이 다른 둘째 엔진과 나란히 재생합니다. 예: "maxmemory-policy allkeys-lfu"
script-too-large = 스크립트의 한도인 { $mebibytes } MiB 크기를 넘습니다
replay-file-too-large = 클라이언트의 명령이 한도인 { $mebibytes } MiB 크기를 넘습니다. keyglass run 명령은 MONITOR 로그를 길이 제한 없이 읽습니다
replay-while-listening = 실제 클라이언트가 접속할 수 있는 동안에는 캡처나 로그를 재생할 수 없습니다. keyglass 프로그램을 하나 더 실행하세요
replay-hint = Space 키는 { $beats }개 중 다음 장면을, :goto end 지시어는 끝까지 재생합니다.
replay-beat = 명령 { $total }개 중 { $first }~{ $last }번
replay-beat-setting-up = 준비 중

## MONITOR 로그.

monitor-keys-missing = MONITOR 로그입니다. 로그가 시작되기 전의 키는 없으므로, 그 키를 읽으면 미스가 납니다.
monitor-cut-off = 로그의 한 줄이 잘려 있어 건너뛰었습니다.
monitor-cut-in-the-middle = 윗줄이 잘려 있는데 로그가 이어집니다. 그 줄을 고치거나 지우세요
monitor-other-beginning = MONITOR 로그의 줄로 보이지만 1767225600.25 같은 유닉스 시각으로 시작하지 않습니다. 그 시각 앞의 내용을 지우거나 redis-cli monitor 명령으로 로그를 받으세요
monitor-no-such-database = 이 줄은 { $database }번 데이터베이스의 것인데, keyglass에는 0번부터 { $last }번까지만 있습니다. 번호를 바꾸거나 그 줄들을 지우세요
monitor-command-lacking = keyglass에는 { $command } 명령이 없어 그 줄들은 건너뜁니다.

## 저장한 캡처.

capture-unsaved = 캡처에 저장하지 않은 명령이 있고, --resume 옵션으로는 되살릴 수 없습니다. :save FILE 지시어로 저장하세요.
capture-farewell-saved = keyglass --resume 명령은 첫 클라이언트가 오기 전에 입력한 것만 되살립니다. 나머지는 저장한 캡처에 있습니다.
capture-saved-midway = 온전히 남은 가장 오래된 시점부터, 그때의 키와 클라이언트를 함께 저장했습니다. 재생: keyglass play { $path }
save-midway = 이 캡처는 앞부분이 사라져, :state 줄들이 :start 시점의 엔진을 다시 만듭니다.
save-midway-without-props = 진행 중이던 :split, :traffic, :stage, :lock 상태는 빠져 있습니다. 그것이 필요한 줄은 주석입니다.
capture-line-damaged = 캡처의 이 { $name } 줄이 손상되었거나 잘렸습니다. 고치거나 지우세요
capture-state-too-late = :state 줄은 모든 명령보다 앞에 와야 합니다
capture-state-unfinished = 위의 :state 줄들이 :state end 줄로 끝나지 않습니다
capture-state-refused = 캡처의 시작 상태를 불러올 수 없습니다. 원인은 이 줄입니다: :state { $fact }
capture-opens-midway = 이 캡처는 앞부분이 사라져, 그 시점의 키 { $keys }개와 연결 { $clients }개로 시작합니다. 구조를 새로 만들므로 인코딩, SCAN 순서, 무작위 선택, 표본 축출은 원래와 다를 수 있습니다.

## keyglass compare 명령의 트레이스로 쓰는 로그.

trace-introduction =
    { $source }: { $time } 분량의 로그를 원래 속도로 재생합니다. 읽기 { $reads }번, 다시 채우기를 뺀 쓰기와 삭제 { $others }번, 키 { $keys }개(TTL 있는 키 { $volatile }개). 읽기만 요청으로 셉니다. 로그가 시작되기 전의 키는 없으므로, 그 키의 첫 읽기는 미스입니다.
trace-at-line = { $line }번째 줄: { $why }
trace-no-reads = 로그에 키를 읽는 명령이 없어 적중도 미스도 없습니다
trace-has-no-columns = MONITOR 로그나 캡처에서는 명령을 보고 키를 찾습니다. --column 옵션을 빼세요
trace-left-out-lines = MONITOR 형식이 아닌 { $lines }줄을 건너뛰었습니다.
trace-never-repeats = 두 번 나오는 키가 없어 어떤 정책도 적중할 수 없습니다. 줄에 키 말고 다른 것도 있다면 --column 옵션으로 키를 고르세요.

## 키 목록이 아닌 파일.

keys-other-format = 키 목록이 아닙니다({ $cause })
keys-are-commands = 줄이 명령입니다({ $found }). MONITOR 로그나 캡처를 주거나, --column 2 옵션으로 키를 고르거나, --column 0 옵션으로 줄 전체를 쓰세요
keys-are-json = 줄이 JSON입니다({ $found }). jq -r .key 명령처럼 한 줄에 키 하나를 쓰거나, --column 0 옵션으로 줄 전체를 쓰세요
keys-have-fields = 줄에 필드가 여럿입니다({ $found }). --column NUMBER 옵션으로 키를 고르거나, --column 0 옵션으로 줄 전체를 쓰세요
keys-whole-lines = 줄 전체를 키 하나로 읽습니다(예: { $found }). 필드 하나는 --column NUMBER 옵션으로 고르고, 이대로가 맞다면 --column 0 옵션을 주세요.
