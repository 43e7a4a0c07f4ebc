## 언어 선택과 레슨 번역.

cli-lang = 설명에 쓸 언어: en 또는 ko. 화면은 시스템 언어를 따르고, run, record 명령은 영어로 출력합니다
directive-lang = 설명과 레슨의 언어를 바꿉니다.
directive-en = 스크립트에서 바로 윗줄의 영어 문장을 적습니다.
directive-ko = 스크립트에서 바로 윗줄의 한국어 문장을 적습니다.
language-unknown = 지원하지 않는 언어입니다: '{ $name }'. 쓸 수 있는 언어는 { $languages }입니다.
language-current = 지금 언어는 { $name }입니다. 쓸 수 있는 언어는 { $languages }입니다.
translation-misplaced = :{ $code } 줄은 스크립트에서 번역할 :say, :ask, :choices, :answer is, :task, :hint, :section 줄 바로 아래에 씁니다.
translation-twice = 윗줄에는 이미 :{ $code } 줄이 있습니다.
translation-other-choices = 윗줄의 보기는 { $original }개인데 번역에는 { $translated }개가 있습니다.
check-in-language = { $language }: { $fault }

## 문장 고치기.

cli-words = 이 단어가 든 문장을 출력합니다. 고쳐서 --words 옵션에 넘기면 됩니다
cli-words-wanted = 문장이나 그 id의 일부. 생략하면 모든 문장을 출력합니다
cli-own-words = 내장 문장 대신 직접 고친 문장을 씁니다: ko.ftl 같은 파일 또는 그런 파일이 든 폴더
cli-lessons-name = 복사해서 고칠 수 있도록 이 레슨의 스크립트를 출력합니다
words-none-found = --lang { $code } 문장에서 찾지 못했습니다: '{ $wanted }'. 키 이름과 숫자를 빼고 더 짧게 찾아보세요
words-of-no-language = { $path } 파일의 언어를 알 수 없습니다. 이름을 ko.ftl 또는 en.ftl처럼 짓거나 ko, en 폴더에 넣으세요
words-file-empty = { $path } 파일이 비어 있습니다
words-too-large = { $path } 파일까지 합하면 문장 파일의 크기가 한도인 { $mebibytes } MiB보다 큽니다
words-folder-empty = { $path } 폴더에 .ftl 파일이 없습니다
words-folder-too-large = { $path } 폴더에 파일과 폴더가 { $most }개보다 많습니다. .ftl 파일만 든 폴더를 지정하세요
words-not-utf8 = { $path } 파일은 UTF-8 텍스트가 아닙니다. UTF-8 형식으로 다시 저장하세요
words-do-not-parse = 메시지 형식이 아닙니다. "id = 문장" 꼴로 쓰고, 이어지는 줄은 들여 쓰고, 중괄호는 모두 닫으세요
words-too-intricate = 메시지 하나에 괄호는 { $most }개까지만 쓸 수 있습니다
words-unknown-id = { $id } 메시지는 없습니다. 목록은 keyglass words 명령으로 봅니다
words-misspelled-id = { $id } 메시지는 없습니다. 혹시 { $near } 메시지인가요?
words-bad-call = 이렇게 쓸 수 없습니다: { $name }. 함수는 JOSA($이름, "명사", "조사") 하나뿐입니다
words-include-themselves = { $id } 메시지가 자기 자신을 포함합니다
words-other-lines = 단계가 줄을 가리키므로 { $id } 메시지는 { $lines }줄이어야 합니다
words-unknown-argument =
    { $count ->
        [0] { $id } 메시지에는 ${ $name } 값이 없고, 다른 값도 없습니다
       *[other] { $id } 메시지에는 ${ $name } 값이 없습니다. 쓸 수 있는 값: { $names }
    }
lesson-not-built-in = { $name } 레슨은 없습니다. 목록은 keyglass lessons 명령으로 봅니다

## 단위, 레이블, 운영체제의 오류.

countdown-seconds = { $seconds }초
countdown-hours = { $hours }시간{ $minutes }분
countdown-days = { $days }일
label-head = 헤드
label-tail = 테일
grade-column-file = 파일
grade-column-name = 이름
grade-column-exercise = 문제
grade-column-score = 점수
grade-column-out-of = 만점
system-error =
    { $kind ->
        [NotFound] 그런 파일이나 폴더가 없습니다
        [PermissionDenied] 권한이 없습니다
        [IsADirectory] 파일이 아니라 폴더입니다
        [NotADirectory] 경로 중간에 폴더가 아닌 것이 있습니다
        [AlreadyExists] 이미 있습니다
        [StorageFull] 디스크에 남은 공간이 없습니다
        [ReadOnlyFilesystem] 읽기 전용 파일 시스템입니다
        [InvalidFilename] 쓸 수 없는 파일 이름입니다
        [AddrNotAvailable] 이 컴퓨터의 주소가 아닙니다
       *[other] { $reason }
    }
