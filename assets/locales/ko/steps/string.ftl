## Steps of a string.

string-added = { $from } + { $by } = { $to }. 숫자 글자가 아니라 수 그대로 저장합니다.
string-subtracted = { $from } - { $by } = { $to }. 숫자 글자가 아니라 수 그대로 저장합니다.
string-float-added = 합은 { $sum }입니다. 전용 인코딩은 정수에만 있으므로 텍스트로 저장합니다.
string-doubled =
    { $header ->
        [0] { $bytes }바이트가 필요한데 용량은 { $had }뿐이어서, 필요한 양의 두 배인 { $room }만큼 잡습니다.
       *[other] { $bytes }바이트가 필요한데 용량은 { $had }뿐이어서, 필요한 양의 두 배인 { $room }만큼 잡습니다. 헤더는 { $header }바이트로 늘어납니다.
    }
string-grew =
    { $header ->
        [0] { $bytes }바이트가 필요한데 용량은 { $had }뿐이어서, 1 MiB 더 많은 { $room }만큼 잡습니다.
       *[other] { $bytes }바이트가 필요한데 용량은 { $had }뿐이어서, 1 MiB 더 많은 { $room }만큼 잡습니다. 헤더는 { $header }바이트로 늘어납니다.
    }
string-created = 새 키이므로 여유 공간 없이, 값이 0인 바이트 { $zeros }개로 시작합니다.
string-padded = 끝 너머에 쓰므로 문자열에 값이 0인 바이트 { $zeros }개가 붙습니다.
string-nothing-written = 쓸 바이트가 없습니다.
string-appended-after-growing = { $bytes }바이트를 더 담으려고 문자열을 늘렸습니다. 여유는 이제 { string-spare }입니다.
string-appended = { $bytes }바이트를 새로 할당하지 않고 여유 공간에 넣었습니다. 남은 여유는 { string-spare }입니다.
string-written-after-growing = { string-range }까지 담으려고 문자열을 늘렸습니다. 여유는 이제 { string-spare }입니다.
string-overwritten = { string-range }에 데이터를 제자리에서 덮어씁니다.
string-range-empty = 이 범위에는 문자열의 바이트가 하나도 없습니다.
string-sliced = 응답은 { string-range }의 사본입니다. 나머지는 읽지 않습니다.
string-number-measured = { $number } 값은 수로 저장되어 있고, 글자로 풀어 쓰면 { value-bytes }입니다.
string-measured = 헤더에 { value-bytes }라고 적혀 있으므로 셀 필요가 없습니다.
string-aligned = 표에서 바이트 { $first } × { $second }쌍을 비교해 공통된 { $bytes }바이트를 찾습니다.

string-spare = { $spare }바이트
string-range =
    { $bytes ->
        [1] { $first }번 바이트
       *[other] { $first }~{ $last }번 바이트
    }

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-string-add =
    add(key, amount)
    number = 값, 없으면 0
    범위를 넘는 합은 거부
    number + amount 저장

code-string-write =
    write(offset, data)
    needed = offset + data의 길이
    if needed > alloc:
      alloc = needed + min(needed, 1 MiB)
    빈 곳은 0 바이트로 채우기
    data 복사, len 갱신

code-string-read =
    read(start, end)
    len = header.len
    len 안에서 start부터 end까지 복사

code-string-lcs =
    lcs(a, b)
    a의 바이트와 b의 바이트 쌍마다:
      같으면: cell = 대각선 칸 + 1
      다르면: cell = max(위, 왼쪽)
    마지막 칸에서 거슬러 가기
