//! Help, from the tables of commands, directives and settings.

use super::directive::DIRECTIVES;
use crate::engine::Preset;
use crate::engine::command::{self, Command};
use crate::engine::commands::FAMILIES;
use crate::engine::settings::Settings;
use crate::engine::settings::names::{self, SETTINGS, Setting};
use crate::words::text::{clip, printable};

const OVERVIEW: &str = "\
Type a Redis command, and watch the structures that serve it. For example:
  SET otp 481516 EX 10       a key that expires
  :fill 20                   enough keys to resize the table
  CONFIG SET maxmemory 100   a limit, so that keys are evicted
  :play tour                 a two-minute tour; :lessons lists the rest
More help:
  HELP SET                   a command, with its complexity
  :help commands             the families of commands
  :help directives           the lines that start with a colon
  :help settings             what CONFIG SET can switch
  :help keyboard             the keys to press";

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
pub fn suggestion(word: &[u8]) -> Option<String> {
    let typed = String::from_utf8_lossy(&word[..word.len().min(40)]);
    if let Some(directive) = DIRECTIVES.iter().find(|entry| entry.name.eq_ignore_ascii_case(&typed))
    {
        return Some(format!("Did you mean :{}?", directive.name));
    }
    nearest(&typed, command::all().map(Command::parent_name))
        .map(|name| format!("Did you mean {name}?"))
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    (["commands", "directives", "settings", "keyboard"].into_iter())
        .chain(FAMILIES.iter().map(|family| family.name))
        .chain(command::all().map(Command::parent_name))
        .chain(DIRECTIVES.iter().map(|entry| entry.name))
        .chain(SETTINGS.iter().map(|setting| setting.name))
}

pub fn usage(name: &str, syntax: &str) -> String {
    format!("{name} {syntax}").trim_end().to_owned()
}

fn describe_command(command: &Command) -> [String; 3] {
    [
        usage(command.name, command.syntax),
        format!("  {}", command.summary()),
        format!("  Complexity: {}", command.complexity()),
    ]
}

/// A setting's value under each preset.
pub fn preset_values(setting: &Setting) -> [String; 2] {
    Preset::ALL.map(|preset| (setting.get)(&Settings::of(preset)))
}

fn describe_setting(setting: &Setting) -> Vec<String> {
    let [textbook, redis] = preset_values(setting);
    let choices = (setting.choices)();
    let mut lines = vec![format!(
        "CONFIG SET {} {}",
        setting.name,
        if choices.is_empty() { "VALUE".to_owned() } else { choices.join("|") }
    )];
    lines.push(format!("  {}. Textbook: \"{textbook}\". Redis: \"{redis}\".", setting.summary));
    lines
}

/// Lines that are not indented are headings.
pub fn help(topic: &str) -> Result<Vec<String>, String> {
    let topic = topic.trim().to_lowercase();
    let directive_lines = |wanted: Option<&str>| -> Vec<String> {
        let entries =
            DIRECTIVES.iter().filter(|entry| wanted.is_none_or(|name| entry.name == name));
        entries
            .flat_map(|entry| {
                [format!(":{}", usage(entry.name, entry.syntax)), format!("  {}", entry.help)]
            })
            .collect()
    };
    let lines = match topic.as_str() {
        "" => OVERVIEW.lines().map(str::to_owned).collect(),
        "directives" => directive_lines(None),
        "settings" => SETTINGS.iter().flat_map(describe_setting).collect(),
        "commands" => (FAMILIES.iter())
            .flat_map(|family| {
                let mut names: Vec<_> = family.commands().map(Command::parent_name).collect();
                names.dedup();
                [format!(":help @{}", family.name), format!("  {}", names.join(" "))]
            })
            .collect(),
        _ => {
            let named = |command: &&Command| {
                [command.name, command.parent_name()]
                    .iter()
                    .any(|name| name.eq_ignore_ascii_case(&topic))
            };
            let family =
                FAMILIES.iter().filter(|family| family.name == topic.trim_start_matches('@'));
            let mut lines: Vec<String> =
                command::all().filter(named).flat_map(describe_command).collect();
            if lines.is_empty() {
                lines
                    .extend(family.flat_map(|family| family.commands()).flat_map(describe_command));
            }
            lines.extend(directive_lines(Some(topic.trim_start_matches(':'))));
            lines.extend(names::find(&topic).into_iter().flat_map(describe_setting));
            lines
        }
    };
    if lines.is_empty() {
        let hint = nearest(&topic, topics())
            .map_or_else(String::new, |near| format!("; did you mean {near}?"));
        return Err(format!("there is no help on '{}'{hint}", clip(&printable(&topic), 40)));
    }
    Ok(lines)
}
