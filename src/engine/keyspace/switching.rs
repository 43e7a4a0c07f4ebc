//! Changing mechanisms under live data.

use super::access::Access;
use super::{Keyspace, Viewpoint};
use crate::engine::CommandError;
use crate::engine::settings::{Accounting, Hashing, Rule, Settings};
use crate::structures::hash_function::HashFunction;
use crate::structures::hash_table::{SlowShrink, TableConfig};
use crate::trace::keyspace::KeyEvent;
use crate::trace::table::Role;
use crate::trace::{Tracer, Work};

#[inline]
pub(super) fn table_config(settings: &Settings, seed: u64) -> TableConfig {
    TableConfig {
        role: Role::Keyspace,
        function: match settings.hash_function {
            Hashing::ByteSum => HashFunction::ByteSum,
            Hashing::Djb2 => HashFunction::Djb2,
            Hashing::SipHash => HashFunction::SipHash { seed },
        },
        load_factor_percent: settings.load_factor_percent,
        rehash: settings.rehash,
        slow_shrink: SlowShrink::Finish,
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
        let tables = table_config(old, 0) != table_config(new, 0);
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
        table_config(&self.settings, self.hash_seed)
    }

    /// Adopts new settings, keeping every key and TTL, and then evicts down to the limit. A
    /// switch of mechanism is refused if it is what would put the data over that limit.
    pub fn reconfigure(&mut self, settings: Settings, tracer: &Tracer) -> Result<(), CommandError> {
        let may_grow = settings.accounting == Accounting::Total
            && (self.settings.accounting != Accounting::Total
                || Outdated::between(&self.settings, &settings) != Outdated::default());
        if may_grow && settings.maxmemory > 0 {
            let mut trial = self.clone();
            trial.switch_to(settings.clone(), &Tracer::off());
            let (used, limit) = (trial.used_memory(), settings.maxmemory);
            if used > limit && used > self.used_memory() {
                return Err(CommandError::new(format!(
                    "ERR this switch would make used_memory {used}, over maxmemory {limit}; \
                     raise maxmemory or set it to 0 first"
                )));
            }
        }
        self.switch_to(settings, tracer);
        self.evict_to_fit(&[], tracer);
        Ok(())
    }

    fn switch_to(&mut self, settings: Settings, tracer: &Tracer) {
        let old = std::mem::replace(&mut self.settings, settings);
        let outdated = Outdated::between(&old, &self.settings);
        if outdated.tables {
            self.databases.reconfigure(self.table_config(), tracer);
            if let Some(entry) = self.focus.entry {
                self.focus.hash = self.databases[entry.table].hash_at(entry.id);
            }
        }
        if outdated.deadlines {
            self.rebuild_deadlines();
        }
        // The same 24 bits mean something else under LFU.
        if (old.policy.rule == Rule::Lfu) != (self.settings.policy.rule == Rule::Lfu) {
            let first = Access::first(&self.settings, self.now);
            for handle in self.databases.handles().collect::<Vec<_>>() {
                self.databases.entry_mut(handle).access = first;
            }
        }
        if outdated.order {
            self.rebuild_order();
        }
        if outdated.deadlines || outdated.order {
            tracer.count(Work::Visited, self.len());
            self.report_everything(tracer, KeyEvent::Rebuilt { keys: self.len() });
        } else {
            // These show settings too, and may have had a step before the change.
            tracer.also(|| self.order_window(0));
            tracer.also(|| self.expiry_window(&Viewpoint::default()));
        }
    }
}
