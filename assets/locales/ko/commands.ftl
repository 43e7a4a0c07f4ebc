## What each command does, for hints, HELP and the command reference.

command-parent = 하위 명령으로 이어집니다.

## Bitmaps

command-bitfield = 문자열 안의 u4, i16 같은 정수를 읽고 씁니다. 오프셋 #n 표기는 그 폭의 n번째입니다.
command-bitfield-ro = BITFIELD처럼 문자열 안의 정수를 읽되, 쓰지는 않습니다.
command-setbit = 문자열의 비트 하나를 바꾸고 이전 비트를 돌려줍니다. 필요하면 문자열을 늘립니다.
command-getbit = 문자열의 비트 하나를 돌려줍니다. 끝을 넘은 비트는 모두 0입니다.
command-bitcount = 값이 1인 비트를 셉니다.
command-bitpos = 값이 0인, 또는 1인 첫 비트를 찾습니다.
command-bitop = 문자열들을 비트 단위로 연산해 결과를 저장합니다.

## Config

command-config-get = 이름이 패턴에 맞는 설정을 돌려줍니다.
command-config-set = 데이터를 둔 채 설정을 바꿉니다. 모두 바꾸거나 하나도 바꾸지 않습니다.
command-config-resetstat = INFO stats의 카운터를 초기화합니다.
command-config-help = CONFIG의 하위 명령을 나열합니다.

## Connection

command-client-id = 이 클라이언트의 번호를 돌려줍니다. 번호는 다시 쓰지 않습니다.
command-client-getname = 이 클라이언트의 이름을 돌려줍니다.
command-client-setname = CLIENT LIST, 로그, 클라이언트 패널에 나올 이름을 정합니다.
command-client-setinfo = 이 클라이언트가 쓰는 라이브러리를 기록합니다.
command-client-info = 이 클라이언트의 정보를 보여 줍니다.
command-client-list = 클라이언트마다 한 줄씩 정보를 보여 줍니다.
command-client-kill = 모든 조건에 맞는 네트워크 연결을 끊습니다.
command-client-unblock = 다른 클라이언트의 대기를 끝냅니다.
command-client-reply = 이 클라이언트의 응답을 끄거나 켜거나, 다음 하나를 건너뜁니다.
command-client-no-evict = 아무것도 바꾸지 않습니다. keyglass에서는 클라이언트를 축출하지 않습니다.
command-client-no-touch = ON 옵션을 거부합니다. 누가 읽든 최근 사용 기록이 갱신됩니다.
command-client-help = CLIENT의 하위 명령을 나열합니다.
command-ping = PONG 또는 받은 메시지로 답합니다.
command-echo = 받은 메시지로 답합니다.
command-select = 이 클라이언트를 데이터베이스 16개 중 하나로 옮깁니다.
command-hello = RESP2, RESP3 중 하나를 고르고 서버 정보를 보여 줍니다.
command-auth = 서버의 비밀번호를 댑니다. 사용자는 `default`뿐입니다.
command-reset = 트랜잭션, 감시, 구독, 대기를 없애 이 클라이언트를 처음 상태로 돌립니다.
command-quit = 연결을 닫습니다.

## Expiry

command-expire = 키의 수명을 초 단위로 정합니다. 0 이하이면 바로 삭제합니다.
command-pexpire = 키의 수명을 밀리초 단위로 정합니다.
command-expireat = 키의 만료 시각을 1970년부터 센 초로 정합니다.
command-pexpireat = 키의 만료 시각을 1970년부터 센 밀리초로 정합니다.
command-ttl = 키의 남은 수명(초)입니다. TTL 없는 키는 -1, 없는 키는 -2입니다.
command-pttl = 키의 남은 수명을 밀리초로 돌려줍니다.
command-expiretime = 키의 만료 시각을 1970년부터 센 초로 돌려줍니다.
command-pexpiretime = 키의 만료 시각을 1970년부터 센 밀리초로 돌려줍니다.
command-persist = 키의 TTL 값을 없앱니다.

## Geo

