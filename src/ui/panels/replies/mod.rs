//! The log of what was typed or sent, and what came back.

mod cells;
mod scroll;
mod table;

use ratatui::text::{Line, Span};

pub use self::scroll::Scroll;
pub use self::table::{Table, figures, footer};
use crate::ui::app::App;
use crate::ui::diagram::{Area, Diagram, bars, columns};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};
use crate::workbench::{Kind, LogLine, Moment, Row};

const WELCOME: [(&str, Message); 4] = [
    ("SET name Ada EX 30", msg!("welcome-set")),
    (":fill 20", msg!("welcome-fill")),
    (":play tour", msg!("welcome-tour")),
    (":lessons", msg!("welcome-lessons")),
];

/// From this height up there is room to name the columns, and to spell an error out under its row.
pub const ROOMY_ROWS: i32 = 8;

pub fn draw(app: &App, moment: &Moment, pane: &Pane) -> Picture {
    let bench = &app.workbench;
    if bench.log.end() == 0 && bench.lesson_status().is_none() && bench.filter().is_none() {
        return Picture::new(Vec::new(), welcome(pane));
    }
    let mut newest_first = app.replies_scroll.rows(bench, moment, pane.height);
    let rows: Vec<Row> = newest_first.by_ref().take(pane.height as usize).collect();
    let table = Table::new(bench, moment, &rows, pane.width);
    let is_table = table.has_columns() && rows.iter().any(|row| !matches!(row, Row::Line(..)));
    let has_heading = is_table && pane.height >= ROOMY_ROWS;
    let (width, height) = (pane.width as usize, pane.height as usize - usize::from(has_heading));
    let (mut upward, mut shows_command, mut rest) = (Vec::new(), false, rows.iter());
    while upward.len() < height
        && let Some(row) = rest.next()
    {
        let lines = match row {
            Row::Line(line, None) if is_table && is_inner(line) => {
                let indent = Span::raw(bars::repeated(" ", table.indent()));
                let rows = wrapped(line, width.saturating_sub(indent.content.len()), height);
                rows.into_iter()
                    .map(|row| [vec![indent.clone()], row.spans].concat().into())
                    .collect()
            }
            Row::Line(line, _) => wrapped(line, width, height),
            _ => {
                let is_selected = matches!(row, Row::Command(sent) if table.is_selected(sent));
                let has_room = pane.height >= ROOMY_ROWS || upward.is_empty() || is_selected;
                // The command's own row must stay in view.
                let most = if has_room { height - upward.len() - 1 } else { 0 };
                let remarks = table.remarks(row).into_iter().take(most);
                std::iter::once(table.line(row)).chain(remarks).collect()
            }
        };
        shows_command |= !matches!(row, Row::Line(line, _) if line.kind != Kind::Typed);
        let number =
            row.number().filter(|_| bench.lesson_status().is_none() || !bench.capture().is_empty());
        upward.extend(lines.into_iter().rev().map(|line| (line, number)));
    }
    upward.truncate(height);
    upward.extend(has_heading.then(|| (table.heading(), None)));
    let is_all = rest.next().is_none() && newest_first.next().is_none();
    let place = match app.replies_scroll.up {
        0 if !shows_command && !is_all => Some(msg!("replies-more-above")),
        below @ 1.. => Some(msg!("replies-below", count = below.unsigned_abs())),
        _ => None,
    };
    let diagram = match bench.filter() {
        Some((_, 0)) if upward.is_empty() => pane.promise(msg!("filter-nothing-yet")),
        _ => clickable(upward.into_iter().rev(), pane.width),
    };
    let footer = footer(bench);
    Picture { footer, ..Picture::new(place.into_iter().chain(figures(bench)).collect(), diagram) }
}

/// Whether it tells what went on inside, rather than answering the user.
fn is_inner(line: &LogLine) -> bool {
    matches!(line.kind, Kind::Step | Kind::Expired | Kind::Evicted)
}

/// Rows from the top down. A click on one stands for the number of its command.
pub fn clickable(rows: impl Iterator<Item = (Line<'static>, Option<u64>)>, width: i32) -> Diagram {
    let mut diagram = Diagram::new();
    for (y, (line, number)) in (0..).zip(rows) {
        diagram.text((0, y), line);
        number.into_iter().for_each(|number| diagram.target(Area::new(0, y, width, 1), number));
    }
    diagram
}

pub fn wrapped(line: &LogLine, width: usize, height: usize) -> Vec<Line<'static>> {
    let words = line.text.to_string();
    let (words, tone) = match line.kind {
        Kind::Typed => (words, Tone::Strong),
        Kind::Reply => (words, Tone::Plain),
        Kind::Error => (words, Tone::Bad),
        Kind::Problem => (msg!("replies-problem", problem = words).to_string(), Tone::Bad),
        Kind::Done | Kind::Notice | Kind::Step => (words, Tone::Faint),
        Kind::Hint | Kind::Narration | Kind::Remote => (words, Tone::Note),
        Kind::Expired => (format!("† {words}"), Tone::Expired),
        Kind::Evicted => (format!("✗ {words}"), Tone::Bad),
    };
    // One line never pushes everything else out of the pane.
    let most_rows = height.saturating_sub(1).max(1);
    let shown = text::clip(&words, most_rows * width);
    // A step's later rows stay indented, or they would read as replies.
    let (shown, indents) = if line.kind == Kind::Step {
        (shown.trim_start(), ["  ", "   "])
    } else {
        (&*shown, ["", ""])
    };
    let rows = text::wrap(shown, width.saturating_sub(indents[1].len())).into_iter().enumerate();
    let mut rows: Vec<Line> = rows
        .map(|(index, row)| tone.on(format!("{}{row}", indents[index.min(1)])).into())
        .collect();
    if rows.len() > most_rows + 1 {
        rows.truncate(most_rows);
        rows.push(tone.on("…").into());
    }
    rows
}

fn welcome(pane: &Pane) -> Diagram {
    const LINE_COLUMNS: i32 = 20;
    let mut diagram = Diagram::new();
    diagram.text((0, 0), Tone::Plain.on(msg!("welcome")));
    let is_tall = pane.height >= 3 * WELCOME.len() as i32;
    for (index, (line, effect)) in (0..).zip(WELCOME) {
        let (y, effect) = (if is_tall { 1 + 3 * index } else { 1 + index }, effect.to_string());
        diagram.text((1, y + i32::from(is_tall)), Tone::Note.on(line));
        if is_tall && y + 2 < pane.height {
            diagram.text((3, y + 2), Tone::Faint.on(effect));
        } else if 1 + LINE_COLUMNS + columns(&effect) <= pane.width && !is_tall {
            diagram.text((1 + LINE_COLUMNS, y), Tone::Faint.on(effect));
        }
    }
    diagram
}
