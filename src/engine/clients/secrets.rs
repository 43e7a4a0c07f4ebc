//! The password, and keeping it out of everything that is shown or saved.

use std::fmt;

use crate::engine::{Engine, command};
use crate::structures::bytes::Bytes;

pub const REDACTED: &str = "(redacted)";
/// Stands for a secret that is not the password.
const WRONG: &str = "(wrong)";

/// The commands that can hold a password, each with the words that come before one.
const ANNOUNCERS: [(&str, &[&str]); 5] = [
    ("AUTH", &["AUTH"]),
    ("HELLO", &["AUTH"]),
    ("CONFIG", &["requirepass", "masterauth"]),
    ("MIGRATE", &["AUTH", "AUTH2"]),
    ("ACL", &["SETUSER"]),
];

#[derive(Clone, PartialEq, Eq)]
pub struct Password(Bytes);

impl Password {
    pub fn new(text: &[u8]) -> Self {
        Self(Bytes::new(text))
    }

    /// Looks at every byte of the guess, so the time taken does not tell how much was right.
    pub fn accepts(&self, guess: &[u8]) -> bool {
        let pairs = guess.iter().zip(self.0.iter().cycle());
        let differences = pairs.fold(0, |seen, (a, b)| std::hint::black_box(seen | (a ^ b)));
        differences == 0 && guess.len() == self.0.len()
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(REDACTED)
    }
}

/// The same words, with any that could be a password replaced. A mistyped command may have its
/// password anywhere, so everything after the word that announces one goes.
pub fn without_secrets(args: &[impl AsRef<[u8]>]) -> Vec<Bytes> {
    let secret = secret_words(args).unwrap_or_default();
    let shown = |(index, word): (usize, &[u8])| {
        if secret.contains(&index) { REDACTED.into() } else { Bytes::new(word) }
    };
    args.iter().map(AsRef::as_ref).enumerate().map(shown).collect()
}

impl Engine {
    /// The words as a capture saves them. They have no secret, yet they get the same reply from an
    /// engine whose password is [`REDACTED`]. `None` if they had no secret anyway.
    pub fn disguised(&self, args: &[impl AsRef<[u8]>]) -> Option<Vec<Bytes>> {
        let password = self.clients.listening.password.as_ref();
        // An unknown command with the password in it is a mistyped AUTH.
        let mistyped = || {
            let at =
                args.iter().position(|word| password.is_some_and(|it| it.accepts(word.as_ref())));
            Some(at?..args.len())
        };
        let secret =
            secret_words(args).or_else(|| command::find(args).is_none().then(mistyped)?)?;
        let disguise = |(index, word): (usize, &[u8])| match password {
            _ if !secret.contains(&index) => Bytes::new(word),
            // It is the only user's name.
            _ if word == b"default" && index == secret.start && secret.len() > 1 => {
                Bytes::new(word)
            }
            Some(password) if !password.accepts(word) => WRONG.into(),
            _ => REDACTED.into(),
        };
        Some(args.iter().map(AsRef::as_ref).enumerate().map(disguise).collect())
    }
}

pub fn may_take_secret(command: &[u8]) -> bool {
    ANNOUNCERS.iter().any(|(name, _)| command.eq_ignore_ascii_case(name.as_bytes()))
}

fn secret_words(args: &[impl AsRef<[u8]>]) -> Option<std::ops::Range<usize>> {
    let is = |index: usize, keyword: &str| {
        args.get(index).is_some_and(|word| word.as_ref().eq_ignore_ascii_case(keyword.as_bytes()))
    };
    let (_, announcers) = ANNOUNCERS.into_iter().find(|(command, _)| is(0, command))?;
    let start = 1 + (0..args.len()).find(|&at| announcers.iter().any(|word| is(at, word)))?;
    let ends_with_name = is(0, "HELLO") && args.len() == start + 4 && is(start + 2, "SETNAME");
    Some(start..if ends_with_name { start + 2 } else { args.len() })
}
