## Pieces that many sentences use.

list-and = { $others } and { $last }
duration-ms = { $ms } ms
duration-seconds = { $seconds } s
duration-hours = { $hours } h
duration-hours-minutes = { $hours } h { $minutes } min
duration-days =
    { $days ->
        [one] { $days } day
       *[other] { $days } days
    }
countdown-due = due
