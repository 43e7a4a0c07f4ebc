## The summary of a command, which is one or more of these sentences, or of a step's own.

summary-both = { $first } { $then }
summary-refused = 명령이 어떤 구조에도 닿기 전에 거부되었습니다.
summary-nothing-moved = 어떤 구조도 움직일 필요가 없었습니다.
summary-walked-table = 테이블 전체, 키 { $keys }개를 훑었습니다.

## Counts, for the sentences below

summary-more = 그 밖의 { $count }개
summary-keys = 키 { $count }개
summary-comparisons = { $compared }번 비교
summary-elements = 원소 { $count }개
summary-levels = { $levels }층

## Several keys. $keys names or counts them.

summary-expired = { JOSA($keys, "키", "가") } 만료되었습니다.
summary-evicted = { JOSA($keys, "키", "가") } 축출되었습니다.
summary-deleted = { JOSA($keys, "키", "가") } 삭제되었습니다.
summary-replaced = { JOSA($keys, "키", "가") } 삭제되고, { JOSA($key, "키", "가") } { $bucket }번 버킷에 새로 들어갔습니다.
summary-looked-up =
    { $compared ->
        [0] 여러 키를 조회했는데 버킷이 모두 비어 있었습니다.
       *[other] 여러 키를 조회하면서 { summary-comparisons }했습니다.
    }
summary-keyspace-changed =
    { $compared ->
        [0] 키 공간의 키가 { $from }개에서 { $count }개가 되었습니다.
       *[other] 키 공간의 키가 { $from }개에서 { $count }개가 되었고, { summary-comparisons }했습니다.
    }

## The same, as lines of the log

departed-expired = { $keys } 만료됨
departed-evicted = { $keys } 축출됨

## The table's size. $place is "opening", or "sequel" when another sentence comes first.

summary-new-function =
    { $place ->
       *[opening] 새 해시 함수가 모든 키의 버킷을 다시 정했습니다.
        [sequel] 또 새 해시 함수가 모든 키의 버킷을 다시 정했습니다.
    }
summary-rehashing =
    { $place ->
       *[opening] 버킷 { $to }개로 가는 리해시에 옮길 키가 { $count }개 남았습니다.
        [sequel] 리해시(버킷 { $to }개)에는 키가 { $count }개 남았습니다.
    }
summary-rehashed =
    { $place ->
       *[opening] 버킷 { $to }개로 가는 리해시가 끝났습니다.
        [sequel] 버킷 { $to }개로 가는 리해시도 끝났습니다.
    }
summary-grew =
    { $count ->
        [0] 테이블의 버킷이 { $from }개에서 { $to }개로 늘었습니다.
       *[other] 테이블의 버킷이 { $from }개에서 { $to }개로 늘어 키 { $count }개를 옮겼습니다.
    }
summary-shrank =
    { $count ->
        [0] 테이블의 버킷이 { $from }개에서 { $to }개로 줄었습니다.
       *[other] 테이블의 버킷이 { $from }개에서 { $to }개로 줄어 키 { $count }개를 옮겼습니다.
    }

## The elements of one value

summary-written = { $key }에 { JOSA($elements, "원소", "를") } 썼습니다.
summary-removed = { $key }에서 { JOSA($elements, "원소", "를") } 지웠습니다.
summary-element-found = { $key } 안의 테이블 { $bucket }번 버킷에서 { summary-comparisons }해 { JOSA($element, "원소", "를") } 찾았습니다.
summary-element-missing = { JOSA($element, "원소", "는") } { $key } 안의 테이블 { $bucket }번 버킷에 없습니다.
summary-element-new = { JOSA($element, "원소", "가") } { $key } 안의 테이블 { $bucket }번 버킷에 새로 들어갔습니다.
summary-element-unlinked = { $key } 안의 테이블 { $bucket }번 버킷에서 { JOSA($element, "원소", "를") } 떼어 냈습니다.

## One key

summary-missing = { JOSA($key, "키", "는") } { $bucket }번 버킷에 없으므로 존재하지 않습니다.
summary-unlinked = { JOSA($key, "키", "를") } { $bucket }번 버킷에서 떼어 내고 메모리를 해제했습니다.
summary-unlinked-stale = { JOSA($key, "키", "를") } { $bucket }번 버킷에서 떼어 냈고, 힙에는 낡은 레코드가 남았습니다.
summary-left-alone = { $key }의 타입은 { $kind }입니다. 명령이 거부되어 값은 그대로입니다.
summary-long-work = { JOSA($key, "키", "를") } 처리하는 데 { $steps }단계가 걸렸습니다.
summary-new-in-database = { JOSA($key, "키", "가") } { $database }번 데이터베이스의 { $bucket }번 버킷에 새로 들어갔습니다.

