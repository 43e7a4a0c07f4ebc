//! The screen, by snapshot and at every size.

use keyglass::script::Opening;
use keyglass::script::directive::View;
use keyglass::structures::random::Random;
use keyglass::ui::event::KeyCode;
use keyglass::ui::{App, Look, Options, Theme};
use keyglass::words::Language;
use keyglass::workbench::{Setup, Workbench};
use ratatui::style::{Color, Modifier};

use crate::scripts::random_lines;
use crate::support::{app, frame, press, screen, type_lines};

const CLASS: &str = "CONFIG SET maxmemory 64\nSET user:2 bob\nSET page home\nSET cart:7 3 EX 30\n\
    SET token 9f2c EX 60\nEXPIRE token 120\nSET user:1 alice\nSET otp 481516\nEXPIRE otp 5";

fn after(lines: &str) -> App {
    let mut app = app();
    type_lines(&mut app, lines);
    app
}

#[test]
fn the_first_screen_says_what_to_type() {
    insta::assert_snapshot!(screen(&mut app(), 80, 24));
}

#[test]
fn all_five_panes_fit_a_projector() {
    insta::assert_snapshot!(screen(&mut after(CLASS), 80, 24));
}

#[test]
fn a_wide_screen_shows_a_step_with_its_code() {
    insta::assert_snapshot!(screen(&mut after(&format!("{CLASS}\n:back 2")), 120, 36));
}

#[test]
fn panels_change_form_as_the_data_grows() {
    insta::assert_snapshot!(screen(&mut after(":fill 3000 ttl 5s..60s"), 120, 36));
}

#[test]
fn redis_machinery_takes_the_places_of_the_textbooks() {
    let lines = ":preset redis\nCONFIG SET activerehashing no expiry passive maxmemory-policy allkeys-lru\n:fill 9 ttl 1s..9s\n:wait 4s";
    insta::assert_snapshot!(screen(&mut after(lines), 120, 36));
}

fn summary(lines: &str) -> String {
    after(lines).workbench.working_films().next().unwrap().summary.to_string()
}

#[test]
fn a_summary_counts_every_element_that_a_command_changed() {
    let zset = "ZADD z 1 a 2 b 3 c 4 d 5 e";
    for (lines, opening) in [
        ("HSET h a 1 b 2 c 3", "a, b and c were written to h. c takes"),
        ("RPUSH l x x x x", "4 elements were written to l. "),
        ("SADD s 1 2 3\nSREM s 1 2 9", "1 and 2 were removed from s. "),
        ("SADD s a b c d e\nSREM s a b", "a and b were removed from s. b was unlinked"),
        (&format!("{zset}\nZADD z 9 a 8 f"), "a and f were written to z. "),
        (&format!("{zset}\nZINCRBY z 9 a"), "The coin shows"),
    ] {
        assert!(summary(lines).starts_with(opening), "{lines}: {}", summary(lines));
    }
}

#[test]
fn a_summary_tells_what_the_command_was_for() {
    for (lines, part) in [
        ("ZADD z 1 a 2 b 3 c 4 d 5 e\nZSCORE z c", "of the table inside z"),
        ("RPUSH l a\nGET l", "l holds a list, which the refused command left as it was"),
        ("SET k v\nRENAME k j", "k was deleted, and j is new in bucket"),
        ("SET k v\nMOVE k 1", "of database 1"),
        (":client ann\nBLPOP l 0\n:client bob\nRPUSH l a", "ann has waited longest for l"),
        (
            ":preset redis\nCONFIG SET expiry passive\nSET k v EX 1\n:wait 3s\nGET k",
            "passive expiry",
        ),
    ] {
        assert!(summary(lines).contains(part), "{lines}: {}", summary(lines));
    }
}

#[test]
fn no_size_from_one_cell_up_panics() {
    let mut app = after(&format!("{CLASS}\nSET 한글🦀 x\n:back 3"));
    for (columns, rows) in (1..=104).flat_map(|columns| (1..=32).map(move |rows| (columns, rows))) {
        for language in Language::ALL {
            let shown = language.during(|| screen(&mut app, columns, rows));
            assert_eq!(shown.lines().count(), usize::from(rows));
        }
    }
}

#[test]
fn every_panel_draws_every_step_of_random_work_with_its_borders_whole() {
    let (mut app, mut random) = (app(), Random::new(7));
    for _ in 0..400 {
        let view = View::names().nth(random.below(View::names().count())).unwrap();
        let scroll = [":scroll all down 3", ":scroll all up 70", ":now"][random.below(3)];
        type_lines(
            &mut app,
            &format!("{}\n:view {view}\n{scroll}", random_lines(&mut random).join("\n")),
        );
        for _ in 0..3 {
            let (columns, rows) = (48 + random.below(90) as u16, 16 + random.below(30) as u16);
            let buffers = Language::ALL.map(|it| it.during(|| frame(&mut app, columns, rows)));
            for (buffer, row) in
                buffers.iter().flat_map(|it| (0..rows - 6).map(move |row| (it, row)))
            {
                assert!(
                    "│╮╯".contains(buffer[(columns - 1, row)].symbol()),
                    "{}",
                    keyglass::export::text(buffer)
                );
            }
            (0..random.below(4)).for_each(|_| press(&mut app, KeyCode::PageUp));
        }
        press(&mut app, KeyCode::Esc);
    }
}

#[test]
fn a_key_that_expires_leaves_every_panel_with_nobody_typing() {
    let mut app = after("SET brief x EX 2\nclear\nSET lasting y");
    let mut now_ms = 0;
    while now_ms < 6000 {
        screen(&mut app, 80, 24);
        now_ms += app.next_wake_ms().unwrap();
        app.update(now_ms);
    }
    let shown = screen(&mut app, 80, 24);
    let (panels, rest) = shown.split_once("Replies").unwrap();
    assert!(!panels.contains("brief") && rest.contains("† brief expired"), "{shown}");
}

#[test]
fn an_idle_screen_is_redrawn_once_a_second_and_a_paused_one_never() {
    let mut app = after("SET a 1");
    screen(&mut app, 80, 24);
    assert_eq!(app.next_wake_ms(), Some(1000));
    app.update(999);
    assert!(!app.needs_frame());
    type_lines(&mut app, ":pause");
    screen(&mut app, 80, 24);
    app.update(60_000);
    assert_eq!((app.next_wake_ms(), app.needs_frame()), (None, false));
}

#[test]
fn escape_sequences_in_data_reach_no_cell() {
    let mut app =
        after("SET \"\\x1b[2J\\xff\" \"\\x1b]0;x\\x07\" EX 9\nKEYS *\n:say \u{1b}[31m\n\u{9b}oops");
    let buffer = frame(&mut app, 120, 36);
    assert!(buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
    assert!(keyglass::export::text(&buffer).matches(r"\x1b[2J\xff").count() >= 4);
}

#[test]
fn without_colour_or_unicode_the_touched_key_is_still_marked() {
    let options = Options { look: Look { theme: Theme::Mono, ascii: true }, ..Options::default() };
    let mut app = App::new(Workbench::new(Opening::default(), Setup::SCREEN), options, Vec::new());
    type_lines(&mut app, CLASS);
    let buffer = frame(&mut app, 120, 36);
    assert!(buffer.content.iter().all(|cell| cell.symbol().is_ascii() && cell.fg == Color::Reset));
    assert!(buffer.content.iter().any(|cell| cell.modifier.contains(Modifier::REVERSED)));
    assert_eq!(keyglass::export::text(&buffer).matches(">otp").count(), 4);
}
