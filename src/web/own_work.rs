//! The visitor's own session, kept in the text that `--resume` uses.
//!
//! A tab keeps its own for a reload. The browser keeps the one that changed last, for a new tab.

use super::SETUP;
use super::store::{Scope, Store};
use crate::trace::Timestamp;
use crate::ui::App;
use crate::words::{Message, msg};
use crate::workbench::Workbench;
use crate::workbench::keeping::{Kept, OwnWork};

/// The head has the clock, and so changes far more often than the inputs.
const HEAD: &str = "session-head";
const INPUTS: &str = "session-inputs";
/// A browser gives a site about five times this.
const MOST_BYTES: usize = 1 << 20;
/// How often the clock is kept, and the inputs of a long paste.
const HEARTBEAT_MS: u64 = 500;

pub fn resume(store: &Store) -> Option<Workbench> {
    let text = |scope| Some([store.get(scope, HEAD)?, store.get(scope, INPUTS)?].concat());
    let text = text(Scope::Tab).or_else(|| text(Scope::Browser))?;
    Some(Kept::read(&text)?.resume(SETUP, || {}))
}

pub struct Keeper {
    began: Timestamp,
    /// The serial of each kept input; `None` before the first turn.
    serials: Option<Vec<u64>>,
    next_heartbeat_ms: u64,
    has_given_up: bool,
}

impl Keeper {
    pub fn new(began: Timestamp) -> Self {
        Self { began, serials: None, next_heartbeat_ms: 0, has_given_up: false }
    }

    /// Returns a warning, once, when there is work that cannot be kept.
    pub fn keep(&mut self, app: &App, store: &mut Store, now_ms: u64) -> Option<Message> {
        let is_heartbeat = now_ms >= self.next_heartbeat_ms;
        // In the middle of a `:wait` the clock is ahead of the journal.
        if self.has_given_up
            || app.workbench.progress().is_some()
            || (app.is_busy() && !is_heartbeat)
        {
            return None;
        }
        let work = app.workbench.own_work();
        let head = work.is_worth_keeping().then(|| work.head(self.began.plus_ms(now_ms as i64)));
        if self.has_changed(&work) {
            if let Err(why) = self.keep_inputs(&work, head, store) {
                self.has_given_up = true;
                return Some(msg!("page-cannot-resume", why = why));
            }
        } else if is_heartbeat {
            store.set(Scope::Tab, HEAD, head);
        } else {
            return None;
        }
        self.next_heartbeat_ms = now_ms + HEARTBEAT_MS;
        None
    }

    fn has_changed(&self, work: &OwnWork) -> bool {
        self.serials.as_ref().is_none_or(|serials| {
            let last = serials.len().checked_sub(1).and_then(|index| work.serial_of(index));
            last != serials.last().copied() || work.serial_of(serials.len()).is_some()
        })
    }

    fn keep_inputs(
        &mut self,
        work: &OwnWork,
        head: Option<String>,
        store: &mut Store,
    ) -> Result<(), Message> {
        if let Some(why) = work.obstacle(0) {
            return Err(why);
        }
        let (serials, inputs): (Vec<u64>, String) = work.inputs_from(0).unzip();
        if inputs.len() > MOST_BYTES {
            return Err(msg!("page-session-too-long", mebibytes = MOST_BYTES >> 20));
        }
        // Only opening a tab, or looking around in it, must not push out another tab's work.
        let is_new = self.serials.replace(serials).is_some();
        let is_undone = head.is_none() && store.get(Scope::Tab, INPUTS).is_some();
        let is_for_browser = is_new && (head.is_some() || is_undone);
        for scope in [Scope::Tab].into_iter().chain(is_for_browser.then_some(Scope::Browser)) {
            store.set(scope, INPUTS, head.is_some().then(|| inputs.clone()));
            store.set(scope, HEAD, head.clone());
        }
        Ok(())
    }
}
