//! An experiment's results, as text for people and as CSV for programs.

use std::time::Duration;

use super::chart::Chart;
use crate::words::Message;
use crate::words::text::{number, width, wrap};

/// Fits an 80-column terminal.
pub(super) const COLUMNS: usize = 78;

pub struct Report {
    /// The work that was done.
    pub introduction: Message,
    pub table: Table,
    pub charts: Vec<Chart>,
    /// How to read the figures, and what Redis does.
    pub notes: Message,
    /// Every measurement, for `--csv`.
    pub data: Table,
}

impl Report {
    pub fn text(&self, ascii: bool) -> String {
        let paragraph = |text: &Message| wrap(&text.to_string(), COLUMNS).join("\n");
        let mut parts = vec![paragraph(&self.introduction), self.table.text()];
        parts.extend(self.charts.iter().map(|chart| chart.text(ascii)));
        parts.push(paragraph(&self.notes));
        parts.join("\n\n") + "\n"
    }
}

#[derive(Clone, Copy)]
pub enum Cell {
    Name(&'static str),
    Count(u64),
    Milliseconds(Duration),
    Percent(f64),
}

impl Cell {
    pub fn count(count: usize) -> Self {
        Self::Count(count as u64)
    }

    /// Numbers as a spreadsheet reads them.
    fn plain(self) -> String {
        match self {
            Self::Name(name) => name.to_owned(),
            Self::Count(count) => count.to_string(),
            Self::Milliseconds(time) => format!("{:.3}", time.as_secs_f64() * 1000.0),
            Self::Percent(percent) => format!("{percent:.1}"),
        }
    }

    pub(super) fn readable(self) -> String {
        match self {
            Self::Count(count) => number(count),
            Self::Percent(_) => self.plain() + "%",
            _ => self.plain(),
        }
    }

    pub(super) fn magnitude(self) -> f64 {
        match self {
            Self::Name(_) => 0.0,
            Self::Count(count) => count as f64,
            Self::Milliseconds(time) => time.as_secs_f64(),
            Self::Percent(percent) => percent,
        }
    }
}

#[derive(Clone)]
pub struct Table {
    columns: Vec<Message>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// The columns have the names that programs find in the CSV, in every language.
    pub fn new<const N: usize>(
        columns: [&'static str; N],
        rows: impl IntoIterator<Item = [Cell; N]>,
    ) -> Self {
        Self::headed(columns.map(Message::verbatim), rows)
    }

    /// A table that only people read.
    pub fn headed<const N: usize>(
        columns: [Message; N],
        rows: impl IntoIterator<Item = [Cell; N]>,
    ) -> Self {
        Self { columns: columns.into(), rows: rows.into_iter().map(Vec::from).collect() }
    }

    /// No cell holds a comma or a user's text, so none needs quotes.
    pub fn csv(&self) -> String {
        self.lines(Cell::plain).map(|cells| cells.join(",") + "\n").collect()
    }

    /// Names to the left of their columns, and numbers to the right.
    fn text(&self) -> String {
        let mut text = vec![String::new(); self.rows.len() + 1];
        let lines: Vec<Vec<String>> = self.lines(Cell::readable).collect();
        for column in 0..self.columns.len() {
            let widest = lines.iter().map(|cells| width(&cells[column])).max().unwrap_or(0);
            let is_name = self.rows.iter().any(|row| matches!(row[column], Cell::Name(_)));
            for (line, cells) in text.iter_mut().zip(&lines) {
                let (cell, gap) = (&cells[column], " ".repeat(widest - width(&cells[column])));
                line.extend(if is_name { [cell, &*gap, "  "] } else { [&*gap, cell, "  "] });
            }
        }
        text.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    fn lines(&self, spell: fn(Cell) -> String) -> impl Iterator<Item = Vec<String>> {
        let header = self.columns.iter().map(Message::to_string).collect();
        let rows = self.rows.iter().map(move |row| row.iter().copied().map(spell).collect());
        std::iter::once(header).chain(rows)
    }
}
