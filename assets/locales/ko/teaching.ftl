## The directives of sections, questions and tasks.

directive-section = 레슨의 절을 시작합니다. :goto 지시어로 찾아갈 수 있습니다.
directive-goto = 레슨의 장면이나 절로 갑니다. 인자가 없으면 절의 목록을 보여 줍니다.
directive-choices = 바로 위 질문에 보기를 붙입니다.
directive-answer = 질문을 끝내고, 정답을 어디서 가져올지 정합니다.
directive-task = 과제의 목표를 이룰 때까지 프롬프트를 학생에게 넘깁니다.
directive-limit = 과제에 쓸 수 있는 명령의 수를 정합니다.
directive-then = 학생의 명령 다음, 목표를 확인하기 전에 실행할 줄을 정합니다.
directive-goal = 과제를 풀려면 무엇이 참이어야 하는지 정합니다.
directive-hint = 과제의 다음 힌트를 봅니다. 레슨 파일에서는 힌트를 적습니다.
directive-solution = 포기하고 과제의 풀이를 봅니다. 레슨 파일에서는 풀이 한 줄을 적습니다.
directive-retry = 입력한 명령을 되돌리고 과제를 다시 시작합니다.

## Mistakes in a lesson's file.

teaching-bad-choices = 보기는 | 기호로 나누어 2~{ $most }개를 적으세요
teaching-needs-number = { $sign } 뒤에는 수가 와야 합니다
teaching-not-for-a-task = 과제에는 명령과, :wait처럼 엔진을 바꾸는 지시어만 쓸 수 있습니다. 둘 다 아닌 줄: { $line }
teaching-needs-ask = 이 줄 위에는 :ask 줄이 있어야 하고, 그 사이에 :say, :answer 줄이 없어야 합니다
teaching-choices-twice = 이 질문에는 이미 보기가 있습니다
teaching-needs-task = 이 줄은 :task 아래에 와야 하고, 그 사이에는 같은 과제의 줄만 올 수 있습니다
teaching-needs-goal = 이 과제에는 :goal 줄이 없어서 아무도 풀 수 없습니다
teaching-only-typed = 레슨 도중에 프롬프트에 입력하는 지시어입니다. 파일에서는 :hint, :solution 뒤에 내용을 적어야 합니다
teaching-only-in-a-file = 레슨 파일에 적는 줄입니다. 파일은 :play FILE 지시어로 엽니다
teaching-empty-section = 이 절은 비어 있습니다

## Finding a place in a lesson.

goto-no-such-beat = 이 레슨의 장면은 1부터 { $beats }까지입니다
goto-two-sections = 제목에 '{ $place }' 부분이 든 절이 여럿입니다. 제목을 더 적거나 { $first }, { $second } 같은 장면 번호를 쓰세요
goto-no-such-section =
    { $sections ->
        [0] '{ $place }': 장면 번호가 아니고, 이 레슨에는 절이 없습니다
       *[other] 제목에 '{ $place }' 부분이 든 절이 없습니다. 목록은 :goto
    }

## Questions.

guess-is-no-choice = 보기에 없는 답입니다. 보기의 내용이나 { $first }~{ $last } 중 하나를 입력하세요.
answer-none = 없음
answer-with-evicted = { $reply }, 그리고 { $keys } 축출
answer-no-reply = 정답을 가져올 응답이 없습니다
answer-no-victim = 질문 뒤에 축출된 키가 없습니다
answer-no-such-key = { JOSA($key, "키", "가") } 없으므로 어느 버킷에도 들어 있지 않습니다
answer-no-heap = 이 설정에는 TTL 힙이 없습니다
answer-no-list = 이 정책에는 LRU 리스트가 없습니다
answer-too-many-keys = 정답의 키가 { $count }개여서 문제로 내기에 너무 많습니다

## Tasks.

task-none = 진행 중인 과제가 없습니다
task-has-no-hint = 이 과제에는 힌트가 없습니다
task-has-no-solution = 이 과제에는 보여 줄 풀이가 없습니다.
task-hint =
    { $hints ->
        [1] 힌트: { $hint }
       *[other] 힌트 { $number }/{ $hints }: { $hint }
    }
