//! What Ctrl-C does at a terminal.

use std::io;

use super::lines::Arrival;
use super::{Next, Repl, is_directive};
use crate::words::msg;
use crate::workbench::Kind;

impl Repl {
    /// Ctrl-C at the prompt. It leaves only if the line is known to have been empty.
    pub(super) fn answer_ctrl_c(&mut self, was_line_empty: Option<bool>) -> io::Result<Next> {
        let Some(terminal) = &mut self.terminal else { return Ok(Next::Leave) };
        terminal.interruption.clear();
        let has_warned = std::mem::replace(&mut terminal.has_warned, true);
        let warning = match was_line_empty {
            Some(false) => {
                terminal.has_warned = false;
                return self.printer.show("\n").map(|()| Next::GoOn);
            }
            Some(true) => self.keeper.warning(&self.workbench),
            None => Some(msg!("repl-line-cleared")),
        };
        match warning.filter(|_| !has_warned) {
            Some(warning) => self
                .printer
                .show(format_args!("\n{warning}\n{}\n", msg!("leave-again")))
                .map(|()| Next::GoOn),
            None => Ok(self.end_prompt_line()),
        }
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.terminal.as_ref().is_some_and(|terminal| terminal.interruption.is_raised())
    }

    /// After a Ctrl-C or a signal during work, drops what was typed before it. A Ctrl-C has then
    /// done its job, and does not leave.
    pub(super) fn drop_typed_ahead(&mut self, mut dropped: usize) -> io::Result<()> {
        // The flag is raised just before its cause is sent.
        if self.ahead.iter().all(|arrival| matches!(arrival, Arrival::Line(_))) {
            for arrival in self.arrivals.iter() {
                let is_cause = !matches!(arrival, Arrival::Line(_));
                self.ahead.push_back(arrival);
                if is_cause {
                    break;
                }
            }
        }
        self.ahead.extend(self.arrivals.try_iter());
        self.terminal.iter().for_each(|terminal| terminal.interruption.clear());
        let is_cause =
            |arrival: &Arrival| matches!(arrival, Arrival::CtrlC { .. } | Arrival::Signal(_));
        let typed_after =
            self.ahead.split_off(self.ahead.iter().rposition(is_cause).map_or(0, |at| at + 1));
        dropped += self.ahead.iter().filter(|arrival| matches!(arrival, Arrival::Line(_))).count();
        self.ahead.retain(|arrival| !matches!(arrival, Arrival::Line(_) | Arrival::CtrlC { .. }));
        self.ahead.extend(typed_after);
        self.directives_ahead = self.ahead.iter().filter(|arrival| is_directive(arrival)).count();
        self.printer.show("\n")?;
        if dropped > 0 {
            self.workbench.log.add(Kind::Notice, msg!("lines-dropped", count = dropped));
        }
        self.printer.print_log(&mut self.workbench).map(drop)
    }
}
