## Code. The first line of each listing is its name; a line has at most 40 columns.

code-timers-set-timer =
    set_timer(due)
    level = top digit where due != now
    append to that digit's slot

code-timers-cancel =
    cancel(timer)
    unlink it from its slot

code-timers-turn =
    turn_wheel()
    jump to the next occupied slot
    on the finest level: fire its timers
    otherwise: set each one again, lower

code-timers-lock =
    lock(name)
    run the acquire script on each part
    enough said yes: it is ours
      no lease given: start the watchdog
    otherwise give those back, subscribe
    sleep until a message or the TTL
    repeat, unless the wait is over

code-timers-watchdog =
    watchdog(name)
    still the owner: PEXPIRE to 30 s,
      and run again in 10 s
    otherwise: stop

code-timers-unlock =
    unlock(name)
    not the owner: refuse
    holds -= 1; some left: reset lease
    none left: DEL, and PUBLISH
