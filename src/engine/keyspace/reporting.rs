//! Telling the ledger what happens to keys. Without one, each of these is a single null check.

use super::eviction::Need;
use super::{Keyspace, Place};
use crate::engine::ledger::{Departing, Ledger, Loan, Lookup, Upheaval};
use crate::structures::handle::Handle;
use crate::trace::keyspace::Choice;
use crate::trace::story::{Address, Eviction, Pressure};
use crate::trace::{Label, Reason};

impl Keyspace {
    pub fn ledger(&self) -> Option<&Ledger> {
        self.loan.0.as_deref()
    }

    pub(in crate::engine) fn loan(&mut self) -> &mut Loan {
        &mut self.loan
    }

    #[inline(always)]
    pub(in crate::engine) fn with_ledger(&mut self, work: impl FnOnce(&mut Ledger)) {
        if let Some(ledger) = &mut self.loan.0 {
            work(ledger);
        }
    }

    /// Counts a read as a hit or a miss, and publishes nothing.
    #[inline(always)]
    pub fn count_lookup(&mut self, place: Place, key: &[u8]) {
        let (table, lookup, count) = match place {
            Place::Found(handle) => (handle.table, Lookup::Hit, &mut self.stats.hits),
            Place::Vacant { table, .. } => (table, Lookup::Miss, &mut self.stats.misses),
        };
        *count += 1;
        if let Some(ledger) = &mut self.loan.0 {
            ledger.read((self.keys.databases.number_of(table) as u8, key), lookup, self.keys.now);
        }
    }

    #[inline(always)]
    pub(super) fn record_write(&mut self, handle: Handle, event: &str) {
        if let Some(ledger) = &mut self.loan.0 {
            let database = self.keys.databases.number_of(handle.table) as u8;
            let is_only_ttl = matches!(event, "expire" | "persist");
            ledger.wrote((database, handle, self.keys.entry(handle)), is_only_ttl, self.keys.now);
        }
    }

    #[inline(always)]
    pub(super) fn record_departure(&mut self, handle: Handle, reason: Reason) {
        if let Some(ledger) = &mut self.loan.0 {
            let database = self.keys.databases.number_of(handle.table) as u8;
            let key = Departing { handle, entry: self.keys.entry(handle), reason };
            ledger.left(database, key, self.keys.now);
        }
    }

    pub(super) fn record_upheaval(&mut self, upheaval: Upheaval) {
        let now = self.now();
        self.with_ledger(|ledger| ledger.upheaval(upheaval, now));
    }

    pub(super) fn record_choice(&mut self, choice: Choice, need: Need) {
        let pressure = match need {
            _ if self.ledger().is_none() => return,
            Need::Written(&[key, ..]) => Pressure::Wrote(self.keys.label(key)),
            Need::Written(_) | Need::Overshoot => Pressure::Overshot,
            Need::Settings => Pressure::Settings,
        };
        let (policy, limit) = (self.settings().policy.name(), self.settings().maxmemory);
        self.with_ledger(|it| it.expect_eviction(Eviction { policy, choice, limit, pressure }));
    }

    /// What a moved key's old and new names each know of the other.
    pub(super) fn addresses(&self, source: Handle, table: u8, key: &[u8]) -> Option<[Address; 2]> {
        self.ledger()?;
        Some(match source.table == table {
            true => [Label::new(key), self.keys.label(source)].map(Address::Key),
            false => [table, source.table]
                .map(|table| Address::Database(self.keys.databases.number_of(table))),
        })
    }

    pub(super) fn record_move(&mut self, address: Option<Address>) {
        address.into_iter().for_each(|it| self.with_ledger(|ledger| ledger.expect_move(it)));
    }
}
