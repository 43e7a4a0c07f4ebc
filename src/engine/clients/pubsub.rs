//! Publish and subscribe.
//!
//! A channel is only a name in a roster. A message goes to whoever is on it at that instant and
//! is stored nowhere. Channels are found by one lookup, but every pattern must be tried.

use super::{ClientId, Clients};
use crate::engine::glob::Pattern;
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::clients::{PubSubDeed, Topic};
use crate::trace::{Tracer, Work};

impl Clients {
    pub fn subscribe(
        &mut self,
        id: ClientId,
        topic: Topic,
        name: &Bytes,
        tracer: &Tracer,
    ) -> Result<(), CommandError> {
        let Some(client) = self.connected.get_mut(id) else { return Ok(()) };
        if topic == Topic::Pattern {
            self.patterns.insert(name.clone(), Pattern::new(name)?);
        }
        if client.subscriptions[topic as usize].insert(name.clone()) {
            client.subscribed_bytes += name.len();
            self.subscribers[topic as usize].join(name.clone(), id);
            self.report(id, tracer, || PubSubDeed::Subscribed { topic, name: name.label() });
        }
        Ok(())
    }

    pub fn unsubscribe(&mut self, id: ClientId, topic: Topic, name: &Bytes, tracer: &Tracer) {
        let Some(client) = self.connected.get_mut(id) else { return };
        if client.subscriptions[topic as usize].remove(name) {
            client.subscribed_bytes -= name.len();
            let roster = &mut self.subscribers[topic as usize];
            roster.leave(name, id);
            if topic == Topic::Pattern && roster.line(name).is_empty() {
                self.patterns.remove(name);
            }
            self.report(id, tracer, || PubSubDeed::Unsubscribed { topic, name: name.label() });
        }
    }

    pub fn subscriptions_of(&self, id: ClientId, topic: Topic) -> Vec<Bytes> {
        let client = self.connected.get(id).into_iter();
        client.flat_map(|client| &client.subscriptions[topic as usize]).cloned().collect()
    }

    pub(super) fn unsubscribe_from_everything(&mut self, id: ClientId) {
        for topic in Topic::ALL {
            for name in self.subscriptions_of(id, topic) {
                self.unsubscribe(id, topic, &name, &Tracer::off());
            }
        }
    }

    /// Returns how many copies were delivered.
    pub fn publish(&mut self, channel: &Bytes, message: &Bytes, tracer: &Tracer) -> usize {
        let mut receivers = self.broadcast(Topic::Channel, channel, channel, message, tracer);
        tracer.count(Work::Compared, self.patterns.len());
        let matching = self.patterns.iter().filter(|(_, pattern)| pattern.matches(channel));
        for pattern in matching.map(|(text, _)| text.clone()).collect::<Vec<_>>() {
            receivers += self.broadcast(Topic::Pattern, &pattern, channel, message, tracer);
        }
        receivers
    }

    /// Delivers a message to the clients that subscribed to `name`, and counts them.
    pub fn broadcast(
        &mut self,
        topic: Topic,
        name: &Bytes,
        channel: &Bytes,
        message: &Bytes,
        tracer: &Tracer,
    ) -> usize {
        let line = self.subscribers[topic as usize].line(name).clone();
        tracer.count(Work::Visited, line.len());
        let pattern = (topic == Topic::Pattern).then_some(name);
        let kind = match topic {
            Topic::Channel => "message",
            Topic::Pattern => "pmessage",
            Topic::ShardChannel => "smessage",
        };
        let kind = Bytes::from(kind);
        let parts = || [Some(&kind), pattern, Some(channel), Some(message)].into_iter().flatten();
        let bytes = parts().map(|part| part.len()).sum();
        for &id in &line {
            if self.post(id, bytes, || Reply::Push(parts().cloned().map(Reply::Bulk).collect())) {
                self.report(id, tracer, || PubSubDeed::Heard {
                    channel: channel.label(),
                    pattern: pattern.map(Bytes::label),
                    message: message.label(),
                });
            }
        }
        line.len()
    }
}
