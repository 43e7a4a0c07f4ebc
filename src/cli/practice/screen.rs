//! Practice on a terminal: the event loop.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anyhow::Result;
use mio::{Poll, Token, Waker};

use super::Keeping;
use crate::cli::terminal::{self, Input, Mouse, Screen};
use crate::practice::Sitting;
use crate::ui::practice::Desk;
use crate::ui::{MOVING_FRAME_MS, Options};

const MOVING_FRAME: Duration = Duration::from_millis(MOVING_FRAME_MS);
/// A terminal that closes without a signal is noticed within this time.
const LONGEST_SLEEP: Duration = Duration::from_secs(1);

pub fn run(
    sitting: Sitting,
    keeping: &mut Keeping,
    options: Options,
    mouse: Mouse,
) -> Result<(Sitting, ExitCode)> {
    // There are no sockets to wait for, so this loop waits on the channel and not on the poll.
    let poll = Poll::new()?;
    let mut screen = Screen::open(mouse)?;
    let inputs = terminal::forward_input(Arc::new(Waker::new(poll.registry(), Token(0))?))?;
    let (mut desk, began, mut is_stale) = (Desk::new(sitting, options), Instant::now(), true);
    let code = loop {
        let waiting = inputs.try_recv();
        if waiting.is_err() && (is_stale || desk.is_moving()) {
            screen.draw(|frame| {
                if let Some(caret) =
                    desk.draw(frame.buffer_mut(), began.elapsed().as_millis() as u64)
                {
                    frame.set_cursor_position(caret);
                }
            })?;
            is_stale = false;
        }
        let sleep = if desk.is_moving() { MOVING_FRAME } else { LONGEST_SLEEP };
        match waiting.or_else(|_| inputs.recv_timeout(sleep)) {
            Ok(Input::Event(event)) => {
                desk.handle(&event)?.map(|answer| keeping.keep(&answer)).transpose()?;
                is_stale = true;
            }
            Ok(Input::End(code)) => break code,
            Err(RecvTimeoutError::Timeout) if io::stdin().is_terminal() => {}
            Err(_) => break 1,
        }
        if desk.has_quit() {
            break 0;
        }
    };
    Ok((desk.sitting, code.into()))
}
