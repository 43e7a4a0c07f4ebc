## The heap. Each $left is a length of time, or heap-due.

heap-due = 만료
heap-pushed = { $key }({ $left })의 레코드를 배열의 끝인 { $index }번 인덱스에 붙입니다.
heap-went-stale = 힙에서는 { $key }의 레코드를 찾을 수 없어 그대로 둡니다. 버전이 달라 낡은 레코드가 됩니다.
heap-rose = { $key }({ $left })의 만료가 부모 { $other }({ $other_left })보다 이르므로 자리를 바꿉니다.
heap-stays-below = { $key }({ $left })의 만료가 부모 { $other }({ $other_left })보다 늦으므로 그대로 둡니다.
heap-ties-with-parent = { $key }({ $left })의 만료가 부모 { $other }의 만료와 같으므로 그대로 둡니다.
heap-sank = { $key }({ $left })의 만료가 자식 { $other }({ $other_left })보다 늦으므로 자리를 바꿉니다.
heap-stays-above = { $key }({ $left })의 만료가 자식 { $other }({ $other_left })보다 이르므로 그대로 둡니다.
heap-ties-with-child = { $key }({ $left })의 만료가 자식 { $other }의 만료와 같으므로 그대로 둡니다.
heap-children-tie = 두 자식 { $key }({ $left }), { $other }({ $other_left })의 만료가 같으므로 어느 쪽이든 됩니다.
heap-earlier-child = 두 자식 중 { $key }({ $left })의 만료가 { $other }({ $other_left })보다 이릅니다.
heap-popped = 맨 위의 { $key }({ $left }) 레코드를 꺼내고, 마지막 { $other }({ $other_left }) 레코드를 그 자리에 놓습니다.
heap-popped-last = 맨 위의 { $key }({ $left }) 레코드를 꺼냅니다. 이제 힙이 비었습니다.
heap-dropped-stale = 맨 위의 { $key } 레코드는 낡았으므로 버리고, 마지막 { $other }({ $other_left }) 레코드를 그 자리에 놓습니다.
heap-dropped-last = 맨 위의 { $key } 레코드는 낡았으므로 버립니다. 이제 힙이 비었습니다.
heap-not-due = 맨 위의 { $key }({ $left }) 레코드가 만료 전이면 그 아래도 모두 그렇습니다. 정리를 멈춥니다.
heap-compacted = 낡은 레코드가 훨씬 많아져서 { $dropped }개를 버리고, 남은 { $kept }개로 힙을 다시 만듭니다.

## The table of deadlines

deadlines-set = { $key }의 만료 시각({ $left } 뒤)을 별도의 해시 테이블에 순서 없이 넣습니다.
deadlines-removed = { JOSA($key, "키", "를") } 만료 시각 테이블에서 뺍니다.
cycle-found-nothing = 만료 주기가 살펴본 키도 만료된 키도 0개여서 더 살펴봅니다.
cycle-repeats = 키 { $keys }개 중 { $due }개가 만료되었습니다. 10%보다 많으므로 한 번 더 돕니다.
cycle-reached-end = 키 { $keys }개 중 { $due }개가 만료되었고, 테이블의 끝에 이르렀습니다.
cycle-stops = 키 { $keys }개 중 { $due }개가 만료되었습니다. 충분히 적으므로 다음 틱까지 쉽니다.

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-expiry-set =
    set_deadline(key)
    key.version += 1  # 옛 레코드는 낡음
    (deadline, key, version) 끝에 추가
    부모보다 먼저 만료되는 동안:
      부모와 교환

code-expiry-pop =
    pop()
    마지막 레코드를 맨 위로 옮기기
    child = 두 자식 중 이른 쪽
    child 쪽이 먼저 만료되면:
      교환하고 반복

code-expiry-sweep =
    sweep()
    맨 위 레코드가:
      낡았으면: 꺼내기
      만료됐으면: 꺼내고 키 삭제
      아니면: 멈추기

code-expiry-compact =
    compact()
    유효한 레코드만 남기기
    마지막 부모부터 차례로 내리기

code-expiry-cycle =
    expire_cycle()
    TTL 있는 다음 키 20개 가져오기
    만료된 키 삭제
    10%보다 많았으면: 반복

code-expiry-table-set =
    set_deadline(key)
    deadlines.insert(key, deadline)

code-expiry-table-remove =
    clear_deadline(key)
    deadlines.remove(key)
