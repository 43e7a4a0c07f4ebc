//! MULTI and EXEC.
//!
//! A transaction is only a queue. EXEC runs it in one go, and since there is one thread, nobody
//! else runs in between. No undo log is kept: a command that fails leaves the others done.

use std::collections::VecDeque;

use super::recording::command_label;
use super::{ClientId, Clients};
use crate::engine::command::{Command, Flags, Outcome};
use crate::engine::{CommandError, Engine, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::clients::TransactionDeed;
use crate::trace::{Label, Tracer};

/// Client libraries wrap whole bulk loads in MULTI, so this is generous.
pub const MAX_QUEUED_COMMANDS: usize = 1_000_000;
/// Redis counts a queue against its 1 GiB limit on a client's input.
pub const MAX_QUEUED_BYTES: usize = 1 << 30;

/// A command kept for later.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub command: &'static Command,
    words: Vec<Bytes>,
}

impl Request {
    pub fn new(command: &'static Command, args: &[&[u8]]) -> Self {
        Self { command, words: args.iter().copied().map(Bytes::new).collect() }
    }

    pub fn bytes_of(args: &[&[u8]]) -> usize {
        args.iter().map(|word| size_of::<Bytes>() + word.len()).sum()
    }

    pub fn args(&self) -> Vec<&[u8]> {
        self.words.iter().map(|word| &**word).collect()
    }

    pub fn label(&self) -> Label {
        command_label(&self.words)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Queueing,
    /// A command was refused, so EXEC will run none.
    Doomed,
    Running,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transaction {
    pub queue: VecDeque<Request>,
    pub stage: Stage,
    bytes: usize,
    /// Whether any queued command may need memory.
    pub grows: bool,
}

impl Transaction {
    pub(super) fn held_bytes(&self) -> usize {
        self.bytes + self.queue.capacity() * size_of::<Request>()
    }
}

impl Clients {
    fn transaction_of(&mut self, id: ClientId) -> Option<&mut Transaction> {
        self.connected.get_mut(id)?.transaction.as_mut()
    }

    pub(super) fn end_transaction(&mut self, id: ClientId) {
        self.unwatch(id);
        if let Some(client) = self.connected.get_mut(id) {
            client.transaction = None;
        }
    }

    pub fn enqueue(
        &mut self,
        id: ClientId,
        command: &'static Command,
        args: &[&[u8]],
        tracer: &Tracer,
    ) -> Outcome {
        if command.flags.contains(Flags::NO_TRANSACTION) {
            return Err(CommandError::fixed("ERR Command not allowed inside a transaction"));
        }
        let open = self.transaction_of(id).filter(|open| open.stage == Stage::Queueing);
        // What will never run need not be kept.
        let Some(transaction) = open else { return Ok(Reply::status("QUEUED")) };
        transaction.bytes += Request::bytes_of(args);
        if transaction.queue.len() >= MAX_QUEUED_COMMANDS || transaction.bytes > MAX_QUEUED_BYTES {
            return Err(CommandError::new(format!(
                "ERR a transaction may queue at most {MAX_QUEUED_COMMANDS} commands and \
                 {MAX_QUEUED_BYTES} bytes"
            )));
        }
        transaction.grows |= command.flags.contains(Flags::GROWS);
        transaction.queue.push_back(Request::new(command, args));
        let place = transaction.queue.len();
        self.report(id, tracer, || TransactionDeed::Queued { command: command_label(args), place });
        Ok(Reply::status("QUEUED"))
    }

    /// A command was refused before it could run or be queued.
    pub fn doom_transaction(&mut self, id: ClientId, tracer: &Tracer) {
        if let Some(transaction) = self.transaction_of(id) {
            transaction.stage = Stage::Doomed;
            self.report(id, tracer, || TransactionDeed::Doomed);
        }
    }
}

impl Engine {
    /// Ends a transaction and its watches, and reports how.
    pub(in crate::engine) fn close_transaction(
        &mut self,
        id: ClientId,
        how: TransactionDeed,
        tracer: &Tracer,
    ) {
        self.clients.end_transaction(id);
        self.listen_for_changes();
        self.clients.report(id, tracer, || how);
    }

    pub(in crate::engine) fn exec(&mut self, id: ClientId, tracer: &Tracer) -> Outcome {
        let transaction = self.clients.transaction_of(id);
        let transaction = transaction.ok_or(CommandError::fixed("ERR EXEC without MULTI"))?;
        let queued = transaction.queue.len();
        if std::mem::replace(&mut transaction.stage, Stage::Running) == Stage::Doomed {
            self.close_transaction(id, TransactionDeed::AbortedByError, tracer);
            return Err(CommandError::fixed(
                "EXECABORT Transaction discarded because of previous errors.",
            ));
        }
        if let Some(dirt) = self.dirt_on(id) {
            self.close_transaction(
                id,
                TransactionDeed::AbortedByWatch { dirt, dropped: queued },
                tracer,
            );
            return Ok(Reply::NilArray);
        }
        // The transaction's own writes must not dirty it.
        self.clients.unwatch(id);
        let replies: Vec<Reply> =
            (1..=queued).map_while(|place| self.run_next(id, place, queued, tracer)).collect();
        let failed = replies.iter().filter(|reply| matches!(reply, Reply::Error(_))).count();
        self.close_transaction(id, TransactionDeed::Committed { ran: queued, failed }, tracer);
        Ok(Reply::Array(replies))
    }

    fn run_next(
        &mut self,
        id: ClientId,
        place: usize,
        of: usize,
        tracer: &Tracer,
    ) -> Option<Reply> {
        let request = self.clients.transaction_of(id)?.queue.pop_front()?;
        let args = request.args();
        let target = self.record_order(id, Some(request.command), &args, Some(place));
        self.clients.report(id, tracer, || TransactionDeed::Running {
            command: request.label(),
            place,
            of,
        });
        let reply = self.nest(|engine| engine.invoke(id, request.command, &args, tracer));
        self.record_outcome(id, target, &reply, tracer);
        if matches!(reply, Reply::Error(_)) {
            self.clients
                .report(id, tracer, || TransactionDeed::Failed { command: request.label() });
        }
        Some(reply)
    }
}
