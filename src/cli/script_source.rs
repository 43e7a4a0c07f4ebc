//! Reading a script, a capture or a log, from a file or from standard input.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};

use super::files::{name_of, shown};
use super::line_source::LineSource;
use crate::script::{Opening, Script, ScriptBuilder, lessons, manual};
use crate::words::{Message, msg};

/// Far more than comes before the first line of a log.
const MOST_PEEKED: usize = 1000;

/// Reads a file, or standard input for `-`, or else the built-in lesson of that name.
pub fn load_script(path: &Path, opening: Opening) -> Result<Script> {
    built_in(path)?.map_or_else(|| ScriptSource::open(path)?.into_script(opening), Ok)
}

pub fn built_in(path: &Path) -> Result<Option<Script>> {
    let lesson = lessons::find(&path.to_string_lossy()).filter(|_| !path.is_file());
    Ok(lesson.map(|lesson| lesson.script()).transpose()?)
}

fn not_found(name: &str) -> Message {
    match manual::nearest(name, lessons::all().iter().map(|lesson| lesson.name)) {
        Some(lesson) => msg!("file-or-misspelled-lesson", name = name, lesson = lesson),
        None => msg!("file-not-found", name = name),
    }
}

pub struct ScriptSource {
    pub name: String,
    lines: LineSource,
    /// Lines that were looked at, and are still to be read.
    peeked: VecDeque<Vec<u8>>,
    current: Vec<u8>,
}

impl ScriptSource {
    pub fn open(path: &Path) -> Result<Self> {
        let input: Box<dyn Read> = match path.as_os_str() == "-" {
            true => Box::new(io::stdin()),
            false => Box::new(File::open(path).with_context(|| not_found(&shown(path)))?),
        };
        let (name, lines) = (name_of(path).to_string(), LineSource::new(BufReader::new(input)));
        Ok(Self { name, lines, peeked: VecDeque::new(), current: Vec::new() })
    }

    /// Looks at one more of the first lines, without taking it.
    pub fn peek_further(&mut self) -> Result<Option<&[u8]>> {
        let bytes: usize = self.peeked.iter().map(Vec::len).sum();
        if self.peeked.len().max(bytes / MOST_PEEKED) >= MOST_PEEKED {
            return Ok(None);
        }
        let Some(line) = read(&mut self.lines, &self.name)? else { return Ok(None) };
        self.peeked.push_back(line.to_vec());
        Ok(self.peeked.back().map(Vec::as_slice))
    }

    pub fn next_line(&mut self) -> Result<Option<&[u8]>> {
        let Some(line) = self.peeked.pop_front() else { return read(&mut self.lines, &self.name) };
        self.current = line;
        Ok(Some(&self.current))
    }

    /// False if asking for another line may mean waiting for it.
    pub fn has_more_at_hand(&self) -> bool {
        !self.peeked.is_empty() || self.lines.has_more_at_hand()
    }

    pub fn into_script(mut self, opening: Opening) -> Result<Script> {
        let mut builder = ScriptBuilder::new(&self.name, opening);
        while let Some(typed) = self.next_line()? {
            builder.add(typed)?;
        }
        Ok(builder.finish()?)
    }
}

fn read<'a>(lines: &'a mut LineSource, name: &str) -> Result<Option<&'a [u8]>> {
    lines.next_line().with_context(|| msg!("file-cannot-read", name = name))
}
