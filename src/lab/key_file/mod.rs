//! Key lists and traces: one key a line, or one column of a CSV.
//!
//! Line ends, a byte order mark, blank rows and spaces around a key make no difference. Where a
//! file could be read in two ways, reading stops with the line and the option that settles it.

mod layout;
mod lookalikes;
#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::str::FromStr;

use self::layout::Layout;
use super::requests::{KeySequence, MAX_REQUESTS};
use crate::words::text::{clip, printable};
use crate::words::{Message, msg, ungrouped};

/// The file is read whole. This holds the most requests allowed, at 26 bytes each.
pub const MAX_FILE_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// The whole line, commas and all.
    Line,
    /// Counted from 0, though people count from 1.
    Index(usize),
    Named(String),
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text.trim().parse::<usize>() {
            Ok(number) => number.checked_sub(1).map_or(Self::Line, Self::Index),
            Err(_) => Self::Named(text.trim().to_owned()),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub column: Option<Column>,
    /// Lines before the first key. Given this, no title or header is looked for.
    pub skip: Option<usize>,
}

pub fn too_large() -> Message {
    msg!("keys-too-large", mebibytes = MAX_FILE_BYTES >> 20)
}

#[derive(Debug)]
pub struct KeyFile {
    pub keys: KeySequence,
    /// Titles and a header that were left out on the evidence of their shape alone.
    pub rows_guessed_away: usize,
    /// A line with spaces, if whole lines were taken as keys without being asked for.
    pub spaced_line: Option<String>,
}

pub fn read(text: &[u8], options: &Options) -> Result<KeyFile, Message> {
    if text.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    if text.contains(&0) {
        return Err(msg!("keys-not-text"));
    }
    let source = Source { text, skip: options.skip.unwrap_or(0) };
    let layout = Layout::of(source, options)?;
    let mut keys = KeySequence::default();
    for row in source.rows(layout.delimiter).skip(layout.rows_above) {
        // Files that were joined end to end repeat their header.
        if layout.header.as_ref() == Some(&row.cells) {
            continue;
        }
        if keys.order().len() == MAX_REQUESTS {
            return Err(msg!("keys-too-many-rows", most = MAX_REQUESTS));
        }
        keys.push(key_in(&row, &layout)?);
    }
    if keys.order().is_empty() {
        return Err(msg!("keys-none"));
    }
    let is_named = matches!(options.column, Some(Column::Named(_)));
    let rows_guessed_away = if is_named { 0 } else { layout.rows_above };
    Ok(KeyFile { keys, rows_guessed_away, spaced_line: layout.spaced_line })
}

fn key_in<'a>(row: &'a Row, layout: &Layout) -> Result<&'a [u8], Message> {
    let (line, columns) = (|| ungrouped(row.line), layout.columns);
    if row.is_unclosed {
        return Err(msg!("keys-open-quote", line = line()));
    }
    // A stray delimiter shifts the key, and a lone cell is a footnote rather than a request.
    if row.filled_width() > columns || (row.cells.len() == 1 && columns > 1) {
        return Err(msg!(
            "keys-ragged-row",
            line = line(),
            columns = columns,
            found = row.excerpt()
        ));
    }
    let key = row.cells.get(layout.index).filter(|key| !key.is_empty());
    key.ok_or_else(|| {
        msg!("keys-empty-cell", line = line(), column = layout.index + 1, found = row.excerpt())
    })
}

#[derive(Clone, Copy)]
struct Source<'a> {
    text: &'a [u8],
    skip: usize,
}

impl Source<'_> {
    /// The rows that are not blank. With no delimiter, each is one cell and quotes are text.
    fn rows(self, delimiter: Option<u8>) -> impl Iterator<Item = Row> {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .delimiter(delimiter.unwrap_or(0))
            .quoting(delimiter.is_some())
            .from_reader(self.text);
        let (mut line, mut counted) = (1, 0);
        let rows = std::iter::from_fn(move || {
            let (from, mut cells) = (reader.position().byte() as usize, csv::ByteRecord::new());
            // Flexible records of bytes, read from memory, have no way to fail.
            reader.read_byte_record(&mut cells).ok().filter(|&found| found)?;
            let raw = &self.text[from..reader.position().byte() as usize];
            // The reader's own line number is that of any blank lines before the row.
            let start = from + raw.iter().take_while(|byte| b"\r\n".contains(byte)).count();
            line += line_ends(&self.text[std::mem::replace(&mut counted, start)..start]);
            let is_unclosed = from + raw.len() == self.text.len()
                && line_ends(raw.trim_ascii()) > 0
                && memchr::memchr_iter(b'"', raw).count() % 2 == 1;
            Some(Row { line, cells, is_unclosed })
        });
        rows.filter(move |row| row.line > self.skip && row.filled_width() > 0)
    }
}

/// LF, CRLF and CR each end one line.
fn line_ends(text: &[u8]) -> usize {
    let ends = memchr::memchr2_iter(b'\r', b'\n', text);
    ends.filter(|&at| !text[at..].starts_with(b"\r\n")).count()
}

struct Row {
    line: usize,
    cells: csv::ByteRecord,
    /// A quote in it swallowed the rest of the file.
    is_unclosed: bool,
}

impl Row {
    /// Cells up to the last one that is not empty.
    fn filled_width(&self) -> usize {
        self.cells.len() - self.cells.iter().rev().take_while(|cell| cell.is_empty()).count()
    }

    fn cell(&self, index: usize) -> &[u8] {
        self.cells.get(index).unwrap_or_default()
    }

    /// Enough to recognise it by, in a message.
    fn excerpt(&self) -> String {
        let quote =
            |cell: &[u8]| format!("'{}'", clip(&printable(&cell[..cell.len().min(200)]), 40));
        self.cells.iter().take(12).map(quote).collect::<Vec<_>>().join(", ")
    }
}
