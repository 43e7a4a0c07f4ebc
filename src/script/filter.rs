//! `:filter`: which commands the log shows.

use std::fmt;

use super::parse_directive::Parsed;
use super::words;
use crate::engine::command;
use crate::engine::glob::{MAX_PATTERN_BYTES, Pattern};
use crate::structures::bytes::Bytes;
use crate::words::{Message, msg};

/// A command must pass every part that is given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FilterPlan {
    pub key: Option<Glob>,
    /// For the client's name, or its id.
    client: Option<Glob>,
    /// In capitals. Any one of them passes.
    commands: Vec<Bytes>,
    /// Any one of them passes.
    pub troubles: Vec<Trouble>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    Errors,
    Misses,
    Evictions,
}

/// A pattern as KEYS takes it, with its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glob {
    text: Bytes,
    pattern: Pattern,
}

impl Trouble {
    /// With the names that each answers to, the usual one first.
    const NAMED: [(Self, [&str; 2]); 3] = [
        (Self::Errors, ["errors", "error"]),
        (Self::Misses, ["misses", "miss"]),
        (Self::Evictions, ["evictions", "evicted"]),
    ];

    fn named(word: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(_, names)| names.contains(&word)).map(|(trouble, _)| *trouble)
    }
}

impl Glob {
    fn new(text: &[u8]) -> Parsed<Self> {
        let too_long = |_| msg!("filter-pattern-too-long", most = MAX_PATTERN_BYTES);
        Ok(Self { text: text.into(), pattern: Pattern::new(text).map_err(too_long)? })
    }

    pub fn matches(&self, text: &[u8]) -> bool {
        self.pattern.matches(text)
    }
}

impl FilterPlan {
    /// `None` is `:filter off`. A word that is no keyword or command is a pattern for keys.
    pub(super) fn parse(text: &str) -> Parsed<Option<Self>> {
        if text.eq_ignore_ascii_case("off") {
            return Ok(None);
        }
        let (words, mut plan) =
            (words::split(text.as_bytes()).map_err(Message::from)?, Self::default());
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let keyword = String::from_utf8_lossy(word).to_lowercase();
            let mut value = || words.next().ok_or(None);
            let is_repeated = match (keyword.as_str(), Trouble::named(&keyword)) {
                (_, Some(trouble)) => {
                    plan.troubles.push(trouble);
                    false
                }
                ("command", _) => {
                    let names = value()?.split(|&byte| byte == b',').filter(|it| !it.is_empty());
                    plan.commands.extend(names.map(|name| Bytes::new(&name.to_ascii_uppercase())));
                    plan.commands.is_empty()
                }
                ("client", _) => plan.client.replace(Glob::new(value()?)?).is_some(),
                ("key", _) => plan.key.replace(Glob::new(value()?)?).is_some(),
                _ if command::find(&[word]).is_some() => {
                    plan.commands.push(Bytes::new(&word.to_ascii_uppercase()));
                    false
                }
                _ => plan.key.replace(Glob::new(word)?).is_some(),
            };
            if is_repeated {
                return Err(None);
            }
        }
        Ok(Some(plan))
    }

    /// The log calls a client with no name by `#` and its id, and the `#` may be left out.
    pub fn takes_client(&self, name: &[u8], id: u64) -> bool {
        self.client.as_ref().is_none_or(|glob| {
            let wanted_id = glob.text.strip_prefix(b"#").unwrap_or(&glob.text);
            (!name.is_empty() && glob.matches(name))
                || wanted_id == itoa::Buffer::new().format(id).as_bytes()
        })
    }

    pub fn takes_command(&self, name: &[u8]) -> bool {
        self.commands.is_empty() || self.commands.iter().any(|own| own.eq_ignore_ascii_case(name))
    }
}

/// The words after `:filter`.
impl fmt::Display for FilterPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let commands = (!self.commands.is_empty()).then(|| Bytes::new(&self.commands.join(&b',')));
        let parts = [
            ("key", self.key.as_ref().map(|glob| &glob.text)),
            ("client", self.client.as_ref().map(|glob| &glob.text)),
            ("command", commands.as_ref()),
        ];
        let given = parts.iter().filter_map(|(name, value)| Some((name, (*value)?)));
        let mut all: Vec<String> =
            given.map(|(name, value)| format!("{name} {}", words::spell(value))).collect();
        all.extend(self.troubles.iter().map(|&it| Trouble::NAMED[it as usize].1[0].to_owned()));
        f.write_str(&all.join(" "))
    }
}
