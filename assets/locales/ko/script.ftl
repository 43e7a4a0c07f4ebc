## A line that cannot be read.

line-has-nul = NUL 바이트가 들어 있습니다. 파일을 UTF-16 대신 UTF-8 형식으로 저장하거나, 그 바이트를 "\x00"처럼 쓰세요
line-directive-not-utf8 = 지시어는 UTF-8 텍스트여야 합니다. 파일을 UTF-8 형식으로 저장하세요
line-unclosed-quote = 따옴표가 닫히지 않았습니다. 같은 곧은 따옴표로 닫거나, 아포스트로피라면 "it's"처럼 쓰세요
line-crowded-quote = 닫는 따옴표 뒤에는 공백이 와야 합니다. 단어 안의 따옴표는 "say \"hi\""처럼 쓰세요
line-too-many-words = 한 줄에는 단어를 { $most }개까지 쓸 수 있습니다
line-unknown-directive = :{ $name } 지시어는 없습니다. 목록은 :help directives
line-misspelled-directive = :{ $name } 지시어는 없습니다. 혹시 :{ $near }인가요?
line-usage = 사용법: :{ $usage }
line-cause-and-usage = { $cause }. 사용법: :{ $usage }

## Why a directive's arguments are refused.

line-speed-out-of-range = 배속은 0.01부터 1000까지입니다
line-unknown-panel = 쓸 수 있는 패널: { $panels }
line-text-too-long = 글이 한도인 { $most }바이트를 넘습니다
line-bad-client-name = 이름은 영문자, 숫자, -, _, . 기호로 { $most }바이트까지 씁니다
line-prefix-too-long = 접두사가 한도인 { $most }바이트를 넘습니다
line-no-traffic = keys 값과 rate 값은 1 이상이어야 합니다
line-origin-out-of-range = origin, lock 시간은 { $least }부터 { $most }까지입니다
line-lock-needs-origin = 재생성 락에는 느린 원본이 필요합니다. origin 1s처럼 덧붙이세요
amount-too-long = '{ $text }' 값은 한도인 { $days }일을 넘습니다
amount-not-a-duration = '{ $text }' 값은 250ms, 1.5s, 2m, 1h 같은 시간이 아닙니다
amount-not-whole = '{ $text }' 값은 정수가 아닙니다
amount-too-large = { $text } 값은 한도인 { $most }보다 큽니다
amount-ttl-too-short = TTL 값은 1ms 이상이어야 합니다
amount-ttls-reversed = 5s..60s처럼 짧은 TTL 값을 먼저 씁니다
lock-order-lease-too-short = 임대 시간은 1ms 이상이어야 합니다
lock-order-several-names = 이름을 여럿 쓰는 것은 :lock a b multi 같은 멀티 락뿐입니다
lock-order-too-many-names = 이름은 { $names }개까지, 하나에 { $bytes }바이트까지입니다
lock-order-named-twice = 같은 락 이름이 두 번 나옵니다
lock-order-no-such-engine = 엔진 번호는 1부터 { $engines }까지입니다

## A script that is refused as a whole.

script-unknown-format = 이 스크립트는 { $version }번 형식인데, keyglass { $program } 버전은 1~{ $newest }번 형식을 읽습니다. 새 형식에는 새 버전이 필요합니다
script-opening-too-late = :format, :seed, :start 지시어는 맨 앞에 와야 합니다
script-needs-a-terminal = :save, :snapshot, :play, :stop 지시어는 터미널에서 직접 입력할 때만 동작합니다
script-too-many-lines = 스크립트는 { $most }줄까지입니다. keyglass repl에 파이프로 넣으면 제한이 없습니다
script-too-many-words = 스크립트의 단어는 { $most }개까지입니다. keyglass repl에 파이프로 넣으면 제한이 없습니다
script-repeats-too-much = 스크립트는 { $mebibytes } MiB까지이며, 반복하는 줄은 반복한 만큼 셉니다
script-fills-too-much = 스크립트가 채울 수 있는 키는 모두 { $most }개까지입니다
script-waits-too-long = 스크립트가 기다릴 수 있는 시간은 모두 10년까지입니다
