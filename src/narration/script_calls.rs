//! A script's calls, as the log lists them.

use crate::trace::scripting::{Answer, Words};
use crate::trace::timers::{Deed, TimersEvent};
use crate::trace::{Event, Label, Trace};
use crate::words::text::{name, number, plural};

/// Enough for most scripts; a loop must not push its own command out of the log.
const LINES_SHOWN: usize = 12;

/// A line for each call. A lock client's script gets one line in all, as Redlock sends five.
pub fn lines(trace: &Trace) -> Vec<String> {
    let (mut lines, mut from_lock_client) = (Vec::<String>::new(), false);
    for event in trace.events() {
        match event {
            Event::Timers(TimersEvent::Lock {
                client,
                deed: Deed::Sent { script, engine },
                ..
            }) => {
                let to = engine.map(|engine| format!(" #{engine}")).unwrap_or_default();
                lines.push(format!("  {} {}{to}:", name(client), script.trim_end_matches(".lua")));
                from_lock_client = true;
            }
            Event::Scripting(event) => match (event.log_line(), lines.last_mut()) {
                (Some((words, _)), Some(line)) if from_lock_client => {
                    line.extend(words.first.first().map(|command| format!(" {}", name(command))));
                }
                (Some((words, answer)), _) => {
                    lines.push(format!("  lua: {} → {}", spell(words), brief(answer)))
                }
                (None, _) => {}
            },
            _ => {}
        }
    }
    if lines.len() > LINES_SHOWN || (trace.omitted > 0 && !lines.is_empty()) {
        lines.truncate(LINES_SHOWN);
        lines.push("  lua: …".to_owned());
    }
    lines
}

pub(super) fn spell(words: &Words) -> String {
    let more = (words.omitted > 0).then(|| format!("and {} more", number(words.omitted)));
    words.first.iter().map(name).chain(more).collect::<Vec<_>>().join(" ")
}

pub(super) fn brief(answer: Answer) -> String {
    let quoted = |text: &Label| match name(text) {
        already if already.starts_with('"') => already,
        plain => format!("\"{plain}\""),
    };
    match answer {
        Answer::Status(text) => name(&text),
        Answer::Error(code) => format!("an error ({})", name(&code)),
        Answer::Integer(number) => number.to_string(),
        Answer::Text(text) => quoted(&text),
        Answer::Nil => "nil".to_owned(),
        Answer::Items(count) => plural(count, "item"),
    }
}
