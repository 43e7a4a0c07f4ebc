//! What clients are owed besides the replies to their own commands.
//!
//! Nobody can read while a script or a transaction runs, so its messages pile up here. A client
//! whose pile passes the limit gets no more, and is cut off when the command is over. Until then it
//! still counts as a receiver, as it does in Redis.

use super::{ClientId, Clients};
use crate::engine::{CommandError, Engine, Reply};
use crate::trace::Tracer;
use crate::trace::clients::ConnectionDeed;

/// Redis's hard limit on a subscriber's output buffer.
pub const MAX_UNREAD_BYTES: usize = 32 << 20;
/// About what the protocol adds to a message.
const FRAMING_BYTES: usize = 24;
/// What one copy of a message takes here, however short the message is.
pub(super) const COPY_BYTES: usize = size_of::<(ClientId, Reply)>() + 4 * size_of::<Reply>();
/// For all clients together, since a crowd can have many copies within each one's limit.
const MAX_UNREAD_MESSAGES: usize = 1 << 22;

impl Clients {
    pub(super) fn takes_messages(&self, id: ClientId) -> bool {
        self.connected.get(id).is_some_and(|client| client.unread_bytes <= MAX_UNREAD_BYTES)
    }

    /// Queues a message of this size, and returns true, unless the client has too much unread.
    pub(super) fn post(
        &mut self,
        id: ClientId,
        bytes: usize,
        message: impl FnOnce() -> Reply,
    ) -> bool {
        let client = self.connected.get_mut(id);
        let Some(client) = client.filter(|client| client.unread_bytes <= MAX_UNREAD_BYTES) else {
            return false;
        };
        client.unread_bytes += bytes + FRAMING_BYTES;
        if client.unread_bytes > MAX_UNREAD_BYTES || self.deliveries.len() >= MAX_UNREAD_MESSAGES {
            client.unread_bytes = usize::MAX;
            self.overflowed.push(id);
            return false;
        }
        self.deliveries.push((id, message()));
        true
    }
}

impl Engine {
    #[inline]
    pub fn has_deliveries(&self) -> bool {
        !self.clients.deliveries.is_empty()
    }

    /// Published messages, and the replies of commands that were blocked. [`Reply::Silence`] only
    /// says that the client's [`Standing`](super::Standing) has changed.
    #[inline]
    pub fn take_deliveries(&mut self) -> Vec<(ClientId, Reply)> {
        let deliveries = std::mem::take(&mut self.clients.deliveries);
        for (id, _) in &deliveries {
            if let Some(client) = self.clients.connected.get_mut(*id) {
                client.unread_bytes = 0;
            }
        }
        deliveries
    }

    /// Their unread messages are dropped. A typed client has no connection to close, so it loses
    /// what it would lose with one, and is told.
    #[cold]
    pub(super) fn cut_off_overflowed(&mut self, tracer: &Tracer) {
        let Clients { deliveries, connected, .. } = &mut self.clients;
        deliveries.retain(|(id, _)| {
            connected.get(*id).is_some_and(|client| client.unread_bytes <= MAX_UNREAD_BYTES)
        });
        for id in std::mem::take(&mut self.clients.overflowed) {
            let Some(client) = self.clients.connected.get_mut(id) else { continue };
            client.unread_bytes = 0;
            if client.is_local() {
                self.release(id);
                let error = CommandError::fixed(
                    "ERR this client had too many unread messages, so they were dropped and it \
                     listens no more",
                );
                self.clients.deliveries.push((id, Reply::Error(error)));
            } else {
                self.dismiss(id);
            }
            self.clients.report(id, tracer, || ConnectionDeed::CutOff);
        }
    }
}
