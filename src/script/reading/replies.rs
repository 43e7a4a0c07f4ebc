//! Telling what redis-cli printed from what was typed.

use crate::engine::command;
use crate::script::words;

const STATUSES: [&str; 3] = ["OK", "QUEUED", "PONG"];
const TYPE_NAMES: [&str; 8] =
    ["(nil)", "(integer)", "(error)", "(double)", "(empty ", "(true)", "(false)", "(big number)"];
/// Slides put one of these in front of a result.
const ARROWS: [&str; 5] = ["->", "-->", "=>", "→", "⇒"];

/// Whether the line is a reply wherever it stands, with or without prompts around it.
pub fn is_evident(line: &str) -> bool {
    let mut words = words::scan(line.as_bytes());
    let first = words.next().map_or("", |word| &line[word.start..word.end]);
    let is_alone =
        words.next().is_none_or(|word| super::remarks::is_mark(&line[word.start..word.end]));
    is_alone
        && (STATUSES.contains(&first)
            || first.len() > 1 && first.starts_with('"') && first.ends_with('"'))
        || TYPE_NAMES.iter().any(|name| line.starts_with(name))
        || after_mark(line).is_some_and(|rest| !could_be_command(rest))
}

/// What follows an arrow, or the number of an element: `1) `, `1# ` or `1~ `.
pub fn after_mark(line: &str) -> Option<&str> {
    let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    (ARROWS.contains(&mark) || mark.strip_suffix([')', '#', '~']).is_some_and(is_number))
        .then(|| rest.trim_ascii_start())
}

/// Whether running the line would do something. TYPE's reply `set` would not.
pub fn could_be_command(line: &str) -> bool {
    let line = words::count_in_front(line).map_or(line, |(_, command)| command);
    let words: Vec<_> = words::scan(line.as_bytes()).map(|word| word.bytes).collect();
    // RESET is the one command that replies with its own name.
    !words.is_empty()
        && !line.starts_with('"')
        && line != "RESET"
        && command::find(&words).is_some_and(|command| command.accepts(words.len()))
}
