//! One thing that one network client did.

/// Each word is kept behind its length.
type Length = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Its one word is the client's address.
    Connect {
        client: u64,
    },
    Send {
        client: u64,
    },
    Disconnect {
        client: u64,
    },
    /// One fact about the engine, at the point where a capture begins.
    State,
    /// A line of a MONITOR log. Its first word is the sender, and the others are the command.
    Logged {
        database: usize,
    },
    /// The log ends in the middle of a line.
    CutOff,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub deed: Deed,
    /// Since the script's start, or for a MONITOR log since 1970.
    pub at_ms: i64,
    /// A script may hold millions of events, so each has only this one allocation.
    packed: Box<[u8]>,
}

impl Event {
    pub(super) fn new<'a>(
        deed: Deed,
        at_ms: i64,
        words: impl IntoIterator<Item = &'a [u8], IntoIter: Clone>,
    ) -> Self {
        let words = words.into_iter();
        let bytes = words.clone().map(|word| size_of::<Length>() + word.len()).sum();
        let mut packed = Vec::with_capacity(bytes);
        for word in words {
            packed.extend((word.len() as Length).to_le_bytes());
            packed.extend(word);
        }
        Self { deed, at_ms, packed: packed.into() }
    }

    pub fn words(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.packed[..];
        std::iter::from_fn(move || {
            let (length, after) = rest.split_first_chunk()?;
            let word;
            (word, rest) = after.split_at_checked(Length::from_le_bytes(*length) as usize)?;
            Some(word)
        })
    }

    pub fn is_command(&self) -> bool {
        matches!(self.deed, Deed::Send { .. } | Deed::Logged { .. })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.packed.len()
    }
}
