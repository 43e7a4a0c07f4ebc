## 스트림의 명령, 설정, 비용.

command-xadd = 스트림 끝에 엔트리를 추가하고 그 ID 값을 반환합니다. 오래된 엔트리를 잘라 낼 수도 있습니다.
command-xtrim = 오래된 엔트리를 지웁니다. ~ 옵션은 listpack 단위로만 지워 더 빠릅니다.
command-xdel = 엔트리에 삭제 표시를 합니다. listpack 전체가 삭제되면 메모리를 해제합니다.
command-xsetid = 복원할 때처럼 스트림의 마지막 ID 값과 카운터를 정합니다.
command-xlen = 스트림의 엔트리를 셉니다.
command-xrange = 두 ID 사이의 엔트리를 오래된 것부터 반환합니다. -, + 기호는 양 끝입니다.
command-xrevrange = 두 ID 사이의 엔트리를 최신 것부터 반환합니다.
command-xread = 어떤 ID 뒤의 엔트리를 반환하며, 기다릴 수도 있습니다. $ 기호는 마지막 ID입니다.
command-xreadgroup = 그룹이 아직 전달하지 않은 엔트리(>)나 자신의 미확인 엔트리를 컨슈머에게 줍니다.
command-xgroup-create = 어떤 ID 뒤의 엔트리를 전달할 컨슈머 그룹을 만듭니다.
command-xgroup-setid = 그룹의 커서를 옮깁니다.
command-xgroup-destroy = 그룹을 컨슈머, 미확인 엔트리 기록과 함께 지웁니다.
command-xgroup-createconsumer = 그룹에 컨슈머를 추가합니다. 읽거나 넘겨받아도 추가됩니다.
command-xgroup-delconsumer = 컨슈머와 그 미확인 엔트리 기록을 지웁니다.
command-xgroup-help = XGROUP의 하위 명령을 나열합니다.
command-xack = 엔트리를 확인하여 미확인 목록에서 뺍니다.
command-xpending = 전달했지만 확인받지 못한 엔트리를 나열하거나 요약합니다.
command-xclaim = 충분히 오래 멈춰 있던 미확인 엔트리를 다른 컨슈머에게 넘깁니다.
command-xautoclaim = 미확인 엔트리를 훑으며 충분히 오래 멈춰 있던 것을 넘겨받습니다.
command-xinfo-stream = 스트림을 설명합니다. FULL 옵션은 엔트리, 그룹, 컨슈머도 보여 줍니다.
command-xinfo-groups = 스트림의 각 그룹을 커서, 밀린 수와 함께 설명합니다.
command-xinfo-consumers = 그룹의 각 컨슈머를 설명합니다.
command-xinfo-help = XINFO의 하위 명령을 나열합니다.

setting-stream-node-max-entries = 스트림 listpack의 최대 엔트리 수. 0이면 무제한
setting-stream-node-max-bytes = 스트림 listpack의 최대 크기. 0이면 무제한

class-stream-append = O(1), 엔트리 M개를 잘라 내면 O(M)
class-stream-trim = 지운 엔트리 M개에 O(M)
class-stream-find = 기수 트리에서 O(1), 엔트리 K개의 listpack에서 O(K)
class-stream-range = 엔트리 K개의 listpack에서 시작해 M개를 반환하면 O(K + M)
class-stream-report = 엔트리 K개의 listpack, 반환한 항목 M개에 O(K + M)
class-pending-find = 미확인 엔트리의 기수 트리에서 O(1)
class-pending-range = 살펴본 미확인 엔트리 M개, 또는 요약의 컨슈머 M개에 O(M)
class-all-pending = 미확인 엔트리 N개에 O(N)
class-all-readers = 그룹이나 컨슈머 N개에 O(N)
per-entry = 엔트리마다
complexity-radix-tree = 기수 트리에서 { $bound }
complexity-stream-pack = K개의 listpack에서 { $bound }
complexity-trim = 잘라 내기에 { $bound }

idea-stream = 스트림은 로그입니다. 엔트리는 한쪽 끝에 추가되고, 읽어도 지워지지 않습니다. 엔트리의 ID 값은 시각과 순번입니다. 엔트리는 listpack에 담기고, 기수 트리는 간선마다 몇 바이트씩 첫 ID 값을 따라가며 각 listpack 노드를 찾습니다. 앞부분이 같은 ID끼리는 간선을 공유합니다.
idea-consumer-group = 컨슈머 그룹은 스트림의 엔트리를 컨슈머들에게 나눠 줍니다. 커서는 마지막으로 전달한 ID 값이고, 밀림은 아직 전달할 엔트리의 수입니다. 전달된 엔트리는 확인받을 때까지 미확인 상태이므로, 컨슈머가 죽으면 다른 컨슈머가 넘겨받을 수 있습니다.
