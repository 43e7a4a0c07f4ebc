//! The files that `compare` reads: lists of keys, tables, MONITOR logs and captures.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::files;
use super::line_source::LineSource;
use crate::lab::key_file::{self, Column, MAX_FILE_BYTES};
use crate::lab::log_trace::{self, LogTrace};
use crate::lab::requests::KeySequence;
use crate::words::{Message, msg};

/// What kind of file it is shows within this much.
const START_BYTES: u64 = 1 << 20;

#[derive(Args)]
pub struct LayoutArgs {
    #[arg(long, value_name = "NAME|N", requires = "file")]
    #[arg(help = msg!("compare-help-column").to_string())]
    column: Option<Column>,
    #[arg(long, value_name = "LINES", requires = "file")]
    #[arg(help = msg!("compare-help-skip").to_string())]
    skip: Option<usize>,
}

pub enum Trace {
    Keys(KeySequence),
    Log(Box<LogTrace>),
}

pub fn warn(warning: &Message) -> io::Result<()> {
    writeln!(io::stderr(), "{warning}")
}

impl LayoutArgs {
    pub fn read(&self, path: &Path) -> Result<Trace> {
        self.open(path).with_context(|| msg!("compare-unusable-file", name = files::name_of(path)))
    }

    fn open(&self, path: &Path) -> Result<Trace> {
        let (mut input, length): (Box<dyn Read>, _) = if path.as_os_str() == "-" {
            (Box::new(io::stdin()), 0)
        } else {
            let file = File::open(path)?;
            let length = file.metadata()?.len();
            (Box::new(file), length)
        };
        let mut text = Vec::new();
        input.by_ref().take(START_BYTES).read_to_end(&mut text)?;
        if log_trace::is_log(&text) {
            return self.read_log(io::Cursor::new(text).chain(input));
        }
        let limit = MAX_FILE_BYTES as u64;
        ensure!(length <= limit, key_file::too_large());
        // One byte past the limit is enough for an endless stream to be refused.
        input.take(limit + 1 - text.len() as u64).read_to_end(&mut text)?;
        self.read_keys(&text)
    }

    fn read_keys(&self, text: &[u8]) -> Result<Trace> {
        let options = key_file::Options { column: self.column.clone(), skip: self.skip };
        let file = key_file::read(text, &options)?;
        if file.rows_guessed_away > 0 {
            warn(&msg!("compare-left-out-rows", rows = file.rows_guessed_away))?;
        }
        if let Some(found) = file.spaced_line {
            warn(&msg!("keys-whole-lines", found = found))?;
        }
        Ok(Trace::Keys(file.keys))
    }

    fn read_log(&self, input: impl Read + 'static) -> Result<Trace> {
        ensure!(self.column.is_none(), msg!("trace-has-no-columns"));
        let (mut lines, mut log) = (LineSource::new(BufReader::new(input)), LogTrace::default());
        let mut skipped = 0..self.skip.unwrap_or(0);
        while let Some(line) = lines.next_line()? {
            log.add_line(if skipped.next().is_some() { b"" } else { line })?;
        }
        if log.strangers > 0 {
            warn(&msg!("trace-left-out-lines", lines = log.strangers))?;
        }
        Ok(Trace::Log(Box::new(log)))
    }
}
