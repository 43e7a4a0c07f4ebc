//! CLIENT.

use crate::engine::call::Call;
use crate::engine::clients::{Client, Replies, TrackingMode};
use crate::engine::command::{
    self, Class, Command, Flags, NO_KEY, NONE, Outcome, command, list_subcommands,
};
use crate::engine::{ClientId, CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::Timestamp;
use crate::words::msg;

const OWN: Flags = Flags::NO_SCRIPT;
const ADMIN: Flags = Flags::NO_SCRIPT.union(Flags::ADMIN);
/// Every CLIENT LIST repeats a client's name and library, so they must not be huge.
const MAX_ATTRIBUTE_BYTES: usize = 1024;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("CLIENT ID", "", 2, OWN, |call| Ok(id_reply(call.client)))
        .about(NO_KEY, Class::Constant, || msg!("command-client-id")),
    command("CLIENT GETNAME", "", 2, OWN, |call| Ok(Reply::bulk_or_nil(call.sender()?.name.as_ref())))
        .about(NO_KEY, Class::Constant, || msg!("command-client-getname")),
    command("CLIENT SETNAME", "name", 3, OWN, set_name)
        .about(NO_KEY, Class::Constant, || msg!("command-client-setname")),
    command("CLIENT SETINFO", "LIB-NAME|LIB-VER value", 4, OWN, set_info)
        .about(NO_KEY, Class::Constant, || msg!("command-client-setinfo")),
    command("CLIENT INFO", "", 2, OWN, info)
        .about(NO_KEY, Class::Constant, || msg!("command-client-info")),
    command("CLIENT LIST", "[TYPE type|ID id [id ...]]", -2, ADMIN, list)
        .about(NO_KEY, Class::AllClients, || msg!("command-client-list")),
    command("CLIENT KILL", "[address] [ID id] [TYPE type] [USER username] [ADDR address] [SKIPME yes-or-no] [MAXAGE seconds]", -3, ADMIN, kill)
        .about(NO_KEY, Class::AllClients, || msg!("command-client-kill")),
    command("CLIENT UNBLOCK", "id [TIMEOUT|ERROR]", -3, ADMIN, unblock)
        .about(NO_KEY, Class::Unblock, || msg!("command-client-unblock")),
    command("CLIENT REPLY", "ON|OFF|SKIP", 3, OWN, reply)
        .about(NO_KEY, Class::Constant, || msg!("command-client-reply")),
    command("CLIENT NO-EVICT", "ON|OFF", 3, ADMIN, no_evict)
        .about(NO_KEY, Class::Constant, || msg!("command-client-no-evict")),
    command("CLIENT NO-TOUCH", "ON|OFF", 3, OWN, no_touch)
        .about(NO_KEY, Class::Constant, || msg!("command-client-no-touch")),
    command("CLIENT HELP", "", 2, NONE, list_subcommands)
        .about(NO_KEY, Class::Constant, || msg!("command-client-help")),
];

pub fn id_reply(id: ClientId) -> Reply {
    Reply::Integer(id.0.cast_signed())
}

/// CLIENT LIST separates fields with spaces and clients with line breaks.
fn attribute(what: &str, value: &[u8]) -> Result<Bytes, CommandError> {
    let fault = if !value.iter().all(u8::is_ascii_graphic) {
        "contain spaces, newlines or special characters.".to_owned()
    } else if value.len() > MAX_ATTRIBUTE_BYTES {
        format!("be longer than {MAX_ATTRIBUTE_BYTES} bytes.")
    } else {
        return Ok(Bytes::new(value));
    };
    Err(CommandError::new(format!("ERR {what} cannot {fault}")))
}

/// An empty name removes the name.
pub fn valid_name(name: &[u8]) -> Result<Option<Bytes>, CommandError> {
    Ok(Some(attribute("Client names", name)?).filter(|name| !name.is_empty()))
}

fn set_name(call: &mut Call) -> Outcome {
    call.sender()?.name = valid_name(call.word()?)?;
    Ok(Reply::OK)
}

