use keyglass::workbench::CaptureBudget;

use super::{Watched, assert_has};

const KIB: usize = 1024;

fn within(budget: CaptureBudget) -> Watched {
    let mut watched = Watched::after(":view replies");
    watched.app.workbench.set_capture_budget(budget);
    watched
}

#[test]
fn the_log_holds_ten_minutes_of_the_largest_records_and_of_kilobyte_values() {
    const SAMPLE: usize = 3000;
    let (budget, scale) = (CaptureBudget::default(), 10 * 60 * 1000 / SAMPLE);
    let (log_bytes, long_bytes) = (budget.log_bytes / scale, budget.long_bytes / scale);
    let mut watched = within(CaptureBudget { log_bytes, long_bytes, ..budget });
    let client = watched.connect();
    watched.send(client, &format!("CLIENT SETNAME {}", "n".repeat(100)));
    let long = format!("NOSUCH {0} {0} {0} {0}", "w".repeat(256));
    (0..SAMPLE).for_each(|_| _ = watched.send(client, &long));
    assert_eq!(watched.app.workbench.capture().dropped(), 0);
    assert_eq!(watched.app.workbench.go_to_command(300), Ok(()));
}

#[test]
fn past_the_budget_the_oldest_go_and_the_screen_says_so() {
    let mut watched = within(CaptureBudget { log_bytes: 1200 * KIB, ..Default::default() });
    let client = watched.connect();
    (0..60).for_each(|_| watched.flood(client, 0..1000));
    let dropped = watched.app.workbench.capture().dropped();
    assert!((10_000..40_000).contains(&dropped), "{dropped}");
    assert_has(&watched.shows(), &["older commands were dropped to save memory", "oldest "]);
    assert_has(&watched.types(":open 500"), &["Command 500 is no longer kept"]);
    assert_eq!(watched.app.workbench.go_to_command(50_000), Ok(()));
}

#[test]
fn long_values_go_first_and_leave_their_commands_in_the_log() {
    let mut watched = within(CaptureBudget { long_bytes: 4096 * KIB, ..Default::default() });
    let client = watched.connect();
    watched.flood(client, 0..300);
    let value = "v".repeat(100 * KIB);
    (0..90).for_each(|n| _ = watched.send(client, &format!("SET big:{} {value}", n % 3)));
    let shown = watched.types(":open 302");
    assert_has(&shown, &["» 302", "SET big:1 (≈100 KiB)", "older than the oldest checkpoint"]);
    assert_has(&watched.types(":back command"), &["» 301"]);
    assert_eq!(watched.app.workbench.go_to_command(385), Ok(()));
}

#[test]
fn a_world_too_large_to_copy_is_still_logged() {
    let mut watched = within(CaptureBudget { checkpoint_bytes: 1024 * KIB, ..Default::default() });
    watched.types("SETRANGE large 2000000 x");
    let client = watched.connect();
    watched.flood(client, 0..300);
    assert_has(&watched.types(":open 250"), &["» 250", "more than 1 MiB of data"]);
}

#[test]
fn scripts_are_priced_by_their_steps() {
    let bytes_after = |script: &str| {
        let mut watched = Watched::after("SETRANGE large 100000 x");
        let client = watched.connect();
        for _ in 0..8 {
            watched.app.workbench.execute_remote(client, &[b"EVAL", script.as_bytes(), b"0"]);
        }
        watched.app.workbench.capture().bytes()
    };
    let (short, long) = (bytes_after("return 1"), bytes_after("for i = 1, 3000000 do end"));
    assert!(short < 200 * KIB && long > 7 * 100 * KIB, "{short} {long}");
}
