//! A stream: a log of entries, and the consumer groups that read it.

mod claiming;
mod group;
mod groups;
mod progress;
mod reading;
mod window;

pub use self::claiming::{Claim, Claimed};
pub use self::group::{Consumer, Delivery, Group};
use self::groups::Groups;
pub use self::reading::{Reader, Spelling};
use super::{Contents, Edit};
use crate::structures::bytes::Bytes;
use crate::structures::stream_log::{Field, History, Onlooker, PackLimits, StreamLog, Trim};
pub use crate::trace::stream::StreamId;
use crate::trace::stream::{GroupAction, LogEvent};
use crate::trace::{Label, Timestamp, Tracer, Window, Work};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stream {
    log: StreamLog,
    groups: Groups,
}

/// As replies spell it. It makes no allocation for an ID that the clock gave.
pub fn id_bytes(id: StreamId) -> Bytes {
    // Two halves of twenty digits, and the dash.
    let (mut text, mut digits) = ([b'-'; 41], itoa::Buffer::new());
    let ms = digits.format(id.ms).as_bytes();
    text[..ms.len()].copy_from_slice(ms);
    let start = ms.len() + 1;
    let seq = digits.format(id.seq).as_bytes();
    text[start..start + seq.len()].copy_from_slice(seq);
    Bytes::new(&text[..start + seq.len()])
}

impl Stream {
    pub fn log(&self) -> &StreamLog {
        &self.log
    }

    pub fn len(&self) -> usize {
        self.log.len()
    }

    pub fn is_empty(&self) -> bool {
        self.log.is_empty()
    }

    pub fn last_id(&self) -> StreamId {
        self.log.history().last_id
    }

    pub fn onlooker<'a>(&'a self, tracer: &'a Tracer) -> Onlooker<'a> {
        self.groups.onlooker(tracer)
    }

    /// The ID for `*`. If the clock has not passed the last ID, the sequence counts on from that.
    pub fn next_id(&self, now: Timestamp, tracer: &Tracer) -> Option<StreamId> {
        let from_clock = StreamId { ms: now.0.max(0).unsigned_abs(), seq: 0 };
        let id = from_clock.max(self.last_id().next()?);
        let stamped = || LogEvent::Stamped { id, is_from_clock: id == from_clock };
        self.onlooker(tracer).report(&self.log, None, stamped);
        Some(id)
    }

    /// `id` must be above the last ID.
    pub fn append(&mut self, id: StreamId, fields: &[Field], edit: &Edit) {
        let limits = PackLimits {
            entries: edit.settings.stream_node_max_entries,
            bytes: edit.settings.stream_node_max_bytes,
        };
        self.log.append(id, fields, limits, self.groups.onlooker(edit.tracer));
    }

    pub fn delete(&mut self, id: StreamId, tracer: &Tracer) -> bool {
        self.log.delete(id, self.groups.onlooker(tracer))
    }

    pub fn trim(&mut self, trim: Trim, tracer: &Tracer) -> usize {
        self.log.trim(trim, self.groups.onlooker(tracer))
    }

    pub fn rewrite_history(&mut self, history: History, tracer: &Tracer) {
        self.log.rewrite_history(history, self.groups.onlooker(tracer));
    }

    pub fn group(&self, name: &[u8]) -> Option<&Group> {
        self.groups.get(name)
    }

    /// In the order of their names.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = (&Bytes, &Group)> {
        self.groups.iter()
    }

    /// The IDs, field names and values, and the groups, consumers and pending entries.
    pub fn element_count(&self) -> usize {
        self.log.len() + 2 * self.log.field_count() + self.groups.sums().records
    }

    /// False if the name is taken.
    pub fn create_group(
        &mut self,
        name: &[u8],
        cursor: StreamId,
        entries_read: Option<i64>,
        tracer: &Tracer,
    ) -> bool {
        let is_new = self.group(name).is_none();
        if is_new {
            self.groups.insert(name, Group::new(cursor, self.at_most_added(entries_read)));
            self.report(name, Some(cursor), tracer, || GroupAction::Created { cursor });
        }
        is_new
    }

    pub fn set_cursor(
        &mut self,
        group: &[u8],
        cursor: StreamId,
        entries_read: Option<i64>,
        tracer: &Tracer,
    ) {
        let entries_read = self.at_most_added(entries_read);
        self.groups
            .change(group, |group| (group.cursor, group.entries_read) = (cursor, entries_read));
        self.report(group, Some(cursor), tracer, || GroupAction::CursorSet { cursor });
    }

    fn at_most_added(&self, entries_read: Option<i64>) -> Option<i64> {
        entries_read.map(|read| read.min(self.log.history().entries_added))
    }

    pub fn destroy_group(&mut self, name: &[u8], tracer: &Tracer) -> bool {
        let Some(group) = self.groups.remove(name) else { return false };
        let pending = group.pending_count();
        tracer.count(Work::Visited, pending);
        self.report(name, None, tracer, || GroupAction::Destroyed { pending });
        true
    }

    /// Notes that a consumer was heard from. True if the group did not know it.
    pub fn greet(&mut self, reader: Reader, tracer: &Tracer) -> bool {
        let is_new = self.groups.change(reader.group, |group| group.greet(reader)) == Some(true);
        if is_new {
            let added = || GroupAction::ConsumerAdded { consumer: Label::new(reader.consumer) };
            self.report(reader.group, None, tracer, added);
        }
        is_new
    }

    /// Its pending entries are forgotten with it. Gives their number.
    pub fn remove_consumer(&mut self, group: &[u8], name: &[u8], tracer: &Tracer) -> Option<usize> {
        let pending = self.groups.change(group, |group| group.remove_consumer(name))??;
        tracer.count(Work::Visited, pending);
        let removed = || GroupAction::ConsumerRemoved { consumer: Label::new(name), pending };
        self.report(group, None, tracer, removed);
        Some(pending)
    }
}

impl Contents for Stream {
    fn payload_bytes(&self) -> usize {
        self.log.payload_bytes() + self.groups.sums().name_bytes
    }

    fn allocated_bytes(&self) -> usize {
        self.log.allocated_bytes() + self.groups.sums().allocated_bytes
    }

    fn encoding(&self) -> &'static str {
        "stream"
    }

    /// An empty stream keeps its key, since its last ID and its groups still matter.
    fn is_spent(&self) -> bool {
        false
    }

    fn window(&self, scroll: usize) -> Window {
        let focus = scroll.checked_sub(1).and_then(|packs| self.log.nth_base(packs));
        self.groups.window(&self.log, focus, None).into()
    }
}
