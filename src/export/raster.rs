//! Tiles as pixels, for PNG and GIF.

use std::collections::HashMap;
use std::io;

use ratatui::style::Modifier;

use super::fonts::Fonts;
use super::mask::Mask;
use super::screen::Tile;
use super::shapes::{CELL_HEIGHT, CELL_WIDTH, Shape, decorations};

/// A few megabytes. A full cache starts over, so memory does not grow with a recording's length.
const MAX_CACHED_MASKS: usize = 8192;

/// The size in pixels of so many cells.
pub fn pixels(columns: u16, rows: u16) -> (u16, u16) {
    (columns.saturating_mul(CELL_WIDTH as u16), rows.saturating_mul(CELL_HEIGHT as u16))
}

pub struct Rasteriser {
    fonts: Fonts,
    /// By symbol, modifiers and whether the cursor is on it.
    masks: HashMap<(String, Modifier, bool), Mask>,
}

impl Rasteriser {
    pub fn new() -> io::Result<Self> {
        Ok(Self { fonts: Fonts::load().map_err(io::Error::other)?, masks: HashMap::new() })
    }

    pub fn mask(&mut self, tile: &Tile, has_cursor: bool) -> &Mask {
        if self.masks.len() >= MAX_CACHED_MASKS {
            self.masks.clear();
        }
        let modifier = tile.look.modifier;
        self.masks.entry((tile.symbol.clone(), modifier, has_cursor)).or_insert_with(|| {
            let mut mask = Mask::new(tile.width);
            match Shape::of(&tile.symbol) {
                Some(shape) => mask.draw(&shape),
                None => mask = self.fonts.draw(&tile.symbol, tile.width, modifier),
            }
            mask.draw(&Shape::Solid(decorations(modifier, tile.width, has_cursor)));
            mask
        })
    }
}

/// A rectangle of cells, as pixels of any kind.
pub struct Canvas<Pixel> {
    width: usize,
    pub pixels: Vec<Pixel>,
}

impl<Pixel: Copy> Canvas<Pixel> {
    pub fn new(columns: u16, rows: u16, blank: Pixel) -> Self {
        let (width, height) = pixels(columns, rows);
        let width = usize::from(width);
        Self { width, pixels: vec![blank; width * usize::from(height)] }
    }

    /// Paints a mask at a cell; `shade` turns coverage into a pixel.
    pub fn stamp(&mut self, column: u16, row: u16, mask: &Mask, shade: impl Fn(u8) -> Pixel) {
        let (left, top) = pixels(column, row);
        for (line, coverages) in
            self.pixels.chunks_mut(self.width).skip(top.into()).zip(mask.rows())
        {
            for (pixel, &coverage) in line.iter_mut().skip(left.into()).zip(coverages) {
                *pixel = shade(coverage);
            }
        }
    }
}
