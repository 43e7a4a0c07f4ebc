//! Blocking commands.
//!
//! The thread never waits. A client that finds nothing joins a line for each of its keys, and
//! gets no reply. A write marks the key ready; once the writer's command is over, the clients in
//! that line run their commands again, first come first served, if what they await is there.

use super::chronicle::shared_key;
use super::transactions::Request;
use super::{Awaited, ClientId, Clients, KeyName};
use crate::engine::call::Call;
use crate::engine::keyspace::Entry;
use crate::engine::value::Kind;
use crate::engine::{CommandError, Engine, Reply};
use crate::trace::clients::WaitDeed;
use crate::trace::{Timestamp, Tracer};

#[derive(Clone, Debug, PartialEq)]
pub struct Wait {
    pub request: Request,
    pub keys: Vec<KeyName>,
    awaited: Awaited,
    pub deadline: Option<Timestamp>,
    timed_out: Reply,
    /// Of the request, and of the keys' names again.
    pub bytes: usize,
}

impl Wait {
    fn gives_up_at(&self) -> Timestamp {
        self.deadline.unwrap_or(Timestamp::NEVER)
    }
}

impl Call<'_> {
    /// Parks the client until one of `keys` holds a `T`, and then runs its command again.
    /// Where nothing may block, and when `deadline` passes, the reply is `timed_out`.
    pub fn block<T: Kind>(
        &mut self,
        keys: &[&[u8]],
        deadline: Option<Timestamp>,
        timed_out: Reply,
    ) -> Reply {
        self.block_as(self.args, keys, Awaited::Kind(T::NAME), deadline, timed_out)
    }

    /// The same, for any kind of wait. The command that runs on waking has these `words`.
    pub fn block_as(
        &mut self,
        words: &[&[u8]],
        keys: &[&[u8]],
        awaited: Awaited,
        deadline: Option<Timestamp>,
        timed_out: Reply,
    ) -> Reply {
        let (id, clients) = (self.client, &mut self.engine.clients);
        let Some(client) = clients.connected.get_mut(id).filter(|_| !clients.nested) else {
            return timed_out;
        };
        let mut names = Vec::new();
        for key in keys {
            let name = (self.database, (*key).into());
            // A key that is named twice has this client at the end of its line already.
            if clients.waiters.line(&name).back() != Some(&id) {
                clients.waiters.join(name.clone(), id);
                names.push(name);
            }
        }
        let blocked = names.first().map(|first| WaitDeed::Blocked {
            key: first.1.label(),
            other_keys: names.len() - 1,
            place: clients.waiters.line(first).len(),
        });
        let request = Request::new(self.command, words);
        let bytes = Request::bytes_of(words) + Request::bytes_of(keys);
        clients.waits_ending_with_keys += usize::from(awaited.ends_with_its_key());
        let wait = Wait { request, keys: names, awaited, deadline, timed_out, bytes };
        clients.timeouts.insert((wait.gives_up_at(), id));
        client.wait = Some(Box::new(wait));
        if let Some(blocked) = blocked {
            clients.report(id, self.tracer, || blocked);
        }
        self.engine.listen_for_changes();
        Reply::Silence
    }
}

impl Clients {
    pub fn blocked_count(&self) -> usize {
        self.timeouts.len()
    }

    pub fn next_timeout(&self) -> Option<Timestamp> {
        self.timeouts.first().map(|&(at, _)| at).filter(|&at| at != Timestamp::NEVER)
    }

    pub(super) fn note_ready(&mut self, name: KeyName) {
        if !self.waiters.line(&name).is_empty() && self.ready_keys.back() != Some(&name) {
            self.ready_keys.push_back(name);
        }
    }

    pub(super) fn stop_waiting(&mut self, id: ClientId) -> Option<Box<Wait>> {
        let wait = self.connected.get_mut(id)?.wait.take()?;
        wait.keys.iter().for_each(|name| self.waiters.leave(name, id));
        self.timeouts.remove(&(wait.gives_up_at(), id));
        self.waits_ending_with_keys -= usize::from(wait.awaited.ends_with_its_key());
        Some(wait)
    }

    fn answer_late(&mut self, id: ClientId, key: Option<&KeyName>, mut reply: Reply) {
        self.record_reply(id, key.map(shared_key), &reply);
        if let Some(client) = self.connected.get_mut(id) {
            client.mute(&mut reply);
            self.deliveries.push((id, reply));
        }
    }
}

impl Engine {
    /// A waiter that is served may write, as BLMOVE does, and so make more keys ready.
    #[cold]
    pub(super) fn serve_waiters(&mut self, tracer: &Tracer) {
        while let Some(name) = self.clients.ready_keys.pop_front() {
            let mut passed_over = 0;
            while let Some(&id) = self.clients.waiters.line(&name).get(passed_over) {
                let entry = self.live_entry(&name);
                if entry.is_none() && self.clients.waits_ending_with_keys == 0 {
                    break;
                }
                let wait = self.clients.connected.get(id).and_then(|client| client.wait.as_ref());
                if wait.is_some_and(|wait| wait.awaited.is_met_by(&name.1, entry)) {
                    self.wake(id, &name, tracer);
                } else {
                    passed_over += 1;
                }
            }
        }
        self.listen_for_changes();
    }

    fn live_entry(&self, (database, key): &KeyName) -> Option<Entry<'_>> {
        self.keyspace.peek(*database, key).filter(|&entry| !self.keyspace.is_expired(entry))
    }

    fn wake(&mut self, id: ClientId, name: &KeyName, tracer: &Tracer) {
        self.record_changes(self.clients.speaker());
        let Some(wait) = self.clients.stop_waiting(id) else { return };
        let (command, args) = (wait.request.command, wait.request.args());
        let woken = || WaitDeed::Woken { key: name.1.label(), command: command.name };
        self.clients.report(id, tracer, woken);
        let reply = self.nest(|engine| engine.run(id, command, &args, tracer));
        self.clients.answer_late(id, Some(name), reply);
        self.record_changes(Some(id));
        self.clients.refresh(tracer);
    }

    pub(in crate::engine) fn time_out_waiters(&mut self, tracer: &Tracer) {
        self.record_tick();
        while let Some(&(deadline, id)) = self.clients.timeouts.first()
            && deadline <= self.now()
            && self.unblock(id, None, tracer)
        {}
    }

    /// Ends a wait with `error`, or else as if it had timed out. False if there was none.
    pub(in crate::engine) fn unblock(
        &mut self,
        id: ClientId,
        error: Option<CommandError>,
        tracer: &Tracer,
    ) -> bool {
        let Some(wait) = self.clients.stop_waiting(id) else { return false };
        let timed_out = wait.gives_up_at() <= self.now();
        self.clients.report(id, tracer, || WaitDeed::GaveUp { timed_out });
        let reply = error.map_or(wait.timed_out, Reply::Error);
        self.clients.answer_late(id, wait.keys.first(), reply);
        self.clients.refresh(tracer);
        self.listen_for_changes();
        true
    }
}
