//! The limits that end a runaway script.
//!
//! Redis lets a script run for ever, and answers BUSY to everyone else after five seconds. Here
//! a script has a budget of *steps*, so that it ends at the same point on every machine. A step
//! is one Lua instruction; whatever works for longer behind a single instruction (a command, a
//! pattern match, a sort, a long string) pays in steps too.

use std::cell::Cell;
use std::time::{Duration, Instant};

use mlua::Lua;

use super::fault::Fault;
use crate::engine::statistics::timing::LUA_STEP_NANOS;

const MIB: usize = 1 << 20;

/// From a quarter of a second of plain instructions to a few seconds of commands.
pub const STEP_LIMIT: u64 = 100_000_000;
/// A few kinds of work hide behind one instruction and cannot be priced, such as `next` on a large
/// table that was emptied. This last resort for them is the engine's only look at a real clock.
const TIME_LIMIT: Duration = Duration::from_secs(if cfg!(debug_assertions) { 120 } else { 5 });
/// For the script's own strings and tables, and again for its reply.
pub const MEMORY_LIMIT: usize = 64 * MIB;
/// What one script may add to the dataset: a million small keys fit.
pub const GROWTH_LIMIT: usize = 256 * MIB;
/// Deeper than any reply that a client would parse; a table that holds itself gets here at once.
pub const REPLY_DEPTH_LIMIT: usize = 128;
/// A byte of input makes at most about 200 bytes of Lua's, as when each is a table.
const UNGUARDED_BYTES: usize = MEMORY_LIMIT / 1024;

/// Instructions between two looks at the meter. Few, since any of them may double a string.
pub const HOOK_INTERVAL: u32 = 100;
const LOOKS_PER_CLOCK_READING: u32 = 4;
/// What can be copied in about the time of an instruction.
const BYTES_PER_STEP: usize = 16;
/// `a .. b` and `a < b` are one instruction however long the strings are. So every instruction
/// costs a step more for each so many bytes of the longest string that the script has had.
const LONG_STRING_BYTES: usize = 4096;
/// The most memory that an instruction can account for by adding to a table.
const TABLE_BYTES_PER_STEP: u64 = 80;
/// The interpreter's own tables grow by less than this, at moments that depend on earlier
/// scripts. To keep the count repeatable, a smaller allocation is free …
const NOISE_BYTES: usize = MIB / 2;
/// … unless it recurs three times in a row. Then it is paid for in whole units of this size.
const STEADY_BYTES: usize = 8 << 10;
/// Less than that is many small strings, tables or closures, which are slow to make and collect.
/// A loop that pays for nothing else pays this for each MiB of them.
const STEPS_PER_MIB_OF_SCRAPS: u64 = 500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Steps,
    Time,
    Memory,
    Growth,
    ReplySize,
    ReplyDepth,
}

/// What scripts have used. The scripts of one transaction share their limits of steps and time,
/// since nobody else is served between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spent {
    pub steps: u64,
    time: Duration,
}

impl Spent {
    pub fn leaves_nothing_of(self, step_limit: u64) -> bool {
        self.steps >= step_limit || self.time >= TIME_LIMIT
    }
}

#[derive(Debug, Default)]
pub struct Meter {
    /// By the earlier scripts of the same transaction.
    spent_before: Cell<Spent>,
    step_limit: Cell<u64>,
    steps: Cell<u64>,
    /// The steps of all the engine's scripts, without those that depend on the state of Lua's heap.
    pub clock: Cell<u64>,
    first_reading: Cell<Option<Instant>>,
    looks: Cell<u32>,
    longest_string: Cell<usize>,
    heap_at_start: Cell<usize>,
    heap_last_seen: Cell<usize>,
    recent_allocations: Cell<[usize; 2]>,
    collect_at: Cell<usize>,
    steps_at_last_look: Cell<u64>,
    unpaid_scraps: Cell<usize>,
    /// Once set, nothing in the script can catch the error.
    reached: Cell<Option<Limit>>,
}

impl Meter {
    pub fn start(&self, lua: &Lua, step_limit: u64, spent_before: Spent) -> mlua::Result<()> {
        let heap = lua.used_memory();
        self.spent_before.set(spent_before);
        self.step_limit.set(step_limit);
        self.steps.set(0);
        self.first_reading.take();
        self.looks.take();
        self.longest_string.set(0);
        self.heap_at_start.set(heap);
        self.heap_last_seen.set(heap);
        self.collect_at.set(heap + MIB);
        self.recent_allocations.take();
        self.steps_at_last_look.take();
        self.unpaid_scraps.take();
        self.reached.set(None);
        self.guard(lua)
    }

