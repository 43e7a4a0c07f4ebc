//! From a client's words to a reply.

use super::allowance::Keeps;
use super::call::Call;
use super::command::{self, Command, Flags, Outcome};
use super::statistics::Caller;
use super::{ClientId, CommandError, Engine, Reply};
use crate::trace::clients::TransactionDeed;
use crate::trace::{Timestamp, Tracer};

impl Engine {
    /// Runs one command to completion. Time stands still at `now` throughout.
    pub fn execute(
        &mut self,
        client: ClientId,
        args: &[&[u8]],
        now: Timestamp,
        tracer: &Tracer,
    ) -> Reply {
        if self.needs_tally(tracer) {
            return self.execute_tallied(client, args, now);
        }
        self.keyspace.set_time(now);
        let mut reply = (self.admit(client, args, tracer))
            .unwrap_or_else(|refusal| Reply::Error(self.refuse(client, args, refusal, tracer)));
        if let Some(client) = self.clients.connected.get_mut(client) {
            client.mute(&mut reply);
            client.spend_caching_choice(args);
        }
        self.scripts.renew_budget();
        self.deliver_changes(tracer);
        reply
    }

    #[inline(never)]
    fn execute_tallied(&mut self, client: ClientId, args: &[&[u8]], now: Timestamp) -> Reply {
        self.execute(client, args, now, &Tracer::tallying())
    }

    /// Runs or queues a command. An error here is a refusal: the command never started.
    #[inline]
    fn admit(&mut self, id: ClientId, args: &[&[u8]], tracer: &Tracer) -> Outcome {
        let client = self.clients.connected.get_mut(id);
        // A pipeline often repeats one command, which then needs no search of the table.
        let last = client.as_ref().and_then(|client| client.last_command);
        let repeated = last.filter(|last| last.is_repeated_by(args));
        let command = repeated.map_or_else(|| command::resolve(args), Ok)?;
        let (mut grows, mut queues) = (command.flags.contains(Flags::GROWS), false);
        if let Some(client) = client {
            client.spoke_at = self.keyspace.now();
            client.may_send(command)?;
            client.last_command = Some(command);
            if let Some(transaction) = &client.transaction {
                queues = !command.flags.contains(Flags::NEVER_QUEUED);
                grows |= command.flags.contains(Flags::RUNS_QUEUE) && transaction.grows;
            }
        }
        self.keyspace.before_command(tracer);
        self.announce_changes(tracer);
        if grows {
            self.keyspace.refuse_if_full(tracer)?;
        }
        if queues {
            return self.clients.enqueue(id, command, args, tracer);
        }
        Ok(self.invoke(id, command, args, tracer))
    }

    /// A refusal dooms an open transaction, and a refused EXEC ends it.
    #[cold]
    fn refuse(
        &mut self,
        client: ClientId,
        args: &[&[u8]],
        refusal: CommandError,
        tracer: &Tracer,
    ) -> CommandError {
        if command::find(args).is_none_or(|command| !command.flags.contains(Flags::RUNS_QUEUE)) {
            self.statistics.count_rejection(args, &refusal, Caller::Client);
            self.clients.doom_transaction(client, tracer);
            return refusal;
        }
        self.close_transaction(client, TransactionDeed::AbortedByError, tracer);
        let why = refusal.0.strip_prefix("ERR ").unwrap_or(&refusal.0);
        let abort = CommandError::new(format!("EXECABORT Transaction discarded because of: {why}"));
        self.statistics.count_rejection(args, &abort, Caller::Client);
        abort
    }

    /// Runs a command that a client sent, by itself or in a transaction.
    #[inline]
    pub(super) fn invoke(
        &mut self,
        client: ClientId,
        command: &'static Command,
        args: &[&[u8]],
        tracer: &Tracer,
    ) -> Reply {
        // Monitors see a command once it has run, but a script before the calls that it makes.
        let shown_first = self.clients.is_monitored() && command.flags.contains(Flags::RUNS_SCRIPT);
        if shown_first {
            self.feed_monitors(client, command, args, false);
        }
        let reply = self.run_counted((client, Caller::Client), command, args, tracer);
        self.charge_command(args, &reply, Keeps::of(command));
        if self.clients.is_monitored() && !shown_first {
            self.feed_monitors(client, command, args, false);
        }
        reply
    }

    /// Runs a command that a script called, where nothing may block.
    pub fn invoke_nested(
        &mut self,
        client: ClientId,
        command: &'static Command,
        args: &[&[u8]],
        tracer: &Tracer,
    ) -> Reply {
        let caller = (client, Caller::Script);
        self.clients.in_script = true;
        let reply = self.nest(|engine| engine.run_counted(caller, command, args, tracer));
        self.clients.in_script = false;
        self.charge_command(args, &reply, Keeps::Nothing);
        if self.clients.is_monitored() {
            self.feed_monitors(client, command, args, true);
        }
        reply
    }

    /// Does `work` with blocking forbidden.
    pub(super) fn nest(&mut self, work: impl FnOnce(&mut Self) -> Reply) -> Reply {
        let was_nested = std::mem::replace(&mut self.clients.nested, true);
        let reply = work(self);
        self.clients.nested = was_nested;
        reply
    }

    /// Runs a command, and enters it in the statistics.
    #[inline]
    fn run_counted(
        &mut self,
        (client, caller): (ClientId, Caller),
        command: &'static Command,
        args: &[&[u8]],
        tracer: &Tracer,
    ) -> Reply {
        let start = self.start_timing(command, tracer);
        let reply = self.run(client, command, args, tracer);
        if let Some(start) = start {
            self.finish_timing(start, (client, caller), command, args, tracer);
        }
        self.commands_processed += 1;
        self.statistics.count_call(command, &reply, caller);
        reply
    }

    #[inline]
    pub(super) fn run(
        &mut self,
        client: ClientId,
        command: &'static Command,
        args: &[&[u8]],
        tracer: &Tracer,
    ) -> Reply {
        if let Err(refusal) = self.check_allowance(client, command, args, tracer) {
            return Reply::Error(refusal);
        }
        let outer = self.open_in_ledger(client, command);
        let result = (command.run)(&mut Call::new(self, client, command, args, tracer));
        self.keyspace.after_command(tracer);
        self.keyspace.with_ledger(|ledger| ledger.end_command(outer));
        self.announce_changes_by(client, tracer);
        if self.clients.tracker.is_some() {
            self.clients.track_reads(client, command, args, tracer);
        }
        // Subscriptions and settings decide whether changes are worth collecting.
        if command.flags.intersects(Flags::PUBSUB | Flags::ADMIN) {
            self.listen_for_changes();
        }
        result.unwrap_or_else(Reply::Error)
    }
}
