## The top border of the Command pane. It has 64 columns on a screen of 80.

pane-command = 명령
cost-of-command = { $command } { $complexity }: { $work }
cost-of-batch = { $command } 전체: { $work }
cost-unnamed = { $complexity }: { $work }

## Counted work

cost-nothing = 비교도 이동도 없음
cost-list = { $first }, { $then }
cost-and-more = { $listed }, …
cost-compared = 비교 { $count }회
cost-moved = 이동 { $count }회
cost-visited = 방문 { $count }회
cost-swapped = 교환 { $count }회
cost-pointer-writes = 포인터 쓰기 { $count }회

## Complexity. $bound is a formula such as O(log N).

complexity-sum = { $first } + { $then }
complexity-repeated = { $per } { $bound }
complexity-hash-table = 해시 테이블에서 { $bound }
complexity-skip-list = 스킵 리스트에서 { $bound }
complexity-quicklist = quicklist에서 { $bound }
complexity-intset = intset에서 { $bound }
complexity-listpack = listpack에서 { $bound }
complexity-registers = 레지스터 16,384개에 { $bound }
complexity-queueing = 큐에 넣는 데 { $bound }
complexity-resize = 크기 조정에 { $bound }
complexity-rehash-step = 리해시 한 단계에 { $bound }
complexity-long-chain = 길이 K의 체인에서 { $bound }
complexity-long-probe = 이어진 슬롯 K개에 { $bound }
complexity-conversion = 변환에 { $bound }
complexity-rebuild = 재구성에 { $bound }
complexity-heap = 힙에서 { $bound }
complexity-heap-records = 힙 레코드마다 { $bound }
complexity-stale-records = 무효 레코드마다 { $bound }
complexity-compaction = 힙 정리에 { $bound }
complexity-eviction = 축출마다 { $bound }
complexity-expiry = 만료된 키마다 { $bound }
complexity-freeing = 값 해제에 { $bound }
complexity-string-growth = 문자열 확장에 { $bound }
complexity-listpack-shift = listpack 밀기에 { $bound }
complexity-node-shift = 크기 K의 노드 밀기에 { $bound }

## The prompt

prompt-overwrite = { $path } 파일이 이미 있습니다. 덮어쓸까요? (y/n)
prompt-search = 검색:
prompt-no-match = 결과 없음
