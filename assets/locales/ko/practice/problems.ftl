## The problems of `keyglass practice`. A title names a kind of problem. A statement has at most
## three rows of 78 columns, and a question two. The words none, stop, down, head, tail, nil and
## error are what a student types, so they stay as they are.

topic-buckets = 해싱: 키의 버킷, 체인을 따라가는 검색, 체인의 변화
topic-resize = 테이블이 커지고 작아지는 때와 각 키가 가는 곳
topic-eviction = LRU: 리스트의 순서와 포인터, 축출되는 키
topic-lfu = LFU: 사용 횟수 세기, 동점 처리, 축출되는 키
topic-heap = 만료 시각의 힙: 올리고 내릴 때의 교환, 배열
topic-ttl = 명령과 시간이 키의 TTL 값에 미치는 영향
topic-probing = 개방 주소법: 검색의 탐사 하나하나와 묘비
topic-skiplist = 검색의 이동 하나하나와 삭제로 바뀌는 포인터
topic-transactions = 두 클라이언트의 MULTI, EXEC, WATCH 명령과 오류의 영향

## buckets

title-bucket = 버킷 찾기
state-bucket = 키의 버킷은 해시 mod 버킷 수, 곧 해시를 버킷 수로 나눈 나머지입니다.
ask-bucket = { JOSA($key, "키", "는") } 몇 번 버킷에 들어갈까요?

title-search = 검색 따라가기
state-search = 키의 버킷은 해시를 버킷 수로 나눈 나머지입니다. 검색은 키를 찾거나 체인이 끝날 때까지, 그 버킷의 체인을 첫 노드부터 따라갑니다.
ask-search = { JOSA($key, "키", "를") } 검색할 때 살펴보는 노드를 순서대로 적으세요.

title-chain = 체인 바꾸기
state-chain = 키의 버킷은 해시를 버킷 수로 나눈 나머지입니다. 새 키는 체인의 맨 앞에 들어가고, 이미 있는 키는 제자리에 남습니다. 여기서는 테이블이 커지지 않습니다.
ask-chain = 이 명령들을 실행한 뒤 { $bucket }번 버킷에 든 키를 앞에서부터 적으세요.

## resize

title-growth = 언제 커질까?
state-growth = 적재율은 키의 수를 버킷 수로 나눈 값입니다. 이 테이블은 적재율이 { $load }보다 커지는 순간 늘어납니다.
ask-growth = 테이블을 처음으로 커지게 하는 명령은 무엇일까요? 그 명령의 키를 적으세요.

title-shrinking = 언제 작아질까?
state-shrinking = 적재율은 키의 수를 버킷 수로 나눈 값입니다. 이 테이블은 삭제로 적재율이 1/8 이하가 되는 순간 줄어듭니다.
ask-shrinking = 테이블을 처음으로 작아지게 하는 명령은 무엇일까요? 그 명령의 키를 적으세요.

outcome-table = { $command } 뒤에는 버킷 { $size }개에 키가 { $keys }개 있습니다.

title-moves = 키 하나씩 옮기기
state-moves = 키가 하나 더 들어와 테이블이 커졌습니다. 리해시를 직접 해 보세요. 키의 버킷은 해시를 버킷 수로 나눈 나머지입니다.
ask-move = { JOSA($key, "키", "는") } 새 배열의 몇 번 버킷으로 갈까요?

reason-moved = { $key }의 해시는 { $hash }이고, { $hash } mod { $size } = { $to }입니다. 그래서 옛 { $from }번 버킷에서 새 { $to }번 버킷으로 갑니다.

title-movers = 버킷이 바뀌는 키는?
state-movers = 키의 버킷은 해시를 버킷 수로 나눈 나머지입니다. 새 키가 먼저 이 버킷 8개 중 하나에 들어가고, 그다음에 버킷이 16개로 늘어납니다.
ask-movers = 테이블이 커질 때 버킷 번호가 바뀌는 키는 무엇일까요? 새 키도 포함합니다.

## eviction

title-victim = 축출 대상 맞히기
state-victim = 메모리가 가득 찼고, 키는 모두 크기가 같습니다. 키를 읽거나 쓰면 리스트의 맨 앞으로 갑니다. 새 키가 맨 앞에 들어간 다음, 가장 오래 쓰이지 않은 키가 축출됩니다.
ask-victim = { $key }의 자리를 내려고 어느 키가 축출될까요?

