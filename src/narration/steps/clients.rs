use super::{Caption, Mark};
use crate::trace::Panel;
use crate::trace::clients::{
    Cause, ClientsEvent, ConnectionDeed, Deed, Dirt, PubSubDeed, Topic, TransactionDeed, WaitDeed,
    WatchDeed,
};
use crate::trace::{Label, Timestamp};
use crate::words::text::{name, number, plural, printable};
use crate::words::{Message, msg};

const QUEUE: Message = msg!("code-clients-queue");
const EXEC: Message = msg!("code-clients-exec");
const WATCH: Message = msg!("code-clients-watch");
const SUBSCRIBE: Message = msg!("code-clients-subscribe");
const PUBLISH: Message = msg!("code-clients-publish");
const BLOCK: Message = msg!("code-clients-block");

impl Label {
    /// A client's name or a command, which is not quoted for having spaces.
    pub fn phrase(&self) -> String {
        match self.parts() {
            (whole, None) => printable(whole),
            (start, Some(_)) => {
                let torn = start.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
                printable(&start[..start.len() - torn]) + "…"
            }
        }
    }
}

impl Dirt {
    /// `bob wrote balance`, `token expired`.
    pub fn describe(&self) -> String {
        let key = name(&self.key);
        match self.cause {
            Cause::WrittenBy(client) => format!("{} wrote {key}", client.phrase()),
            Cause::FlushedBy(client) => format!("{} flushed {key}", client.phrase()),
            Cause::SwappedBy(client) => format!("{} swapped out {key}", client.phrase()),
            Cause::Expired => format!("{key} expired"),
            Cause::Evicted => format!("{key} was evicted"),
        }
    }
}

fn say(sentence: String) -> Caption {
    Caption::new(Panel::Clients, sentence)
}

pub fn caption_of(event: &ClientsEvent, _now: Timestamp) -> Caption {
    let who = &event.client.phrase();
    match event.deed {
        Deed::Transaction(deed) => transaction(who, deed),
        Deed::Watch(deed) => watch(who, deed).headline(),
        Deed::PubSub(deed) => pubsub(who, deed),
        Deed::Wait(deed @ WaitDeed::Woken { .. }) => wait(who, deed).handover(),
        Deed::Wait(deed) => wait(who, deed).headline(),
        Deed::Connection(deed) => say(connection(who, deed)).headline(),
    }
}

fn transaction(who: &str, deed: TransactionDeed) -> Caption {
    use TransactionDeed::*;
    let commands = |count: usize| plural(count, "command");
    let caption = match deed {
        Running { command, place, of } => {
            let (command, place, of) = (command.phrase(), number(place), number(of));
            return say(format!("EXEC runs {place} of {of}: {command}.")).at(&EXEC, 2);
        }
        Failed { command } => {
            let command = command.phrase();
            return say(format!("{command} failed; nothing is undone, and EXEC goes on."))
                .at(&EXEC, 3);
        }
        Began => say(format!("{who} starts a queue; nothing in it runs until EXEC.")).at(&QUEUE, 0),
        Doomed => {
            say(format!("The command was refused, so {who}'s EXEC will run nothing.")).at(&QUEUE, 2)
        }
        Queued { command, place } => say(format!(
            "{} is number {} in {who}'s queue; it has not run.",
            command.phrase(),
            number(place)
        ))
        .at(&QUEUE, 3),
        AbortedByError => {
            say(format!("A command was refused, so {who}'s EXEC ran nothing.")).at(&EXEC, 0)
        }
        AbortedByWatch { dirt, dropped } => say(format!(
            "{} after WATCH, so {who}'s EXEC dropped {}.",
            dirt.describe(),
            commands(dropped)
        ))
        .at(&EXEC, 1)
        .marking(dirt.key, Mark::Touched),
        Committed { ran, failed: 0 } => {
            say(format!("{who}'s EXEC ran {} with no other client in between.", commands(ran)))
                .at(&EXEC, 4)
        }
        Committed { ran, failed } => say(format!(
            "{who}'s EXEC ran {}; {} failed, and nothing was undone.",
            commands(ran),
            number(failed)
        ))
        .at(&EXEC, 4),
        Discarded { dropped } => {
            say(format!("{who} dropped a queue of {}; none had run.", commands(dropped)))
        }
    };
    caption.headline()
}

