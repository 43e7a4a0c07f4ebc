## 여러 문장이 함께 쓰는 부분.

story-just-now = 방금
story-ago = { $time } 전
story-minutes = { $minutes }분
story-minutes-seconds = { $minutes }분 { $seconds }초
story-by = { $clients }의 { $command } 명령
story-by-within = { $clients }의 { $outer } 속 { $command } 명령
story-by-unknown = 어떤 명령
story-other-clients = 그 밖의 클라이언트
story-place-key = { $key } 키
story-place-database = { $number }번 데이터베이스
story-place-unknown = 다른 위치

## 한 장. $who는 "web의 SET 명령"처럼 항상 "명령"으로 끝납니다.

story-created = { JOSA($who, "", "이") } TTL 없이 만들었습니다.
story-created-ttl = { JOSA($who, "", "이") } 만들었습니다. TTL: { $ttl }.
story-wrote = { JOSA($who, "", "이") } 값을 바꿨습니다.
story-wrote-ttl = { JOSA($who, "", "이") } 값을 썼습니다. 새 TTL: { $ttl }.
story-wrote-drop = { JOSA($who, "", "이") } 덮어써서 TTL도 사라졌습니다.
story-wrote-drop-left = { JOSA($who, "", "이") } 덮어써서 남은 TTL({ $left })도 사라졌습니다.
story-retimed = { JOSA($who, "", "이") } TTL 값을 바꿨습니다: { $ttl }.
story-persisted = { JOSA($who, "", "이") } TTL 설정을 없앴습니다.
story-arrived = { JOSA($who, "", "이") } { $place }에서 TTL 없이 옮겨 왔습니다.
story-arrived-ttl = { JOSA($who, "", "이") } { $place }에서 옮겨 왔습니다. TTL: { $ttl }.
story-read = { JOSA($who, "", "이") } 읽었습니다.
story-missed = { JOSA($who, "", "이") } 찾지 못했습니다.
story-deleted = { JOSA($who, "", "이") } 삭제했습니다.
story-emptied = { JOSA($who, "", "이") } 마지막 원소를 꺼내 키도 삭제됐습니다.
story-flushed = { JOSA($who, "", "이") } 데이터베이스의 모든 키와 함께 삭제했습니다.
story-moved = { JOSA($who, "", "이") } { JOSA($place, "", "로") } 옮겼습니다.
story-expired = TTL 시간이 다 됐습니다.
story-expired-late = TTL 시간이 다 됐고, { $late } 뒤에 제거됐습니다.
story-evicted = { $who }에 공간이 필요해 축출됐습니다.
story-evicted-for = { JOSA($who, "", "이") } 쓴 { $key } 때문에 한도({ $limit })를 넘어, 이후 명령 전에 { $policy } 정책이 { $why } 축출했습니다.
story-evicted-after = { $who } 뒤에 한도({ $limit })를 넘어, { $policy } 정책이 { $why } 축출했습니다.
story-evicted-by-setting = { $who } 때문에 한도({ $limit })를 넘어, { $policy } 정책이 { $why } 축출했습니다.
story-evicted-over = 메모리가 한도({ $limit })를 넘어, { $policy } 정책이 { $why } 축출했습니다.
story-why-lru = 가장 오래 쓰지 않은 이 키를
story-why-lrm = 가장 오래 바뀌지 않은 이 키를
story-why-lfu = 가장 적게 쓴({ $uses }회) 이 키를
story-why-ttl = 만료가 가장 가까운 이 키를
story-why-pool = 표본 중 최적({ $score })인 이 키를
story-why-random = 무작위로 이 키를
story-repeated = { $once } 모두 { $count }번이며, 마지막은 { $last }입니다.
story-chosen = ({ $when }) { $told }

## 생애선. 이름표는 12칸까지입니다.

story-title = 내력
story-now = 지금
story-no-ttl = TTL 없음
story-label-created = 생성
story-label-arrived = 옮겨 옴
story-label-wrote = 변경
story-label-retimed = 새 TTL
story-label-dropped = TTL 사라짐
story-label-read = 읽기
story-label-missed = 미스
story-label-deleted = 삭제
story-label-emptied = 비어서 삭제
story-label-flushed = 전체 삭제
story-label-renamed = 이름 변경
story-label-moved = 이동
story-label-expired = 만료
story-label-evicted = 축출
story-label-gone = 사라짐

## 키가 어떻게 됐는지. 키 이름 뒤에 옵니다.

story-absent = 없는 키
story-fate-expired = { $when } 만료
story-fate-evicted = { $when } 축출
story-fate-evicted-by = { $when } { $who } 때문에 축출
story-fate-evicted-after = { $when } 축출({ $who } 뒤에 한도 초과)
story-fate-deleted = { $when } { JOSA($who, "", "이") } 삭제
story-fate-moved = { $when } { JOSA($who, "", "이") } { JOSA($place, "", "로") } 옮김
story-miss = { $key }: { $fate }

## 내력이 알려 줄 수 없는 것과, 글로 쓴 내력.

story-elsewhere = { $number }번 데이터베이스에 이 이름이 쓰였습니다: SELECT { $number }
story-kept-since = { $when }보다 앞선 일은 기록에서 지워졌을 수 있습니다.
story-heading = 내력:
story-line = {"  "}{ $number }. ({ $when }) { $told }

## 한 장의 순간으로 가기.

directive-visit = 열려 있는 키의 내력에서 N번 장의 순간으로 갑니다. N 없이 쓰면 선택한 장으로 갑니다.
visit-nothing-open = 열린 내력이 없습니다. 먼저 :inspect KEY 지시어를 쓰세요.
visit-no-chapter = 이 내력에는 { $number }번 장이 없습니다.
visit-no-story = 이 키에는 아무 일도 없었으므로 갈 순간이 없습니다.
hint-visit = Enter 이동
hint-chapter = Shift-←→ 선택
legend-lifeline = 키의 생애선에서 쓰기, 읽기, 새 TTL, 삭제입니다.
