//! The lines typed in earlier runs. Losing them is no reason to stop, so failures are silent.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

const KEPT_LINES: usize = 1000;

pub struct History(Option<PathBuf>);

impl History {
    /// `KEYGLASS_HISTORY` names another file; set and empty, it keeps none.
    pub fn locate() -> Self {
        Self(match std::env::var_os("KEYGLASS_HISTORY") {
            Some(path) => (!path.is_empty()).then(|| path.into()),
            None => etcetera::choose_base_strategy().ok().map(|base| {
                base.state_dir().unwrap_or_else(|| base.data_dir()).join("keyglass").join("history")
            }),
        })
    }

    /// Where `--resume` keeps its sessions.
    pub fn sessions_folder(&self) -> Option<PathBuf> {
        self.beside(".sessions")
    }

    /// The names of the lessons that were played to their end, kept a line each as history is.
    pub fn finished_lessons(&self) -> Self {
        Self(self.beside(".lessons"))
    }

    /// A device such as `/dev/null` has nothing beside it.
    fn beside(&self, ending: &str) -> Option<PathBuf> {
        let path = self.0.as_ref().filter(|path| path.is_file() || !path.exists())?;
        let mut beside = path.clone().into_os_string();
        beside.push(ending);
        Some(beside.into())
    }

    pub fn load(&self) -> Vec<String> {
        let Some((path, Ok(bytes))) = self.0.as_ref().map(|path| (path, fs::read(path))) else {
            return Vec::new();
        };
        let text = String::from_utf8_lossy(&bytes);
        let mut lines: Vec<String> = text
            .trim_start_matches('\u{feff}')
            .lines()
            .filter(|line| !line.is_empty())
            .map(str::to_owned)
            .collect();
        let excess = lines.len().saturating_sub(KEPT_LINES);
        lines.drain(..excess);
        if excess > KEPT_LINES {
            _ = fs::write(path, lines.join("\n") + "\n");
        }
        lines
    }

    /// Appends, so that two runs at once both keep their lines.
    pub fn add(&self, line: &str) {
        if let Some(path) = &self.0 {
            _ = append(path, line);
        }
    }
}

fn append(path: &Path, line: &str) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path)?.write_all(format!("{line}\n").as_bytes())
}
