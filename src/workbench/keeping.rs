//! The user's own work as text that grows line by line, for `--resume`.
//!
//! ```text
//! keyglass session 1
//! 1798711209000 8000 1 running
//! 2 textbook 42 1798711200123
//! 2350 SET a 1 EX 60
//! 4100 :client ann
//! ```
//!
//! The second line is the *status*: when the session was last used, then its clock, speed and
//! state. Spaces pad it to a fixed length, so that it can be rewritten in place. The third line is
//! the opening: format, preset, seed and start. Each later line is an input, after its time.
//! Times are in milliseconds, and those of the clock count from the start.

use super::{Kind, Session, Setup, Workbench};
use crate::script::{Directive, FORMAT_VERSION, Line, Meaning, Opening, Reader};
use crate::trace::Timestamp;
use crate::words::{Message, msg};

/// The first line. The status begins where it ends.
pub const HEADING: &str = "keyglass session 1\n";
pub const STATUS_BYTES: usize = 96;
/// Only the last lines are filmed again, so that a long session comes back quickly.
const LINES_FILMED: usize = 100;
/// Ten thousand years, which no clock reaches.
const LATEST_MS: i64 = 1 << 48;

/// The session that the user types into, even while a lesson has the screen.
pub struct OwnWork<'a>(&'a Session);

impl OwnWork<'_> {
    /// Whether anything was done that the user could miss.
    pub fn is_worth_keeping(&self) -> bool {
        self.0.history.journal.has_work() || !self.0.world.engines.main().keyspace().is_empty()
    }

    /// `None` if there is no capture. Otherwise whether `:save` has written all of it.
    pub fn is_capture_saved(&self) -> Option<bool> {
        let capture = &self.0.history.capture;
        (!capture.is_empty()).then_some(capture.latest_number() <= self.0.replay.saved_through)
    }

    /// Why the work cannot be kept, given that its first `inputs` could.
    pub fn obstacle(&self, inputs: usize) -> Option<Message> {
        self.0.obstacle(inputs)
    }

    /// The first three lines.
    pub fn head(&self, used: Timestamp) -> String {
        let Opening { format, preset, seed, start } = self.0.opening;
        format!("{HEADING}{}{format} {} {seed} {}\n", self.status(used), preset.name(), start.0)
    }

    pub fn status(&self, used: Timestamp) -> String {
        let (clock, elapsed_ms) = (self.0.clock, self.0.world.now().ms_since(self.0.opening.start));
        let state = if clock.is_paused { "paused" } else { "running" };
        let status = format!("{} {elapsed_ms} {} {state}", used.0, clock.speed);
        format!("{status:<0$}\n", STATUS_BYTES - 1)
    }

    /// A number that only this input has. After an `:undo`, the same index has another.
    pub fn serial_of(&self, index: usize) -> Option<u64> {
        self.0.history.journal.entries().get(index).map(|entry| entry.serial)
    }

    /// The inputs from `first` on, as their serials and lines.
    pub fn inputs_from(&self, first: usize) -> impl Iterator<Item = (u64, String)> {
        self.0.history.journal.entries().iter().skip(first).map(|entry| {
            let at_ms = entry.at.now.ms_since(self.0.opening.start);
            (entry.serial, format!("{at_ms} {}\n", entry.input.spell()))
        })
    }
}

/// A kept session, read back.
pub struct Kept<'a> {
    pub used: Timestamp,
    elapsed_ms: i64,
    speed: f64,
    is_paused: bool,
    opening: Opening,
    inputs: Vec<&'a str>,
}

impl<'a> Kept<'a> {
    /// `None` if the text does not begin as a kept session does. A last line with no line end was
    /// cut off while it was written, and is left out.
    pub fn read(text: &'a str) -> Option<Self> {
        let mut lines = text.strip_prefix(HEADING)?.rsplit_once('\n')?.0.split('\n');
        let mut words =
            || <[&str; 4]>::try_from(Vec::from_iter(lines.next()?.split_whitespace())).ok();
        let ([used, elapsed_ms, speed, state], [format, preset, seed, start]) =
            (words()?, words()?);
        let opening = Opening {
            format: format.parse().ok().filter(|format| (1..=FORMAT_VERSION).contains(format))?,
            preset: preset.parse().ok()?,
            seed: seed.parse().ok()?,
            start: Timestamp(time(start)?),
        };
        Some(Self {
            used: Timestamp(time(used)?),
            elapsed_ms: time(elapsed_ms)?,
            speed: speed.parse().ok().filter(|speed| (0.01..=1000.0).contains(speed))?,
            is_paused: state == "paused",
            opening,
            inputs: lines.collect(),
        })
    }

    pub fn len(&self) -> usize {
        self.inputs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    /// Runs every input again at its time, calling `on_input` after each. The log ends with what
    /// came back.
    pub fn resume(&self, setup: Setup, mut on_input: impl FnMut()) -> Workbench {
        let mut bench = Workbench::new(self.opening, Setup { explain: false, ..setup });
        let repeats = |(index, input): &(usize, &&str)| {
            bench.set_filming(setup.films && self.len() - index <= LINES_FILMED);
            on_input();
            bench.repeat(input).is_some()
        };
        let repeated = self.inputs.iter().enumerate().take_while(repeats).count();
        let notice = if repeated == self.len() {
            bench.idle_until(self.opening.start.plus_ms(self.elapsed_ms));
            msg!("resumed", keys = bench.engine().keyspace().len())
        } else {
            msg!("resumed-in-part", lines = repeated, of = self.len())
        };
        (bench.session.clock.speed, bench.session.clock.is_paused) = (self.speed, self.is_paused);
        bench.setup = setup;
        if setup.medium == super::Medium::Text {
            // Nothing there plays steps, or waits to print old replies.
            bench.session.viewing.slow_ms = None;
            bench.log.take();
        }
        bench.log.add(Kind::Notice, notice);
        bench
    }
}

fn time(text: &str) -> Option<i64> {
    text.parse().ok().filter(|ms| (0..LATEST_MS).contains(ms))
}

impl Workbench {
    pub fn own_work(&self) -> OwnWork<'_> {
        OwnWork(self.set_aside.as_deref().unwrap_or(&self.session))
    }

    /// The lesson's session, if one has the screen.
    pub fn work_on_screen(&self) -> OwnWork<'_> {
        OwnWork(&self.session)
    }

    fn repeat(&mut self, input: &str) -> Option<()> {
        let (at_ms, typed) = input.split_once(' ')?;
        let reading = Reader::default().read(typed.as_bytes());
        let Meaning::Run { line, .. } = &reading.meaning else { return None };
        self.idle_until(self.session.opening.start.plus_ms(time(at_ms)?));
        match line {
            // It held at the time, and its film may not have been made again.
            Line::Directive(check @ Directive::Expect(..)) => self.note(check.clone()),
            _ => _ = self.run(line, reading.echo()).ok()?,
        }
        while self.work() {
            self.log.trim();
        }
        self.return_to_present();
        self.log.trim();
        Some(())
    }
}
