//! The screen's state, and how lines and time change it.

mod lines;

use std::collections::BTreeSet;

use self::lines::Queue;
use super::excerpt::Framing;
use super::motion::{GLIDE_MS, Motion};
use super::panels;
use super::picker::Picker;
use super::presenter::Presenter;
use super::prompt::Prompt;
use super::stepping_keys::SteppingKeys;
use super::theme::Look;
use super::view::Screen;
use crate::engine::Viewpoint;
use crate::script::directive::Stride;
use crate::trace::{Panel, Slot};
use crate::words::{Message, msg};
use crate::workbench::{Direction, Kind, Problem, Workbench};

/// How long a key that left, or a pressed key, stays on show.
pub(super) const LINGER_MS: u64 = 2500;
/// Between the frames of a motion, on a terminal and in a recording, where each adds to the file.
const LIVE_FRAME_MS: u64 = 16;
const RECORDED_FRAME_MS: u64 = 40;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub look: Look,
    /// Things glide to their new places.
    pub has_motion: bool,
    /// Show pressed keys, for a screen recorder.
    pub show_keys: bool,
    /// Nobody can press a key, so none is suggested.
    pub is_recording: bool,
    /// Play lessons by themselves, this many times faster than reading pace.
    pub auto_pace: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Session,
    Snapshot,
}

/// What only the program around the screen can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Keep this line for later runs.
    Remember(String),
    Write {
        kind: FileKind,
        path: String,
        overwrite: bool,
    },
    Play(String),
    Repaint,
}

/// Help, shown over the panels.
pub(super) enum Reader {
    Pages { title: Message, note: Option<Message>, lines: Vec<Message> },
    Legend,
    Picker(Picker),
}

pub struct App {
    pub workbench: Workbench,
    /// The address that network clients connect to.
    pub listening_on: Option<String>,
    /// What leaving would lose. The key that leaves then has to be pressed twice.
    pub unkept: Option<Message>,
    /// The names of the built-in lessons that have been played to their end.
    pub finished_lessons: BTreeSet<String>,
    pub framing: Framing,
    pub(super) was_warned: bool,
    pub(super) stepping_keys: SteppingKeys,
    pub(super) options: Options,
    pub(super) prompt: Prompt,
    pub(super) presenter: Presenter,
    pub(super) queue: Queue,
    pub(super) effects: Vec<Effect>,
    pub(super) viewpoint: Viewpoint,
    pub(super) replies_scroll: panels::replies::Scroll,
    pub(super) reader: Option<Reader>,
    pub(super) reader_scroll: usize,
    pub(super) motion: Motion,
    /// A short answer to a key, gone at the next one.
    pub(super) flash: Option<Message>,
    /// A write that waits for a yes.
    pub(super) overwriting: Option<(FileKind, String)>,
    pub(super) pressed: Option<(String, u64)>,
    /// The newest film, and when it appeared.
    pub(super) newest_film: Option<(u64, u64)>,
    /// When `:slow` shows the next step.
    pub(super) next_step_ms: Option<u64>,
    pub(super) now_ms: u64,
    /// The terminal's size at the last frame.
    pub(super) size: (u16, u16),
    pub(super) has_quit: bool,
    shown: Option<Shown>,
}

/// What can change without a key being pressed.
#[derive(PartialEq)]
struct Shown {
    clock_seconds: i64,
    work: u64,
    log_end: u64,
    lingers: bool,
    moving_at_ms: Option<u64>,
}

impl App {
    pub fn new(workbench: Workbench, options: Options, earlier_lines: Vec<String>) -> Self {
        Self {
            workbench,
            listening_on: None,
            unkept: None,
            finished_lessons: BTreeSet::new(),
            framing: Framing::default(),
            was_warned: false,
            stepping_keys: SteppingKeys::default(),
            options,
            prompt: Prompt::new(earlier_lines),
            presenter: Presenter::default(),
            queue: Queue::default(),
            effects: Vec::new(),
            viewpoint: Viewpoint::default(),
            replies_scroll: Default::default(),
            reader: None,
            reader_scroll: 0,
            motion: Motion::default(),
            flash: None,
            overwriting: None,
            pressed: None,
            newest_film: None,
            next_step_ms: None,
            now_ms: 0,
            size: (80, 24),
            has_quit: false,
            shown: None,
        }
    }

    /// Lets real time pass, and does a slice of any work in hand.
    pub fn update(&mut self, now_ms: u64) {
        let elapsed = now_ms.saturating_sub(self.now_ms);
        self.now_ms += elapsed;
        self.workbench.pass(elapsed);
        if self.workbench.progress().is_some() {
            self.workbench.work_until(self.wait_limit());
            self.invalidate();
        }
        self.workbench.review_attempt();
        self.run_queue();
        self.act_on_stepping_keys();
        self.present();
        if self.next_step_ms.is_some_and(|at| at <= self.now_ms)
            && self.workbench.progress().is_none()
        {
            _ = self.workbench.travel(Direction::Forward, Stride::Steps(1));
            self.play_slowly();
            self.invalidate();
        }
        self.pressed.take_if(|(_, at)| *at + LINGER_MS <= now_ms).inspect(|_| self.shown = None);
        self.workbench.log.trim();
    }

    /// Real time until [`Self::update`] has something to do; `None` if only input can matter.
    pub fn next_wake_ms(&self) -> Option<u64> {
        let frame_ms = if self.options.is_recording { RECORDED_FRAME_MS } else { LIVE_FRAME_MS };
        self.next_work_ms()
            .into_iter()
            .chain(self.stepping_keys.wake_ms(self.now_ms))
            .chain(self.is_moving().then_some(frame_ms))
            .min()
    }

