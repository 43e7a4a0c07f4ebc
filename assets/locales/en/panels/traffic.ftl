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
traffic-ago = { $seconds } s ago
traffic-now = now

## The boxes and arrows of the last second.

traffic-client = client wants
traffic-cache = cache holds
traffic-gets = { $count } GETs a second
traffic-hit-path = { $count } hit
traffic-miss-path = { $count } missed, so it SETs them