## The same, while the buckets are not on screen

summary-only-new = { JOSA($key, "키", "를") } 추가했습니다.
summary-only-changed = { JOSA($key, "키", "를") } 바꾸었습니다.
summary-only-found = { JOSA($key, "키", "를") } 찾았습니다.
summary-only-missing = { JOSA($key, "키", "는") } 없습니다.
summary-deleted-stale = { JOSA($key, "키", "를") } 삭제했고, 힙에는 낡은 레코드가 남았습니다.

## $order is what happened to the key's place in the eviction order, and $count is its uses or its
## LFU counter. "untold" leaves that out.

summary-new =
    { $order ->
        [head] { JOSA($key, "키", "가") } { $bucket }번 버킷에 새로 들어가 LRU 리스트의 맨 앞에 섰습니다.
        [counted] { JOSA($key, "키", "가") } { $bucket }번 버킷에 새로 들어갔고, 사용 횟수는 { summary-uses }입니다.
        [stamped] { JOSA($key, "키", "가") } { $bucket }번 버킷에 새로 들어갔고, 유휴 시간은 0부터 셉니다.
        [rolled] { JOSA($key, "키", "가") } { $bucket }번 버킷에 새로 들어갔고, LFU 카운터는 { $count }입니다.
       *[untold] { JOSA($key, "키", "가") } { $bucket }번 버킷에 새로 들어갔습니다.
    }
summary-changed =
    { $order ->
        [head] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었습니다. 이 키가 LRU 리스트의 맨 앞입니다.
        [moved] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸고 LRU 리스트의 맨 앞으로 옮겼습니다.
        [stayed] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었습니다. LRU 리스트에서는 그대로 맨 앞입니다.
        [counted] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었고, 사용 횟수는 이제 { summary-uses }입니다.
        [stamped] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸고 유휴 시간을 초기화했습니다.
        [rolled] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었고, LFU 카운터는 { $count }입니다.
       *[untold] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었습니다.
    }
summary-found =
    { $order ->
        [head] { $bucket }번 버킷에서 { summary-comparisons }해 { JOSA($key, "키", "를") } 찾았습니다. 이 키가 LRU 리스트의 맨 앞입니다.
        [moved] { $bucket }번 버킷에서 { summary-comparisons }해 { JOSA($key, "키", "를") } 찾고, LRU 리스트의 맨 앞으로 옮겼습니다.
        [stayed] { $bucket }번 버킷에서 { summary-comparisons }해 { JOSA($key, "키", "를") } 찾았습니다. LRU 리스트에서는 그대로 맨 앞입니다.
        [counted] { $bucket }번 버킷에서 { summary-comparisons }해 { JOSA($key, "키", "를") } 찾았고, 사용 횟수는 이제 { summary-uses }입니다.
        [stamped] { $bucket }번 버킷에서 { summary-comparisons }해 { JOSA($key, "키", "를") } 찾고, 유휴 시간을 초기화했습니다.
        [rolled] { $bucket }번 버킷에서 { summary-comparisons }해 { JOSA($key, "키", "를") } 찾았고, LFU 카운터는 { $count }입니다.
        [unchanged] { $bucket }번 버킷에서 { summary-comparisons }해 { JOSA($key, "키", "를") } 찾았습니다. 축출 순서는 그대로입니다.
       *[untold] { $bucket }번 버킷에서 { summary-comparisons }해 { JOSA($key, "키", "를") } 찾았습니다.
    }
summary-order =
    { $order ->
        [head] { JOSA($key, "키", "가") } LRU 리스트의 맨 앞입니다.
        [moved] { JOSA($key, "키", "를") } LRU 리스트의 맨 앞으로 옮겼습니다.
        [stayed] { JOSA($key, "키", "는") } 그대로 LRU 리스트의 맨 앞입니다.
        [counted] { $key }의 사용 횟수는 이제 { summary-uses }입니다.
        [stamped] { $key }의 유휴 시간을 초기화했습니다.
        [rolled] { $key }의 LFU 카운터는 { $count }입니다.
       *[unchanged] { JOSA($key, "키", "를") } 찾았습니다. 축출 순서는 그대로입니다.
    }
summary-uses = { $count }회

## A key that got a TTL. $record is where its record is in the heap, after rising $levels, or "none"
## if there is no heap. $old is "stale" if the key had a record before.

