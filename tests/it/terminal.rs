//! The binary in a real pseudo-terminal.
#![cfg(unix)]

use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, WaitOptions, waitpid};
use tempfile::tempdir;
use vt100::MouseProtocolMode;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    /// In English, whatever the system's language is.
    pub fn start(folder: &Path, args: &[&str]) -> Self {
        Self::start_in_locale(folder, &[&["--lang", "en"], args].concat(), "C")
    }

    pub fn start_in_locale(folder: &Path, args: &[&str], locale: &str) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_keyglass"));
        command.args(args);
        command.cwd(folder);
        command.env("KEYGLASS_HISTORY", folder.join("history"));
        command.env("NO_COLOR", "1");
        command.env("LANGUAGE", locale);
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(len @ 1..) = reader.read(&mut chunk) {
                _ = sender.send(chunk[..len].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let mut terminal = Self {
            child,
            master: pair.master,
            keyboard,
            output,
            parser: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        };
        terminal.wait_for(">");
        terminal
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |terminal| terminal.parser.screen().contents().contains(text));
    }

    pub fn wait_until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self) {
            assert!(
                Instant::now() < deadline,
                "no {what:?} in\n{}",
                self.parser.screen().contents()
            );
            // A change of the terminal's modes comes with no output.
            if let Ok(chunk) = self.output.recv_timeout(Duration::from_millis(20)) {
                self.parser.process(&chunk);
            }
        }
    }

    fn is_given_back(&self) -> bool {
        let (screen, modes) = (self.parser.screen(), self.master.get_termios().unwrap());
        !screen.alternate_screen()
            && !screen.bracketed_paste()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == MouseProtocolMode::None
            && format!("{:?}", modes.local_flags).contains("ICANON")
    }

    /// Waits for the program to end, checks that it gave the terminal back, and returns its code.
    pub fn finish(mut self) -> u32 {
        while let Ok(chunk) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&chunk);
        }
        assert!(self.is_given_back());
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

#[test]
fn every_way_to_leave_restores_the_terminal() {
    let folder = tempdir().unwrap();
    for keys in ["exit\r", "QUIT\r", "\x04", "\x03"] {
        let mut terminal = Terminal::start(folder.path(), &[]);
        terminal.send(keys);
        assert_eq!(terminal.finish(), 0, "{keys:?}");
    }
    for (signal, code) in [("TERM", 143), ("HUP", 129)] {
        let mut terminal = Terminal::start(folder.path(), &[]);
        terminal.signal(signal);
        assert_eq!(terminal.finish(), code);
    }
}

#[test]
fn the_mouse_reports_buttons_but_not_motion_unless_it_is_left_to_the_terminal() {
    let folder = tempdir().unwrap();
    let mode = |args| Terminal::start(folder.path(), args).parser.screen().mouse_protocol_mode();
    assert_eq!(mode(&[]), MouseProtocolMode::PressRelease);
    assert_eq!(mode(&["--no-mouse"]), MouseProtocolMode::None);
}

#[test]
fn a_suspension_gives_the_terminal_back_and_continuing_takes_it_again() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::start(folder.path(), &[]);
    terminal.send("SET kept 1\rGET ke").wait_for("> GET ke");
    terminal.signal("TSTP").wait_until("the shell's modes", Terminal::is_given_back);
    // A signal to continue is lost if it comes before the process has stopped.
    let process = Pid::from_raw(terminal.child.process_id().unwrap().cast_signed());
    assert!(waitpid(process, WaitOptions::UNTRACED).unwrap().unwrap().1.stopped());
    terminal.signal("CONT");
    terminal.wait_until("the screen again", |terminal| terminal.parser.screen().alternate_screen());
    terminal.wait_for("> GET ke");
    // Ctrl-Z is still a key, which it would not be in the shell's modes.
    terminal.send("\x15\x1aEXISTS kept\r").wait_for("(integer) 0");
    terminal.send("\x04");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn a_long_paste_with_no_brackets_runs_to_its_end() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::start(folder.path(), &[]);
    terminal.send(&"INCRBY counted 1000\n".repeat(200)).wait_for("(integer) 200000");
}

