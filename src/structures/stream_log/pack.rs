//! How a stream's entries are spelled in a listpack. It is Redis's layout.
//!
//! The listpack opens with its counts, and with the field names of its first entry:
//!
//! ```text
//! live │ deleted │ number of names │ name … │ 0
//! ```
//!
//! An entry holds its ID as two differences from the *base*, the first entry's ID, so that each half
//! takes a byte or two instead of eight. If its names are the first entry's, it leaves them out:
//!
//! ```text
//! flags │ ms difference │ seq difference │ value …                         │ size
//! flags │ ms difference │ seq difference │ number of names │ name value …  │ size
//! ```
//!
//! The size counts the elements before it, so that a walk backward can find the entry's start.

use crate::structures::listpack::{Cursor, Element, Entries, Listpack};
use crate::trace::stream::StreamId;

const DELETED: i64 = 1;
const SHARES_NAMES: i64 = 2;
/// The flags and the two differences.
const ENTRY_HEAD: usize = 3;

/// A field's name and its value.
pub type Field<'a> = [&'a [u8]; 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Pack {
    list: Listpack,
    /// The shared names, and the text that live entries store.
    payload_bytes: usize,
    /// Of the live entries.
    field_count: usize,
}

/// The start of a listpack, decoded.
pub struct Header<'a> {
    pub live: usize,
    pub deleted: usize,
    pub name_count: usize,
    /// The shared names, and all that follows them.
    rest: Entries<'a>,
}

impl<'a> Header<'a> {
    pub fn names(&self) -> impl Iterator<Item = Element<'a>> + use<'a> {
        self.rest.clone().take(self.name_count).map(|(_, name)| name)
    }
}

#[derive(Clone)]
pub struct Entry<'a> {
    pub id: StreamId,
    pub base: StreamId,
    pub field_count: usize,
    pub pack: &'a Pack,
    flags: i64,
    start: Cursor,
    body: Entries<'a>,
}

/// What [`Pack::flag`] needs to know of a live entry.
#[derive(Clone, Copy)]
pub(super) struct Place {
    start: Cursor,
    flags: i64,
    payload_bytes: usize,
    field_count: usize,
}

impl<'a> Entry<'a> {
    pub fn is_deleted(&self) -> bool {
        self.flags & DELETED != 0
    }

    pub fn shares_names(&self) -> bool {
        self.flags & SHARES_NAMES != 0
    }

    /// Its values if it shares the names, and else each name with its value.
    pub fn stored(&self) -> impl Iterator<Item = Element<'a>> + use<'a> {
        self.body.clone().map(|(_, element)| element)
    }

    pub(super) fn place(&self) -> Place {
        let Self { start, flags, field_count, .. } = *self;
        Place {
            start,
            flags,
            payload_bytes: self.stored().map(Element::text_len).sum(),
            field_count,
        }
    }
}

#[inline]
fn next_integer(elements: &mut Entries) -> i64 {
    if let Some((_, Element::Integer(number))) = elements.next() { number } else { 0 }
}

fn count(count: usize) -> Element<'static> {
    Element::Integer(count as i64)
}

impl Pack {
    /// It has no entry yet, only the names of these fields.
    pub(super) fn for_names_of(fields: &[Field]) -> Self {
        let (mut list, names) = (Listpack::default(), fields.iter().map(|[name, _]| *name));
        list.extend([0, 0, fields.len()].map(count));
        list.extend(names.clone().map(Element::of).chain([count(0)]));
        Self { list, payload_bytes: names.map(<[u8]>::len).sum(), field_count: 0 }
    }

