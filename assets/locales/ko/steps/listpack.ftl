## Steps of a listpack.

listpack-found = { $index }번 엔트리가 { $wanted }입니다. 찾았습니다.
listpack-passed = { $index }번 엔트리는 { $other }입니다. { JOSA($wanted, "값", "이") } 아니므로 계속 갑니다.
listpack-sorts-before = { $wanted }의 순서는 { $other }보다 앞입니다.
listpack-sorts-level = { $wanted }, { $other }의 순서는 같습니다.
listpack-sorts-after = { $wanted }의 순서는 { $other }보다 뒤입니다.
listpack-missing =
    { $compared ->
        [0] listpack 안이 비어 있으므로 { JOSA($wanted, "값", "은") } 없습니다.
       *[other] { $compared }번 비교하고 listpack의 끝에 닿았으므로 { JOSA($wanted, "값", "은") } 없습니다.
    }
listpack-reached =
    { $hops ->
        [0] { JOSA($element, "원소", "는") } 헤더 바로 뒤의 첫 엔트리여서 건너뛸 필요가 없습니다.
       *[other] 엔트리마다 크기가 달라, { $element }까지 가려면 앞에서부터 { value-hops } 건너뜁니다.
    }
listpack-reached-from-end =
    { $hops ->
        [0] { JOSA($element, "원소", "는") } 마지막 엔트리이고, 역방향 길이가 그 시작 위치를 알려 줍니다.
       *[other] { $element }까지 가려면 끝에서부터 역방향 길이를 따라 { value-hops } 건너뜁니다.
    }
listpack-inserted = { JOSA($element, "원소", "를") } { value-bytes }에 담습니다. { listpack-shift-right }.
listpack-pair-inserted = { $element }, { $value } 쌍을 { value-bytes }에 담습니다. { listpack-shift-right }.
listpack-replaced-by-larger = { $old }({ $was } B) 자리에 { $new }({ $size } B) 값을 씁니다. { listpack-shift-right }.
listpack-replaced-by-smaller = { $old }({ $was } B) 자리에 { $new }({ $size } B) 값을 씁니다. { listpack-shift-left }.
listpack-replaced = { $old }({ $size } B) 자리에 { $new }({ $size } B) 값을 씁니다. 다른 엔트리는 움직이지 않습니다.
listpack-removed =
    { $others ->
        [0] { JOSA($first, "원소", "를") } 잘라 내어 { $bytes }바이트가 빕니다. { listpack-shift-left }.
       *[other] { $first } 외 { $others }개를 잘라 내어 { $bytes }바이트가 빕니다. { listpack-shift-left }.
    }

# An entry takes at least two bytes, so one byte never shifts alone.
listpack-shift-right =
    { $shifted ->
        [0] 다른 엔트리는 움직이지 않습니다
       *[other] 뒤의 { $shifted }바이트가 오른쪽으로 밀립니다
    }
listpack-shift-left =
    { $shifted ->
        [0] 다른 엔트리는 움직이지 않습니다
       *[other] 뒤의 { $shifted }바이트가 왼쪽으로 당겨집니다
    }

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-listpack-find =
    find(text)
    엔트리마다 차례로:
      if entry == text: return entry
    return 없음

code-listpack-find-field =
    find(field)
    필드마다 (값은 건너뜀):
      field 값과 같으면: return 그 엔트리
    return 없음

code-listpack-find-member =
    find(member)
    멤버마다 (점수는 건너뜀):
      member 값과 같으면: return 엔트리
    return 없음

code-listpack-find-place =
    find_place(item)
    멤버와 점수의 쌍마다:
      if item <= 그 쌍: return 그 자리

code-listpack-seek =
    seek(index)
    가까운 쪽 끝에서 시작
    엔트리 길이만큼씩 index까지 건너뛰기

code-listpack-insert =
    insert(place, text)
    버퍼 늘리기
    place 뒤를 모두 오른쪽으로 밀기
    태그, 내용, 역방향 길이 쓰기

code-listpack-replace =
    replace(entry, text)
    크기가 다르면:
      뒤를 모두 옮기기
    그 자리에 새 엔트리 쓰기

code-listpack-remove =
    remove(entry)
    뒤를 모두 왼쪽으로 당기기
    버퍼 줄이기
