//! Handing out entries: to anyone, and to the consumers of a group.

use smallvec::SmallVec;

use super::{Stream, StreamId, id_bytes};
use crate::engine::Reply;
use crate::structures::bytes::Bytes;
use crate::structures::listpack::Element;
use crate::structures::stream_log::{Entry, Onlooker, Query};
use crate::trace::stream::GroupAction;
use crate::trace::{Label, Timestamp, Tracer, Work};

/// A consumer of a group, at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    pub group: &'a [u8],
    pub consumer: &'a [u8],
    pub now: Timestamp,
}

/// Spells out entries. A listpack's shared names are decoded once, and its entries share them.
#[derive(Default)]
pub struct Spelling {
    base: Option<StreamId>,
    names: SmallVec<[Bytes; 4]>,
}

impl Spelling {
    /// Each name and its value, made into whatever the caller collects.
    #[inline]
    pub fn words<T>(&mut self, entry: &Entry, word: impl Fn(Bytes) -> T) -> Vec<T> {
        let mut words = Vec::with_capacity(2 * entry.field_count);
        if !entry.shares_names() {
            words.extend(entry.stored().map(|element| word(element.to_bytes())));
            return words;
        }
        if self.base.replace(entry.base) != Some(entry.base) {
            self.names = entry.pack.header().names().map(Element::to_bytes).collect();
        }
        for (name, value) in self.names.iter().zip(entry.stored()) {
            words.extend([word(name.clone()), word(value.to_bytes())]);
        }
        words
    }

    #[inline]
    pub fn reply(&mut self, entry: &Entry) -> Reply {
        let fields = Reply::Array(self.words(entry, Reply::Bulk));
        Reply::Array(vec![Reply::Bulk(id_bytes(entry.id)), fields])
    }
}

impl Stream {
    pub fn read(&self, query: Query, onlooker: Onlooker) -> Vec<Reply> {
        let (mut replies, mut spelling) = (Vec::new(), Spelling::default());
        self.log.read(query, onlooker, |entry| replies.push(spelling.reply(&entry)));
        replies
    }

    /// Entries after the group's cursor, which moves past them. Each becomes pending, if it must be
    /// acknowledged.
    pub fn deliver(
        &mut self,
        reader: Reader,
        count: usize,
        is_pending: bool,
        tracer: &Tracer,
    ) -> Vec<Reply> {
        let Some(cursor) = self.group(reader.group).map(|group| group.cursor) else {
            return Vec::new();
        };
        let (mut ids, mut replies, mut spelling) = (Vec::new(), Vec::new(), Spelling::default());
        match cursor.next().filter(|_| self.log.has_entry_after(cursor)) {
            None => self.report(reader.group, None, tracer, || GroupAction::NothingNew { cursor }),
            Some(from) => {
                self.log.read(
                    Query::onward_from(from, count),
                    Onlooker::counting(tracer),
                    |entry| {
                        ids.push(entry.id);
                        replies.push(spelling.reply(&entry));
                    },
                );
            }
        }
        for &id in &ids {
            self.groups.change(reader.group, |group| {
                group.advance(id, &self.log);
                if is_pending {
                    group.hand_over(id, reader, reader.now, 1);
                }
            });
            self.report(reader.group, Some(id), tracer, || GroupAction::Delivered {
                id,
                consumer: Label::new(reader.consumer),
                is_pending,
            });
        }
        if let [_, .., cursor] = ids[..] {
            self.report(reader.group, Some(cursor), tracer, || GroupAction::DeliveredAll {
                count: ids.len(),
                cursor,
                consumer: Label::new(reader.consumer),
            });
        }
        replies
    }

    /// The consumer's own pending entries from `from` on. One that was deleted has no fields.
    pub fn reread(
        &mut self,
        reader: Reader,
        from: StreamId,
        count: usize,
        tracer: &Tracer,
    ) -> Vec<Reply> {
        let own = self.group(reader.group).map(|group| group.pending_of(reader.consumer, from));
        let ids: Vec<_> = own.into_iter().flatten().take(count).map(|(id, _)| id).collect();
        let mut spelling = Spelling::default();
        let mut reread = |id| {
            let Some(entry) = self.log.find(id, Onlooker::counting(tracer)) else {
                return Reply::Array(vec![Reply::Bulk(id_bytes(id)), Reply::NilArray]);
            };
            let deliveries =
                self.groups.change(reader.group, |it| it.deliver_again(id, reader.now));
            self.report(reader.group, Some(id), tracer, || GroupAction::Reread {
                id,
                consumer: Label::new(reader.consumer),
                deliveries: deliveries.flatten().unwrap_or_default(),
            });
            spelling.reply(&entry)
        };
        ids.into_iter().map(&mut reread).collect()
    }

    /// False if the entry was not pending.
    pub fn acknowledge(&mut self, group: &[u8], id: StreamId, tracer: &Tracer) -> bool {
        let released = self.groups.change(group, |group| group.release(id)).flatten();
        tracer.count(Work::Visited, 1);
        self.report(group, Some(id), tracer, || match &released {
            Some(delivery) => GroupAction::Acknowledged { id, consumer: delivery.consumer.label() },
            None => GroupAction::NotPending { id },
        });
        released.is_some()
    }
}
