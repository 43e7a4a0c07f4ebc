//! Taking over the terminal, and always giving it back.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use mio::Waker;
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

pub use self::system::on_signal;
use super::keys;
use crate::ui::event::Event;

/// A whole frame, so that it reaches the terminal in one write.
const OUTPUT_BUFFER_BYTES: usize = 1 << 17;

/// Whether the terminal is in our modes. It changes only while standard output is locked.
static IS_HELD: AtomicBool = AtomicBool::new(false);

pub enum Input {
    Event(Event),
    /// A signal arrived, or the terminal is gone; exit with this code.
    End(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    /// Buttons and the wheel arrive as events. Motion does not, so an idle screen stays idle.
    Captured,
    /// The terminal keeps the mouse, for selecting text.
    Left,
}

pub struct Screen {
    /// Never dropped: ratatui would then panic if the terminal had closed. `give_back` does its job.
    pub terminal: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    mouse: Mouse,
}

impl Screen {
    pub fn open(mouse: Mouse) -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report_panic(panic);
        }));
        // The theme honours NO_COLOR. Left to crossterm, it would also cancel bold and reverse.
        crossterm::style::force_color_output(true);
        let output = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout());
        let terminal = ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(output))?);
        let mut screen = Self { terminal, mouse };
        screen.take_over()?;
        Ok(screen)
    }

    fn take_over(&mut self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        IS_HELD.store(true, Ordering::Relaxed);
        terminal::enable_raw_mode()?;
        execute!(out, EnterAlternateScreen)?;
        // Older Windows consoles lack it, and then paste as keystrokes.
        _ = execute!(out, EnableBracketedPaste);
        if self.mouse == Mouse::Captured {
            execute!(out, system::CAPTURE_MOUSE)?;
        }
        self.repaint()
    }

    /// Draws a frame. After a suspension it takes the terminal again, unless the shell still has it.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        let _whole_frame = io::stdout().lock();
        if !IS_HELD.load(Ordering::Relaxed) {
            if system::is_in_background() {
                render(&mut self.terminal.get_frame());
                return Ok(());
            }
            self.take_over()?;
        }
        self.terminal.draw(render).map(drop)
    }

    /// Makes the next frame draw every cell. `Terminal::clear` would ask the terminal where its
    /// cursor is, and the input thread would swallow the answer.
    pub fn repaint(&mut self) -> io::Result<()> {
        self.terminal.current_buffer_mut().reset();
        self.terminal.swap_buffers();
        execute!(io::stdout(), Clear(ClearType::All))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    let mut out = io::stdout().lock();
    if IS_HELD.swap(false, Ordering::Relaxed) {
        _ = execute!(out, system::RELEASE_MOUSE);
        _ = execute!(out, DisableBracketedPaste);
        _ = execute!(out, LeaveAlternateScreen, cursor::Show);
        _ = terminal::disable_raw_mode();
    }
}

/// Starts threads that only forward terminal events and signals, and wake the event loop.
pub fn forward_input(waker: Arc<Waker>) -> io::Result<Receiver<Input>> {
    let (sender, receiver) = mpsc::channel();
    let send = move |input| {
        _ = sender.send(input);
        _ = waker.wake();
    };
    system::forward_signals(send.clone())?;
    std::thread::spawn(move || {
        while let Ok(event) = event::read() {
            keys::translate(event).map(Input::Event).into_iter().for_each(&send);
        }
        send(Input::End(1));
    });
    Ok(receiver)
}

#[cfg(unix)]
mod system {
    use std::io::{self, IsTerminal};

    use crossterm::style::Print;
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGTSTP, TERM_SIGNALS};
    use signal_hook::iterator::Signals;

    use super::{Event, Input, give_back};

    /// Mode 1000 reports buttons and the wheel, and mode 1006 allows any column. crossterm's own
    /// command would also ask for every motion.
    pub const CAPTURE_MOUSE: Print<&str> = Print("\x1b[?1000h\x1b[?1006h");
    pub const RELEASE_MOUSE: Print<&str> = Print("\x1b[?1006l\x1b[?1000l");

    pub fn is_in_background() -> bool {
        rustix::termios::tcgetpgrp(io::stdin())
            .is_ok_and(|group| group != rustix::process::getpgrp())
    }

    pub fn forward_signals(send: impl Fn(Input) + Send + 'static) -> io::Result<()> {
        let signals = TERM_SIGNALS.iter().copied().chain([SIGHUP, SIGTSTP, SIGCONT]);
        watch(signals, move |signal| match signal {
            SIGTSTP => {
                let _no_frame_meanwhile = io::stdout().lock();
                give_back();
                _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
            }
            SIGCONT => {
                // SIGSTOP gives no warning, and the shell may have changed the modes since.
                give_back();
                send(Input::Event(Event::Resize));
            }
            _ => send(Input::End(128 + signal as u8)),
        })
    }

    /// Has a thread call `handle` with each signal that asks the process to end.
    ///
    /// `nohup` ignores SIGHUP, and a handler would undo that. It also takes standard error off the
    /// terminal, so without a terminal there SIGHUP keeps the action that we were started with.
    pub fn on_signal(handle: impl Fn(u8) + Send + 'static) -> io::Result<()> {
        let hangup = io::stderr().is_terminal().then_some(SIGHUP);
        watch(TERM_SIGNALS.iter().copied().chain(hangup), move |signal| handle(signal as u8))
    }

    fn watch(
        signals: impl Iterator<Item = i32>,
        handle: impl Fn(i32) + Send + 'static,
    ) -> io::Result<()> {
        let mut signals = Signals::new(signals)?;
        std::thread::spawn(move || signals.forever().for_each(handle));
        Ok(())
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
    use signal_hook::consts::SIGINT;

    use super::Input;

    pub const CAPTURE_MOUSE: EnableMouseCapture = EnableMouseCapture;
    pub const RELEASE_MOUSE: DisableMouseCapture = DisableMouseCapture;
    /// Here a signal can only set a flag, so a thread looks at the flag this often.
    const LOOK_EVERY: Duration = Duration::from_millis(100);

    pub fn is_in_background() -> bool {
        false
    }

    /// On the screen Ctrl-C arrives as a key, and closing the console ends the process with it.
    pub fn forward_signals(_: impl Fn(Input) + Send + 'static) -> io::Result<()> {
        Ok(())
    }

    /// Has a thread call `handle` at each Ctrl-C.
    pub fn on_signal(handle: impl Fn(u8) + Send + 'static) -> io::Result<()> {
        let arrived = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(SIGINT, Arc::clone(&arrived))?;
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(LOOK_EVERY);
                if arrived.swap(false, Ordering::Relaxed) {
                    handle(SIGINT as u8);
                }
            }
        });
        Ok(())
    }
}