command-geoadd = 지오해시를 점수로 삼아 정렬 집합에 장소를 넣습니다.
command-geopos = 장소의 경도와 위도를 돌려줍니다.
command-geohash = 위도 ±90° 기준으로 다시 인코딩한 표준 지오해시를 돌려줍니다.
command-geodist = 두 장소의 거리를 돌려줍니다. 기본 단위는 미터입니다.
command-geosearch = 원이나 사각형 안의 장소를 나열합니다. 단위는 M, KM, FT, MI입니다.
command-geosearchstore = 원이나 사각형 안의 장소, 또는 그 거리를 저장합니다.
command-georadius = 한 점 둘레의 장소를 나열하거나 저장합니다. 지금은 GEOSEARCH 명령을 씁니다.
command-georadius-ro = 한 점 둘레의 장소를 나열합니다. 지금은 GEOSEARCH 명령을 씁니다.
command-georadiusbymember = 멤버 둘레의 장소를 나열하거나 저장합니다. 지금은 GEOSEARCH 명령을 씁니다.
command-georadiusbymember-ro = 멤버 둘레의 장소를 나열합니다. 지금은 GEOSEARCH 명령을 씁니다.

## Hashes

command-hget = 필드의 값을 돌려줍니다.
command-hmget = 여러 필드의 값을 돌려줍니다.
command-hexists = 해시에 그 필드가 있는지 알려 줍니다.
command-hstrlen = 필드 값의 바이트 수를 셉니다.
command-hlen = 해시의 필드를 셉니다.
command-hgetall = 모든 필드를 값과 함께 돌려줍니다.
command-hkeys = 해시의 필드를 나열합니다.
command-hvals = 해시의 값을 나열합니다.
command-hrandfield = 필드를 임의로 골라 돌려줍니다. 개수가 음수이면 중복을 허용합니다.
command-hscan = 필드 몇 개와, 이어서 읽을 커서를 돌려줍니다.
command-hset = 해시의 필드를 설정하고, 새로 생긴 필드를 셉니다.
command-hmset = HSET 명령의 옛 형태로, 응답은 OK입니다.
command-hsetnx = 해시에 그 필드가 없을 때만 설정합니다.
command-hdel = 필드를 삭제합니다. 마지막 필드를 지우면 키도 사라집니다.
command-hincrby = 필드의 정수에 수를 더합니다. 없는 필드는 0부터 시작합니다.
command-hincrbyfloat = 필드의 수에 소수도 될 수 있는 수를 더합니다.

## Hyperloglog

command-pfadd = HyperLogLog에 원소를 알립니다. 레지스터가 바뀌면 응답은 1입니다.
command-pfcount = 키들에 넣은 서로 다른 원소의 수를 추정합니다.
command-pfmerge = 여러 HyperLogLog에서 본 원소를 하나로 합칩니다.

## Info

command-info = 서버, 클라이언트, 메모리, 영속성, 통계, 키 공간을 보고합니다.

## Introspection

command-object-encoding = 키의 값을 담은 구조의 이름을 알려 줍니다.
command-object-idletime = 키를 마지막으로 쓴 뒤 지난 시간을 초로 돌려줍니다.
command-object-freq = 키의 LFU 카운터입니다. maxmemory-samples 값이 0이면 정확한 사용 횟수입니다.
command-object-refcount = 값의 참조 수입니다. 값을 공유하지 않으므로 늘 1입니다.
command-object-help = OBJECT의 하위 명령을 나열합니다.
command-memory-usage = 키가 used_memory에 더하는 바이트 수를 돌려줍니다.
command-memory-help = MEMORY의 하위 명령을 나열합니다.

## Keys

command-del = 키를 삭제하고, 실제로 있던 키를 셉니다.
command-unlink = 키를 삭제합니다. Redis 서버와 달리 큰 값도 같은 스레드에서 해제합니다.
command-exists = 최근 사용 기록은 건드리지 않고, 존재하는 키를 셉니다.
command-touch = 키를 읽지 않고 최근 사용 기록만 갱신합니다.
command-type = 키에 든 값의 타입을 알려 줍니다.
command-dbsize = 이 데이터베이스의 키를 셉니다.
command-keys = 패턴에 맞는 키, 또는 모든 키를 나열합니다.
command-scan = 키 몇 개와, 이어서 읽을 커서를 돌려줍니다.
command-randomkey = 임의로 고른 키를 돌려줍니다.

## Lists

