//! Adding lines. This runs for every command, so it allocates nothing and searches nothing.

use super::actors::Actor;
use super::{Change, ChangeKind, Fingerprint, Ledger, Line, Lookup, Remark, TtlChange, Upheaval};
use crate::engine::ClientId;
use crate::engine::command::Command;
use crate::engine::keyspace::Entry;
use crate::structures::handle::Handle;
use crate::trace::story::{Address, Eviction, Occasion, Pressure};
use crate::trace::{Label, Reason, Timestamp};

/// What is known of the next line before it is written.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    order: u32,
    /// The running command's, or 0.
    actor: u32,
    last_writer: u32,
    /// The key of the newest change, if the running command wrote it.
    written: Option<Handle>,
    is_new: bool,
    ttl: TtlChange,
    remark: Option<Remark>,
}

impl Draft {
    pub fn forget_last_writer(&mut self) {
        self.last_writer = 0;
    }
}

/// A key that is about to be removed.
pub struct Departing<'a> {
    pub handle: Handle,
    pub entry: Entry<'a>,
    pub reason: Reason,
}

impl Ledger {
    /// Returns what [`Self::end_command`] needs to go back to the command around this one.
    #[inline]
    pub(in crate::engine) fn begin_command(
        &mut self,
        client: ClientId,
        name: Option<Label>,
        command: &'static Command,
    ) -> u32 {
        let outer = self.draft.actor;
        let within = self.actors.get(outer).map(|actor| actor.command);
        self.draft.actor = self.actors.number_of(Actor { client, name, command, within });
        outer
    }

    #[inline]
    pub(in crate::engine) fn end_command(&mut self, outer: u32) {
        (self.draft.actor, self.draft.written) = (outer, None);
    }

    #[inline(always)]
    fn line<T>(&mut self, name: Fingerprint, database: u8, at: Timestamp, what: T) -> Line<T> {
        self.draft.order = self.draft.order.wrapping_add(1);
        let (occasion, Draft { order, actor, .. }) =
            (Occasion { stamp: self.stamp, at }, &self.draft);
        Line { name, database, occasion, order: *order, actor: *actor, lines_back: 0, what }
    }

    #[inline(always)]
    fn change(&mut self, kind: ChangeKind, entry: Entry) -> Change {
        Change {
            kind,
            ttl: std::mem::take(&mut self.draft.ttl),
            tint: entry.tint(),
            deadline: entry.deadline().unwrap_or(Timestamp::NEVER),
            remark: self.draft.remark.take().map_or(0, |remark| self.remarks.push(remark)),
        }
    }

    pub(in crate::engine) fn read(
        &mut self,
        (database, key): (u8, &[u8]),
        lookup: Lookup,
        at: Timestamp,
    ) {
        let line = self.line(Fingerprint::of(key), database, at, lookup);
        self.reads.push(line);
        self.names.push(key);
    }

    pub(in crate::engine) fn expect_new_key(&mut self) {
        self.draft.is_new = true;
    }

    pub(in crate::engine) fn expect_ttl(&mut self, change: TtlChange) {
        self.draft.ttl = change;
    }

    /// The next key to leave goes to this address, or the next one written comes from it.
    pub(in crate::engine) fn expect_move(&mut self, address: Address) {
        self.draft.remark = Some(Remark::Address(address));
    }

    pub(in crate::engine) fn expect_eviction(&mut self, eviction: Eviction) {
        self.draft.remark = Some(Remark::Eviction(eviction));
    }

    /// A command may announce several events for one key, as SET with EX does. They make one line.
    pub(in crate::engine) fn wrote(
        &mut self,
        (database, handle, entry): (u8, Handle, Entry),
        is_only_ttl: bool,
        at: Timestamp,
    ) {
        let is_new = std::mem::take(&mut self.draft.is_new);
        if self.draft.written.replace(handle) == Some(handle) && self.draft.ttl == TtlChange::None {
            return;
        }
        let kind = match self.draft.remark {
            Some(_) => ChangeKind::Arrived,
            None if is_new => ChangeKind::Created,
            None if is_only_ttl => ChangeKind::Retimed,
            None => ChangeKind::Wrote,
        };
        let (name, change) = (Fingerprint::of(entry.key()), self.change(kind, entry));
        let line = self.line(name, database, at, change);
        self.changes.push(line);
        self.giants.note_write(name, database, entry);
        self.draft.last_writer = self.draft.actor;
    }

    pub(in crate::engine) fn left(&mut self, database: u8, key: Departing, at: Timestamp) {
        let was_just_written = self.draft.written.take() == Some(key.handle);
        let (kind, actor) = match (key.reason, &self.draft.remark) {
            (Reason::Expired, _) => (ChangeKind::Expired, 0),
            (Reason::Evicted, Some(Remark::Eviction(it))) if it.pressure == Pressure::Overshot => {
                (ChangeKind::Evicted, self.draft.last_writer)
            }
            (Reason::Evicted, _) => (ChangeKind::Evicted, self.draft.actor),
            (Reason::Deleted, Some(_)) => (ChangeKind::Moved, self.draft.actor),
            (Reason::Deleted, None) if was_just_written => (ChangeKind::Emptied, self.draft.actor),
            (Reason::Deleted, None) => (ChangeKind::Deleted, self.draft.actor),
        };
        let (name, change) = (Fingerprint::of(key.entry.key()), self.change(kind, key.entry));
        self.giants.note_end(name, database);
        match self.changes.lines.newest_mut().filter(|_| kind == ChangeKind::Emptied) {
            Some(write) => write.what = change,
            None => {
                let line = Line { actor, ..self.line(name, database, at, change) };
                self.changes.push(line);
            }
        }
    }

    pub(in crate::engine) fn upheaval(&mut self, upheaval: Upheaval, at: Timestamp) {
        if let Upheaval::Flushed(database) = upheaval {
            self.giants.note_flush(database);
        }
        let line = self.line(Fingerprint::default(), 0, at, upheaval);
        self.upheavals.push(line);
    }
}
