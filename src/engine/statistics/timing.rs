//! How long a command took.
//!
//! The engine has no clock. `serve` lends it a stopwatch, since nothing there is ever replayed.
//! Everywhere else a replay must give the same replies, so a command's counted work is priced
//! instead, and every reply that holds such a time says that it is modelled.

use super::Caller;
use crate::engine::command::{Bound, Class, Command};
use crate::engine::settings::USUAL_SLOW_MICROSECONDS;
use crate::engine::{ClientId, Engine};
use crate::trace::{Timestamp, Tracer};

/// The prices are round numbers of about the right size, and `docs/event-loop.md` states them.
const COMMAND_NANOS: u64 = 500;
/// A comparison, a pointer write, a key looked at: whatever the structures count.
const WORK_NANOS: u64 = 100;
const FREED_BYTE_NANOS: u64 = 1;
/// Also what a step takes by `os.clock`.
pub(in crate::engine) const LUA_STEP_NANOS: u64 = 10;

/// Reading a stopwatch twice costs a third of a pipelined GET. So in each millisecond only the
/// first few quick commands are all timed, and of the rest one in [`SAMPLE_EVERY`].
const ALL_TIMED_PER_MS: u32 = 32;
/// A prime, so that it does not fall into step with the cycle of a pipeline.
const SAMPLE_EVERY: u32 = 127;

#[derive(Clone, Copy, Debug, Default)]
pub enum Timing {
    /// For an engine that nobody asks about time, as in an experiment.
    #[default]
    None,
    Modelled,
    /// By a stopwatch that gives nanoseconds since any fixed instant.
    Measured(fn() -> u64),
}

impl Timing {
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Modelled => "modelled",
            Self::Measured(_) => "measured",
        }
    }
}

/// One stopwatch is as good as another.
impl PartialEq for Timing {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

/// The modelled time of a command that did this much counted work, and freed these bytes.
pub fn modelled_nanos(words: &[&[u8]], work: u64, freed_bytes: usize) -> u64 {
    let freed_bytes = if frees_elsewhere(words) { 0 } else { freed_bytes as u64 };
    COMMAND_NANOS + WORK_NANOS * work + FREED_BYTE_NANOS * freed_bytes
}

/// Redis hands what these commands remove to a background thread.
fn frees_elsewhere(words: &[&[u8]]) -> bool {
    let is = |word: &[u8], name: &str| word.eq_ignore_ascii_case(name.as_bytes());
    match *words {
        [name, how] if is(name, "FLUSHALL") || is(name, "FLUSHDB") => is(how, "ASYNC"),
        [name, ..] => is(name, "UNLINK"),
        [] => false,
    }
}

/// Whether its own work is small, however large the data is.
#[inline]
fn is_quick(command: &Command) -> bool {
    command.class.bound() <= Bound::LogN
        && !matches!(command.class, Class::Delete | Class::Batch | Class::Reconfigure)
}

/// Chooses the quick commands that are timed in a flood.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sampler {
    millisecond: Timestamp,
    timed: u32,
    /// Since the latest sample.
    passed_over: u32,
    has_sampled: bool,
}

impl Sampler {
    /// How many commands this one's time stands for; `None` if it is not to be timed.
    #[inline]
    fn weight(&mut self, now: Timestamp) -> Option<u32> {
        if now != self.millisecond {
            (self.millisecond, self.timed) = (now, 0);
        }
        if self.timed < ALL_TIMED_PER_MS {
            self.timed += 1;
            return Some(1);
        }
        self.has_sampled = true;
        self.passed_over += 1;
        (self.passed_over == SAMPLE_EVERY).then(|| std::mem::take(&mut self.passed_over))
    }
}

/// The readings before a command.
pub(in crate::engine) enum Start {
    Measured { stopwatch: fn() -> u64, nanos: u64, weight: u32 },
    Modelled { work: u64, entry_bytes: usize, lua_steps: u64 },
}

impl Engine {
    /// Makes a new engine time its commands.
    pub fn timed(mut self, timing: Timing) -> Self {
        self.statistics.timing = timing;
        self
    }

    /// What the reader of the commands' total times should know about them, if anything.
    pub(in crate::engine) fn caveat_on_times(&self) -> Option<&'static str> {
        match self.statistics.timing {
            Timing::None => Some("this engine does not time its commands"),
            Timing::Modelled => Some("these times are modelled from counted work, not measured"),
            Timing::Measured(_) => (self.statistics.sampler.has_sampled)
                .then_some("the times of quick commands are estimated from samples"),
        }
    }

    /// A model needs the work counted, also when nobody watches.
    #[inline]
    pub(in crate::engine) fn needs_tally(&self, tracer: &Tracer) -> bool {
        matches!(self.statistics.timing, Timing::Modelled) && !tracer.is_counting()
    }

    #[inline]
    pub(in crate::engine) fn start_timing(
        &mut self,
        command: &Command,
        tracer: &Tracer,
    ) -> Option<Start> {
        match self.statistics.timing {
            Timing::None => None,
            Timing::Modelled => Some(Start::Modelled {
                work: tracer.counted(),
                entry_bytes: self.keyspace.entry_bytes(),
                lua_steps: self.scripts.steps_spent(),
            }),
            Timing::Measured(stopwatch) => {
                // Whoever lowers the threshold wants to see every command that passes it.
                let threshold = self.keyspace.settings().slow_microseconds;
                let may_sample =
                    is_quick(command) && !(0..USUAL_SLOW_MICROSECONDS).contains(&threshold);
                let weight = if may_sample {
                    self.statistics.sampler.weight(self.keyspace.now())?
                } else {
                    1
                };
                Some(Start::Measured { stopwatch, nanos: stopwatch(), weight })
            }
        }
    }

    #[inline(never)]
    pub(in crate::engine) fn finish_timing(
        &mut self,
        start: Start,
        (client, caller): (ClientId, Caller),
        command: &'static Command,
        args: &[&[u8]],
        tracer: &Tracer,
    ) {
        let (nanos, weight) = match start {
            Start::Measured { stopwatch, nanos, weight } => {
                (stopwatch().saturating_sub(nanos), weight)
            }
            Start::Modelled { work, entry_bytes, lua_steps } => {
                let freed_bytes = entry_bytes.saturating_sub(self.keyspace.entry_bytes());
                let in_lua = LUA_STEP_NANOS * self.scripts.steps_spent().saturating_sub(lua_steps);
                let work = tracer.counted().saturating_sub(work);
                (modelled_nanos(args, work, freed_bytes) + in_lua, 1)
            }
        };
        self.statistics.counts_of(command).nanos += nanos * u64::from(weight);
        self.log_if_slow(nanos / 1000, (client, caller), command, args);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_stand_for_all_the_commands_of_a_flood_and_cost_few_readings() {
        let mut sampler = Sampler::default();
        let commands = (0..100_000).map(|count| Timestamp(1 + count / 4000));
        let weights: Vec<u32> = commands.filter_map(|now| sampler.weight(now)).collect();
        assert_eq!(weights.iter().sum::<u32>() + sampler.passed_over, 100_000);
        assert!(weights.len() < 2000, "{}", weights.len());
        assert_eq!(sampler.weight(Timestamp(99)), Some(1));
    }
}
