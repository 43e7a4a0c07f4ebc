//! Answer files on disk. Each answer is written as it is given, so a closed terminal loses none.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::files::shown;
use crate::answers::{Answer, Damage, Header, MAX_FILE_BYTES, MAX_NAME_CHARACTERS, Sheet};
use crate::words::{Message, msg};
use crate::workbench::Problem;

pub struct AnswerFile {
    file: File,
    path: PathBuf,
    bytes: usize,
}

impl AnswerFile {
    /// Refuses a path where there is a file already.
    pub fn create(path: &Path, header: &Header) -> Result<Self> {
        let file = match File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                bail!(msg!("answers-exist", path = shown(path)))
            }
            opened => opened.with_context(|| cannot_write(path))?,
        };
        let mut created = Self { file, path: path.to_owned(), bytes: 0 };
        created.write(&header.to_string())?;
        Ok(created)
    }

    /// Opens a file that [`read`] has accepted, to add more answers.
    pub fn reopen(path: &Path) -> Result<Self> {
        let open = || {
            let mut file = OpenOptions::new().read(true).append(true).open(path)?;
            let mut source = Vec::new();
            file.read_to_end(&mut source)?;
            // An editor may have dropped the last line end.
            if !source.ends_with(b"\n") {
                file.write_all(b"\n")?;
            }
            io::Result::Ok(Self { file, path: path.to_owned(), bytes: source.len() + 1 })
        };
        open().with_context(|| cannot_write(path))
    }

    pub fn append(&mut self, answer: &Answer) -> Result<()> {
        self.write(&answer.to_string())
    }

    /// Never lets the file grow past what can be marked.
    fn write(&mut self, lines: &str) -> Result<()> {
        if self.bytes + lines.len() > MAX_FILE_BYTES {
            bail!(msg!("answers-full", path = shown(&self.path), mebibytes = MAX_FILE_BYTES >> 20));
        }
        self.bytes += lines.len();
        self.file.write_all(lines.as_bytes()).with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> Message {
    msg!("file-cannot-write", path = shown(path))
}

/// For `--name`.
pub fn student_name(text: &str) -> Result<String, Message> {
    if text.chars().count() > MAX_NAME_CHARACTERS {
        return Err(msg!("answers-name-too-long", most = MAX_NAME_CHARACTERS));
    }
    Ok(text.to_owned())
}

/// An error names the file.
pub fn read(path: &Path) -> Result<Sheet> {
    let mut source = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut source))
        .with_context(|| msg!("file-cannot-read", name = shown(path)))?;
    Ok(Sheet::read(&source).map_err(|damage| named(damage, path))?)
}

pub fn named(Damage { line, cause }: Damage, path: &Path) -> Problem {
    match line {
        Some(line) => Problem::from(cause).at(shown(path), line),
        None => msg!("answers-damaged", path = shown(path), cause = cause).into(),
    }
}
