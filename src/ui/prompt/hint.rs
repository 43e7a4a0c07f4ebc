//! Which part of a command's syntax the caret is in.

use crate::engine::command::{self, Command};
use crate::script::directive::DIRECTIVES;
use crate::script::words;
use crate::words::Message;

/// A line with more words than this was pasted, and needs no hint.
const MOST_WORDS: usize = 200;

/// How the syntax of a directive asks for a key.
const KEY_PLACEHOLDER: &str = "KEY";

pub struct Hint {
    pub name: String,
    pub summary: Message,
    /// `key`, `[EX seconds|KEEPTTL]`, `[member ...]`.
    pub parts: Vec<&'static str>,
    /// The part that the caret is in.
    pub current: Option<usize>,
    /// The parts that the words before the caret, and the one under it, have used up.
    used: Vec<bool>,
    /// What a keyword just before the caret still needs.
    owed: Vec<&'static str>,
    is_directive: bool,
    /// Whether the word at the caret names a key.
    pub wants_key: bool,
}

/// Splits at the spaces outside brackets.
fn top_level_parts(syntax: &'static str) -> Vec<&'static str> {
    let mut depth = 0;
    let parts = syntax.split(|character| {
        depth += i32::from("[(<".contains(character)) - i32::from("])>".contains(character));
        character == ' ' && depth == 0
    });
    parts.filter(|part| !part.is_empty()).collect()
}

fn words_of(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.split(|character| " []()<>|".contains(character)).filter(|word| !word.is_empty())
}

/// Whether the word after `earlier` is a key, on a line that may go on for any length.
fn could_be_key(command: &Command, earlier: &[&[u8]]) -> bool {
    let mut words = earlier.to_vec();
    words.resize(earlier.len() + MOST_WORDS, b"");
    command.keys.among(&words).is_some_and(|places| places.contains(&earlier.len()))
}

impl Hint {
    pub fn find(before_caret: &str, after_caret: &str) -> Option<Self> {
        let rest_of_word = after_caret.split(' ').next().unwrap_or_default();
        let line = format!("{before_caret}{rest_of_word}");
        let typed: Vec<words::Word> = words::scan(line.as_bytes()).take(MOST_WORDS).collect();
        let is_in_word = typed.last()?.end == line.len();
        let typed: Vec<&[u8]> = typed.iter().map(|word| &*word.bytes).collect();
        let directive = typed[0].strip_prefix(b":");
        let (name, syntax, summary) = match directive {
            Some(name) => {
                let entry = DIRECTIVES
                    .iter()
                    .find(|entry| entry.name.as_bytes().eq_ignore_ascii_case(name))?;
                (format!(":{}", entry.name), entry.syntax, entry.help.clone())
            }
            None => command::find(&typed)
                .map(|command| (command.name.to_owned(), command.syntax, command.summary()))?,
        };
        let parts = top_level_parts(syntax);
        let arguments = typed.get(name.split(' ').count()..)?;
        let mut hint = Self {
            name,
            summary,
            used: vec![false; parts.len()],
            parts,
            current: None,
            owed: Vec::new(),
            is_directive: directive.is_some(),
            wants_key: false,
        };
        for (index, word) in arguments.iter().enumerate() {
            hint.current = hint.consume(word, is_in_word && index + 1 == arguments.len());
        }
        if !is_in_word && hint.owed.is_empty() {
            hint.current = hint.next_positional().or_else(|| hint.unused().next());
        }
        let at_caret = typed.len() - usize::from(is_in_word);
        hint.wants_key = match command::find(&typed) {
            Some(command) => could_be_key(command, &typed[..at_caret]),
            None => hint.current.is_some_and(|part| hint.parts[part] == KEY_PLACEHOLDER),
        };
        Some(hint)
    }

    /// Commands write keywords in capitals and placeholders in lower case; directives the reverse.
    fn is_keyword(&self, word: &str) -> bool {
        word.starts_with(|first: char| {
            if self.is_directive { first.is_ascii_lowercase() } else { first.is_ascii_uppercase() }
        })
    }

    fn unused(&self) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(|&index| !self.used[index])
    }

    fn next_positional(&self) -> Option<usize> {
        let is_required = |index: &usize| !self.parts[*index].starts_with('[');
        let takes_anything = |index: &usize| {
            words_of(self.parts[*index]).next().is_some_and(|first| !self.is_keyword(first))
        };
        let repeating = || self.parts.iter().rposition(|part| part.contains("..."));
        self.unused().find(|index| is_required(index) || takes_anything(index)).or_else(repeating)
    }

    /// Assigns a typed word to a part.
    fn consume(&mut self, word: &[u8], is_partial: bool) -> Option<usize> {
        if !self.owed.is_empty() {
            if !is_partial {
                self.owed.remove(0);
            }
            return self.current;
        }
        let positional = self.next_positional();
        let is_required = positional.is_some_and(|index| !self.parts[index].starts_with('['));
        let reach = positional.filter(|_| is_required).map_or(self.parts.len(), |index| index + 1);
        let matches = |keyword: &str| {
            let compared = if is_partial && positional.is_none() {
                keyword.get(..word.len()).unwrap_or("")
            } else {
                keyword
            };
            self.is_keyword(keyword) && compared.as_bytes().eq_ignore_ascii_case(word)
        };
        let keyed = (0..reach).find_map(|index| {
            let alternative = self.parts[index]
                .split('|')
                .find(|alternative| words_of(alternative).any(matches))?;
            let following = words_of(alternative).skip_while(|keyword| !matches(keyword)).skip(1);
            Some((
                index,
                following.take_while(|word| !self.is_keyword(word) && *word != "...").collect(),
            ))
        });
        let (index, owed) = keyed.or_else(|| Some((positional?, Vec::new())))?;
        (self.used[index], self.owed) = (true, if is_partial { Vec::new() } else { owed });
        Some(index)
    }

    /// What is left to type, for showing faintly after the caret.
    pub fn remainder(&self, is_in_word: bool) -> String {
        let last_required = (0..self.parts.len())
            .rfind(|&index| self.used[index] && !self.parts[index].starts_with('['));
        let open = self
            .unused()
            .filter(|&index| Some(index) > last_required)
            .map(|index| self.parts[index]);
        self.owed.iter().copied().skip(is_in_word.into()).chain(open).collect::<Vec<_>>().join(" ")
    }

    /// The keywords that could come here.
    pub fn keywords(&self) -> impl Iterator<Item = &'static str> {
        let is_forced = |index: usize| !self.parts[index].starts_with('[');
        let forced = self.current.filter(|&index| is_forced(index));
        let open = (0..self.parts.len()).filter(move |&index| match forced {
            _ if !self.owed.is_empty() => false,
            Some(forced) => index == forced,
            None => !self.used[index] || Some(index) == self.current,
        });
        open.flat_map(|index| words_of(self.parts[index])).filter(|word| self.is_keyword(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn part_at_caret(line: &str) -> Option<&'static str> {
        let (before, after) = line.split_once('^').unwrap();
        let hint = Hint::find(before, after).unwrap();
        hint.current.map(|index| hint.parts[index])
    }

    #[test]
    fn the_hint_follows_the_caret() {
        assert_eq!(part_at_caret("expire ^"), Some("key"));
        assert_eq!(part_at_caret("expire o^tp 5"), Some("key"));
        assert_eq!(part_at_caret("expire \"a b\" ^"), Some("seconds"));
        assert_eq!(part_at_caret("expire otp 5 g^"), Some("[NX|XX|GT|LT]"));
        assert_eq!(part_at_caret("scan 0 count ^"), Some("[COUNT count]"));
        assert_eq!(part_at_caret("del a b c^"), Some("[key ...]"));
    }

    #[test]
    fn a_key_is_wanted_where_the_command_table_has_one() {
        let wants_key = |line| Hint::find(line, "").unwrap().wants_key;
        for line in [
            "get ",
            "get a",
            "mset a 1 ",
            "zunion 2 a ",
            "eval x 1 ",
            "sort a store ",
            "blpop a ",
            ":inspect ",
            ":inspect a",
        ] {
            assert!(wants_key(line), "{line}");
        }
        for line in
            ["get", "get a ", "mset a ", "zunion ", "zunion 1 a ", "eval x 0 ", "bitop ", ":fill "]
        {
            assert!(!wants_key(line), "{line}");
        }
    }

    #[test]
    fn what_was_typed_is_not_hinted_again() {
        assert_eq!(
            Hint::find("SCAN 0 COUNT ", "").unwrap().remainder(false),
            "count [MATCH pattern] [TYPE type]"
        );
    }
}