    #[inline]
    pub fn header(&self) -> Header<'_> {
        let mut rest = self.list.entries();
        let [live, deleted, name_count] = [(); 3].map(|()| next_integer(&mut rest) as usize);
        Header { live, deleted, name_count, rest }
    }

    pub(super) fn bytes(&self) -> usize {
        self.list.as_bytes().len()
    }

    pub(super) fn totals(&self) -> super::Totals {
        super::Totals {
            entries: self.header().live,
            fields: self.field_count,
            payload_bytes: self.payload_bytes,
            allocated_bytes: self.list.allocated_bytes(),
        }
    }

    /// Writes an entry at the end. True if it could leave its names out.
    pub(super) fn push(&mut self, (ms, seq): (i64, i64), fields: &[Field]) -> bool {
        let header = self.header();
        let shares_names = header.names().eq(fields.iter().map(|[name, _]| Element::of(name)));
        let live = header.live + 1;
        if shares_names {
            self.list.extend([SHARES_NAMES, ms, seq].map(Element::Integer));
            self.push_texts(fields.iter().map(|[_, value]| *value));
            self.list.extend([count(ENTRY_HEAD + fields.len())]);
        } else {
            self.list.extend([0, ms, seq, fields.len() as i64].map(Element::Integer));
            self.push_texts(fields.as_flattened().iter().copied());
            self.list.extend([count(ENTRY_HEAD + 1 + 2 * fields.len())]);
        }
        self.list.set_integer(self.list.start(), live as i64);
        self.field_count += fields.len();
        shares_names
    }

    fn push_texts<'t>(&mut self, texts: impl Iterator<Item = &'t [u8]>) {
        self.list.extend(texts.inspect(|text| self.payload_bytes += text.len()).map(Element::of));
    }

    /// Gives back the room that was kept for more entries.
    pub(super) fn seal(&mut self) {
        self.list.shrink_to_fit();
    }

    /// Marks an entry as deleted, and moves no bytes. The counts are put right by
    /// [`Self::count_flagged`], which may move some.
    pub(super) fn flag(&mut self, entry: Place) {
        self.list.set_integer(entry.start, entry.flags | DELETED);
        self.payload_bytes -= entry.payload_bytes;
        self.field_count -= entry.field_count;
    }

    pub(super) fn count_flagged(&mut self, flagged: usize) {
        let Header { live, deleted, .. } = self.header();
        self.list.set_integer(self.list.next(self.list.start()), (deleted + flagged) as i64);
        self.list.set_integer(self.list.start(), (live - flagged) as i64);
    }

    /// Every entry, the deleted ones too.
    pub(super) fn entries(&self, base: StreamId) -> PackEntries<'_> {
        let Header { name_count, mut rest, .. } = self.header();
        rest.nth(name_count);
        PackEntries { pack: self, base, name_count, unread: rest }
    }
}

pub(super) struct PackEntries<'a> {
    pack: &'a Pack,
    base: StreamId,
    name_count: usize,
    unread: Entries<'a>,
}

impl<'a> PackEntries<'a> {
    /// Reads the entry at the front of `elements`, up to its size.
    #[inline]
    fn decode(&self, elements: &mut Entries<'a>) -> Entry<'a> {
        let (start, flags) = (elements.front(), next_integer(elements));
        let id = self.base.plus((next_integer(elements), next_integer(elements)));
        let (field_count, per_field) = match flags & SHARES_NAMES {
            0 => (next_integer(elements) as usize, 2),
            _ => (self.name_count, 1),
        };
        let body_start = elements.front();
        elements.by_ref().take(field_count * per_field).for_each(drop);
        let body = self.pack.list.entries_between(body_start, elements.front());
        Entry { id, base: self.base, field_count, pack: self.pack, flags, start, body }
    }
}

impl<'a> Iterator for PackEntries<'a> {
    type Item = Entry<'a>;

    #[inline]
    fn next(&mut self) -> Option<Entry<'a>> {
        let mut unread = Some(self.unread.clone()).filter(|unread| unread.len() > 0)?;
        let entry = self.decode(&mut unread);
        unread.next();
        self.unread = unread;
        Some(entry)
    }
}

impl DoubleEndedIterator for PackEntries<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let (end, Element::Integer(size)) = self.unread.next_back()? else { return None };
        let (start, _) = self.unread.nth_back(size as usize - 1)?;
        Some(self.decode(&mut self.pack.list.entries_between(start, end)))
    }
}
