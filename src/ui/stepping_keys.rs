//! Space, Right and Left, which stand in for PageDown and PageUp on a laptop.
//!
//! A terminal may paste by typing, and a pasted line may begin with spaces. So these keys wait for
//! a moment, and do nothing if text comes just before them or just after.

use super::app::App;
use super::bindings::{PLAIN, name_of, normalized};
use super::event::{KeyCode, KeyEvent};
use crate::script::directive::Stride;
use crate::words::msg;
use crate::workbench::{Direction, Stage};

/// Keys that come closer together than this were not pressed by a hand.
const BURST_MS: u64 = 15;
/// More at once than this are a paste of spaces, and not presses that a slow link has bunched.
const MOST_WAITING: usize = 3;

#[derive(Default)]
pub(super) struct SteppingKeys {
    waiting: Vec<Direction>,
    /// Set by the update after a key, so that input which has already come is seen first.
    due_ms: Option<u64>,
    /// When any other key last came.
    text_ms: Option<u64>,
}

impl SteppingKeys {
    pub fn saw_text(&mut self, now_ms: u64) {
        *self = Self { text_ms: Some(now_ms), ..Self::default() };
    }

    pub fn wake_ms(&self, now_ms: u64) -> Option<u64> {
        (!self.waiting.is_empty())
            .then(|| self.due_ms.map_or(0, |due_ms| due_ms.saturating_sub(now_ms)))
    }
}

impl App {
    pub(super) fn takes_as_stepping_key(&mut self, key: &KeyEvent) -> bool {
        let direction = match normalized(key) {
            (PLAIN, KeyCode::Char(' ') | KeyCode::Right) => Some(Direction::Forward),
            (PLAIN, KeyCode::Left) => Some(Direction::Back),
            _ => None,
        };
        let (now_ms, keys) = (self.now_ms, &mut self.stepping_keys);
        let is_in_burst = keys.text_ms.is_some_and(|text_ms| now_ms < text_ms + BURST_MS);
        let is_free = self.prompt.is_empty() && self.prompt.searching().is_none() && !is_in_burst;
        let Some(direction) = direction.filter(|_| is_free) else {
            keys.saw_text(now_ms);
            return false;
        };
        keys.waiting.push(direction);
        keys.due_ms = None;
        if self.options.show_keys {
            self.pressed = Some((name_of(key.code, key.modifiers), now_ms));
        }
        true
    }

    /// Whether a question, a task or the presenter's own commands would be lost by going on.
    pub(super) fn has_open_business(&self) -> bool {
        self.workbench.lesson_status().is_some_and(|status| {
            let is_solved = status
                .task
                .as_ref()
                .is_some_and(|task| matches!(task.stage, Stage::Solved | Stage::SolvedAlike));
            status.takes_prediction || status.has_open_task() || (status.is_on_detour && !is_solved)
        })
    }

    pub(super) fn act_on_stepping_keys(&mut self) {
        let keys = &mut self.stepping_keys;
        if keys.waiting.is_empty()
            || *keys.due_ms.get_or_insert(self.now_ms + BURST_MS) > self.now_ms
        {
            return;
        }
        let waiting = std::mem::take(&mut keys.waiting);
        self.invalidate();
        for &direction in waiting.iter().filter(|_| waiting.len() <= MOST_WAITING) {
            if self.has_open_business() && self.reader.is_none() {
                self.flash = Some(msg!("stepping-key-held"));
                return;
            }
            if direction == Direction::Back {
                self.presenter.hold();
            }
            self.travel(direction, Stride::Steps(1));
        }
    }
}
