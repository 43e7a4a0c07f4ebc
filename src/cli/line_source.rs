//! A file or a pipe, one line at a time.

use std::io::{self, BufRead};

use crate::script::MAX_SCRIPT_BYTES;
use crate::words::msg;

pub struct LineSource {
    input: Box<dyn BufRead>,
    line: Vec<u8>,
    /// The last line ended in CR, so an LF that comes next is part of its end.
    is_after_cr: bool,
    has_more_at_hand: bool,
}

impl LineSource {
    pub fn new(input: impl BufRead + 'static) -> Self {
        Self {
            input: Box::new(input),
            line: Vec::new(),
            is_after_cr: false,
            has_more_at_hand: false,
        }
    }

    /// False if asking for another line may mean waiting for it.
    pub fn has_more_at_hand(&self) -> bool {
        self.has_more_at_hand
    }

    /// The next line without its LF, CRLF or CR.
    pub fn next_line(&mut self) -> io::Result<Option<&[u8]>> {
        self.line.clear();
        while self.line.len() <= MAX_SCRIPT_BYTES {
            let available = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if available.is_empty() {
                return Ok(Some(&self.line[..]).filter(|line| !line.is_empty()));
            }
            let start = usize::from(std::mem::take(&mut self.is_after_cr) && available[0] == b'\n');
            let end = memchr::memchr2(b'\n', b'\r', &available[start..]).map(|at| start + at);
            self.line.extend_from_slice(&available[start..end.unwrap_or(available.len())]);
            self.is_after_cr = end.is_some_and(|end| available[end] == b'\r');
            let taken = end.map_or(available.len(), |end| end + 1);
            self.has_more_at_hand = taken + usize::from(self.is_after_cr) < available.len();
            self.input.consume(taken);
            if end.is_some() {
                return Ok(Some(&self.line));
            }
        }
        Err(io::Error::other(msg!("script-too-large", mebibytes = MAX_SCRIPT_BYTES >> 20)))
    }
}
