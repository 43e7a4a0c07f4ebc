## 언어 선택과 레슨 번역.

cli-lang = 설명에 쓸 언어: en 또는 ko. 화면은 시스템 언어를 따르고, run, record 명령은 영어로 출력합니다
directive-lang = 설명과 레슨의 언어를 바꿉니다.
directive-en = 스크립트에서 바로 윗줄의 영어 문장을 적습니다.
directive-ko = 스크립트에서 바로 윗줄의 한국어 문장을 적습니다.
language-unknown = 지원하지 않는 언어입니다: '{ $name }'. 쓸 수 있는 언어는 { $languages }입니다.
language-current = 지금 언어는 { $name }입니다. 쓸 수 있는 언어는 { $languages }입니다.
translation-misplaced = :{ $code } 줄은 스크립트에서 번역할 :say, :ask, :choices, :answer is, :task, :hint, :section 줄 바로 아래에 씁니다.
translation-twice = 윗줄에는 이미 :{ $code } 줄이 있습니다.
translation-other-choices = 윗줄의 선택지는 { $original }개인데 번역에는 { $translated }개가 있습니다.
check-in-language = { $language }: { $fault }
