//! Running the user's ffmpeg.
//!
//! It works in a temporary folder, on files that are named here. It is never given the user's path,
//! which it might take for an option or a protocol.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::error::unwritable;
use super::{ExportError, Stop};
use crate::words::text::{clip, printable};

pub const ENCODER: &str = "libx264";
const LOG: &str = "ffmpeg.log";
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// Fails unless there is an ffmpeg that can write H.264.
pub fn check_ffmpeg() -> Result<(), ExportError> {
    let listing = Command::new("ffmpeg").args(["-hide_banner", "-encoders"]).output();
    let listing = listing.map_err(|reason| ExportError::NoFfmpeg { reason })?;
    if !listing.status.success() {
        return Err(failure(&listing.stderr, &listing.status));
    }
    let text = String::from_utf8_lossy(&listing.stdout);
    text.split_whitespace().any(|word| word == ENCODER).then_some(()).ok_or(ExportError::NoEncoder)
}

/// ffmpeg's first complaint is the cause, and the others follow from it.
fn failure(log: &[u8], otherwise: &dyn ToString) -> ExportError {
    let first =
        log.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).find(|line| !line.is_empty());
    let said = first.map_or_else(|| otherwise.to_string(), |line| clip(&printable(line), 300));
    ExportError::FfmpegFailed { said }
}

/// One run of ffmpeg. Dropping it ends the process.
pub struct Run {
    input: Option<ChildStdin>,
    /// The watcher ends the process when this is dropped.
    is_wanted: Option<Sender<()>>,
    watcher: Option<JoinHandle<Result<(), ExportError>>>,
}

impl Run {
    /// `arguments` has a space between each two, and none inside one.
    pub fn start(folder: &Path, arguments: &str, stop: Stop) -> Result<Self, ExportError> {
        let log = folder.join(LOG);
        let mut child = Command::new("ffmpeg")
            .args(["-nostdin", "-loglevel", "error"])
            .args(arguments.split(' '))
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(File::create(&log).map_err(unwritable(&log))?)
            .spawn()
            .map_err(|reason| ExportError::NoFfmpeg { reason })?;
        let (input, (is_wanted, wanted)) = (child.stdin.take(), mpsc::channel());
        // A write to ffmpeg can block for long, so another thread looks out for Ctrl-C.
        let is_abandoned =
            move || wanted.recv_timeout(LOOK_EVERY) != Err(RecvTimeoutError::Timeout) || stop();
        let watcher = thread::spawn(move || match watch(&mut child, is_abandoned) {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(failure(&fs::read(log).unwrap_or_default(), &status)),
            Err(reason) => Err(failure(b"", &reason)),
        });
        Ok(Self { input, is_wanted: Some(is_wanted), watcher: Some(watcher) })
    }

    pub fn send(&mut self, bytes: &[u8]) -> Result<(), ExportError> {
        let sent = self.input.as_mut().map_or(Ok(()), |input| input.write_all(bytes));
        sent.or_else(|reason| self.wait().and(Err(failure(b"", &reason))))
    }

    /// Ends the input, and waits until ffmpeg has dealt with it.
    pub fn wait(&mut self) -> Result<(), ExportError> {
        self.input = None;
        self.watcher.take().and_then(|watcher| watcher.join().ok()).unwrap_or(Ok(()))
    }
}

fn watch(
    child: &mut Child,
    is_abandoned: impl Fn() -> bool,
) -> io::Result<std::process::ExitStatus> {
    while child.try_wait()?.is_none() {
        if is_abandoned() {
            child.kill()?;
            break;
        }
    }
    child.wait()
}

impl Drop for Run {
    fn drop(&mut self) {
        self.is_wanted = None;
        _ = self.wait();
    }
}
