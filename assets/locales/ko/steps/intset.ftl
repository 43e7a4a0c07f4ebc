## Steps of an intset.

intset-found =
    { $candidates ->
        [1] 하나 남은 후보가 { $middle }입니다. 찾았습니다.
       *[other] 후보 { $candidates }개의 가운데가 { $middle }입니다. 찾았습니다.
    }
intset-look-left =
    { $candidates ->
        [1] 하나 남은 후보는 { $middle }입니다. { $wanted } 값이 더 작으므로 왼쪽을 봅니다.
       *[other] 후보 { $candidates }개의 가운데는 { $middle }입니다. { $wanted } 값이 더 작으므로 왼쪽을 봅니다.
    }
intset-look-right =
    { $candidates ->
        [1] 하나 남은 후보는 { $middle }입니다. { $wanted } 값이 더 크므로 오른쪽을 봅니다.
       *[other] 후보 { $candidates }개의 가운데는 { $middle }입니다. { $wanted } 값이 더 크므로 오른쪽을 봅니다.
    }
intset-missing = 남은 후보가 없습니다. { $wanted } 값은 멤버가 아니고, 들어간다면 { $index }번 인덱스입니다.
intset-not-an-integer = { JOSA($wanted, "값", "은") } 정수가 아니므로 intset에 있을 수 없습니다.
intset-too-wide = { $wanted } 값은 { $width }바이트에 들어가지 않아 멤버일 수 없습니다. 검색할 필요가 없습니다.
intset-widened = { $number } 값에는 { $to }바이트가 필요해, { value-members }의 배열을 각 { $from }바이트에서 { $to }바이트로 다시 씁니다.
intset-inserted =
    { $shifted ->
        [0] { $number } 값을 { $index }번 인덱스에 씁니다. 움직이는 멤버는 없습니다.
       *[other] { $number } 값을 { $index }번 인덱스에 씁니다. 더 큰 멤버 { $shifted }개가 오른쪽으로 밀립니다.
    }
intset-removed =
    { $shifted ->
        [0] { $number } 값을 지웁니다. 움직이는 멤버는 없습니다.
       *[other] { $number } 값을 지웁니다. 더 큰 멤버 { $shifted }개가 왼쪽으로 당겨집니다.
    }

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-intset-search =
    search(n)
    여기 있을 수 없는 n: return 없음
    후보가 남아 있는 동안:
      if n == 가운데 값: return 그 값
      n 값이 있을 절반만 남기기
    return 없음

code-intset-insert =
    insert(n)
    n의 폭이 멤버들보다 넓으면:
      모두 n의 폭으로 다시 쓰기
    더 큰 멤버를 오른쪽으로 밀고 n 쓰기

code-intset-remove =
    remove(n)
    더 큰 멤버를 왼쪽으로 당기기
    폭은 그대로 두기
