//! A hash: fields and values side by side in a listpack while it is small, and a table beyond.
//!
//! The `hash-fields` setting picks the kind of table. A hash follows a change of that setting, or
//! of the hash function, when it is next written, so that CONFIG SET need not visit every value.

mod table;
mod tally;

use self::table::FieldTable;
pub use self::tally::Tally;
use super::set::Draw;
use super::{Contents, Edit};
use crate::engine::CommandError;
use crate::engine::settings::HashFields;
use crate::structures::bytes::Bytes;
use crate::structures::listpack::{Element, Layout, Listpack};
use crate::structures::random::Random;
use crate::trace::keyspace::{ConversionCause, KeyEvent};
use crate::trace::{Tracer, Window, Work};

/// A field and its value.
pub type Field = (Bytes, Bytes);

#[derive(Clone, Debug, PartialEq)]
pub enum Hash {
    Packed(Listpack),
    Table(FieldTable),
}

impl Default for Hash {
    fn default() -> Self {
        Self::Packed(Listpack::new(Layout::Fields))
    }
}

fn owned((field, value): (&Bytes, &Bytes)) -> Field {
    (field.clone(), value.clone())
}

impl Hash {
    pub fn len(&self) -> usize {
        match self {
            Self::Packed(pack) => pack.len() / 2,
            Self::Table(table) => table.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, field: &[u8], tracer: &Tracer) -> Option<Bytes> {
        match self {
            Self::Packed(pack) => {
                pack.get(pack.next(pack.find(field, tracer)?)).map(Element::to_bytes)
            }
            Self::Table(table) => table.get(field, tracer).cloned(),
        }
    }

    pub fn iter(&self) -> Box<dyn Iterator<Item = Field> + '_> {
        match self {
            Self::Packed(pack) => {
                Box::new(pack.pairs().map(|pair| (pair.key.to_bytes(), pair.value.to_bytes())))
            }
            Self::Table(table) => Box::new(table.iter().map(owned)),
        }
    }

    /// About `count` fields and the next cursor. A listpack is small, and comes whole.
    pub fn scan(&self, cursor: u64, count: usize, tracer: &Tracer) -> (u64, Vec<Field>) {
        let Self::Table(table) = self else {
            tracer.count(Work::Visited, self.len());
            return (0, self.iter().collect());
        };
        let (next, found) = table.scan(cursor, count, tracer);
        (next, found.into_iter().map(owned).collect())
    }

    pub fn draw(&self, draw: Draw, random: &mut Random) -> Result<Vec<Field>, CommandError> {
        let one = |random: &mut Random| match self {
            Self::Packed(_) => None,
            Self::Table(table) => table.random(random).map(owned),
        };
        draw.among(self.len(), random, || self.iter().collect(), one, |value| value.len())
    }

    /// Sets each field to its value, and counts the fields that are new.
    #[inline]
    pub fn set(&mut self, pairs: &[[&[u8]; 2]], edit: &Edit) -> usize {
        self.adopt_settings(edit);
        self.unpack_unless_it_can_take(pairs, edit);
        let before = self.len();
        for &[field, value] in pairs {
            match self {
                Self::Packed(pack) => match pack.find(field, edit.tracer) {
                    Some(at) => pack.replace(pack.next(at), value, edit.tracer),
                    None => pack.push(&[field, value], edit.tracer),
                },
                Self::Table(table) => _ = table.insert(field, value.into(), edit.tracer),
            }
            self.unpack_if_over(self.len(), edit);
        }
        self.len() - before
    }

    /// True if the field was there.
    pub fn remove(&mut self, field: &[u8], edit: &Edit) -> bool {
        match self {
            Self::Packed(pack) => {
                pack.find(field, edit.tracer).map(|at| pack.remove(at, 2, edit.tracer)).is_some()
            }
            Self::Table(table) => {
                let removed = table.remove(field, edit.tracer);
                if removed {
                    self.adopt_settings(edit);
                }
                removed
            }
        }
    }

    #[inline]
    fn unpack_unless_it_can_take(&mut self, pairs: &[[&[u8]; 2]], edit: &Edit) {
        self.unpack_if_over(pairs.len(), edit);
        let Self::Packed(pack) = self else { return };
        let lengths = || pairs.as_flattened().iter().map(|text| text.len());
        let limit = edit.settings.hash_max_listpack_value;
        if lengths().any(|len| len > limit) || !pack.has_room_for(lengths().sum()) {
            self.unpack(
                ConversionCause::TooLarge { setting: "hash-max-listpack-value", limit },
                edit,
            );
        }
    }

    #[inline]
    fn unpack_if_over(&mut self, fields: usize, edit: &Edit) {
        let limit = edit.settings.hash_max_listpack_entries;
        if fields > limit && matches!(self, Self::Packed(_)) {
            self.unpack(
                ConversionCause::TooMany { setting: "hash-max-listpack-entries", limit },
                edit,
            );
        }
    }

    #[cold]
    fn unpack(&mut self, cause: ConversionCause, edit: &Edit) {
        *self = Self::Table(FieldTable::of(self.iter(), edit));
        // A new hash that starts as a table has nothing to convert.
        if !self.is_empty() {
            edit.converted(self, "listpack", cause);
        }
    }

    #[inline]
    fn adopt_settings(&mut self, edit: &Edit) {
        let Self::Table(table) = self else { return };
        let (from, to) = (table.kind(), edit.settings.hash_fields);
        if from == to {
            return table.reconfigure(edit);
        }
        *self = Self::Table(FieldTable::of(self.iter(), edit));
        edit.tracer.step(|| {
            let cause = ConversionCause::SettingChanged { setting: "hash-fields" };
            (KeyEvent::Converted { from: name_of(from), to: name_of(to), cause }, self.window(0))
        });
    }
}

/// OBJECT ENCODING calls both a hashtable, so a conversion between them needs other names.
fn name_of(kind: HashFields) -> &'static str {
    match kind {
        HashFields::OpenAddressing => "open addressing",
        HashFields::Chaining => "chaining",
    }
}

impl Contents for Hash {
    fn payload_bytes(&self) -> usize {
        match self {
            Self::Packed(pack) => pack.payload_bytes(),
            Self::Table(table) => table.payload_bytes(),
        }
    }

    fn allocated_bytes(&self) -> usize {
        match self {
            Self::Packed(pack) => pack.allocated_bytes(),
            Self::Table(table) => table.allocated_bytes(),
        }
    }

    fn encoding(&self) -> &'static str {
        match self {
            Self::Packed(_) => "listpack",
            Self::Table(_) => "hashtable",
        }
    }

    fn is_spent(&self) -> bool {
        self.is_empty()
    }

    fn window(&self, scroll: usize) -> Window {
        match self {
            Self::Packed(pack) => pack.window(scroll).into(),
            Self::Table(table) => table.window(scroll),
        }
    }
}
