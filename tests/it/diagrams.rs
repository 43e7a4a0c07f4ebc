//! Diagrams, motion and the mouse.

use keyglass::narration::legend::legend;
use keyglass::script::Opening;
use keyglass::script::directive::View;
use keyglass::structures::random::Random;
use keyglass::trace::Panel;
use keyglass::ui::event::{Event, KeyCode, MouseEvent, MouseEventKind};
use keyglass::ui::{App, Options};
use keyglass::workbench::{Setup, Workbench};
use ratatui::buffer::Buffer;
use ratatui::style::Color;

use crate::scripts::random_lines;
use crate::support::{app, frame, press, screen, type_lines};

const KEYS: &str = ":pause\nCONFIG SET maxmemory 70\nSET user:1 alice\nSET user:2 bob\n\
    SET page home EX 100\nSET cart:7 3 EX 30\nSET token 9f2c EX 60\nSET otp 481516 EX 45";
const SIZES: [(u16, u16); 2] = [(80, 24), (120, 36)];

fn after(lines: &str) -> App {
    let mut app = app();
    type_lines(&mut app, &format!("{KEYS}\n{lines}"));
    app
}

/// An app with motion, and its clock.
struct Moving {
    app: App,
    now_ms: u64,
    size: (u16, u16),
}

impl Moving {
    fn after(lines: &str, size: (u16, u16)) -> Self {
        let options = Options { has_motion: true, ..Options::default() };
        let mut app =
            App::new(Workbench::new(Opening::default(), Setup::SCREEN), options, Vec::new());
        type_lines(&mut app, &format!("{KEYS}\n{lines}"));
        frame(&mut app, size.0, size.1);
        Self { app, now_ms: 0, size }
    }

    fn frame(&mut self) -> Buffer {
        frame(&mut self.app, self.size.0, self.size.1)
    }

    fn pass(&mut self, ms: u64) {
        self.now_ms += ms;
        self.app.update(self.now_ms);
    }

    /// Every frame from now until it rests.
    fn frames(&mut self) -> Vec<Buffer> {
        let mut frames = vec![self.frame()];
        while self.app.is_moving() {
            let wake_ms = self.app.next_wake_ms().unwrap();
            self.pass(wake_ms);
            frames.push(self.frame());
        }
        frames
    }
}

/// Where `name` is written on a colour, and on which.
fn chips(buffer: &Buffer, name: &str) -> Vec<((u16, u16), Color)> {
    let spells_it = |&(x, y): &(u16, u16)| {
        let has = |(x, letter): (u16, char)| {
            buffer
                .cell((x, y))
                .is_some_and(|cell| cell.symbol().starts_with(letter) && cell.bg != Color::Reset)
        };
        (x..).zip(name.chars()).all(has)
    };
    buffer
        .area
        .positions()
        .map(Into::into)
        .filter(spells_it)
        .map(|at| (at, buffer[at].bg))
        .collect()
}

fn mouse(app: &mut App, kind: MouseEventKind, (column, row): (u16, u16)) {
    app.handle(&Event::Mouse(MouseEvent { kind, column, row }));
}

fn click(app: &mut App, at: (u16, u16)) {
    mouse(app, MouseEventKind::Click, at);
}

fn place_of(text: &str, screen: &str) -> (u16, u16) {
    let (row, line) = screen.lines().enumerate().find(|(_, line)| line.contains(text)).unwrap();
    (line.split(text).next().unwrap().chars().count() as u16, row as u16)
}

#[test]
fn a_key_has_one_colour_in_every_panel_for_life_and_its_neighbours_have_others() {
    let mut app = after("");
    let colours_of = |app: &mut App, name| -> Vec<Color> {
        chips(&frame(app, 120, 36), name).into_iter().map(|(_, colour)| colour).collect()
    };
    let token = colours_of(&mut app, "token");
    // The buckets, the list, the gauge, the tree and its array.
    assert_eq!(token, [token[0]; 5]);
    assert!(!colours_of(&mut app, "otp").contains(&token[0]));
    assert!(!colours_of(&mut app, "cart:7").contains(&token[0]));
    type_lines(&mut app, "DEL user:1 user:2\nMSET a 1 b 2 c 3 d 4\n:preset redis\nGET token");
    let later = colours_of(&mut app, "token");
    assert!(!later.is_empty() && later.iter().all(|colour| *colour == token[0]));
}

