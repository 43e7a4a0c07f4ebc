//! Files that can be read as one key a line, but hardly were meant so.

use super::Row;
use crate::script::{Line, foreign_format};
use crate::words::{Message, msg};

/// Why these first lines are not a list of keys, if nearly all of them agree on it.
pub(super) fn objection(rows: &[Row]) -> Option<Message> {
    let first = rows.first()?;
    let are_most = |has_trait: fn(&[u8]) -> bool| {
        let mut having = rows.iter().filter(|row| has_trait(row.cell(0)));
        (having.clone().count() * 10 >= rows.len() * 8)
            .then(|| having.next_back().map(Row::excerpt))?
    };
    if let Some(cause) = foreign_format(first.cell(0)).filter(|_| rows.len() > 1) {
        return Some(msg!("keys-other-format", cause = cause));
    }
    if let Some(found) = are_most(is_script_line) {
        return Some(msg!("keys-are-commands", found = found));
    }
    if let Some(found) = are_most(is_json) {
        return Some(msg!("keys-are-json", found = found));
    }
    are_most(is_record).map(|found| msg!("keys-have-fields", found = found))
}

fn is_script_line(line: &[u8]) -> bool {
    match Line::parse(line) {
        Ok(Line::Command(words)) => {
            words.len() > 1 && crate::engine::command::find(&words).is_some()
        }
        Ok(_) => line.contains(&b' '),
        Err(_) => false,
    }
}

/// A key such as `{user1}:name` has no quote after its brace.
fn is_json(line: &[u8]) -> bool {
    matches!(line, [b'{' | b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [b'"' | b'{', ..]))
}

/// Several fields, of which the first is a number, a time or an address.
fn is_record(line: &[u8]) -> bool {
    let mut fields = line.split(|byte| matches!(byte, b' ' | b'|')).filter(|it| !it.is_empty());
    let is_figure = |field: &[u8]| matches!(field, [b'0'..=b'9', ..] | [b'[', b'0'..=b'9', ..]);
    fields.next().is_some_and(is_figure) && fields.next().is_some()
}
