//! MULTI, EXEC and WATCH. The mechanisms are in `clients/`.

use crate::engine::call::Call;
use crate::engine::command::{ALL_KEYS, Class, Command, Flags, NO_KEY, Outcome, Unit, command};
use crate::engine::{CommandError, Reply};
use crate::trace::clients::{TransactionDeed, WatchDeed};
use crate::words::msg;

const AT_ONCE: Flags = Flags::NO_SCRIPT.union(Flags::NEVER_QUEUED);

pub const TABLES: &[&[Command]] = &[&[
    command("MULTI", "", 1, AT_ONCE, multi)
        .about(NO_KEY, Class::Constant, || msg!("command-multi")),
    command("EXEC", "", 1, AT_ONCE.union(Flags::RUNS_QUEUE), |call| {
        call.engine.exec(call.client, call.tracer)
    })
    .about(NO_KEY, Class::Batch, || msg!("command-exec")),
    command("DISCARD", "", 1, AT_ONCE, discard)
        .about(NO_KEY, Class::AllQueued, || msg!("command-discard")),
    command("WATCH", "key [key ...]", -2, AT_ONCE, watch)
        .about(ALL_KEYS, Class::Constant, || msg!("command-watch"))
        .per(Unit::Key),
    command("UNWATCH", "", 1, Flags::NO_SCRIPT, unwatch)
        .about(NO_KEY, Class::AllWatched, || msg!("command-unwatch")),
]];

fn multi(call: &mut Call) -> Outcome {
    let transaction = &mut call.sender()?.transaction;
    if transaction.is_some() {
        return Err(CommandError::fixed("ERR MULTI calls can not be nested"));
    }
    transaction.get_or_insert_default();
    call.report(TransactionDeed::Began);
    Ok(Reply::OK)
}

fn discard(call: &mut Call) -> Outcome {
    let transaction = call.sender()?.transaction.as_ref();
    let dropped = transaction.ok_or(CommandError::fixed("ERR DISCARD without MULTI"))?.queue.len();
    call.engine.close_transaction(call.client, TransactionDeed::Discarded { dropped }, call.tracer);
    Ok(Reply::OK)
}

fn watch(call: &mut Call) -> Outcome {
    if call.sender()?.transaction.is_some() {
        return Err(CommandError::fixed("ERR WATCH inside MULTI is not allowed"));
    }
    call.rest().iter().for_each(|key| call.engine.watch(call.client, key, call.tracer));
    Ok(Reply::OK)
}

fn unwatch(call: &mut Call) -> Outcome {
    call.engine.clients.unwatch(call.client);
    call.engine.listen_for_changes();
    call.report(WatchDeed::Unwatched);
    Ok(Reply::OK)
}
