## Steps of a HyperLogLog.

hyperloglog-hashed = { $element }의 해시가 { $register }번 레지스터를 고릅니다. 나머지 비트는 0 비트 { $zeros }개로 끝나므로 랭크는 { $rank }입니다.
hyperloglog-raised = { $register }번 레지스터가 { $from }에서 { $rank }까지 오릅니다. 원소 자체는 저장하지 않습니다.
hyperloglog-kept = { $register }번 레지스터는 이미 { $holds }이므로, 랭크가 { $rank }인 원소로는 바뀌지 않습니다.
hyperloglog-dense-for-size = hll-sparse-max-bytes 한도가 { $limit }바이트여서 { value-bytes }짜리 밀집 형식으로 바꿉니다.
hyperloglog-dense-for-rank = 희소 형식에는 랭크 { $rank } 값을 담을 수 없어 { value-bytes }짜리 밀집 형식으로 바꿉니다.
hyperloglog-dense-for-merge = 입력 중 하나가 밀집 형식이어서 { value-bytes }짜리 밀집 형식으로 바꿉니다.
hyperloglog-added = { value-elements } 중 { $raised }개가 레지스터를 올렸습니다.
hyperloglog-estimated = 레지스터 { $registers }개 중 { $used }개가 쓰였고, 그 값으로 구한 추정치는 { $estimate }입니다.
hyperloglog-remembered = 지난번에 센 뒤로 바뀐 레지스터가 없어, 헤더에 적어 둔 값을 씁니다: { $estimate }.
hyperloglog-union-estimated = { value-sketches }에서 레지스터마다 가장 큰 값을 골라 구한 추정치는 { $estimate }입니다.
hyperloglog-merged = { value-sketches }에서 레지스터마다 가장 큰 값을 골라, 레지스터 { $raised }개가 올랐습니다.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-hyperloglog-add =
    add(element)
    index = hash(element)의 하위 14비트
    rank = 1 + 이어지는 0의 개수
    if register[index] >= rank: return
    희소 형식에 못 담으면: 밀집으로 변환
    register[index] = rank

code-hyperloglog-count =
    count()
    헤더에 적혀 있으면: return 그 값
    레지스터를 값별로 세기
    그 조화 평균으로 추정

code-hyperloglog-merge =
    union(sketches)
    레지스터 16,384개마다:
      모든 입력 중 가장 큰 값 남기기
