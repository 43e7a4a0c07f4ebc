## The directive

directive-split = 설정이 다른 두 번째 엔진을 나란히 돌립니다.
directive-expect-second = 비교 화면에서 두 번째 엔진의 마지막 응답을 확인합니다.
directive-expect-second-step = :expect-step 지시어처럼 두 번째 엔진의 단계를 확인합니다.
split-unknown-setting = '{ $name }': 프리셋도 설정도 아닙니다. 설정 목록은 :help settings
split-misspelled-setting = '{ $name }': 프리셋도 설정도 아닙니다. 혹시 { $near }인가요?
split-needs-value = { $setting } 설정에는 값이 필요합니다
split-setting-twice = { $setting } 설정이 두 번 나옵니다
split-bad-value = { $setting } 설정에 쓸 수 없는 값입니다: { $why }
split-no-difference = 엔진이 이미 이 설정이어서 복사해도 달라지는 것이 없습니다
split-too-large = 엔진에 든 데이터는 { $mebibytes } MiB인데, :split 지시어는 { $most } MiB까지만 복사합니다
split-refused-by-engine = 복사한 엔진이 이 설정을 거부했습니다: { $error }
split-none = 두 번째 엔진이 없습니다. :split redis처럼 만드세요
split-began = 비교: { $first } 대 { $second }
split-ended = 첫 번째 엔진({ $first })만 남겼습니다.
split-summary-began = 두 번째 엔진은 설정만 다른 복사본입니다. 이제부터 모든 줄을 둘 다 받습니다.
split-summary-ended = 두 번째 엔진은 사라지고 첫 번째 엔진이 계속됩니다.
split-no-reply = (응답 없음)

## The names of the engines, and what they differ in

split-first = 첫째
split-second = 둘째
split-name-samples =
    { $count ->
        [0] 정확한 방식
       *[other] 표본 { $count }개
    }
split-name =
    { $more ->
        [0] { $name }
       *[other] { $name } +{ $more }
    }
split-in-nothing = 비교: 차이 없음
split-in-presets = 비교: 프리셋
split-in-settings =
    { $more ->
        [0] 비교: { $settings }
       *[other] 비교: { $settings } +{ $more }
    }

## Where they part. `one` belongs to the first engine, and `other` to the second.

split-replies-differ = 응답이 다릅니다. { $first }에서는 { $one }, { $second }에서는 { $other }입니다.
split-gave-nothing = 응답 없음
split-victims-differ = 축출 대상이 다릅니다. { $first }에서는 { $one }, { $second }에서는 { $other }입니다.
split-expired-differ = 이 명령이 지운 죽은 키는 { $first }에서 { $one }, { $second }에서 { $other }입니다.
split-expired-differ-in-tick = 틱 하나가 지운 죽은 키는 { $first }에서 { $one }, { $second }에서 { $other }입니다.
split-no-key = 0개
split-hits = 지난 1초의 적중률은 { $first }에서 { $one }%, { $second }에서 { $other }%입니다.
split-step = { $name }: { $sentence }
split-each = { $first }: { $one } { $second }: { $other }
split-work = 둘이 밟은 단계가 다릅니다. 작업량은 { $first }에서 { $one }, { $second }에서 { $other }입니다.

## The panels

split-work-figure = 작업량 { $count }
split-work-with-bar = 작업량 { $count } { $bar }
split-hit-rate = 적중
split-chosen-tail = 테일에 있음
split-chosen-fewest-uses = { $count }회 사용
split-chosen-deadline = 가장 이른 만료
split-chosen-pool = 풀의 1순위
split-chosen-random = 무작위
