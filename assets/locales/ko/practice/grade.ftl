## keyglass grade --help

cli-grade = practice 또는 play --answers 명령으로 만든 답안 파일을 채점합니다
cli-grade-long =
    practice 또는 play --answers 명령으로 만든 답안 파일을 채점합니다.

    파일에 적힌 답으로 문제나 레슨을 다시 풀어 채점하므로, 파일에 적힌 점수는 믿지 않습니다. 손상된 파일은 이름을 알리고 나머지를 채점하며, 이때 종료 상태는 1입니다.

    학생이 어떤 답이든 엔진에 물어볼 수 있으므로, 이 점수는 시험이 아니라 연습을 위한 것입니다.
cli-grade-csv = 행만 CSV 형식으로 출력합니다
cli-grade-lesson = 답안의 대상인 직접 만든 레슨. 여러 번 줄 수 있습니다
cli-grade-files = 답안 파일

## Marking.

grade-marking = 채점하는 중
grade-has-no-seed = 시드와 프리셋은 답안 파일마다 적혀 있으므로 grade 명령에는 줄 수 없습니다
grade-some-unmarked = 파일 { $files }개 중 { $count }개를 채점하지 못했습니다

## Why one file cannot be marked. Each follows the file's name.

grade-no-such-question = { $number }번 문제의 답이 있는데, 문제는 { $count }개뿐입니다
grade-needs-lesson = 내장 레슨이 아닌 { $lesson }의 답안입니다. 그 스크립트를 --lesson 옵션으로 주세요
grade-other-lesson = { $lesson }의 답안인데, --lesson 옵션으로 준 스크립트 중에 학생이 푼 것과 내용이 같은 것이 없습니다
grade-other-release = { $lesson } 레슨의 다른 버전에 대한 답안입니다. 그 스크립트를 --lesson 옵션으로 주거나, 학생이 쓴 keyglass 버전으로 채점하세요

## The report.

grade-none-missed = 틀린 문제가 없습니다.
grade-most-missed = 많이 틀린 문제:
grade-missed-question = { $set }명 중 { $missed }명  { $subject }, { $number }번 문제: { $title }
grade-missed-kind = { $set }번 중 { $missed }번  { $subject }: { $title }
