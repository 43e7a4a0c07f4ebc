//! The Clients, Timers and Traffic panels, as they are drawn.

use keyglass::structures::random::Random;
use keyglass::ui::App;
use keyglass::ui::event::KeyCode;

use crate::support::{app, frame, press, screen, seeds, type_lines};

/// Lines are separated by ` ; `.
fn after(lines: &str) -> App {
    let mut app = app();
    type_lines(&mut app, &format!(":pause ; :view clients ; {lines}").replace(" ; ", "\n"));
    app
}

/// The rows inside the large panel, with each run of lines and spaces as one space.
fn lanes(app: &mut App) -> Vec<String> {
    let is_drawing = |sign: char| sign == ' ' || ('\u{2500}'..='\u{257f}').contains(&sign);
    let words = |row: &str| {
        row.split(is_drawing).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    };
    let screen = screen(app, 80, 24);
    let rows = screen.lines().skip(1).take_while(|row| !row.starts_with('╰'));
    rows.map(words).filter(|row| !row.is_empty()).collect()
}

const RACE: &str = ":client alice ; SET k 100 ; GET k ; :client bob ; SET k 50 ; :client alice";

#[test]
fn a_race_shows_each_command_the_value_and_the_lost_update() {
    let expected = [
        "alice key k bob",
        "SET 100 ▶ 100",
        "GET ▶ 100",
        "◀ \"100\"",
        "now outdated 50 ◀ SET 50",
        "SET 70 ▶ 70 ✗ replaces 50, unseen by alice",
    ];
    assert_eq!(lanes(&mut after(&format!("{RACE} ; SET k 70"))), expected);
}

#[test]
fn a_queue_waits_on_its_lane_and_is_dropped_after_a_watched_write() {
    let mut app = after(":client alice ; WATCH k ; MULTI ; SET k 70");
    assert_eq!(lanes(&mut app)[2..], ["MULTI", "queued SET k 70", "1 queued watched by alice"]);
    type_lines(&mut app, ":client bob\nSET k 50\n:client alice\nEXEC");
    let expected = ["dropped ~SET k 70", "✗ now dirty 50 ◀ SET 50", "EXEC → (nil) ✗ nothing ran"];
    assert_eq!(lanes(&mut app)[3..], expected);
}

#[test]
fn a_message_is_lost_or_goes_to_each_listener() {
    let mut app = after(":client shop ; :client ann ; :client shop ; PUBLISH c one");
    assert_eq!(lanes(&mut app)[1], "PUBLISH one ▶ ✗ lost: nobody listens");
    type_lines(
        &mut app,
        ":client ann\nSUBSCRIBE c\n:client bob\nSUBSCRIBE c\n:client shop\nPUBLISH c two",
    );
    let rows = lanes(&mut app);
    let expected =
        ["PUBLISH two ▶", "two ▶", "◀ two", "◀ 2", "listening listeners: ann bob listening"];
    assert_eq!(rows[rows.len() - 5..], expected);
}

#[test]
fn a_worker_stands_in_line_until_it_is_served() {
    let mut app = after(":client shop ; :client ann ; BLPOP q 0");
    assert_eq!(lanes(&mut app)[1..], ["◀ BLPOP 0 waits", "in line: ann blocked"]);
    type_lines(&mut app, ":client shop\nRPUSH q job");
    assert_eq!(lanes(&mut app)[2..], ["RPUSH job ▶ 1 item", "gone [q, job] ▶ served", "◀ 1"]);
}

#[test]
fn undo_and_stepping_back_give_the_lanes_as_they_were() {
    let mut app = after(RACE);
    let before = lanes(&mut app);
    type_lines(&mut app, "SET k 70");
    assert_ne!(lanes(&mut app), before);
    type_lines(&mut app, ":undo");
    assert_eq!(lanes(&mut app), before);

    type_lines(&mut app, "MULTI\nINCR k\nINCR k\nEXEC");
    let mut walk = |key| Vec::from_iter((0..4).map(|_| (press(&mut app, key), lanes(&mut app)).1));
    let (back, forward) = (walk(KeyCode::PageUp), walk(KeyCode::PageDown));
    assert_ne!(back[0], back[3]);
    assert!(forward[..3].iter().eq(back[..3].iter().rev()));
}

#[test]
fn a_hundred_network_clients_are_counted_and_can_be_listed() {
    let mut app = after("PING");
    for port in 0..100 {
        let client = app.workbench.connect_remote(format!("127.0.0.1:{port}"));
        app.workbench.execute_remote(client, &[b"BLPOP", b"q", b"0"]);
    }
    let shown = screen(&mut app, 80, 24);
    assert!(shown.contains("101 clients · 100 blocked") && shown.contains("in line: "), "{shown}");
    type_lines(&mut app, ":scroll clients down 100");
    assert_eq!(lanes(&mut app)[1], "#101 blocked q db 0, 127.0.0.1:99");
}

