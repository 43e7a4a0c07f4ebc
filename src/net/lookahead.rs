//! Peeking at a pipeline, so that the engine can fetch its keys from memory together.

use super::Limits;
use super::resp::usual_command;
use crate::engine::{ClientId, Engine};
use crate::structures::hash_table::PREFETCH_BATCH;

/// Fewer keys than this stay in the processor's cache anyway.
const FEWEST_KEYS: usize = 2000;

/// Takes each command's second word for its key. A wrong guess only wastes a read.
pub fn prefetch(mut input: &[u8], client: ClientId, engine: &Engine, limits: &Limits) {
    if engine.keyspace().len() < FEWEST_KEYS {
        return;
    }
    let (mut keys, mut found) = ([&input[..0]; PREFETCH_BATCH], 0);
    for key in &mut keys {
        let (mut words, mut second) = (0, 0..0);
        let length = usual_command(input, limits, |span| {
            words += 1;
            if words == 2 {
                second = span;
            }
        });
        let Some(length) = length else { break };
        (*key, input) = (&input[second], &input[length..]);
        found += 1;
    }
    // A pipeline of commands on one key, such as a list, has nothing to wait for.
    if found > 1 && keys[0] != keys[found - 1] {
        engine.prefetch(client, &keys[..found]);
    }
}
