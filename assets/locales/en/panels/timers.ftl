## The border.

timers-overlap = OVERLAP
timers-engines-up = Redlock: { $running } of { $engines } up
timers-on-wheel =
    { $count ->
        [one] { $count } timer
       *[other] { $count } timers
    }
timers-next = next: { $timer }, at { $seconds } s
timers-rows-hidden = +{ $count } earlier

## The timeline: on a bar, under it, and after it.

timers-lock = lock
timers-now = now
timers-bar-holds = holds
timers-bar-waits = waits
timers-bar-believes = believes
timers-bar-overlap = both believe
timers-mark-waits = starts to wait
timers-mark-renewed = renewed
timers-mark-lease-ends = lease ends
timers-mark-lease-ended = lease ended
timers-mark-deleted = deleted by { $client }
timers-mark-crashed = crashed
timers-mark-refused = did not get it
timers-mark-unlocked = unlocked
timers-state-holds = { $left } left
timers-state-waits = waiting
timers-state-believes = only believes
timers-state-crashed = crashed

## The wheel. A slot has about 9 columns.

timers-level = { $seconds } s
timers-slot = slot
timers-slot-more = +{ $count } more
timers-chore-renew = renew
timers-chore-retry = retry
timers-chore-limit = give up

## Redlock's engines. A box has about 10 columns.

timers-engine = engine { $number }
timers-engine-down = ✗ down
timers-engine-free = free
timers-engine-restarted = restarted
timers-majority = A lock needs { $needed } of the { $engines }.
timers-majority-tally = A lock needs { $needed } of the { $engines }, and { $client } has { $count }.
