//! Knowing a lesson by its text.

use super::{split_lines, without_byte_order_mark};

/// Tells one lesson from another, and from an edited copy of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LessonHash(pub sha1_smol::Digest);

impl LessonHash {
    /// What editors and mail change unasked does not count: a byte order mark, the kind of line
    /// end, and line ends after the last line.
    pub fn of(source: &[u8]) -> Self {
        let mut hasher = sha1_smol::Sha1::new();
        for line in split_lines(without_byte_order_mark(source).trim_ascii_end()) {
            hasher.update(line);
            hasher.update(b"\n");
        }
        Self(hasher.digest())
    }
}
