## The page's own controls, in a browser.

page-tour = 둘러보기
page-lessons = 레슨
page-practice = 연습 문제
page-back = 뒤로
page-next = 다음
page-escape = 도움말을 닫거나 현재로 돌아가기 (Esc)
page-panels = 다음 패널을 크게 보기 (Alt-T)
page-leave = 내 세션으로 돌아가기
page-answers = 답안
page-share = 공유
page-smaller = 글자 작게
page-larger = 글자 크게
page-more = 더 보기
page-open = 스크립트 열기…
page-save = 세션 내려받기
page-keys = 키와 기호
page-full-screen = 전체 화면
page-start-over = 새로 시작…
page-notices = 라이선스
page-close = 닫기
page-prompt = Redis 명령을 입력하세요
page-drop = 스크립트를 놓으면 재생합니다
page-practice-about = 매번 새로운 문제가 나오고, 엔진이 답을 채점합니다.
page-share-about = 내용은 모두 링크의 # 뒤에 담기며, 브라우저는 이 부분을 서버로 보내지 않습니다.
page-share-language = 누구에게나 한국어로 열기
page-copy = 링크 복사
page-copied = 복사했습니다
page-copy-refused = 브라우저가 복사를 허용하지 않았습니다. 링크가 선택되어 있으니 Ctrl-C 키를 누르세요.
page-answers-about = 답안은 이 브라우저에 보관됩니다. 제출하려면 내려받으세요.
page-student = 이름
page-download = 내려받기
page-start-over-about = 새 세션에는 키가 없습니다. 이 브라우저에는 답안, 전에 입력한 줄, 마친 레슨도 보관되어 있습니다.
page-forget-session = 새 세션
page-forget-all = 모두 지우기
page-link-damaged = 링크가 손상되었거나 잘려서 열지 않았습니다. 링크를 다시 받거나 스크립트를 파일로 받으세요.
page-link-too-long = 링크는 { $most }자까지인데 이 링크는 더 깁니다. 스크립트를 파일로 보내면 이 페이지에 끌어다 놓을 수 있습니다.
page-script-too-large = 브라우저에서 스크립트의 최대 크기는 { $mebibytes } MiB입니다. 더 큰 스크립트에는 터미널 프로그램이 필요합니다.
page-file-unreadable = 파일로 읽을 수 없습니다. 폴더가 아닌 스크립트 하나를 놓으세요.
page-not-stored = 브라우저가 이 페이지의 내용을 더 보관하지 않아, 새로 고치면 작업을 잃을 수 있습니다. 필요한 것은 내려받으세요.
page-crashed = keyglass 프로그램을 다시 시작했습니다. 탭의 메모리가 부족했을 가능성이 큽니다. 이만큼 큰 작업에는 터미널 프로그램이 필요합니다.

## Shown before the program has started. The site's build reads each as one plain line.

page-cannot-start = keyglass 프로그램을 시작하지 못했습니다. JavaScript 기능을 켠 최신 브라우저에서, 디스크의 파일이 아닌 웹 서버로 열어야 합니다.
page-slow-start = 세션을 아직 불러오는 중입니다.

## What the program says only in a browser.

page-hint-panels = Alt-T 패널
page-cannot-quit = 끝내려면 탭을 닫으세요.
page-limit = 스크립트가 여기서 멈췄습니다. 브라우저에서는 메모리를 { $mebibytes } MiB까지, 작업을 { $millions }백만 단위까지만 쓸 수 있습니다. 터미널 프로그램에서는 더 쓸 수 있습니다
page-too-large-to-copy = 이 레슨은 메모리를 너무 많이 써서 브라우저에서는 복사할 수 없습니다. 터미널 프로그램이 필요합니다
page-no-snapshots = :snapshot 지시어에는 터미널 프로그램이 필요합니다. 여기서 :save 지시어로 저장한 스크립트를 keyglass record 명령으로 그리세요
page-no-files = { $name }: 내장 레슨이 아니며, 경로를 열려면 터미널 프로그램이 필요합니다. 여기서는 파일을 페이지에 끌어다 놓으세요
page-saved-script = { $name } 파일을 내려받았습니다. 이 페이지에 놓거나 keyglass play 명령에 주면 재생됩니다.
page-nothing-to-save = 연습 문제에는 내려받을 세션이 없습니다. 입력한 답은 답안 버튼에 있습니다.
page-cannot-resume = 새로 고치면 이 줄부터는 복원되지 않습니다({ $why }). 키는 :save FILE.resp 지시어로 내려받을 수 있습니다.
page-session-too-long = 브라우저는 입력한 줄을 { $mebibytes } MiB까지만 보관합니다
page-no-lesson = { $name } 레슨은 없습니다. 레슨 버튼을 누르면 목록이 나옵니다.
page-misspelled-lesson = { $name } 레슨은 없습니다. { $lesson } 레슨을 찾으시나요?
page-link-unknown = 이 링크에는 레슨, 스크립트, 연습 주제가 없습니다. 링크가 잘렸을 수 있습니다.
page-link-not-a-number = 이 링크의 { $name } 값은 0 이상의 정수여야 합니다.
page-file-of-another-tab = 이 주소는 다른 탭에서 연 파일을 가리킵니다. 어디서나 열리는 링크는 공유 버튼으로 만드세요.
page-is-answer-file = { $name } 파일은 답안입니다. 채점하려면 터미널 프로그램의 keyglass grade 명령이 필요합니다.
page-empty-script = { $name } 파일에는 재생할 줄이 없습니다.
page-share-page = 빈 세션으로 시작하는 이 페이지
page-share-session = 지금까지 한 모든 것, 지금 상태 그대로
page-share-lesson = 이 레슨, 처음부터
page-share-beat = 이 레슨, { $beat }번 장면부터
page-share-problems = 지금과 똑같은 문제
page-share-topic = 이 주제, 여는 사람마다 새로운 문제
page-sheet-lesson = { $name } 레슨: 답 { $answers }개
page-sheet-practice = { $topic } 연습, 시드 { $seed }: 답 { $answers }개
page-sheet-gone = 그 답안은 이제 이 브라우저에 없습니다.
