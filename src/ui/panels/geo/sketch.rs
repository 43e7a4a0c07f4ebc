//! A grid of characters to draw on in any order.

use ratatui::text::Line;

use crate::ui::theme::Tone;

/// Every character must be one column wide. What falls outside is dropped.
pub struct Sketch(Vec<Vec<(char, Tone)>>);

/// A column and a row, or a width and a height.
pub type Pair = (usize, usize);

impl Sketch {
    pub fn new((width, height): Pair) -> Self {
        Self(vec![vec![(' ', Tone::Plain); width]; height])
    }

    pub fn put(&mut self, (column, row): Pair, sign: char, tone: Tone) {
        if let Some(cell) = self.0.get_mut(row).and_then(|row| row.get_mut(column)) {
            *cell = (sign, tone);
        }
    }

    pub fn write(&mut self, (column, row): Pair, text: &str, tone: Tone) {
        (column..).zip(text.chars()).for_each(|(column, sign)| self.put((column, row), sign, tone));
    }

    /// Whether `len` characters from here would cover nothing but background.
    pub fn is_free(&self, (column, row): Pair, len: usize) -> bool {
        let cells = self.0.get(row).and_then(|row| row.get(column..column + len));
        cells.is_some_and(|cells| cells.iter().all(|(sign, _)| " ·░".contains(*sign)))
    }

    /// The borders of `count` by `count` cells, each `size` from one border to the next.
    pub fn grid(&mut self, (left, top): Pair, size: Pair, count: usize, tone: Tone) {
        const CORNERS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
        let side = |at: usize, size: usize| usize::from(at > 0) + usize::from(at == count * size);
        for row in 0..=count * size.1 {
            for column in 0..=count * size.0 {
                let sign = match (column % size.0, row % size.1) {
                    (0, 0) => CORNERS[side(row, size.1)][side(column, size.0)],
                    (0, _) => '│',
                    (_, 0) => '─',
                    _ => continue,
                };
                self.put((left + column, top + row), sign, tone);
            }
        }
    }

    pub fn into_lines(self) -> Vec<Line<'static>> {
        let line = |row: Vec<(char, Tone)>| -> Line<'static> {
            let runs = row.chunk_by(|a, b| a.1 == b.1);
            runs.map(|run| run[0].1.on(String::from_iter(run.iter().map(|cell| cell.0)))).collect()
        };
        self.0.into_iter().map(line).collect()
    }
}
