//! Why a line could not be run.

use crate::words::{Message, msg};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub message: Message,
    /// Lines to show under it.
    pub details: Vec<Message>,
}

impl Problem {
    /// The same problem, at a line of a script.
    pub fn at(self, script: impl Into<crate::words::Argument>, line: usize) -> Self {
        let line = crate::words::ungrouped(line);
        let message =
            msg!("problem-at-line", script = script.into(), line = line, problem = self.message);
        Self { message, ..self }
    }
}

impl From<Message> for Problem {
    fn from(message: Message) -> Self {
        Self { message, details: Vec::new() }
    }
}