command-lpush = 리스트의 맨 앞에 원소를 차례로 넣습니다.
command-rpush = 리스트의 맨 뒤에 원소를 넣습니다.
command-lpushx = 리스트가 있을 때만 맨 앞에 원소를 넣습니다.
command-rpushx = 리스트가 있을 때만 맨 뒤에 원소를 넣습니다.
command-lpop = 리스트의 맨 앞에서 원소를 꺼냅니다.
command-rpop = 리스트의 맨 뒤에서 원소를 꺼냅니다.
command-lmpop = 비어 있지 않은 첫 리스트에서 원소를 꺼냅니다.
command-blpop = 비어 있지 않은 첫 리스트의 맨 앞을 꺼냅니다. 없으면 기다립니다.
command-brpop = 비어 있지 않은 첫 리스트의 맨 뒤를 꺼냅니다. 없으면 기다립니다.
command-blmpop = LMPOP 명령과 같되, 리스트가 모두 비어 있으면 기다립니다.
command-llen = 리스트의 원소를 셉니다.
command-lindex = 그 인덱스의 원소를 돌려줍니다. 마지막은 -1입니다.
command-lrange = 두 인덱스 사이의 원소를 양 끝을 포함해 돌려줍니다.
command-lpos = 원소의 인덱스를 찾습니다.
command-lset = 그 인덱스의 원소를 바꿉니다.
command-linsert = 기준값과 같은 첫 원소 옆에 원소를 넣습니다.
command-lrem = 같은 원소를 count개 지웁니다. 양수는 앞에서부터, 음수는 뒤에서부터, 0이면 모두입니다.
command-ltrim = 두 인덱스 사이의 원소만 남깁니다.
command-lmove = 리스트에서 원소를 꺼내 다른 리스트나 같은 리스트에 넣습니다.
command-rpoplpush = LMOVE 명령의 옛 형태로, 맨 뒤에서 꺼내 다른 리스트의 맨 앞에 넣습니다.
command-blmove = LMOVE 명령과 같되, 꺼낼 리스트가 비어 있으면 기다립니다.
command-brpoplpush = RPOPLPUSH 명령과 같되, 꺼낼 리스트가 비어 있으면 기다립니다.

## Moving

command-rename = 키의 이름을 바꿉니다. 같은 이름의 키가 있으면 덮어씁니다.
command-renamenx = 새 이름의 키가 없을 때만 키의 이름을 바꿉니다.
command-move = 다른 데이터베이스에 같은 이름이 없으면 키를 그리로 옮깁니다.
command-copy = 키의 값과 수명을 다른 키로 복사합니다.

## Pubsub

command-subscribe = 지금부터 이 채널들에 발행되는 메시지를 받습니다.
command-psubscribe = 패턴에 맞는 모든 채널의 메시지를 받습니다.
command-ssubscribe = 클러스터에서 샤드 하나에 묶이는 샤드 채널을 구독합니다.
command-unsubscribe = 이 채널들, 또는 모든 채널의 구독을 끊습니다.
command-punsubscribe = 이 패턴들, 또는 모든 패턴의 구독을 끊습니다.
command-sunsubscribe = 이 샤드 채널들, 또는 모든 샤드 채널의 구독을 끊습니다.
command-publish = 지금 듣고 있는 구독자에게 메시지를 보내고 그 수를 셉니다. 저장하지는 않습니다.
command-spublish = 샤드 채널의 구독자에게 메시지를 보냅니다.
command-pubsub-channels = 구독자가 있는 채널을 나열합니다.
command-pubsub-shardchannels = 구독자가 있는 샤드 채널을 나열합니다.
command-pubsub-numsub = 패턴 구독을 빼고 채널마다 구독자를 셉니다.
command-pubsub-shardnumsub = 샤드 채널마다 구독자를 셉니다.
command-pubsub-numpat = 구독자가 있는 서로 다른 패턴을 셉니다.
command-pubsub-help = PUBSUB의 하위 명령을 나열합니다.

## Scripting

command-eval = 다른 클라이언트의 명령이 끼어들지 않게 Lua 스크립트를 실행합니다.
command-eval-ro = 쓰기가 금지된 Lua 스크립트를 실행합니다.
command-evalsha = 캐시된 스크립트를 소스의 SHA-1 값으로 골라 실행합니다.
command-evalsha-ro = 캐시된 스크립트를 쓰기를 금지한 채 실행합니다.
command-script-load = 스크립트를 실행하지 않고 캐시한 뒤 SHA-1 값을 돌려줍니다.
command-script-exists = 이 스크립트들 중 어느 것이 캐시되어 있는지 알려 줍니다.
command-script-flush = 캐시된 스크립트를 모두 지웁니다.
command-script-kill = Redis에서는 실행 중인 스크립트를 멈춥니다. 여기서는 한도에 이르면 스스로 멈춥니다.
command-script-debug = Redis에서는 Lua 디버거를 켭니다. 여기서는 스크립트의 호출을 단계별로 보세요.
command-script-help = SCRIPT의 하위 명령을 나열합니다.

## Server

