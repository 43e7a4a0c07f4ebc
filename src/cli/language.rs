//! Which language the program speaks, from the command line and the system.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, CommandFactory, Parser};

use super::{Cli, Command, usage, wording};
use crate::words::{self, Language, msg};

#[derive(Args)]
pub struct LanguageArgs {
    #[arg(long, global = true, value_name = "CODE", help = msg!("cli-lang").to_string())]
    lang: Option<Language>,
    #[arg(long, global = true, value_name = "PATH", help = msg!("cli-own-words").to_string())]
    words: Option<PathBuf>,
}

impl LanguageArgs {
    pub fn apply(&self, command: Option<&Command>) -> Result<()> {
        let is_alike_everywhere =
            matches!(command, Some(Command::Run { .. } | Command::Record(_) | Command::Serve(_)));
        let unasked = || if is_alike_everywhere { Language::English } else { of_reader() };
        self.lang.unwrap_or_else(unasked).choose();
        self.words.as_deref().map_or(Ok(()), wording::amend)
    }
}

/// A person at a terminal reads the system's language. A file or a pipe gets English.
fn of_reader() -> Language {
    let locale = io::stdout().is_terminal().then(sys_locale::get_locale).flatten();
    locale.and_then(|locale| Language::of_locale(&locale)).unwrap_or_default()
}

/// A sound command line needs no words, so it is read first without them. Help and errors need a
/// language before the line is understood, and take a second reading.
pub fn parse_command_line() -> Cli {
    words::muted(Cli::try_parse).unwrap_or_else(|_| {
        value_of("--lang").and_then(|code| code.parse().ok()).unwrap_or_else(of_reader).choose();
        // A fault in that file can wait until the command line is sound.
        _ = value_of("--words").map(|path| wording::amend(path.as_ref()));
        if Language::current() != Language::English {
            usage::explain(Cli::command());
        }
        Cli::parse()
    })
}

fn value_of(option: &str) -> Option<String> {
    let words = Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().into_owned()));
    let mut pieces = words.iter().flat_map(|word| word.splitn(2, '='));
    pieces.find(|piece| *piece == option)?;
    pieces.next().map(str::to_owned)
}
