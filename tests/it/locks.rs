//! The lock client, driven line by line as a user drives it.

use keyglass::ui::event::KeyCode;
use keyglass::workbench::Workbench;

use crate::support::{app, press, screen, try_line, type_lines, workbench};

/// Lines are separated by line breaks or ` ; `, and check themselves with `:expect`. Returns the log.
#[track_caller]
fn stage(workbench: &mut Workbench, script: &str) -> Vec<String> {
    for line in script.lines().flat_map(|line| line.split(" ; ")) {
        assert_eq!(try_line(workbench, line.trim()), Ok(()), "{line}");
    }
    workbench.log.take().into_iter().map(|line| line.text.to_string()).collect()
}

#[test]
fn a_waiter_sends_nothing_until_the_unlock_message() {
    let mut bench = app().workbench;
    stage(
        &mut bench,
        ":lock job lease 1h ; :client bob ; :lock job ; PUBSUB NUMSUB job:unlocked ; :expect job:unlocked 1",
    );
    assert_eq!(stage(&mut bench, ":wait 59m"), ["bob> :wait 59m"]);
    let log = stage(&mut bench, ":client main ; :unlock job");
    let expected = [
        "  main release: HEXISTS HINCRBY DEL PUBLISH",
        "  bob acquire: EXISTS HINCRBY PEXPIRE",
        "released job",
        "(bob) acquired job",
    ];
    assert!(log.ends_with(&expected.map(String::from)), "{log:?}");
    stage(&mut bench, "PUBSUB CHANNELS ; :expect empty array");
}

#[test]
fn the_screen_lists_a_scripts_calls_and_plain_output_does_not() {
    let line = "EVAL \"return redis.call('HINCRBY', 'h', 'n', 5)\" 0";
    let on_screen = stage(&mut app().workbench, line);
    assert_eq!(on_screen[1..], ["  lua: HINCRBY h n 5 → 5", "(integer) 5"]);
    assert_eq!(stage(&mut workbench(), line)[1..], ["(integer) 5"]);
}

#[test]
fn a_waiter_gives_up_on_time_and_leaves_the_line() {
    stage(
        &mut workbench(),
        ":lock job fair ; :client bob ; :lock job fair wait 5s ; :client carol ; :lock job fair
         :client bob ; :wait 4.9s ; :expect waiting for job ; :wait 0.1s ; :expect gave up on job
         LRANGE job:queue 0 -1 ; :expect carol
         :client main ; :unlock job ; :client carol ; :expect acquired job
         :unlock job ; DBSIZE ; :expect 0",
    );
}

#[test]
fn the_next_in_line_learns_of_a_shorter_lease() {
    stage(&mut workbench(),
        ":lock job fair lease 1h ; :client bob ; :lock job fair lease 2s ; :client carol ; :lock job fair
         :client main ; :unlock job ; :client carol ; :wait 2s ; :expect acquired job",
    );
}

#[test]
fn a_multi_lock_takes_all_or_none() {
    stage(&mut workbench(),
        ":lock b ; :client bob ; :lock a b c multi ; :expect waiting for a b c ; EXISTS a c ; :expect 0
         :client main ; :unlock b ; :client bob ; :expect acquired a b c
         :wait 1m ; EXISTS a b c ; :expect 3 ; :unlock a b c ; :expect released a b c",
    );
}

#[test]
fn redlock_needs_a_majority_and_a_lease_that_outlasts_the_asking() {
    stage(&mut workbench(),
        ":redlock stop 1 2 ; :lock job lease 100ms redlock ; :expect-part the lease was over
         :redlock stop 3 ; :expect engines running: 4 and 5
         :lock job redlock ; :wait 1m ; :expect waiting for job
         :client bob ; :redlock start 2 ; :client main ; :expect acquired job on 3 of 5 engines
         :wait 5m ; :client bob ; :redlock start 1 3 ; :lock job redlock wait 0 ; :expect gave up on job
         DBSIZE ; :expect 0",
    );
}

#[test]
fn a_restarted_client_is_a_new_owner() {
    stage(
        &mut workbench(),
        ":lock job ; :crash ; :unlock job ; :expect ERR main does not hold job
         :lock job ; :expect waiting for job ; :wait 30s ; HKEYS job ; :expect main#2",
    );
}

#[test]
fn the_watchdog_never_renews_a_lock_that_changed_hands() {
    stage(
        &mut workbench(),
        ":lock job ; DEL job ; :client bob ; :lock job lease 15s
         :wait 11s ; :expect-step cannot renew job ; TTL job ; :expect 4",
    );
}