fn set_info(call: &mut Call) -> Outcome {
    let (option, value) = (CommandError::quoting(call.word()?), call.word()?);
    let client = call.sender()?;
    let field = match &*option.to_ascii_lowercase() {
        "lib-name" => &mut client.library_name,
        "lib-ver" => &mut client.library_version,
        _ => return Err(CommandError::new(format!("ERR Unrecognized option '{option}'"))),
    };
    *field = attribute(&option, value)?;
    Ok(Reply::OK)
}

fn describe(client: &Client, now: Timestamp) -> String {
    let tracking = client.tracking.as_deref();
    let flags = [
        (client.monitoring, 'O'),
        (client.is_subscribed(), 'P'),
        (client.transaction.is_some(), 'x'),
        (client.wait.is_some(), 'b'),
        (tracking.is_some(), 't'),
        (tracking.is_some_and(|tracking| tracking.is_redirect_broken), 'R'),
        (tracking.is_some_and(|tracking| tracking.mode == TrackingMode::Broadcast), 'B'),
        (client.dirt.is_some(), 'd'),
    ];
    let flags: String = flags.iter().filter(|(set, _)| *set).map(|(_, letter)| letter).collect();
    let [channels, patterns, shard_channels] = client.subscriptions.each_ref().map(|set| set.len());
    format!(
        "id={} addr={} name={} age={} idle={} flags={} db={} sub={channels} psub={patterns} \
         ssub={shard_channels} multi={} watch={} cmd={} user=default redir={} resp={} \
         lib-name={} lib-ver={}\n",
        client.id.0,
        client.address(),
        String::from_utf8_lossy(client.name.as_deref().unwrap_or_default()),
        now.ms_since(client.connected_at) / 1000,
        now.ms_since(client.spoke_at) / 1000,
        if flags.is_empty() { "N" } else { &flags },
        client.database,
        client.transaction.as_ref().map_or(-1, |open| open.queue.len().cast_signed()),
        if client.dirt.is_some() { 0 } else { client.watches.len() },
        client.last_command.map_or_else(|| "NULL".to_owned(), Command::wire_name),
        client.redirection(),
        client.protocol,
        String::from_utf8_lossy(&client.library_name),
        String::from_utf8_lossy(&client.library_version),
    )
}

fn info(call: &mut Call) -> Outcome {
    let now = call.now();
    Ok(Reply::text(&describe(call.sender()?, now)))
}

type Filter<'a> = Box<dyn Fn(&Client) -> bool + 'a>;

fn type_filter(name: &[u8]) -> Result<Filter<'static>, CommandError> {
    let name = CommandError::quoting(name);
    Ok(match &*name.to_ascii_lowercase() {
        "normal" => Box::new(|client| !client.is_subscribed()),
        "pubsub" => Box::new(Client::is_subscribed),
        "master" | "replica" | "slave" => Box::new(|_| false),
        _ => return Err(CommandError::new(format!("ERR Unknown client type '{name}'"))),
    })
}

fn list(call: &mut Call) -> Outcome {
    let wanted: Filter = if call.remaining() == 2 && call.option("TYPE") {
        type_filter(call.word()?)?
    } else if call.remaining() > 1 && call.option("ID") {
        let ids = (0..call.remaining()).map(|_| call.integer().map(i64::cast_unsigned));
        let ids: Result<std::collections::BTreeSet<u64>, _> = ids.collect();
        let ids = ids.map_err(|_| CommandError::fixed("ERR Invalid client ID"))?;
        Box::new(move |client| ids.contains(&client.id.0))
    } else {
        call.end()?;
        Box::new(|_| true)
    };
    let clients = call.engine.clients.connected.iter().filter(|client| wanted(client));
    Ok(Reply::text(&clients.map(|client| describe(client, call.now())).collect::<String>()))
}

fn address_filter(address: &[u8]) -> Filter<'_> {
    Box::new(move |client| client.address().as_bytes() == address)
}

