//! Client-side caching: telling a client when a value that it may have kept is out of date.
//!
//! The server notes who has read each key. When the key changes, it sends each of those clients
//! the key's name, and forgets them: they have no copy now, so they need no second message until
//! they read it again. In broadcast mode it notes nothing, and announces every change under a
//! prefix instead. That trades the server's memory for more messages.

mod invalidating;
mod table;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use self::table::TrackingTable;
use super::roster::Roster;
use super::{Client, ClientId, Clients};
use crate::engine::command::{Command, Flags};
use crate::structures::bytes::Bytes;
use crate::trace::clients::TrackingDeed;
use crate::trace::{Label, Tracer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrackingMode {
    EveryRead,
    /// Only a read that follows CLIENT CACHING YES.
    OptIn,
    /// Every read but one that follows CLIENT CACHING NO.
    OptOut,
    /// Every key under the client's prefixes, read or not.
    Broadcast,
}

/// What one client has asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Tracking {
    pub mode: TrackingMode,
    pub prefixes: BTreeSet<Bytes>,
    /// It is not told of its own writes.
    pub no_loop: bool,
    /// The connection that gets its messages, if that is not its own.
    pub redirect: Option<ClientId>,
    pub is_redirect_broken: bool,
    /// It has sent CLIENT CACHING, which holds for its next command or transaction.
    pub has_opted: bool,
}

impl Tracking {
    fn wants_this_read(&self) -> bool {
        match self.mode {
            TrackingMode::EveryRead => true,
            TrackingMode::OptIn => self.has_opted,
            TrackingMode::OptOut => !self.has_opted,
            TrackingMode::Broadcast => false,
        }
    }
}

/// The server's side. It exists only while it has members, so that nobody else pays for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tracker {
    /// The connected clients that are tracking, or that the table may still name.
    members: BTreeSet<ClientId>,
    pub table: TrackingTable,
    pub prefixes: Roster<Bytes>,
    /// For each prefix, the keys that the running command or tick has changed, and who did.
    unannounced: BTreeMap<Bytes, BTreeMap<Bytes, invalidating::Origin>>,
}

impl Client {
    /// As CLIENT GETREDIR gives it: -1 if it is not tracking, and 0 if it gets its own messages.
    pub fn redirection(&self) -> i64 {
        let redirect = self.tracking.as_ref().map(|tracking| tracking.redirect);
        redirect.map_or(-1, |target| target.map_or(0, |id| id.0.cast_signed()))
    }

    /// CLIENT CACHING lasts through other CLIENT commands, and to the end of a transaction.
    #[inline]
    pub fn spend_caching_choice(&mut self, args: &[&[u8]]) {
        if let Some(tracking) = &mut self.tracking {
            let is_about_client = args.first().is_some_and(|it| it.eq_ignore_ascii_case(b"CLIENT"));
            tracking.has_opted &= is_about_client || self.transaction.is_some();
        }
    }
}

impl Clients {
    pub fn start_tracking(&mut self, id: ClientId, tracking: Tracking, tracer: &Tracer) {
        let Some(client) = self.connected.get_mut(id) else { return };
        let tracker = self.tracker.get_or_insert_default();
        tracker.members.insert(id);
        let earlier = client.tracking.take().map(|earlier| earlier.prefixes).unwrap_or_default();
        for prefix in tracking.prefixes.difference(&earlier) {
            tracker.prefixes.join(prefix.clone(), id);
        }
        let began = match tracking.mode {
            TrackingMode::Broadcast => TrackingDeed::BeganBroadcast,
            _ => TrackingDeed::Began,
        };
        client.tracking = Some(Box::new(tracking));
        self.report(id, tracer, || began);
    }

    pub fn stop_tracking(&mut self, id: ClientId) {
        let tracking = self.connected.get_mut(id).and_then(|client| client.tracking.take());
        let (Some(tracking), Some(tracker)) = (tracking, &mut self.tracker) else { return };
        tracking.prefixes.iter().for_each(|prefix| tracker.prefixes.leave(prefix, id));
        if tracker.table.len() == 0 {
            self.leave_tracker(id);
        }
    }

    pub(super) fn leave_tracker(&mut self, id: ClientId) {
        self.tracker.take_if(|tracker| tracker.members.remove(&id) && tracker.members.is_empty());
    }

    /// Notes the keys that a command has just read. Those of a script are noted call by call.
    #[cold]
    pub fn track_reads(
        &mut self,
        id: ClientId,
        command: &Command,
        args: &[&[u8]],
        tracer: &Tracer,
    ) {
        let reads = command.flags & (Flags::READ | Flags::RUNS_SCRIPT) == Flags::READ;
        if !reads || !self.tracking_of(id).is_some_and(Tracking::wants_this_read) {
            return;
        }
        for place in command.keys.among(args).unwrap_or_default() {
            if self.tracker.as_mut().is_some_and(|it| it.table.remember(args[place], id)) {
                self.report(id, tracer, || TrackingDeed::Noted { key: Label::new(args[place]) });
            }
        }
    }

    fn tracking_of(&self, id: ClientId) -> Option<&Tracking> {
        self.connected.get(id)?.tracking.as_deref()
    }

    /// The clients that the table has for this key, if this client is one of them.
    pub(super) fn fellow_readers(&self, id: ClientId, key: &[u8]) -> Option<&VecDeque<ClientId>> {
        self.tracking_of(id)?;
        let readers = self.tracker.as_ref()?.table.readers_of(key)?;
        readers.binary_search(&id).is_ok().then_some(readers)
    }
}
