traffic-rate = { $count }/s
traffic-stopped = stopped
traffic-keys =
    { $count ->
        [one] { $count } key
       *[other] { $count } keys
    }
traffic-first-second = The first second's hits and misses will appear here.
traffic-hits = { $percent }% hits
traffic-misses = { $percent }% misses
traffic-overall = { $percent }% hits overall
traffic-refused = { $count } refused: OOM
traffic-percent = { $percent }%

## The boxes and arrows of the last second.

traffic-client = client wants
traffic-cache = cache holds
traffic-gets = { $count } GETs a second
traffic-hit-path = { $count } hit
traffic-miss-path = { $count } missed, so it SETs them

## With a slow origin.

origin-delay = origin { $time }
origin-lease = lock { $time }
origin-hit-rate = hit rate
origin-hits-now = now { $percent }%
origin-load = origin queries a second
origin-failed = { $count } failed
origin-waiters = { $count } waiting for a lock
origin-client = client waits for
origin-unanswered =
    { $count ->
        [one] { $count } answer
       *[other] { $count } answers
    }
origin-name = origin works on
origin-busy =
    { $count ->
        [one] { $count } query
       *[other] { $count } queries
    }
origin-queries =
    { $count ->
        [one] { $count } query a second
       *[other] { $count } queries a second
    }
origin-answers = answers after { $time }

## What was switched on at a point of the chart.

origin-no-remedy = no jitter or lock
origin-jitter = jitter
origin-lock = lock
origin-jitter-and-lock = jitter and lock

## Any chart over time.

history-ago = { $seconds } s ago
history-now = now
history-latest = now { $count }
history-peak = peak { $count }
