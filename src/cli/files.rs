//! Reading scripts, and writing what `:save` and `:snapshot` ask for.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ratatui::buffer::Buffer;

use crate::export::{Backdrop, Camera, Destination, Format, Grid, Scale, unwritable};
use crate::script::{MAX_SCRIPT_BYTES, Opening, Script, lessons, manual};
use crate::ui::Theme;
use crate::words::text::printable;
use crate::words::{Message, msg};
use crate::workbench::Workbench;

/// Reads a file, or standard input for `-`, or else the built-in lesson of that name.
pub fn load_script(path: &Path, opening: Opening) -> Result<Script> {
    let name = path.to_string_lossy();
    if let Some(lesson) = lessons::find(&name).filter(|_| !path.is_file()) {
        return Ok(lesson.script()?);
    }
    let reader: Box<dyn Read> = match &*name {
        "-" => Box::new(io::stdin()),
        _ => Box::new(File::open(path).with_context(|| not_found(&shown(path)))?),
    };
    let mut source = Vec::new();
    reader
        .take(MAX_SCRIPT_BYTES as u64 + 1)
        .read_to_end(&mut source)
        .with_context(|| msg!("file-cannot-read", name = name_of(path)))?;
    if source.len() > MAX_SCRIPT_BYTES {
        bail!(msg!("file-too-large", name = name_of(path), mebibytes = MAX_SCRIPT_BYTES >> 20));
    }
    Ok(Script::parse(&name_of(path).to_string(), &source, opening)?)
}

fn not_found(name: &str) -> Message {
    match manual::nearest(name, lessons::all().iter().map(|lesson| lesson.name)) {
        Some(lesson) => msg!("file-or-misspelled-lesson", name = name, lesson = lesson),
        None => msg!("file-not-found", name = name),
    }
}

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
pub fn save(workbench: &Workbench, path: &Path) -> Result<Message> {
    let is_resp = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("resp"));
    let script = if is_resp {
        None
    } else {
        Some(
            workbench
                .as_script()
                .map_err(anyhow::Error::msg)
                .context(msg!("file-nothing-written"))?,
        )
    };
    let write = || {
        let destination = Destination::reserve(path)?;
        let mut out = BufWriter::new(destination.writer()?);
        match &script {
            Some(script) => out.write_all(script.as_bytes())?,
            None => write_keys(workbench, &mut out)?,
        }
        out.flush()?;
        destination.commit()
    };
    write().with_context(|| msg!("file-cannot-write", path = shown(path)))?;
    let path = shown(path);
    Ok(if is_resp {
        msg!("file-saved-keys", path = path)
    } else {
        msg!("file-saved-script", path = path)
    })
}

fn write_keys(workbench: &Workbench, out: &mut impl Write) -> io::Result<()> {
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
