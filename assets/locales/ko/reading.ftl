## Pasted text. Each refusal names the cause, and then what to do.

reading-skipped-replies = 응답으로 보이는 줄은 실행하지 않았습니다.
reading-no-prompt = 윗줄과 달리 프롬프트가 없어서 응답일 수 있습니다. 프롬프트는 모든 명령에 붙이거나 모두 빼세요
reading-reply-or-command = 응답처럼 시작하지만 명령 이름이 들어 있습니다. 실행하려면 앞의 번호나 화살표를 지우세요
reading-comment-cuts-command = { $mark }부터는 주석인데, 그 앞의 명령이 완전하지 않습니다. 데이터라면 "{ $mark }"처럼 쓰세요
reading-doubtful-mark = { $mark }부터는 주석일 수 있습니다. 주석은 # 기호와 공백으로 시작하고, 데이터라면 "{ $mark }"처럼 쓰세요
reading-continued-line = \ 기호로 명령을 다음 줄에 이어 쓸 수 없습니다. 줄을 합치거나, 데이터라면 "\\"처럼 쓰세요
reading-soft-line-break = 줄 안에 줄 바꿈(슬라이드의 Shift-Enter) 문자가 있습니다. 명령은 한 줄에 하나씩 쓰세요
reading-unpaired-curly-quote = 둥근 따옴표가 한 단어를 짝지어 감싸지 않았습니다. 곧은 따옴표(")로 다시 입력하거나, 데이터라면 단어를 "곧은 따옴표"로 감싸세요
reading-html-escape = &quot; 같은 HTML 따옴표가 있으니 웹 페이지 소스에서 온 줄입니다. " 기호로 다시 입력하세요
reading-terminal-codes = 터미널의 색상 코드가 들어 있습니다. 일반 텍스트로 복사하거나, 그 바이트를 "\x1b"처럼 쓰세요
reading-wide-digits = { $word }: 전각 숫자는 Redis에서 수로 읽지 않습니다. 다시 입력하거나, 데이터라면 "{ $word }"처럼 쓰세요
reading-full-width = 전각 문자로 쓴 줄입니다. 입력기를 반각으로 바꾸고 다시 입력하세요
reading-hangul-mode = 키보드가 한글 모드입니다. 영문으로 바꾸고 { $command } 명령을 입력하세요
reading-not-utf8 = UTF-8 텍스트가 아닙니다. CP949 같은 옛 인코딩일 수 있습니다. 파일을 UTF-8 형식으로 저장하거나, 바이트를 하나씩 "\xb0"처럼 쓰세요
reading-shell-command = Redis 명령이 아니라 셸 명령입니다. 지우거나 앞에 # 기호를 붙이세요
reading-needs-shell = 파이프, 변수, 역슬래시가 있어 셸이 필요한 줄입니다. 값을 모두 풀어 쓴 Redis 명령만 적으세요
reading-cli-option = redis-cli의 { $option } 옵션은 줄의 동작을 바꿉니다. Redis 명령만 적으세요 (데이터베이스는 SELECT 명령으로 고르고, 앞에 수를 붙이면 반복합니다)
reading-count-out-of-range = 앞에 붙인 수는 명령의 반복 횟수이며, 1부터 { $most }까지여야 합니다
reading-count-needs-command = 앞에 수를 붙여 반복할 수 있는 것은 Redis 명령뿐입니다
reading-line-numbers = 앞의 수가 줄 번호로 보이지만, 그대로 두면 명령을 그만큼 반복합니다. 번호를 지우세요

## Input that is not a script.

reading-utf16 = UTF-16 텍스트입니다. 파일을 UTF-8 형식으로 저장하세요
reading-compressed = 압축 파일입니다. 먼저 압축을 푸세요
reading-rdb = RDB 스냅숏은 keyglass에서 읽을 수 없습니다. 스크립트는 한 줄에 명령을 하나씩 적은 텍스트입니다
reading-resp = 네트워크와 AOF 파일에서 쓰는 RESP 형식입니다. keyglass serve 명령으로 서버를 띄우고 redis-cli --pipe 명령으로 보내세요
reading-document = 일반 텍스트가 아니라 서식 있는 문서입니다. 명령을 텍스트 파일에 옮겨 적으세요
