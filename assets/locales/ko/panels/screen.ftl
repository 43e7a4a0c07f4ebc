## What an empty panel says.

promise-timers = :lock 지시어로 락을 잡으면 소유자와 타이머가 나타납니다.
promise-traffic = :traffic zipf처럼 시작하면 적중률이 나타납니다.
promise-clients = :client NAME 지시어로 바꿔 입력하면 클라이언트마다 레인이 생깁니다.
promise-entry = :inspect KEY 지시어를 쓰거나 키를 클릭하면 구조마다 그 자리가 나타납니다.
promise-value = 키를 다루면 그 안의 구조가 나타납니다.
promise-value-missing = { JOSA($key, "키", "가") } 없으므로 열어 볼 값이 없습니다.
promise-code = PageUp 키로 명령의 단계를 따라가면 코드가 나타납니다.
code-how-to-step = PgUp 단계별로 보기
promise-code-none = 이 단계에는 코드가 따로 없습니다.

## After the name of a key that left.

gone-evicted =
    { $others ->
        [0] 축출
       *[other] +{ $others } 축출
    }
gone-expired =
    { $others ->
        [0] 만료
       *[other] +{ $others } 만료
    }
gone-deleted =
    { $others ->
        [0] 삭제
       *[other] +{ $others } 삭제
    }

## The replies.

welcome = Redis 명령을 입력해 보세요. 예:
welcome-set = 키 넣어 보기
welcome-fill = 테이블 키워 보기
welcome-tour = 2분 둘러보기
welcome-lessons = 모든 레슨
replies-more-above = Shift-↑ 더 보기
replies-below = 아래 { $count }줄
replies-problem = 오류: { $problem }

## Lessons and help.

pane-lesson = 레슨
pane-question = 질문
lesson-does-not-fit = … 터미널을 키우면 나머지가 보입니다
reader-more = PgDn 더 보기 · Esc 닫기
reader-end = Esc 닫기
