//! Naming files, and writing what `:save` and `:snapshot` ask for.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ratatui::buffer::Buffer;

use crate::export::{Backdrop, Camera, Destination, Format, Grid, Scale, unwritable};
use crate::ui::Theme;
use crate::words::text::printable;
use crate::words::{Message, msg};
use crate::workbench::Workbench;

pub fn shown(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

pub fn standard_input() -> Message {
    msg!("file-standard-input")
}

/// What to call an input file, which is standard input if its path is `-`.
pub fn name_of(path: &Path) -> Message {
    if path.as_os_str() == "-" { standard_input() } else { Message::verbatim(shown(path)) }
}

/// A path as typed at the prompt, where no shell has expanded `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let in_home =
        text.strip_prefix("~/").and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
    in_home.unwrap_or_else(|| text.into())
}

/// Writes the session as a script or, to a `.resp` file, the keys as commands.
pub fn save(workbench: &mut Workbench, path: &Path) -> Result<Message> {
    let name = shown(path);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("resp")) {
        write_file(path, |out| Ok(write_keys(workbench, out)?))?;
        return Ok(msg!("file-saved-keys", path = name));
    }
    if workbench.capture().is_empty() {
        let script = workbench.as_script().context(msg!("file-nothing-written"))?;
        write_file(path, |out| Ok(out.write_all(script.as_bytes())?))?;
        return Ok(msg!("file-saved-script", path = name));
    }
    let is_whole = write_file(path, |out| write_capture(workbench, out))?;
    workbench.note_capture_saved();
    Ok(match is_whole {
        true => msg!("file-saved-script", path = name),
        false => msg!("capture-saved-midway", path = name),
    })
}

/// The file is replaced only if all of it could be written.
fn write_file<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let attempt = || {
        let destination = Destination::reserve(path)?;
        let mut out = BufWriter::new(destination.writer()?);
        let result = write(&mut out)?;
        out.flush()?;
        destination.commit()?;
        anyhow::Ok(result)
    };
    attempt().with_context(|| msg!("file-cannot-write", path = shown(path)))
}

fn write_capture(workbench: &Workbench, out: &mut dyn Write) -> Result<bool> {
    let mut outcome = Ok(());
    let is_whole = workbench.write_capture(&mut |line| {
        if outcome.is_ok() {
            outcome = writeln!(out, "{line}");
        }
    })?;
    Ok(outcome.map(|()| is_whole)?)
}

fn write_keys(workbench: &Workbench, out: &mut dyn Write) -> io::Result<()> {
    let mut outcome = Ok(());
    workbench.keys_as_commands(|command| {
        if outcome.is_ok() {
            outcome = out.write_all(command);
        }
    });
    outcome
}

pub fn backdrop_for(theme: Theme) -> Backdrop {
    if theme == Theme::Light { Backdrop::Light } else { Backdrop::Dark }
}

pub fn snapshot(screen: &Buffer, theme: Theme, path: &Path) -> Result<Message> {
    let Format::Still(format) = Format::from_path(path)? else {
        bail!(msg!("file-snapshot-is-one-frame"));
    };
    let grid = Grid::new((screen.area.width, screen.area.height), Scale::NATURAL)?;
    let file = Camera::new(format, grid, backdrop_for(theme)).shoot(screen)?;
    Destination::write(path, &file).map_err(unwritable(path))?;
    Ok(msg!("file-saved-screen", path = shown(path)))
}
