//! The log in two columns that keep in step, with a mark on each line that only one of them has.

use std::iter::Peekable;

use ratatui::text::{Line, Span};

use crate::ui::app::App;
use crate::ui::diagram::{Diagram, bars, width_of};
use crate::ui::panels::replies::{ROOMY_ROWS, Table, clickable, wrapped};
use crate::ui::theme::Tone;
use crate::workbench::{Kind, LogLine, LogText, Moment, Row, Side};

/// For ` ≠`.
const MARK_COLUMNS: i32 = 2;
/// Replies that share a row with their command begin here, if the command is short enough.
const REPLY_COLUMN: i32 = 16;

pub fn columns(app: &App, moment: &Moment, width: i32, height: i32) -> [Diagram; 2] {
    let mut newest_first = app.replies_scroll.rows(&app.workbench, moment, height).peekable();
    let height = height.max(0) as usize;
    let (mut exchanges, mut captured) = (Vec::new(), Vec::new());
    let mut rows_upward = 0;
    while rows_upward < height
        && let Some(row) = newest_first.peek()
    {
        let is_line = matches!(row, Row::Line(..));
        let rows = is_line.then(|| {
            next_exchange(&mut newest_first, height).map(|lines| rows_of(&lines, width, height))
        });
        captured.extend(newest_first.next_if(|_| !is_line));
        rows_upward += rows.as_ref().map_or(1, |rows| rows[0].len().max(rows[1].len()).max(1));
        exchanges.push(rows);
    }
    let tables =
        Side::BOTH.map(|side| Table::new(&app.workbench, moment, &captured, width).of_side(side));
    let (mut captured, mut upward) = (captured.iter(), [Vec::new(), Vec::new()]);
    for exchange in exchanges {
        let row = exchange.is_none().then(|| captured.next()).flatten();
        let room = height.saturating_sub(upward[0].len() + 1);
        let most_remarks = if height >= ROOMY_ROWS as usize { room } else { 0 };
        let with_remarks = |table: &Table, row| {
            let remarks = table.remarks(row).into_iter().take(most_remarks);
            std::iter::once(table.line(row)).chain(remarks).collect()
        };
        let of_row = row.map(|row| tables.each_ref().map(|table| with_remarks(table, row)));
        let both = exchange.or(of_row).unwrap_or_default();
        let rows = both[0].len().max(both[1].len());
        for (mut own, upward) in both.into_iter().zip(&mut upward) {
            own.resize(rows, Line::default());
            upward.extend(own.into_iter().rev().map(|line| (line, row.and_then(Row::number))));
        }
    }
    upward.map(|upward| clickable(upward.into_iter().take(height).rev(), width))
}

/// Each engine's lines back to the command before them, newest first, as far as `height` can show.
fn next_exchange<'a>(
    newest_first: &mut Peekable<impl Iterator<Item = Row<'a>>>,
    height: usize,
) -> [Vec<&'a LogLine>; 2] {
    let mut exchange: [Vec<&LogLine>; 2] = Default::default();
    while let Some(Row::Line(line, _)) = newest_first.next_if(|row| matches!(row, Row::Line(..))) {
        for (side, own) in Side::BOTH.into_iter().zip(&mut exchange) {
            if own.len() <= height && line.text.side().is_none_or(|only| only == side) {
                own.push(line);
            }
        }
        if is_command(line) || exchange.iter().all(|own| own.len() > height) {
            break;
        }
    }
    exchange
}

fn is_command(line: &LogLine) -> bool {
    matches!(line.kind, Kind::Typed | Kind::Remote)
}

fn rows_of(newest_first: &[&LogLine], width: i32, height: usize) -> Vec<Line<'static>> {
    let is_reply = |line: &&&LogLine| matches!(line.kind, Kind::Reply | Kind::Error);
    let has_short_reply = newest_first.iter().filter(is_reply).count() == 1;
    let (mut rows, mut follows_command): (Vec<Line>, _) = (Vec::new(), false);
    for line in newest_first.iter().rev() {
        let mut own = rows_of_line(line, width, height);
        let taken = rows.last().map_or(0, width_of);
        let fitting = |row: &Line| {
            let starts = [REPLY_COLUMN.max(taken + 2), taken + 2];
            starts.into_iter().find(|start| start + width_of(row) <= width)
        };
        let shares_row = follows_command && has_short_reply && is_reply(&line) && own.len() == 1;
        match (rows.last_mut(), own.first().filter(|_| shares_row).and_then(fitting)) {
            (Some(command), Some(start)) => {
                command.push_span(Span::raw(bars::repeated(" ", start - taken)));
                command.spans.append(&mut own[0].spans);
            }
            _ => rows.extend(own),
        }
        follows_command = is_command(line);
    }
    rows.split_off(rows.len().saturating_sub(height))
}

fn rows_of_line(line: &LogLine, width: i32, height: usize) -> Vec<Line<'static>> {
    let (LogText::First(message) | LogText::Second { message, .. }) = &line.text else {
        return wrapped(line, width.max(0) as usize, height);
    };
    let bare = LogLine { kind: line.kind, text: LogText::Message(message.clone()) };
    let mut rows = wrapped(&bare, (width - MARK_COLUMNS).max(0) as usize, height);
    if line.kind == Kind::Reply {
        let spans = rows.iter_mut().flat_map(|row| &mut row.spans);
        spans.for_each(|span| span.style = Tone::Action.style());
    }
    rows.last_mut().into_iter().for_each(|row| row.push_span(Tone::Action.on(" ≠")));
    rows
}
