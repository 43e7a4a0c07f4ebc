//! Driving an engine, a workbench, the screen and the binary.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use keyglass::engine::{ClientId, Engine, Origin, Preset, Reply};
use keyglass::script::{Line, Opening};
use keyglass::trace::{Trace, Tracer};
use keyglass::ui::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use keyglass::ui::{self, App, Options};
use keyglass::workbench::{Kind, Setup, Workbench};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// The seeds of a random search; `KEYGLASS_SEEDS` asks for a longer one.
pub fn seeds(usually: u64) -> std::ops::Range<u64> {
    0..std::env::var("KEYGLASS_SEEDS").map_or(usually, |count| count.parse().unwrap())
}

/// An engine with one client. Its lines are split at each space, with no quoting.
#[derive(Clone, PartialEq)]
pub struct Session {
    pub engine: Engine,
    pub client: ClientId,
}

impl Session {
    pub fn seeded(preset: Preset, seed: u64) -> Self {
        let mut engine = Engine::new(preset, seed, Opening::default().start);
        Self { client: engine.connect(None, Origin::Local), engine }
    }

    /// None of the lines may fail.
    pub fn after(preset: Preset, lines: &[&str]) -> Self {
        let mut session = Self::seeded(preset, 1);
        for line in lines {
            let reply = session.run(line);
            assert!(!matches!(reply, Reply::Error(_)), "{line}: {reply:?}");
        }
        session
    }

    pub fn watch(&mut self, words: &[impl AsRef<[u8]>], tracer: &Tracer) -> Reply {
        let words: Vec<&[u8]> = words.iter().map(AsRef::as_ref).collect();
        self.engine.execute(self.client, &words, self.engine.now(), tracer)
    }

    pub fn send(&mut self, words: &[impl AsRef<[u8]>]) -> Reply {
        self.watch(words, &Tracer::off())
    }

    pub fn trace(&mut self, line: &str, tracer: Tracer) -> (Reply, Trace) {
        (self.watch(&Vec::from_iter(line.split(' ')), &tracer), tracer.finish())
    }

    pub fn run(&mut self, line: &str) -> Reply {
        self.trace(line, Tracer::off()).0
    }
}

/// Runs one line to its end.
pub fn try_line(workbench: &mut Workbench, typed: &str) -> Result<(), String> {
    let line = Line::parse(typed.as_bytes()).map_err(|cause| cause.to_string())?;
    workbench.run(&line, typed).map_err(|problem| problem.to_string())?;
    while workbench.work() {}
    Ok(())
}

pub fn workbench() -> Workbench {
    Workbench::new(Opening::default(), Setup::TEXT)
}

/// Runs lines to their end, and returns what they printed.
pub fn run(workbench: &mut Workbench, lines: &str) -> Vec<String> {
    let mut printed = Vec::new();
    for typed in lines.lines() {
        let outcome = try_line(workbench, typed);
        let shown =
            |kind| !matches!(kind, Kind::Typed | Kind::Expired | Kind::Evicted | Kind::Hint);
        for line in workbench.log.take().into_iter().filter(|line| shown(line.kind)) {
            printed.extend(line.text.to_string().split('\n').map(str::to_owned));
        }
        printed.extend(outcome.err().map(|problem| format!("error: {problem}")));
    }
    printed
}

pub fn app() -> App {
    App::new(Workbench::new(Opening::default(), Setup::SCREEN), Options::default(), Vec::new())
}

pub fn press(app: &mut App, code: KeyCode) {
    app.handle(&Event::Key(code.into()));
}

pub fn control(app: &mut App, letter: char) {
    app.handle(&Event::Key(KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)));
}

/// Types each line and Enter, and waits for long work.
pub fn type_lines(app: &mut App, lines: &str) {
    for line in lines.lines() {
        app.handle(&Event::Paste(line.to_owned()));
        press(app, KeyCode::Enter);
        while app.workbench.progress().is_some() {
            app.update(0);
        }
    }
}

pub fn frame(app: &mut App, columns: u16, rows: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
    app.begin_frame((columns, rows));
    ui::draw(app, &mut buffer);
    buffer
}

pub fn screen(app: &mut App, columns: u16, rows: u16) -> String {
    keyglass::export::text(&frame(app, columns, rows))
}

/// Runs the binary in `folder`, with `input` on standard input.
pub fn keyglass(folder: &Path, args: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keyglass"));
    command
        .args(args)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // The program may exit without reading.
    _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}
