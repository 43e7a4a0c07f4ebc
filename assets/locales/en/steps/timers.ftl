## The names of timers, for the wheel's sentences.

timer-renewal = { $client }'s renewal
timer-retry = { $client }'s retry
timer-limit = { $client }'s time limit

## The wheel. A level goes by the seconds that each of its slots stands for.

wheel-set = { $timer } is due in { $wait }, so it joins slot { $slot } of the { $level } s level.
wheel-cancelled = { $timer } is unlinked from slot { $slot } of the { $level } s level; no other timer moves.
wheel-cascaded = The hand reaches slot { $old_slot } of the { $old_level } s level: { $timer } cascades to slot { $slot } of the { $level } s level.
wheel-fired = The hand is on slot { $slot } of the { $level } s level, so { $timer } fires.

## The lock client.

lock-sent = { $client }'s lock client sends { $script } for { $lock }.
lock-sent-to-engine = { $client }'s lock client sends { $script } for { $lock } to engine { $engine }.
lock-unanswered = Engine { $engine } does not answer { $client }'s lock client.
lock-retreated = { $client } got { $taken } of the { $needed } needed, and cannot keep a part alone.
lock-woken = { $client }'s wait for { $lock } is cut short by a message, for another try.
lock-taken = { $client } took { $lock } for { $lease }; nothing will renew it.
lock-taken-with-watchdog = { $client } took { $lock } for { $lease }; the watchdog will renew it.
redlock-taken = { $client } took { $lock } on { $engines } engines, valid for { $seconds } s; nothing will renew it.
redlock-taken-with-watchdog = { $client } took { $lock } on { $engines } engines, valid for { $seconds } s; the watchdog will renew it.
lock-sleeps = { $client } cannot have { $lock } yet, and sleeps until a message comes.
lock-sleeps-at-most = { $client } cannot have { $lock } yet, and sleeps until a message comes, or for { $wait } at most.
lock-gave-up = { $client } gave up on { $lock }.
lock-renewed = { $client }'s watchdog renewed { $lock } to { $lease }.
lock-lost = { $client }'s watchdog cannot renew { $lock }, and stops. The job is not told.
lock-released = { $client } released { $lock }: the key is deleted, and a message wakes any waiter.
lock-still-held =
    { $holds ->
        [one] { $client } still has { $holds } hold on { $lock }.
       *[other] { $client } still has { $holds } holds on { $lock }.
    }
lock-not-owner = { $lock } has no field for { $client }, so the script changed nothing.
lock-overlap = { $other } and { $client } both believe that they hold { $lock }.
lock-crashed = { $client } crashed: the timers are gone, but the keys stay until their leases end.
redlock-stopped = Engine { $engine } is stopped, and answers nobody.
redlock-started = Engine { $engine } is running, with the keys it had.
redlock-restarted = Engine { $engine } restarted empty: it has forgotten what it granted.

## How the latest lock stands, for a command that has no step in the Timers panel.

lock-is-held = { $client } holds { $lock }, with { $left } of the lease left.
lock-is-believed = { $client } still counts on { $lock }, but that lease is over.
lock-is-held-and-believed = { $client } holds { $lock }. { $other } still counts on it too, but { $other }'s lease is over.
lock-is-orphaned = { $client } has crashed, and its key keeps { $lock } locked for { $left } more.
lock-is-free = No client counts on { $lock } now.

## Orders that the lock client refuses.

lock-still-waiting = { $client } is waiting for { $locks }; :wait, :crash, or type as someone else with :client NAME
lock-of-another-kind = { $client } holds { $lock } as another kind of lock; :unlock it first
lock-too-many = a client can hold { $most } locks at once
lock-wait-too-long = a watchdog runs every 10 s, and one :wait may run { $most } lock scripts; wait less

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
