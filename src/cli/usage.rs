//! The words that clap adds to help and to errors. It has them only in English, so for any other
//! language they come from the catalogue.

use std::error::Error as _;
use std::io::{self, Write};
use std::num::{ParseFloatError, ParseIntError};

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, Command};

use crate::words::text::printable;
use crate::words::{Message, msg};

/// As clap's own.
const USAGE_ERROR: i32 = 2;

/// Prints the help or the error that the command line calls for, and exits. Returns if it has none.
pub fn explain(mut command: Command) {
    command.build();
    let Err(error) = translated(command).try_get_matches() else { return };
    let Some(fault) = fault(&error) else { error.exit() };
    let near =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue]
            .into_iter()
            .find_map(|kind| detail(&error, kind));
    let advice =
        near.map_or(msg!("usage-see-help"), |near| msg!("usage-did-you-mean", near = near));
    _ = writeln!(io::stderr(), "keyglass: {fault}\n{advice}");
    std::process::exit(USAGE_ERROR);
}

/// clap keeps a heading for as long as the program runs.
fn heading(words: Message) -> &'static str {
    words.to_string().leak()
}

fn translated(command: Command) -> Command {
    let usage = msg!("usage-heading");
    let about = (command.get_name() == "help").then(|| msg!("usage-help-command").to_string());
    let command = command
        .help_template(format!("{{about-with-newline}}\n{usage} {{usage}}\n\n{{all-args}}"))
        .subcommand_help_heading(heading(msg!("usage-commands")))
        .mut_args(translated_argument)
        .mut_subcommands(translated);
    about.into_iter().fold(command, Command::about)
}

fn translated_argument(argument: Arg) -> Arg {
    let group =
        if argument.is_positional() { msg!("usage-arguments") } else { msg!("usage-options") };
    let mut help = match argument.get_action() {
        ArgAction::Help => msg!("usage-help"),
        ArgAction::Version => msg!("usage-version"),
        _ => Message::verbatim(argument.get_help().map(ToString::to_string).unwrap_or_default()),
    };
    if argument.get_action().takes_values() {
        let defaults =
            Vec::from_iter(argument.get_default_values().iter().map(|it| it.to_string_lossy()));
        if !defaults.is_empty() {
            help = msg!("usage-with-default", help = help, value = defaults.join(" "));
        }
        let choices = Vec::from_iter(
            argument.get_possible_values().iter().map(|it| it.get_name().to_owned()),
        );
        if !choices.is_empty() {
            help = msg!("usage-with-choices", help = help, choices = choices.join(", "));
        }
    }
    let takes_values = argument.get_action().takes_values();
    (argument.help_heading(heading(group)).help(help.to_string().trim().to_owned()).long_help(None))
        .hide_default_value(takes_values)
        .hide_possible_values(takes_values)
}

fn detail(error: &clap::Error, kind: ContextKind) -> Option<String> {
    let value = error.get(kind).filter(|value| **value != ContextValue::None)?;
    Some(printable(value.to_string())).filter(|text| !text.is_empty())
}

/// `None` for help, for the version, and for what this program's options cannot cause.
fn fault(error: &clap::Error) -> Option<Message> {
    let (name, value) =
        (detail(error, ContextKind::InvalidArg), detail(error, ContextKind::InvalidValue));
    Some(match (error.kind(), value) {
        (ErrorKind::UnknownArgument, _) => msg!("usage-unknown-argument", name = name?),
        (ErrorKind::InvalidSubcommand, _) => {
            msg!("usage-unknown-command", name = detail(error, ContextKind::InvalidSubcommand)?)
        }
        (ErrorKind::MissingRequiredArgument, _) => msg!("usage-missing", name = name?),
        (ErrorKind::InvalidValue | ErrorKind::ValueValidation, None) => {
            msg!("usage-no-value", name = name?)
        }
        (
            ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues,
            Some(value),
        ) => {
            msg!("usage-bad-value", name = name?, value = value, why = objection(error))
        }
        (ErrorKind::ArgumentConflict, _) => match detail(error, ContextKind::PriorArg)? {
            other if Some(&other) == name.as_ref() => msg!("usage-repeated", name = other),
            other => msg!("usage-conflict", name = name?, other = other),
        },
        (ErrorKind::InvalidUtf8, _) => msg!("usage-not-utf8"),
        _ => return None,
    })
}

fn objection(error: &clap::Error) -> Message {
    match (error.source(), detail(error, ContextKind::ValidValue)) {
        (Some(cause), _) if cause.is::<ParseIntError>() || cause.is::<ParseFloatError>() => {
            msg!("usage-not-a-number")
        }
        (Some(cause), _) => Message::verbatim(printable(cause.to_string())),
        (None, Some(choices)) => msg!("usage-not-a-choice", choices = choices),
        (None, None) => msg!("usage-takes-no-value"),
    }
}
