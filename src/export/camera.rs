//! One frame at a time, as the bytes of a file.

use std::io;

use ratatui::buffer::Buffer;

use super::raster::Painting;
use super::screen::Screen;
use super::{Backdrop, Grid, OwnFont, Still, png, svg, text};

pub struct Camera {
    format: Still,
    grid: Grid,
    backdrop: Backdrop,
    font: Option<OwnFont>,
    /// Kept from one PNG to the next, which is much like it.
    painting: Option<Painting>,
}

impl Camera {
    pub fn new(format: Still, grid: Grid, backdrop: Backdrop) -> Self {
        Self { format, grid, backdrop, font: None, painting: None }
    }

    pub fn with_font(self, font: Option<OwnFont>) -> Self {
        Self { font, ..self }
    }

    /// `buffer` is cropped or padded to the grid.
    pub fn shoot(&mut self, buffer: &Buffer) -> io::Result<Vec<u8>> {
        let screen = Screen::capture(buffer, self.grid.columns, self.grid.rows, None);
        let mut file = Vec::new();
        match self.format {
            Still::Text => file = text::plain(&screen).into_bytes(),
            Still::Svg => svg::write(&mut file, &screen, self.grid, self.backdrop)?,
            Still::Png => {
                let kept = self.painting.take();
                let fresh = || Painting::new(self.grid, self.backdrop, self.font.as_ref());
                let painting = kept.map_or_else(fresh, Ok)?;
                let painting = self.painting.insert(painting);
                painting.show(&screen);
                png::write(&mut file, painting)?;
            }
        }
        Ok(file)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::layout::Rect;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(48))]

        #[test]
        fn no_cell_puts_a_control_character_in_a_file(
            symbols in prop::collection::vec(prop::collection::vec(any::<char>(), 0..4), 4),
        ) {
            let mut buffer = Buffer::empty(Rect::new(0, 0, 4, 1));
            for (cell, symbol) in buffer.content.iter_mut().zip(symbols) {
                cell.set_symbol(&String::from_iter(symbol));
            }
            let shoot = |format| Camera::new(format, Grid::natural(4, 1), Backdrop::Dark).shoot(&buffer);
            for format in [Still::Text, Still::Svg] {
                let file = String::from_utf8(shoot(format).unwrap()).unwrap();
                prop_assert!(file.chars().all(|c| c == '\n' || !c.is_control()), "{file:?}");
            }
            prop_assert!(shoot(Still::Png).unwrap().starts_with(b"\x89PNG"));
        }
    }
}
