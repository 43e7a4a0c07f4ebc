use super::{Caption, Mark};
use crate::trace::clients::{
    Act, Answer, Cause, ClientsEvent, ClientsWindow, ConnectionDeed, Deed, Dirt, Party, PubSubDeed,
    Shared, Topic, TransactionDeed, WaitDeed, WatchDeed,
};
use crate::trace::{Label, Panel, Timestamp};
use crate::words::text::{name, printable};
use crate::words::{Message, msg};

const QUEUE: Message = msg!("code-clients-queue");
const EXEC: Message = msg!("code-clients-exec");
const WATCH: Message = msg!("code-clients-watch");
const SUBSCRIBE: Message = msg!("code-clients-subscribe");
const PUBLISH: Message = msg!("code-clients-publish");
const BLOCK: Message = msg!("code-clients-block");

/// A client's name or a command, which is not quoted for having spaces.
pub fn phrase(label: &Label) -> String {
    match label.parts() {
        (whole, None) => printable(whole),
        (start, Some(_)) => {
            let torn = start.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
            printable(&start[..start.len() - torn]) + "…"
        }
    }
}

/// A client with no name goes by its id.
pub fn client_name(party: &Party) -> String {
    party.name.as_ref().map_or_else(|| format!("#{}", party.id), phrase)
}

/// A reply on one short line.
pub fn answer_text(answer: Answer) -> String {
    match answer {
        Answer::Accepted => "OK".to_owned(),
        Answer::Nil => "(nil)".to_owned(),
        Answer::Text(text) => match name(&text) {
            quoted if quoted.starts_with('"') => quoted,
            bare => format!("\"{bare}\""),
        },
        Answer::Words(words) | Answer::Error(words) => phrase(&words),
    }
}

/// The latest command in the lanes, for when they are on screen and it had no step there.
pub fn latest_exchange(window: &ClientsWindow) -> Option<Message> {
    let turn = window.records.last()?.turn;
    let mut records = window.records.iter().filter(|record| record.turn == turn);
    let (sender, order) = records.find_map(|record| match record.act {
        Act::Sent(order) => Some((record.client?, order)),
        _ => None,
    })?;
    let (client, command) = (client_name(&sender), phrase(&order.words));
    let sequel = records.find_map(|record| match (record.act, record.client?) {
        (Act::Outdated { key: Shared::Key { key, .. } }, reader) => Some(msg!(
            "exchange-outdates",
            client = &client,
            command = &command,
            reader = client_name(&reader),
            key = key
        )),
        (Act::Replied { answer, .. }, party) if party.id == sender.id => {
            let reply = answer_text(answer);
            Some(msg!("exchange-answered", client = &client, command = &command, reply = reply))
        }
        _ => None,
    });
    Some(sequel.unwrap_or_else(|| msg!("exchange-sent", client = client, command = command)))
}

fn say(sentence: Message) -> Caption {
    Caption::new(Panel::Clients, sentence)
}

pub fn caption_of(event: &ClientsEvent, _now: Timestamp) -> Caption {
    let client = &phrase(&event.client);
    match event.deed {
        Deed::Transaction(deed) => transaction(client, deed),
        Deed::Watch(deed) => watch(client, deed).headline(),
        Deed::PubSub(deed) => pubsub(client, deed),
        Deed::Wait(deed @ WaitDeed::Woken { .. }) => wait(client, deed).handover(),
        Deed::Wait(deed) => wait(client, deed).headline(),
        Deed::Tracking(deed) => super::tracking::caption_of(client, deed),
        Deed::Connection(deed) => say(connection(client, deed)).headline(),
    }
}

fn transaction(client: &str, deed: TransactionDeed) -> Caption {
    use TransactionDeed::*;
    let caption = match deed {
        Running { command, place, of } => {
            let sentence = msg!("exec-runs", place = place, count = of, command = phrase(&command));
            return say(sentence).at(&EXEC, 2);
        }
        Failed { command } => {
            return say(msg!("exec-goes-on", command = phrase(&command))).at(&EXEC, 3);
        }
        Began => say(msg!("multi-began", client = client)).at(&QUEUE, 0),
        Doomed => say(msg!("multi-doomed", client = client)).at(&QUEUE, 2),
        Queued { command, place } => {
            say(msg!("multi-queued", command = phrase(&command), place = place, client = client))
                .at(&QUEUE, 3)
        }
        AbortedByError => say(msg!("exec-doomed", client = client)).at(&EXEC, 0),
        AbortedByWatch { dirt, dropped } => {
            say(aborted(client, dirt, dropped)).at(&EXEC, 1).marking(dirt.key, Mark::Touched)
        }
        Committed { ran, failed: 0 } => {
            say(msg!("exec-ran", client = client, count = ran)).at(&EXEC, 4)
        }
        Committed { ran, failed } => {
            say(msg!("exec-ran-with-errors", client = client, count = ran, failed = failed))
                .at(&EXEC, 4)
        }
        Discarded { dropped } => say(msg!("multi-discarded", client = client, count = dropped)),
    };
    caption.headline()
}

