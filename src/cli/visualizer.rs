//! The visualizer's event loop: one thread for keys, sockets, ticks and frames.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use mio::{Events, Poll, Registry, Waker};
use ratatui::buffer::Buffer;

use super::history::History;
use super::terminal::{self, Input, Mouse, Screen};
use super::{files, serve};
use crate::net::{self, Server, WAKER};
use crate::script::{Opening, Script};
use crate::ui::{self, App, Effect, FileKind, Options};
use crate::workbench::{Setup, Workbench};

/// Frames that no key asked for come no faster than this.
const FRAME_MS: u64 = 50;
const MOVING_FRAME_MS: u64 = 15;
/// A terminal that closes without a signal is noticed within this time.
const LONGEST_SLEEP_MS: u64 = 1000;

struct Visualizer {
    app: App,
    screen: Screen,
    history: History,
    opening: Opening,
    options: Options,
}

pub fn run(
    opening: Opening,
    options: Options,
    mouse: Mouse,
    lesson: Option<Script>,
    listen: Option<net::Options>,
) -> Result<ExitCode> {
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(1024));
    let history = History::locate();
    let setup = Setup { listening: listen.is_some(), ..Setup::SCREEN };
    let mut app = App::new(Workbench::new(opening, setup), options, history.load());
    let mut server =
        listen.map(|listen| open_port(listen, &mut app, poll.registry())).transpose()?;
    lesson.map(|script| app.start_lesson(script)).transpose().map_err(anyhow::Error::msg)?;
    let screen = Screen::open(mouse)?;
    let inputs = terminal::forward_input(Arc::new(Waker::new(poll.registry(), WAKER)?))?;
    let mut visualizer = Visualizer { app, screen, history, opening, options };
    let (began, mut next_frame_ms, mut next_check_ms) = (Instant::now(), 0, 0);
    loop {
        let now_ms = began.elapsed().as_millis() as u64;
        visualizer.app.update(now_ms);
        let mut inputs = inputs.try_iter();
        while visualizer.carry_out_effects()? {
            match inputs.next() {
                Some(Input::Event(event)) => visualizer.app.handle(&event),
                Some(Input::End(code)) => return Ok(code.into()),
                None => break,
            }
            next_frame_ms = now_ms;
        }
        if visualizer.app.has_quit() {
            return Ok(ExitCode::SUCCESS);
        }
        if let Some(server) = &mut server {
            events.iter().for_each(|event| server.note(event));
            if server.serve(&mut visualizer.app.workbench, poll.registry()) {
                visualizer.app.invalidate();
            }
        }
        if now_ms >= next_frame_ms && visualizer.app.needs_frame() {
            visualizer.draw()?;
            next_frame_ms =
                now_ms + if visualizer.app.is_moving() { MOVING_FRAME_MS } else { FRAME_MS };
        }
        if now_ms >= next_check_ms {
            next_check_ms = now_ms + LONGEST_SLEEP_MS;
            if !io::stdin().is_terminal() {
                return Ok(ExitCode::FAILURE);
            }
        }
        let frame_wait = visualizer.app.needs_frame().then(|| next_frame_ms.saturating_sub(now_ms));
        let sleep_ms = [visualizer.app.next_wake_ms(), frame_wait]
            .into_iter()
            .flatten()
            .fold(LONGEST_SLEEP_MS, u64::min);
        let server_wait = server.as_ref().and_then(Server::timeout);
        let sleep = server_wait.into_iter().fold(Duration::from_millis(sleep_ms), Duration::min);
        match poll.poll(&mut events, Some(sleep)) {
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error.into()),
            _ => {}
        }
    }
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
                    self.app.report(outcome.map_err(|error| format!("{error:#}")));
                }
                Effect::Play(name) => {
                    if let Err(error) = self.play(&name) {
                        self.app.report(Err(format!("{error:#}")));
                    }
                }
            }
        }
        Ok(!self.app.has_quit())
    }

    fn write(&mut self, kind: FileKind, path: &str) -> Result<String> {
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
            return Err(anyhow!("{name} is not a lesson or a regular file"));
        }
        let opening = Opening { start: Opening::default().start, ..self.opening };
        let script = files::load_script(&path, opening)?;
        self.app.start_lesson(script).map_err(anyhow::Error::msg)
    }
}
