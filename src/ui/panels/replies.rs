//! The log of what was typed and what came back.

use ratatui::text::Line;

use crate::ui::app::App;
use crate::ui::diagram::{Diagram, columns};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};
use crate::workbench::{Kind, Log, LogLine, Moment};

const WELCOME: [(&str, Message); 4] = [
    ("SET name Ada EX 30", msg!("welcome-set")),
    (":fill 20", msg!("welcome-fill")),
    (":play tour", msg!("welcome-tour")),
    (":lessons", msg!("welcome-lessons")),
];

/// Scrolling goes by lines of the log, however they wrap.
pub fn most_scroll(log: &Log) -> usize {
    log.until(log.end()).len().saturating_sub(1)
}

pub fn draw(app: &App, moment: &Moment, pane: &Pane) -> Picture {
    if app.workbench.log.end() == 0 && app.workbench.lesson_status().is_none() {
        return Picture::new(Vec::new(), welcome(pane));
    }
    let (width, height) = (pane.width as usize, pane.height as usize);
    let mut lines = Vec::new();
    let mut newest_first = app.workbench.log.until(moment.log_end).rev().skip(app.replies_scroll);
    let mut shows_command = false;
    while let Some(line) = newest_first.next().filter(|_| lines.len() < height) {
        shows_command |= matches!(line.kind, Kind::Typed | Kind::Remote);
        lines.extend(wrapped(line, width, height).into_iter().rev());
    }
    lines.truncate(height);
    lines.reverse();
    let summary = match app.replies_scroll {
        0 if shows_command || newest_first.len() == 0 => Vec::new(),
        0 => vec![msg!("replies-more-above")],
        below => vec![msg!("replies-below", count = below)],
    };
    Picture::new(summary, Diagram::of_lines(lines))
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
