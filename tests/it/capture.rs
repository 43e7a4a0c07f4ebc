//! Keeping a busy application's commands, and finding one's way among them.

mod budgets;
mod filter;
mod log;
mod stepping;

use keyglass::engine::{ClientId, Reply};
use keyglass::ui::App;
use keyglass::ui::event::{Event, MouseEvent, MouseEventKind};

use crate::support::{app, screen, type_lines};

/// The screen, with network clients and a real clock that the test moves.
struct Watched {
    app: App,
    now_ms: u64,
}

impl Watched {
    fn after(lines: &str) -> Self {
        let mut app = app();
        type_lines(&mut app, lines);
        Self { app, now_ms: 0 }
    }

    fn connect(&mut self) -> ClientId {
        self.app.workbench.connect_remote("127.0.0.1:1".to_owned())
    }

    /// The line is split at each space.
    fn send(&mut self, client: ClientId, line: &str) -> Reply {
        let words: Vec<&[u8]> = line.split(' ').map(str::as_bytes).collect();
        self.app.workbench.execute_remote(client, &words)
    }

    /// Sends `SET key:N vN` for each number.
    fn flood(&mut self, client: ClientId, numbers: std::ops::Range<usize>) {
        numbers.for_each(|n| _ = self.send(client, &format!("SET key:{n} v{n}")));
    }

    fn pass(&mut self, ms: u64) {
        self.now_ms += ms;
        self.app.update(self.now_ms);
    }

    fn latest(&self) -> u64 {
        self.app.workbench.capture().latest_number()
    }

    fn selected(&self) -> Option<u64> {
        self.app.workbench.selected()
    }

    /// The screen at 120×36, with each run of spaces as one.
    fn shows(&mut self) -> String {
        let shown = screen(&mut self.app, 120, 36);
        let rows = shown.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" "));
        Vec::from_iter(rows).join("\n")
    }

    fn types(&mut self, lines: &str) -> String {
        type_lines(&mut self.app, lines);
        self.shows()
    }

    fn clicks(&mut self, text: &str) -> String {
        let shown = screen(&mut self.app, 120, 36);
        let (row, line) = shown.lines().enumerate().find(|(_, line)| line.contains(text)).unwrap();
        let column = line.split(text).next().unwrap().chars().count() as u16;
        let click = MouseEvent { kind: MouseEventKind::Click, column, row: row as u16 };
        self.app.handle(&Event::Mouse(click));
        self.shows()
    }
}

#[track_caller]
fn assert_has(shown: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(shown.contains(part), "no {part} in\n{shown}"));
}

#[track_caller]
fn assert_lacks(shown: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(!shown.contains(part), "{part} in\n{shown}"));
}
