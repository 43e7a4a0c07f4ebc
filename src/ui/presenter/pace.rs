//! The pace of a lesson: commands that appear as if typed, waits that can be watched, and
//! playing by itself.

use super::Activity;
use crate::trace::Timestamp;
use crate::ui::app::App;
use crate::words::text;
use crate::workbench::{Role, Stage};

const KEYSTROKE_MS: u64 = 40;
/// A long command is typed faster, rather than for longer.
const LONGEST_TYPING_MS: u64 = 1200;
/// The whole line stays for a moment before Enter.
pub(super) const BEFORE_ENTER_MS: u64 = 240;
/// A longer `:wait` is shown speeded up.
const LONGEST_WAIT_MS: u64 = 3000;
const WAIT_FRAME_MS: u64 = 100;
/// About 240 words a minute.
const READING_MS_PER_COLUMN: u64 = 42;
pub(super) const GLANCE_MS: u64 = 900;
const THINKING_MS: u64 = 2500;

impl App {
    pub(super) fn paced(&self, ms: u64) -> u64 {
        ((ms as f64 / self.options.auto_pace.unwrap_or(1.0)) as u64).max(1)
    }

    pub(super) fn typing_ms(&self, text: &str) -> u64 {
        self.paced((text::width(text) as u64 * KEYSTROKE_MS).min(LONGEST_TYPING_MS))
    }

    /// The part of the lesson's next command that has appeared so far.
    pub(in crate::ui) fn typed_so_far(&self) -> Option<&str> {
        let Activity::Typing { text, since_ms } = &self.presenter.activity else { return None };
        let columns = text::width(text) as u64 * (self.now_ms - since_ms) / self.typing_ms(text);
        Some(text::prefix(text, columns as usize))
    }

    /// How long what has just appeared takes to read.
    pub(super) fn reading_ms(&self) -> u64 {
        let moment = self.workbench.moment(&self.viewpoint);
        let to_read = |text: &str| GLANCE_MS + text::width(text) as u64 * READING_MS_PER_COLUMN;
        match (moment.narration, self.workbench.slow_pace_ms().filter(|_| moment.past.is_some())) {
            (_, Some(pace)) => pace.unsigned_abs(),
            _ if moment.past.is_some() => 2 * GLANCE_MS,
            (Some(told), _) if self.workbench.has_just_narrated() => {
                match (&told.verdict, told.role) {
                    (Some(verdict), _) => GLANCE_MS + to_read(&verdict.words.to_string()),
                    (None, Role::Remark) => to_read(told.text.shown()),
                    (None, _) => {
                        let choices = told
                            .choices
                            .labelled()
                            .map(|(_, choice)| to_read(choice.shown()) - GLANCE_MS);
                        to_read(told.text.shown()) + choices.sum::<u64>() + THINKING_MS
                    }
                }
            }
            _ => moment
                .summary()
                .map_or(GLANCE_MS, |summary| (GLANCE_MS + to_read(&summary.to_string())) / 2),
        }
    }

    pub(super) fn dwell(&mut self, ms: u64) {
        let ms = match self.options.auto_pace {
            Some(_) => Some(self.paced(ms)),
            None => self.is_midway_through_answer().then_some(GLANCE_MS),
        };
        self.presenter.goes_on_ms = ms.map(|ms| self.now_ms + self.glide_ms() + ms);
    }

    /// The lines that judge a guess, or that solve a task, follow one another unasked.
    pub(super) fn is_midway_through_answer(&self) -> bool {
        let status = self.workbench.lesson_status().filter(|_| !self.workbench.is_in_past());
        status.is_some_and(|status| {
            let solving = status.task.filter(|task| task.stage == Stage::ShowingSolution);
            status.owes_verdict || solving.is_some_and(|task| status.beats_done < task.last_beat)
        })
    }

    /// How far a wait in a lesson may have got by now.
    pub(in crate::ui) fn wait_limit(&self) -> Timestamp {
        match (&self.presenter.activity, self.workbench.wait_span()) {
            (Activity::Running { since_ms: Some(since_ms) }, Some((from, until))) => {
                let span = until.ms_since(from).unsigned_abs();
                let shown_for = self.paced(span.min(LONGEST_WAIT_MS));
                from.plus_ms((span * (self.now_ms - since_ms).min(shown_for) / shown_for) as i64)
            }
            _ => Timestamp::NEVER,
        }
    }

    pub(in crate::ui) fn presenter_wake_ms(&self) -> Option<u64> {
        match self.presenter.activity {
            _ if self.presenter.moves_owed > 0 || self.presenter.destination.is_some() => Some(0),
            Activity::Staging => Some(0),
            Activity::Typing { .. } => Some(KEYSTROKE_MS),
            Activity::Running { .. } if self.workbench.world().now() < self.wait_limit() => Some(0),
            Activity::Running { .. } => Some(WAIT_FRAME_MS),
            Activity::Idle => self.presenter.goes_on_ms.map(|at| at.saturating_sub(self.now_ms)),
        }
    }
}
