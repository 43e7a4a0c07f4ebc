//! What a command's handler works with: its arguments, and the keys.
//!
//! Parsing, type checks, expiry, recency and memory accounting each live in one place behind
//! [`Call`], so that no handler can forget them.

mod arguments;
mod keys;

pub use arguments::{ScanOptions, Scanned, TimeUnit, as_count, integer};

use super::command::Command;
use super::keyspace::Keyspace;
use super::settings::Settings;
use super::{ClientId, Engine};
use crate::structures::random::Random;
use crate::trace::{Timestamp, Tracer};

pub struct Call<'a> {
    pub engine: &'a mut Engine,
    pub client: ClientId,
    pub command: &'static Command,
    /// Every word, the command's name included.
    pub args: &'a [&'a [u8]],
    pub tracer: &'a Tracer,
    /// The database that keys are looked up in.
    pub database: usize,
    unread: &'a [&'a [u8]],
    room_assured: bool,
}

impl<'a> Call<'a> {
    #[inline]
    pub(super) fn new(
        engine: &'a mut Engine,
        client: ClientId,
        command: &'static Command,
        args: &'a [&'a [u8]],
        tracer: &'a Tracer,
    ) -> Self {
        let database = engine.database_of(client);
        let unread = args.get(command.name_words()..).unwrap_or_default();
        Self { engine, client, command, args, tracer, database, unread, room_assured: false }
    }

    #[inline]
    pub fn keyspace(&mut self) -> &mut Keyspace {
        &mut self.engine.keyspace
    }

    pub fn settings(&self) -> &Settings {
        self.engine.keyspace.settings()
    }

    pub fn now(&self) -> Timestamp {
        self.engine.now()
    }

    /// A seeded generator that can be used while a value is borrowed.
    pub fn random(&mut self) -> Random {
        self.keyspace().random().fork()
    }
}