#[test]
fn in_a_crowd_the_client_that_spoke_last_has_a_lane() {
    let mut app = after("PING");
    (0..30).for_each(|number| type_lines(&mut app, &format!(":client c{number}\nMULTI")));
    type_lines(&mut app, ":client c3\nEXEC");
    assert!(lanes(&mut app)[0].split(' ').any(|name| name == "c3"));
    assert!(screen(&mut app, 80, 24).contains("31 clients"));
}

#[test]
fn the_traffic_chart_shows_the_hit_rate_of_each_second() {
    let mut app = after(":view traffic ; :traffic loop keys 1 rate 10 ; :wait 2s");
    let shown = screen(&mut app, 120, 36);
    for figure in ["10 GETs a second", "10 hit", "100% hits", "95% hits overall", "cache holds"] {
        assert!(shown.contains(figure), "{figure}\n{shown}");
    }
}

const LINES: &[&str] = &[
    ":client ann",
    ":client 한글이긴이름의클라이언트",
    ":client bob",
    ":client cho",
    "RESET",
    "MULTI",
    "EXEC",
    "WATCH k",
    "GET k",
    "SET k \"a long value with\\x1b and 🦀 in it, which no lane has room for\"",
    "MSET a 1 b 2 c 3",
    "BLPOP q 1",
    "RPUSH q 1",
    "PSUBSCRIBE *",
    "PUBLISH c m",
    "SELECT 1",
    "NONSENSE",
    "SET job x NX PX 9000000000000000000",
    "DEL job",
    ":lock job",
    ":lock 한글이긴이름의자물쇠 redlock wait 300d",
    ":unlock job",
    ":redlock stop 2",
    ":crash",
    ":wait 11s",
];

#[test]
fn no_size_and_no_history_makes_a_panel_panic() {
    for seed in seeds(3) {
        let (mut app, mut random) = (after(":traffic zipf rate 1"), Random::new(seed));
        for _ in 0..50 {
            let view = ["clients", "timers", "traffic", "clients timers", "all"][random.below(5)];
            type_lines(&mut app, &format!(":view {view}\n{}", LINES[random.below(LINES.len())]));
            for (columns, rows) in [
                (random.below(60), random.below(20)),
                (48 + random.below(90), 16 + random.below(30)),
            ] {
                let buffer = frame(&mut app, columns as u16, rows as u16);
                assert!(
                    buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control))
                );
                press(&mut app, KeyCode::PageUp);
            }
            press(&mut app, KeyCode::Esc);
        }
    }
}

#[test]
fn an_invalidation_goes_from_the_key_to_the_client_that_read_it_and_only_once() {
    let mut app = after(":client shop ; :client web ; HELLO 3 ; CLIENT TRACKING ON ; GET k");
    assert_eq!(lanes(&mut app).last().unwrap(), "tracked by web tracking");
    type_lines(&mut app, ":client shop\nSET k 1\nSET k 2\nFLUSHALL");
    let rows = lanes(&mut app);
    let expected = [
        "SET 1 ▶ 1",
        "invalidate ▶",
        "SET 2 ▶ 2",
        "FLUSHALL",
        "gone",
        "invalidate all",
        "tracking",
    ];
    assert_eq!(rows[rows.len() - expected.len()..], expected);
}

#[test]
fn clients_keep_their_sides_as_lanes_come_and_go() {
    let mut app = after(":client a ; PING ; :client b ; :client c ; :client d");
    let mut random = Random::new(1);
    for _ in 0..60 {
        let name = ["a", "b", "c", "d", "main"][random.below(5)];
        type_lines(&mut app, &format!(":client {name}\nGET k{}", random.below(3)));
        let heads = lanes(&mut app).remove(0);
        let mut places = ["c", "a", "main", "b", "d"].into_iter();
        let mut shown = heads.split(' ').filter(|word| !word.starts_with('k'));
        assert!(shown.all(|word| places.any(|place| place == word)), "{heads}");
    }
}

#[test]
fn the_connections_of_the_lock_client_are_not_counted_as_hidden_clients() {
    let shown = screen(&mut after(":client ann ; :lock a ; :client bob ; :lock b ; GET k"), 80, 24);
    assert!(shown.contains("ann") && !shown.contains("scroll down"), "{shown}");
}

#[test]
fn the_wheel_stays_once_it_matters_and_a_lock_is_called_a_lock() {
    let mut app = after(":view timers ; :lock a lease 5s ; :client bob ; :lock a lease 5s");
    let has_wheel = |app: &mut App| screen(app, 120, 36).contains("slot");
    assert!(!has_wheel(&mut app) && screen(&mut app, 120, 36).contains("lock  a "));
    for line in [":lock b", ":unlock b", ":wait 20s"] {
        type_lines(&mut app, &format!(":client cho\n{line}"));
        assert!(has_wheel(&mut app), "{line}");
    }
}
