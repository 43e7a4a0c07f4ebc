## The Loop panel.

panel-loop = 루프
promise-loop = :stage bob GET page처럼 입력하면 클라이언트마다 레인이 생깁니다.
loop-one-thread = 스레드 1개
loop-modelled = 시간은 모형 값
loop-measured = 실제 소켓, 측정한 시간
loop-round-trip = 왕복 { $time }
loop-more-clients = 외 { $count }개

## The phases. A name has at most 7 columns, and a caption at most 13.

loop-phase-sleep = 잠
loop-phase-sleep-caption = CPU 안 씀
loop-phase-read = 읽기
loop-phase-read-caption = 바이트 수신
loop-phase-parse = 파싱
loop-phase-parse-caption = RESP → 단어
loop-phase-execute = 실행
loop-phase-execute-caption = 하나씩 차례로
loop-phase-write = 쓰기
loop-phase-write-caption = 바이트 송신
loop-phase-tick = 틱
loop-phase-tick-caption = 주기 작업

## What the thread is doing, beneath its phase.

loop-until-input = 입력이 올 때까지
loop-until-deadline = 입력까지, 또는 { $time } 뒤 힙의 맨 위 만료까지
loop-until-sample = 입력까지, 또는 { $time } 뒤 다음 만료 표본까지
loop-until-rehash = 입력까지, 또는 { $time } 뒤 다음 리해시까지
loop-until-timeout = 입력까지, 또는 { $time } 뒤 대기 시간 초과까지
loop-reading = 한 번에 { $bytes }바이트 읽기
loop-parsing = 바이트 { $from }~{ $to }
loop-starting = { $command }에 { $time } 소요
loop-executing = { $command }: { $so_far } / { $time }
loop-writing = 한 번에 { $bytes }바이트 쓰기
loop-ticked = 완료. 다음 틱은 { $time } 뒤
loop-ticked-last = 완료. 일이 남은 틱 없음

## The bytes.

loop-bytes-waiting = 대기
loop-bytes-request = 요청
loop-bytes-reply = 응답
loop-bytes-in-all = { $bytes }바이트

## The lanes. A note has at most 25 columns.

loop-axis-ago = { $ago } 전까지의 { $time }
loop-axis-modelled = { $time }, 모형 값
loop-axis-lanes = 스레드를 쓰는 쪽
loop-axis-latency = 지연 시간의 변화
loop-note-running = { $command } 실행 중
loop-note-waiting = { $command } { $time }째 대기
loop-note-finished = { $time } 동안 명령 { $count }개
loop-note-worst = 최악 { $time }
loop-legend-running = 실행 중
loop-legend-waiting = 스레드 대기
loop-legend-may-wait = 최대 대기
loop-legend-travelling = 네트워크 이동