    pub fn is_moving(&self) -> bool {
        self.motion.is_moving()
    }

    /// How long a change takes to glide. Pasted lines and long work go straight to their results.
    pub(super) fn glide_ms(&self) -> u64 {
        let is_batch = !self.queue.is_empty()
            || self.presenter.is_hurrying()
            || (self.workbench.progress().is_some() && self.workbench.lesson_status().is_none());
        let pace = self.options.auto_pace.unwrap_or(1.0).max(1.0);
        if self.options.has_motion && !is_batch { (GLIDE_MS as f64 / pace) as u64 } else { 0 }
    }

    fn next_work_ms(&self) -> Option<u64> {
        if let Some(wake) = self.presenter_wake_ms() {
            return Some(wake);
        }
        if self.workbench.progress().is_some()
            || (!self.queue.is_empty() && self.overwriting.is_none())
        {
            return Some(0);
        }
        let bench = &self.workbench;
        let next_second =
            bench.clock_runs().then(|| bench.clock().real_ms(1000 - bench.elapsed_ms() % 1000));
        let lingering =
            self.newest_film.filter(|_| self.lingers() && bench.lesson_status().is_none());
        let timers = [
            self.next_step_ms,
            self.pressed.as_ref().map(|(_, at)| at + LINGER_MS),
            lingering.map(|(_, at)| at + LINGER_MS),
        ];
        let timers = timers.into_iter().flatten().map(|at| at.saturating_sub(self.now_ms));
        timers.chain(next_second).chain(bench.real_ms_to_next_tick()).min()
    }

    /// Whether a frame would differ from the last one.
    pub fn needs_frame(&self) -> bool {
        self.shown.as_ref() != Some(&self.to_show())
    }

    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    /// Call just before drawing.
    pub fn begin_frame(&mut self, size: (u16, u16)) {
        self.size = size;
        self.workbench.begin_frame(self.now_ms);
        let newest = self.workbench.working_films().next().map(|kept| kept.serial);
        if newest != self.newest_film.map(|(serial, _)| serial) {
            self.newest_film = newest.map(|serial| (serial, self.now_ms));
        }
        let screen = Screen::compose(self, size);
        self.motion.head_for(screen, self.now_ms, self.glide_ms());
        self.shown = Some(self.to_show());
    }

    fn to_show(&self) -> Shown {
        let bench = &self.workbench;
        Shown {
            clock_seconds: bench.elapsed_ms() / 1000,
            work: bench.world().work(),
            log_end: bench.log.end(),
            lingers: self.lingers(),
            moving_at_ms: self.is_moving().then_some(self.now_ms),
        }
    }

    /// Whether the keys that left in the newest film are still on show. A lesson waits for its
    /// audience, so there they stay.
    pub(super) fn lingers(&self) -> bool {
        let is_fresh = self.newest_film.is_some_and(|(_, at)| self.now_ms < at + LINGER_MS);
        let anyone_left = || {
            self.workbench
                .working_films()
                .next()
                .is_some_and(|kept| !kept.film.trace.departures.is_empty())
        };
        (is_fresh || !self.workbench.clock().is_real) && anyone_left()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Reports how an [`Effect`] went.
    pub fn report(&mut self, outcome: Result<Message, Problem>) {
        self.invalidate();
        match outcome {
            Ok(notice) => self.workbench.log.add(Kind::Notice, notice),
            Err(problem) => self.workbench.log.add_problem(problem),
        }
    }

    pub fn ask_before_overwriting(&mut self, kind: FileKind, path: String) {
        self.overwriting = Some((kind, path));
        self.invalidate();
    }

    /// Plans the next step of `:slow`, if it has one to show.
    pub(super) fn play_slowly(&mut self) {
        let has_steps = self.workbench.is_in_slow_motion() || self.workbench.progress().is_some();
        let pace = self.workbench.slow_pace_ms().filter(|_| has_steps);
        self.next_step_ms = pace.map(|pace| self.now_ms + pace.unsigned_abs());
    }

    pub(super) fn read(&mut self, reader: Reader) {
        (self.reader, self.reader_scroll) = (Some(reader), 0);
    }

    pub(super) fn scroll(&mut self, panel: Option<Panel>, rows: isize) {
        if panel == Some(Panel::Replies) {
            self.replies_scroll = self.replies_scroll.moved(rows, &self.workbench);
            return;
        }
        if panel == Some(Panel::Entry) {
            return self.workbench.choose_chapter(rows.signum());
        }
        if self.workbench.moment(&self.viewpoint).past.is_some_and(|past| past.step.is_some()) {
            self.flash = Some(msg!("scroll-midway"));
            return;
        }
        if let Err(why) = self.workbench.revisit() {
            self.flash = Some(why);
            return;
        }
        let all = vec![Slot::Buckets, Slot::Order, Slot::Expiry, Slot::Value];
        for slot in panel.and_then(Panel::slot).map_or(all, |slot| vec![slot]) {
            let mut moved = self.viewpoint;
            moved.scroll[slot as usize] = moved.scroll[slot as usize].saturating_add(rows);
            // Scrolling on past an end would take as many presses to undo.
            let is_moved = |side| {
                let [before, after] = [&self.viewpoint, &moved]
                    .map(|viewpoint| self.workbench.moment_of(side, viewpoint).scene);
                before.window(slot) != after.window(slot)
            };
            if crate::workbench::Side::BOTH.into_iter().any(is_moved) {
                self.viewpoint = moved;
            }
        }
    }
}