title-order = 순서 따라가기
ask-order = 이 명령들을 실행한 뒤의 리스트를 head부터 tail 쪽으로 적으세요.

title-large-value = 큰 값의 자리 내기
state-large-value = 메모리가 가득 찼습니다. 키마다 값과 합쳐 { $each }바이트이고, { JOSA($key, "키", "는") } { $bytes }바이트가 됩니다. 키를 읽거나 쓰면 맨 앞으로 갑니다. 모두 들어갈 때까지 가장 오래 쓰이지 않은 키부터 축출됩니다.
ask-victims = 이 명령들이 축출하는 키를 순서대로 적으세요.

title-pointers = 포인터 하나씩 쓰기
state-pointers = { JOSA($key, "키", "를") } 읽어 맨 앞으로 옮깁니다. 포인터 여섯 개를 직접 써 보세요. 두 번은 제자리에서 빼내는 데, 네 번은 head 뒤에 잇는 데 씁니다.
ask-prev-next = 쓰기 1/6. next 포인터 하나가 { JOSA($key, "키", "를") } 건너뛰어야 합니다. 누구의 포인터이고, 어디를 가리켜야 할까요?
ask-next-prev = 쓰기 2/6. prev 포인터 하나가 { JOSA($key, "키", "를") } 건너뛰어야 합니다. 누구의 포인터이고, 어디를 가리켜야 할까요?
ask-node-prev = 쓰기 3/6. { $key }의 prev 포인터를 씁니다. 포인터의 주인과 가리킬 곳을 적으세요.
ask-node-next = 쓰기 4/6. { $key }의 next 포인터를 씁니다. 포인터의 주인과 가리킬 곳을 적으세요.
ask-first-prev = 쓰기 5/6. { $key }의 새 자리에 맞지 않는 prev 포인터가 하나 남았습니다. 누구의 포인터이고, 어디를 가리켜야 할까요?
ask-head-next = 쓰기 6/6. 틀린 next 포인터가 하나 남았습니다. 누구의 포인터이고, 어디를 가리켜야 할까요?

## lfu

state-lfu = 메모리가 가득 찼습니다. GET 명령은 키를 사용 횟수가 하나 더 많은 버킷의 끝으로 옮깁니다. 새 키의 사용 횟수는 1회입니다. 새 키는 횟수가 가장 적은 버킷의 첫 키를 축출하되, 자신은 축출하지 않습니다.
title-lfu-victim = 축출 대상 맞히기
title-lfu-bucket = 사용 횟수 세기
ask-lfu-bucket = 이 명령들을 실행한 뒤 사용 횟수가 { $uses }회인 키를 앞에서부터 적으세요.
title-lfu-victims = 축출 대상 모두 맞히기

## heap

title-sift-up = 위로 올리기
state-sift-up = 어떤 레코드도 부모보다 먼저 만료되면 안 됩니다. { $key }의 레코드를 배열 끝에 넣었습니다. 이 레코드를 위로 올려 보세요.
title-sift-down = 아래로 내리기
state-sift-down = 어떤 레코드도 부모보다 먼저 만료되면 안 됩니다. { JOSA($key, "키", "가") } 만료되어 맨 위에서 빠지고, 마지막 레코드가 그 자리에 왔습니다. 이 레코드를 아래로 내려 보세요.
ask-swap = { JOSA($key, "키", "는") } 이제 어느 레코드와 자리를 바꿀까요? 그대로 있다면 답은 stop입니다.

title-array = 배열 예측하기
state-array = 어떤 레코드도 부모보다 먼저 만료되면 안 됩니다. 새 레코드는 배열 끝에 들어가 위로 올라갑니다. 맨 위가 만료되어 빠지면, 마지막 레코드가 그 자리에 와서 아래로 내려갑니다.
ask-array = 이 명령들을 실행한 뒤 배열에 든 키를 0번 인덱스부터 적으세요.

## ttl

