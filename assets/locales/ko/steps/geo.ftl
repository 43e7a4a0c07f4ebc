## Steps of a geohash, and of a search by place.

geo-world-halved = 세계를 반씩 나눕니다. { $place }: { geo-east-or-west }, { geo-north-or-south }입니다.
geo-quarter-halved = 그 조각을 또 나눕니다. { $place }: { geo-east-or-west }, { geo-north-or-south }입니다.
geo-encoded = 26번 나누면 { $place }의 칸은 폭이 0.6 m 이하이고, 그 52비트의 값은 { $score }입니다.
geo-stored = { JOSA($place, "장소", "는") } 정렬 집합의 평범한 멤버이고, 비트를 엇갈려 놓은 { $score } 값이 점수입니다.
geo-decoded = { $place }의 점수를 경도와 위도 비트로 나누면, 중심이 { $longitude }, { $latitude }인 칸이 나옵니다.
geo-spelled = { JOSA($place, "장소", "를") } ±85° 대신 ±90°까지인 지도에서 다시 인코딩합니다. 5비트가 한 글자입니다: { $letters }.
geo-covered = { $bits }비트만 남기면 칸은 { $width } × { $height }입니다. 영역은 중심 둘레의 9칸 중 { $cells }칸에 닿을 수 있습니다.
geo-cell-opened =
    { $bearing ->
        [north] 북쪽 칸은
        [northeast] 북동쪽 칸은
        [east] 동쪽 칸은
        [southeast] 남동쪽 칸은
        [south] 남쪽 칸은
        [southwest] 남서쪽 칸은
        [west] 서쪽 칸은
        [northwest] 북서쪽 칸은
       *[centre] 중심이 든 칸은
    } 정렬 집합의 한 범위입니다. 점수는 { $first }부터 { $last }까지입니다.
geo-inside = { $place }까지는 { $distance }입니다. 영역 안이므로 남깁니다.
geo-outside = { $place }까지는 { $distance }입니다. 칸 안이지만 영역 밖입니다.
geo-searched = 장소 { $places }곳 중 { $measured }곳의 거리를 재어, 영역 안에서 { $found }곳을 찾았습니다.

geo-east-or-west =
    { $east ->
        [1] { $longitude }의 동쪽이므로 비트 1
       *[0] { $longitude }의 서쪽이므로 비트 0
    }
geo-north-or-south =
    { $north ->
        [1] { $latitude }의 북쪽이므로 비트 1
       *[0] { $latitude }의 남쪽이므로 비트 0
    }
geo-meters = { $meters } m
geo-kilometers = { $kilometers } km

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-geo-encode =
    geohash(longitude, latitude)
    26번 반복:
      칸을 가로세로로 반씩 나누기
      비트 추가: 동쪽? 그다음 북쪽?
    score = 그 52비트
    ZADD key score member

code-geo-decode =
    position(member)
    bits = ZSCORE key member
    경도와 위도에 번갈아 나눠 주기
    return 그 칸의 중심

code-geo-search =
    search(centre, shape)
    영역에 맞는 칸 크기 고르기
    중심의 칸과 둘레 8칸마다:
      그 칸의 점수 범위 읽기
      영역 안의 장소만 남기기
    return 남긴 장소

code-geo-spell =
    geohash_text(member)
    point = position(member)
    위도 ±90° 기준으로 다시 나누기
    5비트마다 한 글자로 쓰기
