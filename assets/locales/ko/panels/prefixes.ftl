## 키 패널.

panel-keys = 키
keys-promise = 키가 이름의 접두사별로 여기에 나타납니다.
keys-not-counted = 키는 이 패널이 열려 있을 때만 셉니다. Esc 키를 누르면 현재로 돌아갑니다.
keys-prefixes = 그룹 { $count }개
keys-more = … 외 { $count }개
keys-other = 기타
keys-prefix = 접두사
keys-keys = 키
keys-bytes = 크기
keys-hits = 적중
keys-no-ttl = 무기한
keys-hottest = 최다
keys-largest = 최대
keys-method = 적중률과 최다: 최근 읽기 { $reads }번 기준
keys-method-sampled = ≈ 표본 키 { $sampled }개 · 적중률과 최다: 최근 읽기 { $reads }번 기준
keys-sentence = 가장 큰 그룹은 { $name }입니다(전체 크기의 { $percent }%).

## 같은 내용을 글로.

keys-line = { $database }번 데이터베이스의 { $name }: 키 { $keys }, 바이트 { $bytes }, TTL 없음 { $endless }, 적중 { $hits }, 미스 { $misses }
keys-line-hottest = {"  "}최다 읽기: { $key }, { $reads }번
keys-line-largest = {"  "}최대 크기: { $key }, { $bytes }바이트
