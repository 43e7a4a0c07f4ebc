//! Knowing a lesson by its text.

use super::{split_lines, translation, without_byte_order_mark};

/// Tells one lesson from another, and from an edited copy of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LessonHash(pub sha1_smol::Digest);

impl LessonHash {
    /// What editors and mail change unasked does not count: a byte order mark, the kind of line
    /// end, and line ends after the last line. Nor do translations, so that mending one leaves
    /// the answers to a lesson valid.
    pub fn of(source: &[u8]) -> Self {
        let mut hasher = sha1_smol::Sha1::new();
        let is_translation =
            |line| str::from_utf8(line).ok().and_then(translation::of_line).is_some();
        let lines = split_lines(without_byte_order_mark(source).trim_ascii_end());
        for line in lines.filter(|line| !is_translation(line)) {
            hasher.update(line);
            hasher.update(b"\n");
        }
        Self(hasher.digest())
    }
}
