## Writing an answer file.

answers-exist = { $path } 파일이 이미 있어 그대로 두었습니다. 답안에 다른 이름을 붙이세요
answers-full = { $path } 파일이 한도인 { $mebibytes } MiB 크기를 넘게 되어 답을 저장하지 못했습니다
answers-name-too-long = 이름은 { $most }자까지 쓸 수 있습니다

## Reading one. Each of these but the first is a $cause.

answers-damaged = { $path }: { $cause }
answers-too-large = 답안 파일의 한도인 { $mebibytes } MiB보다 큽니다
answers-not-utf8 = UTF-8 텍스트가 아닙니다. 편집기에서 저장했다면 UTF-8 형식으로 다시 저장하세요
answers-not-answers = 첫머리에 "{ $signature }" 표시가 없으므로 답안 파일이 아닙니다
answers-too-new = { $version }번 형식의 파일이어서 더 새로운 keyglass 버전이 필요합니다
answers-joined = 여기서 두 번째 답안 파일이 시작됩니다. 답안마다 파일을 따로 두세요
answers-bad-line = 답안 파일에 올 수 없는 줄입니다: { $start }
answers-bad-value = { $field } 줄의 그 자리에는 "{ $value }" 값을 쓸 수 없습니다
answers-name-needs-quotes = 이름은 곧은 큰따옴표로 감싸세요: name "홍길동"
answers-answer-needs-quotes = 답은 번호 하나와 곧은 큰따옴표로 감싼 글 하나로 씁니다: answer 1 "cat dog"
answers-typeset = 메일이나 문서에 붙여 넣은 것처럼 둥근 따옴표나 줄 바꿈 없는 공백이 들어 있습니다. 원본 파일을 받으세요
answers-line-repeated = { $field } 줄이 이미 있습니다
answers-line-missing = { $field } 줄이 없습니다
answers-no-one-exercise = practice 줄과 lesson 줄 가운데 하나만 있어야 합니다