task-not-yet = 아직입니다. { $probe }: { $found }
task-solved = 명령 { $commands }개로 풀었습니다.
task-solution = 풀이의 예: { $lines }
task-went-back-too-far = 과제보다 앞으로는 갈 수 없어서 과제를 다시 시작했습니다
goal-of-command = { $command }
goal-of-bucket = { $key }의 버킷
goal-of-chain = { $key }의 체인 길이
goal-of-heap = 힙의 배열
goal-of-list = LRU 리스트
goal-differs = { $probe }: 지금은 { $found }, 목표는 { $wanted }
goal-out-of-range = { $probe }: 지금은 { $found }, 목표는 { $sign } { $wanted }
goal-not-met = 목표를 이루지 못했습니다. { $why }
goal-too-large-to-copy = 이 레슨은 메모리를 너무 많이 써서 복사본으로 목표를 확인할 수 없습니다. 한도는 --memory-limit 옵션으로 높입니다
goal-takes-too-long = 과제의 작업량이 너무 많아 명령마다 확인할 수 없습니다. 키나 대기 시간을 줄이세요

## What `keyglass check` finds.

check-no-answer = 이 질문에 답하는 줄이 없습니다. 다음 해설 앞에 명령이나 :answer 줄을 넣거나, :say 줄로 바꾸세요
check-answer-too-long = 이 질문의 답은 너무 길어서 입력할 수 없습니다
check-right-choices =
    { $count ->
        [0] 정답은 { $answer }인데 보기에 없습니다
       *[other] 정답은 { $answer }인데, 그런 뜻의 보기가 { $count }개입니다
    }
check-no-solution = 이 과제에는 :solution 줄이 없어서 풀 수 있는지 확인할 수 없습니다
check-solution-too-long = 풀이는 명령이 { $commands }개인데, 과제는 { $limit }개까지 허용합니다
check-task-needs-nothing = 학생이 아무것도 하기 전에 이미 과제의 목표가 참입니다
check-narration-too-long = 80×24 화면에서 { $columns }칸짜리 { $needed }줄이 필요한데 { $rows }줄뿐입니다. 줄이거나 나누세요
check-summary =
    { $faults ->
        [0] { $name }: 문제가 없습니다. 장면 { $beats }개, 절 { $sections }개, 질문 { $questions }개, 과제 { $tasks }개.
       *[other] { $name }: 문제가 { $faults }개 있습니다.
    }

## On the screen.

pane-task = 과제
task-commands-used = { $limit }개 중 { $used }개 사용
task-is-open = 직접 해 볼 차례입니다. 명령을 입력하세요. 풀이를 보려면 PageDown 키를 누르세요.
stepping-key-held = 그러면 진행 중인 것을 포기하게 됩니다. 다음은 PageDown, 이전은 PageUp 키입니다.
picker-sections = 절
picker-finished = { $lessons }개 중 { $finished }개 마침
picker-chapter = { $number }. { $title }
picker-beat = 장면 { $beat }
picker-more = ↓ 더 보기
goto-no-sections = 이 레슨에는 절이 없습니다. :goto 뒤에 1부터 { $beats }까지의 장면 번호를 쓸 수 있습니다
chapter-1 = 교과서의 자료 구조
chapter-2 = Redis 고유의 동작 방식
chapter-3 = 클라이언트
chapter-4 = 값의 타입
chapter-5 = 스크립트와 락
lesson-reloaded = 레슨 파일이 바뀌어, 새 파일의 같은 위치로 왔습니다.
lesson-not-reloaded = 레슨 파일에 오류가 있어 이전 내용으로 계속합니다. { $error }
answers-not-written = 답이 더는 저장되지 않습니다. { $error }

## The command line.

cli-check = 레슨의 잘못된 곳을 줄마다 찾아 줍니다
cli-play-from = 이 번호의 장면이나 이 제목의 절에서 시작합니다
cli-play-answers = keyglass grade 명령으로 채점할 답을 이 새 파일에 씁니다
cli-play-name = 답안 파일에 적을 이름
play-nothing-to-answer = { $name }에는 질문도 과제도 없어서 저장할 답이 없습니다
