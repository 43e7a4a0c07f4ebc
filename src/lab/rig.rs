//! An engine on the bench: one client, a simulated clock, and nothing recorded.

use crate::engine::{ClientId, CommandError, Engine, Origin, Reply};
use crate::script::Opening;
use crate::trace::{Cost, Timestamp, Tracer};

/// What every experiment stores. Only its length matters.
pub const VALUE: &[u8] = b"v";

#[derive(Clone)]
pub struct Rig {
    pub engine: Engine,
    client: ClientId,
    start: Timestamp,
}

impl Rig {
    /// Starts from the opening's preset, and changes `settings` as CONFIG SET would.
    pub fn new(opening: Opening, settings: &[(&str, &str)]) -> Result<Self, CommandError> {
        let mut engine = Engine::new(opening.preset, opening.seed, opening.start);
        let client = engine.connect(None, Origin::Local);
        let mut rig = Self { engine, client, start: opening.start };
        rig.configure(settings)?;
        Ok(rig)
    }

    pub fn configure(&mut self, settings: &[(&str, &str)]) -> Result<(), CommandError> {
        for (name, value) in settings {
            self.send(&[b"CONFIG", b"SET", name.as_bytes(), value.as_bytes()])?;
        }
        Ok(())
    }

    /// An error reply ends the experiment, whose figures would otherwise be quietly wrong.
    pub fn send(&mut self, words: &[&[u8]]) -> Result<Reply, CommandError> {
        self.send_watched(words, &Tracer::off())
    }

    /// Runs a command, and returns the work that the structures counted.
    pub fn cost_of(&mut self, words: &[&[u8]]) -> Result<Cost, CommandError> {
        let tracer = Tracer::counting();
        self.send_watched(words, &tracer)?;
        Ok(tracer.finish().cost)
    }

    fn send_watched(&mut self, words: &[&[u8]], tracer: &Tracer) -> Result<Reply, CommandError> {
        match self.engine.execute(self.client, words, self.engine.now(), tracer) {
            Reply::Error(error) => Err(error),
            reply => Ok(reply),
        }
    }

    pub fn set(&mut self, key: &[u8], ttl_ms: Option<i64>) -> Result<(), CommandError> {
        let mut digits = itoa::Buffer::new();
        match ttl_ms {
            Some(ms) => self.send(&[b"SET", key, VALUE, b"PX", digits.format(ms).as_bytes()])?,
            None => self.send(&[b"SET", key, VALUE])?,
        };
        Ok(())
    }

    /// Reads a key, and returns whether it was there.
    pub fn get(&mut self, key: &[u8]) -> Result<bool, CommandError> {
        Ok(matches!(self.send(&[b"GET", key])?, Reply::Bulk(_)))
    }

    /// Moves the clock to this long after the start, with every tick on the way.
    pub fn advance_to(&mut self, elapsed_ms: i64, tracer: &Tracer) {
        self.engine.advance(self.start.plus_ms(elapsed_ms), tracer);
    }
}

/// `key0`, `key1` and so on.
pub fn numbered_keys(count: usize) -> impl DoubleEndedIterator<Item = Vec<u8>> {
    (0..count).map(|number| format!("key{number}").into_bytes())
}
