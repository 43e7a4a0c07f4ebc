//! Answer files: who answered, which exercise it was, and what they typed.
//!
//! A file has no solution and no score, so marking it means doing the exercise again with these
//! answers. `docs/teaching.md` describes the format.

mod reading;

use std::fmt;

pub use self::reading::Damage;
use crate::engine::Preset;
pub use crate::script::LessonHash;
use crate::script::Script;
use crate::words::text::{quoted, word};

const SIGNATURE: &str = "keyglass-answers";
/// The version that is written, and the newest that is read.
const FORMAT_VERSION: u64 = 1;
/// Thousands of times what an exercise needs.
pub const MAX_FILE_BYTES: usize = 4 << 20;
/// A name has to fit in a row of marks.
pub const MAX_NAME_CHARACTERS: usize = 100;

/// A whole answer file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub header: Header,
    /// Every attempt, in the order in which they were made.
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// Empty if the student gave none.
    pub name: String,
    pub exercise: Exercise,
}

/// All that is needed to set the same questions again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exercise {
    Practice {
        topic: String,
        seed: u64,
        count: usize,
    },
    /// The preset and the seed are those that the lesson opened with.
    Lesson {
        name: String,
        hash: LessonHash,
        preset: Preset,
        seed: u64,
    },
}

impl Exercise {
    pub fn of_lesson(Script { name, hash, opening, .. }: &Script) -> Self {
        Self::Lesson { name: name.clone(), hash: *hash, preset: opening.preset, seed: opening.seed }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    /// Which problem, question or task, counted from 1.
    pub question: usize,
    pub text: String,
}

/// The lines that begin a file.
impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{SIGNATURE} {FORMAT_VERSION}")?;
        writeln!(f, "name {}", quoted(self.name.as_bytes()))?;
        match &self.exercise {
            Exercise::Practice { topic, seed, count } => {
                writeln!(f, "practice {}\nseed {seed}\ncount {count}", word(topic.as_bytes()))
            }
            Exercise::Lesson { name, hash, preset, seed } => {
                writeln!(f, "lesson {} {}", quoted(name.as_bytes()), hash.0)?;
                writeln!(f, "preset {}\nseed {seed}", preset.name())
            }
        }
    }
}

/// One line of a file.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "answer {} {}", self.question, quoted(self.text.as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn a_lesson_keeps_its_hash_through_an_editor_but_not_through_an_edit() {
        let hash = LessonHash::of(b"SET a 1\nGET a\n");
        for resaved in ["SET a 1\r\nGET a\r\n", "\u{feff}SET a 1\rGET a", "SET a 1\nGET a\n\n"] {
            assert_eq!(LessonHash::of(resaved.as_bytes()), hash, "{resaved:?}");
        }
        for edited in ["SET a 2\nGET a\n", "SET a 1GET a\n"] {
            assert_ne!(LessonHash::of(edited.as_bytes()), hash, "{edited:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn any_text_is_read_back_as_it_was_written(name in "(?s).{0,30}", text in "(?s).{0,40}") {
            let (hash, preset) = (LessonHash::of(b""), Preset::Redis);
            let exercise = Exercise::Lesson { name: text.clone(), hash, preset, seed: u64::MAX };
            let (header, answer) = (Header { name, exercise }, Answer { question: 2, text });
            let read = Sheet::read(format!("{header}{answer}").as_bytes());
            prop_assert_eq!(read, Ok(Sheet { header, answers: vec![answer] }));
        }
    }
}
