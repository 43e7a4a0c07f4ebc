## Lines that cannot run.

problem-at-line = { $script }:{ $line }: { $problem }
client-is-blocked = { JOSA($name, "클라이언트", "는") } 응답을 기다리며 블로킹 중입니다. :client NAME 지시어로 바꿔 입력하거나 :wait, RESET 중 하나를 쓰세요
clients-too-many = 입력에 쓸 클라이언트는 { $most }개까지입니다
opening-at-prompt = :seed, :start 지시어는 스크립트 첫머리에만 씁니다. keyglass run 명령이나 --seed 옵션을 쓰세요
fill-while-busy = 이 클라이언트가 트랜잭션이나 블로킹 중일 때는 :fill 지시어를 쓸 수 없습니다
wait-too-many-ticks = 표본 추출과 트래픽은 틱마다 일하므로, 이들이 도는 동안 :wait 한 번은 1d까지입니다
wait-too-many-requests = :wait 한 번에 트래픽 요청은 { $most }건까지입니다. 덜 기다리거나 rate 값을 낮추세요
paste-too-large = 붙여넣기는 { $mebibytes } MiB까지입니다. 파일에 담아 keyglass run 명령으로 실행하세요
limit-memory = 메모리 한도 { $mebibytes } MiB에 걸려 스크립트가 여기서 멈췄습니다. 한도는 --memory-limit 옵션으로 높입니다
limit-work = 작업량 한도(백만 단위로 { $millions })에 걸려 스크립트가 여기서 멈췄습니다. 한도는 --work-limit 옵션으로 높입니다

## What a line did.

prompt-blocked = (대기 중)
client-speaks = 이제 { JOSA($name, "클라이언트", "가") } 명령을 보냅니다.
client-now-blocked = ({ JOSA($name, "클라이언트", "는") } 응답이 올 때까지 대기합니다)
preset-adopted = 이제 모든 동작 방식이 { $preset } 프리셋을 따릅니다.
setting-applies-next = 이 설정은 다음 명령부터 적용됩니다.
traffic-began = 이제 클라이언트가 틱마다 키를 읽고, 미스가 난 키는 새로 넣습니다.
traffic-began-origin = 클라이언트가 틱마다 키를 읽습니다. 미스가 나면 원본에 묻고, 원본은 { $time } 뒤에 답합니다.
traffic-began-lock = 클라이언트가 틱마다 키를 읽습니다. 미스가 나면 그 키의 락을 잡았을 때만 원본에 묻습니다.
traffic-ended = 트래픽이 멈췄습니다.
traffic-needs-maxmemory = CONFIG SET maxmemory 명령으로 한도를 정해야 축출이 일어납니다.
clock-moved = 시계가 { $time } 흘렀습니다.
clock-is-fixed = 여기서는 실행할 때마다 결과가 같도록 시계가 :wait에서만 흐릅니다.
fill-done = 키 { $count }개를 넣었습니다.
interrupted = 중단했습니다.
lines-dropped = 대기 중이던 { $count }줄을 버렸습니다.
not-overwritten = { $path } 파일을 그대로 두었습니다.
reader-help = 도움말
reader-lessons = 레슨
reader-lessons-note = 시작하려면 :play NAME

## The log.

log-step = {"  "}{ $panel }: { $sentence }
log-steps-left-out = {"  "}film: { $count }단계를 더 생략했습니다.
log-keys-expired = 키 { $count }개 만료됨
log-keys-evicted = 키 { $count }개 축출됨
reply-cut-string = { $start }… ({ $bytes }바이트)
reply-more-elements = … 외 원소 { $count }개

## Checks.

expect-no-reply = 기대한 응답은 { $wanted }인데, 확인할 응답이 없습니다
expect-other-reply = 기대한 응답은 { $wanted }인데, 실제 응답은 { $reply }입니다
expect-no-step = '{ $wanted }'에 맞는 단계를 기대했지만 없습니다
expect-steps-say = 실제 단계는 다음과 같습니다. :expect-step 뒤에는 대괄호 안의 id 및 그 인자도 쓸 수 있습니다.
expect-listed-step = {"  "}[{ $id }] { $sentence }
expect-more-steps = {"  "}… 외 { $count }개

## Lessons.

lesson-while-listening = 레슨은 엔진을 따로 쓰므로 네트워크 클라이언트가 엔진을 잃게 됩니다. --listen 옵션 없이 시작하세요
lesson-none = 진행 중인 레슨이 없습니다
lesson-left = 레슨을 끝내고 내 키로 돌아왔습니다.
lesson-detour-ended = 레슨의 원래 상태로 돌아왔습니다. 입력한 명령은 되돌렸습니다.
lesson-too-large-to-copy = 이 레슨은 메모리를 너무 많이 써서 복사할 수 없고, 입력한 명령을 나중에 되돌릴 수도 없습니다. 한도는 --memory-limit 옵션으로 높입니다
verdict-right = 맞았습니다: { $answer }
verdict-wrong = 내 답: { $guess }. 정답: { $answer }
verdict-no-guess = 정답: { $answer }
