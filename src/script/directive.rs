//! What a directive can ask for, and the table that help and completion come from.

use std::fmt;
use std::ops::RangeInclusive;

use super::amounts::{TtlRange, spell_duration};
use super::filter::FilterPlan;
use super::locking::LockOrder;
use super::network::Replay;
use super::split::SplitPlan;
use super::staging::StageOrder;
use super::teaching::{Part, Steer};
pub use super::view::View;
use crate::engine::{Preset, TICK_MS};
use crate::structures::bytes::Bytes;
use crate::trace::{Panel, Timestamp};
use crate::words::{Language, Message, Prose, msg};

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
    /// A chapter of the open key's story, or the chosen one.
    Visit(Option<usize>),
    Clear,
    Quit,
    Fill(Fill),
    Wait(i64),
    Pause,
    Resume,
    Speed(f64),
    Step(Stride),
    Back(Stride),
    /// A command's number; `None` is the newest folded line.
    Open(Option<u64>),
    /// `None` turns it off.
    Filter(Option<FilterPlan>),
    Present,
    /// Milliseconds per step, or off.
    Slow(Option<i64>),
    Undo,
    Branch,
    Say(Prose),
    Ask(Prose),
    /// The words of the line above, in this language.
    Translation(Language, String),
    /// `None` asks which it is.
    Language(Option<Language>),
    Teach(Part),
    Steer(Steer),
    Expect(Expectation, String),
    Save(String),
    Snapshot(String),
    Play(String),
    Stop,
    Preset(Preset),
    /// `None` ends a split.
    Split(Option<SplitPlan>),
    Traffic(Option<TrafficPlan>),
    Client(String),
    Locking(LockOrder),
    Staging(StageOrder),
    /// A line of a capture or of a MONITOR log.
    Replay(Replay),
    Format(u64),
    Seed(u64),
    Start(Timestamp),
}

impl Directive {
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
    /// These two check the second engine of a split.
    SecondReply,
    SecondStep,
}

impl Expectation {
    pub fn directive(self) -> &'static str {
        match self {
            Self::Reply => "expect",
            Self::PartOfReply => "expect-part",
            Self::Step => "expect-step",
            Self::SecondReply => "expect-second",
            Self::SecondStep => "expect-second-step",
        }
    }

    pub fn is_of_a_step(self) -> bool {
        matches!(self, Self::Step | Self::SecondStep)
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
    /// How long the origin takes to answer a miss. With none, a miss is refilled at once.
    pub origin_ms: Option<i64>,
    /// The lease of the rebuild lock.
    pub lock_ms: Option<i64>,
}

impl TrafficPlan {
    pub const MAX_KEYS: usize = 1_000_000;
    /// A tick's share must take only a few milliseconds.
    pub const MAX_PER_SECOND: usize = 20_000;
    /// For the origin and the lock. The traffic acts only on ticks.
    pub const DELAYS_MS: RangeInclusive<i64> = TICK_MS..=60_000;
}

impl fmt::Display for TrafficPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ":traffic {} keys {} rate {}", self.pattern.name(), self.keys, self.per_second)?;
        self.ttl.map_or(Ok(()), |ttl| write!(f, " ttl {ttl}"))?;
        self.origin_ms.map_or(Ok(()), |ms| write!(f, " origin {}", spell_duration(ms)))?;
        self.lock_ms.map_or(Ok(()), |ms| write!(f, " lock {}", spell_duration(ms)))
    }
}

pub struct DirectiveEntry {
    pub name: &'static str,
    pub syntax: &'static str,
    pub help: Message,
}

const fn entry(name: &'static str, syntax: &'static str, help: Message) -> DirectiveEntry {
    DirectiveEntry { name, syntax, help }
}

