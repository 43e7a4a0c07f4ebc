//! Where in a file the keys are, judged from its first rows.

use super::{Column, Options, Row, Source, lookalikes};
use crate::words::text::printable;
use crate::words::{Message, msg, ungrouped};

/// More than any title block, and enough rows below it to show their shape.
const ROWS_EXAMINED: usize = 100;
/// Fewer rows than this below the first say nothing about what is usual.
const FEWEST_FOR_A_PATTERN: usize = 3;
/// Of equally good ones the last wins: commas are the likeliest to be part of the data.
const DELIMITERS: [u8; 3] = *b",;\t";

pub(super) struct Layout {
    pub delimiter: Option<u8>,
    pub columns: usize,
    /// The keys' column.
    pub index: usize,
    /// Titles and the header.
    pub rows_above: usize,
    pub header: Option<csv::ByteRecord>,
    pub spaced_line: Option<String>,
}

impl Layout {
    pub fn of(source: Source, options: &Options) -> Result<Self, Message> {
        let may_guess = options.skip.is_none();
        let grids = DELIMITERS.map(|delimiter| Grid::of(source, Some(delimiter)));
        let grid = grids.into_iter().filter(Grid::is_tabular).max_by_key(|grid| grid.regular_rows);
        let (lines, one_column) = (Grid::of(source, None), || Grid::of(source, Some(b',')));
        // Keys may hold these, so they split a line only if a column is asked for and not found.
        let spaced = || {
            let grids = [b' ', b'|'].map(|delimiter| Grid::of(source, Some(delimiter)));
            grids.into_iter().rfind(Grid::is_tabular).unwrap_or_else(one_column)
        };
        let objection = lookalikes::objection(&lines.rows);
        match (&options.column, grid) {
            (None, Some(grid)) => Err(msg!("keys-needs-column", found = grid.first_full_row())),
            (None, None) => match objection {
                Some(objection) => Err(objection),
                None => {
                    Ok(Self { spaced_line: lines.spaced_line(), ..lines.by_index(0, may_guess)? })
                }
            },
            (Some(Column::Line), _) => lines.by_index(0, may_guess),
            (Some(Column::Index(0)), None) if objection.is_none() => Ok(Self {
                spaced_line: lines.spaced_line(),
                ..one_column().by_index(0, may_guess)?
            }),
            (Some(Column::Index(index)), grid) => {
                grid.unwrap_or_else(spaced).by_index(*index, may_guess)
            }
            (Some(Column::Named(name)), Some(grid)) => grid.by_name(name),
            (Some(Column::Named(name)), None) => {
                one_column().by_name(name).or_else(|_| spaced().by_name(name))
            }
        }
    }
}

/// The first rows, as one delimiter splits them.
struct Grid {
    delimiter: Option<u8>,
    rows: Vec<Row>,
    /// The commonest number of cells, and how many rows have it.
    columns: usize,
    regular_rows: usize,
}

impl Grid {
    fn of(source: Source, delimiter: Option<u8>) -> Self {
        let rows: Vec<Row> = source.rows(delimiter).take(ROWS_EXAMINED).collect();
        let widths = || rows.iter().map(|row| row.cells.len());
        let tallies = widths().map(|width| (widths().filter(|&w| w == width).count(), width));
        let (regular_rows, columns) = tallies.max().unwrap_or((0, 1));
        Self { delimiter, rows, columns, regular_rows }
    }

    fn is_tabular(&self) -> bool {
        self.columns > 1
    }

    /// Rows at the top that have a single cell, in a table whose other rows have more.
    fn titles(&self) -> usize {
        let is_lone = |row: &&Row| row.filled_width() == 1;
        let leading = self.rows.iter().take_while(is_lone).count();
        let is_unusual = self.rows[leading..].iter().filter(is_lone).count() * 2 < self.rows.len();
        if self.is_tabular() && is_unusual && leading < self.rows.len() { leading } else { 0 }
    }

    fn first_full_row(&self) -> String {
        self.rows.get(self.titles()).map_or_else(String::new, Row::excerpt)
    }

    fn layout(&self, index: usize, titles: usize, header: Option<&Row>) -> Layout {
        Layout {
            delimiter: self.delimiter,
            columns: header.map_or(0, Row::filled_width).max(self.columns),
            index,
            rows_above: titles + usize::from(header.is_some()),
            header: header.filter(|_| self.is_tabular()).map(|row| row.cells.clone()),
            spaced_line: None,
        }
    }

