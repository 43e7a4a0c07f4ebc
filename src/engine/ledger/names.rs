//! The names of the keys that were read last. A line has only a fingerprint of its key's.

/// Hit rates by prefix are taken over this many reads.
pub const RECENT_READS: usize = 10_000;
/// Real names are far shorter. A longer one is cut.
pub const LONGEST_NAME: usize = 512;

/// When the newer batch is full, the older one is emptied and takes its place.
#[derive(Clone, Debug, Default)]
pub struct Names {
    older: Batch,
    newer: Batch,
}

#[derive(Clone, Debug, Default)]
struct Batch {
    /// The names, end to end.
    bytes: Vec<u8>,
    starts: Vec<usize>,
}

impl Batch {
    fn newest_first(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.bytes[..];
        self.starts.iter().rev().map(move |&start| {
            let name;
            (rest, name) = rest.split_at(start);
            name
        })
    }
}

impl Names {
    #[inline]
    pub fn push(&mut self, key: &[u8]) {
        if self.newer.starts.len() == RECENT_READS {
            std::mem::swap(&mut self.older, &mut self.newer);
            self.newer.bytes.clear();
            self.newer.starts.clear();
        }
        self.newer.starts.push(self.newer.bytes.len());
        self.newer.bytes.extend_from_slice(&key[..key.len().min(LONGEST_NAME)]);
    }

    pub fn pop(&mut self) {
        let batch = if self.newer.starts.is_empty() { &mut self.older } else { &mut self.newer };
        batch.bytes.truncate(batch.starts.pop().unwrap_or(0));
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &[u8]> {
        self.newer.newest_first().chain(self.older.newest_first())
    }
}
