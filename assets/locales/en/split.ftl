## The directive

directive-split = Runs a second engine with other settings beside the first.
directive-expect-second = Checks the last reply of a split's second engine.
directive-expect-second-step = Checks a step of a split's second engine, as :expect-step does for the first.
split-unknown-setting = '{ $name }' is not a preset or a setting; :help settings lists the settings
split-misspelled-setting = '{ $name }' is not a preset or a setting; did you mean { $near }?
split-needs-value = { $setting } needs a value
split-setting-twice = { $setting } is given twice
split-bad-value = { $setting } cannot have that value: { $why }
split-no-difference = the engine has these settings already, so a copy would not differ from it
split-too-large = the engine holds { $mebibytes } MiB, and :split can copy at most { $most } MiB
split-refused-by-engine = the copy refused these settings: { $error }
split-none = there is no second engine; :split redis makes one
split-began = Split into { $first } and { $second }.
split-ended = Kept the first engine, { $first }.
split-summary-began = The second engine is a copy with other settings. From now on, both get every line.
split-summary-ended = The second engine is gone, and the first goes on.
split-no-reply = (no reply)

## The names of the engines, and what they differ in

split-first = first
split-second = second
split-name-samples =
    { $count ->
        [0] exact
        [one] 1 sample
       *[other] { $count } samples
    }
split-name =
    { $more ->
        [0] { $name }
       *[other] { $name } +{ $more }
    }
split-in-nothing = split: no difference
split-in-presets = split: presets
split-in-settings =
    { $more ->
        [0] split: { $settings }
       *[other] split: { $settings } +{ $more }
    }

## Where they part. `one` belongs to the first engine, and `other` to the second.

split-replies-differ = The replies differ: { $one } under { $first }, but { $other } under { $second }.
split-gave-nothing = no reply
split-victims-differ = The victims differ: { $one } under { $first }, but { $other } under { $second }.
split-expired-differ = Of the dead keys, this command deleted { $one } under { $first }, and { $other } under { $second }.
split-expired-differ-in-tick = Of the dead keys, one tick deleted { $one } under { $first }, and { $other } under { $second }.
split-no-key = none
split-hits = In the last second, { $one }% of the requests were hits under { $first }, and { $other }% under { $second }.
split-step = { $name }: { $sentence }
split-each = { $first }: { $one } { $second }: { $other }
split-work = The two took different steps. The work counted was { $one } under { $first }, and { $other } under { $second }.

## The panels

split-work-figure = work { $count }
split-work-with-bar = work { $count } { $bar }
split-hit-rate = hits
split-chosen-tail = at the tail
split-chosen-fewest-uses =
    { $count ->
        [one] used once
       *[other] used { $count } times
    }
split-chosen-deadline = soonest deadline
split-chosen-pool = best in the pool
split-chosen-random = at random
