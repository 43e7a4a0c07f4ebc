//! Reading scripts, and writing what `:save` and `:snapshot` ask for.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ratatui::buffer::Buffer;

use crate::engine::recreate;
use crate::export::{Backdrop, Destination, Format, Recorder};
use crate::net::resp;
use crate::script::{MAX_SCRIPT_BYTES, Opening, Script, lessons, manual};
use crate::ui::Theme;
use crate::workbench::Workbench;

/// Reads a file, or standard input for `-`, or else the built-in lesson of that name.
pub fn load_script(path: &Path, opening: Opening) -> Result<Script> {
    let name = path.to_string_lossy();
    if let Some(lesson) = lessons::find(&name).filter(|_| !path.is_file()) {
        return Ok(lesson.script()?);
    }
    let (name, reader): (&str, Box<dyn Read>) = match &*name {
        "-" => ("standard input", Box::new(io::stdin())),
        name => (name, Box::new(File::open(path).with_context(|| not_found(name))?)),
    };
    let mut source = Vec::new();
    reader
        .take(MAX_SCRIPT_BYTES as u64 + 1)
        .read_to_end(&mut source)
        .with_context(|| format!("cannot read {name}"))?;
    if source.len() > MAX_SCRIPT_BYTES {
        bail!("{name} is over the limit of {} MiB for a script", MAX_SCRIPT_BYTES >> 20);
    }
    Ok(Script::parse(name, &source, opening)?)
}

fn not_found(name: &str) -> String {
    match manual::nearest(name, lessons::all().iter().map(|lesson| lesson.name)) {
        Some(lesson) => format!("cannot open {name} (did you mean the lesson {lesson}?)"),
        None => format!("{name} is not a built-in lesson, and cannot be opened"),
    }
}

/// A path as typed at the prompt, where no shell has expanded `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let in_home =
        text.strip_prefix("~/").and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
    in_home.unwrap_or_else(|| text.into())
}

/// Writes the session as a script or, to a `.resp` file, the keys as commands.
pub fn save(workbench: &Workbench, path: &Path) -> Result<String> {
    let is_resp = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("resp"));
    let script = if is_resp {
        None
    } else {
        Some(workbench.as_script().map_err(anyhow::Error::msg).context("nothing was written")?)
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
    write().with_context(|| format!("cannot write {}", path.display()))?;
    let path = path.display();
    Ok(if is_resp {
        format!("Saved. Load it with: redis-cli --pipe < {path}")
    } else {
        format!("Saved. Repeat it with: keyglass play {path}")
    })
}

fn write_keys(workbench: &Workbench, out: &mut impl Write) -> io::Result<()> {
    let (mut frame, mut outcome) = (Vec::new(), Ok(()));
    recreate::commands(workbench.engine().keyspace(), |words| {
        frame.clear();
        resp::write_command(&mut frame, words);
        if outcome.is_ok() {
            outcome = out.write_all(&frame);
        }
    });
    outcome
}

pub fn backdrop_for(theme: Theme) -> Backdrop {
    if theme == Theme::Light { Backdrop::Light } else { Backdrop::Dark }
}

pub fn snapshot(screen: &Buffer, theme: Theme, path: &Path) -> Result<String> {
    if Format::from_path(path)?.is_animated() {
        bail!(
            "a snapshot is one frame: .png, .svg or .txt. For an animation, :save a script and keyglass record it"
        );
    }
    let mut recorder =
        Recorder::create(path, screen.area.width, screen.area.height, backdrop_for(theme))?;
    recorder.frame(screen, None, 0)?;
    recorder.finish(0)?;
    Ok(format!("Saved the screen as {}.", path.display()))
}
