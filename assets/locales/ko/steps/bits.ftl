## Steps of a string that is read as bits.

bits-changed = { $offset }번 비트는 { $byte }번 바이트의 { $place }번 자리에 있고, 이제 { $bit }입니다.
bits-unchanged = { $offset }번 비트는 { $byte }번 바이트의 { $place }번 자리에 있고, 이미 { $bit }입니다.
bits-read = { $offset }번 비트는 { $byte }번 바이트의 { $place }번 자리에 있고, 값은 { $bit }입니다.
bits-past-end = { $offset }번 비트는 문자열의 끝 너머에 있고, 그곳의 비트는 모두 0입니다.
bits-range-empty = 이 범위에는 문자열의 비트가 하나도 없습니다.
bits-counted = { JOSA($range, "비트", "를") } 한 번 훑어 1인 비트를 { $ones }개 찾았습니다.
bits-not-found = { $range }에는 값이 { $bit }인 비트가 없습니다.
bits-found-past-end = { $range }에는 0인 비트가 없으므로, 끝 바로 다음 비트가 첫 번째입니다.
bits-found = { $range }에서 값이 { $bit }인 첫 비트는 { $offset }번입니다.
bits-and = AND 연산은 모든 입력이 1인 자리를 켭니다. { bits-sources }에서 { $bytes }바이트를 만들었습니다.
bits-or = OR 연산은 하나라도 1인 자리를 켭니다. { bits-sources }에서 { $bytes }바이트를 만들었습니다.
bits-xor = XOR 연산은 1인 입력이 홀수 개인 자리를 켭니다. { bits-sources }에서 { $bytes }바이트를 만들었습니다.
bits-not = NOT 연산은 모든 비트를 뒤집습니다. { bits-sources }에서 { $bytes }바이트를 만들었습니다.
bits-field-read = { $range }의 { $kind } 값은 { $value }입니다.
bits-field-written = { $range }의 { $kind } 값이 바뀝니다: { $from } → { $to }.
bits-field-wrapped = { $range }의 { $kind } 값이 넘쳐서 한 바퀴 돕니다: { $from } → { $to }.
bits-field-saturated = { $range }의 { $kind } 값이 넘치게 되므로 한계인 { $to }에서 멈춥니다.
bits-field-failed = { $range }의 { $kind } 값이 넘치게 되므로 { $from } 그대로 둡니다.

bits-range =
    { $bits ->
        [1] { $first }번 비트
       *[other] { $first }~{ $last }번 비트
    }
bits-sources = 입력 { $sources }개

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-bits-bit =
    bit(offset)
    byte = offset / 8
    mask = 10000000 >> offset % 8
    읽기: byte AND mask
    켜기: byte OR mask
    끄기: byte AND NOT mask

code-bits-count =
    count(range)
    범위의 64비트마다:
      total += 1인 비트의 수

code-bits-find =
    find(bit)
    그 비트가 없는 64비트는 건너뛰기
    그다음 한 비트씩 확인

code-bits-combine =
    combine(sources)
    짧은 입력은 0 비트로 채우기
    모든 자리에 연산 적용

code-bits-field =
    field(type, offset)
    비트들을 수 하나로 읽기
    새 수 계산
    넘치면: 순환, 포화 또는 실패
    그 비트들을 다시 쓰기
