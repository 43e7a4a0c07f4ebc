//! What the server serves.

use crate::engine::{ClientId, Engine, Listening, Reply};

/// An engine with a clock.
pub trait Host {
    fn engine(&self) -> &Engine;

    fn listen(&mut self, listening: Listening);

    /// Reads the clock, and runs the ticks that are due. The commands that follow share that time.
    fn begin_batch(&mut self);

    fn connect(&mut self, address: String) -> ClientId;

    fn disconnect(&mut self, client: ClientId);

    fn execute(&mut self, client: ClientId, args: &[&[u8]]) -> Reply;

    /// What network clients are owed besides the replies of [`Self::execute`].
    fn take_deliveries(&mut self) -> Vec<(ClientId, Reply)>;
}
