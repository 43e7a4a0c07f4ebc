use std::sync::Arc;

use super::table::{Role, TableWindow};
use super::*;

/// A place in the scene. Mechanisms that stand in for one another share a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Buckets,
    Order,
    Expiry,
    Memory,
    Value,
    Clients,
    Timers,
    Traffic,
}

impl Slot {
    pub const COUNT: usize = Self::Traffic as usize + 1;
}

macro_rules! windows {
    ($($variant:ident($window:ty) in $slot:ident,)*) => {
        /// A bounded description of one structure at one instant.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Window {
            $($variant(Box<$window>),)*
        }

        impl Window {
            pub fn slot(&self) -> Slot {
                match self {
                    Self::Table(table) if table.role == Role::Value => Slot::Value,
                    $(Self::$variant(_) => Slot::$slot,)*
                }
            }

            /// The memory it holds, for the history's budget.
            pub fn bytes(&self) -> usize {
                match self {
                    $(Self::$variant(window) => size_of::<$window>() + window.owned_bytes(),)*
                }
            }
        }

        $(impl From<$window> for Window {
            fn from(window: $window) -> Self {
                Self::$variant(Box::new(window))
            }
        })*
    };
}

windows! {
    Table(TableWindow) in Buckets,
    List(order::ListWindow) in Order,
    Frequency(order::FrequencyWindow) in Order,
    Pool(order::PoolWindow) in Order,
    Heap(expiry::HeapWindow) in Expiry,
    Deadlines(expiry::DeadlinesWindow) in Expiry,
    Memory(keyspace::MemoryWindow) in Memory,
    String(string::StringWindow) in Value,
    Bits(bits::BitsWindow) in Value,
    HyperLogLog(hyperloglog::HyperLogLogWindow) in Value,
    Listpack(listpack::ListpackWindow) in Value,
    Intset(intset::IntsetWindow) in Value,
    Quicklist(quicklist::QuicklistWindow) in Value,
    Probing(probing::ProbingWindow) in Value,
    SkipList(skip_list::SkipListWindow) in Value,
    Geo(geo::GeoWindow) in Value,
    Clients(clients::ClientsWindow) in Clients,
    Timers(timers::TimersWindow) in Timers,
    Traffic(traffic::TrafficWindow) in Traffic,
}

/// Everything that the panels draw at one instant.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub now: Timestamp,
    /// The database whose buckets are shown.
    pub database: usize,
    pub subject: Option<Subject>,
    windows: [Option<Arc<Window>>; Slot::COUNT],
}

impl Scene {
    pub fn at(now: Timestamp) -> Self {
        Self { now, ..Self::default() }
    }

    pub fn show(&mut self, window: impl Into<Arc<Window>>) {
        let window = window.into();
        let slot = window.slot();
        self.windows[slot as usize] = Some(window);
    }

    /// Changes the subject. The value of another key must not appear under the new name.
    pub fn turn_to(&mut self, subject: Option<Subject>) {
        let Some(subject) = subject else { return };
        let same_key = self
            .subject
            .is_some_and(|old| (old.key, old.database) == (subject.key, subject.database));
        if !same_key {
            self.windows[Slot::Value as usize] = None;
        }
        if !same_key || subject.holds.is_some() {
            self.subject = Some(subject);
        }
        self.database = subject.database;
    }

    pub fn window(&self, slot: Slot) -> Option<&Window> {
        self.windows[slot as usize].as_deref()
    }

    pub fn windows(&self) -> impl Iterator<Item = &Arc<Window>> {
        self.windows.iter().flatten()
    }

    pub fn memory(&self) -> Option<&keyspace::MemoryWindow> {
        match self.window(Slot::Memory)? {
            Window::Memory(memory) => Some(memory),
            _ => None,
        }
    }
}
