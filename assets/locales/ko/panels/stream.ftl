## 스트림 그림.

stream-packs = listpack { $count }개
stream-groups = 그룹 { $count }개
stream-root = 루트
stream-no-entries = 엔트리 없음
stream-difference = +ms,seq
stream-deleted = 삭제 { $count }개
stream-lag = 밀림 { $count }
stream-lag-unknown = 밀림 모름
stream-pending = 미확인 { $count }개
stream-pending-key = 미확인: 유휴 시간 ×전달 횟수
stream-cursor-at = 커서 { $id }
stream-cursor = 커서
stream-pack-size = listpack, { $bytes }
legend-cursor = 컨슈머 그룹의 커서. 그 왼쪽의 엔트리는 전달되었습니다.
