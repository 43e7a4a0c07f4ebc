//! CONFIG.

use crate::engine::call::Call;
use crate::engine::command::{
    Class, Command, Flags, NO_KEY, NONE, Outcome, command, list_subcommands,
};
use crate::engine::glob::Pattern;
use crate::engine::keyspace::Stats;
use crate::engine::settings::names::{self, FIXED, SETTINGS};
use crate::engine::{CommandError, Reply};
use crate::words::msg;

const ADMIN: Flags = Flags::ADMIN.union(Flags::NO_SCRIPT);

pub const TABLES: &[&[Command]] = &[&[
    command("CONFIG GET", "parameter [parameter ...]", -3, ADMIN, get).about(
        NO_KEY,
        Class::AllSettings,
        || msg!("command-config-get"),
    ),
    command("CONFIG SET", "parameter value [parameter value ...]", -4, ADMIN, set).about(
        NO_KEY,
        Class::Reconfigure,
        || msg!("command-config-set"),
    ),
    command("CONFIG RESETSTAT", "", 2, ADMIN, reset_stats)
        .about(NO_KEY, Class::Constant, || msg!("command-config-resetstat")),
    command("CONFIG HELP", "", 2, NONE, list_subcommands)
        .about(NO_KEY, Class::Constant, || msg!("command-config-help")),
]];

fn get(call: &mut Call) -> Outcome {
    let mut found: Vec<(String, String)> = Vec::new();
    for word in call.rest() {
        let pattern = Pattern::new(&word.to_ascii_lowercase())?;
        let typed = String::from_utf8_lossy(word);
        let matching: Vec<(&str, String)> = match names::find(&typed) {
            Some(setting) => vec![(&typed, (setting.get)(call.settings()))],
            None => (SETTINGS.iter().map(|setting| (setting.name, (setting.get)(call.settings()))))
                .chain(FIXED.iter().map(|(name, value)| (*name, (*value).to_owned())))
                .filter(|(name, _)| pattern.matches(name.as_bytes()))
                .collect(),
        };
        for (name, value) in matching {
            if !found.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)) {
                found.push((name.to_owned(), value));
            }
        }
    }
    Ok(Reply::Map(
        found.into_iter().map(|(name, value)| (Reply::bulk(name), Reply::bulk(value))).collect(),
    ))
}

fn set(call: &mut Call) -> Outcome {
    let mut settings = call.settings().clone();
    let mut named = Vec::new();
    for [name, value] in call.pairs().map_err(|_| CommandError::SYNTAX)? {
        let name = CommandError::quoting(name);
        let failed = |why: &str| {
            CommandError::new(format!(
                "ERR CONFIG SET failed (possibly related to argument '{name}') - {why}"
            ))
        };
        if let Some(fixed) = FIXED.iter().find(|(fixed, _)| fixed.eq_ignore_ascii_case(&name)) {
            objection_to(*fixed, value).map_or(Ok(()), |why| Err(failed(why)))?;
            continue;
        }
        let setting = names::find(&name).ok_or_else(|| {
            CommandError::new(format!(
                "ERR Unknown option or number of arguments for CONFIG SET - '{name}'"
            ))
        })?;
        if named.contains(&setting.name) {
            return Err(failed("duplicate parameter"));
        }
        named.push(setting.name);
        (setting.set)(&mut settings, &String::from_utf8_lossy(value))
            .map_err(|why| failed(&why))?;
    }
    call.engine.keyspace.reconfigure(settings, call.tracer)?;
    let slow_log_len = call.settings().slow_log_len;
    call.engine.statistics.slow_log.keep_newest(slow_log_len);
    Ok(Reply::OK)
}

/// Test suites turn persistence off before they start, and that asks for nothing new.
fn objection_to((name, current): (&str, &str), wanted: &[u8]) -> Option<&'static str> {
    match name {
        "save" | "appendonly" | "hz" if current.as_bytes().eq_ignore_ascii_case(wanted) => None,
        "save" | "appendonly" => Some("keyglass has no persistence"),
        _ => Some("can't set immutable config"),
    }
}

fn reset_stats(call: &mut Call) -> Outcome {
    call.engine.keyspace.stats = Stats::default();
    call.engine.commands_processed = 0;
    call.engine.statistics.reset();
    call.engine.clients.connections_received = 0;
    Ok(Reply::OK)
}
