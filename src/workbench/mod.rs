//! Engines with their clock, their history and their place in a lesson. The workbench runs one
//! line at a time, and knows nothing of terminals, files or sockets.
//!
//! A line, a tick or a network command changes the [`World`], and gives one *outcome*. The log,
//! the lesson and the history each take from that outcome what they need.
//!
//! | Modules | Their job |
//! |---|---|
//! | `world`, `engines`, `traffic`, `origin`, `locks` | Everything that `:undo` takes back |
//! | `event_loop` | Staged clients, which are part of the world, and the times of real ones |
//! | `split` | A second world, which gets all that the first gets |
//! | `directives`, `jobs`, `remote` | Work that comes from a line, from time, or from the network |
//! | `replay` | Network clients that come from a saved capture or a MONITOR log |
//! | `outcome`, `budget` | Watching that work, and counting it against a script's limits |
//! | `log`, `checks`, `lesson` | What was said, what `:expect` finds, and what comes next |
//! | `history`, `journal`, `films`, `time_travel` | The past, and the ways back to it |
//! | `capture`, `flood` | Every network command, kept to be filmed later; how much is filmed at once |
//! | `moment`, `viewing`, `entry_text` | What there is to show |
//! | `saving`, `transcript`, `keeping`, `key_dump` | The journal or the keys as text, for `:save` and `--resume` |
//! | `story`, `prefixes` | One key's past, and all the keys by prefix |

mod budget;
mod capture;
mod checks;
mod clock;
mod directives;
mod engines;
mod entry_text;
mod event_loop;
mod films;
mod flood;
mod history;
mod jobs;
mod journal;
pub mod keeping;
mod key_dump;
mod lesson;
mod locks;
mod log;
mod moment;
mod origin;
mod outcome;
mod prefixes;
mod problem;
mod remote;
mod replay;
mod saving;
mod split;
mod story;
mod time_travel;
mod traffic;
mod transcript;
mod viewing;
pub mod workload;
mod world;

use std::sync::Arc;

pub use self::budget::Limits;
pub use self::capture::{
    Budget as CaptureBudget, Burst, Capture, Counts, Gist, LogEnd, Row, Sender, Sent, Shown, Start,
};
pub use self::clock::Clock;
pub use self::engines::Engines;
pub use self::event_loop::Turn;
pub use self::films::{Direction, KeptFilm, Source};
pub use self::jobs::Progress;
pub use self::lesson::{
    AnswerKey, Between, GivenAnswer, Judgement, LessonStatus, Narration, Role, Stage, TaskStatus,
    Verdict, hint_words,
};
pub use self::log::{Kind, Log, LogLine, LogText};
pub use self::moment::{Moment, Past};
pub use self::problem::Problem;
pub use self::split::{Contrast, Side};
pub use self::world::{FIRST_CLIENT, World};
pub use crate::trace::EngineId;

use self::budget::Budget;
use self::checks::LastReplies;
use self::flood::Flood;
use self::history::History;
use self::jobs::Job;
use self::lesson::Playback;
use self::outcome::{Outcome, Watching};
use self::viewing::{Revisit, Viewing};
use self::world::Input;
use crate::engine::Engine;
use crate::engine::command::{self, Flags};
use crate::script::{Line, Opening, manual};
use crate::structures::bytes::Bytes;
use crate::trace::Panel;
use crate::words::{Message, msg};

/// What the front end needs kept.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub medium: Medium,
    pub films: bool,
    /// The journal and checkpoints, for `:undo` and `:save`.
    pub journal: bool,
    /// Put each step's sentence in the log.
    pub explain: bool,
    /// False when the clock moves only on `:wait`.
    pub real_clock: bool,
    /// Network clients may connect.
    pub listening: bool,
    /// What a script or a lesson may use. The user's own lines have no such limits.
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Panels, beside a log that lists a Lua script's calls and cuts a long reply short.
    Screen,
    /// Only the log, with every reply whole.
    Text,
}

