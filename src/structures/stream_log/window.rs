//! The log's description of itself.

use super::{Entry, Pack, StreamLog};
use crate::structures::listpack::Element;
use crate::structures::radix_tree::Direction::{Backward, Forward};
use crate::trace::Tracer;
use crate::trace::stream::{LogEvent, PackWindow, StreamEntryWindow, StreamId, StreamWindow};

/// Listpacks at each end, and on each side of the focus: together, more than a wide screen holds.
const PACKS_SHOWN: usize = 3;
/// Entries at each end of a listpack, and on each side of a place of interest.
const ENTRIES_SHOWN: usize = 3;
const NAMES_SHOWN: usize = 3;

/// A log's owner, which adds its own parts to the log's windows.
pub trait Frame {
    fn frame(&self, log: &StreamLog, focus: Option<StreamId>) -> StreamWindow;
}

/// For a log by itself.
impl Frame for () {
    fn frame(&self, log: &StreamLog, focus: Option<StreamId>) -> StreamWindow {
        log.window(focus, &[])
    }
}

/// Where a log reports its steps.
#[derive(Clone, Copy)]
pub struct Onlooker<'a> {
    pub tracer: &'a Tracer,
    /// `None` if the work is counted, but is too small a part of its command to have steps.
    pub owner: Option<&'a dyn Frame>,
}

impl<'a> Onlooker<'a> {
    pub fn counting(tracer: &'a Tracer) -> Self {
        Self { tracer, owner: None }
    }

    #[inline(always)]
    pub fn report(
        self,
        log: &StreamLog,
        focus: Option<StreamId>,
        event: impl FnOnce() -> LogEvent,
    ) {
        if let Some(owner) = self.owner {
            self.tracer.step(|| (event(), owner.frame(log, focus)));
        }
    }
}

impl StreamLog {
    /// The base of the listpack that is this many from the first, or of the last.
    pub fn nth_base(&self, number: usize) -> Option<StreamId> {
        let packs = self.packs.walk(0, Forward).take(number.saturating_add(1));
        packs.last().map(|(key, _)| StreamId::of_number(key))
    }

    /// Both ends, what is around `focus`, and the entries at the `cursors` of its readers.
    pub fn window(&self, focus: Option<StreamId>, cursors: &[StreamId]) -> StreamWindow {
        let near_focus = focus.into_iter().flat_map(|id| [Backward, Forward].map(|to| (id, to)));
        let runs =
            [(StreamId::MIN, Forward), (StreamId::MAX, Backward)].into_iter().chain(near_focus);
        let runs = runs.flat_map(|(id, to)| self.packs.walk(id.number(), to).take(PACKS_SHOWN));
        let at_cursors = cursors.iter().filter_map(|id| self.packs.nearest(id.number(), Backward));
        let mut shown: Vec<(u128, &Pack)> = runs.chain(at_cursors).collect();
        shown.sort_unstable_by_key(|(key, _)| *key);
        shown.dedup_by_key(|(key, _)| *key);
        let describe = |&(key, pack): &(u128, &Pack)| {
            let places = focus.iter().chain(cursors).copied();
            let inside = places.filter(|&id| self.base_for(id) == Some(key));
            pack_window(StreamId::of_number(key), pack, inside)
        };
        StreamWindow {
            len: self.len(),
            pack_count: self.packs.len(),
            focus,
            root: self.packs.window(&shown.iter().map(|(key, _)| *key).collect::<Vec<_>>()),
            packs: shown.iter().map(describe).collect(),
            ..StreamWindow::default()
        }
    }
}

fn pack_window(base: StreamId, pack: &Pack, places: impl Iterator<Item = StreamId>) -> PackWindow {
    let header = pack.header();
    let forward = || pack.entries(base).enumerate();
    let backward = (0..header.live + header.deleted).rev().zip(pack.entries(base).rev());
    let mut shown: Vec<_> =
        forward().take(ENTRIES_SHOWN).chain(backward.take(ENTRIES_SHOWN)).collect();
    for id in places {
        let older = pack.entries(base).take_while(|entry| entry.id < id).count();
        shown.extend(
            forward().take(older + ENTRIES_SHOWN).skip(older.saturating_sub(ENTRIES_SHOWN)),
        );
    }
    shown.sort_unstable_by_key(|(index, _)| *index);
    shown.dedup_by_key(|(index, _)| *index);
    PackWindow {
        base,
        live: header.live,
        deleted: header.deleted,
        bytes: pack.bytes(),
        names: header.names().take(NAMES_SHOWN).map(Element::label).collect(),
        name_count: header.name_count,
        entries: shown.iter().map(|(index, entry)| entry_window(*index, entry)).collect(),
    }
}

fn entry_window(index: usize, entry: &Entry) -> StreamEntryWindow {
    let mut stored = entry.stored().map(Element::label);
    StreamEntryWindow {
        index,
        id: entry.id,
        is_deleted: entry.is_deleted(),
        name: if entry.shares_names() { None } else { stored.next() },
        value: stored.next().unwrap_or_default(),
        field_count: entry.field_count,
    }
}
