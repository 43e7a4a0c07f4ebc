//! A lesson on paper: blocks of text and pictures, written as HTML or Markdown.

mod html;
mod markdown;

use ratatui::buffer::Buffer;

use super::{Backdrop, ExportError, Markup};

/// A handout is put together in memory, and a browser must be able to open it.
const MAX_HANDOUT_BYTES: usize = 64 << 20;

/// A piece of a handout. Its text may be anything, and stays text.
pub enum Block {
    Heading(String),
    /// A heading that begins a new page.
    Appendix(String),
    Paragraph(String),
    Transcript(Vec<(Voice, String)>),
    Picture {
        picture: Buffer,
        caption: Option<String>,
    },
    Exercise(Sheet),
    /// The heading of a hint or an answer, and the exercise's words again.
    Reference {
        title: String,
        text: String,
    },
    Answer(String),
}

/// Who a line of a transcript is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Command,
    Reply,
    Error,
    Remark,
}

/// A question or a task, with room to answer it.
#[derive(Default)]
pub struct Sheet {
    pub title: String,
    pub text: String,
    pub picture: Option<Buffer>,
    /// Each with its label.
    pub choices: Vec<(char, String)>,
    pub rules: Vec<String>,
    pub blank_lines: usize,
    /// Where the answer is.
    pub footnote: String,
}

/// A block in its markup.
pub struct Written(String);

pub struct Handout {
    markup: Markup,
    backdrop: Backdrop,
    bytes: usize,
}

impl Handout {
    pub fn new(markup: Markup, backdrop: Backdrop) -> Self {
        Self { markup, backdrop, bytes: 0 }
    }

    /// Fails once the blocks so far have passed the limit.
    pub fn write(&mut self, block: &Block) -> Result<Written, ExportError> {
        let text = match self.markup {
            Markup::Html => html::block(block, self.backdrop)?,
            Markup::Markdown => markdown::block(block),
        };
        self.bytes += text.len();
        if self.bytes > MAX_HANDOUT_BYTES {
            return Err(ExportError::TooManyBytes { most: MAX_HANDOUT_BYTES as u64 });
        }
        Ok(Written(text))
    }

    /// The whole file.
    pub fn bind(self, title: &str, blocks: impl Iterator<Item = Written>) -> String {
        let body: String = blocks.map(|Written(text)| text).collect();
        match self.markup {
            Markup::Html => html::document(title, &body),
            Markup::Markdown => markdown::document(title, &body),
        }
    }
}
