## Opening a port.

listen-greeting = { $address }에서 연결을 기다립니다. 접속하려면: { $command }
listen-memory-only = 데이터는 메모리에만 있으며, keyglass 실행이 끝나면 사라집니다.
listen-needs-password = { $host } 주소는 다른 컴퓨터에서 접속할 수 있으므로 비밀번호가 필요합니다
listen-give-a-password = { $cause }. { $variable } 변수를 설정하거나 --password-file FILE 옵션을 주세요
listen-busy = { $host }의 { $port }번 포트는 이미 사용 중입니다
listen-try-another-port = { $cause }. 그 프로그램을 멈추거나 { $option } { $port } 옵션을 써 보세요
listen-failed = { $address }에서 연결을 받을 수 없습니다: { $reason }
listen-options-unused = --bind, --password-file 옵션은 --listen PORT 옵션과 함께, 또는 serve 뒤에 씁니다
listen-needs-the-screen = --listen 옵션은 하위 명령 없이 터미널에서 여는 시각화 화면용입니다. 화면 없이 쓰려면: keyglass serve --port { $port }

## The password.

password-unreadable = { $path }에서 비밀번호를 읽을 수 없습니다
password-too-long = 비밀번호는 { $most }바이트까지입니다
password-has-nul = NUL 바이트가 들어 있습니다. UTF-16 대신 UTF-8 형식으로 저장하세요
password-empty = 첫 줄이 비어 있습니다
password-has-spaces = 첫 줄의 앞이나 뒤에 공백이 있습니다. 공백을 지우세요

## What --help says.

serve-help-port = 연결을 받을 포트. 0이면 빈 포트를 고릅니다
serve-help-listen = 이 포트로 Redis 클라이언트가 시각화 화면을 움직이게 합니다
serve-help-bind = 연결을 받을 주소. 루프백이 아니면 비밀번호가 필요합니다 [기본값: 127.0.0.1]
serve-help-password-file = 첫 줄에 비밀번호를 적은 파일 [기본값: $KEYGLASS_PASSWORD, 없으면 비밀번호 없음]
