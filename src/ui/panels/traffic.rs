//! The hit rate of background traffic, second by second.

use ratatui::text::Line;

use crate::trace::traffic::{Tally, TrafficWindow};
use crate::ui::canvas::{Canvas, Drawing, column_cell};
use crate::ui::theme::Tone;
use crate::words::text::{number, plural};

const AXIS_COLUMNS: usize = 5;

pub fn draw(traffic: &TrafficWindow, canvas: &Canvas) -> Drawing {
    let pace = if traffic.running {
        format!("{}/s", number(traffic.per_second))
    } else {
        "stopped".to_owned()
    };
    let summary = vec![traffic.pattern.to_owned(), pace, plural(traffic.keys, "key")];
    let percent = |tally: Option<&Tally>| {
        tally
            .and_then(|tally| tally.hit_percent())
            .map_or_else(|| "none".to_owned(), |share| format!("{share}%"))
    };
    let mut heading = vec![
        Tone::Strong.on(format!("hits {} last second", percent(traffic.seconds.last()))),
        Tone::Plain.on(format!(", {} overall", percent(Some(&traffic.total)))),
    ];
    heading.extend(
        (traffic.total.refused > 0)
            .then(|| Tone::Bad.on(format!(", {} OOM", number(traffic.total.refused)))),
    );
    let columns = canvas.width.saturating_sub(AXIS_COLUMNS);
    let seconds = &traffic.seconds[traffic.seconds.len().saturating_sub(columns)..];
    let rows = canvas.height.saturating_sub(1);
    let mut lines: Vec<Line> = vec![heading.into()];
    for row in (0..rows).rev() {
        let axis = if row + 1 == rows {
            "100%┤"
        } else if row == 0 {
            "  0%┤"
        } else {
            "    │"
        };
        let cells =
            seconds.iter().map(|second| column_cell(second.hits, second.requests, row, rows));
        lines.push(vec![Tone::Faint.on(axis), Tone::Accent.on(cells.collect::<String>())].into());
    }
    Drawing {
        footer: Some(Tone::Faint.on("a column for each second").into()),
        ..Drawing::new("Traffic", summary, lines)
    }
}
