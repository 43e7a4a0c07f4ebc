//! An engine with its clock, its history and its place in a lesson. It runs one line at a time,
//! and knows nothing of terminals, files or sockets.

mod clock;
mod directives;
mod engines;
mod filming;
mod films;
mod jobs;
mod journal;
mod lesson;
mod locks;
mod log;
mod moment;
mod remote;
mod saving;
mod time_travel;
mod traffic;
pub mod workload;
mod world;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::clock::Clock;
pub use self::engines::{EngineId, Engines};
pub use self::films::{KeptFilm, Source};
pub use self::jobs::Progress;
pub use self::lesson::{LessonStatus, Narration};
pub use self::log::{Kind, Log, LogLine};
pub use self::moment::{Moment, Past};
pub use self::world::{FIRST_CLIENT, World};

use self::films::Films;
use self::jobs::Job;
use self::journal::Journal;
use self::lesson::Playback;
use self::remote::Flood;
use self::world::Input;
use crate::engine::{Engine, command};
use crate::narration::reply::Extent;
use crate::script::directive::View;
use crate::script::{Line, Opening, manual};
use crate::structures::bytes::Bytes;

/// What the front end needs kept.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub films: bool,
    /// The journal and checkpoints, for `:undo` and `:save`.
    pub journal: bool,
    /// Put each step's sentence in the log.
    pub explain: bool,
    /// List a script's calls in the log.
    pub script_calls: bool,
    pub extent: Extent,
    /// False when the clock moves only on `:wait`.
    pub real_clock: bool,
    /// Network clients may connect.
    pub listening: bool,
}

impl Setup {
    pub const SCREEN: Self = Self {
        films: true,
        journal: true,
        explain: false,
        script_calls: true,
        extent: Extent::SCREEN,
        real_clock: true,
        listening: false,
    };
    pub const TEXT: Self =
        Self { extent: Extent::WHOLE, script_calls: false, real_clock: false, ..Self::SCREEN };
}

/// Everything that a lesson sets aside and brings back.
#[derive(Clone)]
struct Session {
    opening: Opening,
    world: World,
    journal: Journal,
    films: Films,
    clock: Clock,
    view: View,
    /// The viewer chose the view while looking at the past, so it outranks a lesson's own.
    view_chosen_in_past: bool,
    /// Milliseconds per step while `:slow` is on.
    slow: Option<i64>,
    narration: Option<Arc<Narration>>,
    /// What each client was last told, for `:expect`.
    last_replies: BTreeMap<String, Vec<String>>,
    /// The first film since the last line that changed anything, for `:expect-step`.
    line_began: u64,
}

impl Session {
    fn new(opening: Opening, real_clock: bool) -> Self {
        Self {
            opening,
            world: World::new(opening),
            journal: Journal::default(),
            films: Films::default(),
            clock: Clock::new(real_clock),
            view: View::All,
            view_chosen_in_past: false,
            slow: None,
            narration: None,
            last_replies: BTreeMap::new(),
            line_began: 0,
        }
    }
}

pub struct Workbench {
    setup: Setup,
    session: Session,
    pub log: Log,
    job: Option<Job>,
    lesson: Option<Playback>,
    /// The user's own work, while a lesson has the screen.
    set_aside: Option<Box<Session>>,
    flood: Flood,
}

/// What a line asks of the front end.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Pages of help: lines that are not indented are headings.
    Show {
        title: &'static str,
        note: Option<&'static str>,
        lines: Vec<String>,
    },
    KeyboardHelp,
    Scroll {
        panel: Option<crate::trace::Panel>,
        rows: isize,
    },
    Save(String),
    Snapshot(String),
    Play(String),
    Quit,
}

impl Workbench {
    pub fn new(opening: Opening, setup: Setup) -> Self {
        let session = Session::new(opening, setup.real_clock);
        Self {
            setup,
            session,
            log: Log::default(),
            job: None,
            lesson: None,
            set_aside: None,
            flood: Flood::default(),
        }
    }

    pub fn world(&self) -> &World {
        &self.session.world
    }

    pub fn engine(&self) -> &Engine {
        self.session.world.engines.main()
    }

    /// For settings that must be in place before anything runs, such as a password.
    pub fn engine_mut(&mut self) -> &mut Engine {
        self.session.world.engines.main_mut()
    }

