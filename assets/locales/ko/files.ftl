## Reading a script.

file-standard-input = 표준 입력
file-not-found = { $name }: 내장 레슨이 아니고, 파일로도 열 수 없습니다
file-or-misspelled-lesson = { $name } 파일을 열 수 없습니다 (혹시 { $lesson } 레슨인가요?)
file-cannot-read = 읽을 수 없습니다: { $name }

## Writing a file.

file-saved-script = 저장했습니다. 다시 보려면: keyglass play { $path }
file-saved-keys = 저장했습니다. 불러오려면: redis-cli --pipe < { $path }
file-saved-screen = 화면을 { $path } 파일로 저장했습니다.
file-nothing-written = 아무것도 쓰지 않았습니다
file-snapshot-is-one-frame = 스냅숏은 .png, .svg, .txt 형식의 한 장면입니다. 동영상이나 유인물은 :save 지시어로 스크립트를 저장한 뒤 keyglass record 명령으로 만드세요
file-cannot-write = { $path } 파일을 쓸 수 없습니다
file-unwritable = { $path } 파일을 쓸 수 없습니다: { $reason }
file-has-no-folder = 그런 폴더가 없습니다
file-is-a-directory = 디렉터리의 이름입니다
file-is-not-regular = 일반 파일이 아닙니다
file-is-read-only = 읽기 전용입니다

## Recordings.

export-unknown-extension = { $path } 파일의 형식을 알 수 없습니다. 이름을 다음 중 하나로 끝내세요: { $extensions }
export-bad-size = { $size } 크기로는 녹화할 수 없습니다. 크기는 1x1부터 { $largest }까지입니다
export-too-long =
    { $hours ->
        [1] 동영상은 1시간을 넘을 수 없습니다. 스크립트를 줄이거나 --pace 값을 높이세요
       *[other] 녹화는 { $hours }시간을 넘을 수 없습니다
    }
