//! Changing mechanisms under live data.

use super::Keyspace;
use super::access::Access;
use super::eviction::Need;
use super::usage::Format;
use super::windows::Affected;
use crate::engine::CommandError;
use crate::engine::settings::{Accounting, Hashing, Rule, Settings, names};
use crate::structures::hash_function::HashFunction;
use crate::structures::hash_table::{SlowShrink, TableConfig};
use crate::trace::keyspace::KeyEvent;
use crate::trace::table::Role;
use crate::trace::{Tracer, Work};

#[inline]
pub(super) fn table_config(settings: &Settings, seed: u64, format: Format) -> TableConfig {
    TableConfig {
        role: Role::Keyspace,
        function: match settings.hash_function {
            Hashing::ByteSum => HashFunction::ByteSum,
            Hashing::Djb2 => HashFunction::Djb2,
            Hashing::SipHash => HashFunction::SipHash { seed },
        },
        load_factor_percent: settings.load_factor_percent,
        rehash: settings.rehash,
        slow_shrink: match format {
            Format::First => SlowShrink::Continue,
            Format::Current => SlowShrink::Finish,
        },
    }
}

/// Which structures a change of settings outdates.
#[derive(Clone, Copy, Default, PartialEq)]
struct Outdated {
    tables: bool,
    deadlines: bool,
    order: bool,
}

impl Outdated {
    fn between(old: &Settings, new: &Settings) -> Self {
        let tables = table_config(old, 0, Format::Current) != table_config(new, 0, Format::Current);
        Self {
            tables,
            deadlines: old.needs_heap() != new.needs_heap()
                || old.needs_deadline_tables() != new.needs_deadline_tables()
                || (tables && new.needs_deadline_tables()),
            order: old.policy != new.policy || old.is_exact() != new.is_exact(),
        }
    }
}

impl Keyspace {
    #[inline]
    pub fn table_config(&self) -> TableConfig {
        table_config(&self.keys.settings, self.hash_seed, self.keys.format)
    }

    /// Gives the replies that scripts of this format expect. It is for a keyspace with no keys.
    pub fn follow_format(&mut self, format: u64) {
        self.keys.format = if format == 1 { Format::First } else { Format::Current };
        self.keys.databases.reconfigure(self.table_config(), &Tracer::off());
        self.rebuild_deadlines();
    }

    /// Adopts new settings, keeping every key and TTL, and then evicts down to the limit. A
    /// switch of mechanism is refused if it is what would put the data over that limit.
    pub fn reconfigure(
        &mut self,
        mut settings: Settings,
        tracer: &Tracer,
    ) -> Result<(), CommandError> {
        for held in self.held_settings.iter().filter_map(|name| names::find(name)) {
            _ = (held.set)(&mut settings, &(held.get)(&self.keys.settings));
        }
        let may_grow = settings.accounting == Accounting::Total
            && (self.keys.settings.accounting != Accounting::Total
                || Outdated::between(&self.keys.settings, &settings) != Outdated::default());
        if may_grow && settings.maxmemory > 0 {
            let mut trial = self.clone();
            trial.switch_to(settings.clone(), &Tracer::off());
            let (used, limit) = (trial.used_memory(), settings.memory_limit());
            if used > limit && used > self.used_memory() {
                return Err(CommandError::new(format!(
                    "ERR this switch would make used_memory {used}, over maxmemory {limit}; \
                     raise maxmemory or set it to 0 first"
                )));
            }
        }
        self.switch_to(settings, tracer);
        self.evict_to_fit(Need::Settings, tracer);
        self.settle(tracer);
        Ok(())
    }

    /// Adopts the settings of a snapshot, whose keys may well have been over the limit.
    pub(in crate::engine) fn adopt_as_found(&mut self, settings: Settings) {
        self.switch_to(settings, &Tracer::off());
    }

    fn switch_to(&mut self, settings: Settings, tracer: &Tracer) {
        let old = std::mem::replace(&mut self.keys.settings, settings);
        let outdated = Outdated::between(&old, &self.keys.settings);
        if outdated.tables {
            self.keys.databases.reconfigure(self.table_config(), tracer);
            if let Some(entry) = self.focus.entry {
                self.focus.hash = self.keys.databases[entry.table].hash_at(entry.id);
            }
        }
        if outdated.deadlines {
            self.rebuild_deadlines();
        }
        // The same 24 bits mean something else under LFU.
        if (old.policy.rule == Rule::Lfu) != (self.keys.settings.policy.rule == Rule::Lfu) {
            let first = Access::first(&self.keys.settings, self.keys.now);
            for handle in self.keys.databases.handles().collect::<Vec<_>>() {
                self.keys.databases.marks_mut(handle).access = first;
            }
        }
        if outdated.order {
            self.rebuild_order();
        }
        if outdated.deadlines || outdated.order {
            tracer.count(Work::Visited, self.len());
            self.report_on(Affected::Everything, tracer, || KeyEvent::Rebuilt { keys: self.len() });
        }
    }
}
