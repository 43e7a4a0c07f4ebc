## Steps between sets.

set-smallest = { JOSA($key, "키", "가") } 멤버 { $members }개로 가장 작은 집합이므로 이 집합을 훑습니다.
set-in-all = { JOSA($member, "멤버", "는") } 모든 집합에 있으므로 남깁니다.
set-not-in-all = { JOSA($member, "멤버", "는") } 한 집합에 없으므로 뺍니다.
set-in-no-other = { JOSA($member, "멤버", "는") } 다른 어느 집합에도 없으므로 남깁니다.
set-in-another = { JOSA($member, "멤버", "는") } 다른 집합에 있으므로 뺍니다.
set-subtracting = 다른 집합들은 { value-members }뿐이어서, 첫 집합을 복사한 뒤 그것들을 지우는 편이 빠릅니다.
set-intersected = { value-sets } 중 가장 작은 것을 훑어 공통 멤버 { $members }개를 찾았습니다.
set-united = 집합 { $sets }개를 모두 새 집합에 넣으니 멤버 { $members }개가 되었습니다.
set-subtracted = { value-sets } 중 첫 집합에서 나머지를 빼니 멤버 { $members }개가 남았습니다.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-set-intersect =
    intersect(sets)
    가장 작은 집합의 멤버마다:
      나머지에 모두 있으면: 남기기
    return 남긴 멤버

code-set-unite =
    unite(sets)
    모든 집합의 멤버마다:
      새 집합에 넣기
    return 새 집합

code-set-subtract =
    subtract(first, others)
    멤버마다 others에서 찾아보거나
    first 복사본에서 그 멤버들 지우기
    return 남은 멤버

code-set-subtract-by-lookup =
    subtract(first, others)
    첫 집합의 멤버마다:
      다른 집합에 없으면: 남기기
    return 남긴 멤버
