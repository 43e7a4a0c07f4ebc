//! A lesson on screen, as a class sees it.

use keyglass::script::{Opening, Script};
use keyglass::ui::App;
use keyglass::ui::event::{Event, KeyCode, MouseEvent, MouseEventKind};

use crate::support::{app, press, screen, type_lines};

pub const CACHE: &str = "CONFIG SET maxmemory 12\nMSET ann 1 bob 2 cat 3\n";
pub const TASK: &str = ":task Keep ann.\n:solution GET ann\n:goal EXISTS ann eve = 2\n:then SET dan 4\n\
    :then SET eve 5\n:goal DBSIZE <= 3\n:limit 2\n:hint Use it.\n:hint Read it.\n:say After\nEXISTS ann\n:expect 1";

pub fn script(source: &str) -> Script {
    Script::parse("demo", source.as_bytes(), Opening::default()).unwrap()
}

/// The screen, with a clock that moves only when a test lets time pass.
pub struct Class {
    pub app: App,
    now_ms: u64,
}

impl Class {
    pub fn at(beat: usize, source: &str) -> Self {
        let mut class = Self { app: app(), now_ms: 0 };
        class.app.start_lesson_at(script(source), beat).unwrap();
        class.settle();
        class
    }

    pub fn at_exercise(source: &str) -> Self {
        Self::at(script(source).outline.exercises[0].beat, source)
    }

    pub fn lets_pass(&mut self, ms: u64) {
        self.now_ms += ms;
        self.app.update(self.now_ms);
    }

    /// Lets everything happen that needs no key.
    pub fn settle(&mut self) -> String {
        (0..40).for_each(|_| self.lets_pass(500));
        screen(&mut self.app, 80, 24)
    }

    pub fn types(&mut self, lines: &str) -> String {
        type_lines(&mut self.app, lines);
        self.settle()
    }

    pub fn presses(&mut self, key: KeyCode) -> String {
        press(&mut self.app, key);
        self.settle()
    }

    /// Clicks the first place on the screen that has this text.
    pub fn clicks(&mut self, text: &str) -> String {
        let shown = self.settle();
        let found = shown
            .lines()
            .enumerate()
            .find_map(|(y, row)| Some((row[..row.find(text)?].chars().count(), y)));
        let (x, y) = found.unwrap_or_else(|| panic!("no {text} in\n{shown}"));
        let kind = MouseEventKind::Click;
        self.app.handle(&Event::Mouse(MouseEvent { kind, column: x as u16, row: y as u16 }));
        self.settle()
    }

    pub fn beat(&self) -> usize {
        self.app.workbench.lesson_status().unwrap().beats_done
    }

    pub fn answers(&mut self) -> Vec<String> {
        self.app.take_answers().into_iter().map(|given| given.text).collect()
    }
}

#[track_caller]
pub fn shows(screen: String, text: &str) {
    assert!(screen.contains(text), "no {text} in\n{screen}");
}
