//! The built-in lessons: the files of `assets/lessons/`, embedded in the binary.
//!
//! A lesson opens with `# Title`, that title's translation, and `# Lesson 2.3`, which is its place.

use include_dir::{Dir, include_dir};

use super::{Opening, Script, ScriptError, translation};
use crate::words::{Message, Prose, msg};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/lessons");

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lesson {
    /// Chapter, and place within it.
    pub place: (u32, u32),
    pub name: &'static str,
    pub title: Prose,
    pub source: &'static str,
}

impl Lesson {
    fn read(name: &'static str, source: &'static str) -> Option<Self> {
        let mut lines = source.lines().peekable();
        let mut title = Prose::new(lines.next()?.strip_prefix("# ")?);
        while let Some((language, text)) = lines.peek().and_then(|line| translation::of_line(line))
        {
            title.translate(language, text);
            lines.next();
        }
        let (chapter, place) = lines.next()?.strip_prefix("# Lesson ")?.split_once('.')?;
        Some(Self { place: (chapter.parse().ok()?, place.parse().ok()?), name, title, source })
    }

    pub fn chapter_title(&self) -> Message {
        match self.place.0 {
            1 => msg!("chapter-1"),
            2 => msg!("chapter-2"),
            3 => msg!("chapter-3"),
            4 => msg!("chapter-4"),
            5 => msg!("chapter-5"),
            _ => Message::default(),
        }
    }

    /// A lesson's claims hold for one preset and seed, so it takes none from outside.
    pub fn script(&self) -> Result<Script, ScriptError> {
        Script::parse(self.name, self.source.as_bytes(), Opening::default())
    }
}

/// In teaching order.
pub fn all() -> Vec<Lesson> {
    let read = |file: &'static include_dir::File| {
        Lesson::read(file.path().file_stem()?.to_str()?, file.contents_utf8()?)
    };
    let mut lessons: Vec<Lesson> = FILES.files().filter_map(read).collect();
    lessons.sort();
    lessons
}

pub fn find(name: &str) -> Option<Lesson> {
    all().into_iter().find(|lesson| lesson.name.eq_ignore_ascii_case(name))
}

/// One line for each lesson, its name first. The titles are the lessons' own text.
pub fn listing() -> Vec<String> {
    let lessons = all();
    let column = lessons.iter().map(|lesson| lesson.name.len()).max().unwrap_or(0);
    lessons.iter().map(|lesson| format!("{:column$}  {}", lesson.name, lesson.title)).collect()
}
