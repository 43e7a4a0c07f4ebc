//! A hierarchical timing wheel: timers sorted the way an odometer counts.
//!
//! **Idea.** Time is counted in ticks, and each decimal digit of the count has a *level* of ten
//! slots, with a hand on the current digit. A timer goes to the level of the highest digit in
//! which its due time differs from now, into that digit's slot. At tick 120, a timer for tick 347
//! goes to slot 3 of the hundreds. When that hand gets there, at 300, the timer *cascades* to
//! slot 4 of the tens; at 340 to slot 7 of the ones; and at 347 it fires.
//!
//! **Invariant.** Every timer lies ahead of its level's hand, and shares all higher digits with
//! now. So whatever is on a lower level is due before anything on a higher one.
//!
//! **Cost.** O(1) to insert or cancel: a slot is a doubly linked list, and no timer is compared
//! with another. A timer cascades at most once a level, and most are cancelled first. Each level
//! keeps a bit for each occupied slot, so the hands jump over any stretch of empty ones.

#[cfg(test)]
mod tests;

use super::arena::{Arena, Id};
use crate::trace::timers::{
    Place, SLOTS, SlotWindow, TICK_MS, Task, Timer, TimersEvent, TimersWindow, Turn, WheelWindow,
};
use crate::trace::{Timestamp, Tracer, Work};

