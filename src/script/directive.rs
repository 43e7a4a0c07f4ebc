//! What a directive can ask for, and the table that help and completion come from.

use std::fmt;

use super::amounts::TtlRange;
use super::locking::LockOrder;
pub use super::view::View;
use crate::engine::Preset;
use crate::structures::bytes::Bytes;
use crate::trace::{Panel, Timestamp};
use crate::words::{Message, msg};

#[derive(Clone, Debug, PartialEq)]
pub enum Directive {
    Help(String),
    Lessons,
    View(View),
    Scroll {
        /// `None` scrolls them all.
        panel: Option<Panel>,
        rows: isize,
    },
    Inspect(Bytes),
    Clear,
    Quit,
    Fill(Fill),
    Wait(i64),
    Pause,
    Resume,
    Speed(f64),
    Step(Stride),
    Back(Stride),
    Present,
    /// Milliseconds per step, or off.
    Slow(Option<i64>),
    Undo,
    Branch,
    Say(String),
    Ask(String),
    Expect(Expectation, String),
    Save(String),
    Snapshot(String),
    Play(String),
    Stop,
    Preset(Preset),
    Traffic(Option<TrafficPlan>),
    Client(String),
    Locking(LockOrder),
    Format(u64),
    Seed(u64),
    Start(Timestamp),
}

impl Directive {
    pub const NEEDS_A_TERMINAL: &str =
        ":save, :snapshot, :play and :stop work only when typed at a terminal";

    pub const ONLY_AT_A_TERMINAL: Message = msg!("script-needs-a-terminal");

