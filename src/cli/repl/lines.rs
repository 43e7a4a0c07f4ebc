//! Standard input, read on a thread so that the clock goes on while nobody types.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use crate::cli::printer::Interruption;
use crate::cli::terminal;
use crate::script::{self, MAX_SCRIPT_BYTES, PASTE_GAP_MS, split_lines};
use crate::words::msg;

/// Lines of a pipe that are read ahead of the one being run.
pub const READ_AHEAD: usize = 256;
/// They are not read ahead past this size, besides one line.
const READ_AHEAD_BYTES: usize = 16 << 20;
/// A terminal is read much further ahead, to find a Ctrl-C behind a long paste.
const TYPED_AHEAD: usize = 100_000;
const CTRL_C: u8 = 3;

pub enum Arrival {
    Line(Typed),
    /// Ctrl-C. A signal does not tell whether the line was empty.
    CtrlC {
        was_line_empty: Option<bool>,
    },
    Signal(u8),
    Failure(io::Error),
    End,
}

pub struct Typed {
    pub text: Vec<u8>,
    pub begins_paste: bool,
    /// A large line holds up the reading until it is dropped.
    _turn: Option<SyncSender<()>>,
}

impl Typed {
    pub fn is_directive(&self) -> bool {
        script::Line::trim(&self.text).starts_with(b":")
    }
}

pub fn from_pipe() -> Receiver<Arrival> {
    let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
    std::thread::spawn(move || {
        read_lines(
            &sender,
            |byte| memchr::memchr(b'\n', byte),
            |text, turn| {
                for line in split_lines(text.strip_suffix(b"\n").unwrap_or(text)) {
                    let typed =
                        Typed { text: line.to_vec(), begins_paste: false, _turn: turn.cloned() };
                    _ = sender.send(Arrival::Line(typed));
                }
            },
        )
    });
    receiver
}

/// Ctrl-C and signals also raise `interruption`, which long work looks at.
pub fn from_terminal(interruption: &Interruption) -> io::Result<Receiver<Arrival>> {
    let (sender, receiver) = mpsc::sync_channel(TYPED_AHEAD);
    let (signals, on_signal, on_key) = (sender.clone(), interruption.clone(), interruption.clone());
    terminal::on_signal(move |signal| {
        on_signal.raise();
        _ = signals.send(match i32::from(signal) {
            signal_hook::consts::SIGINT => Arrival::CtrlC { was_line_empty: None },
            _ => Arrival::Signal(signal),
        });
    })?;
    std::thread::spawn(move || {
        let mut last_line = Instant::now();
        read_lines(
            &sender,
            |bytes| memchr::memchr2(b'\n', CTRL_C, bytes),
            |text, _| {
                if let Some(half_typed) = text.strip_suffix(&[CTRL_C]) {
                    on_key.raise();
                    _ = sender.send(Arrival::CtrlC { was_line_empty: Some(half_typed.is_empty()) });
                    return;
                }
                for line in split_lines(text.strip_suffix(b"\n").unwrap_or(text)) {
                    let begins_paste = last_line.elapsed() >= Duration::from_millis(PASTE_GAP_MS);
                    _ = sender.send(Arrival::Line(Typed {
                        text: line.to_vec(),
                        begins_paste,
                        _turn: None,
                    }));
                    last_line = Instant::now();
                }
            },
        )
    });
    Ok(receiver)
}

/// Hands each line to `deliver`, with its end, and then says why there are no more.
fn read_lines(
    sender: &SyncSender<Arrival>,
    find_end: impl Fn(&[u8]) -> Option<usize>,
    mut deliver: impl FnMut(&[u8], Option<&SyncSender<()>>),
) {
    let mut input = io::stdin().lock();
    let last = loop {
        let text = match read_line(input.by_ref(), &find_end) {
            Ok(text) if text.is_empty() => break Arrival::End,
            Ok(text) => text,
            Err(error) => break Arrival::Failure(error),
        };
        if text.len() < READ_AHEAD_BYTES / (2 * READ_AHEAD) {
            deliver(&text, None);
            continue;
        }
        let (turn, over) = mpsc::sync_channel(0);
        deliver(&text, Some(&turn));
        drop((text, turn));
        _ = over.recv();
    };
    _ = sender.send(last);
}

fn read_line(
    input: &mut impl BufRead,
    find_end: impl Fn(&[u8]) -> Option<usize>,
) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    while text.len() < MAX_SCRIPT_BYTES {
        let available = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            other => other?,
        };
        let end = find_end(available).map(|at| at + 1);
        let taken = end.unwrap_or(available.len());
        text.extend_from_slice(&available[..taken]);
        input.consume(taken);
        if end.is_some() || taken == 0 {
            return Ok(text);
        }
    }
    Err(io::Error::other(msg!("repl-line-too-long", mebibytes = MAX_SCRIPT_BYTES >> 20)))
}

/// The terminal's own line editing stays on, for screen readers. But there Ctrl-C throws the line
/// away before it is seen, and nobody can tell whether it was empty. While this lives, Ctrl-C ends
/// the line instead, as Enter does.
#[cfg(unix)]
pub struct CtrlCEndsLine(rustix::termios::Termios);

#[cfg(unix)]
impl CtrlCEndsLine {
    pub fn begin() -> io::Result<Self> {
        Ok(Self(rustix::termios::tcgetattr(io::stdin())?))
    }

    /// A shell puts its own modes back when the program is suspended, so this precedes each prompt.
    pub fn renew(&self) {
        use rustix::termios::SpecialCodeIndex;
        let mut modes = self.0.clone();
        // No UTF-8 text has this byte.
        modes.special_codes[SpecialCodeIndex::VINTR] = 0xff;
        modes.special_codes[SpecialCodeIndex::VEOL] = CTRL_C;
        set_modes(&modes);
    }
}

#[cfg(unix)]
fn set_modes(modes: &rustix::termios::Termios) {
    _ = rustix::termios::tcsetattr(io::stdin(), rustix::termios::OptionalActions::Now, modes);
}

#[cfg(unix)]
impl Drop for CtrlCEndsLine {
    fn drop(&mut self) {
        set_modes(&self.0);
    }
}

/// A Windows console has no such mode, so there Ctrl-C always arrives as a signal.
#[cfg(not(unix))]
pub struct CtrlCEndsLine;

#[cfg(not(unix))]
impl CtrlCEndsLine {
    pub fn begin() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn renew(&self) {}
}