command-command = COMMAND INFO처럼 모든 명령의 정보를 보여 줍니다.
command-command-count = 하위 명령을 빼고 명령을 셉니다.
command-command-list = 명령과 하위 명령의 이름을 나열합니다.
command-command-info = 명령의 인자 수, 플래그, 키 위치를 알려 줍니다.
command-command-docs = 명령의 요약, 복잡도, 인자를 알려 줍니다.
command-command-getkeys = 명령에서 키만 골라냅니다.
command-command-help = COMMAND의 하위 명령을 나열합니다.
command-flushall = 모든 데이터베이스의 키를 모두 삭제합니다.
command-flushdb = 이 데이터베이스의 키를 모두 삭제합니다.
command-swapdb = 클라이언트는 그대로 둔 채 두 데이터베이스를 맞바꿉니다.
command-time = 엔진의 시각을 초와 마이크로초로 돌려줍니다.
command-role = 복제본이 없는 마스터라고 답합니다.
command-monitor = RESET 전까지 서버가 실행하는 모든 명령을 받습니다.
command-readonly = 늘 오류입니다. keyglass에는 클러스터 모드가 없습니다.
command-save = 늘 오류입니다. 데이터는 메모리에만 있습니다.
command-bgsave = 늘 오류입니다. 데이터는 메모리에만 있습니다.
command-bgrewriteaof = 늘 오류입니다. 데이터는 메모리에만 있습니다.
command-lastsave = 늘 오류입니다. 데이터는 메모리에만 있습니다.
command-shutdown = 늘 오류입니다. keyglass 프로그램은 시작한 사람만 멈출 수 있습니다.

## Sets

command-sinter = 모든 집합에 들어 있는 멤버를 나열합니다.
command-sintercard = 모든 집합에 들어 있는 멤버를 한도까지만 셉니다.
command-sinterstore = SINTER 명령의 결과를 저장합니다.
command-sunion = 어느 집합에든 들어 있는 멤버를 나열합니다.
command-sunionstore = SUNION 명령의 결과를 저장합니다.
command-sdiff = 첫 집합에만 있고 나머지에는 없는 멤버를 나열합니다.
command-sdiffstore = SDIFF 명령의 결과를 저장합니다.
command-sadd = 집합에 멤버를 넣고, 새로 들어간 멤버를 셉니다.
command-srem = 멤버를 지웁니다. 마지막 멤버를 지우면 키도 사라집니다.
command-sismember = 집합에 그 멤버가 있는지 알려 줍니다.
command-smismember = 멤버마다 집합에 있는지 알려 줍니다.
command-scard = 집합의 멤버를 셉니다.
command-smembers = 집합의 멤버를 나열합니다.
command-srandmember = 멤버를 임의로 골라 돌려줍니다. 개수가 음수이면 중복을 허용합니다.
command-spop = 임의로 고른 멤버를 꺼내 돌려줍니다.
command-sscan = 멤버 몇 개와, 이어서 읽을 커서를 돌려줍니다.
command-smove = 멤버를 한 집합에서 다른 집합으로 옮깁니다.

## Sort

command-sort = 리스트나 집합을 정렬합니다. 패턴에서 * 기호는 원소를, -> 기호는 필드를 뜻합니다.
command-sort-ro = SORT처럼 정렬하되, 저장은 하지 못합니다.

## Sorted sets

