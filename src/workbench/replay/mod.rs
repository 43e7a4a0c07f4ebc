//! Playing a saved capture or a MONITOR log. Their clients connect and send as real ones do, so
//! the capture keeps their commands, and those can be filtered and stepped through.
//!
//! | Module | Its job |
//! |---|---|
//! | `saving` | The capture as a script |
//! | `opening` | The server that a capture was made on, and the state that it opens with |
//! | `monitor`, `senders` | What a log leaves unsaid: who connected, and what they were waiting for |

mod monitor;
mod opening;
mod saving;
mod senders;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::monitor::LogState;
use super::jobs::FilmStock;
use super::world::Said;
use super::{Kind, Medium, Problem, Workbench};
use crate::engine::ClientId;
use crate::engine::snapshot::Restorer;
use crate::script::network::{Deed, Event, Replay};
use crate::trace::Timestamp;
use crate::words::msg;
use crate::words::text::printable;

/// Of more events than this only the last is filmed. The others are filmed when they are opened.
const EVENTS_FILMED: usize = 32;
/// A few milliseconds of work, so that Esc is felt at once.
const EVENTS_PER_SLICE: usize = 2000;

/// What a replay remembers from one line to the next.
#[derive(Clone, Default)]
pub(super) struct ReplayState {
    /// A capture's clients, by the ids that they have in the file.
    clients: BTreeMap<u64, ClientId>,
    /// While a capture's opening state is loaded.
    restorer: Option<Restorer>,
    log: LogState,
    /// No server is there to take what the clients are sent.
    pub has_begun: bool,
    /// The number of the last command that `:save` wrote.
    pub saved_through: u64,
}

/// The events of one line, as they are played.
pub(super) struct Playing {
    events: Arc<[Event]>,
    done: usize,
    pub began: Timestamp,
    pub until: Timestamp,
    stock: FilmStock,
}

impl Playing {
    pub fn progress(&self) -> [u64; 2] {
        [self.done as u64, self.events.len() as u64]
    }

    /// What an interruption leaves to be played.
    pub fn rest(&self) -> Replay {
        Replay::Events(self.events[self.done..].into())
    }
}

impl Workbench {
    pub(super) fn begin_replay(&mut self, replay: &Replay, echo: &str) -> Result<(), Problem> {
        if self.setup.listening {
            return Err(msg!("replay-while-listening").into());
        }
        self.begin_change()?;
        self.session.replay.has_begun = true;
        let events = match replay {
            Replay::Server { port, has_password } => {
                self.stand_in_for_server(*port, *has_password);
                return Ok(());
            }
            Replay::Events(events) if replay.is_preamble() => return self.restore(events),
            Replay::Events(_) if self.session.replay.restorer.is_some() => {
                return Err(msg!("capture-state-unfinished").into());
            }
            Replay::Events(events) => Arc::clone(events),
        };
        let began = self.world().now();
        let latest_ms = events.iter().map(|event| event.at_ms).max().unwrap_or(0);
        let end_of = |first: &Event| self.time_of(first).plus_ms(latest_ms - first.at_ms);
        let until = events.first().map_or(began, end_of).max(began);
        self.check_wait(until.ms_since(began))?;
        let number = self.capture().latest_number();
        self.session.history.begin_line(number);
        let stock = FilmStock::of(if events.len() <= EVENTS_FILMED { EVENTS_FILMED } else { 0 });
        self.begin_replay_job(Playing { events, done: 0, began, until, stock }, echo);
        Ok(())
    }

    /// Plays some of the events that are due by `limit`, and returns whether any are left.
    pub(super) fn replay_slice(&mut self, playing: &mut Playing, limit: Timestamp) -> bool {
        let Playing { events, done, until, stock, .. } = playing;
        let limit = if limit >= *until { Timestamp::NEVER } else { limit };
        let work_before = self.work_done();
        for event in events[*done..].iter().take(EVENTS_PER_SLICE) {
            let at = self.time_of(event);
            if at > self.world().now() {
                self.tick_slice(at.min(limit), stock);
                self.tell_of_deliveries();
            }
            let is_long = self.work_done() - work_before > Self::SLICE_WORK;
            if at > self.world().now() || is_long || self.check_limits().is_err() {
                break;
            }
            *done += 1;
            let is_seen =
                events.len() <= EVENTS_FILMED || self.setup.explain || *done == events.len();
            let films = self.setup.films;
            self.setup.films = films && is_seen;
            self.play_event(event);
            self.setup.films = films;
        }
        if *done == events.len() {
            self.remind_of_missing_keys();
        }
        *done < events.len() && self.check_limits().is_ok()
    }

    fn time_of(&mut self, event: &Event) -> Timestamp {
        let now = self.world().now();
        match event.deed {
            Deed::Connect { .. } | Deed::Send { .. } | Deed::Disconnect { .. } => {
                self.session.opening.start.plus_ms(event.at_ms)
            }
            Deed::Logged { .. } => self.session.replay.log.time_of(event, now),
            Deed::State | Deed::CutOff => now,
        }
    }

    fn play_event(&mut self, event: &Event) {
        let words: Vec<&[u8]> = event.words().collect();
        match event.deed {
            Deed::Connect { client } => _ = self.connect_as(client, &words.concat()),
            Deed::Send { client } => {
                let known = self.session.replay.clients.get(&client).copied();
                let known = known.filter(|&id| self.engine().is_connected(id));
                // Somebody may have cut the lines with its `:connect` out of the file.
                let id = known.unwrap_or_else(|| self.connect_as(client, b"?:0"));
                self.send(id, &words);
            }
            Deed::Disconnect { client } => self.disconnect_as(client),
            Deed::Logged { database } => self.play_logged(database, &words),
            Deed::CutOff => self.log.add(Kind::Notice, msg!("monitor-cut-off")),
            Deed::State => {}
        }
    }

    fn connect_as(&mut self, number: u64, address: &[u8]) -> ClientId {
        self.disconnect_as(number);
        let client = self.connect_remote(printable(address));
        self.session.replay.clients.insert(number, client);
        client
    }

    fn disconnect_as(&mut self, number: u64) {
        if let Some(client) = self.session.replay.clients.remove(&number) {
            self.disconnect_remote(client);
        }
    }

    fn send(&mut self, client: ClientId, words: &[&[u8]]) {
        self.execute_remote(client, words);
        self.tell_of_deliveries();
    }

    /// Messages and late replies. A screen has the clients' lanes for those.
    pub(super) fn tell_of_deliveries(&mut self) {
        let deliveries = self.take_remote_deliveries();
        if self.setup.medium == Medium::Screen {
            return;
        }
        for (id, reply) in deliveries {
            let engine = self.engine();
            let client = engine.client_name(id).map_or_else(|| format!("#{}", id.0), printable);
            let reply = if engine.protocol_of(id) == 2 { reply.into_resp2() } else { reply };
            self.log.add_said(&[Said::Reply { client, reply: Arc::new(reply) }], "", Medium::Text);
        }
    }
}
