//! The files that `--resume` reads: one for each session, written as the user types.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::history::History;
use super::printer::progress_bar;
use super::system_time;
use crate::trace::Timestamp;
use crate::words::text::printable;
use crate::words::{Message, msg, system_error};
use crate::workbench::keeping::{HEADING, Kept, OwnWork};
use crate::workbench::{Setup, Workbench};

/// Several instances may run at once, and each has a file of its own.
pub const SESSIONS_KEPT: usize = 10;
const SUFFIX: &str = ".session";
/// After a kill, the clock comes back at most this much early.
pub const HEARTBEAT: Duration = Duration::from_secs(1);
/// Enough for the three lines before the inputs.
const HEAD_BYTES: u64 = 512;

/// The kept sessions, the last used first.
fn sessions_in(folder: &Path) -> Vec<PathBuf> {
    let used = |path: &Path| {
        let mut head = Vec::new();
        File::open(path).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
        Some(Kept::read(&String::from_utf8_lossy(&head))?.used)
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut sessions: Vec<(Timestamp, PathBuf)> = paths
        .filter(|path| path.to_string_lossy().ends_with(SUFFIX) && path.is_file())
        .filter_map(|path| Some((used(&path)?, path)))
        .collect();
    sessions.sort();
    sessions.into_iter().rev().map(|(_, path)| path).collect()
}

/// Brings back a session: 1 is the last, 2 the one before it.
pub fn resume(number: usize, setup: Setup) -> Result<Workbench> {
    let folder = History::locate().sessions_folder().ok_or(msg!("resume-switched-off"))?;
    let sessions = sessions_in(&folder);
    let path =
        sessions.get(number - 1).ok_or_else(|| msg!("resume-none", count = sessions.len()))?;
    let unreadable = || msg!("resume-unreadable", path = shown(path));
    let bytes = fs::read(path).with_context(unreadable)?;
    let text = String::from_utf8_lossy(&bytes);
    let kept = Kept::read(&text).ok_or_else(unreadable)?;
    let bar = progress_bar(&msg!("resuming").to_string(), kept.len() as u64);
    Ok(kept.resume(setup, || bar.inc(1)))
}

fn shown(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// Keeps one session's file in step with its journal.
pub struct Keeper {
    /// `None` if nothing is to be kept.
    folder: Option<PathBuf>,
    /// `None` until there is work to keep.
    file: Option<SessionFile>,
    /// Why the file has stopped following the session.
    obstacle: Option<Message>,
    has_told: bool,
}

struct SessionFile {
    file: File,
    path: PathBuf,
    head_bytes: u64,
    /// Each input's serial, and where its line ends.
    inputs: Vec<(u64, u64)>,
    used: Timestamp,
    status: String,
    status_written: Instant,
}

impl Keeper {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, file: None, obstacle: None, has_told: false }
    }

    pub fn is_keeping(&self) -> bool {
        self.file.is_some() && self.obstacle.is_none()
    }

    /// Writes what is new. Returns a warning, once, when there is work that cannot be kept.
    pub fn keep(&mut self, workbench: &Workbench) -> Option<Message> {
        let work = workbench.own_work();
        if self.obstacle.is_none() {
            self.obstacle = self.follow(&work, workbench.progress().is_none()).err();
        }
        let warning = self.warning(workbench).filter(|_| !self.has_told);
        self.has_told |= warning.is_some();
        warning
    }

    /// What leaving now would lose.
    pub fn warning(&self, workbench: &Workbench) -> Option<Message> {
        let (work, why) = (workbench.own_work(), self.obstacle.as_ref()?);
        match work.is_capture_saved() {
            Some(is_saved) => (!is_saved).then_some(msg!("capture-unsaved")),
            None => work.is_worth_keeping().then(|| msg!("resume-impossible", why = why.clone())),
        }
    }

    /// Ends the session, and returns the line that says how to bring it back.
    pub fn close(mut self, workbench: &mut Workbench) -> Option<Message> {
        workbench.interrupt();
        self.file.take_if(|file| !file.path.exists());
        self.keep(workbench);
        if self.obstacle.is_some() && workbench.own_work().is_capture_saved() == Some(true) {
            return self.file.is_some().then_some(msg!("capture-farewell-saved"));
        }
        let written = match (self.obstacle.take(), &mut self.file) {
            (Some(why), _) => Err(why),
            (None, Some(file)) => {
                file.used = system_time();
                file.write_status(&workbench.own_work())
                    .map_err(|error| cannot_write(&file.path, &error))
            }
            (None, None) => return None,
        };
        match written {
            Ok(()) => Some(msg!("resume-farewell")),
            Err(why) if self.file.is_some() => Some(msg!("resume-farewell-in-part", why = why)),
            Err(why) => workbench
                .own_work()
                .is_worth_keeping()
                .then(|| msg!("resume-farewell-lost", why = why)),
        }
    }

    /// In the middle of a `:wait` the clock is ahead of the journal, and so is not `at_rest`.
    fn follow(&mut self, work: &OwnWork, is_at_rest: bool) -> Result<(), Message> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let kept = self.file.as_ref().map_or(0, |file| file.inputs_still_true(work));
        if let Some(why) = work.obstacle(kept) {
            return Err(why);
        }
        if !work.is_worth_keeping() {
            // Everything was undone, so the session before this one is the last again.
            self.file.take().into_iter().for_each(|file| _ = fs::remove_file(file.path));
            return Ok(());
        }
        let is_changed =
            |file: &SessionFile| kept < file.inputs.len() || work.serial_of(kept).is_some();
        // Newer sessions of other instances may have pushed this one out.
        self.file.take_if(|file| is_changed(file) && !file.path.exists());
        let written = match &mut self.file {
            Some(file) if is_changed(file) => file.write_inputs(work),
            Some(file) if is_at_rest && file.status_written.elapsed() >= HEARTBEAT / 2 => {
                file.write_status(work)
            }
            Some(_) => Ok(()),
            None => SessionFile::create(folder, work).map(|file| self.file = Some(file)),
        };
        written.map_err(|error| cannot_write(folder, &error))
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Message {
    msg!("unrepeatable-unwritten", path = shown(path), error = system_error(error))
}

impl SessionFile {
    /// Only the user can read the file, or look into a folder that is made for it.
    fn create(folder: &Path, work: &OwnWork) -> io::Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        let older = sessions_in(folder);
        let used = system_time();
        let name = format!("{}-", used.0);
        let (mut file, path) =
            tempfile::Builder::new().prefix(&name).suffix(SUFFIX).tempfile_in(folder)?.keep()?;
        let head = work.head(used);
        file.write_all(head.as_bytes())?;
        let (head_bytes, status, status_written) =
            (head.len() as u64, String::new(), Instant::now());
        let mut created =
            Self { file, path, head_bytes, inputs: Vec::new(), used, status, status_written };
        created.write_inputs(work)?;
        older.iter().skip(SESSIONS_KEPT - 1).for_each(|path| _ = fs::remove_file(path));
        Ok(created)
    }

    /// How many of the written inputs have not been undone.
    fn inputs_still_true(&self, work: &OwnWork) -> usize {
        let is_true = |&index: &usize| work.serial_of(index) == Some(self.inputs[index].0);
        (0..self.inputs.len()).rfind(is_true).map_or(0, |index| index + 1)
    }

    /// A kill at any point leaves whole lines that are true, and perhaps a piece of one more.
    fn write_inputs(&mut self, work: &OwnWork) -> io::Result<()> {
        self.inputs.truncate(self.inputs_still_true(work));
        let start = self.inputs.last().map_or(self.head_bytes, |&(_, end)| end);
        let mut text = String::new();
        for (serial, line) in work.inputs_from(self.inputs.len()) {
            text += &line;
            self.inputs.push((serial, start + text.len() as u64));
        }
        self.file.set_len(start)?;
        self.write_at(start, &text)?;
        self.used = system_time();
        self.write_status(work)
    }

    fn write_status(&mut self, work: &OwnWork) -> io::Result<()> {
        let status = work.status(self.used);
        if status != self.status {
            self.write_at(HEADING.len() as u64, &status)?;
        }
        (self.status, self.status_written) = (status, Instant::now());
        Ok(())
    }

    fn write_at(&mut self, offset: u64, text: &str) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.write_all(text.as_bytes())
    }
}
