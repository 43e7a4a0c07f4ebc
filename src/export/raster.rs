//! Tiles as pixels, for PNG, GIF and video.

use std::collections::HashMap;
use std::io;

use compact_str::CompactString;
use ratatui::style::Modifier;

use super::fonts::Fonts;
use super::mask::Mask;
use super::scale::{CellSize, Grid};
use super::screen::{Screen, Tile};
use super::shapes::{Area, Shape, decorations};
use super::{Backdrop, OwnFont};

/// A full cache starts over, so memory does not grow with a recording's length.
const MAX_CACHED_PIXELS: usize = 8 << 20;

pub struct Rasteriser {
    cell: CellSize,
    fonts: Fonts,
    /// By symbol, modifiers and whether the cursor is on it.
    masks: HashMap<(CompactString, Modifier, bool), Mask>,
}

impl Rasteriser {
    pub fn new(cell: CellSize, font: Option<&OwnFont>) -> io::Result<Self> {
        Ok(Self {
            cell,
            fonts: Fonts::load(cell, font).map_err(io::Error::other)?,
            masks: HashMap::new(),
        })
    }

    pub fn mask(&mut self, tile: &Tile, has_cursor: bool) -> &Mask {
        let (cell, modifier) = (self.cell, tile.look.modifier);
        if self.masks.len() * (cell.width * cell.height) as usize >= MAX_CACHED_PIXELS {
            self.masks.clear();
        }
        self.masks.entry((tile.symbol.clone(), modifier, has_cursor)).or_insert_with(|| {
            let mut mask = Mask::new(tile.width, cell);
            match Shape::of(&tile.symbol, cell) {
                Some(shape) => mask.draw(&shape),
                None => mask = self.fonts.draw(&tile.symbol, tile.width, modifier),
            }
            mask.draw(&Shape::Solid(decorations(modifier, tile.width, has_cursor, cell)));
            mask
        })
    }
}

/// A part of a picture, as pixels of any kind.
pub struct Canvas<Pixel> {
    pub area: Area,
    pub pixels: Vec<Pixel>,
}

impl<Pixel: Copy> Canvas<Pixel> {
    pub fn new(area: Area, blank: Pixel) -> Self {
        Self { pixels: [blank].repeat(area.x.len() * area.y.len()), area }
    }

    pub fn whole(grid: Grid, blank: Pixel) -> Self {
        Self::new(Area { x: 0..grid.width.into(), y: 0..grid.height.into() }, blank)
    }

    /// Paints a mask from this corner; `shade` turns coverage into a pixel.
    pub fn stamp(&mut self, (x, y): (i32, i32), mask: &Mask, shade: impl Fn(u8) -> Pixel) {
        let (left, top) = ((x - self.area.x.start) as usize, (y - self.area.y.start) as usize);
        let (lines, paper) = (self.pixels.chunks_mut(self.area.x.len()), shade(0));
        for (line, coverages) in lines.skip(top).zip(mask.rows()) {
            for (pixel, &coverage) in line.iter_mut().skip(left).zip(coverages) {
                *pixel = if coverage == 0 { paper } else { shade(coverage) };
            }
        }
    }
}

/// A true-colour picture of one screen after another. Only what changes is painted again.
pub struct Painting {
    pub grid: Grid,
    backdrop: Backdrop,
    rasteriser: Rasteriser,
    canvas: Canvas<[u8; 3]>,
    shown: Screen,
}

impl Painting {
    pub fn new(grid: Grid, backdrop: Backdrop, font: Option<&OwnFont>) -> io::Result<Self> {
        let canvas = Canvas::whole(grid, backdrop.plain().paper.0);
        let shown = Screen::blank(grid.columns, grid.rows);
        Ok(Self { grid, backdrop, rasteriser: Rasteriser::new(grid.cell, font)?, canvas, shown })
    }

    pub fn show(&mut self, screen: &Screen) {
        for tile in screen.changes_since(Some(&self.shown)) {
            let colours = self.backdrop.paint(tile);
            let mask = self.rasteriser.mask(tile, screen.has_cursor_on(tile));
            let corner = self.grid.corner(tile.column, tile.row);
            self.canvas.stamp(corner, mask, |coverage| colours.blend(coverage).0);
        }
        self.shown.clone_from(screen);
    }

    /// Red, green and blue, row by row.
    pub fn bytes(&self) -> &[u8] {
        self.canvas.pixels.as_flattened()
    }
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;
    use crate::export::Scale;

    #[test]
    fn painting_over_a_screen_gives_the_same_picture_as_painting_afresh() {
        let grid = Grid::new((6, 1), Scale::Frame(101, 50)).unwrap();
        let mut reused = Painting::new(grid, Backdrop::Dark, None).unwrap();
        for (column, line) in (0..).zip(["abcdef", "a키def", "키키키", "a키키f", "", "╭─x"])
        {
            let screen = Screen::capture(&Buffer::with_lines([line]), 6, 1, Some((column, 0)));
            let mut fresh = Painting::new(grid, Backdrop::Dark, None).unwrap();
            fresh.show(&screen);
            assert!(reused.bytes() != fresh.bytes(), "{line}");
            reused.show(&screen);
            assert!(reused.bytes() == fresh.bytes(), "{line}");
        }
    }
}
