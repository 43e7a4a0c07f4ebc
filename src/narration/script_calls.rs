//! A script's calls, as the log lists them.

use crate::trace::scripting::{Answer, Words};
use crate::trace::timers::{Deed, TimersEvent};
use crate::trace::{Event, Label, Trace};
use crate::words::text::name;
use crate::words::{Message, msg};

/// Enough for most scripts; a loop must not push its own command out of the log.
const LINES_SHOWN: usize = 12;

/// A line for each call. A lock client's script gets one line in all, as Redlock sends five.
pub fn lines(trace: &Trace) -> Vec<Message> {
    let mut lines = Vec::new();
    // What a lock client has sent and called so far: names only, which no language changes.
    let mut sent: Option<String> = None;
    for event in trace.events() {
        match event {
            Event::Timers(TimersEvent::Lock {
                client,
                deed: Deed::Sent { script, engine },
                ..
            }) => {
                let to = engine.map(|engine| format!(" #{engine}")).unwrap_or_default();
                let script = script.trim_end_matches(".lua");
                lines.extend(
                    sent.replace(format!("  {} {script}{to}:", name(client)))
                        .map(Message::verbatim),
                );
            }
            Event::Scripting(event) => match (event.log_line(), &mut sent) {
                (Some((words, _)), Some(line)) => {
                    line.extend(words.first.first().map(|command| format!(" {}", name(command))));
                }
                (Some((words, answer)), None) => {
                    lines.push(msg!("lua-call-line", call = spell(words), answer = brief(answer)));
                }
                (None, _) => {}
            },
            _ => {}
        }
    }
    lines.extend(sent.map(Message::verbatim));
    if lines.len() > LINES_SHOWN || (trace.omitted > 0 && !lines.is_empty()) {
        lines.truncate(LINES_SHOWN);
        lines.push(msg!("lua-more-calls-line"));
    }
    lines
}

pub(super) fn spell(words: &Words) -> Message {
    let first = words.first.iter().map(name).collect::<Vec<_>>().join(" ");
    match words.omitted {
        0 => Message::verbatim(first),
        more => msg!("lua-long-call", first = first, more = more),
    }
}

pub(super) fn brief(answer: Answer) -> Message {
    let quoted = |text: &Label| match name(text) {
        already if already.starts_with('"') => already,
        plain => format!("\"{plain}\""),
    };
    match answer {
        Answer::Status(text) => Message::verbatim(name(&text)),
        Answer::Error(code) => msg!("lua-error-reply", code = code),
        Answer::Integer(number) => Message::verbatim(number.to_string()),
        Answer::Text(text) => Message::verbatim(quoted(&text)),
        Answer::Nil => Message::verbatim("nil"),
        Answer::Items(count) => msg!("lua-items", count = count),
    }
}
