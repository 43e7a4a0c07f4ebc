//! The right answer to one question, and what else could be said.

use crate::script::judge::korean::{normalized, plain_words};
use crate::script::judge::{Order, items, same_meaning};
use crate::structures::bytes::canonical_integer;
use crate::words::{Message, msg, text};

/// Gives up a problem, and shows its answer.
pub const SKIP: &str = "skip";
/// A list with nothing in it.
pub(super) const NONE: &str = "none";
/// The algorithm has nothing more to do.
pub(super) const STOP: &str = "stop";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One of the choices.
    One,
    Number,
    /// Any of the choices, in order.
    Sequence,
    /// Any of the choices, in any order.
    Set,
    /// A node, and the node that this pointer of it leads to: `a b`, or `a.next = b`.
    Pointer(&'static str),
    /// Choices or numbers, in order.
    Replies,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    pub shape: Shape,
    /// The keys or members that can be chosen. They are sorted, so that their order tells nothing.
    pub names: Vec<String>,
    /// The other choices.
    pub words: Vec<String>,
    /// The right answer.
    pub items: Vec<String>,
}

fn strings(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

impl Key {
    pub(super) fn new(shape: Shape, right: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut items = strings(right);
        if items.is_empty() {
            items.push(NONE.to_owned());
        }
        Self { shape, names: Vec::new(), words: Vec::new(), items }
    }

    pub(super) fn one(right: impl ToString) -> Self {
        Self::new(Shape::One, [right])
    }

    pub(super) fn among(mut self, names: impl IntoIterator<Item = impl ToString>) -> Self {
        self.names = strings(names);
        self.names.sort();
        self.names.dedup();
        self
    }

    pub(super) fn or(mut self, words: impl IntoIterator<Item = impl ToString>) -> Self {
        self.words.extend(strings(words));
        self
    }

    pub fn choices(&self) -> impl Iterator<Item = &String> {
        self.names.iter().chain(&self.words)
    }

    pub fn is_choice(&self, word: &str) -> bool {
        self.choices().any(|choice| choice.eq_ignore_ascii_case(word))
    }

    pub fn accepts(&self, typed: &str) -> bool {
        let order = if self.shape == Shape::Set { Order::Free } else { Order::Matters };
        same_meaning(&self.read(typed).join(" "), &self.items, order)
    }

    /// Why what was typed is no answer at all. A slip of the finger should not cost a mark.
    pub fn objection(&self, typed: &str) -> Option<Message> {
        let words = self.read(typed);
        let takes_numbers = matches!(self.shape, Shape::Number | Shape::Replies);
        let is_known = |word: &&String| {
            self.is_choice(word)
                || (takes_numbers && canonical_integer(word.as_bytes()).is_some())
                || (matches!(self.shape, Shape::Pointer(_)) && matches!(&***word, "next" | "prev"))
        };
        let has_right_length = match self.shape {
            Shape::One | Shape::Number => words.len() == 1,
            Shape::Pointer(_) => matches!(words.len(), 2 | 3),
            Shape::Sequence | Shape::Set | Shape::Replies => !words.is_empty(),
        };
        match words.iter().find(|word| !is_known(word)) {
            _ if words == [SKIP] => None,
            Some(word) if self.shape != Shape::Number => {
                Some(msg!("practice-not-a-choice", word = text::clip(&text::printable(word), 20)))
            }
            None if has_right_length => None,
            _ => Some(self.instruction()),
        }
    }

    /// How to answer.
    pub fn instruction(&self) -> Message {
        match self.shape {
            Shape::One => msg!("practice-give-one"),
            Shape::Number => msg!("practice-give-number"),
            Shape::Sequence => msg!("practice-give-sequence"),
            Shape::Set => msg!("practice-give-set"),
            Shape::Pointer(field) => msg!("practice-give-pointer", field = field),
            Shape::Replies => msg!("practice-give-replies"),
        }
    }

    /// The right answer, as a student could type it.
    pub fn spelled(&self) -> String {
        match (self.shape, &self.items[..]) {
            (Shape::Pointer(field), [owner, target]) => format!("{owner}.{field} = {target}"),
            _ => self.items.join(" "),
        }
    }

    fn read(&self, typed: &str) -> Vec<String> {
        // No choice has these signs in it, and none is called "and".
        let mut words = items(&normalized(typed).replace("->", " ").replace(['.', '='], " "));
        words.retain(|word| word != "and");
        let is_number = |word: &str| canonical_integer(word.as_bytes()).is_some();
        let mut words = plain_words(words, |word| self.is_choice(word) || is_number(word));
        if matches!(self.shape, Shape::Pointer(field) if words.len() == 3 && words[1] == field) {
            words.remove(1);
        }
        words
    }
}
