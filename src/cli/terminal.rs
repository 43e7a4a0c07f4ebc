//! Taking over the terminal, and always giving it back.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use mio::Waker;
use ratatui::backend::CrosstermBackend;

/// A whole frame, so that it reaches the terminal in one write.
const OUTPUT_BUFFER_BYTES: usize = 1 << 17;

pub enum Input {
    Event(Event),
    /// A signal arrived, or the terminal is gone; exit with this code.
    End(u8),
}

pub struct Screen {
    /// Never dropped: ratatui would then panic if the terminal had closed. `restore` does its job.
    pub terminal: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        // The theme honours NO_COLOR. Left to crossterm, it would also cancel bold and reverse.
        crossterm::style::force_color_output(true);
        let output = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout());
        let terminal = ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(output))?);
        let screen = Self { terminal };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        // Older Windows consoles lack it, and then paste as keystrokes.
        _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(screen)
    }

    /// Makes the next frame draw every cell. `Terminal::clear` would ask the terminal where its
    /// cursor is, and the input thread would swallow the answer.
    pub fn repaint(&mut self) -> io::Result<()> {
        self.terminal.swap_buffers();
        execute!(io::stdout(), Clear(ClearType::All))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    _ = execute!(io::stdout(), DisableBracketedPaste);
    _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    _ = terminal::disable_raw_mode();
}

/// Starts threads that only forward terminal events and signals, and wake the event loop.
pub fn forward_input(waker: Arc<Waker>) -> io::Result<Receiver<Input>> {
    let (sender, receiver) = mpsc::channel();
    let (signal_sender, signal_waker) = (sender.clone(), Arc::clone(&waker));
    on_signal(move |signal| {
        _ = signal_sender.send(Input::End(128 + signal));
        _ = signal_waker.wake();
    })?;
    std::thread::spawn(move || {
        while let Ok(event) = event::read() {
            _ = sender.send(Input::Event(event));
            _ = waker.wake();
        }
        _ = sender.send(Input::End(1));
        _ = waker.wake();
    });
    Ok(receiver)
}

/// Has a thread call `handle` with each signal that asks the process to end.
#[cfg(unix)]
pub fn on_signal(handle: impl Fn(u8) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || signals.forever().for_each(|signal| handle(signal as u8)));
    Ok(())
}

/// Elsewhere Ctrl-C arrives as a key, and closing the console ends the process with it.
#[cfg(not(unix))]
pub fn on_signal(_: impl Fn(u8) + Send + 'static) -> io::Result<()> {
    Ok(())
}
