## What :inspect prints where there are no panels.

inspect-missing = { JOSA($key, "키", "는") } { $database }번 데이터베이스에 없습니다.
inspect-gone = { JOSA($key, "키", "는") } 이제 키 공간에 없습니다.
inspect-key = { JOSA($key, "키", "는") } { $database }번 데이터베이스에 있습니다. 타입은 { $kind }, 인코딩은 { $encoding }입니다.
inspect-string = {"  "}값은 { $value }입니다.
inspect-elements = {"  "}값의 원소는 { $count }개이고, 앞부분은 다음과 같습니다: { $first }
inspect-memory = {"  "}키는 { $key_bytes }바이트, 값은 { $value_bytes }바이트입니다. used_memory에는 { $charged }바이트로 잡힙니다.
inspect-bucket = {"  "}{ $function } 해시는 { $hash }이므로, 버킷 { $buckets }개 중 { $bucket }번에 들어갑니다.
inspect-old-bucket = {"  "}{ $function } 해시는 { $hash }이므로, 옛 배열의 버킷 { $buckets }개 중 { $bucket }번에 들어갑니다. 리해시가 아직 옮기지 않았습니다.
inspect-chain = {"  "}체인의 노드 { $length }개 중 { $number }번째입니다. 앞: { $previous }, 뒤: { $next }.
inspect-no-link = 없음
inspect-listed = {"  "}LRU 리스트에서 더 최근의 이웃: { $newer }, 더 오래된 이웃: { $older }.
inspect-counted = {"  "}사용 횟수가 { $uses }회인 빈도 버킷에 있습니다.
inspect-idle = {"  "}표본으로 뽑히면 유휴 시간은 { $seconds }초로 나옵니다.
inspect-counter = {"  "}표본으로 뽑히면 빈도 카운터는 { $counter }입니다.
inspect-in-line = {"  "}이보다 먼저 축출될 키는 { $candidates }개 중 { $ahead }개입니다.
inspect-not-in-line = {"  "}지금 정책에서는 축출 순서에 들지 않습니다.
inspect-no-ttl = {"  "}TTL 값이 없습니다.
inspect-ttl = {"  "}{ $time } 뒤에 만료됩니다.
inspect-overdue = {"  "}{ $time } 전에 수명이 다했지만 아직 지워지지 않았습니다.
inspect-record = {"  "}레코드가 { $records }개인 TTL 힙의 { $index }번 인덱스에 있습니다.
inspect-some-record = {"  "}TTL 힙의 레코드 { $records }개 중 하나입니다.