    /// Lines that nobody will look back at need no film.
    pub fn set_filming(&mut self, films: bool) {
        self.setup.films = films;
    }

    pub fn clock(&self) -> &Clock {
        &self.session.clock
    }

    /// The engine's time since the session began.
    pub fn elapsed_ms(&self) -> i64 {
        self.world().now().ms_since(self.session.opening.start)
    }

    /// Differs after each line that changes anything.
    pub fn line_began(&self) -> (u64, u64) {
        (self.session.line_began, self.session.films.next_serial())
    }

    pub fn slow_pace_ms(&self) -> Option<i64> {
        self.session.slow
    }

    /// Runs one line, shown as `echo`. Long work is only begun; [`Self::work`] carries it on.
    /// An error is the line's own fault, whereas a Redis error is just a reply in the log.
    pub fn run(&mut self, line: &Line, echo: &str) -> Result<Option<Request>, String> {
        match line {
            Line::Nothing => Ok(None),
            Line::Command(words) => self.run_command(words, echo).map(|()| None),
            Line::Directive(directive) => self.run_directive(directive, echo),
        }
    }

    fn run_command(&mut self, words: &[Bytes], echo: &str) -> Result<(), String> {
        if self.engine().is_blocked(self.world().client_id())
            && !words[0].eq_ignore_ascii_case(b"RESET")
        {
            let name = self.world().client_name();
            return Err(format!(
                "{name} is blocked, waiting for a reply; type as someone else with :client NAME, or :wait, or RESET"
            ));
        }
        self.perform(Input::Command(words.to_vec()), echo);
        let is_unknown =
            command::find(words).is_none() && command::subcommands(&words[0]).is_empty();
        if let Some(suggestion) = is_unknown.then(|| manual::suggestion(&words[0])).flatten() {
            self.log.add(Kind::Hint, suggestion);
        }
        Ok(())
    }

    /// Does something that changes the world at once: journalled, filmed and logged.
    fn perform(&mut self, input: Input, echo: &str) {
        self.begin_line(echo);
        let command = match &input {
            Input::Command(words) => command::find(words),
            _ => None,
        };
        let mut filming = self.start_filming(true);
        filming.summary = match &input {
            Input::Client(name) => Some(format!("Commands now come from {name}.")),
            Input::Traffic(Some(_)) => Some(
                "A client now reads keys on every tick, and sets each one that it misses."
                    .to_owned(),
            ),
            Input::Traffic(None) => Some("The traffic has stopped.".to_owned()),
            _ => None,
        };
        self.session.world.apply(&input, &filming.tracer);
        self.end_line(input, filming, Source::Line { text: echo.to_owned(), command });
    }

    fn begin_line(&mut self, echo: &str) {
        self.return_to_present();
        self.begin_detour();
        self.echo(echo);
        let session = &mut self.session;
        session.line_began = session.films.next_serial();
        if self.setup.journal && self.flood.connected == 0 {
            session.journal.prepare(&session.world);
        }
        self.flood.make_way_for_line(session.world.now());
    }

    fn end_line(&mut self, input: Input, filming: filming::Filming, source: Source) {
        if self.setup.journal {
            self.session.journal.record(filming.began, input);
        }
        self.finish_filming(filming, source);
        if self.session.slow.is_some() {
            self.session.films.go_to_start_of(self.session.line_began);
        }
    }

    /// `> `, with who is typing, their database and an open transaction where those matter.
    pub fn prompt(&self) -> String {
        let (world, engine) = (self.world(), self.engine());
        let client = world.client_id();
        let name = if world.has_several_clients() { world.client_name() } else { "" };
        let database = Some(engine.database_of(client))
            .filter(|&number| number > 0)
            .map_or_else(String::new, |number| format!("[{number}]"));
        let state = if engine.is_blocked(client) {
            "(blocked)"
        } else if engine.in_transaction(client) {
            "(TX)"
        } else {
            ""
        };
        format!("{name}{database}{state}> ")
    }

    /// Shows a line in the log, as typed by the current client.
    pub fn echo(&mut self, echo: &str) {
        let name = self.world().client_name();
        let who = if self.world().has_several_clients() { name } else { "" };
        self.log.add(Kind::Typed, format!("{who}> {echo}"));
    }
}
