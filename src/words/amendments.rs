//! A teacher's own sentences, which take the place of built-in ones.

use std::collections::BTreeMap;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::Entry;

use super::needs::{Needs, gather, is_listing, with_included};
use super::{Language, Message, catalogue, msg, text, ungrouped};

/// The parser descends into each brace, so a file of them would exhaust its stack.
const MAX_BRACES_PER_MESSAGE: usize = 200;

/// The files that amend one language, each checked against the built-in catalogue.
pub struct Amendments {
    language: Language,
    /// English says which arguments each message is given.
    english: BTreeMap<String, Needs>,
    /// The language's messages, as they are amended so far.
    amended: BTreeMap<String, Needs>,
    resources: Vec<FluentResource>,
}

fn needs_of(language: Language) -> BTreeMap<String, Needs> {
    let mut messages = BTreeMap::new();
    for source in catalogue::sources(language) {
        let resource = fluent_syntax::parser::parse(source).unwrap_or_else(|(rest, _)| rest);
        for entry in resource.body {
            if let Entry::Message(message) = entry {
                messages.insert(message.id.name.to_owned(), Needs::of(&message));
            }
        }
    }
    messages
}

/// Each message of a file as it is written, with the number of its first line.
fn entries(source: &str) -> Vec<(usize, String)> {
    let mut entries: Vec<(usize, String)> = Vec::new();
    for (number, line) in (1..).zip(source.lines()).filter(|(_, line)| !line.starts_with('#')) {
        match entries.last_mut() {
            Some((_, entry)) if line.is_empty() || line.starts_with([' ', '}']) => *entry += line,
            _ => entries.push((number, line.to_owned())),
        }
        entries.last_mut().into_iter().for_each(|(_, entry)| entry.push('\n'));
    }
    entries
}

/// The built-in messages whose id or text has these words, as a file that a teacher can edit.
pub fn search(language: Language, wanted: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let wanted = String::from_iter(wanted.nfc()).to_lowercase();
    let all = catalogue::sources(language).flat_map(entries).map(|(_, entry)| entry);
    let found =
        all.filter(|entry| !entry.trim().is_empty() && entry.to_lowercase().contains(&wanted));
    found.map(|entry| format!("{}\n", entry.trim_end())).collect()
}

impl Amendments {
    pub fn new(language: Language) -> Self {
        let (english, amended) = (needs_of(Language::English), needs_of(language));
        Self { language, english, amended, resources: Vec::new() }
    }

    /// Takes a file's text, or gives the line of its first fault.
    pub fn add(&mut self, source: &str) -> Result<(), (usize, Message)> {
        for (line, entry) in entries(source) {
            if entry.matches(['{', '(']).count() > MAX_BRACES_PER_MESSAGE {
                return Err((line, msg!("words-too-intricate", most = MAX_BRACES_PER_MESSAGE)));
            }
            let resource =
                FluentResource::try_new(entry).map_err(|_| (line, msg!("words-do-not-parse")))?;
            for entry in resource.entries() {
                let Entry::Message(message) = entry else {
                    return Err((line, msg!("words-do-not-parse")));
                };
                self.take(message.id.name, Needs::of(message)).map_err(|fault| (line, fault))?;
            }
            self.resources.push(resource);
        }
        Ok(())
    }

    fn take(&mut self, id: &str, needs: Needs) -> Result<(), Message> {
        let original = self.english.get(id).ok_or_else(|| self.unknown(id))?;
        if let Some(name) = needs.bad_calls.first() {
            return Err(msg!("words-bad-call", name = text::clip(name, 40)));
        }
        if is_listing(id, original) && needs.line_breaks != original.line_breaks {
            return Err(msg!(
                "words-other-lines",
                id = id,
                lines = ungrouped(original.line_breaks + 1)
            ));
        }
        for inner in &needs.messages {
            if !self.amended.contains_key(inner) {
                return Err(self.unknown(inner));
            }
            if with_included(inner, &self.amended).contains(&id) {
                return Err(msg!("words-include-themselves", id = id));
            }
        }
        self.amended.insert(id.to_owned(), needs);
        let [given, read] =
            [&self.english, &self.amended].map(|all| gather(id, all, |it| &it.arguments));
        let Some(name) = read.difference(&given).next() else { return Ok(()) };
        let (name, names) =
            (text::clip(name, 40), Vec::from_iter(given.iter().map(|it| format!("${it}"))));
        Err(msg!(
            "words-unknown-argument",
            id = id,
            name = name,
            count = names.len(),
            names = names.join(", ")
        ))
    }

    fn unknown(&self, id: &str) -> Message {
        let id = text::clip(id, 60);
        let near = self.english.keys().find(|known| strsim::osa_distance(known, &id) <= 1);
        match near {
            Some(near) => msg!("words-misspelled-id", id = id, near = near),
            None => msg!("words-unknown-id", id = id),
        }
    }

    /// Puts them in force for the whole program. Only the first call for a language counts.
    pub fn enact(self) {
        catalogue::amend(self.language, self.resources);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_catalogue_is_a_sound_amendment_of_itself() {
        for language in Language::ALL {
            let mut amendments = Amendments::new(language);
            assert_eq!(amendments.add(&search(language, "")), Ok(()));
            assert_eq!(amendments.resources.len(), amendments.amended.len());
        }
    }

    #[test]
    fn each_fault_is_named_with_its_line() {
        let mut amendments = Amendments::new(Language::English);
        let nested = format!("list-and = {}", "{".repeat(100_000));
        for (entry, fault) in [
            ("list-and = { $last", "words-do-not-parse"),
            ("just words", "words-do-not-parse"),
            ("list-end = x", "words-misspelled-id"),
            ("no-such-thing = x", "words-unknown-id"),
            ("list-and = { no-such-thing }", "words-unknown-id"),
            ("list-and = { list-and }", "words-include-themselves"),
            ("list-and = { JOSA($last) }", "words-bad-call"),
            ("list-and = { $first }", "words-unknown-argument"),
            ("code-lru-move = one line", "words-other-lines"),
            (&nested, "words-too-intricate"),
        ] {
            let (line, found) = amendments.add(&format!("# A note\n\n{entry}\n")).unwrap_err();
            assert_eq!((line, found.id()), (3, Some(fault)));
        }
    }
}
