//! How many pixels a picture has, and where its cells are among them.

use std::str::FromStr;

use super::{ExportError, MAX_COLUMNS, MAX_ROWS};
use crate::words::{Message, msg};

const MAX_FACTOR: u16 = 8;
/// The longest side of a picture, in pixels.
pub(super) const MAX_SIDE: u32 = 8192;
/// Text in a smaller cell cannot be read.
const SMALLEST_CELL: CellSize = CellSize { width: 7, height: 12 };
/// A cell's height may be this many tenths of its width, so that it can fill a frame.
const TALLNESS_TENTHS: (i32, i32) = (18, 22);

/// What `--scale` asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// So many times the natural size.
    Times(f32),
    /// Exactly this width and height, with the largest cells that fit.
    Frame(u16, u16),
}

impl Scale {
    pub const NATURAL: Self = Self::Times(1.0);
    pub const FULL_HD: Self = Self::Frame(1920, 1080);
}

impl FromStr for Scale {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        /// A number from here up is a height, as in `1080`.
        const LEAST_HEIGHT: u16 = 144;
        let text = text.to_lowercase().replace('×', "x");
        let text = match text.as_str() {
            "4k" => "2160p",
            other => other,
        };
        let factor = text.strip_suffix('x').unwrap_or(text).parse().ok();
        let factor = factor.filter(|factor| (1.0..=f32::from(MAX_FACTOR)).contains(factor));
        let height = text.strip_suffix('p').unwrap_or(text).parse::<u16>().ok();
        let widescreen = height.filter(|&height| height >= LEAST_HEIGHT).and_then(|height| {
            Some(((u32::from(height) * 16 / 9).next_multiple_of(2).try_into().ok()?, height))
        });
        let exact = text
            .split_once('x')
            .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
        let frame = widescreen.or(exact).map(|(width, height)| Self::Frame(width, height));
        factor.map(Self::Times).or(frame).ok_or_else(|| {
            msg!("export-bad-scale", factor = MAX_FACTOR, side = MAX_SIDE.to_string())
        })
    }
}

/// One cell, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSize {
    pub width: i32,
    pub height: i32,
}

impl CellSize {
    pub const NATURAL: Self = Self { width: 9, height: 18 };

    /// How many times its natural size a letter can be.
    pub fn zoom(self) -> f32 {
        let share = |own: i32, natural: i32| own as f32 / natural as f32;
        share(self.width, Self::NATURAL.width).min(share(self.height, Self::NATURAL.height))
    }

    /// The thickness of a light line, which is the same in both directions.
    pub fn stroke(self) -> i32 {
        (self.zoom().round() as i32).max(1)
    }

    pub fn baseline(self) -> i32 {
        (self.height as f32 / 2.0 + 5.0 * self.zoom()).round() as i32
    }

    /// The first column and row of pixels that a light line runs along.
    pub fn centre(self) -> (i32, i32) {
        ((self.width - self.stroke() + 1) / 2, (self.height - self.stroke() + 1) / 2)
    }

    pub fn corner_radius(self) -> i32 {
        (self.width - self.stroke()) / 2
    }
}

/// A picture's cells, centred among its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub columns: u16,
    pub rows: u16,
    pub(super) cell: CellSize,
    pub(super) width: u16,
    pub(super) height: u16,
}

