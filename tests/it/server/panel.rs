//! The Clients panel.

use crate::support::{app, frame, screen, type_lines};

const STAGED: &str = ":view clients
:client alice
WATCH balance
MULTI
SET balance 70
:client worker
BLPOP jobs 30
:client radio
SUBSCRIBE news
:client bob
PUBLISH news hello
SET balance 50";

#[test]
fn it_shows_queues_dirtied_watches_subscriptions_and_waits() {
    let mut app = app();
    type_lines(&mut app, STAGED);
    let screen = screen(&mut app, 120, 36);
    for wanted in [
        "✗ bob wrote balance",
        "MULTI, 1 queued",
        "│ SET balance 70",
        "blocked in BLPOP 30s",
        "#1 in line: jobs",
        "listens to news",
        "heard 1 message",
        "▶bob",
    ] {
        assert!(screen.contains(wanted), "{wanted}\n{screen}");
    }
    (1..=40).for_each(|size| _ = frame(&mut app, 3 * size, size));
}

#[test]
fn in_a_crowd_it_keeps_the_client_that_spoke_last() {
    let mut app = app();
    (0..30).for_each(|number| type_lines(&mut app, &format!(":client c{number}\nMULTI")));
    type_lines(&mut app, ":view clients");
    let screen = screen(&mut app, 80, 24);
    assert!(screen.contains("▶c29") && screen.contains("31 clients"), "{screen}");
}
