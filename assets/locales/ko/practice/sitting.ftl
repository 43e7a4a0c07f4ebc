## keyglass practice --help

cli-practice = 엔진을 정답지 삼아 새 문제를 풉니다
cli-practice-long =
    엔진을 정답지 삼아 새 문제를 풉니다.

    --seed 옵션이 없으면 시드를 임의로 뽑습니다. 시드가 같으면 어디서나 같은 문제가 나옵니다. 터미널이 없으면 일반 텍스트로 출력하고, 표준 입력에서 한 줄에 하나씩 답을 읽습니다.

    학생이 어떤 답이든 엔진에 물어볼 수 있으므로, 시험이 아니라 연습을 위한 것입니다.
cli-practice-topic = 연습할 주제. 없으면 주제의 목록을 보여 줍니다
cli-practice-count = 문제의 수 [기본값: { $count }]
cli-practice-answers = keyglass grade 명령으로 채점할 답을 이 파일에 써 나갑니다. 끝내지 못한 파일은 이어서 풉니다
cli-practice-name = 답안 파일에 적을 이름

## Starting.

practice-bad-count = 문제의 수는 1부터 { $most }까지입니다
practice-unknown-topic = { $name } 주제는 없습니다. 주제: { $topics }
practice-misspelled-topic = { $name } 주제는 없습니다 (혹시 { $topic }인가요?)
practice-no-problem = 시드 { $seed }에서는 문제를 만들 수 없습니다. 다른 시드를 써 보세요
practice-has-no-preset = 동작 방식은 문제마다 정해져 있으므로 practice 명령에는 --preset 옵션을 줄 수 없습니다
practice-other-answers = { $path } 파일에는 주제, 시드, 문제 수, 이름 중 하나가 다른 답안이 있어 그대로 두었습니다. 답안에 다른 이름을 붙이세요
practice-finished-answers = { $path } 파일에는 모든 문제의 답이 있어 그대로 두었습니다. 답안에 다른 이름을 붙이세요

## Around a problem.

practice-greeting = 연습: { $topic }, 시드 { $seed }. 문제를 건너뛸 때 입력할 말은 skip입니다.
practice-heading = 문제 { $number }/{ $count }: { $title }
practice-place = { $number }/{ $count } · 시드 { $seed }
practice-commands = 명령
practice-hashes = 해시
practice-too-small = 그림에는 80×24 크기가 필요합니다. 창을 키우세요.

## How to answer.

practice-give-one = 보기 중 하나를 적으세요.
practice-give-number = 정수를 적으세요.
practice-give-sequence = 공백으로 나누어 순서대로 적으세요.
practice-give-set = 공백으로 나누어 적으세요. 순서는 상관없습니다.
practice-give-pointer = 노드 둘을 적으세요. "a b"의 뜻은 a.{ $field } = b입니다.
practice-give-replies = 보기 중 하나 또는 수를 적으세요.
practice-choices = { $instruction } 보기: { $choices }
practice-not-a-choice = "{ $word }": 보기에 없습니다. 다시 해 보세요.
practice-how-to-leave = Esc 나가기
practice-button-submit = Enter
practice-button-skip = 건너뛰기

## After an answer.

practice-right = 맞았습니다.
practice-wrong = 입력한 답은 "{ $given }", 정답은 "{ $right }"입니다.
practice-skipped = 정답은 "{ $right }"입니다.
practice-enter-steps = Enter 키를 누르면 다음 단계를 봅니다.
practice-enter-goes-on = Enter 키를 누르면 계속합니다.
practice-button-back = ← 뒤로
practice-button-forward = 다음 →
practice-button-next = Tab: 다음 문제
practice-button-finish = Tab: 마치기

## At the end.

practice-score = { $count }문제 중 { $score }문제를 맞혔습니다.
practice-score-so-far = { $count }문제 중 { $done }문제까지 풀어 { $score }문제를 맞혔습니다.
practice-repeat = 같은 문제를 다시 풀려면: keyglass practice { $topic } --seed { $seed } --count { $count }
practice-saved = 답은 { $path } 파일에 있습니다.
practice-saved-so-far = 지금까지의 답은 { $path } 파일에 있습니다. 이어서 풀려면 같은 명령을 다시 실행하세요.
