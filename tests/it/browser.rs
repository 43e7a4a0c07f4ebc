//! The site in Chromium, against this build. `.ci/site` builds the site and then runs this.

use std::fs;
use std::path::Path;
use std::process::Command;

use keyglass::practice::{ProblemSet, SKIP, Sitting, TOPICS};
use keyglass::script::{Opening, Script, lessons};
use keyglass::ui::event::{Event, KeyCode};
use keyglass::ui::practice::Desk;
use keyglass::ui::{App, Options};
use keyglass::words::Language;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::{Value, json};

use crate::support::{app, screen};

const SIZE: (u16, u16) = (120, 36);
const SCRIPTS: [&str; 3] = [
    "tests/saved/format-1.redis",
    "tests/saved/format-2.redis",
    "assets/web/tests/word-size.redis",
];

fn at_rest(app: &mut App) -> String {
    while app.is_busy() || app.workbench.progress().is_some() {
        app.update(0);
    }
    screen(app, SIZE.0, SIZE.1)
}

/// What is typed, and the screen after it, from the first beat to the last.
fn beats_of(script: Script) -> Vec<Value> {
    let mut app = app();
    app.start_lesson_at(script, 1).unwrap();
    let mut moves = vec![json!({ "screen": at_rest(&mut app) })];
    while !app.workbench.lesson_status().unwrap().is_over() {
        app.handle(&Event::Paste(":step command\n".into()));
        moves.push(json!({ "paste": ":step command\n", "screen": at_rest(&mut app) }));
    }
    moves
}

/// Each problem, and its answer.
fn problems_of(set: ProblemSet) -> Vec<Value> {
    let mut desk = Desk::new(Sitting::resume(set, &[]).unwrap(), Options::default());
    let mut after = |events: &[Event]| {
        events.iter().for_each(|event| _ = desk.handle(event).unwrap());
        let mut buffer = Buffer::empty(Rect::new(0, 0, SIZE.0, SIZE.1));
        desk.draw(&mut buffer, 0);
        keyglass::export::text(&buffer)
    };
    let mut moves = vec![json!({ "screen": after(&[]) })];
    for number in 1..=set.count {
        let skipped = after(&[Event::Paste(SKIP.into()), Event::Key(KeyCode::Enter.into())]);
        moves.push(json!({ "paste": SKIP, "key": "Enter", "screen": skipped }));
        if number < set.count {
            moves
                .push(json!({ "key": "Tab", "screen": after(&[Event::Key(KeyCode::Tab.into())]) }));
        }
    }
    moves
}

fn native_screens(root: &Path) -> Vec<Value> {
    let mut cases = Vec::new();
    for (lesson, language) in lessons::all().iter().flat_map(|it| Language::ALL.map(|l| (it, l))) {
        let link = format!("lesson={}&section=1&lang={}", lesson.name, language.code());
        let moves = language.during(|| beats_of(lesson.script().unwrap()));
        cases.push(json!({ "link": link, "moves": moves }));
    }
    for topic in &TOPICS {
        let link = format!("practice={}&seed={}&count=4&lang=en", topic.name, u64::MAX);
        let moves = problems_of(ProblemSet::new(topic.name, u64::MAX, 4).unwrap());
        cases.push(json!({ "link": link, "moves": moves }));
    }
    for path in SCRIPTS {
        let source = fs::read_to_string(root.join(path)).unwrap();
        let moves = beats_of(Script::parse(path, source.as_bytes(), Opening::default()).unwrap());
        let link = format!("name={path}&section=1&lang=en");
        cases.push(json!({ "link": link, "script": source, "moves": moves }));
    }
    cases
}

#[test]
#[ignore = "needs the built site, Node.js and Chromium"]
fn the_page_works_and_shows_what_a_terminal_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let screens = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screens.json");
    fs::write(&screens, Value::from(native_screens(root)).to_string()).unwrap();
    let tests = Command::new(std::env::var_os("KEYGLASS_NODE").unwrap_or("node".into()))
        .args(["--test", "--test-concurrency=1", "tests/*.test.ts"])
        .current_dir(root.join("assets/web"))
        .env("KEYGLASS", env!("CARGO_BIN_EXE_keyglass"))
        .env("KEYGLASS_SCREENS", screens)
        .status();
    assert!(tests.unwrap().success());
}
