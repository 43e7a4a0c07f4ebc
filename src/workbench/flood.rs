//! Keeping a flood of work from swamping the log and the films.

use std::collections::BTreeMap;

use super::capture::{Counts, Sent};
use super::films::Source;
use super::outcome::Outcome;
use super::{Side, Workbench};
use crate::engine::ClientId;
use crate::engine::command::Command;
use crate::trace::{Timestamp, Tracer};

/// More network commands in a second than anyone can read. The log folds them.
const READABLE_PER_SECOND: u64 = 20;
/// Filming more as they come would slow their clients down. They are filmed on demand instead.
const FILMED_PER_SECOND: u64 = 200;
/// From this rate up, clients would feel the time that frames take.
const SWAMPED_PER_SECOND: u64 = 20_000;
/// A line typed during a flood keeps the screen for this long, so that PageUp finds that line.
const LINE_STAYS_MS: i64 = 5000;
/// What client libraries send of their own accord when they connect, and how soon they do.
const HANDSHAKE: [&str; 5] = ["HELLO", "AUTH", "SELECT", "CLIENT", "COMMAND"];
const HANDSHAKE_MS: i64 = 1000;
/// These are what a person connects for.
const NO_HANDSHAKE: [&str; 5] =
    ["CLIENT LIST", "CLIENT KILL", "CLIENT UNBLOCK", "COMMAND COUNT", "COMMAND GETKEYS"];

/// Counts the work of commands that nobody watches. One serves for any number of them.
pub(super) struct Tally(pub Tracer);

impl Default for Tally {
    fn default() -> Self {
        Self(Tracer::tallying())
    }
}

#[derive(Default)]
pub(super) struct Flood {
    /// The network clients, each with the time at which it connected.
    pub greetings: BTreeMap<ClientId, Timestamp>,
    pub filmed_this_frame: bool,
    /// The keyspace's version when the newest film ended.
    pub version_filmed: Option<u64>,
    /// A pipeline often repeats one command, which then needs no search of the table.
    pub last_command: Option<&'static Command>,
    pub tally: Tally,
    /// The second that is being counted.
    pub second: u64,
    this_second: u64,
    last_second: u64,
    watched_this_frame: bool,
    real_ms: u64,
    line_typed_at: Timestamp,
    line_was_in_flood: bool,
}

impl Flood {
    #[inline]
    fn move_to(&mut self, second: u64) {
        if second != self.second {
            let counted = std::mem::take(&mut self.this_second);
            self.last_second = if second == self.second + 1 { counted } else { 0 };
            self.second = second;
        }
    }

    #[inline]
    pub fn count_command(&mut self, second: u64) {
        self.move_to(second);
        self.this_second += 1;
    }

    #[inline]
    fn rate(&self) -> u64 {
        self.this_second.max(self.last_second)
    }

    #[inline]
    pub fn is_folding(&self) -> bool {
        self.rate() > READABLE_PER_SECOND
    }

    /// Even in the heaviest flood one command of each frame is watched, which keeps the lanes going.
    #[inline]
    pub fn watches_next(&mut self) -> bool {
        self.rate() <= FILMED_PER_SECOND || !std::mem::replace(&mut self.watched_this_frame, true)
    }

    #[inline]
    pub fn is_handshake(
        &self,
        client: ClientId,
        command: Option<&Command>,
        now: Timestamp,
    ) -> bool {
        command.is_some_and(|command| {
            command.keys.first == 0
                && HANDSHAKE.contains(&command.parent_name())
                && !NO_HANDSHAKE.contains(&command.name)
                && self.greetings.get(&client).is_some_and(|&at| now.ms_since(at) <= HANDSHAKE_MS)
        })
    }
}

impl Workbench {
    /// Rates go by the engine's clock, unless that is stopped or is at another speed.
    #[inline]
    pub(super) fn second(&self) -> u64 {
        let clock = self.clock();
        match clock.is_real && (clock.is_paused || clock.speed != 1.0) {
            true => self.flood.real_ms / 1000,
            false => self.elapsed_ms().unsigned_abs() / 1000,
        }
    }

    /// Called before each frame, with a real clock's reading.
    pub fn begin_frame(&mut self, real_ms: u64) {
        let flood = &mut self.flood;
        (flood.filmed_this_frame, flood.watched_this_frame, flood.real_ms) =
            (false, false, real_ms);
        self.count_quiet_time();
    }

    pub(super) fn count_quiet_time(&mut self) {
        self.flood.move_to(self.second());
    }

    pub(super) fn make_way_for_line(&mut self) {
        self.count_quiet_time();
        self.flood.line_typed_at = self.world().now();
        self.flood.line_was_in_flood = self.flood.is_folding();
    }

    /// Whether the log is folding what comes, so that a film is only one sample of it.
    pub fn is_in_flood(&self) -> bool {
        self.flood.is_folding() && self.shows_bursts()
    }

    pub fn is_swamped(&self) -> bool {
        self.flood.rate() > SWAMPED_PER_SECOND
    }

    fn line_is_fresh(&self) -> bool {
        self.world().now().ms_since(self.flood.line_typed_at) < LINE_STAYS_MS
    }

    /// On a clock that stands still, the line would never give the screen back.
    pub(super) fn line_holds_the_screen(&self) -> bool {
        let is_flood = self.flood.line_was_in_flood && self.flood.is_folding();
        is_flood && self.clock().runs() && self.line_is_fresh()
    }

    pub(super) fn may_film_remote(&self) -> bool {
        self.flood.rate() <= FILMED_PER_SECOND
            && !self.is_in_past()
            && !self.line_holds_the_screen()
    }

    /// At most one tick is filmed for each frame, and none while the past is on screen.
    pub(super) fn may_film_background(&self) -> bool {
        let makes_way = self.world().has_traffic() && self.line_is_fresh();
        !self.flood.filmed_this_frame && !makes_way && self.may_film_remote()
    }

    /// In a flood, the keys that a tick removed are counted with the commands around it.
    pub(super) fn fold_tick(&mut self, outcome: &Outcome) {
        if outcome.source == Source::Tick && self.is_in_flood() {
            let of = |side| Counts { misses: 0, ..outcome.side(side).counts() };
            self.log.count_in_fold(Side::BOTH.map(of));
        }
    }

    /// The latest network command, if it came after the newest film. That film then no longer
    /// tells what the panels show.
    pub fn unfilmed_command(&self) -> Option<Sent<'_>> {
        let (latest, newest) = (self.session.history.latest_remote, self.working_films().next());
        let is_later = latest > newest.map_or(0, |kept| kept.after.number);
        self.capture().command(latest).filter(|_| is_later && !self.line_holds_the_screen())
    }
}
