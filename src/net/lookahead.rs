//! Peeking at a pipeline, so that the engine can fetch its keys from memory together.

use smallvec::SmallVec;

use super::Limits;
use super::resp::Parser;
use crate::engine::{ClientId, Engine};

/// One batch for the hash table's prefetch.
pub const COMMANDS: usize = 16;
/// These bytes are parsed twice, so a large command must not be peeked at whole.
const BYTES: usize = 8 * 1024;
/// Fewer keys than this stay in the processor's cache anyway.
const FEWEST_KEYS: usize = 2000;

#[derive(Default)]
pub struct Lookahead(Parser);

impl Lookahead {
    /// Takes each command's second word for its key. A wrong guess only wastes a read.
    #[inline]
    pub fn prefetch(&mut self, input: &[u8], client: ClientId, engine: &Engine) {
        if engine.keyspace().len() < FEWEST_KEYS {
            return;
        }
        let (mut input, limits) = (&input[..input.len().min(BYTES)], Limits::default());
        let mut keys = SmallVec::<[&[u8]; COMMANDS]>::new();
        self.0.restart();
        for _ in 0..COMMANDS {
            let Ok(Some(length)) = self.0.parse(input, &limits, true) else { break };
            keys.extend(self.0.word(input, 1));
            input = &input[length..];
        }
        if keys.len() > 1 {
            engine.prefetch(client, &keys);
        }
    }
}
