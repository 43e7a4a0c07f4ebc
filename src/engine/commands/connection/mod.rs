//! Commands about the connection itself.

mod client;
mod tracking;

use crate::engine::call::Call;
use crate::engine::clients::{REDACTED, Replies};
use crate::engine::command::{Class, Command, Flags, NO_KEY, NONE, Outcome, command};
use crate::engine::{CommandError, REDIS_VERSION, Reply};
use crate::trace::clients::ConnectionDeed;
use crate::words::msg;

const GREETING: Flags = Flags::NO_SCRIPT.union(Flags::NO_AUTH);
const PARTING: Flags = GREETING.union(Flags::NEVER_QUEUED);

pub const TABLES: &[&[Command]] = &[COMMANDS, client::COMMANDS, tracking::COMMANDS];

const COMMANDS: &[Command] = &[
    command("PING", "[message]", -1, Flags::WHILE_SUBSCRIBED, ping).about(
        NO_KEY,
        Class::Constant,
        || msg!("command-ping"),
    ),
    command("ECHO", "message", 2, NONE, |call| call.word().map(Reply::bulk)).about(
        NO_KEY,
        Class::Constant,
        || msg!("command-echo"),
    ),
    command("SELECT", "index", 2, NONE, select)
        .about(NO_KEY, Class::Constant, || msg!("command-select")),
    command("HELLO", "[protover [AUTH username password] [SETNAME name]]", -1, GREETING, hello)
        .about(NO_KEY, Class::Constant, || msg!("command-hello")),
    command("AUTH", "[username] password", -2, GREETING, auth).about(
        NO_KEY,
        Class::Constant,
        || msg!("command-auth"),
    ),
    command("RESET", "", 1, PARTING.union(Flags::ANY_TIME), reset).about(
        NO_KEY,
        Class::Constant,
        || msg!("command-reset"),
    ),
    command("QUIT", "", -1, PARTING.union(Flags::WHILE_SUBSCRIBED), quit).about(
        NO_KEY,
        Class::Constant,
        || msg!("command-quit"),
    ),
];

fn ping(call: &mut Call) -> Outcome {
    let message = call.optional_word();
    call.end().map_err(|_| CommandError::wrong_arity("PING"))?;
    if call.sender().is_ok_and(|client| client.only_listens()) {
        return Ok(Reply::bulks([b"pong", message.unwrap_or_default()]));
    }
    Ok(message.map_or(Reply::status("PONG"), Reply::bulk))
}

fn select(call: &mut Call) -> Outcome {
    let database = call.database_index()?;
    call.sender()?.database = database;
    call.report(ConnectionDeed::Selected { database });
    Ok(Reply::OK)
}

fn auth(call: &mut Call) -> Outcome {
    match *call.rest() {
        [_] if call.engine.clients.listening.password.is_none() => Err(CommandError::fixed(
            "ERR AUTH <password> called without any password configured for the default user. \
             Are you sure your configuration is correct?",
        )),
        [password] => log_in(call, b"default", password),
        [user, password] => log_in(call, user, password),
        _ => Err(CommandError::SYNTAX),
    }
}

fn log_in(call: &mut Call, user: &[u8], guess: &[u8]) -> Outcome {
    let password = call.engine.clients.listening.password.as_ref();
    if user != b"default" || password.is_some_and(|password| !password.accepts(guess)) {
        return Err(CommandError::fixed(
            "WRONGPASS invalid username-password pair or user is disabled.",
        ));
    }
    call.sender()?.authenticated = true;
    Ok(Reply::OK)
}

fn hello(call: &mut Call) -> Outcome {
    let protocol = match (call.remaining() > 0).then(|| call.integer()) {
        None => call.sender()?.protocol,
        Some(Ok(version @ (2 | 3))) => version as u8,
        Some(Ok(_)) => return Err(CommandError::fixed("NOPROTO unsupported protocol version")),
        Some(Err(_)) => {
            return Err(CommandError::fixed(
                "ERR Protocol version is not an integer or out of range",
            ));
        }
    };
    let (mut credentials, mut name) = (None, None);
    while call.remaining() > 0 {
        if call.remaining() > 2 && call.option("AUTH") {
            credentials = Some((call.word()?, call.word()?));
        } else if call.remaining() > 1 && call.option("SETNAME") {
            name = Some(client::valid_name(call.word()?)?);
        } else {
            // A stray word after AUTH may be the rest of the password.
            let word = if credentials.is_some() { REDACTED.as_bytes() } else { call.word()? };
            let word = CommandError::quoting(word);
            return Err(CommandError::new(format!("ERR Syntax error in HELLO option '{word}'")));
        }
    }
    if let Some((user, password)) = credentials {
        log_in(call, user, password)?;
    }
    let client = call.sender()?;
    if !client.authenticated {
        return Err(CommandError::fixed(
            "NOAUTH HELLO must be called with the client already authenticated, otherwise the \
             HELLO <proto> AUTH <user> <pass> option can be used to authenticate the client and \
             select the RESP protocol version at the same time",
        ));
    }
    client.protocol = protocol;
    if let Some(name) = name {
        client.name = name;
    }
    Ok(Reply::fields([
        ("server", Reply::bulk("redis")),
        ("version", Reply::bulk(REDIS_VERSION)),
        ("proto", Reply::Integer(protocol.into())),
        ("id", client::id_reply(call.client)),
        ("mode", Reply::bulk("standalone")),
        ("role", Reply::bulk("master")),
        ("modules", Reply::Array(Vec::new())),
    ]))
}

fn reset(call: &mut Call) -> Outcome {
    call.engine.release(call.client);
    let is_open = call.engine.clients.listening.password.is_none();
    let client = call.sender()?;
    (client.database, client.protocol, client.replies) = (0, 2, Replies::On);
    // A local client's name is how the user addresses it.
    if !client.is_local() {
        (client.name, client.authenticated) = (None, is_open);
    }
    call.report(ConnectionDeed::Reset);
    Ok(Reply::status("RESET"))
}

/// A local client has no connection to close, so it starts afresh.
fn quit(call: &mut Call) -> Outcome {
    if call.sender()?.is_local() {
        reset(call)?;
    } else {
        call.engine.dismiss(call.client);
    }
    Ok(Reply::OK)
}
