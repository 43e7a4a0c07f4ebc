//! The visualizer's event loop: one thread for keys, sockets, ticks and frames.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use crossterm::event::Event;
use mio::{Events, Poll, Registry, Waker};
use ratatui::buffer::Buffer;

use super::history::History;
use super::play::{Companion, Lesson};
use super::sessions::{self, Keeper};
use super::terminal::{self, Input, Mouse, Screen};
use super::{files, problem_of, serve};
use crate::net::{self, Server, WAKER};
use crate::script::Opening;
use crate::ui::{self, App, Effect, FileKind, Options};
use crate::words::text::printable;
use crate::words::{Message, msg};
use crate::workbench::{Limits, Setup, Workbench};

/// Frames that no key asked for come no faster than this.
const FRAME_MS: u64 = 50;
const MOVING_FRAME_MS: u64 = 15;
/// A terminal that closes without a signal is noticed within this time.
const LONGEST_SLEEP_MS: u64 = 1000;
/// After work for this long, an Esc or a Ctrl-C that is waiting was meant to stop that work.
const SLOW_WORK: Duration = Duration::from_millis(250);
/// Keys are handled for this long before the next frame is drawn.
const KEYS_PER_FRAME: Duration = Duration::from_millis(50);

/// How the screen begins.
pub struct Launch {
    pub opening: Opening,
    pub options: Options,
    pub mouse: Mouse,
    pub limits: Limits,
    /// The kept session to bring back.
    pub resume: Option<usize>,
}

struct Visualizer {
    app: App,
    screen: Screen,
    history: History,
    keeper: Keeper,
    companion: Companion,
    opening: Opening,
    options: Options,
    inputs: Receiver<Input>,
    /// Events that were taken from `inputs` to look for an interruption, and wait for their turn.
    unread: VecDeque<Event>,
    /// Spares a search of `unread` for each key of a long paste.
    may_have_interruption: bool,
    /// How long the work has lasted since there was last nothing to do.
    worked: Duration,
    exit_code: Option<u8>,
}

pub fn run(
    launch: Launch,
    lesson: Option<Lesson>,
    listen: Option<net::Options>,
) -> Result<ExitCode> {
    let Launch { opening, options, mouse, limits, resume } = launch;
    let (mut poll, history) = (Poll::new()?, History::locate());
    let setup = Setup { listening: listen.is_some(), limits, ..Setup::SCREEN };
    let workbench = match resume {
        Some(number) => sessions::resume(number, setup)?,
        None => Workbench::new(opening, setup),
    };
    let mut app = App::new(workbench, options, history.load());
    let server = listen.map(|listen| open_port(listen, &mut app, poll.registry())).transpose()?;
    let mut companion = Companion::new(&history, &mut app);
    lesson.map(|lesson| companion.start(lesson, &mut app)).transpose()?;
    let mut visualizer = Visualizer {
        app,
        screen: Screen::open(mouse)?,
        keeper: Keeper::new(history.sessions_folder()),
        companion,
        history,
        opening,
        options,
        inputs: terminal::forward_input(Arc::new(Waker::new(poll.registry(), WAKER)?))?,
        unread: VecDeque::new(),
        may_have_interruption: false,
        worked: Duration::ZERO,
        exit_code: None,
    };
    let outcome = visualizer.run(&mut poll, server);
    let Visualizer { mut app, screen, keeper, .. } = visualizer;
    let farewell = keeper.close(&mut app.workbench);
    drop(screen);
    // The terminal may be gone.
    farewell.into_iter().for_each(|farewell| _ = writeln!(io::stdout(), "{farewell}"));
    outcome
}

fn open_port(options: net::Options, app: &mut App, registry: &Registry) -> Result<Server> {
    let has_password = options.password.is_some();
    let server = Server::bind(options, &mut app.workbench, registry)
        .map_err(|error| serve::explain(error, "--listen"))?;
    app.listening_on = Some(server.address().to_string());
    serve::greeting(server.address(), has_password)
        .into_iter()
        .for_each(|line| app.report(Ok(line)));
    Ok(server)
}

