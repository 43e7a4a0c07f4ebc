//! `keyglass words`, which finds a sentence, and `--words`, which replaces it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::files::shown;
use crate::script::{split_lines, without_byte_order_mark};
use crate::words::text::printable;
use crate::words::{self, Amendments, Language, msg};
use crate::workbench::Problem;

/// Ten times a whole catalogue, for all the files together.
const MAX_BYTES: usize = 4 << 20;
/// A folder with more than this in it is not one of messages.
const MAX_ENTRIES: usize = 2000;

pub fn print(wanted: &[String]) -> Result<()> {
    let (language, wanted) = (Language::current(), wanted.join(" "));
    let found = words::search(language, &wanted);
    ensure!(
        !found.is_empty(),
        msg!("words-none-found", wanted = printable(&wanted), code = language.code())
    );
    Ok(io::stdout().write_all(found.as_bytes())?)
}

/// Reads a file of messages, or every one in a folder.
pub fn amend(path: &Path) -> Result<()> {
    let (mut all, mut room) = (BTreeMap::new(), MAX_BYTES);
    for file in files_at(path)? {
        let source = read(&file, &mut room)?;
        ensure!(!source.trim().is_empty(), msg!("words-file-empty", path = shown(&file)));
        let language =
            language_of(&file).ok_or(msg!("words-of-no-language", path = shown(&file)))?;
        let amendments = all.entry(language).or_insert_with(|| Amendments::new(language));
        amendments
            .add(&source)
            .map_err(|(line, fault)| Problem::from(fault).at(shown(&file), line))?;
    }
    all.into_values().for_each(Amendments::enact);
    Ok(())
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut folders, mut files, mut seen) = (vec![path.to_owned()], Vec::new(), 0);
    while let Some(folder) = folders.pop() {
        for entry in
            folder.read_dir().with_context(|| msg!("file-cannot-read", name = shown(&folder)))?
        {
            let found = entry?.path();
            seen += 1;
            ensure!(
                seen <= MAX_ENTRIES,
                msg!("words-folder-too-large", path = shown(path), most = MAX_ENTRIES)
            );
            match found.extension() {
                // Editors and macOS leave hidden files beside the real ones.
                _ if found
                    .file_name()
                    .is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) => {}
                _ if found.is_dir() => folders.push(found),
                Some(extension) if extension.eq_ignore_ascii_case("ftl") => files.push(found),
                _ => {}
            }
        }
    }
    ensure!(!files.is_empty(), msg!("words-folder-empty", path = shown(path)));
    files.sort();
    Ok(files)
}

/// From a name such as `ko.ftl` or `week1.ko.ftl`, or else from a folder such as `ko/`.
fn language_of(file: &Path) -> Option<Language> {
    let whole = std::path::absolute(file).ok()?;
    let named =
        |name: &str| Language::ALL.into_iter().find(|it| it.code().eq_ignore_ascii_case(name));
    let own = file.file_stem()?.to_string_lossy().rsplit(['.', '-', '_']).find_map(named);
    own.or_else(|| whole.iter().rev().filter_map(OsStr::to_str).find_map(named))
}

/// With plain line ends, and with spaces for tabs, which Fluent does not take as indentation.
fn read(file: &Path, room: &mut usize) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|file| file.take(*room as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| msg!("file-cannot-read", name = shown(file)))?;
    *room = (room.checked_sub(bytes.len()))
        .ok_or_else(|| msg!("words-too-large", path = shown(file), mebibytes = MAX_BYTES >> 20))?;
    let lines = Vec::from_iter(split_lines(without_byte_order_mark(&bytes)));
    match String::from_utf8(lines.join(&b'\n')) {
        Ok(source) if !source.contains('\0') => Ok(source.replace('\t', "    ")),
        _ => bail!(msg!("words-not-utf8", path = shown(file))),
    }
}