    /// A script or piped input never reads or writes a file.
    pub fn needs_a_terminal(&self) -> bool {
        matches!(self, Self::Save(_) | Self::Snapshot(_) | Self::Play(_) | Self::Stop)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Steps(usize),
    Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    Reply,
    PartOfReply,
    Step,
}

impl Expectation {
    pub fn directive(self) -> &'static str {
        match self {
            Self::Reply => "expect",
            Self::PartOfReply => "expect-part",
            Self::Step => "expect-step",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fill {
    pub count: usize,
    pub prefix: Bytes,
    pub ttl: Option<TtlRange>,
}

impl Fill {
    /// About half a gigabyte.
    pub const MAX_KEYS: usize = 5_000_000;
    pub const MAX_PREFIX_BYTES: usize = 64;
}

impl fmt::Display for Fill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ":fill {} {}", self.count, super::words::spell(&self.prefix))?;
        self.ttl.map_or(Ok(()), |ttl| write!(f, " ttl {ttl}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Zipf,
    Scan,
    Loop,
}

impl Pattern {
    pub const NAMED: &[(&str, Self)] =
        &[("zipf", Self::Zipf), ("scan", Self::Scan), ("loop", Self::Loop)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrafficPlan {
    pub pattern: Pattern,
    pub keys: usize,
    pub per_second: usize,
    pub ttl: Option<TtlRange>,
}

impl TrafficPlan {
    pub const MAX_KEYS: usize = 1_000_000;
    /// A tick's share must take only a few milliseconds.
    pub const MAX_PER_SECOND: usize = 20_000;
}

impl fmt::Display for TrafficPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ":traffic {} keys {} rate {}", self.pattern.name(), self.keys, self.per_second)?;
        self.ttl.map_or(Ok(()), |ttl| write!(f, " ttl {ttl}"))
    }
}

pub struct DirectiveEntry {
    pub name: &'static str,
    pub syntax: &'static str,
    pub summary: &'static str,
    pub help: Message,
}

const fn entry(
    name: &'static str,
    syntax: &'static str,
    summary: &'static str,
    help: Message,
) -> DirectiveEntry {
    DirectiveEntry { name, syntax, summary, help }
}

#[rustfmt::skip]
pub const DIRECTIVES: &[DirectiveEntry] = &[
    entry("help", "[topic]", "Explains a command, a family of commands, a directive or a setting.", msg!("directive-help")),
    entry("view", "PANEL|all [PANEL]", "Shows one or two panels large, or all of them.", msg!("directive-view")),
    entry("inspect", "KEY", "Shows one key in every structure that holds it. It changes nothing.", msg!("directive-inspect")),
    entry("scroll", "PANEL|all up|down [ROWS]", "Scrolls a panel, or the replies.", msg!("directive-scroll")),
    entry("fill", "N [PREFIX] [ttl 5s..60s]", "Sets key:0 to key:N-1, or the same with your prefix.", msg!("directive-fill")),
    entry("wait", "DURATION", "Moves the clock forward, with every tick on the way.", msg!("directive-wait")),
    entry("pause", "", "Stops the clock.", msg!("directive-pause")),
    entry("resume", "", "Starts the clock again.", msg!("directive-resume")),
    entry("speed", "FACTOR", "Runs the clock faster or slower: 0.01 to 1000.", msg!("directive-speed")),
    entry("back", "[N|command]", "Goes back a step, N steps or a whole command.", msg!("directive-back")),
    entry("step", "[N|command]", "Goes forward a step, N steps or a whole command.", msg!("directive-step")),
    entry("now", "", "Returns to the present.", msg!("directive-now")),
    entry("slow", "on|off|DURATION", "Plays each new command step by step, at this pace.", msg!("directive-slow")),
    entry("undo", "", "Takes back the last line that changed anything, the clock included.", msg!("directive-undo")),
    entry("branch", "", "Goes on from the command being looked at, and drops what came after it.", msg!("directive-branch")),
    entry("preset", "textbook|redis", "Switches every mechanism, keeping the data.", msg!("directive-preset")),
    entry("traffic", "zipf|scan|loop|off [keys N] [rate N] [ttl 5s..60s]", "Runs a cache workload in the background.", msg!("directive-traffic")),
    entry("client", "NAME", "Types as another client. You start as 'main'.", msg!("directive-client")),
    entry("lock", "NAME [NAME ...] [lease 5s] [wait 10s] [fair|multi|redlock]", "Takes a lock as Redisson does. With no lease, a watchdog renews it.", msg!("directive-lock")),
    entry("unlock", "NAME [NAME ...]", "Gives up one hold of a lock. Only its owner can.", msg!("directive-unlock")),
    entry("crash", "", "Kills this client: its watchdog stops, and its locks stay until they expire.", msg!("directive-crash")),
    entry("redlock", "stop|start|restart ENGINE [ENGINE ...]", "Switches Redlock's engines, 1 to 5. A restart empties one.", msg!("directive-redlock")),
    entry("lessons", "", "Lists the built-in lessons.", msg!("directive-lessons")),
    entry("play", "LESSON|FILE", "Presents a lesson on an engine of its own.", msg!("directive-play")),
    entry("stop", "", "Leaves a lesson, and returns to your own keys.", msg!("directive-stop")),
    entry("say", "TEXT", "Narrates.", msg!("directive-say")),
    entry("ask", "TEXT", "Poses a question that the next reply answers.", msg!("directive-ask")),
    entry("expect", "REPLY", "Checks the last reply.", msg!("directive-expect")),
    entry("expect-part", "TEXT", "Checks that the last reply contains this text.", msg!("directive-expect-part")),
    entry("expect-step", "TEXT", "Checks that a step since the last command or wait says this.", msg!("directive-expect-step")),
    entry("save", "FILE", "Writes what you did as a script; FILE.resp writes the keys for redis-cli --pipe.", msg!("directive-save")),
    entry("snapshot", "FILE", "Saves the screen as .png, .svg or .txt.", msg!("directive-snapshot")),
    entry("format", "VERSION", "Opens a script: the version of this language that it uses.", msg!("directive-format")),
    entry("seed", "N", "Opens a script: the seed of every random choice.", msg!("directive-seed")),
    entry("start", "UNIX-MILLISECONDS", "Opens a script: where its clock starts.", msg!("directive-start")),
];
