//! A sentence for each step, and its line of pseudocode. One file for each structure.

mod bits;
pub mod clients;
pub mod event_loop;
mod expiry;
pub mod geo;
mod hyperloglog;
mod intset;
mod keyspace;
mod listpack;
pub(super) mod order;
mod probing;
mod quicklist;
mod scripting;
mod set;
mod skip_list;
pub mod stream;
mod string;
mod table;
pub mod timers;
mod tracking;

pub use self::keyspace::describe_rank;
use crate::trace::{Event, Label, Panel, Timestamp};
use crate::words::Message;

/// How a step marks a key in every panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// What a variable of the code holds at a step.
#[derive(Clone, Debug, PartialEq)]
pub enum Held {
    /// The node of this key or member. Panels write the variable's name beside it.
    Node(Label),
    /// No node.
    Nil,
    Value(Message),
}

impl From<Label> for Held {
    fn from(key: Label) -> Self {
        Self::Node(key)
    }
}

impl From<Option<Label>> for Held {
    fn from(key: Option<Label>) -> Self {
        key.map_or(Self::Nil, Self::Node)
    }
}

impl From<usize> for Held {
    fn from(number: usize) -> Self {
        Self::Value(Message::verbatim(number.to_string()))
    }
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

/// What is said and shown with a step.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// The panel where the step shows.
    pub panel: Panel,
    /// Its id is the step's id.
    pub sentence: Message,
    /// A listing, whose first line is its name, and the running line among the rest.
    pub code: Option<(Message, usize)>,
    pub variables: Vec<(&'static str, Held)>,
    pub marks: Vec<(Label, Mark)>,
    pub prominence: Prominence,
}

impl Caption {
    pub fn new(panel: Panel, sentence: impl Into<Message>) -> Self {
        Self {
            panel,
            sentence: sentence.into(),
            code: None,
            variables: Vec::new(),
            marks: Vec::new(),
            prominence: Prominence::Step,
        }
    }

    /// Points at a line of pseudocode, counted from 0.
    pub fn at(self, listing: &Message, line: usize) -> Self {
        Self { code: Some((listing.clone(), line)), ..self }
    }

    /// Gives a variable of the listing, such as `node` or `node.next`, its value at this step.
    pub fn holding(mut self, variable: &'static str, value: impl Into<Held>) -> Self {
        self.variables.push((variable, value.into()));
        self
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

pub fn caption_of(event: &Event, now: Timestamp) -> Caption {
    match event {
        Event::Key(event) => keyspace::caption_of(event, now),
        Event::Table(event) => table::caption_of(event),
        Event::Order(event) => order::caption_of(event, now),
        Event::Heap(event) => expiry::caption_of_heap(event, now),
        Event::Deadlines(event) => expiry::caption_of_deadlines(event, now),
        Event::String(event) => string::caption_of(event),
        Event::Bits(event) => bits::caption_of(event),
        Event::HyperLogLog(event) => hyperloglog::caption_of(event),
        Event::Listpack(event) => listpack::caption_of(event),
        Event::Intset(event) => intset::caption_of(event),
        Event::Quicklist(event) => quicklist::caption_of(event),
        Event::Probing(event) => probing::caption_of(event),
        Event::Set(event) => set::caption_of(event),
        Event::SkipList(event) => skip_list::caption_of(event),
        Event::Geo(event) => geo::caption_of(event),
        Event::Log(event) => stream::caption_of_log(event),
        Event::Group(event) => stream::caption_of_group(event),
        Event::Clients(event) => clients::caption_of(event, now),
        Event::Timers(event) => timers::caption_of(event, now),
        Event::Loop(event) => event_loop::caption_of(event),
        Event::Scripting(event) => scripting::caption_of(event),
    }
}
