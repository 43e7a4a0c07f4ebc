## `record --font`.

cli-record-font = 글자를 이 .ttf, .otf, .ttc 글꼴로 그립니다. 없는 글자는 내장 글꼴로 그립니다
record-font-needs-pixels = --font 옵션은 .png, .gif, .mp4 형식에만 씁니다. 다른 형식에서는 뷰어가 글꼴을 고릅니다
font-unreadable = 글꼴 파일을 읽을 수 없습니다({ $path }): { $reason }. --font 옵션에는 글꼴 이름이 아니라 파일을 지정하세요
font-too-large = { $path } 글꼴은 { $mebibytes } MiB보다 큽니다
font-is-for-the-web = { $path } 파일은 압축된 웹 글꼴(WOFF)입니다. 같은 글꼴의 .ttf 또는 .otf 파일을 지정하세요
font-invalid = { $path } 파일은 TrueType, OpenType(.ttf, .otf, .ttc) 글꼴이 아니거나 손상되었습니다
font-has-no-letters = { $path } 파일에는 글자의 윤곽선이 없습니다. 손상되었거나 비트맵, 이모지, 아이콘만 들어 있습니다
