//! What a Lua script does, as far as the engine sees it: the commands it calls.

use super::Label;

/// A command's first words: more than fit on a line of the log.
const WORDS_KEPT: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    pub first: Vec<Label>,
    /// How many more there were.
    pub omitted: usize,
}

impl Words {
    pub fn of(words: &[impl AsRef<[u8]>]) -> Self {
        let first: Vec<Label> =
            words.iter().take(WORDS_KEPT).map(|word| Label::new(word.as_ref())).collect();
        Self { omitted: words.len() - first.len(), first }
    }
}

/// A reply in brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Status(Label),
    /// The error's code, such as `WRONGTYPE`.
    Error(Label),
    Integer(i64),
    Text(Label),
    Nil,
    Items(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ScriptingEvent {
    /// `sha` is the start of the script's SHA-1.
    Started {
        sha: Label,
    },
    Calling {
        words: Words,
    },
    Called {
        words: Words,
        answer: Answer,
    },
    Returned {
        calls: u64,
    },
    Failed,
}

impl ScriptingEvent {
    /// The call that the log lists under its script, if this event ends one.
    pub fn log_line(&self) -> Option<(&Words, Answer)> {
        match self {
            Self::Called { words, answer } => Some((words, *answer)),
            _ => None,
        }
    }
}