    /// An example, if most lines have several fields.
    fn spaced_line(&self) -> Option<String> {
        let is_spaced = |row: &&Row| row.cell(0).iter().any(|byte| matches!(byte, b' ' | b'|'));
        let mut spaced = self.rows.iter().filter(is_spaced);
        let are_most = spaced.clone().count() * 2 > self.rows.len();
        spaced.next_back().filter(|_| are_most).map(Row::excerpt)
    }

    fn by_name(&self, name: &str) -> Result<Layout, Message> {
        if self.rows.is_empty() {
            return Err(msg!("keys-none"));
        }
        let wanted = name.to_lowercase();
        let is_wanted = |cell: &[u8]| String::from_utf8_lossy(cell).trim().to_lowercase() == wanted;
        for (above, row) in self.rows.iter().enumerate().skip(self.titles()) {
            let mut matches = (0..row.cells.len()).filter(|&index| is_wanted(row.cell(index)));
            match (matches.next(), matches.next()) {
                (Some(index), None) => return Ok(self.layout(index, above, Some(row))),
                (Some(_), Some(_)) => return Err(msg!("keys-two-columns", name = printable(name))),
                (None, _) => {}
            }
        }
        Err(msg!("keys-no-such-column", name = printable(name), found = self.first_full_row()))
    }

    fn by_index(&self, index: usize, may_guess: bool) -> Result<Layout, Message> {
        let titles = if may_guess { self.titles() } else { 0 };
        let Some((first, rest)) = self.rows[titles..].split_first().filter(|_| may_guess) else {
            return Ok(self.layout(index, 0, None));
        };
        let unsure = |row: &Row| {
            msg!("keys-maybe-header", line = ungrouped(row.line), found = row.excerpt())
        };
        if !self.is_tabular() {
            return self
                .odd_top_line()
                .map_or(Ok(self.layout(index, 0, None)), |row| Err(unsure(row)));
        }
        match is_header(first, rest, index) {
            Some(is_header) => Ok(self.layout(index, titles, is_header.then_some(first))),
            None => Err(unsure(first)),
        }
    }

    /// In a plain list, the last of a few top lines that have a trait which no other line has.
    fn odd_top_line(&self) -> Option<&Row> {
        let traits: [fn(&[u8]) -> bool; 3] = [
            |cell| cell.contains(&b' '),
            |cell| !has_digit(cell),
            |cell| !cell.iter().all(u8::is_ascii_digit),
        ];
        let odd_lines = traits.into_iter().filter_map(|has_trait| {
            let odd = self.rows.iter().take_while(|row| has_trait(row.cell(0))).count();
            let rest = &self.rows[odd..];
            let stands_out = rest.len() >= FEWEST_FOR_A_PATTERN * odd
                && !rest.iter().any(|row| has_trait(row.cell(0)));
            odd.checked_sub(1).filter(|_| stands_out)
        });
        odd_lines.max().map(|last| &self.rows[last])
    }
}

fn has_digit(cell: &[u8]) -> bool {
    cell.iter().any(u8::is_ascii_digit)
}

/// A header has a word above a column of numbers, and a request has a number or a value that
/// comes again. `None` if the first row shows neither.
fn is_header(first: &Row, rest: &[Row], key_index: usize) -> Option<bool> {
    let below = |index: usize| rest.iter().map(move |row| row.cell(index));
    let filled = || first.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    let starts_as_number = |cell: &[u8]| cell.first().is_some_and(u8::is_ascii_digit);
    let heads_numbers = |(index, cell): (usize, &[u8])| {
        (!has_digit(cell) && below(index).all(has_digit))
            || (!starts_as_number(cell) && below(index).all(starts_as_number))
    };
    let comes_again = |(index, cell): (usize, &[u8])| below(index).any(|other| other == cell);
    let is_data = filled().any(|(_, cell)| starts_as_number(cell)) || filled().any(comes_again);
    match (!rest.is_empty() && filled().any(heads_numbers), is_data) {
        (true, false) => Some(true),
        (false, true) => Some(false),
        (false, false) if has_digit(first.cell(key_index)) => Some(false),
        _ => None,
    }
}
