//! Frames as escape codes for xterm.js.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::tiles::ansi::{CLEAR, HIDE_CURSOR, redraw_announcing};
use crate::tiles::screen::{Screen, Tile};

/// Past the smallest font on the largest monitor.
const MOST_CELLS_A_SIDE: u16 = 1000;

#[derive(Default)]
pub struct Display {
    size: (u16, u16),
    shown: Option<Screen>,
}

impl Display {
    pub fn size(&self) -> (u16, u16) {
        self.size
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.size = (columns.min(MOST_CELLS_A_SIDE), rows.min(MOST_CELLS_A_SIDE));
        self.forget();
    }

    /// Makes the next frame draw every cell.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// `render` returns where the cursor belongs.
    pub fn draw(&mut self, render: impl FnOnce(&mut Buffer) -> Option<Position>) -> String {
        let (columns, rows) = self.size;
        let mut cells = Buffer::empty(Rect::new(0, 0, columns, rows));
        let caret = render(&mut cells).map(Into::into);
        let new = Screen::capture(&cells, columns, rows, caret);
        let codes = match &self.shown {
            Some(old) => redraw_announcing(old, &new, announce),
            None => {
                let blank = Screen::blank(columns, rows);
                [CLEAR, HIDE_CURSOR, &redraw_announcing(&blank, &new, announce)].concat()
            }
        };
        self.shown = Some(new);
        codes
    }
}

/// A code of our own, which `assets/web/src/widths.ts` reads. It tells xterm.js the width of a tile
/// and how many characters make it, so the page needs no table of widths that could disagree.
fn announce(tile: &Tile) -> String {
    format!("\x1b[{};{}z", tile.width, tile.symbol.chars().count())
}
