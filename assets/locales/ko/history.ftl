## Stepping.

travel-at-present = 지금이 현재입니다. 더 갈 곳이 없습니다.
travel-nothing-yet = 아직 아무 일도 없었습니다.
travel-at-start = 기록은 여기까지만 남아 있습니다.
position-present = 현재로 돌아왔습니다.
position-step = 단계 { $number }/{ $count }  { $panel }: { $sentence }
position-result = 결과  { $summary }
scroll-midway = 단계에는 화면에 보이는 것만 담겨 있습니다. 스크롤하려면 명령의 끝까지 가세요.

## Going back.

undo-done = 되돌렸습니다: { $line }
undo-nothing = 되돌릴 것이 없습니다.
undo-refused = 되돌릴 수 없습니다. { $why }.
branch-done = 거기서부터 이어 갑니다. 그 뒤의 일은 버렸습니다.
branch-at-present = 지금이 현재입니다. 먼저 PageUp 키나 :back 지시어로 뒤로 가세요.
branch-refused = 거기서부터 이어 갈 수 없습니다. { $why }.
revisit-refused = 이 명령까지 재생할 수 없습니다. { $why }.

## Why there is no replay.

replay-while-connected = 네트워크 클라이언트가 연결되어 있고, 이미 응답을 받았습니다
replay-after-network = 그 뒤에 네트워크 클라이언트가 응답을 받았습니다
replay-across-gap = 네트워크 클라이언트의 명령처럼 기록하지 않은 일보다 앞으로는 갈 수 없습니다
replay-too-far-back = 기록이 거기까지 남아 있지 않습니다
replay-too-large = 마지막 체크포인트 뒤에 일어난 일이 너무 많습니다. 긴 작업 도중이나 데이터가 { $mebibytes } MiB보다 클 때는 체크포인트를 만들지 않습니다. 단계 이동은 그대로 됩니다
replay-holds-too-much = 키를 한 벌 더 복사하면 { $mebibytes } MiB 한도를 넘습니다

## Saving.

save-heading = keyglass에서 저장했습니다. keyglass run, play, record 명령으로 다시 실행하세요.
save-refused = 이 세션은 스크립트로 재현할 수 없습니다. { $why }. 키만 저장하려면 :save FILE.resp
save-unreadable = 이 세션은 재현할 수 없습니다. { $why }

## Why a session cannot be saved or resumed.

unrepeatable-network = 캡처는 :save 지시어로만 디스크에 저장됩니다
unrepeatable-too-long = 입력 기록이 { $mebibytes } MiB 한도를 넘었습니다
unrepeatable-limit = 한도에 걸려 중간에 멈춘 줄이 있습니다
unrepeatable-password = 비밀번호를 입력했는데, 비밀번호는 저장하지 않습니다
unrepeatable-unwritten = { $path } 파일을 쓸 수 없습니다({ $error })

## Resuming.

resuming = 되살리는 중
resumed = 키 { $keys }개와 함께 세션을 되살렸습니다. 시계는 멈춘 곳부터 이어집니다.
resumed-in-part = 세션의 { $of }줄 가운데 처음 { $lines }줄만 되살렸습니다. 그다음 줄이 손상되었습니다.
resume-farewell = 세션을 보관했습니다. 되살리려면: keyglass --resume
resume-farewell-in-part = keyglass --resume 명령은 이 세션의 앞부분만 되살립니다. { $why }.
resume-farewell-lost = 이 세션은 보관하지 못했습니다. { $why }.
resume-impossible = 이 작업은 keyglass --resume 명령으로 되살릴 수 없습니다. { $why }. 키만 저장하려면 :save FILE.resp
leave-again = 나가려면 같은 키를 한 번 더 누르세요.
resume-switched-off = KEYGLASS_HISTORY 변수로 기록을 껐으므로 보관된 세션이 없습니다
resume-none =
    { $count ->
        [0] 되살릴 세션이 없습니다. 프롬프트에서 무언가를 바꾸면 세션이 보관됩니다
       *[other] 보관된 세션은 { $count }개뿐입니다
    }
resume-unreadable = { $path }의 세션을 읽을 수 없습니다
resume-needs-a-prompt = --resume 옵션은 keyglass 및 keyglass repl에서만 쓸 수 있습니다
