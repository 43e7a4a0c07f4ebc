//! Help, from the tables of commands, ideas, directives and settings.

use super::directive::{DIRECTIVES, DirectiveEntry};
use super::ideas::{self, IDEAS, Idea};
use crate::engine::Preset;
use crate::engine::command::{self, Command};
use crate::engine::commands::{FAMILIES, Family};
use crate::engine::settings::Settings;
use crate::engine::settings::names::{self, SETTINGS, Setting};
use crate::words::text::{clip, pad, printable};
use crate::words::{Message, msg};

const EXAMPLE_COLUMNS: usize = 25;

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = clip(typed, 40).to_lowercase();
    let tolerance = 1 + usize::from(typed.len() > 4);
    let distances = known.map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word));
    let close = distances.filter(|(distance, _)| *distance <= tolerance);
    close
        .min_by_key(|(distance, word)| (*distance, word.len().abs_diff(typed.len())))
        .map(|(_, word)| word)
}

/// A hint for a first word that names no command.
pub fn suggestion(word: &[u8]) -> Option<Message> {
    let typed = String::from_utf8_lossy(&word[..word.len().min(40)]);
    if let Some(directive) = DIRECTIVES.iter().find(|entry| entry.name.eq_ignore_ascii_case(&typed))
    {
        return Some(msg!("help-did-you-mean", name = format!(":{}", directive.name)));
    }
    nearest(&typed, command::all().map(Command::parent_name))
        .map(|name| msg!("help-did-you-mean", name = name))
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    (["commands", "ideas", "directives", "settings", "keyboard"].into_iter())
        .chain(IDEAS.iter().flat_map(|idea| idea.names).copied())
        .chain(FAMILIES.iter().map(|family| family.name))
        .chain(command::all().map(Command::parent_name))
        .chain(DIRECTIVES.iter().map(|entry| entry.name))
        .chain(SETTINGS.iter().map(|setting| setting.name))
}

pub fn usage(name: &str, syntax: &str) -> String {
    format!("{name} {syntax}").trim_end().to_owned()
}

/// A heading, with its lines indented below it.
fn section(heading: Message, lines: impl IntoIterator<Item = Message>) -> Vec<Message> {
    let indented = lines.into_iter().map(|line| msg!("help-indented", line = line));
    std::iter::once(heading).chain(indented).collect()
}

fn describe_command(command: &Command) -> Vec<Message> {
    let complexity = msg!("help-complexity", complexity = command.complexity());
    section(Message::verbatim(usage(command.name, command.syntax)), [command.summary(), complexity])
}

fn describe_directive(entry: &DirectiveEntry) -> Vec<Message> {
    section(
        Message::verbatim(format!(":{}", usage(entry.name, entry.syntax))),
        [entry.help.clone()],
    )
}

fn describe_idea(idea: &Idea) -> Vec<Message> {
    section(msg!("help-idea", name = idea.name()), idea.paragraphs())
}

fn list_family(family: &Family) -> Vec<Message> {
    let mut names: Vec<_> = family.commands().map(Command::parent_name).collect();
    names.dedup();
    section(
        Message::verbatim(format!(":help @{}", family.name)),
        [Message::verbatim(names.join(" "))],
    )
}

/// A setting's value under each preset.
pub fn preset_values(setting: &Setting) -> [String; 2] {
    Preset::ALL.map(|preset| (setting.get)(&Settings::of(preset)))
}

fn describe_setting(setting: &Setting) -> Vec<Message> {
    let [textbook, redis] = preset_values(setting);
    let choices = (setting.choices)();
    let values = if choices.is_empty() { "VALUE".to_owned() } else { choices.join("|") };
    let summary = setting.summary.clone();
    section(
        Message::verbatim(format!("CONFIG SET {} {values}", setting.name)),
        [msg!("help-setting", summary = summary, textbook = textbook, redis = redis)],
    )
}

fn overview() -> Vec<Message> {
    let examples = [
        ("SET otp 481516 EX 10", msg!("help-example-expire")),
        (":fill 20", msg!("help-example-fill")),
        ("CONFIG SET maxmemory 100", msg!("help-example-evict")),
        (":play tour", msg!("help-example-tour")),
    ];
    let more = [
        ("HELP SET", msg!("help-on-command")),
        (":help lru", msg!("help-on-idea")),
        (":help marks", msg!("help-on-marks")),
        (":help commands", msg!("help-on-commands")),
        (":help directives", msg!("help-on-directives")),
        (":help settings", msg!("help-on-settings")),
        (":help keyboard", msg!("help-on-keyboard")),
    ];
    let row = |(line, meaning): (&str, Message)| {
        msg!("help-row", typed = pad(line, EXAMPLE_COLUMNS), meaning = meaning)
    };
    [section(msg!("help-opening"), examples.map(row)), section(msg!("help-more"), more.map(row))]
        .concat()
}

/// Everything that has this name: `ttl` is both a command and an idea.
fn describe_all_named(topic: &str) -> Vec<Message> {
    let is_named = |command: &&Command| {
        [command.name, command.parent_name()].iter().any(|name| name.eq_ignore_ascii_case(topic))
    };
    let mut lines: Vec<Message> =
        command::all().filter(is_named).flat_map(describe_command).collect();
    let families = FAMILIES.iter().filter(|family| family.name == topic.trim_start_matches('@'));
    let family = families.take(usize::from(lines.is_empty())).flat_map(Family::commands);
    let directives = DIRECTIVES.iter().filter(|entry| entry.name == topic.trim_start_matches(':'));
    lines.extend(ideas::find(topic).into_iter().flat_map(describe_idea));
    lines.extend(family.flat_map(describe_command));
    lines.extend(directives.flat_map(describe_directive));
    lines.extend(names::find(topic).into_iter().flat_map(describe_setting));
    lines
}

/// Lines that are not indented are headings.
pub fn help(topic: &str) -> Result<Vec<Message>, Message> {
    let topic = topic.trim().to_lowercase();
    let lines = match topic.as_str() {
        "" => overview(),
        "directives" => DIRECTIVES.iter().flat_map(describe_directive).collect(),
        "settings" => SETTINGS.iter().flat_map(describe_setting).collect(),
        "commands" => FAMILIES.iter().flat_map(list_family).collect(),
        "ideas" => {
            let names: Vec<&str> = IDEAS.iter().map(Idea::name).collect();
            section(msg!("help-ideas"), [Message::verbatim(names.join(" "))])
        }
        _ => describe_all_named(&topic),
    };
    if !lines.is_empty() {
        return Ok(lines);
    }
    let shown = clip(&printable(&topic), 40).to_string();
    Err(match nearest(&topic, topics()) {
        Some(near) => msg!("help-unknown-but-near", topic = shown, near = near),
        None => msg!("help-unknown", topic = shown),
    })
}
