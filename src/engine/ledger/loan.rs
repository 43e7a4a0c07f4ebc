//! Lending a ledger to an engine.

use super::Ledger;
use crate::engine::command::Command;
use crate::engine::{ClientId, Engine};

/// An engine's place for a ledger. Copies and comparisons pass over it.
#[derive(Default)]
pub struct Loan(pub Option<Box<Ledger>>);

impl Clone for Loan {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl PartialEq for Loan {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Loan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Loan")
    }
}

impl Engine {
    /// Gives it a ledger to write in, or none, and returns the one that it had.
    pub fn lend(&mut self, ledger: Option<Box<Ledger>>) -> Option<Box<Ledger>> {
        std::mem::replace(&mut self.keyspace.loan().0, ledger)
    }

    #[inline]
    pub fn ledger_mut(&mut self) -> Option<&mut Ledger> {
        self.keyspace.loan().0.as_deref_mut()
    }

    /// Says whose the next lines are. Returns what [`Ledger::end_command`] takes.
    #[inline(always)]
    pub(in crate::engine) fn open_in_ledger(
        &mut self,
        id: ClientId,
        command: &'static Command,
    ) -> u32 {
        let Some(ledger) = &mut self.keyspace.loan().0 else { return 0 };
        let name = self.clients.connected.get(id).and_then(|client| client.name.as_ref());
        ledger.begin_command(id, name.map(|name| name.label()), command)
    }
}
