//! Typing at the prompt.

use keyglass::ui::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use keyglass::ui::{self, App, Effect};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::support::{app, press, screen, type_lines};

fn type_keys(app: &mut App, text: &str) {
    text.chars().for_each(|typed| {
        press(app, if typed == '\t' { KeyCode::Tab } else { KeyCode::Char(typed) })
    });
}

fn hold(app: &mut App, held: KeyModifiers, code: KeyCode) {
    app.handle(&Event::Key(KeyEvent::new(code, held)));
}

fn line_after(app: &mut App, keys: &str) -> String {
    type_keys(app, keys);
    let line = screen(app, 80, 24).lines().nth(21).unwrap().trim_matches(['│', ' ']).to_owned();
    app.handle(&Event::Key(KeyEvent::new(KeyCode::Char('u'), KeyModifiers::CONTROL)));
    line
}

#[test]
fn tab_completes_commands_keys_settings_and_directives() {
    let mut app = app();
    type_lines(&mut app, "MSET user:1 a user:2 b \"two words\" c");
    for (keys, line) in [
        ("pers\t", "> PERSIST key"),
        ("get u\t", "> get user:"),
        ("get u\t\t\t", "> get user:2"),
        ("get tw\t", "> get \"two words\""),
        ("config set maxmemory-p\tnoe\t", "> config set maxmemory-policy noeviction"),
        (":vi\the\t", "> :view heap"),
        ("set k v keep\t", "> set k v KEEPTTL"),
    ] {
        let shown = line_after(&mut app, keys);
        assert!(shown.starts_with(line), "{keys:?} gave {shown:?}");
    }
}

#[test]
fn earlier_lines_can_be_recalled_and_searched() {
    let mut app = app();
    type_lines(&mut app, "SET first 1\nSET second 2\nDBSIZE");
    press(&mut app, KeyCode::Up);
    assert_eq!(line_after(&mut app, ""), "> DBSIZE");
    app.handle(&Event::Key(KeyEvent::new(KeyCode::Char('r'), KeyModifiers::CONTROL)));
    type_keys(&mut app, "FIR");
    press(&mut app, KeyCode::End);
    assert!(line_after(&mut app, "0").starts_with("> SET first 10"));
}

#[test]
fn a_pasted_block_runs_line_by_line_and_leaves_its_unfinished_end() {
    let mut app = app();
    app.handle(&Event::Paste("SET a 1\r\n\r\nSET b 2\rGET a".to_owned()));
    assert_eq!(app.workbench.engine().keyspace().len(), 2);
    assert_eq!(line_after(&mut app, ""), "> GET a");
}

#[test]
fn a_mistyped_command_gets_a_suggestion_and_help_gives_the_complexity() {
    let mut app = app();
    type_lines(&mut app, "EXPRIE a 1");
    assert!(screen(&mut app, 80, 24).contains("Did you mean EXPIRE?"));
    type_lines(&mut app, "HELP keys");
    assert!(screen(&mut app, 80, 24).contains("Complexity: O(N)"));
}

#[test]
fn the_word_keys_are_those_of_a_shell() {
    use KeyCode::{Backspace, Char, Delete, Home, Left, Right};
    let (plain, ctrl, alt) = (KeyModifiers::NONE, KeyModifiers::CONTROL, KeyModifiers::ALT);
    for (keys, line) in [
        (&[(ctrl, Char('w'))][..], "foo |"),
        (&[(ctrl, Char('w')), (plain, Home), (ctrl, Char('y'))], "user:1:name|foo"),
        (&[(alt, Backspace)], "foo user:1:|"),
        (&[(ctrl, Backspace), (ctrl, Backspace)], "foo user:|"),
        (&[(alt, Left)], "foo user:1:|name"),
        (&[(alt, Char('b')), (ctrl, Left)], "foo user:|1:name"),
        (&[(plain, Home), (alt, Right)], "foo| user:1:name"),
        (&[(plain, Home), (alt, Char('f')), (ctrl, Right)], "foo user|:1:name"),
        (&[(plain, Home), (alt, Char('d')), (ctrl, Delete)], "|:1:name"),
        (&[(ctrl, Char('W'))], "foo |"),
    ] {
        let mut app = app();
        type_keys(&mut app, "foo user:1:name");
        keys.iter().for_each(|&(held, code)| hold(&mut app, held, code));
        assert_eq!(line_after(&mut app, "|"), format!("> {line}"), "{keys:?}");
    }
}

#[test]
fn keys_act_the_same_as_windows_sends_them() {
    let (mut app, ctrl) = (app(), KeyModifiers::CONTROL);
    for line in ["SET a 1", "SET b 2"] {
        type_keys(&mut app, line);
        hold(&mut app, ctrl, KeyCode::Enter);
    }
    assert_eq!(app.workbench.engine().keyspace().len(), 2);
    hold(&mut app, ctrl | KeyModifiers::ALT, KeyCode::Char('@'));
    assert_eq!(line_after(&mut app, "x"), "> @x");
    hold(&mut app, ctrl, KeyCode::Char('C'));
    assert!(app.has_quit());
}

#[test]
fn the_replies_scroll_without_shift() {
    let mut app = app();
    type_lines(&mut app, &"INCR c\n".repeat(20));
    let at_the_end = screen(&mut app, 80, 24);
    hold(&mut app, KeyModifiers::CONTROL, KeyCode::Char('o'));
    assert!(!screen(&mut app, 80, 24).contains("(integer) 20"));
    hold(&mut app, KeyModifiers::CONTROL, KeyCode::Char('g'));
    assert_eq!(screen(&mut app, 80, 24), at_the_end);
}

#[test]
fn the_cursor_sits_at_the_caret_after_wide_characters() {
    let mut app = app();
    type_keys(&mut app, "GET 한글x");
    press(&mut app, KeyCode::Left);
    let caret = ui::draw(&app, &mut Buffer::empty(Rect::new(0, 0, 80, 24))).unwrap();
    assert_eq!((caret.x, caret.y), (12, 21));
}

#[test]
fn a_password_reaches_neither_the_screen_the_history_nor_a_saved_script() {
    let mut app = app();
    type_lines(&mut app, "AUTH hunter2\nHELLO 2 AUTH default hunter2\nauth \"hunter2\n:undo");
    let remembered: Vec<Effect> = app.take_effects();
    let kept = format!(
        "{remembered:?}{}{}",
        screen(&mut app, 120, 36),
        app.workbench.as_script().unwrap()
    );
    assert!(kept.contains("AUTH") && !kept.contains("hunter2"), "{kept}");
}

#[test]
fn a_long_fill_shows_progress_and_stops_at_escape() {
    let mut app = app();
    app.handle(&Event::Paste(":fill 1000000\nSET later 1\n".to_owned()));
    assert!(screen(&mut app, 80, 24).contains("Esc interrupts"));
    press(&mut app, KeyCode::Esc);
    app.update(0);
    assert!((1..100_000).contains(&app.workbench.engine().keyspace().len()));
    assert!(app.workbench.engine().keyspace().peek(0, b"later").is_none());
}