#[test]
fn replies_in_a_paste_never_run_and_the_next_typed_line_does() {
    let folder = tempdir().unwrap();
    let transcript = "redis> SET a flushall\rOK\rredis> GET a\r\"flushall\"\rredis> STRLEN a\r";
    let bracketed = format!("\x1b[200~{transcript}\x1b[201~");
    for (args, pasted) in [(&[][..], &*bracketed), (&[], transcript), (&["repl"], transcript)] {
        let mut terminal = Terminal::start(folder.path(), args);
        terminal.send(pasted).wait_for("(integer) 8");
        // Nobody types a line sooner after a paste.
        std::thread::sleep(Duration::from_millis(2 * keyglass::script::PASTE_GAP_MS));
        terminal.send("APPEND a !\r").wait_for("(integer) 9");
    }
}

#[test]
fn a_key_expires_on_the_real_clock_and_its_command_is_remembered_for_the_next_run() {
    let folder = tempdir().unwrap();
    let mut first = Terminal::start(folder.path(), &[]);
    first.send("SET 한글 x PX 300\r").wait_for("† 한글 expired");
    first.send("\x04");
    first.finish();
    Terminal::start(folder.path(), &[]).send("\x1b[A").wait_for("> SET 한글 x PX 300");
}

#[test]
fn no_color_keeps_reverse_video_and_a_resize_redraws() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::start(folder.path(), &[]);
    terminal.send("\x1b[200~SET a 1\nSET b 2\n\x1b[201~\x1b[5~").wait_for("PAST");
    let screen = terminal.parser.screen();
    let status: Vec<_> = (0..80_u16).filter_map(|column| screen.cell(23, column)).collect();
    assert!(status.iter().any(|cell| cell.inverse()));
    assert!(status.iter().all(|cell| cell.fgcolor() == vt100::Color::Default));
    terminal.parser.screen_mut().set_size(36.try_into().unwrap(), 120.try_into().unwrap());
    terminal.master.resize(PtySize { rows: 36, cols: 120, ..PtySize::default() }).unwrap();
    terminal.wait_until("the status line in the last row", |terminal| {
        terminal.parser.screen().contents().lines().nth(35).is_some_and(|row| row.contains("PAST"))
    });
}

#[test]
fn save_asks_before_it_overwrites() {
    let folder = tempdir().unwrap();
    let saved = folder.path().join("work.redis");
    for args in [&[][..], &["repl"]] {
        std::fs::write(&saved, "precious").unwrap();
        let mut terminal = Terminal::start(folder.path(), args);
        terminal.send("SET a 1\r:save work.redis\r").wait_for("Overwrite it?");
        terminal.send("n\r").wait_for("left as it is");
        assert_eq!(std::fs::read_to_string(&saved).unwrap(), "precious");
        terminal.send(":save work.redis\ry\r").wait_for("Saved.");
        assert!(std::fs::read_to_string(&saved).unwrap().contains("\nSET a 1\n"));
    }
}

#[test]
fn a_lesson_plays_from_the_prompt_and_its_screen_can_be_saved() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::start(folder.path(), &["--show-keys"]);
    terminal.send(":play tour\r").wait_for("Space go on");
    terminal.send("\x1b[6~").wait_for("PageDown ");
    terminal.wait_for("is new in bucket");
    terminal.send(":snapshot shot.txt\r").wait_for("Saved the screen");
    assert!(std::fs::read_to_string(folder.path().join("shot.txt")).unwrap().contains("user:1"));
}

#[test]
fn a_terminal_that_closes_without_a_signal_ends_the_program_without_a_panic() {
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_keyglass"));
    command.env("KEYGLASS_HISTORY", "");
    // With no controlling terminal to lose, no hangup is sent.
    command.set_controlling_tty(false);
    let mut child = pair.slave.spawn_command(command).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
    drop(pair);
    assert_eq!(child.wait().unwrap().exit_code(), 1);
}
