## Pieces that many sentences use.

list-and = { $others }, { $last }
duration-ms = { $ms }ms
duration-seconds = { $seconds }초
duration-hours = { $hours }시간
duration-hours-minutes = { $hours }시간 { $minutes }분
duration-days = { $days }일
countdown-due = 만료