    /// Makes an allocation fail if it would pass the limit.
    fn guard(&self, lua: &Lua) -> mlua::Result<()> {
        lua.set_memory_limit(self.heap_at_start.get() + MEMORY_LIMIT).map(drop)
    }

    /// While an allocation can fail, mlua wraps each one in a protected call, which takes several
    /// times as long. So the guard is taken off for work that cannot come near the limit: making
    /// values out of a few `input_bytes`, when the heap is small. No Lua code may run without it.
    fn unguard_for(&self, lua: &Lua, input_bytes: usize) -> mlua::Result<()> {
        let is_safe = input_bytes <= UNGUARDED_BYTES
            && lua.used_memory() <= self.heap_at_start.get() + MEMORY_LIMIT / 4;
        if is_safe { lua.set_memory_limit(0).map(drop) } else { Ok(()) }
    }

    pub fn reached(&self) -> Option<Limit> {
        self.reached.get()
    }

    pub fn halt(&self, limit: Limit) -> mlua::Error {
        self.reached.set(self.reached().or(Some(limit)));
        Fault::Halted.into()
    }

    pub fn steps_left(&self) -> u64 {
        self.step_limit.get().saturating_sub(self.steps_in_all())
    }

    fn steps_in_all(&self) -> u64 {
        self.spent_before.get().steps.saturating_add(self.steps.get())
    }

    /// By this script and the earlier ones together.
    pub fn spent(&self) -> Spent {
        let own_time = self.first_reading.get().map_or(Duration::ZERO, |first| first.elapsed());
        let steps = self.steps_in_all().min(self.step_limit.get());
        Spent { steps, time: self.spent_before.get().time + own_time }
    }

    pub fn clock_seconds(&self) -> f64 {
        self.clock.get() as f64 * LUA_STEP_NANOS as f64 / 1e9
    }

    pub fn spend(&self, steps: u64) -> mlua::Result<()> {
        self.clock.set(self.clock.get().saturating_add(steps.min(STEP_LIMIT)));
        self.spend_off_the_clock(steps)
    }

    /// For a price that was guessed from the heap, where earlier scripts leave their mark.
    fn spend_off_the_clock(&self, steps: u64) -> mlua::Result<()> {
        let affordable = steps <= self.steps_left() && self.reached().is_none();
        self.steps.set(self.steps.get().saturating_add(steps));
        if affordable { Ok(()) } else { Err(self.halt(Limit::Steps)) }
    }

    pub fn spend_bytes(&self, bytes: usize) -> mlua::Result<()> {
        self.spend((bytes / BYTES_PER_STEP) as u64)
    }

    fn spend_heap_bytes(&self, bytes: usize) -> mlua::Result<()> {
        self.spend_off_the_clock((bytes / BYTES_PER_STEP) as u64)
    }

    /// Pays for a string that is about to be handed to the script.
    pub fn spend_string(&self, bytes: usize) -> mlua::Result<()> {
        self.require_room(bytes)?;
        self.saw_string(bytes);
        self.spend_bytes(bytes)
    }

    /// Holds what is built outside Lua's heap to the same limit.
    pub fn require_room(&self, bytes: usize) -> mlua::Result<()> {
        if bytes > MEMORY_LIMIT { Err(self.halt(Limit::Memory)) } else { Ok(()) }
    }

    fn saw_string(&self, bytes: usize) {
        self.longest_string.set(self.longest_string.get().max(bytes));
    }

    /// Runs a conversion that pays for its own strings, so that the hook does not guess at them.
    pub fn prepaid<T>(
        &self,
        lua: &Lua,
        input_bytes: usize,
        convert: impl FnOnce() -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        let before = lua.used_memory();
        self.unguard_for(lua, input_bytes)?;
        let converted = convert();
        self.guard(lua)?;
        let grown = lua.used_memory().saturating_sub(before);
        self.heap_last_seen.set(self.heap_last_seen.get() + grown);
        converted
    }

    /// The instruction hook.
    pub fn on_interval(&self, lua: &Lua) -> mlua::Result<()> {
        self.check_time()?;
        self.pay_for_scraps(lua)?;
        self.pay_for_allocation(lua)?;
        self.collect_if_due(lua)?;
        self.spend(HOOK_INTERVAL.into())?;
        let surcharge = self.longest_string.get() / LONG_STRING_BYTES;
        self.spend_off_the_clock(u64::from(HOOK_INTERVAL) * surcharge as u64)?;
        self.steps_at_last_look.set(self.steps.get());
        Ok(())
    }

