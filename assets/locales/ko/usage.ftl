## --help의 틀과 명령줄의 실수.

usage-heading = 사용법:
usage-commands = 명령
usage-arguments = 인자
usage-options = 옵션
usage-help = 도움말을 출력합니다
usage-help-command = 이 도움말이나 지정한 명령의 도움말을 출력합니다
usage-version = 버전을 출력합니다
usage-with-default = { $help } [기본값: { $value }]
usage-with-choices = { $help } [가능한 값: { $choices }]
usage-unknown-argument = 알 수 없는 인자입니다: '{ $name }'
usage-unknown-command = 없는 명령입니다: '{ $name }'
usage-missing = 꼭 필요한 인자가 빠졌습니다: { $name }
usage-no-value = { $name } 옵션에는 값이 필요합니다
usage-bad-value = { $name }에 '{ $value }' 값은 쓸 수 없습니다: { $why }
usage-not-a-number = 수가 아니거나 범위를 벗어났습니다
usage-not-a-choice = 가능한 값은 { $choices }입니다
usage-takes-no-value = 값을 더 받지 않습니다
usage-repeated = { $name } 옵션은 한 번만 쓸 수 있습니다
usage-conflict = 함께 쓸 수 없는 옵션입니다: { $name }, { $other }
usage-not-utf8 = UTF-8 형식이 아닌 인자가 있습니다
usage-did-you-mean = 비슷한 이름: { $near }
usage-see-help = 자세한 사용법은 --help 옵션으로 보세요.
