//! A script's source, its name and its flags.

use std::fmt;

use crate::engine::CommandError;
use crate::structures::bytes::Bytes;

/// A script's name: the SHA-1 of its source, in lowercase hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sha([u8; 40]);

impl Sha {
    pub fn of(source: &[u8]) -> Self {
        let digest = sha1_smol::Sha1::from(source).digest().bytes();
        Self(std::array::from_fn(|place| {
            let byte = digest[place / 2];
            b"0123456789abcdef"[usize::from(if place % 2 == 0 { byte >> 4 } else { byte & 15 })]
        }))
    }

    pub fn parse(text: &[u8]) -> Option<Self> {
        <[u8; 40]>::try_from(text).ok().map(|text| Self(text.map(|byte| byte.to_ascii_lowercase())))
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Sha {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.escape_ascii().fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    ReadOnly,
    ReadWrite,
}

/// What a first line such as `#!lua flags=no-writes` declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Declared {
    pub access: Access,
    pub allows_oom: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub sha: Sha,
    pub(super) source: Bytes,
    code_start: usize,
    pub(super) declared: Option<Declared>,
}

impl Script {
    pub(super) fn source_bytes(&self) -> usize {
        self.source.len()
    }

    /// With its place in the cache, whose nodes may be half empty.
    pub(super) fn held_bytes(&self) -> usize {
        3 * size_of::<Self>() + self.source.allocated_bytes()
    }

    pub(super) fn parse(source: &[u8]) -> Result<Self, CommandError> {
        let (mut code_start, mut declared) = (0, None);
        if source.starts_with(b"#!") {
            // The line break stays with the code, so that errors name the right line.
            code_start = memchr::memchr(b'\n', source)
                .ok_or(CommandError::fixed("ERR Invalid script shebang"))?;
            declared = Some(read_shebang(&source[..code_start])?);
        }
        Ok(Self { sha: Sha::of(source), source: source.into(), code_start, declared })
    }

    pub(super) fn code(&self) -> &[u8] {
        &self.source[self.code_start..]
    }

    pub(super) fn last_line(&self) -> usize {
        1 + memchr::memchr_iter(b'\n', self.source.trim_ascii_end()).count()
    }
}

fn read_shebang(line: &[u8]) -> Result<Declared, CommandError> {
    let refuse = |what: &str, word: &[u8]| {
        CommandError::new(format!("ERR {what}: {}", CommandError::quoting(word)))
    };
    let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    if let Some(engine) = words.next().filter(|&engine| engine != b"#!lua") {
        return Err(refuse("Unexpected engine in script shebang", engine));
    }
    let mut declared = Declared { access: Access::ReadWrite, allows_oom: false };
    for option in words {
        let flags = (option.strip_prefix(b"flags="))
            .ok_or_else(|| refuse("Unknown lua shebang option", option))?;
        for flag in flags.split(|&byte| byte == b',').filter(|_| !flags.is_empty()) {
            match flag {
                b"no-writes" => declared.access = Access::ReadOnly,
                b"allow-oom" => declared.allows_oom = true,
                // These are about replicas and clusters, which keyglass does not have.
                b"allow-stale" | b"no-cluster" | b"allow-cross-slot-keys" => {}
                _ => return Err(refuse("Unexpected flag in script shebang", flag)),
            }
        }
    }
    Ok(declared)
}