fn aborted(client: &str, Dirt { key, cause }: Dirt, count: usize) -> Message {
    match cause {
        Cause::WrittenBy(by) => {
            msg!(
                "exec-dirty-written",
                writer = phrase(&by),
                key = key,
                client = client,
                count = count
            )
        }
        Cause::FlushedBy(by) => {
            msg!(
                "exec-dirty-flushed",
                writer = phrase(&by),
                key = key,
                client = client,
                count = count
            )
        }
        Cause::SwappedBy(by) => {
            msg!(
                "exec-dirty-swapped",
                writer = phrase(&by),
                key = key,
                client = client,
                count = count
            )
        }
        Cause::Expired => msg!("exec-dirty-expired", key = key, client = client, count = count),
        Cause::Evicted => msg!("exec-dirty-evicted", key = key, client = client, count = count),
    }
}

fn dirtied(client: &str, Dirt { key, cause }: Dirt) -> Message {
    match cause {
        Cause::WrittenBy(by) => {
            msg!("watch-written", writer = phrase(&by), key = key, client = client)
        }
        Cause::FlushedBy(by) => {
            msg!("watch-flushed", writer = phrase(&by), key = key, client = client)
        }
        Cause::SwappedBy(by) => {
            msg!("watch-swapped", writer = phrase(&by), key = key, client = client)
        }
        Cause::Expired => msg!("watch-expired", key = key, client = client),
        Cause::Evicted => msg!("watch-evicted", key = key, client = client),
    }
}

fn watch(client: &str, deed: WatchDeed) -> Caption {
    match deed {
        WatchDeed::Watching { key } => say(msg!("watch-began", client = client, key = key))
            .at(&WATCH, 0)
            .marking(key, Mark::Touched),
        WatchDeed::Dirtied(dirt) => {
            say(dirtied(client, dirt)).at(&WATCH, 1).marking(dirt.key, Mark::Touched)
        }
        WatchDeed::Unwatched => say(msg!("watch-ended", client = client)),
        WatchDeed::Overwrote { key, unread } => {
            say(msg!("update-lost", client = client, key = key, value = unread))
                .marking(key, Mark::Touched)
        }
    }
}

fn pubsub(client: &str, deed: PubSubDeed) -> Caption {
    match deed {
        PubSubDeed::Subscribed { topic, name } => say(match topic {
            Topic::Channel => msg!("subscribed-channel", client = client, name = name),
            Topic::Pattern => msg!("subscribed-pattern", client = client, name = name),
            Topic::ShardChannel => msg!("subscribed-shard", client = client, name = name),
        })
        .at(&SUBSCRIBE, 0)
        .headline(),
        PubSubDeed::Unsubscribed { topic, name } => say(match topic {
            Topic::Channel => msg!("unsubscribed-channel", client = client, name = name),
            Topic::Pattern => msg!("unsubscribed-pattern", client = client, name = name),
            Topic::ShardChannel => msg!("unsubscribed-shard", client = client, name = name),
        })
        .headline(),
        PubSubDeed::Heard { channel, pattern: None, .. } => {
            say(msg!("publish-copied", client = client, channel = channel)).at(&PUBLISH, 0)
        }
        PubSubDeed::Heard { channel, pattern: Some(pattern), .. } => {
            say(msg!("publish-matched", channel = channel, pattern = pattern, client = client))
                .at(&PUBLISH, 1)
        }
        PubSubDeed::Published { channel, receivers } => say(match receivers {
            0 => msg!("publish-lost", channel = channel),
            _ => msg!("publish-sent", channel = channel, count = receivers),
        })
        .at(&PUBLISH, 2)
        .headline(),
    }
}

fn wait(client: &str, deed: WaitDeed) -> Caption {
    match deed {
        WaitDeed::Blocked { key, other_keys, place } => {
            say(msg!("wait-began", client = client, place = place, key = key, others = other_keys))
                .at(&BLOCK, 0)
                .marking(key, Mark::Touched)
        }
        WaitDeed::Woken { key, command } => {
            say(msg!("wait-served", client = client, key = key, command = command))
                .at(&BLOCK, 1)
                .marking(key, Mark::Touched)
        }
        WaitDeed::GaveUp { timed_out: true } => {
            say(msg!("wait-timed-out", client = client)).at(&BLOCK, 2)
        }
        WaitDeed::GaveUp { timed_out: false } => say(msg!("wait-unblocked", client = client)),
    }
}

fn connection(client: &str, deed: ConnectionDeed) -> Message {
    match deed {
        ConnectionDeed::Selected { database } => {
            msg!("client-selected", client = client, database = database)
        }
        ConnectionDeed::Swapped { databases: [first, second] } => {
            msg!("client-swapped", first = first, second = second)
        }
        ConnectionDeed::Monitoring => msg!("client-monitors", client = client),
        ConnectionDeed::Reset => msg!("client-reset", client = client),
        ConnectionDeed::CutOff => msg!("client-cut-off", client = client),
    }
}
