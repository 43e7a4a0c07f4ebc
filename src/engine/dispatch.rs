//! From a client's words to a reply.

use super::call::Call;
use super::command::{self, Command, Flags};
use super::{ClientId, CommandError, Engine, Reply};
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
        self.keyspace.set_time(now);
        let reply =
            self.admit(args, tracer).map(|command| self.invoke(client, command, args, tracer));
        self.deliver_changes(tracer);
        reply.unwrap_or_else(Reply::Error)
    }

    fn admit(&mut self, args: &[&[u8]], tracer: &Tracer) -> Result<&'static Command, CommandError> {
        let command = command::resolve(args)?;
        self.keyspace.before_command(tracer);
        if command.flags.contains(Flags::GROWS) {
            self.keyspace.refuse_if_full(tracer)?;
        }
        Ok(command)
    }

    /// Runs a command that was admitted, by itself or as part of a transaction or script.
    pub(super) fn invoke(
        &mut self,
        client: ClientId,
        command: &'static Command,
        args: &[&[u8]],
        tracer: &Tracer,
    ) -> Reply {
        self.commands_processed += 1;
        let result = (command.run)(&mut Call::new(self, client, command, args, tracer));
        self.keyspace.after_command(tracer);
        result.unwrap_or_else(Reply::Error)
    }

    /// Runs a command from inside EXEC or a script, where nothing may block.
    pub fn invoke_nested(
        &mut self,
        client: ClientId,
        command: &'static Command,
        args: &[&[u8]],
        tracer: &Tracer,
    ) -> Reply {
        self.invoke(client, command, args, tracer)
    }
}
