## 스트림 로그의 단계.

stream-entries = 엔트리 { $count }개
stream-bytes = { $bytes }바이트
stream-stamped = 새 ID 값은 { $id }입니다. 밀리초 단위 시각과 순번 0입니다.
stream-counted-on = 시계가 마지막 ID보다 앞서지 않아 순번을 올립니다: { $id }.
stream-full-of-entries = 마지막 listpack의 엔트리 수가 stream-node-max-entries 한도인 { $limit }개입니다.
stream-full-of-bytes = 이 엔트리를 넣으면 마지막 listpack의 크기가 한도인 { $limit }바이트에 닿습니다.
stream-edge-split = { $id } 엔트리는 앞 { stream-bytes }만 트리와 같으므로, 그 자리에서 간선을 쪼개 분기를 만듭니다.
stream-pack-at-root = { $id } 엔트리로 listpack 하나를 시작합니다. 루트의 간선 하나가 ID 16바이트를 모두 담습니다.
stream-pack-added = { $id } 엔트리로 새 listpack 하나를 시작합니다. 앞 { stream-bytes }는 공유하고, 나머지는 새 간선이 담습니다.
stream-appended =
    { $names ->
        [shared] { $id } 엔트리를 마지막 listpack 끝에 붙입니다. ID 차이({ $difference })와 값만 적고 필드 이름은 공유합니다.
       *[own] { $id } 엔트리를 마지막 listpack 끝에 붙입니다. ID 차이({ $difference })를 적고, 필드 이름이 달라 이름도 적습니다.
    }
stream-edge-matches = 이 간선은 { $id }의 바이트와 같습니다. 16바이트 중 { $bytes }바이트까지 왔습니다.
stream-edge-before = { $id }에서 시작하는 listpack 노드가 없어 바로 앞 간선을 탑니다.
stream-edge-first = 찾는 위치가 모든 listpack보다 앞이므로 첫 간선을 탑니다.
stream-edge-last = 이 아래는 모두 더 일찍 시작하므로 마지막 간선이 가장 가깝습니다.
stream-passed = listpack 안을 걸으며, 찾는 대상이 아닌 { $id } 엔트리를 지나칩니다.
stream-passed-deleted = { $id } 엔트리에는 삭제 표시가 있어 지나칩니다.
stream-read = { $base }에 차이({ $difference })를 더하면 { $id }입니다. 이 엔트리를 응답에 넣습니다.
stream-none-in-range = 그 범위에는 엔트리가 없습니다.
stream-returned =
    { $count ->
        [1] { $first } 엔트리를 읽었습니다. 스트림에는 그대로 남습니다.
       *[other] { $first }부터 { $last }까지 엔트리 { $count }개를 읽었습니다. 스트림에는 그대로 남습니다.
    }
stream-missing = 스트림에 { $id } 엔트리가 없습니다.
stream-flagged = { $id } 엔트리에 삭제 표시만 합니다. 바이트가 남으므로 엔트리를 옮기지 않습니다.
stream-flagged-many = { $id }까지 가장 오래된 엔트리 { $count }개에 삭제 표시를 합니다. 바이트는 남습니다.
stream-pack-emptied = listpack { $base }의 엔트리가 모두 삭제되어, 메모리를 해제하고 간선도 없앱니다.
stream-pack-dropped = listpack { $base }의 { stream-entries }를 통째로 해제하고 간선도 없앱니다.
stream-edges-merged = 분기에 간선이 하나만 남았으므로, 위아래 간선을 하나로 합칩니다.
stream-pack-spared = ~ 옵션은 listpack 단위로만 지웁니다. 가장 오래된 것에 남길 엔트리가 있어 { stream-entries }가 그대로 남습니다.
stream-trimmed = 오래된 쪽에서 { stream-entries }를 잘라 내고 { $left }개를 남겼습니다.
stream-last-id-set = 이제 마지막 ID 값은 { $id }입니다. 새 엔트리는 그 뒤에 와야 합니다.

## 그룹의 단계.

