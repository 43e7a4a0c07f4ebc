//! The log of what was typed and what came back.

use ratatui::text::Line;

use crate::ui::app::App;
use crate::ui::canvas::{Canvas, Drawing, spaces};
use crate::ui::theme::Tone;
use crate::words::text::{self, number};
use crate::workbench::{Kind, Log, LogLine, Moment};

const WELCOME: [(&str, &str); 4] = [
    ("SET name Ada EX 30", "watch a key arrive"),
    (":fill 20", "watch the table grow"),
    (":play tour", "the two-minute tour"),
    (":lessons", "every lesson"),
];

/// Scrolling goes by lines of the log, however they wrap.
pub fn most_scroll(log: &Log) -> usize {
    log.until(log.end()).len().saturating_sub(1)
}

pub fn draw(app: &App, moment: &Moment, canvas: &Canvas) -> Drawing {
    if app.workbench.log.end() == 0 && app.workbench.lesson_status().is_none() {
        return Drawing::new("Replies", Vec::new(), welcome(canvas));
    }
    let mut lines = Vec::new();
    let mut newest_first = app.workbench.log.until(moment.log_end).rev().skip(app.replies_scroll);
    let mut shows_command = false;
    while let Some(line) = newest_first.next().filter(|_| lines.len() < canvas.height) {
        shows_command |= matches!(line.kind, Kind::Typed | Kind::Remote);
        lines.extend(wrapped(line, canvas).into_iter().rev());
    }
    lines.truncate(canvas.height);
    lines.reverse();
    let summary = match app.replies_scroll {
        0 if shows_command || newest_first.len() == 0 => Vec::new(),
        0 => vec!["Shift-↑ for more".to_owned()],
        below => vec![format!("{} below", number(below))],
    };
    Drawing::new("Replies", summary, lines)
}

fn wrapped(line: &LogLine, canvas: &Canvas) -> Vec<Line<'static>> {
    let (sign, tone) = match line.kind {
        Kind::Typed => ("", Tone::Strong),
        Kind::Reply => ("", Tone::Plain),
        Kind::Error => ("", Tone::Bad),
        Kind::Problem => ("error: ", Tone::Bad),
        Kind::Done | Kind::Notice | Kind::Step => ("", Tone::Faint),
        Kind::Hint | Kind::Narration | Kind::Remote => ("", Tone::Accent),
        Kind::Expired => ("† ", Tone::Expired),
        Kind::Evicted => ("✗ ", Tone::Evicted),
    };
    // One line never pushes everything else out of the pane.
    let rows = canvas.height.saturating_sub(1).max(1);
    let shown = text::clip(&format!("{sign}{}", line.text), rows * canvas.width);
    let mut wrapped = match line.kind {
        // Its later rows stay indented, or they would read as replies.
        Kind::Step => indented(shown.trim_start(), tone, canvas),
        _ => canvas.paragraph(&shown, tone),
    };
    if wrapped.len() > rows + 1 {
        wrapped.truncate(rows);
        wrapped.push(tone.on("…").into());
    }
    wrapped
}

fn indented(text: &str, tone: Tone, canvas: &Canvas) -> Vec<Line<'static>> {
    let mut rows = canvas.sized(canvas.width.saturating_sub(3), 1).paragraph(text, tone);
    for (index, row) in rows.iter_mut().enumerate() {
        row.spans.insert(0, spaces(if index == 0 { 2 } else { 3 }));
    }
    rows
}

fn welcome(canvas: &Canvas) -> Vec<Line<'static>> {
    let mut lines = vec![Tone::Plain.on("Type a Redis command, or try one:").into()];
    lines.extend(WELCOME.map(|(line, effect)| {
        let effect = if canvas.width >= 40 { effect } else { "" };
        Line::from(vec![Tone::Moved.on(format!(" {line:19}")), Tone::Faint.on(effect)])
    }));
    lines
}
