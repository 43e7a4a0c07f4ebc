//! Channels, patterns and shard channels. The mechanism is in `clients/pubsub.rs`.

use crate::engine::call::Call;
use crate::engine::command::{
    self, Class, Command, Flags, NO_KEY, NONE, Outcome, Unit, command, list_subcommands,
};
use crate::engine::glob::Pattern;
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::Label;
use crate::trace::clients::PubSubDeed;
use crate::trace::clients::Topic::{self, Channel, ShardChannel};
use crate::words::msg;

const PUBSUB: Flags = Flags::PUBSUB;
const LEAVE: Flags = Flags::PUBSUB.union(Flags::NO_SCRIPT).union(Flags::WHILE_SUBSCRIBED);
const LISTEN: Flags = LEAVE.union(Flags::GROWS);

#[rustfmt::skip]
pub const TABLES: &[&[Command]] = &[&[
    command("SUBSCRIBE", "channel [channel ...]", -2, LISTEN, |call| subscribe(call, Channel))
        .about(NO_KEY, Class::Constant, || msg!("command-subscribe")).per(Unit::Channel),
    command("PSUBSCRIBE", "pattern [pattern ...]", -2, LISTEN, |call| subscribe(call, Topic::Pattern))
        .about(NO_KEY, Class::Constant, || msg!("command-psubscribe")).per(Unit::Pattern),
    command("SSUBSCRIBE", "shardchannel [shardchannel ...]", -2, LISTEN, |call| subscribe(call, ShardChannel))
        .about(NO_KEY, Class::Constant, || msg!("command-ssubscribe")).per(Unit::Channel),
    command("UNSUBSCRIBE", "[channel ...]", -1, LEAVE, |call| unsubscribe(call, Channel))
        .about(NO_KEY, Class::Constant, || msg!("command-unsubscribe")).per(Unit::Channel),
    command("PUNSUBSCRIBE", "[pattern ...]", -1, LEAVE, |call| unsubscribe(call, Topic::Pattern))
        .about(NO_KEY, Class::Constant, || msg!("command-punsubscribe")).per(Unit::Pattern),
    command("SUNSUBSCRIBE", "[shardchannel ...]", -1, LEAVE, |call| unsubscribe(call, ShardChannel))
        .about(NO_KEY, Class::Constant, || msg!("command-sunsubscribe")).per(Unit::Channel),
    command("PUBLISH", "channel message", 3, PUBSUB.union(Flags::REPLICATED), |call| publish(call, Channel))
        .about(NO_KEY, Class::Publish, || msg!("command-publish")),
    command("SPUBLISH", "shardchannel message", 3, PUBSUB.union(Flags::REPLICATED), |call| publish(call, ShardChannel))
        .about(NO_KEY, Class::AllClients, || msg!("command-spublish")),
    command("PUBSUB CHANNELS", "[pattern]", -2, PUBSUB, |call| channels(call, Channel))
        .about(NO_KEY, Class::AllChannels, || msg!("command-pubsub-channels")),
    command("PUBSUB SHARDCHANNELS", "[pattern]", -2, PUBSUB, |call| channels(call, ShardChannel))
        .about(NO_KEY, Class::AllChannels, || msg!("command-pubsub-shardchannels")),
    command("PUBSUB NUMSUB", "[channel ...]", -2, PUBSUB, |call| audiences(call, Channel))
        .about(NO_KEY, Class::Constant, || msg!("command-pubsub-numsub")).per(Unit::Channel),
    command("PUBSUB SHARDNUMSUB", "[shardchannel ...]", -2, PUBSUB, |call| audiences(call, ShardChannel))
        .about(NO_KEY, Class::Constant, || msg!("command-pubsub-shardnumsub")).per(Unit::Channel),
    command("PUBSUB NUMPAT", "", 2, PUBSUB, pattern_count)
        .about(NO_KEY, Class::Constant, || msg!("command-pubsub-numpat")),
    command("PUBSUB HELP", "", 2, NONE, list_subcommands)
        .about(NO_KEY, Class::Constant, || msg!("command-pubsub-help")),
]];

fn subscribe(call: &mut Call, topic: Topic) -> Outcome {
    if topic == ShardChannel && call.engine.clients.nested {
        return Err(CommandError::fixed("ERR SSUBSCRIBE isn't allowed for a DENY BLOCKING client"));
    }
    let names = call.rest();
    if topic == Topic::Pattern {
        names.iter().try_for_each(|pattern| Pattern::new(pattern).map(drop))?;
    }
    let confirmations = names.iter().copied().map(Bytes::new).map(|name| {
        call.engine.clients.subscribe(call.client, topic, &name, call.tracer)?;
        confirmation(call, topic, Reply::Bulk(name))
    });
    confirmations.collect::<Result<_, _>>().map(Reply::Several)
}

fn unsubscribe(call: &mut Call, topic: Topic) -> Outcome {
    let names = match call.rest() {
        [] => call.engine.clients.subscriptions_of(call.client, topic),
        names => names.iter().copied().map(Bytes::new).collect(),
    };
    if names.is_empty() {
        return Ok(Reply::Several(vec![confirmation(call, topic, Reply::Nil)?]));
    }
    let confirmations = names.into_iter().map(|name| {
        call.engine.clients.unsubscribe(call.client, topic, &name, call.tracer);
        confirmation(call, topic, Reply::Bulk(name))
    });
    confirmations.collect::<Result<_, _>>().map(Reply::Several)
}

/// It ends with the subscriptions that the client now has. Shard channels are counted apart.
fn confirmation(call: &mut Call, topic: Topic, name: Reply) -> Outcome {
    let [channels, patterns, shard_channels] = &call.sender()?.subscriptions;
    let count = match topic {
        ShardChannel => shard_channels.len(),
        _ => channels.len() + patterns.len(),
    };
    Ok(Reply::Push(vec![Reply::bulk(call.command.wire_name()), name, Reply::count(count)]))
}

fn publish(call: &mut Call, topic: Topic) -> Outcome {
    let (channel, message) = (Bytes::new(call.word()?), Bytes::new(call.word()?));
    let clients = &mut call.engine.clients;
    let receivers = match topic {
        ShardChannel => clients.broadcast(topic, &channel, &channel, &message, call.tracer),
        _ => clients.publish(&channel, &message, call.tracer),
    };
    call.report(PubSubDeed::Published { channel: Label::new(&channel), receivers });
    Ok(Reply::count(receivers))
}

fn channels(call: &mut Call, topic: Topic) -> Outcome {
    let pattern = call.optional_word().map(Pattern::new).transpose()?;
    call.end().map_err(|_| command::misused_subcommand(call))?;
    let names = call.engine.clients.subscribers[topic as usize].names();
    Ok(Reply::bulks(names.filter(|name| pattern.as_ref().is_none_or(|glob| glob.matches(name)))))
}

fn audiences(call: &mut Call, topic: Topic) -> Outcome {
    let names = call.rest().iter().copied().map(Bytes::new);
    let roster = &call.engine.clients.subscribers[topic as usize];
    let counted = names.map(|name| (roster.line(&name).len(), name));
    Ok(Reply::Array(
        counted.flat_map(|(count, name)| [Reply::Bulk(name), Reply::count(count)]).collect(),
    ))
}

fn pattern_count(call: &mut Call) -> Outcome {
    Ok(Reply::count(call.engine.clients.subscribers[Topic::Pattern as usize].names().len()))
}
