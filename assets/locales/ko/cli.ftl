## keyglass --help

cli-about = 속이 들여다보이는 작은 진짜 Redis
cli-about-long =
    속이 들여다보이는 작은 진짜 Redis입니다.

    하위 명령 없이 실행하면 시각화 화면이 열리고, 표준 입력이 터미널이 아니면 `repl`처럼 동작합니다. 처음이라면 `keyglass play tour` 명령으로 시작하세요.
cli-resume = 마지막 세션을 되살립니다. 그 앞의 세션은 --resume=2
cli-preset = 처음에 쓸 동작 방식: textbook 또는 redis [기본값: textbook, serve에서는 redis]
cli-seed = 모든 무작위 선택의 시드 [기본값: 6379, serve 및 practice에서는 임의의 값]
cli-theme = 화면 색상 [기본값: terminal, NO_COLOR 변수가 있으면 mono]
cli-ascii = ASCII 문자로만 그립니다. 선 문자를 두 칸으로 표시하는 콘솔용
cli-show-keys = 화면 녹화를 위해 누른 키를 보여 줍니다
cli-motion = 자리를 옮길 때 미끄러지듯 움직일지 여부
cli-no-mouse = 텍스트를 선택할 수 있게 마우스를 터미널에 맡깁니다
cli-memory-limit = 스크립트가 쓸 수 있는 메모리(MiB)
cli-work-limit = 스크립트가 할 수 있는 작업량(백만 단위)
cli-repl = 실제 시계로 도는 단순한 프롬프트. 화면 낭독기에도 알맞습니다
cli-run = 스크립트를 실행하고 응답을 출력합니다. 시계는 :wait에서만 흐릅니다
cli-explain = 응답에 앞서 각 단계를 출력합니다
cli-script = 파일, 내장 레슨, 또는 표준 입력을 뜻하는 -
cli-lessons = 내장 레슨의 목록을 보여 줍니다
cli-play = 스크립트를 발표합니다. 다음은 PageDown, 이전은 PageUp
cli-play-auto = 읽는 속도에 맞춰 저절로 넘어갑니다
cli-play-pace = --auto 재생의 배속
cli-play-script = 파일 또는 내장 레슨
cli-record = 터미널 없이 스크립트를 그림, 슬라이드, 유인물, 동영상으로 만듭니다
cli-record-output = 출력 파일: 전체 실행은 .mp4, .gif, .cast, 유인물은 .html, .md, 마지막 화면은 .png, .svg, .txt. 이름이 slides/%03d.png 꼴이면 슬라이드
cli-record-size = 열과 행의 수 [기본값: 120x36, 유인물은 80x30]
cli-record-pace = 읽는 속도를 기준으로 한 배속
cli-compare = 같은 작업을 여러 방식으로 실행해 비교합니다
cli-serve = 화면 없이 Redis 클라이언트의 요청을 처리합니다
cli-completions = 셸의 자동 완성 스크립트를 출력합니다

## Options that cannot be used.

cli-bad-pace = 배속은 0.1부터 100까지의 수입니다
cli-bad-size = 크기는 80x24처럼 열x행으로 씁니다
cli-bad-session = 세션 번호는 1(마지막 세션)부터 { $most }까지입니다

## play and record

play-needs-a-terminal = play 명령에는 터미널이 필요합니다. 응답을 출력하려면 run, 그림으로 만들려면 record 명령을 쓰세요
play-not-a-file = { $name }: 레슨도 일반 파일도 아닙니다
record-onto-script = { $path } 파일은 스크립트 자신입니다. 다른 출력 파일을 고르세요
record-rendering = 그리는 중
record-interrupted = 중단되어 아무것도 쓰지 않았습니다

## repl

repl-greeting = keyglass: Redis 명령이나 :help, exit 중 하나를 입력하세요.
repl-problem = 오류: { $problem }
repl-line-too-long = 한 줄은 { $mebibytes } MiB까지입니다
repl-line-cleared = 줄을 지웠습니다.
repl-slow = :slow 지시어는 화면에서만 동작합니다. repl --explain 명령은 각 단계를 출력합니다
repl-needs-the-screen = 화면이 필요합니다. 하위 명령 없이 keyglass 명령만 실행하세요
repl-overwrite = { $path } 파일이 이미 있습니다. 덮어쓸까요? (y/n)
repl-not-overwritten = { $path } 파일을 그대로 두었습니다
