//! A large hash: the same operations on either kind of table.

use super::Tally;
use crate::engine::settings::HashFields;
use crate::engine::value::Edit;
use crate::structures::bytes::Bytes;
use crate::structures::hash_table::HashTable;
use crate::structures::prices;
use crate::structures::probing_table::ProbingTable;
use crate::structures::random::Random;
use crate::trace::table::TableFocus;
use crate::trace::{Tracer, Window};

#[derive(Clone, Debug, PartialEq)]
pub struct FieldTable {
    fields: Fields,
    tally: Tally,
}

#[derive(Clone, Debug, PartialEq)]
enum Fields {
    Probing(ProbingTable),
    Chained(Box<HashTable<Bytes>>),
}

type Field<'a> = (&'a Bytes, &'a Bytes);

impl FieldTable {
    /// A table of the kind that the settings ask for.
    pub fn of(fields: impl Iterator<Item = (Bytes, Bytes)>, edit: &Edit) -> Self {
        let (config, quiet) = (edit.table, Tracer::off());
        let empty = match edit.settings.hash_fields {
            HashFields::OpenAddressing => {
                Fields::Probing(ProbingTable::new(config.function, config.load_factor_percent))
            }
            HashFields::Chaining => Fields::Chained(Box::new(HashTable::new(config))),
        };
        let mut table = Self { fields: empty, tally: Tally::default() };
        fields.for_each(|(field, value)| _ = table.insert(&field, value, &quiet));
        if let Fields::Chained(chained) = &mut table.fields {
            chained.migrate(usize::MAX, &quiet);
        }
        table
    }

    pub fn kind(&self) -> HashFields {
        match self.fields {
            Fields::Probing(_) => HashFields::OpenAddressing,
            Fields::Chained(_) => HashFields::Chaining,
        }
    }

    /// Adopts the hash function and load factor now in force.
    #[inline]
    pub fn reconfigure(&mut self, edit: &Edit) {
        let Edit { table: config, tracer, .. } = *edit;
        match &mut self.fields {
            Fields::Probing(table) => {
                table.reconfigure(config.function, config.load_factor_percent, tracer)
            }
            Fields::Chained(table) => table.reconfigure(config, tracer),
        }
    }

    pub fn len(&self) -> usize {
        match &self.fields {
            Fields::Probing(table) => table.len(),
            Fields::Chained(table) => table.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, field: &[u8], tracer: &Tracer) -> Option<&Bytes> {
        match &self.fields {
            Fields::Probing(table) => table.get(field, tracer),
            Fields::Chained(table) => table.get(field, tracer),
        }
    }

    /// True if the field is new.
    #[inline]
    pub fn insert(&mut self, field: &[u8], value: Bytes, tracer: &Tracer) -> bool {
        self.tally.add(&value);
        let old = match &mut self.fields {
            Fields::Probing(table) => table.insert(field, value, tracer),
            Fields::Chained(table) => table.insert(field, value, tracer),
        };
        match &old {
            Some(old) => self.tally.subtract(old),
            None => self.tally.add(field),
        }
        old.is_none()
    }

    /// True if the field was there.
    pub fn remove(&mut self, field: &[u8], tracer: &Tracer) -> bool {
        let old = match &mut self.fields {
            Fields::Probing(table) => table.remove(field, tracer),
            Fields::Chained(table) => table.remove(field, tracer),
        };
        let Some(old) = old else { return false };
        self.tally.subtract(field);
        self.tally.subtract(&old);
        true
    }

    pub fn iter(&self) -> Box<dyn Iterator<Item = Field<'_>> + '_> {
        match &self.fields {
            Fields::Probing(table) => Box::new(table.iter()),
            Fields::Chained(table) => Box::new(table.iter()),
        }
    }

    pub fn scan(&self, cursor: u64, count: usize, tracer: &Tracer) -> (u64, Vec<Field<'_>>) {
        match &self.fields {
            Fields::Probing(table) => table.scan_some(cursor, count, tracer),
            Fields::Chained(table) => {
                let (next, ids) = table.scan_some(cursor, count, tracer);
                (next, ids.into_iter().map(|id| (table.key(id), table.value(id))).collect())
            }
        }
    }

    pub fn random(&self, random: &mut Random) -> Option<Field<'_>> {
        match &self.fields {
            Fields::Probing(table) => table.random(random),
            Fields::Chained(table) => {
                table.random_id(random).map(|id| (table.key(id), table.value(id)))
            }
        }
    }

    pub fn payload_bytes(&self) -> usize {
        self.tally.payload
    }

    pub fn allocated_bytes(&self) -> usize {
        let own_bytes = match &self.fields {
            Fields::Probing(table) => table.own_bytes(),
            Fields::Chained(table) => prices::TABLE + table.bytes(2 * prices::BYTES),
        };
        own_bytes + self.tally.allocated
    }

    pub fn window(&self, scroll: usize) -> Window {
        match &self.fields {
            Fields::Probing(table) => table.window(scroll).into(),
            Fields::Chained(table) => {
                table.window(TableFocus { hash: scroll as u32, depth: 0 }).into()
            }
        }
    }
}
