## The sentence under the panels.

sentence-welcome = Redis 명령을 입력하면, 그 명령을 처리하는 구조가 패널에 그려집니다.
sentence-step = 단계 { $number }/{ $count }
sentence-film-is-cut = { $step } 이후 { $count }단계는 생략했습니다.
sentence-entry = { JOSA($key, "키", "는") } 한 번만 저장되고, 구조마다 제 나름의 길로 찾아갑니다.
sentence-progress = { $percent }% · Esc 중단

## The bottom line.

status-preset =
    { $changes ->
        [0] { $preset }
       *[other] { $preset } +변경 { $changes }
    }
status-clients = { $address } 연결 { $count }개
status-past =
    { $later ->
        [0] 과거
       *[other] 과거 -{ $later }
    }
status-tick = 틱
status-start = 처음
status-paused = { $time } 멈춤
status-slow = 느리게

## Keys to press, at the right of the bottom line.

hint-larger = 80×24부터 패널 표시
hint-keys = ? 단축키
hint-complete = Tab 자동 완성
hint-replay = PgUp 되감기
hint-click = 키 클릭
hint-click-another = 다른 키 클릭
hint-close = Esc 뒤로
hint-panels = Ctrl-T 패널
hint-step = PgUp/PgDn 단계
hint-now = Esc 현재
hint-branch = :branch 여기서 이어 가기
hint-next-step = Space 다음 단계
hint-back = ← 뒤로
hint-go-on = Space 계속
hint-type = 또는 명령 입력
hint-return = PgDn 레슨으로 돌아가기
hint-stop = :stop 끝내기
hint-guess = 예상을 입력하고 Enter
hint-reveal = PgDn 정답
hint-choose = 보기를 입력하거나 클릭
hint-point-key = 키를 입력하거나 클릭
hint-point-keys = 키들을 입력하거나 클릭 후 Enter
hint-point-bucket = 버킷을 입력하거나 클릭
hint-why = Space 이유 보기
hint-your-turn = 명령 입력
hint-hint = :hint
hint-retry = :retry
hint-try-again = Enter 다시 하기
hint-solution = PgDn 풀이
hint-pick = ↑↓ 고르기
hint-open = Enter/클릭 열기
hint-end = 끝
hint-lessons = :lessons 더 보기
hint-leave = :stop 또는 exit
