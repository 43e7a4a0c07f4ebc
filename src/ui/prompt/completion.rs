//! What could come at the caret.

use std::collections::BTreeSet;

use super::hint::Hint;
use crate::engine::command::{self, Command};
use crate::engine::settings::names::{self, SETTINGS};
use crate::script::directive::{DIRECTIVES, View};
use crate::script::{lessons, manual, words};
use crate::structures::bytes::Bytes;
use crate::trace::Panel;
use crate::workbench::Workbench;

/// More than anyone tabs through.
const MOST_KEYS: usize = 200;

pub(super) struct Choices {
    /// The line up to the word being completed.
    start: String,
    typed_len: usize,
    pub words: Vec<String>,
    pub chosen: Option<usize>,
    /// Every match is listed, so what they share is certain.
    is_complete: bool,
}

impl Choices {
    pub fn find(before_caret: &str, workbench: &Workbench) -> Self {
        let mut typed: Vec<words::Word> = words::scan(before_caret.as_bytes()).collect();
        let partial = typed.pop_if(|last| last.end == before_caret.len());
        let (start, partial) =
            partial.map_or((before_caret.len(), Bytes::default()), |word| (word.start, word.bytes));
        let earlier: Vec<String> =
            typed.iter().map(|word| String::from_utf8_lossy(&word.bytes).to_lowercase()).collect();
        let hint = Hint::find(before_caret, "");
        let lower = String::from_utf8_lossy(&partial).to_lowercase();
        let mut words = vocabulary(&earlier, &lower, hint.as_ref(), workbench);
        words.retain(|word| word.to_lowercase().starts_with(&lower));
        let mut keys = if hint.is_some_and(|hint| hint.wants_key) {
            keys(&partial, workbench)
        } else {
            Vec::new()
        };
        if earlier == [":inspect"] {
            keys.extend(missing_keys(&partial, workbench));
        }
        let is_complete = keys.len() < MOST_KEYS;
        words.extend(keys);
        words.sort();
        words.dedup();
        Self {
            start: before_caret[..start].to_owned(),
            typed_len: before_caret.len() - start,
            words,
            chosen: None,
            is_complete,
        }
    }

    pub fn cycled(self, forward: bool) -> Self {
        let len = self.words.len().max(1);
        let chosen = match (self.chosen, forward) {
            (None, true) => 0,
            (Some(at), true) => (at + 1) % len,
            (at, false) => (at.unwrap_or(0) + len - 1) % len,
        };
        Self { chosen: Some(chosen), ..self }
    }

    /// The line up to the caret, if there is anything to add to it.
    pub fn completed(&self) -> Option<String> {
        let (first, last) = (self.words.first()?, self.words.last()?);
        let word = match self.chosen.and_then(|at| self.words.get(at)) {
            Some(chosen) => chosen.clone(),
            None if self.words.len() == 1 => format!("{first} "),
            None => {
                let shared: String = first
                    .chars()
                    .zip(last.chars())
                    .take_while(|(a, b)| a == b)
                    .map(|(a, _)| a)
                    .collect();
                Some(shared).filter(|shared| self.is_complete && shared.len() >= self.typed_len)?
            }
        };
        Some(format!("{}{word}", self.start))
    }
}

fn vocabulary(
    earlier: &[String],
    partial: &str,
    hint: Option<&Hint>,
    workbench: &Workbench,
) -> Vec<String> {
    let owned =
        |words: &mut dyn Iterator<Item = &str>| words.map(str::to_owned).collect::<Vec<_>>();
    match earlier.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] if partial.starts_with(':') => {
            DIRECTIVES.iter().map(|entry| format!(":{}", entry.name)).collect()
        }
        [] => owned(&mut command::all().map(Command::parent_name).chain(["HELP", "clear", "exit"])),
        ["help" | ":help"] => owned(&mut manual::topics()),
        [":view" | ":scroll"] => owned(&mut View::names()),
        [":view", first] => {
            let place = |name: &str| Panel::named(name).map(Panel::place);
            let is_another =
                |name: &&str| place(first).zip(place(name)).is_some_and(|(a, b)| a != b);
            owned(&mut View::names().filter(is_another))
        }
        [":play"] => owned(&mut lessons::all().iter().map(|lesson| lesson.name)),
        [":client"] => owned(&mut workbench.world().client_names()),
        [":split", ref given @ ..] => {
            let setting = given.last().and_then(|name| names::find(name));
            let openers = if given.is_empty() { &["textbook", "redis", "off"][..] } else { &[] };
            match setting {
                Some(setting) => owned(&mut (setting.choices)().into_iter()),
                None => {
                    owned(&mut SETTINGS.iter().map(|it| it.name).chain(openers.iter().copied()))
                }
            }
        }
        ["config", "set", ref pairs @ .., name] if pairs.len().is_multiple_of(2) => {
            owned(&mut names::find(name).into_iter().flat_map(|setting| (setting.choices)()))
        }
        ["config", "get" | "set", ..] => owned(&mut SETTINGS.iter().map(|setting| setting.name)),
        [parent] if !command::subcommands(parent.as_bytes()).is_empty() => owned(
            &mut command::subcommands(parent.as_bytes())
                .iter()
                .filter_map(|command| command.name.split(' ').nth(1)),
        ),
        _ => owned(&mut hint.into_iter().flat_map(Hint::keywords)),
    }
}

fn keys(partial: &[u8], workbench: &Workbench) -> Vec<String> {
    let engine = workbench.engine();
    let entries = engine.keyspace().live_entries(engine.database_of(workbench.world().client_id()));
    let matching = entries.filter(|(key, _)| key.len() <= 1000 && key.starts_with(partial));
    matching.take(MOST_KEYS).map(|(key, _)| words::spell(key)).collect()
}

/// A key that is gone still has a story, and its name is known if someone has lately asked for it.
fn missing_keys(partial: &[u8], workbench: &Workbench) -> Vec<String> {
    let (keyspace, own) = (workbench.engine().keyspace(), workbench.world().database());
    let is_wanted = |&(database, key): &(usize, &[u8])| {
        database == own && key.starts_with(partial) && keyspace.peek(own, key).is_none()
    };
    let names: BTreeSet<&[u8]> =
        workbench.keys_lately_read().filter(is_wanted).map(|(_, key)| key).collect();
    names.into_iter().take(MOST_KEYS).map(words::spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::{Line, Opening};
    use crate::workbench::Setup;

    #[test]
    fn directives_complete_keys_panels_and_ideas() {
        let mut workbench = Workbench::new(Opening::default(), Setup::TEXT);
        let set = Line::Command(["MSET", "apple", "1", "a b", "2"].map(Bytes::from).into());
        assert!(workbench.run(&set, "MSET").is_ok());
        let offered = |line| Choices::find(line, &workbench).words;
        assert_eq!(offered(":inspect a"), ["\"a b\"", "apple"]);
        assert_eq!(offered(":view lru he"), ["heap"]);
        assert!(offered(":view lru lr").is_empty() && offered(":view all ").is_empty());
        assert_eq!(offered(":help timing"), ["timing-wheel"]);
    }
}