impl Setup {
    pub const SCREEN: Self = Self {
        medium: Medium::Screen,
        films: true,
        journal: true,
        explain: false,
        real_clock: true,
        listening: false,
        limits: Limits::DEFAULT,
    };
    pub const TEXT: Self = Self { medium: Medium::Text, real_clock: false, ..Self::SCREEN };
}

/// Everything that a lesson sets aside and brings back.
#[derive(Clone)]
struct Session {
    opening: Opening,
    world: World,
    history: History,
    clock: Clock,
    viewing: Viewing,
    narration: Option<Arc<Narration>>,
    last_replies: LastReplies,
    replay: replay::ReplayState,
}

impl Session {
    fn new(opening: Opening, clock: Clock) -> Self {
        Self {
            opening,
            world: World::new(opening).with_new_ledger(),
            history: History::default(),
            clock,
            viewing: Viewing::default(),
            narration: None,
            last_replies: LastReplies::default(),
            replay: Default::default(),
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
    revisit: Option<Revisit>,
    budget: Budget,
    flood: Flood,
    sockets: event_loop::Sockets,
}

/// What a line asks of the front end.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Pages of help: lines that are not indented are headings.
    Show {
        title: Message,
        note: Option<Message>,
        lines: Vec<Message>,
    },
    KeyboardHelp,
    Scroll {
        panel: Option<Panel>,
        rows: isize,
    },
    Save(String),
    Snapshot(String),
    Play(String),
    Quit,
}

impl Workbench {
    pub fn new(opening: Opening, setup: Setup) -> Self {
        Self {
            setup,
            session: Session::new(opening, Clock::new(setup.real_clock)),
            log: Log::default(),
            job: None,
            lesson: None,
            set_aside: None,
            revisit: None,
            budget: Budget::default(),
            flood: Flood::default(),
            sockets: Default::default(),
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

    /// From now on, only lines move the clock.
    pub fn stop_real_clock(&mut self) {
        self.session.clock.is_real = false;
    }

    /// The engine's time since the session began.
    pub fn elapsed_ms(&self) -> i64 {
        self.world().now().ms_since(self.session.opening.start)
    }

    /// Runs one line, shown as `echo`. Long work is only begun; [`Self::work`] carries it on.
    /// An error is the line's own fault, whereas a Redis error is just a reply in the log.
    pub fn run(&mut self, line: &Line, echo: &str) -> Result<Option<Request>, Problem> {
        self.begin_again_if_failed(line);
        match line {
            Line::Nothing => Ok(None),
            _ if leaves(line, self.world().client_name()) => Ok(Some(Request::Quit)),
            Line::Command(words) => self.run_command(words, echo).map(|()| None),
            Line::Directive(directive) => self.run_directive(directive, echo),
        }
    }

    /// Whether the line is a command that the current client cannot send until it has a reply.
    pub fn must_wait_for_reply(&self, line: &Line) -> bool {
        matches!(line, Line::Command(words) if self.is_blocked_from(words))
            && !leaves(line, self.world().client_name())
    }

    fn is_blocked_from(&self, words: &[Bytes]) -> bool {
        self.engine().is_blocked(self.world().client_id())
            && !command::find(words).is_some_and(|command| command.flags.contains(Flags::ANY_TIME))
    }

    fn run_command(&mut self, words: &[Bytes], echo: &str) -> Result<(), Problem> {
        if self.is_blocked_from(words) {
            return Err(msg!("client-is-blocked", name = self.world().client_name()).into());
        }
        self.session.last_replies.forget_large();
        self.perform(Input::Command(words.to_vec()), echo)?;
        let is_unknown =
            |name: &&Bytes| command::find(words).is_none() && command::subcommands(name).is_empty();
        if let Some(hint) =
            words.first().filter(is_unknown).and_then(|name| manual::suggestion(name))
        {
            self.log.add(Kind::Hint, hint);
        }
        Ok(())
    }

    /// Does something that changes the world at once.
    fn perform(&mut self, input: Input, echo: &str) -> Result<(), Problem> {
        self.begin_line(echo)?;
        self.end_inspection();
        let watch = self.watch(Watching::Filmed);
        self.session.world.apply_to_both(&input, watch.tracers());
        let outcome = self.outcome_of_line(watch, input, echo);
        self.end_line(outcome);
        Ok(())
    }

    fn begin_line(&mut self, echo: &str) -> Result<(), Problem> {
        self.begin_change()?;
        let (number, is_alone) = (self.take_number(), self.remote_clients() == 0);
        self.log.begin_exchange(number);
        self.echo(echo);
        let Session { history, world, .. } = &mut self.session;
        history.begin_line(number);
        if self.setup.journal && is_alone {
            history.journal.prepare(world);
        }
        self.make_way_for_line();
        Ok(())
    }

    /// Only the present can change.
    fn begin_change(&mut self) -> Result<(), Problem> {
        self.begin_detour()?;
        self.return_to_present();
        self.session.viewing.is_newly_chosen = false;
        Ok(())
    }

    fn end_line(&mut self, outcome: Outcome) {
        self.publish(outcome);
        if self.session.replay.has_begun {
            self.tell_of_deliveries();
        }
        self.log.end_exchange();
        if self.slow_pace_ms().is_some() {
            let lens = self.lens();
            self.session.history.go_to_start_of_line(lens);
        }
    }

    /// Hands an outcome to each part that keeps something of it.
    fn publish(&mut self, outcome: Outcome) {
        self.fold_tick(&outcome);
        let (view, log_during) = (self.view(), self.log.end());
        self.log.record(&outcome, &self.setup, view);
        self.explain_misses(&outcome);
        let session = &mut self.session;
        session.last_replies.record(Side::First, &outcome.said);
        if let Some(second) = &outcome.second {
            session.last_replies.record(Side::Second, &second.outcome.said);
        }
        if let Some(lesson) = &mut self.lesson {
            lesson.record(&outcome, &mut session.narration);
        }
        if outcome.film.is_some() {
            self.flood.version_filmed = Some(session.world.version());
        }
        let (narration, log_after) = (session.narration.clone(), self.log.end());
        let backdrop = films::Backdrop { narration, view, log_during, log_after };
        session.history.record(outcome, backdrop, &session.world);
    }

    /// `> `, with who is typing, their database and an open transaction where those matter.
    pub fn prompt(&self) -> String {
        let (engine, client) = (self.engine(), self.world().client_id());
        let database = Some(engine.database_of(client))
            .filter(|&number| number > 0)
            .map_or_else(String::new, |number| format!("[{number}]"));
        let state = if engine.is_blocked(client) {
            msg!("prompt-blocked").to_string()
        } else if engine.in_transaction(client) {
            "(TX)".to_owned()
        } else {
            String::new()
        };
        format!("{}{database}{state}> ", self.name_at_prompt())
    }

    /// Shows a line in the log, as typed by the current client.
    pub fn echo(&mut self, echo: &str) {
        self.log.add(Kind::Typed, Message::verbatim([self.name_at_prompt(), "> ", echo].concat()));
    }

    fn name_at_prompt(&self) -> &str {
        if self.world().has_several_clients() { self.world().client_name() } else { "" }
    }
}

/// A bare QUIT leaves the program, as in redis-cli. From a client that `:client` made, it is only
/// that client's command.
fn leaves(line: &Line, client: &str) -> bool {
    match line {
        Line::Command(words) => {
            client == FIRST_CLIENT
                && matches!(&words[..], [word] if word.eq_ignore_ascii_case(b"QUIT"))
        }
        line => *line == Line::Directive(crate::script::Directive::Quit),
    }
}
