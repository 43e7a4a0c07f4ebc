//! `:ko` and `:en`, which give the words of the line above in another language.
//!
//! A lesson stays one script with one set of commands, whatever language it is read in.

use super::teaching::{Answer, Part};
use super::{Directive, Line};
use crate::words::{Language, Message, Prose, msg};

/// Adds a translation to the line that it stands under.
pub(super) fn attach(line: &mut Line, language: Language, text: &str) -> Result<(), Message> {
    let is_new = match line {
        Line::Directive(
            Directive::Say(words)
            | Directive::Ask(words)
            | Directive::Teach(
                Part::Section(words)
                | Part::Task(words)
                | Part::Hint(words)
                | Part::Answer(Answer::Given(words)),
            ),
        ) => words.translate(language, text),
        Line::Directive(Directive::Teach(Part::Choices(choices))) => {
            choices.translate(language, text)?
        }
        _ => return Err(misplaced(language)),
    };
    is_new.then_some(()).ok_or_else(|| msg!("translation-twice", code = language.code()))
}

pub fn misplaced(language: Language) -> Message {
    msg!("translation-misplaced", code = language.code())
}

/// The language and the text of a line that is a translation.
pub(super) fn of_line(line: &str) -> Option<(Language, &str)> {
    let (name, text) = line.trim().strip_prefix(':')?.split_once(char::is_whitespace)?;
    let is_named = |language: &Language| language.code().eq_ignore_ascii_case(name);
    Some((Language::ALL.into_iter().find(is_named)?, text.trim_start()))
}

/// A directive with its words, and a line for each translation.
pub fn spell(directive: &str, words: &Prose) -> String {
    let translations =
        words.translations().map(|(language, text)| format!("\n:{} {text}", language.code()));
    format!(":{directive} {}{}", words.original(), translations.collect::<String>())
}
