//! What is in the lesson's pane.

use crate::script::teaching::Choices;
use crate::words::{Message, Prose};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Narration {
    pub text: Prose,
    pub role: Role,
    /// The number of the question or task.
    pub exercise: Option<usize>,
    /// The title of the section that it is in.
    pub section: Option<Prose>,
    pub choices: Choices,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Remark,
    Question,
    Task,
}

/// How a guess or an attempt turned out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub words: Message,
    pub judgement: Judgement,
    /// The labels of the right choice and of the one that was picked.
    pub right_choice: Option<char>,
    pub picked_choice: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Right,
    Wrong,
    /// There was no guess, or the attempt is not over.
    Neither,
}

impl Narration {
    pub fn new(role: Role, text: &Prose) -> Self {
        Self { text: text.clone(), role, ..Self::default() }
    }
}

impl Verdict {
    pub(super) fn new(judgement: Judgement, words: Message) -> Self {
        Self { words, judgement, right_choice: None, picked_choice: None }
    }
}
