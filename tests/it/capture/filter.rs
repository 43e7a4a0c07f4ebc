use keyglass::script::directive::Stride;
use keyglass::workbench::{Direction, Workbench};

use super::{Watched, assert_has, assert_lacks};
use crate::support::{run, workbench};

/// The numbers at which stepping back by command stops, oldest first.
fn stops(bench: &mut Workbench) -> Vec<u64> {
    let mut numbers = Vec::new();
    while bench.travel(Direction::Back, Stride::Command).is_ok() {
        numbers.extend(bench.selected());
    }
    bench.return_to_present();
    numbers.dedup();
    numbers.into_iter().rev().collect()
}

fn mixed() -> Watched {
    let mut watched = Watched::after("SET session:typed 1\n:view replies");
    let (web, other) = (watched.connect(), watched.connect());
    watched.send(web, "CLIENT SETNAME web-1");
    watched.send(web, "SET session:a x");
    watched.flood(other, 0..1000);
    for line in ["get session:b", "MULTI", "INCR session:a", "EXEC", "EVAL return(1) 1 session:c"] {
        watched.send(web, line);
    }
    watched.flood(other, 0..500);
    watched.types("NOSUCH");
    watched
}

#[test]
fn stepping_by_command_follows_the_filter() {
    let mut watched = mixed();
    for (filter, numbers) in [
        ("key session:*", &[1, 3, 1004, 1006, 1007, 1008][..]),
        ("session:a", &[3, 1006, 1007]),
        ("client web-* command get,Exec", &[1004, 1007]),
        ("client #3 key key:999", &[1003]),
        ("client main", &[1, 1509]),
        ("EVAL", &[1008]),
        ("ERRORS", &[1007, 1509]),
        ("errors misses client 2", &[1004, 1007]),
    ] {
        watched.types(&format!(":filter {filter}"));
        assert_eq!(stops(&mut watched.app.workbench), numbers, "{filter}");
    }
}

#[test]
fn the_log_shows_the_matches_as_they_come_and_what_was_last_typed() {
    let mut watched = mixed();
    let shown = watched.types(":filter key session:*");
    assert_has(
        &shown,
        &["> SET session:typed 1", "GET session:b", "6 matches", ":filter key session:*"],
    );
    assert_lacks(&shown, &["key:499", "1,487 commands", "> NOSUCH"]);
    let client = watched.connect();
    assert_has(&watched.types("ECHO unmatched"), &["\"unmatched\""]);
    watched.send(client, "DEL session:a");
    assert_has(&watched.shows(), &["DEL session:a", "7 matches"]);
    assert_has(&watched.types(":filter evictions"), &["No kept command matches yet"]);
    assert_has(&watched.types(":filter off"), &["> NOSUCH", "1,487 commands"]);
}

#[test]
fn without_panels_the_filter_lists_its_matches() {
    let mut bench = workbench();
    run(&mut bench, "SET a x\nINCR a\nGET b\nINCR a\n:undo");
    assert_eq!(
        run(&mut bench, ":filter errors"),
        ["1 kept command matches:", "2 main> INCR a → ERR value is not an integer or out of range"]
    );
    for wrong in [":filter", ":filter key", ":filter a b", ":filter command ,", ":open x"] {
        assert!(run(&mut bench, wrong)[0].contains("usage"), "{wrong}");
    }
}
