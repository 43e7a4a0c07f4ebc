//! The visualizer's event loop: one thread for keys, sockets, ticks and frames.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use anyhow::{Result, bail};
use mio::{Events, Poll, Registry, Waker};
use ratatui::buffer::Buffer;

use super::history::History;
use super::play::{Companion, Lesson};
use super::sessions::{self, Keeper};
use super::terminal::{self, Input, Mouse, Screen};
use super::{files, problem_of, serve};
use crate::net::{self, Server, WAKER};
use crate::script::Opening;
use crate::ui::{self, App, Effect, FileKind, Options, Turns};
use crate::words::text::printable;
use crate::words::{Message, msg};
use crate::workbench::{Limits, Setup, Workbench};

/// A terminal that closes without a signal is noticed within this time.
const LONGEST_SLEEP_MS: u64 = 1000;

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
    turns: Turns,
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
        turns: Turns::default(),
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
        let mut next_check_ms = 0;
        loop {
            self.turns.begin(&mut self.app);
            let now_ms = self.turns.now_ms();
            self.look_at_input();
            while self.carry_out_effects()? && self.turns.handle_next(&mut self.app) {
                self.look_at_input();
            }
            self.companion.attend(&mut self.app, now_ms);
            if let Some(code) = self.exit_code.or(self.app.has_quit().then_some(0)) {
                return Ok(code.into());
            }
            self.keep();
            if let Some(server) = &mut server {
                events.iter().for_each(|event| server.note(event));
                let bench = &mut self.app.workbench;
                if bench.takes_network() && server.serve(bench, poll.registry()) {
                    self.app.invalidate();
                }
            }
            if self.turns.is_frame_due(&self.app) {
                self.draw()?;
                self.turns.drew(&self.app);
            }
            if now_ms >= next_check_ms {
                next_check_ms = now_ms + LONGEST_SLEEP_MS;
                if !io::stdin().is_terminal() {
                    return Ok(ExitCode::FAILURE);
                }
            }
            let longest_ms = self.companion.wake_ms(now_ms).unwrap_or(u64::MAX);
            let sleep = self.turns.end(&mut self.app, longest_ms.min(LONGEST_SLEEP_MS));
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

    /// Looks at everything that has come, since a signal can be behind minutes of pasted keys.
    fn look_at_input(&mut self) {
        let events = self.inputs.try_iter().filter_map(|input| match input {
            Input::Event(event) => Some(event),
            Input::End(code) => {
                self.exit_code.get_or_insert(code);
                None
            }
        });
        self.turns.receive(events, &mut self.app);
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
            FileKind::Session => files::save(&mut self.app.workbench, &path),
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