/// The digits in the largest count of ticks that a [`Timestamp`] can hold, so nothing overflows.
const LEVELS: usize = 17;
/// A window always has the levels that a 30 s lease uses.
const LEVELS_SHOWN: usize = 3;
/// Timers that a window names in each slot; the rest are counted.
const TIMERS_SHOWN: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
struct Node {
    task: Task,
    due_tick: u64,
    place: Place,
    previous: Option<Id>,
    next: Option<Id>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Slot {
    first: Option<Id>,
    last: Option<Id>,
    len: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Level {
    slots: [Slot; SLOTS],
    /// Bit `n` is set while slot `n` holds a timer.
    occupied: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TimingWheel {
    nodes: Arena<Node>,
    levels: [Level; LEVELS],
    origin: Timestamp,
    /// Ticks since the origin.
    hand: u64,
}

/// Where steps go. The wheel shares a panel, so its owner puts each window in a `frame`.
#[derive(Clone, Copy)]
pub struct Watcher<'a> {
    pub tracer: &'a Tracer,
    pub frame: &'a dyn Fn(WheelWindow) -> TimersWindow,
}

/// What one slot of `level` stands for.
fn ticks_per_slot(level: usize) -> u64 {
    (SLOTS as u64).pow(level as u32)
}

fn digit(tick: u64, level: usize) -> usize {
    (tick / ticks_per_slot(level)) as usize % SLOTS
}

impl TimingWheel {
    pub fn new(now: Timestamp) -> Self {
        let origin = now.plus_ms(-now.0.rem_euclid(TICK_MS));
        Self { nodes: Arena::default(), levels: Default::default(), origin, hand: 0 }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Sets a timer for the first tick that is not before `due`, and at least the next one.
    /// Its id is good until it fires or is cancelled.
    pub fn insert(&mut self, task: Task, due: Timestamp, now: Timestamp, watcher: Watcher) -> Id {
        self.hand = self.hand_at(now);
        let due_tick = self.tick_at(due.plus_ms(TICK_MS - 1)).max(self.tick_at(now) + 1);
        let id = self.nodes.insert(Node { task, due_tick, ..Node::default() });
        self.link(id);
        self.report(&self.nodes[id], Turn::Inserted, watcher);
        id
    }

    pub fn cancel(&mut self, id: Id, now: Timestamp, watcher: Watcher) {
        self.hand = self.hand_at(now);
        self.take(id, Turn::Cancelled, watcher);
    }

    /// Turns the hands towards `now`, and stops at the first timer to fire. Timers of one tick
    /// fire in the order they were set.
    pub fn pop_due(&mut self, now: Timestamp, watcher: Watcher) -> Option<(Id, Task)> {
        while let Some((tick, place)) = self.next_stop().filter(|stop| stop.0 <= self.tick_at(now))
        {
            self.hand = tick;
            if place.level == 0 {
                let id = self.slot(place).first?;
                return Some((id, self.take(id, Turn::Fired, watcher)));
            }
            while let Some(id) = self.slot(place).first {
                self.unlink(id);
                self.link(id);
                self.report(&self.nodes[id], Turn::Cascaded { from: place }, watcher);
            }
        }
        None
    }

    /// When a hand next reaches an occupied slot, to fire it or to cascade it.
    pub fn next_work(&self) -> Option<Timestamp> {
        self.next_stop().map(|(tick, _)| self.time_of(tick))
    }

    fn next_stop(&self) -> Option<(u64, Place)> {
        let level = self.levels.iter().position(|level| level.occupied != 0)?;
        let slot = self.levels[level].occupied.trailing_zeros() as usize;
        let start_of_turn = self.hand - self.hand % ticks_per_slot(level + 1);
        Some((start_of_turn + slot as u64 * ticks_per_slot(level), Place { level, slot }))
    }

    /// As far towards `now` as the hands get without reaching a timer.
    fn hand_at(&self, now: Timestamp) -> u64 {
        let before_stop = self.next_stop().map_or(u64::MAX, |(tick, _)| tick - 1);
        self.tick_at(now).min(before_stop).max(self.hand)
    }

    fn place_for(&self, due_tick: u64) -> Place {
        let differs = |&level: &usize| digit(due_tick, level) != digit(self.hand, level);
        let level = (0..LEVELS).rfind(differs).unwrap_or(0);
        Place { level, slot: digit(due_tick, level) }
    }

    /// Appends a timer to the slot that it belongs in now.
    fn link(&mut self, id: Id) {
        let place = self.place_for(self.nodes[id].due_tick);
        let level = &mut self.levels[place.level];
        let slot = &mut level.slots[place.slot];
        let previous = slot.last.replace(id);
        match previous {
            Some(previous) => self.nodes[previous].next = Some(id),
            None => slot.first = Some(id),
        }
        slot.len += 1;
        level.occupied |= 1 << place.slot;
        self.nodes[id] = Node { place, previous, next: None, ..self.nodes[id] };
    }

    fn unlink(&mut self, id: Id) {
        let Node { place, previous, next, .. } = self.nodes[id];
        let level = &mut self.levels[place.level];
        let slot = &mut level.slots[place.slot];
        match previous {
            Some(previous) => self.nodes[previous].next = next,
            None => slot.first = next,
        }
        match next {
            Some(next) => self.nodes[next].previous = previous,
            None => slot.last = previous,
        }
        slot.len -= 1;
        if slot.len == 0 {
            level.occupied &= !(1 << place.slot);
        }
    }

    fn take(&mut self, id: Id, turn: Turn, watcher: Watcher) -> Task {
        self.unlink(id);
        let node = self.nodes.remove(id);
        self.report(&node, turn, watcher);
        node.task
    }

    fn slot(&self, place: Place) -> &Slot {
        &self.levels[place.level].slots[place.slot]
    }

    fn tick_at(&self, time: Timestamp) -> u64 {
        (time.ms_since(self.origin).max(0) / TICK_MS) as u64
    }

    fn time_of(&self, tick: u64) -> Timestamp {
        self.origin.plus_ms((tick as i64).saturating_mul(TICK_MS))
    }

    fn timer(&self, node: &Node) -> Timer {
        Timer { task: node.task, due: self.time_of(node.due_tick) }
    }

    pub fn window(&self, now: Timestamp) -> WheelWindow {
        let in_use =
            self.levels.iter().rposition(|level| level.occupied != 0).map_or(0, |top| top + 1);
        let describe = |slot: Slot| {
            let ids = std::iter::successors(slot.first, |&id| self.nodes[id].next);
            let first = ids.take(TIMERS_SHOWN).map(|id| self.timer(&self.nodes[id])).collect();
            SlotWindow { len: slot.len, first }
        };
        let levels = self.levels.iter().take(in_use.max(LEVELS_SHOWN));
        let levels = levels.map(|level| level.slots.map(describe)).collect();
        WheelWindow { origin: self.origin, hand: self.hand_at(now), len: self.len(), levels }
    }

    fn report(&self, node: &Node, turn: Turn, watcher: Watcher) {
        watcher.tracer.count(Work::PointerWritten, 1);
        watcher.tracer.step(|| {
            let event = TimersEvent::Wheel { timer: self.timer(node), place: node.place, turn };
            (event, (watcher.frame)(self.window(self.time_of(self.hand))))
        });
    }
}