impl Grid {
    pub fn new((columns, rows): (u16, u16), scale: Scale) -> Result<Self, ExportError> {
        if !(1..=MAX_COLUMNS).contains(&columns) || !(1..=MAX_ROWS).contains(&rows) {
            return Err(ExportError::BadSize { columns, rows });
        }
        let (cell, width, height) = match scale {
            Scale::Times(factor) => {
                let times = |pixels: i32| (pixels as f32 * factor).round() as i32;
                let CellSize { width, height } = CellSize::NATURAL;
                let cell = CellSize { width: times(width), height: times(height) };
                let side = |cells: u16, pixels: i32| u32::from(cells) * pixels.unsigned_abs();
                (cell, side(columns, cell.width), side(rows, cell.height))
            }
            Scale::Frame(width, height) => {
                let (widest, tallest) = (i32::from(width / columns), i32::from(height / rows));
                let cell = CellSize {
                    width: widest.min(tallest * 10 / TALLNESS_TENTHS.0),
                    height: tallest.min(widest * TALLNESS_TENTHS.1 / 10),
                };
                (cell, width.into(), height.into())
            }
        };
        if width.max(height) > MAX_SIDE {
            return Err(ExportError::TooManyPixels { width, height });
        }
        if cell.width < SMALLEST_CELL.width || cell.height < SMALLEST_CELL.height {
            return Err(ExportError::TooFewPixels { columns, rows, width, height });
        }
        Ok(Self { columns, rows, cell, width: width as u16, height: height as u16 })
    }

    /// The top left pixel of a cell.
    pub(super) fn corner(self, column: u16, row: u16) -> (i32, i32) {
        let along = |index: u16, cells: u16, size: i32, whole: u16| {
            (i32::from(whole) - i32::from(cells) * size) / 2 + i32::from(index) * size
        };
        (
            along(column, self.columns, self.cell.width, self.width),
            along(row, self.rows, self.cell.height, self.height),
        )
    }

    /// How many cells of the natural size would take as long to draw.
    pub fn natural_cells(self) -> u64 {
        let CellSize { width, height } = CellSize::NATURAL;
        let by_area = u64::from(self.width) * u64::from(self.height) / (width * height) as u64;
        by_area.max(u64::from(self.columns) * u64::from(self.rows))
    }

    #[cfg(test)]
    pub(super) fn natural(columns: u16, rows: u16) -> Self {
        Self::new((columns, rows), Scale::NATURAL).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(size: (u16, u16), scale: &str) -> Result<Grid, String> {
        Grid::new(size, scale.parse().map_err(|why: Message| why.to_string())?)
            .map_err(|why| why.to_string())
    }

    #[test]
    fn the_usual_sizes_fill_1080p_however_it_is_spelled() {
        for scale in ["1080p", "1080P", "1080", "1920x1080", "1920×1080"] {
            for size in [(120, 36), (80, 24)] {
                let grid = grid(size, scale).unwrap();
                assert_eq!(grid.corner(0, 0), (0, 0));
                assert_eq!(grid.corner(size.0, size.1), (1920, 1080));
            }
        }
    }

    #[test]
    fn a_factor_multiplies_and_a_frame_centres_what_does_not_fill_it() {
        for (size, scale, pixels, first_corner) in [
            ((80, 24), "1", (720, 432), (0, 0)),
            ((80, 24), "2x", (1440, 864), (0, 0)),
            ((80, 24), "1.5", (1120, 648), (0, 0)),
            ((120, 36), "4K", (3840, 2160), (0, 0)),
            ((120, 10), "1080p", (1920, 1080), (0, 365)),
            ((20, 36), "1080p", (1920, 1080), (800, 0)),
        ] {
            let grid = grid(size, scale).unwrap();
            assert_eq!(((grid.width, grid.height), grid.corner(0, 0)), (pixels, first_corner));
        }
    }

    #[test]
    fn sizes_past_the_limits_are_refused_with_the_limit() {
        for (size, scale, complaint) in [
            ((0, 1), "1", "from 1x1 to 400x200"),
            ((401, 200), "1", "from 1x1 to 400x200"),
            ((400, 201), "1", "from 1x1 to 400x200"),
            ((400, 200), "3", "8192"),
            ((80, 24), "9000x100", "8192"),
            ((80, 24), "65535p", "8192"),
            ((400, 200), "1080p", "too small to read"),
            ((80, 24), "0x0", "too small to read"),
        ] {
            assert!(grid(size, scale).unwrap_err().contains(complaint), "{size:?} {scale}");
        }
        for scale in ["", "0", "0.5", "9", "-2", "nan", "inf", "p", "x", "huge"] {
            assert!(grid((80, 24), scale).unwrap_err().contains("1080p"), "{scale}");
        }
    }
}
