use std::sync::Arc;

use super::{Event, Label, Scene, Window};

/// One event, and the windows of the structures it changed or looked at.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub event: Event,
    pub windows: Vec<Arc<Window>>,
    pub subject: Option<Subject>,
    pub depth: Depth,
    pub engine: EngineId,
}

/// One of a world's engines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EngineId(pub usize);

impl EngineId {
    /// The one that the prompt talks to.
    pub const MAIN: Self = Self(0);
}

/// How closely a step looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Main,
    /// One pointer write on the way to the next main step. It is shown while its panel is large.
    Pointer,
}

/// The key being worked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    pub key: Label,
    pub database: usize,
    /// The type and encoding of its value, once it is known to have one.
    pub holds: Option<(&'static str, &'static str)>,
}

/// A unit of counted work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Two keys, elements or deadlines were compared.
    Compared,
    Swapped,
    /// A key or element went to another place.
    Moved,
    /// A link of a chain or list was assigned.
    PointerWritten,
    /// A key, bucket or element was looked at in passing.
    Visited,
}

impl Work {
    pub const ALL: [Self; 5] =
        [Self::Compared, Self::Swapped, Self::Moved, Self::PointerWritten, Self::Visited];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost([u64; Work::ALL.len()]);

impl Cost {
    pub fn add(&mut self, work: Work, amount: u64) {
        self.0[work as usize] += amount;
    }

    pub fn of(&self, work: Work) -> u64 {
        self.0[work as usize]
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

/// A count that needs a scan: exact for a small keyspace, estimated beyond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Exact(usize),
    Estimate(usize),
}

/// How far a sampled victim was from the one that an exact policy would have chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    /// Keys that deserved eviction more.
    pub better_victims: Figure,
    pub candidates: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Deleted,
    Expired,
    Evicted,
}

/// A key that left the keyspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Departure {
    pub key: Label,
    pub reason: Reason,
    pub rank: Option<Rank>,
}

/// What a tracer collected.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// Main steps past the limit.
    pub omitted: u64,
    pub cost: Cost,
    /// The first few keys that left.
    pub departures: Vec<Departure>,
    pub(super) departed: [u64; 3],
    /// The key that was worked on last.
    pub subject: Option<Subject>,
}

impl Trace {
    /// How many keys left for this reason, named in `departures` or not.
    pub fn departed(&self, reason: Reason) -> u64 {
        self.departed[reason as usize]
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.steps.iter().map(|step| &step.event)
    }

    pub fn windows(&self) -> impl DoubleEndedIterator<Item = &Arc<Window>> {
        self.steps.iter().flat_map(|step| &step.windows)
    }
}

/// One command or tick, from the scene before it to the scene after.
#[derive(Clone, Debug, PartialEq)]
pub struct Film {
    pub before: Scene,
    pub trace: Trace,
    pub after: Scene,
}

impl Film {
    /// The scene before, overlaid with each structure's latest window up to step `index`.
    /// One past the last step is the scene after.
    pub fn scene_at(&self, index: usize) -> Scene {
        let Some(steps) = self.trace.steps.get(..=index) else {
            return self.after.clone();
        };
        let mut scene = self.before.clone();
        for step in steps.iter().filter(|step| step.engine == self.before.engine) {
            scene.turn_to(step.subject);
            step.windows.iter().for_each(|window| scene.show(Arc::clone(window)));
        }
        scene
    }

    pub fn bytes(&self) -> usize {
        let windows = self.trace.windows().chain(self.before.windows()).chain(self.after.windows());
        size_of::<Self>()
            + size_of_val(&*self.trace.steps)
            + size_of_val(&*self.trace.departures)
            + windows.map(|window| window.bytes()).sum::<usize>()
    }
}
