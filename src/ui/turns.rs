//! The pace of a live screen: when keys are handled, when a frame is due, and how long to sleep.
//!
//! The terminal's loop and the page's each take their turns through this. It is the one part of
//! the screen that reads a real clock.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::app::App;
use super::event::Event;

/// Frames that no key asked for come no faster than this.
const FRAME_MS: u64 = 50;
/// In a flood that nobody could follow, the clients need the time more.
const SWAMPED_FRAME_MS: u64 = 125;
pub const MOVING_FRAME_MS: u64 = 15;
/// After work for this long, an Esc or a Ctrl-C that is waiting was meant to stop that work.
const SLOW_WORK: Duration = Duration::from_millis(250);
/// Keys are handled for this long before the next frame is drawn.
const KEYS_PER_FRAME: Duration = Duration::from_millis(50);

pub struct Turns {
    began: Instant,
    turn_began: Instant,
    keys_began: Instant,
    next_frame_ms: u64,
    /// Events that wait for their turn.
    unread: VecDeque<Event>,
    /// Spares a search of `unread` for each key of a long paste.
    may_have_interruption: bool,
    /// How long the work has lasted since there was last nothing to do.
    worked: Duration,
}

impl Default for Turns {
    fn default() -> Self {
        let now = Instant::now();
        Self {
            began: now,
            turn_began: now,
            keys_began: now,
            next_frame_ms: 0,
            unread: VecDeque::new(),
            may_have_interruption: false,
            worked: Duration::ZERO,
        }
    }
}

impl Turns {
    /// When this turn began, counted from the first.
    pub fn now_ms(&self) -> u64 {
        self.turn_began.duration_since(self.began).as_millis() as u64
    }

    /// Lets time pass, and does a slice of any work in hand.
    pub fn begin(&mut self, app: &mut App) {
        self.turn_began = Instant::now();
        let now_ms = self.now_ms();
        // Background traffic may never rest, but it is no work that Esc would stop.
        let is_at_work = app.is_busy() || app.workbench.lesson_status().is_some();
        self.work(app, |app| app.update(now_ms));
        if !is_at_work && self.unread.is_empty() {
            self.worked = Duration::ZERO;
        }
        self.keys_began = Instant::now();
    }

    /// Takes everything that has come. A terminal may paste by typing, so an Esc can be behind
    /// minutes of other keys.
    pub fn receive(&mut self, events: impl IntoIterator<Item = Event>, app: &mut App) {
        for event in events {
            self.may_have_interruption |= App::is_interruption(&event);
            self.unread.push_back(event);
        }
        // The key may have come before the work was known to be slow.
        if self.worked >= SLOW_WORK && std::mem::take(&mut self.may_have_interruption) {
            while let Some(at) = self.unread.iter().position(App::is_interruption) {
                app.interrupt(self.unread.drain(..=at).filter(App::ends_line).count());
            }
        }
    }

    /// Handles the next event. Returns false if there is none, or if a frame should come first.
    pub fn handle_next(&mut self, app: &mut App) -> bool {
        let has_time = self.keys_began.elapsed() < KEYS_PER_FRAME;
        let Some(event) = has_time.then(|| self.unread.pop_front()).flatten() else { return false };
        self.work(app, |app| app.handle(&event));
        self.next_frame_ms = self.now_ms();
        true
    }

    pub fn is_frame_due(&self, app: &App) -> bool {
        self.now_ms() >= self.next_frame_ms && app.needs_frame()
    }

    pub fn drew(&mut self, app: &App) {
        let at_rest_ms = if app.workbench.is_swamped() { SWAMPED_FRAME_MS } else { FRAME_MS };
        self.next_frame_ms = match app.is_moving() {
            true => self.now_ms() + MOVING_FRAME_MS,
            // From the frame's end, so that slow frames still leave the clients their time.
            false => self.began.elapsed().as_millis() as u64 + at_rest_ms,
        };
    }

    /// Returns how long to sleep if no input comes, which is at most `longest_ms`.
    pub fn end(&mut self, app: &mut App, longest_ms: u64) -> Duration {
        app.discount_busy_time(self.turn_began.elapsed().as_millis() as u64);
        let frame_wait =
            app.needs_frame().then(|| self.next_frame_ms.saturating_sub(self.now_ms()));
        let unread_wait = (!self.unread.is_empty()).then_some(0);
        let waits = [app.next_wake_ms(), frame_wait, unread_wait].into_iter().flatten();
        let sleep = Duration::from_millis(waits.fold(longest_ms, u64::min));
        if !sleep.is_zero() {
            self.worked = Duration::ZERO;
        }
        sleep
    }

    fn work(&mut self, app: &mut App, piece: impl FnOnce(&mut App)) {
        let (began, work_before) = (Instant::now(), app.workbench.work_done());
        piece(app);
        if app.workbench.work_done() > work_before {
            self.worked += began.elapsed();
        }
    }
}
