## The options of `keyglass record`.

cli-record-panel = 이 패널만 녹화합니다. 이름은 :view 지시어와 같습니다
cli-record-scale = 더 크게 그립니다. 2 같은 배율이나 1080p, 1920x1080 같은 화면 크기 [기본값: 1, .mp4 파일은 1080p]
record-no-such-panel = 쓸 수 있는 패널: { $panels }
record-panel-never-appears = 이 크기에서는 스크립트에 { $panel } 패널이 나오지 않습니다. :view { $panel } 줄을 넣으세요
record-scale-needs-pixels = --scale 옵션은 .png, .svg, .gif, .mp4 전용입니다. 열과 행의 수는 어느 형식이든 --size 옵션으로 바꿉니다
record-too-many-pictures = 슬라이드와 유인물에는 장면과 단계를 { $most }개까지 담을 수 있는데 이 스크립트는 더 많습니다. 여러 개로 나누세요
record-rehearsing = 확인하는 중

## Sizes.

export-bad-scale = 배율은 1부터 { $factor }까지의 수, 또는 1080p, 4k, 1920x1080처럼 한 변이 { $side }픽셀 이하인 화면 크기입니다
export-too-many-pixels = 그림이 { $pixels }픽셀이 되는데 한 변은 { $side }픽셀까지입니다. --scale 또는 --size 값을 줄이세요
export-too-few-pixels = { $pixels }픽셀에 { $size }칸을 넣으면 너무 작아 읽을 수 없습니다. --scale 값을 키우거나 --size 값을 줄이세요
export-too-many-bytes = 녹화가 { $mebibytes } MiB 한도를 넘었습니다. 스크립트나 그림 크기를 줄이세요

## Slides.

slides-are-stills = 이름에 %03d 같은 번호가 있으면 슬라이드가 되는데, 슬라이드는 .png, .svg, .txt 형식입니다
slides-two-numbers = 슬라이드 이름에는 %03d 같은 번호를 하나만 넣을 수 있습니다
slides-no-folder = 경로의 일부가 폴더가 아닙니다
slides-not-ours = { $path } 파일 때문에 슬라이드를 쓰지 않았습니다. keyglass에서 만든 파일이 아니거나 그 뒤에 바뀐 파일입니다. 파일을 옮기거나 다른 폴더를 고르세요
slides-written =
    { $count ->
        [1] 슬라이드 1장을 썼습니다: { $first }
       *[other] 슬라이드 { $count }장을 썼습니다: { $first } ~ { $last }
    }
slides-removed = 이전의 더 긴 묶음에서 남은 슬라이드 { $count }장을 지웠습니다
slides-strangers =
    { $others ->
        [0] { $path } 파일은 이번 슬라이드가 아닙니다. keyglass에서 만든 것이 아니거나 바뀐 파일이어서 그대로 두었습니다
       *[other] { $path } 외 { $others }개 파일은 이번 슬라이드가 아닙니다. keyglass에서 만든 것이 아니거나 바뀐 파일이어서 그대로 두었습니다
    }

## Video.

video-no-ffmpeg = .mp4 파일을 만들려면 ffmpeg 프로그램이 필요한데 PATH에 없습니다. 설치하거나 .gif 파일로 녹화하세요
video-cannot-start = ffmpeg 프로그램을 시작할 수 없습니다: { $reason }
video-no-encoder = 설치된 ffmpeg에 libx264 인코더가 없어 H.264 영상을 쓸 수 없습니다. 인코더가 든 빌드를 설치하거나 .gif 파일로 녹화하세요
video-failed = ffmpeg 실행이 실패해 아무것도 쓰지 않았습니다: { $said }
video-too-large = 동영상이 { $pixels }픽셀이 되는데, 많은 재생기가 { $largest }까지만 지원합니다. --scale 값을 줄이세요

## Handouts.

# The tag of this catalogue's language, for browsers.
handout-language = ko
handout-untitled = keyglass 레슨
handout-step = 단계 { $number }/{ $count }: { $sentence }
handout-question = 문제 { $number }
handout-task = 과제 { $number }
handout-limit = 명령은 { $commands }개까지 쓸 수 있습니다.
handout-then = 입력한 명령 다음에 실행되는 줄: { $line }
handout-goal = 목표: { $probe } { $sign } { $wanted }
handout-see-answer = 정답은 맨 뒤에 있습니다. 확인한 뒤 계속 읽으세요.
handout-see-hints = 힌트와 풀이는 맨 뒤에 있습니다. 풀이를 확인한 뒤 계속 읽으세요.
handout-hints = 힌트
handout-answers = 정답
handout-right-choice = 정답: { $label }) { $choice }
handout-open-answer = 이 문제는 정답이 하나로 정해져 있지 않습니다.
