use std::sync::Arc;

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
    Loop,
    Keys,
    Entry,
}

impl Slot {
    pub const COUNT: usize = Self::Entry as usize + 1;
}

/// Everything that the panels draw at one instant.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The engine whose structures these are.
    pub engine: EngineId,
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