#[test]
fn a_move_to_the_front_shows_six_pointer_writes_and_never_hides_the_node() {
    for (columns, rows) in SIZES {
        let mut app = after(":view lru\nGET cart:7");
        let mut assignments = Vec::new();
        for _ in 0..8 {
            press(&mut app, KeyCode::PageUp);
            let buffer = frame(&mut app, columns, rows);
            let shown = keyglass::export::text(&buffer);
            assert!(chips(&buffer, "cart:7").iter().any(|((_, y), _)| *y < 10), "{shown}");
            let is_accented_head = |cell: &ratatui::buffer::Cell| {
                "▲▶▼◀".contains(cell.symbol()) && cell.fg == Color::Indexed(208)
            };
            let written = buffer.content[..usize::from(columns * (rows / 2 - 1))]
                .iter()
                .filter(|cell| is_accented_head(cell));
            if written.count() == 1 && !shown.contains("moved ") {
                let line = shown.split("│ ▶ ").nth(1).unwrap();
                assignments.insert(0, line.split("  ").next().unwrap().to_owned());
            }
        }
        let expected = [
            "node.prev.next = node.next",
            "node.next.prev = node.prev",
            "node.prev = head",
            "node.next = head.next",
            "head.next.prev = node",
            "head.next = node",
        ];
        assert_eq!(assignments, expected);
    }
}

#[test]
fn a_step_at_rest_is_the_same_from_either_direction() {
    for view in ["all", "lru", "buckets heap"] {
        let mut moving =
            Moving::after(&format!(":view {view}\nSET session 0123456789abc EX 5"), SIZES[0]);
        let mut walk = |key| {
            let rest = |_| {
                press(&mut moving.app, key);
                moving.frame();
                moving.pass(1000);
                moving.frame()
            };
            (0..7).map(rest).collect::<Vec<Buffer>>()
        };
        let (mut backward, forward) = (walk(KeyCode::PageUp), walk(KeyCode::PageDown));
        backward.reverse();
        assert!(backward[1..] == forward[..6] && backward[0] != backward[1], "{view}");
    }
}

#[test]
fn a_used_key_glides_to_the_head_in_sight_and_then_nothing_is_redrawn() {
    let mut moving = Moving::after(":view lru", SIZES[1]);
    type_lines(&mut moving.app, "GET user:1");
    let frames = moving.frames();
    let columns: Vec<u16> = frames.iter().map(|buffer| chips(buffer, "user:1")[0].0.0).collect();
    let mut visited = columns.clone();
    visited.dedup();
    assert!(columns.is_sorted_by(|a, b| a >= b) && visited.len() > 10, "{columns:?}");
    assert!((250..=400).contains(&moving.now_ms));
    assert!(frames.last() == Some(&frame(&mut after(":view lru\nGET user:1"), 120, 36)));
    assert_eq!((moving.app.next_wake_ms(), moving.app.needs_frame()), (None, false));
}

#[test]
fn an_evicted_key_glides_to_the_border_and_lingers_there_with_its_reason() {
    let mut moving = Moving::after(":view lru", SIZES[0]);
    type_lines(&mut moving.app, "SET session 0123456789abc");
    let frames = moving.frames();
    assert!(frames.len() > 10 && frames.iter().all(|buffer| !chips(buffer, "user:1").is_empty()));
    assert!(keyglass::export::text(frames.last().unwrap()).contains("✗user:1  evicted"));
}

#[test]
fn a_key_press_ends_a_motion_and_a_paste_or_a_flood_skips_it() {
    let mut moving = Moving::after("", SIZES[1]);
    type_lines(&mut moving.app, "GET user:1");
    moving.frame();
    assert!(moving.app.is_moving());
    press(&mut moving.app, KeyCode::Char('x'));
    moving.frame();
    assert!(!moving.app.is_moving());

    press(&mut moving.app, KeyCode::Backspace);
    moving.app.handle(&Event::Paste("GET user:2\nGET page\n".repeat(500)));
    moving.frame();
    assert!(!moving.app.is_moving());

    let mut moving = Moving::after(":resume\n:traffic zipf keys 20 rate 200", SIZES[1]);
    let moved = (0..30).filter(|_| {
        moving.pass(100);
        moving.frame();
        moving.app.is_moving()
    });
    assert!(moved.count() <= 2);
}