fn watch(who: &str, deed: WatchDeed) -> Caption {
    match deed {
        WatchDeed::Watching { key } => say(format!(
            "{who} watches {}; it is not locked, and anyone may change it.",
            name(&key)
        ))
        .at(&WATCH, 0)
        .marking(key, Mark::Touched),
        WatchDeed::Dirtied(dirt) => say(format!(
            "{} while {who} watched it, so {who}'s next EXEC will fail.",
            dirt.describe()
        ))
        .at(&WATCH, 1)
        .marking(dirt.key, Mark::Touched),
        WatchDeed::Unwatched => say(format!("{who} now watches nothing.")),
    }
}

fn pubsub(who: &str, deed: PubSubDeed) -> Caption {
    let about = |topic: Topic, label: Label| match topic {
        Topic::Channel => name(&label),
        Topic::Pattern => format!("channels that match {}", name(&label)),
        Topic::ShardChannel => format!("the shard channel {}", name(&label)),
    };
    match deed {
        PubSubDeed::Subscribed { topic, name } => {
            say(format!("{who} listens to {}, from now on only.", about(topic, name)))
                .at(&SUBSCRIBE, 0)
                .headline()
        }
        PubSubDeed::Unsubscribed { topic, name } => {
            say(format!("{who} stops listening to {}.", about(topic, name))).headline()
        }
        PubSubDeed::Heard { channel, pattern: None } => {
            say(format!("{who} listens to {}, and is sent a copy.", name(&channel))).at(&PUBLISH, 0)
        }
        PubSubDeed::Heard { channel, pattern: Some(pattern) } => {
            say(format!("{} matches {}, so {who} is sent a copy.", name(&channel), name(&pattern)))
                .at(&PUBLISH, 1)
        }
        PubSubDeed::Published { channel, receivers: 0 } => {
            say(format!("Nobody listens to {}, so the message is gone for good.", name(&channel)))
                .at(&PUBLISH, 2)
                .headline()
        }
        PubSubDeed::Published { channel, receivers } => {
            let receivers = plural(receivers, "subscription");
            say(format!("The message on {} went to {receivers}; no copy is kept.", name(&channel)))
                .at(&PUBLISH, 2)
                .headline()
        }
    }
}

fn wait(who: &str, deed: WaitDeed) -> Caption {
    match deed {
        WaitDeed::Blocked { key, other_keys, place } => {
            let others = if other_keys > 0 {
                format!(", or for {}", plural(other_keys, "other key"))
            } else {
                String::new()
            };
            say(format!(
                "{who} waits, number {} in line for {}{others}; the server goes on.",
                number(place),
                name(&key)
            ))
            .at(&BLOCK, 0)
            .marking(key, Mark::Touched)
        }
        WaitDeed::Woken { key, command } => say(format!(
            "{who} has waited longest for {}, so its {command} runs again.",
            name(&key)
        ))
        .at(&BLOCK, 1)
        .marking(key, Mark::Touched),
        WaitDeed::GaveUp { timed_out: true } => {
            say(format!("{who}'s timeout has passed, so it gets nil.")).at(&BLOCK, 2)
        }
        WaitDeed::GaveUp { timed_out: false } => say(format!("{who} was told to stop waiting.")),
    }
}

fn connection(who: &str, deed: ConnectionDeed) -> String {
    match deed {
        ConnectionDeed::Selected { database } => {
            format!("{who} now uses database {database}, a hash table of its own.")
        }
        ConnectionDeed::Swapped { databases: [a, b] } => {
            format!("The tables of databases {a} and {b} swapped numbers; no key moved.")
        }
        ConnectionDeed::Monitoring => format!("{who} will be sent a copy of each command."),
        ConnectionDeed::Reset => format!("{who} is as new: no queue, watch, subscription or wait."),
    }
}
