## What HELP and :help print. A line that is not indented is a heading.

help-opening = Redis 명령을 입력하고, 그 명령을 처리하는 구조를 지켜보세요. 예:
help-example-expire = 만료되는 키
help-example-fill = 테이블이 커질 만큼 많은 키
help-example-evict = 키가 축출되게 하는 한도
help-example-tour = 2분짜리 둘러보기. 나머지는 :lessons
help-more = 도움말 더 보기:
help-on-command = 명령과 그 복잡도
help-on-idea = 개념. 전체 목록은 :help ideas
help-on-marks = 화면에 나오는 기호의 뜻
help-on-commands = 명령 묶음
help-on-directives = 콜론으로 시작하는 줄
help-on-settings = CONFIG SET 명령으로 바꾸는 것
help-on-keyboard = 단축키

help-indented = {"  "}{ $line }
help-complexity = 복잡도: { $complexity }
help-setting = { $summary }. 교과서: "{ $textbook }". Redis: "{ $redis }".
help-ideas = 개념 목록입니다. :help 뒤에 다음 이름 중 하나를 입력하세요:
help-idea = 개념: { $name }
help-row = { $typed }{"  "}{ $meaning }
help-learn-more = :play { $lesson } 레슨으로 배우고, :view { $view } 패널에서 지켜보세요.
help-unknown = '{ $topic }'에 대한 도움말이 없습니다
help-unknown-but-near = '{ $topic }'에 대한 도움말이 없습니다. 혹시 { $near }인가요?
help-did-you-mean = 혹시 { $name }인가요?
