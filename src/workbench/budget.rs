//! Counting work, and stopping a script that passes its limits.
//!
//! Work is counted, not timed, so a script stops at the same line on every machine. One unit is
//! about one comparison of two keys, or one step of a Lua script.

use super::{Problem, Workbench};
use crate::engine::{Allowance, Shortage};
use crate::words::{Message, msg};

/// A command or a tick, besides what its structures count.
pub(super) const COMMAND_WORK: u64 = 100;
/// Drawing the windows of one step, or putting its sentence into words.
pub(super) const STEP_WORK: u64 = 500;

/// What one script may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub memory_mebibytes: usize,
    pub work_millions: u64,
}

impl Limits {
    pub const DEFAULT: Self = Self { memory_mebibytes: 2048, work_millions: 4000 };

    pub(super) fn bytes(self) -> usize {
        self.memory_mebibytes.saturating_mul(1 << 20)
    }

    fn work(self) -> u64 {
        self.work_millions.saturating_mul(1_000_000)
    }
}

/// `refusal` names an option of the command line, and a page has none.
pub(super) fn too_large_to_copy(refusal: Message) -> Message {
    if crate::IS_IN_A_PAGE { msg!("page-too-large-to-copy") } else { refusal }
}

#[derive(Default)]
pub(super) struct Budget {
    /// By every line, a script's or not.
    work_done: u64,
    /// `None` unless a script is running.
    script: Option<Spending>,
}

#[derive(Default)]
struct Spending {
    work: u64,
    shortage: Option<Shortage>,
}

impl Budget {
    pub fn begin_script(&mut self) {
        self.script = Some(Spending::default());
    }

    pub fn has_script(&self) -> bool {
        self.script.is_some()
    }

    pub fn end_script(&mut self) {
        self.script = None;
    }
}

impl Workbench {
    /// The lines that follow are a script's, so [`Self::check_limits`] applies to them.
    pub fn begin_script(&mut self) {
        self.budget.begin_script();
    }

    /// All the work counted so far. A front end looks at its input whenever this has grown much.
    pub fn work_done(&self) -> u64 {
        self.budget.work_done
    }

    /// Counts work that the front end did for the script, such as drawing a frame.
    pub fn charge_script(&mut self, work: u64) {
        if let Some(script) = &mut self.budget.script {
            script.work = script.work.saturating_add(work);
            let is_over = script.work > self.setup.limits.work();
            script.shortage = script.shortage.or(is_over.then_some(Shortage::Work));
        }
    }

    /// Fails once the script has passed a limit. It must then go no further.
    pub fn check_limits(&self) -> Result<(), Problem> {
        let Limits { memory_mebibytes, work_millions } = self.setup.limits;
        let message = match self.budget.script.as_ref().and_then(|script| script.shortage) {
            None => return Ok(()),
            Some(_) if crate::IS_IN_A_PAGE => {
                msg!("page-limit", mebibytes = memory_mebibytes, millions = work_millions)
            }
            Some(Shortage::Memory) => msg!("limit-memory", mebibytes = memory_mebibytes),
            Some(Shortage::Work) => msg!("limit-work", millions = work_millions),
        };
        Err(message.into())
    }

    /// False for what a presenter types during a lesson.
    pub(super) fn is_running_script(&self) -> bool {
        self.budget.script.is_some()
            && self.lesson.as_ref().is_none_or(|lesson| lesson.is_playing_line)
    }

    pub(super) fn spend(&mut self, work: u64) {
        self.budget.work_done = self.budget.work_done.saturating_add(work);
        if self.is_running_script() {
            self.charge_script(work);
        }
    }

    pub(super) fn run_short_of(&mut self, shortage: Shortage) {
        if let Some(script) = &mut self.budget.script {
            script.shortage.get_or_insert(shortage);
        }
    }

    /// What the engine may use for the next piece of work.
    pub(super) fn allowance(&self) -> Allowance {
        let limits = self.setup.limits;
        match self.budget.script.as_ref().filter(|_| self.is_running_script()) {
            Some(script) => {
                Allowance::new(limits.bytes(), limits.work().saturating_sub(script.work))
            }
            None => Allowance::UNLIMITED,
        }
    }
}
