//! A sentence for each step, and its line of pseudocode. One file for each structure.

mod bits;
mod clients;
mod expiry;
mod geo;
mod hyperloglog;
mod intset;
mod keyspace;
mod listpack;
mod order;
mod probing;
mod quicklist;
mod scripting;
mod set;
mod skip_list;
mod string;
mod table;
pub mod timers;

pub use self::keyspace::describe_rank;
use crate::trace::{Event, Label, Timestamp};

/// How a step marks a key in every panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The one that the step acts on.
    Touched,
    /// The one it is compared with or swapped with.
    Other,
    New,
    Moved,
    Expired,
    Evicted,
}

/// The few lines of pseudocode of one operation.
#[derive(Debug, PartialEq, Eq)]
pub struct Listing {
    pub name: &'static str,
    /// At most 40 columns each, to fit beside a panel.
    pub lines: &'static [&'static str],
}

/// How well a sentence can stand for its whole command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prominence {
    Step,
    Headline,
    /// A waiting client is served, which is what the class is watching for.
    Handover,
    Conversion,
    /// Whatever came before was taken back.
    Refusal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Telling {
    /// The panel where the step shows, as `:view` names it.
    pub panel: &'static str,
    pub sentence: String,
    pub code: Option<(&'static Listing, usize)>,
    pub marks: Vec<(Label, Mark)>,
    pub prominence: Prominence,
}

impl Telling {
    pub fn new(panel: &'static str, sentence: impl Into<String>) -> Self {
        Self {
            panel,
            sentence: sentence.into(),
            code: None,
            marks: Vec::new(),
            prominence: Prominence::Step,
        }
    }

    /// Points at a line of pseudocode, counted from 0.
    pub fn at(self, listing: &'static Listing, line: usize) -> Self {
        Self { code: Some((listing, line)), ..self }
    }

    pub fn marking(mut self, key: Label, mark: Mark) -> Self {
        self.marks.push((key, mark));
        self
    }

    /// The last headline of a film is its summary.
    pub fn headline(self) -> Self {
        Self { prominence: Prominence::Headline, ..self }
    }

    pub fn handover(self) -> Self {
        Self { prominence: Prominence::Handover, ..self }
    }

    /// A change of encoding outranks any headline.
    pub fn conversion(self) -> Self {
        Self { prominence: Prominence::Conversion, ..self }
    }
}

pub fn tell(event: &Event, now: Timestamp) -> Telling {
    match event {
        Event::Key(event) => keyspace::tell(event, now),
        Event::Table(event) => table::tell(event),
        Event::Order(event) => order::tell(event, now),
        Event::Heap(event) => expiry::tell_heap(event, now),
        Event::Deadlines(event) => expiry::tell_deadlines(event, now),
        Event::String(event) => string::tell(event),
        Event::Bits(event) => bits::tell(event),
        Event::HyperLogLog(event) => hyperloglog::tell(event),
        Event::Listpack(event) => listpack::tell(event),
        Event::Intset(event) => intset::tell(event),
        Event::Quicklist(event) => quicklist::tell(event),
        Event::Probing(event) => probing::tell(event),
        Event::Set(event) => set::tell(event),
        Event::SkipList(event) => skip_list::tell(event),
        Event::Geo(event) => geo::tell(event),
        Event::Clients(event) => clients::tell(event, now),
        Event::Timers(event) => timers::tell(event, now),
        Event::Scripting(event) => scripting::tell(event),
    }
}