#[test]
fn a_click_inspects_a_key_or_makes_a_panel_large_and_the_wheel_scrolls() {
    let mut app = after("");
    let before = app.workbench.engine().clone();
    let (token, _) = chips(&frame(&mut app, 120, 36), "token")[0];
    click(&mut app, token);
    let shown = screen(&mut app, 120, 36);
    assert!(shown.contains("9f2c") && shown.contains("4 of 6 would go before it"), "{shown}");
    assert!(*app.workbench.engine() == before);

    press(&mut app, KeyCode::Esc);
    for view in [View::of(Panel::Heap), View::All] {
        let title = place_of("TTL heap", &screen(&mut app, 120, 36));
        click(&mut app, title);
        assert_eq!(app.workbench.view(), view);
    }

    let replies = place_of("Replies", &screen(&mut app, 120, 36));
    mouse(&mut app, MouseEventKind::ScrollUp, (replies.0, replies.1 + 1));
    assert!(screen(&mut app, 120, 36).contains("2 below"));
}

#[test]
fn a_question_mark_opens_the_legend_only_on_an_empty_line() {
    let mut app = after("");
    press(&mut app, KeyCode::Char('?'));
    let shown = screen(&mut app, 160, 50);
    assert!(
        legend().iter().all(|(sign, _)| shown.contains(sign)) && shown.contains("Ctrl-T"),
        "{shown}"
    );
    "?a?".chars().for_each(|typed| press(&mut app, KeyCode::Char(typed)));
    let shown = screen(&mut app, 160, 50);
    assert!(shown.contains("> a?") && shown.contains("Buckets"), "{shown}");
}

#[test]
fn the_panes_hold_still_through_ordinary_commands_and_their_steps() {
    for (columns, rows) in SIZES {
        let mut app = app();
        let titles = |app: &mut App| {
            let shown = screen(app, columns, rows);
            ["╭─ Buckets", "╭─ LRU", "╭─ TTL heap"].map(|title| place_of(title, &shown))
        };
        let first = titles(&mut app);
        for line in
            ["SET a 1", "SET b 2 EX 9", "GET a", "SET c 3 EX 5", "DEL b", ":back", ":back", ":back"]
        {
            type_lines(&mut app, line);
            assert_eq!(titles(&mut app), first, "{line}");
        }
    }
}

#[test]
fn no_resize_or_click_in_mid_motion_panics_or_breaks_the_prompt() {
    let (mut moving, mut random) = (Moving::after("", SIZES[0]), Random::new(11));
    let names: Vec<&str> = View::names().collect();
    for _ in 0..150 {
        let view = [0, 1].map(|_| names[1 + random.below(names.len() - 1)]).join(" ");
        let lines =
            [format!(":view {view}"), ":view all".to_owned(), random_lines(&mut random).join("\n")];
        type_lines(&mut moving.app, &lines[random.below(6).min(2)]);
        for _ in 0..3 {
            moving.frame();
            moving.pass(random.below(200) as u64);
            let at = (random.below(130) as u16, random.below(40) as u16);
            match random.below(5) {
                0 => moving.size = at,
                1 => click(&mut moving.app, at),
                2 => mouse(&mut moving.app, MouseEventKind::ScrollDown, at),
                _ => press(&mut moving.app, KeyCode::PageUp),
            }
        }
        let shown = keyglass::export::text(&moving.frame());
        assert!(
            moving.size.0 < 48 || moving.size.1 < 16 || shown.contains("╭─ Command"),
            "{shown}"
        );
    }
}

#[test]
fn every_picture_of_the_gallery_has_a_script_that_runs() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let page = std::fs::read_to_string(folder.join("gallery.md")).unwrap();
    let pictures: Vec<&str> = page
        .split("](")
        .skip(1)
        .filter_map(|rest| rest.split_once(".png)"))
        .map(|(name, _)| name)
        .collect();
    assert!(!pictures.is_empty());
    for name in pictures {
        let output = crate::support::keyglass(&folder, &["run", &format!("{name}.redis")], b"");
        assert!(output.status.success(), "{name}: {output:?}");
    }
}

#[test]
fn the_border_names_every_key_that_expired_in_one_wait() {
    let mut app = app();
    type_lines(&mut app, ":view heap\nSET ann 1 EX 1\nSET bob 1 EX 2\n:wait 5s");
    let shown = screen(&mut app, 80, 24);
    let names_both =
        |row: &str| row.starts_with('╰') && row.contains("†ann") && row.contains("†bob");
    assert!(shown.lines().any(names_both), "{shown}");
}

#[test]
fn a_marked_name_that_fills_its_cell_keeps_its_letters() {
    let mut app = app();
    type_lines(
        &mut app,
        ":fill 60 a-long-prefix-of-a-page:\nSET session:ab12 1\n:inspect session:ab12",
    );
    let shown = screen(&mut app, 80, 24);
    assert!(shown.contains("head⇄session:ab12⇄"), "{shown}");
}
