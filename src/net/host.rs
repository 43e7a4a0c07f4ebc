//! What the server serves.

use crate::engine::{ClientId, Engine, Listening, Reply};
use crate::workbench::{Turn, Workbench};

/// An engine and what surrounds it. Its clock stands still for a round, so it is read once for a
/// whole batch of commands.
pub trait Host {
    fn engine(&self) -> &Engine;

    fn listen(&mut self, listening: Listening);

    fn connect(&mut self, address: String) -> ClientId;

    fn disconnect(&mut self, client: ClientId);

    fn execute(&mut self, client: ClientId, args: &[&[u8]]) -> Reply;

    /// Whether network clients are owed anything besides the replies of [`Self::execute`].
    fn has_deliveries(&self) -> bool;

    fn take_deliveries(&mut self) -> Vec<(ClientId, Reply)>;

    /// Whether it wants [`Self::note_turn`].
    fn times_turns(&self) -> bool {
        false
    }

    fn note_turn(&mut self, _: Turn) {}
}

/// Its owner moves its clock, which can be paused or sped up.
impl Host for Workbench {
    fn engine(&self) -> &Engine {
        self.engine()
    }

    fn listen(&mut self, listening: Listening) {
        self.engine_mut().listen(listening);
    }

    fn connect(&mut self, address: String) -> ClientId {
        self.connect_remote(address)
    }

    fn disconnect(&mut self, client: ClientId) {
        self.disconnect_remote(client);
    }

    #[inline]
    fn execute(&mut self, client: ClientId, args: &[&[u8]]) -> Reply {
        self.execute_remote(client, args)
    }

    #[inline]
    fn has_deliveries(&self) -> bool {
        self.has_remote_deliveries()
    }

    fn take_deliveries(&mut self) -> Vec<(ClientId, Reply)> {
        self.take_remote_deliveries()
    }

    fn times_turns(&self) -> bool {
        self.shows_sockets()
    }

    fn note_turn(&mut self, turn: Turn) {
        self.record_turn(turn);
    }
}