summary-new-with-ttl =
    { $record ->
       *[none] { JOSA($key, "키", "가") } { $bucket }번 버킷에 새로 들어갔고 { $left } 뒤에 만료됩니다.
        [top] { JOSA($key, "키", "가") } { $bucket }번 버킷에 새로 들어갔고 { $left } 뒤에 만료됩니다. 레코드는 힙의 맨 위에 있습니다.
        [bottom] { JOSA($key, "키", "가") } { $bucket }번 버킷에 새로 들어갔고 { $left } 뒤에 만료됩니다. 레코드는 힙의 맨 아래에 머뭅니다.
        [rose-to-top] { JOSA($key, "키", "가") } { $bucket }번 버킷에 새로 들어갔고 { $left } 뒤에 만료됩니다. 레코드는 { summary-levels } 올라 힙의 맨 위로 갔습니다.
        [rose] { JOSA($key, "키", "가") } { $bucket }번 버킷에 새로 들어갔고 { $left } 뒤에 만료됩니다. 레코드는 힙에서 { summary-levels } 올라갔습니다.
    }
summary-changed-with-ttl =
    { $old ->
       *[none] { $record ->
           *[none] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었고 { $left } 뒤에 만료됩니다.
            [top] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었고 { $left } 뒤에 만료됩니다. 레코드는 힙의 맨 위에 있습니다.
            [bottom] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었고 { $left } 뒤에 만료됩니다. 레코드는 힙의 맨 아래에 머뭅니다.
            [rose-to-top] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었고 { $left } 뒤에 만료됩니다. 레코드는 { summary-levels } 올라 힙의 맨 위로 갔습니다.
            [rose] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었고 { $left } 뒤에 만료됩니다. 레코드는 힙에서 { summary-levels } 올라갔습니다.
        }
        [stale] { $record ->
            [top] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었고 { $left } 뒤에 만료됩니다. 새 레코드는 힙의 맨 위에 있고, 옛것은 낡았습니다.
           *[bottom] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었고 { $left } 뒤에 만료됩니다. 새 레코드는 힙의 맨 아래에 있고, 옛것은 낡았습니다.
            [rose-to-top] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었고 { $left } 뒤에 만료됩니다. 새 레코드는 { summary-levels } 올라 힙의 맨 위에 있고, 옛것은 낡았습니다.
            [rose] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸었고 { $left } 뒤에 만료됩니다. 새 레코드는 힙에서 { summary-levels } 올라갔고, 옛것은 낡았습니다.
        }
    }
summary-got-ttl =
    { $old ->
       *[none] { $record ->
           *[none] { JOSA($key, "키", "는") } { $left } 뒤에 만료됩니다.
            [top] { JOSA($key, "키", "는") } { $left } 뒤에 만료됩니다. 레코드는 힙의 맨 위에 있습니다.
            [bottom] { JOSA($key, "키", "는") } { $left } 뒤에 만료됩니다. 레코드는 힙의 맨 아래에 머뭅니다.
            [rose-to-top] { JOSA($key, "키", "는") } { $left } 뒤에 만료됩니다. 레코드는 { summary-levels } 올라 힙의 맨 위로 갔습니다.
            [rose] { JOSA($key, "키", "는") } { $left } 뒤에 만료됩니다. 레코드는 힙에서 { summary-levels } 올라갔습니다.
        }
        [stale] { $record ->
            [top] { JOSA($key, "키", "는") } { $left } 뒤에 만료됩니다. 새 레코드는 힙의 맨 위에 있고, 옛것은 낡았습니다.
           *[bottom] { JOSA($key, "키", "는") } { $left } 뒤에 만료됩니다. 새 레코드는 힙의 맨 아래에 머물고, 옛것은 낡았습니다.
            [rose-to-top] { JOSA($key, "키", "는") } { $left } 뒤에 만료됩니다. 새 레코드는 { summary-levels } 올라 힙의 맨 위로 갔고, 옛것은 낡았습니다.
            [rose] { JOSA($key, "키", "는") } { $left } 뒤에 만료됩니다. 새 레코드는 힙에서 { summary-levels } 올라갔고, 옛것은 낡았습니다.
        }
    }
summary-changed-lost-ttl =
    { $old ->
       *[none] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸면서 TTL 값이 사라졌습니다.
        [stale] { $bucket }번 버킷의 { JOSA($key, "키", "를") } 바꾸면서 TTL 값이 사라졌고, 힙에는 낡은 레코드가 남았습니다.
    }
summary-lost-ttl =
    { $old ->
       *[none] { $key }의 TTL 값이 사라졌습니다.
        [stale] { $key }의 TTL 값이 사라졌고, 힙에는 낡은 레코드가 남았습니다.
    }