#[rustfmt::skip]
pub const DIRECTIVES: &[DirectiveEntry] = &[
    entry("help", "[topic]", msg!("directive-help")),
    entry("view", "PANEL|all [PANEL]", msg!("directive-view")),
    entry("inspect", "KEY", msg!("directive-inspect")),
    entry("moment", "[N]", msg!("directive-visit")),
    entry("scroll", "PANEL|all up|down [ROWS]", msg!("directive-scroll")),
    entry("fill", "N [PREFIX] [ttl 5s..60s]", msg!("directive-fill")),
    entry("wait", "DURATION", msg!("directive-wait")),
    entry("pause", "", msg!("directive-pause")),
    entry("resume", "", msg!("directive-resume")),
    entry("speed", "FACTOR", msg!("directive-speed")),
    entry("back", "[N|command]", msg!("directive-back")),
    entry("step", "[N|command]", msg!("directive-step")),
    entry("open", "[NUMBER]", msg!("directive-open")),
    entry("filter", "[key PATTERN] [client NAME] [command NAME] [errors|misses|evictions|off]", msg!("directive-filter")),
    entry("now", "", msg!("directive-now")),
    entry("slow", "on|off|DURATION", msg!("directive-slow")),
    entry("undo", "", msg!("directive-undo")),
    entry("branch", "", msg!("directive-branch")),
    entry("preset", "textbook|redis", msg!("directive-preset")),
    entry("split", "textbook|redis|off|SETTING [VALUE ...]", msg!("directive-split")),
    entry("traffic", "zipf|scan|loop|off [keys N] [rate N] [ttl 5s..60s] [origin 1s] [lock 2s]", msg!("directive-traffic")),
    entry("client", "NAME", msg!("directive-client")),
    entry("stage", "NAME|off [every 5ms] [times N] [pipeline N] [COMMAND|off]", msg!("directive-stage")),
    entry("round-trip", "DURATION", msg!("directive-round-trip")),
    entry("lock", "NAME [NAME ...] [lease 5s] [wait 10s] [fair|multi|redlock]", msg!("directive-lock")),
    entry("unlock", "NAME [NAME ...]", msg!("directive-unlock")),
    entry("crash", "", msg!("directive-crash")),
    entry("redlock", "stop|start|restart ENGINE [ENGINE ...]", msg!("directive-redlock")),
    entry("lang", "[en|ko]", msg!("directive-lang")),
    entry("lessons", "", msg!("directive-lessons")),
    entry("play", "LESSON|FILE", msg!("directive-play")),
    entry("stop", "", msg!("directive-stop")),
    entry("goto", "[BEAT|SECTION]", msg!("directive-goto")),
    entry("hint", "[TEXT]", msg!("directive-hint")),
    entry("retry", "", msg!("directive-retry")),
    entry("solution", "[LINE]", msg!("directive-solution")),
    entry("section", "TITLE", msg!("directive-section")),
    entry("say", "TEXT", msg!("directive-say")),
    entry("ask", "TEXT", msg!("directive-ask")),
    entry("choices", "A | B [| C ...]", msg!("directive-choices")),
    entry("answer", "reply|members|victim|evicted|expired|heap|lru|bucket|chain|is [KEY|TEXT]", msg!("directive-answer")),
    entry("task", "TEXT", msg!("directive-task")),
    entry("limit", "N", msg!("directive-limit")),
    entry("then", "LINE", msg!("directive-then")),
    entry("goal", "COMMAND =|!=|<|<=|>|>= REPLY", msg!("directive-goal")),
    entry("ko", "TEXT", msg!("directive-ko")),
    entry("en", "TEXT", msg!("directive-en")),
    entry("expect", "REPLY", msg!("directive-expect")),
    entry("expect-part", "TEXT", msg!("directive-expect-part")),
    entry("expect-step", "ID|TEXT", msg!("directive-expect-step")),
    entry("expect-second", "REPLY", msg!("directive-expect-second")),
    entry("expect-second-step", "ID|TEXT", msg!("directive-expect-second-step")),
    entry("save", "FILE", msg!("directive-save")),
    entry("snapshot", "FILE", msg!("directive-snapshot")),
    entry("format", "VERSION", msg!("directive-format")),
    entry("seed", "N", msg!("directive-seed")),
    entry("start", "UNIX-MILLISECONDS", msg!("directive-start")),
];
