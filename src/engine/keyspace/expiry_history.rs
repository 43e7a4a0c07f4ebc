//! The dead keys and the sampling work of recent ticks, for a chart.
//!
//! To count the dead keys at each tick would cost far more than the tick does. But a key that is
//! deleted shows how long it was dead, from its deadline until now. So each deletion notes those
//! two ticks, and the counts are added up only when somebody looks.

use std::collections::VecDeque;

use crate::engine::TICK_MS;
use crate::trace::Timestamp;
use crate::trace::expiry::{ExpiryChart, ExpiryColumn};

const MOST_COLUMNS: usize = 100;
const TICKS_PER_COLUMN: [usize; 4] = [1, 2, 5, 10];
const TICKS_KEPT: usize = 1000;
/// With fewer dead keys than this at any one time, the keys themselves say more than a chart.
const FEWEST_CHARTED: u32 = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Tick {
    looked_at: u32,
    /// Deleted keys that were dead for the first time as this tick began.
    first_dead: u32,
    /// Deleted keys that were dead for the last time as this tick began.
    last_dead: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ExpiryHistory {
    /// The number of the oldest tick, counted from the clock's zero.
    first: i64,
    ticks: VecDeque<Tick>,
}

fn latest_tick(now: Timestamp) -> i64 {
    now.0.div_euclid(TICK_MS)
}

fn first_tick_from(deadline: Timestamp) -> i64 {
    latest_tick(deadline.plus_ms(TICK_MS - 1))
}

impl ExpiryHistory {
    /// The chart begins with the first deadline that is set, even if no tick has work to do.
    pub fn note_deadline_set(&mut self, now: Timestamp) {
        self.reach(now);
    }

    /// Makes the history reach to `now`, and returns that tick.
    fn reach(&mut self, now: Timestamp) -> Option<&mut Tick> {
        let latest = latest_tick(now);
        let oldest = latest + 1 - TICKS_KEPT as i64;
        if self.ticks.is_empty() {
            self.first = latest;
        } else if oldest > self.first {
            self.ticks.drain(..self.ticks.len().min((oldest - self.first) as usize));
            self.first = oldest;
        }
        self.ticks.resize((latest + 1 - self.first).max(0) as usize, Tick::default());
        self.ticks.back_mut()
    }

    pub fn note_round(&mut self, keys: usize, now: Timestamp) {
        if let Some(tick) = self.reach(now) {
            tick.looked_at += keys as u32;
        }
    }

    pub fn note_deletion(&mut self, deadline: Timestamp, now: Timestamp) {
        self.note_dead(deadline, 1, now);
    }

    fn note_dead(&mut self, deadline: Timestamp, keys: u32, now: Timestamp) {
        if deadline > now || first_tick_from(deadline) > latest_tick(now) {
            return;
        }
        if let Some(tick) = self.reach(now) {
            tick.last_dead += keys;
        }
        let index = usize::try_from(first_tick_from(deadline) - self.first).ok();
        if let Some(tick) = index.and_then(|index| self.ticks.get_mut(index)) {
            tick.first_dead += keys;
        }
    }

    /// `surveyed` has the deadlines of all or some of the `present` keys that have a TTL.
    pub fn chart(
        &self,
        surveyed: &[Timestamp],
        present: usize,
        now: Timestamp,
    ) -> Option<ExpiryChart> {
        let mut history = self.clone();
        history.reach(now);
        let due = || surveyed.iter().copied().filter(|&deadline| deadline <= now);
        let stand_for = |keys: usize| (keys * present / surveyed.len()) as u32;
        for (earlier, deadline) in due().enumerate() {
            history.note_dead(deadline, stand_for(earlier + 1) - stand_for(earlier), now);
        }
        let mut dead = 0;
        let mut ticks: Vec<ExpiryColumn> = (history.ticks.iter().rev())
            .map(|tick| {
                let column = ExpiryColumn { dead: dead + tick.last_dead, work: tick.looked_at };
                dead = column.dead.saturating_sub(tick.first_dead);
                column
            })
            .collect();
        ticks.reverse();
        if ticks.iter().all(|tick| tick.dead < FEWEST_CHARTED) {
            return None;
        }
        let span = TICKS_PER_COLUMN.into_iter().find(|span| ticks.len() <= span * MOST_COLUMNS)?;
        // Columns begin at fixed times, so that they hold still while the oldest ticks drop off.
        let start = if history.ticks.len() == TICKS_KEPT { history.first } else { 0 };
        let skipped = (-start).rem_euclid(span as i64) as usize;
        let worst = |ticks: &[ExpiryColumn]| ExpiryColumn {
            dead: ticks.iter().map(|tick| tick.dead).max().unwrap_or(0),
            work: ticks.iter().map(|tick| tick.work).max().unwrap_or(0),
        };
        let earliest = due().min().filter(|_| surveyed.len() < present);
        Some(ExpiryChart {
            span_ms: (ticks.len() - skipped - 1) as i64 * TICK_MS,
            columns: ticks[skipped..].chunks(span).map(worst).collect(),
            latest_work: ticks.last()?.work,
            estimated_from: earliest.map(|deadline| {
                (first_tick_from(deadline) - history.first - skipped as i64).max(0) as usize / span
            }),
        })
    }

    pub fn bytes(&self) -> usize {
        self.ticks.len() * size_of::<Tick>()
    }
}