#[test]
fn an_error_from_the_engine_ends_the_attempt_and_leaves_nothing() {
    let mut bench = workbench();
    stage(
        &mut bench,
        "SET b text ; :lock a b multi ; :expect-part WRONGTYPE ; EXISTS a ; :expect 0",
    );
    assert_eq!(bench.world().next_deadline(), None);
}

#[test]
fn orders_that_cannot_be_carried_out_are_refused() {
    let mut bench = workbench();
    stage(&mut bench, ":lock job");
    assert!(try_line(&mut bench, ":lock job fair").unwrap_err().contains("another kind"));
    assert!(try_line(&mut bench, ":wait 366d").unwrap_err().contains("wait less"));
    stage(&mut bench, ":client bob ; :lock job");
    assert!(try_line(&mut bench, ":lock other").unwrap_err().contains("bob is waiting for job"));
}

#[test]
fn a_long_wait_behind_a_long_lease_is_a_few_ticks() {
    stage(
        &mut workbench(),
        ":lock job lease 300d ; :client bob ; :lock job lease 99d ; :wait 366d ; :expect acquired job",
    );
}

#[test]
fn undo_and_save_cover_the_lock_clients() {
    let mut bench = workbench();
    stage(
        &mut bench,
        ":lock job ; :client bob ; :lock red redlock ; :wait 12s ; :lock job wait 1m ; :client main",
    );
    let before = bench.world().clone();
    stage(&mut bench, ":crash ; :wait 45s ; :redlock restart 2 ; :undo ; :undo ; :undo");
    assert!(*bench.world() == before);

    stage(&mut bench, ":wait 25s");
    let saved = bench.as_script().unwrap();
    let (_, lines) = saved.split_once("\n\n").unwrap();
    let mut again = workbench();
    stage(&mut again, lines);
    assert!(again.world() == bench.world());
}

const TWO_BELIEVERS: &str =
    ":pause\n:view timers\n:client alice\n:lock job lease 5s\n:client bob\n:lock job\n:wait 10s";

#[test]
fn the_panel_shows_an_overlap_and_a_cascade() {
    let mut app = app();
    type_lines(&mut app, TWO_BELIEVERS);
    let screen = screen(&mut app, 80, 24);
    let row = |start: &str| screen.lines().find(|line| line.contains(start)).unwrap();
    let column = |start: &str, sign: char| row(start).chars().position(|drawn| drawn == sign);
    assert!(column(" alice ", '▒').is_some(), "{screen}");
    assert_eq!(column(" alice ", '▒'), column("both believe", '▲'), "{screen}");
    assert!(row("  1 s").contains("»bob") && screen.contains("bob's renewal, at 15 s"), "{screen}");
}

#[test]
fn a_plain_lock_that_its_holder_extends_is_still_held() {
    for extend in ["EXPIRE job 30", "EVAL \"return redis.call('EXPIRE', KEYS[1], 30)\" 1 job"] {
        let mut app = app();
        let lines =
            format!(":pause\n:view timers\nSET job me NX EX 10\n:wait 5s\n{extend}\n:wait 10s");
        type_lines(&mut app, &lines);
        let screen = screen(&mut app, 80, 24);
        assert!(screen.contains("20s left") && screen.contains("↑ renewed"), "{screen}");
    }
}

#[test]
fn redlocks_engines_are_five_boxes_that_show_their_own_keys() {
    let mut app = app();
    type_lines(
        &mut app,
        ":pause\n:view timers\n:redlock stop 5\n:lock job redlock\n:redlock restart 2",
    );
    let screen = screen(&mut app, 80, 24);
    let insides = screen.lines().find(|line| line.contains("down")).unwrap();
    let words: Vec<&str> =
        insides.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    assert_eq!(words, ["main", "restarted", "main", "main", "down"], "{screen}");
}

#[test]
fn a_waiter_that_was_cut_off_subscribes_again() {
    let flood =
        "EVAL \"for i=1,40 do redis.call('PUBLISH', KEYS[1], ('x'):rep(2^20)) end\" 1 job:unlocked";
    stage(
        &mut workbench(),
        &format!(
            ":lock job lease 1h ; :client bob ; :lock job ; :client main ; {flood} ; :expect (nil)
             :unlock job ; :client bob ; :expect acquired job"
        ),
    );
}

#[test]
fn the_panel_fits_any_screen_at_any_step() {
    let mut app = app();
    type_lines(&mut app, TWO_BELIEVERS);
    type_lines(
        &mut app,
        ":lock 한글이긴이름의자물쇠 redlock\n:client carol\n:lock job wait 300d\n:client bob\n:crash",
    );
    for step in 0..60 {
        press(&mut app, KeyCode::PageUp);
        let screen = screen(&mut app, 48 + step * 7 % 90, 16 + step * 5 % 30);
        assert!(screen.contains("Timers"), "{screen}");
    }
}
