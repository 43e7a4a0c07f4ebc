//! A buffer reduced to what a terminal would show of it.
//!
//! A cell may hold any string, and the cells under a wide character may hold leftovers. Every format
//! reads a [`Screen`] instead, so none of them has to think about either.

use compact_str::CompactString;
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::style::{Color, Modifier};
use unicode_segmentation::UnicodeSegmentation;

use super::harmless::harmless;

/// Enough for the longest emoji sequence; a taller pile of combining marks is cut short.
const MAX_CHARS_PER_TILE: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub fg: Color,
    pub bg: Color,
    pub modifier: Modifier,
}

/// One harmless grapheme, and the cells that it covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub column: u16,
    pub row: u16,
    pub width: u16,
    pub symbol: CompactString,
    pub look: Look,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    pub columns: u16,
    pub rows: u16,
    /// In reading order, covering each cell exactly once.
    pub tiles: Vec<Tile>,
    /// The column and row where the tile under the cursor starts.
    pub cursor: Option<(u16, u16)>,
}

impl Screen {
    /// Crops or pads `buffer` to the size. `cursor` is in the buffer's own coordinates.
    pub fn capture(buffer: &Buffer, columns: u16, rows: u16, cursor: Option<(u16, u16)>) -> Self {
        let area = buffer.area;
        let mut lines = buffer.content.chunks(usize::from(area.width.max(1)));
        let mut tiles = Vec::with_capacity(buffer.content.len());
        for row in 0..rows {
            let line = lines.next().unwrap_or_default();
            let mut column = 0;
            while column < columns {
                let cell = line.get(usize::from(column)).unwrap_or(&Cell::EMPTY);
                let (symbol, width) = printable(cell.symbol(), columns - column);
                let look = Look { fg: cell.fg, bg: cell.bg, modifier: cell.modifier };
                tiles.push(Tile { column, row, width, symbol, look });
                column += width;
            }
        }
        let cursor = cursor.and_then(|(x, y)| {
            let (column, row) = (x.checked_sub(area.x)?, y.checked_sub(area.y)?);
            let tile = tiles.iter().find(|tile| tile.row == row && column < tile.end())?;
            Some((tile.column, row))
        });
        Self { columns, rows, tiles, cursor }
    }

    pub fn blank(columns: u16, rows: u16) -> Self {
        Self::capture(&Buffer::default(), columns, rows, None)
    }

    pub fn lines(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunk_by(|left, right| left.row == right.row)
    }

    pub fn has_cursor_on(&self, tile: &Tile) -> bool {
        self.cursor == Some(tile.position())
    }

    /// Each tile in reading order, with whether `old` has the very same one in the same place.
    pub fn against<'a>(&'a self, old: Option<&'a Self>) -> impl Iterator<Item = (&'a Tile, bool)> {
        let mut own = old.map_or(&[][..], |old| &old.tiles).iter().peekable();
        self.tiles.iter().map(move |tile| {
            while own.next_if(|own| (own.row, own.column) < (tile.row, tile.column)).is_some() {}
            (tile, own.peek() == Some(&tile))
        })
    }

    /// The tiles to paint over a picture of `old`, in reading order.
    pub fn changes_since<'a>(&'a self, old: Option<&'a Self>) -> impl Iterator<Item = &'a Tile> {
        self.against(old).filter_map(move |(tile, is_same)| {
            let had_cursor = old.is_some_and(|old| old.has_cursor_on(tile));
            (!is_same || had_cursor != self.has_cursor_on(tile)).then_some(tile)
        })
    }

    /// All of `buffer`, with no cursor.
    pub fn of(buffer: &Buffer) -> Self {
        Self::capture(buffer, buffer.area.width, buffer.area.height, None)
    }
}

impl Tile {
    pub fn position(&self) -> (u16, u16) {
        (self.column, self.row)
    }

    /// The column just after the tile.
    pub fn end(&self) -> u16 {
        self.column + self.width
    }
}

/// The first visible grapheme of `symbol` and its width, or a blank if none fits in `room` columns.
fn printable(symbol: &str, room: u16) -> (CompactString, u16) {
    // Nearly every cell is ASCII, or a piece of a box.
    if let Ok(' '..='~' | '─'..='▟') = symbol.parse() {
        return (symbol.into(), 1);
    }
    harmless(symbol)
        .graphemes(true)
        .map(|grapheme| grapheme.chars().take(MAX_CHARS_PER_TILE).collect::<CompactString>())
        .map(|grapheme| {
            let width = grapheme.as_str().cell_width();
            (grapheme, width)
        })
        .find(|&(_, width)| width > 0)
        .filter(|&(_, width)| width <= room)
        .unwrap_or_else(|| (" ".into(), 1))
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;

    use super::*;

    #[test]
    fn a_cell_gives_one_visible_grapheme_that_fits() {
        for (symbol, room, shown, width) in [
            ("e\u{301}", 9, "e\u{301}", 1),
            ("키", 2, "키", 2),
            ("키", 1, " ", 1),
            ("", 9, " ", 1),
            ("\u{301}", 9, " ", 1),
            ("\u{200b}a", 9, "a", 1),
            ("\x1b[2J", 9, "␛", 1),
        ] {
            assert_eq!(printable(symbol, room), (shown.into(), width), "{symbol:?}");
        }
    }

    #[test]
    fn a_buffer_is_cropped_and_padded_from_its_own_corner() {
        let mut buffer = Buffer::with_lines(["a키cd"]);
        buffer.area = Rect::new(10, 20, 5, 1);
        let screen = Screen::capture(&buffer, 4, 2, Some((12, 20)));
        let symbols: String = screen.tiles.iter().map(|tile| tile.symbol.as_str()).collect();
        assert_eq!(symbols, "a키c    ");
        assert_eq!(screen.cursor, Some((1, 0)));
        assert_eq!(Screen::capture(&buffer, 4, 2, Some((14, 20))).cursor, None);
    }
}
