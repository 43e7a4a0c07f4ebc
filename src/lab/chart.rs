//! Charts made of characters. Each starts at zero, and all its rows share one scale.

use super::report::{COLUMNS, Cell};
use crate::words::text::pad_before;
use crate::words::{Message, msg};

/// Eighths of a cell, across and up, and their stand-ins.
const ACROSS: [char; 8] = ['▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'];
const UP: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const ACROSS_IN_ASCII: [char; 8] = ['|', '|', '|', '|', '#', '#', '#', '#'];
const UP_IN_ASCII: [char; 8] = ['_', '.', ':', '-', '=', '+', '*', '#'];
/// Leaves room for a name and a peak on the same row.
const TIMELINE_CELLS: usize = 50;

pub enum Chart {
    Bars {
        title: Message,
        bars: Vec<(String, Cell)>,
    },
    /// Values from the start until `end`. A cell shows the highest of those that it covers.
    Timelines {
        title: Message,
        end: Message,
        lines: Vec<(&'static str, Vec<u64>)>,
    },
}

impl Chart {
    pub(super) fn text(&self, ascii: bool) -> String {
        let (across, up) = if ascii { (ACROSS_IN_ASCII, UP_IN_ASCII) } else { (ACROSS, UP) };
        let (title, rows) = match self {
            Self::Bars { title, bars } => (title, draw_bars(bars, across)),
            Self::Timelines { title, end, lines } => {
                (title, draw_timelines(lines, &end.to_string(), up))
            }
        };
        format!("{title}\n{}", rows.join("\n"))
    }
}

fn draw_bars(bars: &[(String, Cell)], eighths: [char; 8]) -> Vec<String> {
    let name_width = bars.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let value_width = bars.iter().map(|(_, value)| value.readable().len()).max().unwrap_or(0);
    let cells = COLUMNS.saturating_sub(name_width + value_width + 5);
    let largest = bars.iter().map(|(_, value)| value.magnitude()).fold(f64::MIN_POSITIVE, f64::max);
    let draw = |(name, value): &(String, Cell)| {
        // Rounded up, so that only zero draws as nothing.
        let length = (value.magnitude() / largest * (cells * 8) as f64).ceil() as usize;
        let rest = (length % 8).checked_sub(1).map(|index| eighths[index]);
        let bar: String = std::iter::repeat_n(eighths[7], length / 8).chain(rest).collect();
        format!("  {name:<name_width$}  {:>value_width$} {bar}", value.readable())
            .trim_end()
            .to_owned()
    };
    bars.iter().map(draw).collect()
}

fn draw_timelines(lines: &[(&str, Vec<u64>)], end: &str, eighths: [char; 8]) -> Vec<String> {
    let highest = |values: &[u64]| values.iter().copied().max().unwrap_or(0);
    let name_width = lines.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let top = lines.iter().map(|(_, values)| highest(values)).max().unwrap_or(0).max(1);
    let draw = |(name, values): &(&str, Vec<u64>)| {
        let cell = |index: usize| {
            let from = index * values.len() / TIMELINE_CELLS;
            let to = ((index + 1) * values.len() / TIMELINE_CELLS).max(from + 1);
            let height = (values.get(from..to).map_or(0, highest) * 8).div_ceil(top) as usize;
            height.checked_sub(1).map_or(' ', |index| eighths[index])
        };
        let line: String = (0..TIMELINE_CELLS).map(cell).collect();
        format!("  {name:<name_width$} |{line}| {}", msg!("compare-peak", peak = highest(values)))
    };
    let axis = format!("  {:name_width$}  0{}", "", pad_before(end, TIMELINE_CELLS - 1));
    lines.iter().map(draw).chain([axis]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_in_proportion_and_only_zero_is_empty() {
        let bars = [4000, 2000, 1, 0].map(|count| ("ab".to_owned(), Cell::Count(count)));
        let rows = draw_bars(&bars, ACROSS);
        assert_eq!(rows[0].chars().count(), COLUMNS);
        assert_eq!(rows[0].matches('█').count(), 2 * rows[1].matches('█').count());
        assert_eq!(rows[2..], ["  ab      1 ▏", "  ab      0"]);
    }

    #[test]
    fn a_spike_of_one_tick_shows_in_a_long_timeline() {
        let mut values = vec![0; 1000];
        values[999] = 7;
        assert!(draw_timelines(&[("a", values)], "100 s", UP)[0].ends_with(" █| peak 7"));
    }
}