command-zunion = 어느 집합에든 있는 멤버를 점수를 합해 나열합니다.
command-zunionstore = 정렬 집합들의 합집합을 저장합니다.
command-zinter = 모든 집합에 있는 멤버를 점수를 합해 나열합니다.
command-zinterstore = 정렬 집합들의 교집합을 저장합니다.
command-zintercard = 모든 집합에 있는 멤버를 셉니다.
command-zdiff = 첫 집합에만 있는 멤버를 나열합니다.
command-zdiffstore = 정렬 집합들의 차집합을 저장합니다.
command-zadd = 멤버를 점수와 함께 넣거나, 멤버의 점수를 바꿉니다.
command-zincrby = 0에서 시작하는 멤버의 점수에 수를 더하고 새 점수를 돌려줍니다.
command-zrem = 멤버를 지우고, 실제로 있던 멤버를 셉니다.
command-zcard = 정렬 집합의 멤버를 셉니다.
command-zscore = 멤버의 점수를 돌려줍니다.
command-zmscore = 여러 멤버의 점수를 돌려줍니다.
command-zrank = 가장 낮은 점수를 0위로 센 멤버의 순위를 돌려줍니다.
command-zrevrank = 가장 높은 점수를 0위로 센 멤버의 순위를 돌려줍니다.
command-zpopmin = 점수가 가장 낮은 멤버를 꺼내 돌려줍니다.
command-zpopmax = 점수가 가장 높은 멤버를 꺼내 돌려줍니다.
command-zmpop = 비어 있지 않은 첫 정렬 집합에서 멤버를 꺼냅니다.
command-bzpopmin = 점수가 가장 낮은 멤버를 꺼내고, 없으면 기다립니다. 제한 시간이 0이면 끝없이 기다립니다.
command-bzpopmax = 점수가 가장 높은 멤버를 꺼내고, 없으면 기다립니다.
command-bzmpop = ZMPOP처럼 꺼내되, 멤버가 없으면 기다립니다.
command-zrange = 두 순위, 점수 또는 이름 사이의 멤버를 나열합니다.
command-zrangestore = 범위를 별도의 정렬 집합으로 저장합니다.
command-zrevrange = 두 순위 사이의 멤버를 높은 점수부터 나열합니다.
command-zrangebyscore = 두 점수 사이의 멤버를 나열합니다. 앞에 ( 기호를 붙인 점수는 뺍니다.
command-zrevrangebyscore = 두 점수 사이의 멤버를 높은 점수부터 나열합니다.
command-zrangebylex = 점수가 같은 멤버 중 두 이름 사이의 것을 나열합니다. 예: [a (c, 또는 - +
command-zrevrangebylex = 점수가 같은 멤버 중 두 이름 사이의 것을 뒤에서부터 나열합니다.
command-zcount = 두 점수 사이의 멤버 수를 두 순위의 차로 구합니다.
command-zlexcount = 점수가 같은 멤버 중 두 이름 사이의 것을 셉니다.
command-zremrangebyrank = 두 순위 사이의 멤버를 지웁니다.
command-zremrangebyscore = 두 점수 사이의 멤버를 지웁니다.
command-zremrangebylex = 점수가 같은 멤버 중 두 이름 사이의 것을 지웁니다.
command-zrandmember = 멤버를 임의로 골라 돌려줍니다. 개수가 음수이면 백만 개까지 중복을 허용합니다.
command-zscan = 멤버 몇 개와 그 점수, 이어서 읽을 커서를 돌려줍니다.

## Strings

command-incr = 키의 정수를 1 늘립니다. 없는 키는 0부터 시작합니다.
command-decr = 키의 정수를 1 줄입니다. 없는 키는 0부터 시작합니다.
command-incrby = 키의 정수에 수를 더합니다.
command-decrby = 키의 정수에서 수를 뺍니다.
command-incrbyfloat = 키의 수에 소수도 될 수 있는 수를 더하고 텍스트로 저장합니다.
command-lcs = 두 문자열에 같은 순서로 나오는 가장 긴 바이트열을 찾습니다.
command-append = 문자열 끝에 덧붙이고 새 길이를 돌려줍니다.
command-strlen = 문자열의 길이를 바이트 수로 돌려줍니다.
command-getrange = start부터 end까지의 바이트를 돌려줍니다. 음수 오프셋은 끝에서부터 셉니다.
command-substr = GETRANGE 명령의 옛 이름입니다.
command-setrange = 문자열의 일부를 덮어씁니다. 오프셋까지 빈 곳은 0 바이트로 채웁니다.
command-get = 키의 문자열을 돌려줍니다.
command-set = 문자열을 저장합니다. 기존 값을 덮어쓰고, 따로 말하지 않으면 TTL 값도 없앱니다.
command-setnx = 키가 없을 때만 문자열을 저장합니다.
command-setex = 문자열을 초 단위의 수명과 함께 저장합니다.
command-psetex = 문자열을 밀리초 단위의 수명과 함께 저장합니다.
command-getset = 문자열을 저장하고 이전 문자열을 돌려줍니다.
command-getdel = 키의 문자열을 돌려주고 키를 삭제합니다.
command-getex = 키의 문자열을 돌려주고, TTL 값을 정하거나 없앱니다.
command-mget = 여러 키의 문자열을 돌려줍니다. 문자열이 없는 키는 nil입니다.
command-mset = 여러 문자열을 한꺼번에 저장합니다.
command-msetnx = 여러 문자열을 저장하되, 키가 하나라도 있으면 아무것도 저장하지 않습니다.

## Transactions

command-multi = 트랜잭션을 시작합니다. 이후의 명령은 EXEC 전까지 큐에 쌓입니다.
command-exec = 감시한 키가 바뀌지 않았다면, 아무도 끼어들지 않게 큐를 실행합니다.
command-discard = 큐와 감시를 버립니다.
command-watch = 이 키들 중 하나라도 먼저 바뀌면 다음 EXEC 명령이 실패하게 합니다.
command-unwatch = 모든 키의 감시를 그만둡니다.