impl Visualizer {
    fn run(&mut self, poll: &mut Poll, mut server: Option<Server>) -> Result<ExitCode> {
        let mut events = Events::with_capacity(1024);
        let (began, mut next_frame_ms, mut next_check_ms) = (Instant::now(), 0, 0);
        loop {
            let (turn, now_ms) = (Instant::now(), began.elapsed().as_millis() as u64);
            // Background traffic may never rest, but it is no work that Esc would stop.
            let is_at_work = self.app.is_busy() || self.app.workbench.lesson_status().is_some();
            self.work(|app| app.update(now_ms));
            if !is_at_work && self.unread.is_empty() {
                self.worked = Duration::ZERO;
            }
            self.look_at_input();
            let keys_began = Instant::now();
            while self.carry_out_effects()?
                && keys_began.elapsed() < KEYS_PER_FRAME
                && let Some(event) = self.unread.pop_front()
            {
                self.work(|app| app.handle(&event));
                self.look_at_input();
                next_frame_ms = now_ms;
            }
            self.companion.attend(&mut self.app, now_ms);
            if let Some(code) = self.exit_code.or(self.app.has_quit().then_some(0)) {
                return Ok(code.into());
            }
            self.keep();
            if let Some(server) = &mut server {
                events.iter().for_each(|event| server.note(event));
                if server.serve(&mut self.app.workbench, poll.registry()) {
                    self.app.invalidate();
                }
            }
            if now_ms >= next_frame_ms && self.app.needs_frame() {
                self.draw()?;
                next_frame_ms =
                    now_ms + if self.app.is_moving() { MOVING_FRAME_MS } else { FRAME_MS };
            }
            if now_ms >= next_check_ms {
                next_check_ms = now_ms + LONGEST_SLEEP_MS;
                if !io::stdin().is_terminal() {
                    return Ok(ExitCode::FAILURE);
                }
            }
            self.app.discount_busy_time(turn.elapsed().as_millis() as u64);
            let frame_wait = self.app.needs_frame().then(|| next_frame_ms.saturating_sub(now_ms));
            let unread_wait = (!self.unread.is_empty()).then_some(0);
            let waits =
                [self.app.next_wake_ms(), self.companion.wake_ms(now_ms), frame_wait, unread_wait]
                    .into_iter()
                    .flatten();
            let sleep = Duration::from_millis(waits.fold(LONGEST_SLEEP_MS, u64::min));
            if !sleep.is_zero() {
                self.worked = Duration::ZERO;
            }
            let sleep =
                server.as_ref().and_then(Server::timeout).map_or(sleep, |wait| wait.min(sleep));
            let fell_asleep = Instant::now();
            let polled = poll.poll(&mut events, Some(sleep));
            server.iter_mut().for_each(|server| server.woke(fell_asleep.elapsed()));
            match polled {
                Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                    return Err(error.into());
                }
                _ => {}
            }
        }
    }

    fn work(&mut self, piece: impl FnOnce(&mut App)) {
        let (began, work_before) = (Instant::now(), self.app.workbench.work_done());
        piece(&mut self.app);
        if self.app.workbench.work_done() > work_before {
            self.worked += began.elapsed();
        }
    }

    /// Looks at everything that has come. A terminal may paste by typing, so a signal or an Esc
    /// can be behind minutes of other keys.
    fn look_at_input(&mut self) {
        for input in self.inputs.try_iter() {
            match input {
                Input::End(code) => self.exit_code = self.exit_code.or(Some(code)),
                Input::Event(event) => {
                    self.may_have_interruption |= App::is_interruption(&event);
                    self.unread.push_back(event);
                }
            }
        }
        // The key may have come before the work was known to be slow.
        if self.worked >= SLOW_WORK && std::mem::take(&mut self.may_have_interruption) {
            while let Some(at) = self.unread.iter().position(App::is_interruption) {
                let lines = self.unread.drain(..=at).filter(App::ends_line).count();
                self.app.interrupt(lines);
            }
        }
    }

    fn keep(&mut self) {
        if let Some(warning) = self.keeper.keep(&self.app.workbench) {
            self.app.report(Ok(warning));
        }
        self.app.unkept = self.keeper.warning(&self.app.workbench);
    }

    fn draw(&mut self) -> io::Result<()> {
        let app = &mut self.app;
        self.screen.draw(|frame| {
            app.begin_frame((frame.area().width, frame.area().height));
            if let Some(caret) = ui::draw(app, frame.buffer_mut()) {
                frame.set_cursor_position(caret);
            }
        })?;
        Ok(())
    }

    /// Returns false once the user has asked to leave.
    fn carry_out_effects(&mut self) -> io::Result<bool> {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Remember(line) => self.history.add(&line),
                Effect::Repaint => self.screen.repaint()?,
                Effect::Write { kind, path, overwrite: false }
                    if files::typed_path(&path).is_file() =>
                {
                    self.app.ask_before_overwriting(kind, path)
                }
                Effect::Write { kind, path, .. } => {
                    let outcome = self.write(kind, &path);
                    self.app.report(outcome.map_err(problem_of));
                }
                Effect::Play(name) => {
                    if let Err(error) = self.play(&name) {
                        self.app.report(Err(problem_of(error)));
                    }
                }
            }
        }
        Ok(!self.app.has_quit() && self.exit_code.is_none())
    }

    fn write(&mut self, kind: FileKind, path: &str) -> Result<Message> {
        let path = files::typed_path(path);
        match kind {
            FileKind::Session => files::save(&self.app.workbench, &path),
            FileKind::Snapshot => {
                let mut buffer = Buffer::empty(self.screen.terminal.get_frame().area());
                ui::draw_at_rest(&self.app, &mut buffer);
                files::snapshot(&buffer, self.options.look.theme, &path)
            }
        }
    }

    fn play(&mut self, name: &str) -> Result<()> {
        // Reading the keyboard, or a pipe, could hold the screen for ever.
        let path = files::typed_path(name);
        if name == "-" || path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir()) {
            bail!(msg!("play-not-a-file", name = printable(name)));
        }
        let opening = Opening { start: Opening::default().start, ..self.opening };
        self.companion.start(Lesson::load(&path, opening)?, &mut self.app)
    }
}
