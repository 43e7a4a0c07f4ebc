//! The Redis: keyspace, values, expiry, eviction, clients and settings.
//!
//! One thread owns it. Its inputs are [`Engine::execute`] and [`Engine::tick`]; it reads no
//! clock and no system randomness, so the same inputs and seed give the same state. Only
//! `serve`, which never replays, lends it a stopwatch ([`Timing`]).

mod allowance;
pub mod call;
pub mod clients;
pub mod command;
pub mod commands;
mod dispatch;
mod error;
pub mod extended_float;
pub mod glob;
pub mod keyspace;
pub mod ledger;
pub mod number;
pub mod recreate;
mod reply;
pub mod scripting;
pub mod settings;
pub mod snapshot;
pub mod statistics;
pub mod value;

pub use allowance::{Allowance, Shortage};
pub use clients::{ClientId, Listening, Origin, Standing};
pub use error::CommandError;
pub use keyspace::Viewpoint;
pub use reply::Reply;
pub use settings::Preset;
pub use statistics::Timing;

use self::clients::Clients;
use self::keyspace::Keyspace;
use self::scripting::Scripts;
use self::settings::Settings;
use self::statistics::Statistics;
use crate::trace::entry::EntryWindow;
use crate::trace::{Scene, Timestamp, Tracer, Window};

/// Background work falls on this grid, as it does at Redis's default `hz 10`.
pub const TICK_MS: i64 = 100;

/// The Redis whose commands these are. Clients choose what to send by this number.
pub const REDIS_VERSION: &str = "7.2.0";

#[derive(Clone, Debug, PartialEq)]
pub struct Engine {
    keyspace: Keyspace,
    clients: Clients,
    scripts: Scripts,
    started: Timestamp,
    commands_processed: u64,
    statistics: Statistics,
    allowance: Option<Allowance>,
    charged: allowance::Charged,
}

impl Engine {
    pub fn new(preset: Preset, seed: u64, now: Timestamp) -> Self {
        Self {
            keyspace: Keyspace::new(Settings::of(preset), seed, now),
            clients: Clients::default(),
            scripts: Scripts::new(seed),
            started: now,
            commands_processed: 0,
            statistics: Statistics::default(),
            allowance: None,
            charged: Default::default(),
        }
    }

    /// Makes a new engine give the replies that scripts of this format expect.
    pub fn in_format(mut self, format: u64) -> Self {
        self.keyspace.follow_format(format);
        self
    }

    /// Makes a new engine keep the history that the chart of dead keys needs.
    pub fn charting_expiry(mut self) -> Self {
        self.keyspace.keep_expiry_history();
        self
    }

    pub fn keyspace(&self) -> &Keyspace {
        &self.keyspace
    }

    pub fn now(&self) -> Timestamp {
        self.keyspace.now()
    }

    /// Past the current second. The clock counts whole milliseconds.
    fn microseconds(&self) -> i64 {
        self.now().0.rem_euclid(1000) * 1000
    }

    /// Switches every mechanism at once, keeping the data and the memory limit.
    pub fn adopt(&mut self, preset: Preset, tracer: &Tracer) -> Result<(), CommandError> {
        self.reconfigure(self.keyspace.settings().with_preset(preset), tracer)
    }

    /// Does what CONFIG SET does, with no client.
    pub fn reconfigure(&mut self, settings: Settings, tracer: &Tracer) -> Result<(), CommandError> {
        self.keyspace.reconfigure(settings, tracer)?;
        self.deliver_changes(tracer);
        self.listen_for_changes();
        Ok(())
    }

    /// From now on these settings stay as they are, whatever CONFIG SET says.
    pub fn hold_settings(&mut self, names: Vec<&'static str>) {
        self.keyspace.held_settings = names;
    }

    /// Answers a blocked client as if its time had run out. False if it was not blocked.
    pub fn end_wait(&mut self, client: ClientId, tracer: &Tracer) -> bool {
        self.unblock(client, None, tracer)
    }

    /// The next tick that has work to do. Until then the caller may sleep.
    pub fn next_deadline(&self) -> Option<Timestamp> {
        let wanted =
            self.keyspace.next_work().into_iter().chain(self.clients.next_timeout()).min()?;
        let wanted = wanted.max(self.now().plus_ms(1));
        Some(wanted.plus_ms((-wanted.0).rem_euclid(TICK_MS)))
    }

    /// Does the background work of the tick that [`Self::next_deadline`] named.
    pub fn tick(&mut self, now: Timestamp, tracer: &Tracer) {
        self.keyspace.set_time(now);
        self.keyspace.tick(tracer);
        self.time_out_waiters(tracer);
        self.deliver_changes(tracer);
    }

    /// Moves the clock to `now`, with every tick on the way.
    pub fn advance(&mut self, now: Timestamp, tracer: &Tracer) {
        while let Some(tick) = self.next_deadline().filter(|&tick| tick <= now && tick > self.now())
        {
            self.tick(tick, tracer);
        }
        self.keyspace.set_time(now);
    }

    /// Says which keys a client is about to use. It changes nothing but the speed.
    pub fn prefetch(&self, client: ClientId, keys: &[&[u8]]) {
        self.keyspace.prefetch(self.database_of(client), keys);
    }

    /// One key, and its place in every structure. Looking changes nothing.
    pub fn inspect(&self, database: usize, key: &[u8]) -> EntryWindow {
        self.keyspace.inspect(database, key)
    }

    /// A window of every structure.
    pub fn scene(&self, viewpoint: &Viewpoint) -> Scene {
        let mut scene = self.keyspace.scene(viewpoint);
        scene.show(Window::from(self.clients.window(viewpoint)));
        scene
    }
}
