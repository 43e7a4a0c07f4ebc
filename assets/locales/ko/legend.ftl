## What each mark on the screen means.

legend-touched = 이 명령이나 단계가 다루는 키입니다.
legend-other = 그 키와 비교하거나 교환하는 키입니다.
legend-new = 방금 추가된 키입니다.
legend-moved = 방금 옮겨진 키입니다.
legend-expired = 수명이 다한 키입니다.
legend-evicted = 자리를 내려고 축출하는 키입니다.
legend-stale = 남아 있지만 효력을 잃은 레코드입니다.
legend-pointer = 포인터입니다. 굵으면 방금 쓰거나 따라간 것입니다.
legend-two-pointers = 양방향의 포인터 두 개입니다.
legend-old-pointer = 포인터가 있던 자리, 또는 엔진이 저장하지 않는 것입니다.
legend-ttl = TTL 중 남은 부분입니다.
legend-free = 아직 빈 공간, 또는 남은 임대 시간입니다.
legend-reply = 클라이언트로 돌아가는 응답입니다.
legend-renewal = 락의 임대가 갱신되었습니다.
legend-belief = 사라졌지만 영향이 남은 것입니다. 묘비, 또는 클라이언트가 쥐었다고 믿는 락입니다.
legend-waiting = 클라이언트가 락을 기다립니다.
legend-count = 버킷에 든 키의 수, 또는 키의 사용 횟수입니다.
legend-left-out = 있지만 패널에 다 들어가지 않는 키입니다.
legend-estimate = 반올림했거나 추정한 수치입니다.
legend-steps = 이 명령의 단계 중 지나온 것과 남은 것입니다.
legend-colours = 키는 살아 있는 동안 모든 패널에서 같은 색입니다. 파란 이름은 코드의 변수입니다.

## The page that ? opens.

pane-legend = 기호와 단축키
legend-marks = 기호
legend-keys = 단축키
legend-sample = 키
legend-click-key = 키 클릭
legend-click-key-does = 모든 구조에서 그 키 보기 (:inspect KEY)
legend-click-title = 제목 클릭
legend-click-title-does = 그 패널 크게 보기, 다시 전체 보기 (:view)
legend-wheel = 휠
legend-wheel-does = 마우스 아래의 패널 스크롤 (:scroll)