fn kill_filter<'a>(call: &mut Call<'a>) -> Result<Filter<'a>, CommandError> {
    if call.option("ID") {
        let id =
            call.count_from(1, CommandError::fixed("ERR client-id should be greater than 0"))?;
        Ok(Box::new(move |client| client.id.0 == id as u64))
    } else if call.option("TYPE") {
        type_filter(call.word()?)
    } else if call.option("ADDR") {
        call.word().map(address_filter)
    } else if call.option("USER") {
        match &*CommandError::quoting(call.word()?) {
            "default" => Ok(Box::new(|_| true)),
            user => Err(CommandError::new(format!("ERR No such user '{user}'"))),
        }
    } else if call.option("MAXAGE") {
        let invalid = CommandError::fixed("ERR maxage is not an integer or out of range");
        let (seconds, now) = (call.count_from(1, invalid)?, call.now());
        Ok(Box::new(move |client| now.ms_since(client.connected_at) / 1000 >= seconds as i64))
    } else {
        Err(CommandError::SYNTAX)
    }
}

fn kill(call: &mut Call) -> Outcome {
    if call.remaining() == 1 {
        let filter = address_filter(call.word()?);
        return match dismiss_all(call, &[filter], false) {
            0 => Err(CommandError::fixed("ERR No such client")),
            _ => Ok(Reply::OK),
        };
    }
    let (mut filters, mut skip_me) = (Vec::new(), true);
    while call.remaining() > 0 {
        if call.option("SKIPME") {
            skip_me = call.one_of(&[("YES", true), ("NO", false)]).ok_or(CommandError::SYNTAX)?;
        } else {
            filters.push(kill_filter(call)?);
        }
    }
    Ok(Reply::count(dismiss_all(call, &filters, skip_me)))
}

/// Local clients have no connection to close, and the network must not take the prompt away.
fn dismiss_all(call: &mut Call, filters: &[Filter], skip_me: bool) -> usize {
    let victims: Vec<ClientId> = (call.engine.clients.connected.iter())
        .filter(|client| !client.is_local() && !client.dismissed)
        .filter(|client| filters.iter().all(|passes| passes(client)))
        .map(|client| client.id)
        .filter(|&id| !(skip_me && id == call.client))
        .collect();
    victims.iter().for_each(|&id| call.engine.dismiss(id));
    victims.len()
}

fn unblock(call: &mut Call) -> Outcome {
    if call.remaining() > 2 {
        return Err(command::misused_subcommand(call));
    }
    let id = call.integer();
    let error = (call.option("ERROR"))
        .then_some(CommandError::fixed("UNBLOCKED client unblocked via CLIENT UNBLOCK"));
    if error.is_none() {
        call.option("TIMEOUT");
    }
    call.end()
        .map_err(|_| CommandError::fixed("ERR CLIENT UNBLOCK reason should be TIMEOUT or ERROR"))?;
    Ok(Reply::flag(call.engine.unblock(ClientId(id?.cast_unsigned()), error, call.tracer)))
}

fn reply(call: &mut Call) -> Outcome {
    let modes = [("ON", Replies::On), ("OFF", Replies::Off), ("SKIP", Replies::SkipThisAndNext)];
    let wanted = call.one_of(&modes).ok_or(CommandError::SYNTAX)?;
    let replies = &mut call.sender()?.replies;
    if (*replies, wanted) != (Replies::Off, Replies::SkipThisAndNext) {
        *replies = wanted;
    }
    Ok(Reply::OK)
}

fn switch(call: &mut Call) -> Result<bool, CommandError> {
    call.one_of(&[("ON", true), ("OFF", false)]).ok_or(CommandError::SYNTAX)
}

fn no_evict(call: &mut Call) -> Outcome {
    switch(call).map(|_| Reply::OK)
}

fn no_touch(call: &mut Call) -> Outcome {
    if switch(call)? {
        return Err(CommandError::out_of_scope(
            call.command.name,
            "reads that leave recency alone",
        ));
    }
    Ok(Reply::OK)
}
