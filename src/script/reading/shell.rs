//! Lines written for a shell, such as `$ redis-cli -p 6379 SET a 1`.

use super::{prompts, remarks};
use crate::script::words::{self, Word};
use crate::words::text::{clip, printable};
use crate::words::{Message, msg};

const PROGRAMS: [&str; 2] = ["redis-cli", "valkey-cli"];
/// Programs that start another one, as in `docker exec -it redis redis-cli`.
const STARTERS: [&str; 4] = ["sudo", "docker", "podman", "kubectl"];
/// Options that only say how to connect or print, and so mean nothing here.
const IDLE_FLAGS: [&str; 6] =
    ["-c", "--raw", "--no-raw", "--tls", "--askpass", "--no-auth-warning"];
const IDLE_OPTIONS: [&str; 6] = ["-h", "-p", "-s", "-a", "--user", "--pass"];
/// The program is among the first words, if the line runs it at all.
const MOST_WORDS_BEFORE: usize = 12;

/// The command that the line hands to redis-cli, which is empty if it only starts redis-cli.
/// `None` if the line does not run redis-cli.
pub fn command_for_redis_cli(line: &str) -> Option<Result<&str, Message>> {
    let prompted = prompts::after_shell_prompt(line);
    let line = prompted.unwrap_or(line);
    let mut first_words = words::scan(line.as_bytes()).take(MOST_WORDS_BEFORE);
    let program = first_words.find(|word| is_program(&line[word.start..word.end]))?;
    let before = &line[..program.start];
    if before.contains(['|', ';', '&', '=']) {
        return Some(Err(msg!("reading-needs-shell")));
    }
    let is_started = before.split(' ').next().is_some_and(|first| STARTERS.contains(&first));
    (before.is_empty() || is_started || prompted.is_some())
        .then(|| after_options(&line[program.end..]).and_then(without_shell_syntax))
}

fn is_program(word: &str) -> bool {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    PROGRAMS.contains(&name.strip_suffix(".exe").unwrap_or(name))
}

fn after_options(arguments: &str) -> Result<&str, Message> {
    let mut words = words::scan(arguments.as_bytes());
    while let Some(word) = words.next() {
        // A word processor turns `-` into an en dash, and `--` into an em dash.
        let option = arguments[word.start..word.end].replace('–', "-").replace('—', "--");
        match option.as_str() {
            flag if IDLE_FLAGS.contains(&flag) => {}
            option if IDLE_OPTIONS.contains(&option) => _ = words.next(),
            option if option.starts_with('-') => {
                let name = option.split('=').next().unwrap_or(option);
                return Err(msg!("reading-cli-option", option = clip(&printable(name), 40)));
            }
            _ => return Ok(&arguments[word.start..]),
        }
    }
    Ok("")
}

/// Only a shell knows what its variables, pipes and escapes would have become.
fn without_shell_syntax(command: &str) -> Result<&str, Message> {
    let command = remarks::without_comment(command)?;
    let is_for_shell = |word: Word| match &command[word.start..word.end] {
        text if text.starts_with('\'') => false,
        text if text.starts_with('"') => text.replace("\\\"", "").contains(['$', '`', '\\']),
        text => text.contains(['$', '`', '\\', '|', '&', ';', '<', '>']),
    };
    if words::scan(command.as_bytes()).any(is_for_shell) {
        return Err(msg!("reading-needs-shell"));
    }
    Ok(command)
}
