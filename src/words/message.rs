use std::fmt;

use super::catalogue::Edition;
use super::{Argument, Language, Prose};

/// A message of the catalogue: `msg!("lru-unlinked", key = key)`.
///
/// The id and the argument names must be written out here, where the catalogue's test finds them.
macro_rules! msg {
    ($id:literal $(,)?) => {
        $crate::words::Message::new($id, Vec::new())
    };
    ($id:literal, $($name:ident = $value:expr),+ $(,)?) => {
        $crate::words::Message::new(
            $id,
            vec![$((stringify!($name), $crate::words::Argument::from($value))),+],
        )
    };
}
pub(crate) use msg;

/// Something to show to a person, in whichever language they read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Content);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Content {
    Catalogued { id: &'static str, arguments: Vec<(&'static str, Argument)> },
    Verbatim(String),
    Prose(Box<Prose>),
}

impl Message {
    /// Use [`msg!`] instead.
    pub const fn new(id: &'static str, arguments: Vec<(&'static str, Argument)>) -> Self {
        Self(Content::Catalogued { id, arguments })
    }

    /// Text that no language changes, such as a reply or what the user typed. It must already be
    /// safe to print.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self(Content::Verbatim(text.into()))
    }

    pub fn id(&self) -> Option<&'static str> {
        match self.0 {
            Content::Catalogued { id, .. } => Some(id),
            Content::Verbatim(_) | Content::Prose(_) => None,
        }
    }

    pub fn arguments(&self) -> &[(&'static str, Argument)] {
        match &self.0 {
            Content::Catalogued { arguments, .. } => arguments,
            Content::Verbatim(_) | Content::Prose(_) => &[],
        }
    }

    /// For what must be the same in every language: a reply on the wire, or a saved file.
    pub fn in_english(&self) -> String {
        self.text_in(Edition::built_in(Language::English))
    }

    pub(super) fn text_in(&self, edition: Edition) -> String {
        match &self.0 {
            Content::Catalogued { id, arguments } => edition.render(id, arguments),
            Content::Verbatim(text) => text.clone(),
            Content::Prose(prose) => prose.in_language(edition.language).to_owned(),
        }
    }

    /// This message, and every message among its arguments.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = self.arguments().iter().flat_map(|(_, argument)| argument.messages());
        std::iter::once(self).chain(inner.flat_map(Self::parts)).collect()
    }

    /// Whether `wanted` is part of its text in any language, or is the id of one of its parts
    /// followed by any of that part's arguments: `lru-unlinked key=a`. The current language plays
    /// no part.
    pub fn is_described_by(&self, wanted: &str) -> bool {
        // Only words with a letter from outside English can be meant as a translation.
        let is_possible =
            |language: &Language| *language == Language::English || !wanted.is_ascii();
        let says_it = |language| self.text_in(Edition::built_in(language)).contains(wanted);
        Language::ALL.into_iter().filter(is_possible).any(says_it)
            || self.parts().iter().any(|part| part.is_named_by(wanted))
    }

    fn is_named_by(&self, wanted: &str) -> bool {
        let mut words = wanted.split_whitespace();
        let has = |(name, value): (&str, &str)| {
            self.arguments()
                .iter()
                .any(|(own, argument)| *own == name && argument.is_spelled(value))
        };
        self.id().is_some_and(|id| words.next() == Some(id))
            && words.all(|word| word.split_once('=').is_some_and(has))
    }

    /// The id and the arguments, as [`Self::is_described_by`] takes them.
    pub fn spelling(&self) -> Option<String> {
        let arguments = self
            .arguments()
            .iter()
            .map(|(name, argument)| format!(" {name}={}", argument.spelling()));
        Some(format!("{}{}", self.id()?, arguments.collect::<String>()))
    }

    /// The memory that it holds, for the history's budget.
    pub fn owned_bytes(&self) -> usize {
        match &self.0 {
            Content::Catalogued { arguments, .. } => {
                arguments.iter().map(|named| size_of_val(named) + named.1.owned_bytes()).sum()
            }
            Content::Verbatim(text) => text.capacity(),
            Content::Prose(prose) => size_of::<Prose>() + prose.owned_bytes(),
        }
    }
}

impl From<&Prose> for Message {
    fn from(prose: &Prose) -> Self {
        Self(Content::Prose(prose.clone().into()))
    }
}

impl Default for Message {
    fn default() -> Self {
        Self::verbatim("")
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Content::Verbatim(text) => f.pad(text),
            _ => f.pad(&self.text_in(Edition::current())),
        }
    }
}

impl std::error::Error for Message {}
