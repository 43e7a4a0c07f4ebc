//! Column charts over time, one above the other, with one time axis.

use ratatui::text::Line;

use crate::ui::diagram::{Area, Diagram, bars, columns, signed, width_of};
use crate::ui::theme::Tone;
use crate::words::{Message, msg};

/// A heading and a row for each of two charts, and the axis.
pub const LEAST_ROWS: i32 = 5;
/// There is room for this many values at least, so that the first do not fill the chart.
const LEAST_VALUES: usize = 20;

pub struct Series {
    pub name: Message,
    /// For the right end of the heading, most important first.
    pub figures: Vec<Message>,
    pub tone: Tone,
    /// Oldest first.
    pub values: Vec<u64>,
    pub top: u64,
    pub top_label: String,
}

pub struct Timeline {
    /// How long ago the first value is from.
    pub seconds: i64,
    /// What changed, and the index of the first value after it.
    pub changes: Vec<(usize, Message)>,
}

/// Where the values go across the chart.
#[derive(Clone, Copy)]
struct Scale {
    left: i32,
    /// Values that share a column, which shows the largest.
    group: usize,
    pitch: i32,
}

impl Scale {
    fn x_of(self, index: usize) -> i32 {
        self.left + signed(index.div_ceil(self.group)) * self.pitch
    }
}

/// The second chart gets any odd row.
pub fn stacked(both: &[Series; 2], timeline: &Timeline, width: i32, height: i32) -> Diagram {
    let left = both.iter().map(|series| columns(&series.top_label)).max().unwrap_or(0) + 2;
    let (len, room) = (both[0].values.len(), (width - left).max(1));
    let pitch = (room / signed(len.max(LEAST_VALUES))).max(1);
    let scale = Scale { left, group: len.div_ceil(room as usize).max(1), pitch };
    let gap = i32::from(height >= 12);
    let first_rows = (height - 1 - gap) / 2;
    let mut diagram = Diagram::new();
    let second = Area::new(0, first_rows + gap, width, height - 1 - gap - first_rows);
    for (series, area) in both.iter().zip([Area::new(0, 0, width, first_rows), second]) {
        diagram.include((0, area.y), heading(series, left, width));
        diagram.include((0, area.y + 1), plot(series, timeline, scale, area.height - 1));
    }
    diagram.include((0, height - 1), axis(timeline, scale, len, width));
    diagram
}

fn heading(series: &Series, left: i32, width: i32) -> Diagram {
    let mut diagram = Diagram::new();
    let name = series.tone.on(&series.name);
    let start = if left + columns(&name.content) + 20 <= width { left } else { 0 };
    let end = diagram.text((start, 0), name).area().right();
    let joined = |count: usize| {
        let figures: Vec<String> = series.figures[..count].iter().map(Message::to_string).collect();
        Line::from(Tone::Strong.on(figures.join(" · ")))
    };
    let mut lines = (1..=series.figures.len()).rev().map(joined);
    if let Some(line) = lines.find(|line| end + 2 + width_of(line) <= width) {
        diagram.text_before((width, 0), line);
    }
    diagram
}

fn plot(series: &Series, timeline: &Timeline, scale: Scale, rows: i32) -> Diagram {
    let mut diagram = Diagram::new();
    for y in 0..rows {
        let label = match y {
            0 => format!("{} ┤", series.top_label),
            _ if y == rows - 1 => "0 ┤".to_owned(),
            _ => "│".to_owned(),
        };
        diagram.text_before((scale.left, y), Tone::Faint.on(label));
        let cell = |(column, values): (usize, &[u64])| {
            let value = values.iter().copied().max().unwrap_or(0);
            let is_change =
                (timeline.changes.iter()).any(|(index, _)| index.div_ceil(scale.group) == column);
            match bars::column_cell(value, series.top, rows - 1 - y, rows) {
                ' ' if is_change => {
                    Tone::Action.on(format!("┊{}", bars::repeated(" ", scale.pitch - 1)))
                }
                glyph => series.tone.on(bars::repeated(&glyph.to_string(), scale.pitch)),
            }
        };
        let row: Line = series.values.chunks(scale.group).enumerate().map(cell).collect();
        diagram.text((scale.left, y), row);
    }
    diagram
}

/// The latest change has the first claim to the room, and the two ends have the last.
fn axis(timeline: &Timeline, scale: Scale, len: usize, width: i32) -> Diagram {
    let changes = (timeline.changes.iter().rev())
        .map(|(index, what)| (scale.x_of(*index), Tone::Action.on(format!("▲ {what}"))));
    let now = Tone::Faint.on(msg!("history-now"));
    let ends = [
        ((scale.x_of(len) - columns(&now.content)).max(scale.left), now),
        (scale.left, Tone::Faint.on(msg!("history-ago", seconds = timeline.seconds))),
    ];
    let (mut diagram, mut taken) = (Diagram::new(), Vec::<(i32, i32)>::new());
    for (x, label) in changes.chain(ends) {
        let end = x + columns(&label.content);
        if end <= width && taken.iter().all(|&(from, to)| end < from || to < x) {
            taken.push((x, end));
            diagram.text((x, 0), label);
        }
    }
    diagram
}