    /// The time runs from the first look, so a short script never reads the clock.
    fn check_time(&self) -> mlua::Result<()> {
        self.looks.set(self.looks.get().wrapping_add(1));
        if !self.looks.get().is_multiple_of(LOOKS_PER_CLOCK_READING) {
            return Ok(());
        }
        self.first_reading.set(self.first_reading.get().or_else(|| Some(Instant::now())));
        if self.spent().time < TIME_LIMIT { Ok(()) } else { Err(self.halt(Limit::Time)) }
    }

    fn pay_for_scraps(&self, lua: &Lua) -> mlua::Result<()> {
        let allocated = lua.used_memory().saturating_sub(self.heap_last_seen.get());
        if allocated >= STEADY_BYTES || self.steps.get() > self.steps_at_last_look.get() {
            return Ok(());
        }
        let scraps = self.unpaid_scraps.get() + allocated;
        self.unpaid_scraps.set(scraps % MIB);
        self.spend_off_the_clock((scraps / MIB) as u64 * STEPS_PER_MIB_OF_SCRAPS)
    }

    /// Only the meter collects garbage, so the heap's growth is exactly what was allocated.
    fn pay_for_allocation(&self, lua: &Lua) -> mlua::Result<()> {
        let heap = lua.used_memory();
        let allocated = heap.saturating_sub(self.heap_last_seen.replace(heap));
        let [earlier, last] = self.recent_allocations.get();
        self.recent_allocations.set([last, allocated]);
        if allocated <= NOISE_BYTES {
            return self
                .spend_heap_bytes(allocated.min(last).min(earlier) / STEADY_BYTES * STEADY_BYTES);
        }
        // What filling tables cannot explain was made by `..`.
        let tables = self.steps.get().saturating_mul(TABLE_BYTES_PER_STEP);
        self.saw_string((allocated as u64).saturating_sub(tables) as usize);
        self.spend_heap_bytes(allocated)
    }

    /// Collects when the heap has doubled, or has gone half the way to the limit. Lua 5.1 does not
    /// collect when an allocation fails, so whatever may allocate much calls this first.
    pub fn collect_if_due(&self, lua: &Lua) -> mlua::Result<()> {
        if lua.used_memory() <= self.collect_at.get() {
            return Ok(());
        }
        // Collecting hides what was allocated since the last look.
        if lua.used_memory() > self.heap_last_seen.get() {
            self.pay_for_allocation(lua)?;
        }
        collect_garbage(lua)?;
        let heap = lua.used_memory();
        let live = heap.saturating_sub(self.heap_at_start.get());
        let room = MEMORY_LIMIT.saturating_sub(live);
        self.collect_at.set(heap + live.min(room / 2).max(MIB));
        self.heap_last_seen.set(heap);
        self.spend_heap_bytes(live / MIB * MIB)
    }

    pub fn describe(&self, limit: Limit) -> String {
        let (memory, growth) = (MEMORY_LIMIT / MIB, GROWTH_LIMIT / MIB);
        let is_first = self.spent_before.get() == Spent::default();
        let who = if is_first { "it" } else { "the scripts of this transaction" };
        match limit {
            Limit::Steps => format!("{who} took more than {} steps", self.step_limit.get()),
            Limit::Time => format!("{who} ran for more than {} seconds", TIME_LIMIT.as_secs()),
            Limit::Memory => format!("it used more than {memory} MiB of memory"),
            Limit::Growth => format!("it added more than {growth} MiB of data"),
            Limit::ReplySize => format!("its reply is larger than {memory} MiB"),
            Limit::ReplyDepth => {
                format!("its reply contains itself, or nests more than {REPLY_DEPTH_LIMIT} deep")
            }
        }
    }
}

/// A full collection, which leaves the automatic collector off.
pub fn collect_garbage(lua: &Lua) -> mlua::Result<()> {
    let collected = lua.gc_collect();
    lua.gc_stop();
    collected
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_with_steps_left_is_stopped_once_it_is_overdue() {
        let (meter, lua) = (Meter::default(), Lua::new());
        meter.start(&lua, STEP_LIMIT, Spent::default()).unwrap();
        assert!((0..100).all(|_| meter.on_interval(&lua).is_ok()));
        meter.spent_before.set(Spent { steps: 0, time: TIME_LIMIT });
        assert!((0..LOOKS_PER_CLOCK_READING).any(|_| meter.on_interval(&lua).is_err()));
        assert_eq!(meter.reached(), Some(Limit::Time));
    }
}