stream-group-created = 새 그룹 { $group }의 커서는 { $cursor }에 있습니다. 그 뒤의 엔트리를 전달합니다.
stream-cursor-set = { $group }의 커서를 { $cursor }에 놓습니다. 그 뒤의 엔트리를 전달합니다.
stream-group-destroyed = { $group } 그룹과 미확인 { stream-entries }의 기록이 사라집니다. 로그는 그대로입니다.
stream-consumer-added = { $group }에 처음 온 { JOSA($consumer, "컨슈머", "를") } 등록합니다.
stream-consumer-removed = { JOSA($consumer, "컨슈머", "가") } 그룹에서 빠지고, 미확인 { stream-entries }의 기록도 사라집니다.
stream-delivered = 커서가 { $id } 엔트리를 지나며 { $consumer }에게 전달합니다. 확인을 받을 때까지 미확인 상태입니다.
stream-delivered-unrecorded = 커서가 { $id } 엔트리를 지나며 { $consumer }에게 전달합니다. NOACK 옵션이라 미확인으로 남기지 않습니다.
stream-delivered-all = { $consumer }에게 엔트리 { $count }개를 전달했고, 커서는 이제 { $cursor }에 있습니다.
stream-nothing-new = { $group }의 커서 뒤에 엔트리가 없어 전달할 것이 없습니다.
stream-reread = { $id } 엔트리는 아직 { $consumer }의 미확인 엔트리라서 다시 보냅니다. { $deliveries }번째 전달입니다.
stream-acknowledged = { $id } 엔트리가 확인되어 { $consumer }의 미확인 목록에서 빠집니다. 로그에는 남습니다.
stream-not-pending = { $id } 엔트리는 { $group }의 미확인 목록에 없어 그대로입니다.
stream-too-fresh = { $id }의 유휴 시간({ $idle })이 { $least }보다 짧아 { $consumer }에게 남습니다.
stream-vanished = { $id } 엔트리는 미확인 상태에서 삭제되었으므로 그룹도 잊습니다.
stream-claimed = { $id } 엔트리가 { $from }에게서 { $idle } 동안 멈춰 있어 { $to }에게 넘깁니다. 전달 횟수는 { $deliveries }번입니다.
stream-forced = { $id } 엔트리는 미확인이 아니었지만 FORCE 옵션으로 { $to }에게 맡깁니다.

## 코드. 첫 줄은 이름이고, 한 줄은 40칸까지입니다.

code-stream-add =
    add(id, fields)
    if id == *: id = max(now, last + 1)
    if 마지막 listpack에 여유: 끝에 추가
    else: id의 바이트를 따라 내려감
      if 간선 중간에서 갈라짐: 간선 분할
      새 listpack 노드로 간선 추가

code-stream-find =
    find(id)
    분기마다: id에 맞는 간선을 탐,
      없으면 가장 가까운 간선
    for 그 listpack의 각 엔트리:
      if 삭제됨 or 아직 id 전: 건너뜀

code-stream-read =
    read(start, end)
    find(start)
    for end까지 살아 있는 각 엔트리:
      id = base + 차이
    return 그 엔트리들

code-stream-delete =
    delete(entry)
    엔트리에 삭제 표시
    if listpack에 살아 있는 엔트리 없음:
      drop(listpack)

code-stream-drop =
    drop(listpack)
    해제하고 간선 제거
    if 그 분기에 간선이 하나만 남음:
      위쪽 간선과 병합

code-stream-trim =
    trim()
    while 첫 listpack 전체를 지워도 됨:
      drop(listpack)
    if ~ 옵션: 여기서 멈춤
    else: 더 지울 엔트리에 삭제 표시
    return 지운 개수

code-stream-deliver =
    deliver(group, consumer)
    for group.cursor 뒤의 각 엔트리:
      group.cursor = entry.id
      pending[entry.id] = (consumer, now)
    return 그 엔트리들

code-stream-acknowledge =
    acknowledge(group, id)
    consumer = pending[id].consumer
    pending, consumer에서 id 제거

code-stream-claim =
    claim(group, id, consumer)
    if 삭제된 id: 잊음
    if idle < min_idle: 그대로 둠
    pending[id] = (consumer, now)
