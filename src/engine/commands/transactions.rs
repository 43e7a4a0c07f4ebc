//! MULTI, EXEC and WATCH. The mechanisms are in `clients/`.

use crate::engine::call::Call;
use crate::engine::command::{Command, Flags, Outcome, command};
use crate::engine::{CommandError, Reply};
use crate::trace::clients::{TransactionDeed, WatchDeed};

const AT_ONCE: Flags = Flags::NO_SCRIPT.union(Flags::NEVER_QUEUED);

pub const TABLES: &[&[Command]] = &[&[
    command("MULTI", "", 1, AT_ONCE, multi)
        .about("O(1)", "Starts a transaction: later commands are queued until EXEC."),
    command("EXEC", "", 1, AT_ONCE, |call| call.engine.exec(call.client, call.tracer)).about(
        "that of the queued commands",
        "Runs the queue with nobody else in between, unless a watched key has changed.",
    ),
    command("DISCARD", "", 1, AT_ONCE, discard)
        .about("O(N) for N queued commands", "Drops the queue and the watches."),
    command("WATCH", "key [key ...]", -2, AT_ONCE, watch)
        .about("O(1) per key", "Makes the next EXEC fail if any of these keys changes first."),
    command("UNWATCH", "", 1, Flags::NO_SCRIPT, unwatch)
        .about("O(1) per watched key", "Forgets every watched key."),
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