state-ttl = 그림은 키마다 남은 수명이고, 시계는 :wait에서만 흐릅니다. EXPIRE, EX 값은 지금부터 셉니다. PERSIST 명령과, EX도 KEEPTTL도 없는 SET 명령은 TTL 값을 없애고, 다른 명령은 유지합니다. 수명이 다한 키는 사라집니다.
title-time-left = 얼마나 남았을까?
ask-ttl = 마지막 명령의 응답은 무엇일까요? TTL 명령은 { $key }의 남은 초를 답하고, TTL 값이 없으면 -1, 키가 없으면 -2입니다.
title-survivors = 남는 키는?
ask-survivors = 이 명령들을 실행한 뒤에도 남아 있는 키는 무엇일까요?
title-expiry-order = 만료되는 순서는?
ask-expiry-order = 만료되는 키를 순서대로 적으세요. 만료되지 않는 키는 뺍니다.

outcome-no-key = { JOSA($key, "키", "가") } 이미 없어서 { $command } 명령은 아무 일도 하지 않습니다.
outcome-no-ttl = { $command } 뒤에 { $key }에는 TTL 값이 없습니다.
outcome-ttl = { $command } 뒤에 { $key }의 수명은 { $seconds }초 남습니다.

## probing

title-slot = 슬롯 찾기
title-reuse = 지우고 넣기
state-slot = 필드의 홈은 해시 mod 8입니다. 새 필드는 홈부터 살펴 처음 만나는 빈 슬롯이나 묘비에 들어가고, 7번 슬롯 다음은 0번입니다. 필드를 지우면 묘비가 남습니다.
ask-slot = { JOSA($field, "필드", "는") } 몇 번 슬롯에 들어갈까요?

title-probes = 슬롯 하나씩 탐사하기
state-probes = 검색을 직접 해 보세요. 필드의 홈인 해시 mod 8에서 시작해 선형 탐사를 합니다. 묘비는 필드가 지워진 슬롯의 표시입니다.
ask-first-probe = { JOSA($field, "필드", "를") } 검색할 때 가장 먼저 보는 슬롯은 몇 번일까요?
ask-next-probe = { JOSA($field, "필드", "를") } 찾아 { $slot }번 슬롯까지 보았습니다. 다음은 몇 번일까요? 검색이 끝났다면 답은 stop입니다.

## skiplist

title-hops = 한 칸씩 움직이기
title-path = 검색 경로 따라가기
state-hops = 점수가 { $score }인 { $member }의 자리를 head의 맨 위에서부터 찾습니다. 포인터가 { $score }보다 낮은 점수로 이어질 때만 따라가고, 아니면 한 레벨 내려갑니다.
ask-hop = 지금 { $node }의 레벨 { $level }에 있습니다. 어느 멤버로 갈까요? 내려간다면 답은 down입니다.
ask-last-hop = 지금 { $node }의 레벨 1에 있습니다. 어느 멤버로 갈까요? 멈춘다면 답은 stop입니다.
ask-path = 검색이 옮겨 가는 멤버를 순서대로 적으세요.

title-removal = 레벨 고쳐 잇기
state-removal = 멤버를 지우면 그 탑이 닿는 모든 레벨에서 빠집니다. 그 레벨마다 앞쪽 포인터 하나가 다른 곳을 가리켜야 합니다.
ask-removal = { JOSA($member, "멤버", "를") } 지울 때 앞쪽 포인터가 바뀌는 탑은 무엇일까요? head도 포함합니다.

## transactions

state-accounts = 처음에 { $key }의 값은 { $value }, { $other }의 값은 { $other_value }입니다. 두 클라이언트가 이 명령들을 보내고, 서버는 번호 순서대로 받습니다.
title-race = 키를 둘러싼 경쟁
title-failure = 명령이 실패하면
ask-value = 마지막 GET { $key } 명령의 응답은 무엇일까요?
title-server = 서버가 되어 보기
ask-reply = { $client }의 { $command } 명령에 무엇이라고 응답할까요?
ask-exec-reply = { $client }의 EXEC 명령에 무엇이라고 응답할까요? 큐가 실행된다면 그 안에 든 명령의 응답을 적으세요.

## Any explanation.

practice-replies = { $command }의 응답은 { $reply }입니다.
practice-waited = { $seconds }초가 지났습니다.
