//! Frames as an animated GIF, written as they come.
//!
//! A GIF frame states how long it stays, so each screen waits here until the next one arrives. It is
//! then written as a patch: the rectangle around the tiles that changed, transparent where they did
//! not. A changed tile is painted whole, since LZW packs repeated glyphs better than the scattered
//! pixels by which two glyphs differ.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::Backdrop;
use super::OwnFont;
use super::gif_palette::{PAPER, Palette, TRANSPARENT};
use super::raster::{Canvas, Rasteriser};
use super::scale::Grid;
use super::screen::{Screen, Tile};
use super::shapes::Area;

/// Browsers stretch any shorter delay to a tenth of a second.
const MIN_DELAY_CS: u64 = 2;
const MAX_DELAY_CS: u64 = u16::MAX as u64;

pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    grid: Grid,
    backdrop: Backdrop,
    palette: Palette,
    rasteriser: Rasteriser,
    written: Option<Screen>,
    /// The sum of the delays so far. Each new delay is measured from it, so rounding cannot add up.
    written_cs: u64,
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W, grid: Grid, backdrop: Backdrop, font: Option<&OwnFont>) -> io::Result<Self> {
        let palette = Palette::new(backdrop);
        let mut encoder =
            Encoder::new(out, grid.width, grid.height, &palette.bytes()).map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        let rasteriser = Rasteriser::new(grid.cell, font)?;
        Ok(Self { encoder, grid, backdrop, palette, rasteriser, written: None, written_cs: 0 })
    }

    /// Shows `screen` from where the file has got to until `until_ms`, unless that is too brief.
    pub fn show(&mut self, screen: &Screen, until_ms: u64) -> io::Result<()> {
        match self.delay_cs(until_ms) {
            ..MIN_DELAY_CS => Ok(()),
            delay_cs => self.write(screen, delay_cs),
        }
    }

    /// Shows the last screen, however briefly, and ends the file.
    pub fn finish(mut self, screen: &Screen, end_ms: u64) -> io::Result<W> {
        self.write(screen, self.delay_cs(end_ms).max(MIN_DELAY_CS))?;
        self.encoder.into_inner().map_err(as_io)
    }

    fn delay_cs(&self, until_ms: u64) -> u64 {
        (until_ms.saturating_add(5) / 10).saturating_sub(self.written_cs)
    }

    fn write(&mut self, screen: &Screen, delay_cs: u64) -> io::Result<()> {
        let mut frame = self.patch(screen);
        self.written = Some(screen.clone());
        self.written_cs += delay_cs;
        // A hold too long for one delay is shared evenly with frames that change nothing.
        let mut remaining_cs = delay_cs;
        for frames_left in (1..=delay_cs.div_ceil(MAX_DELAY_CS)).rev() {
            frame.delay = (remaining_cs / frames_left) as u16;
            remaining_cs -= u64::from(frame.delay);
            self.encoder.write_frame(&frame).map_err(as_io)?;
            frame = empty_frame();
        }
        Ok(())
    }

    fn patch(&mut self, screen: &Screen) -> Frame<'static> {
        let (grid, changed) =
            (self.grid, Vec::from_iter(screen.changes_since(self.written.as_ref())));
        let (Some(first), Some(last)) = (changed.first(), changed.last()) else {
            return empty_frame();
        };
        let mut canvas = if self.written.is_some() {
            let column = changed.iter().map(|tile| tile.column).min().unwrap_or(0);
            let end = changed.iter().copied().map(Tile::end).max().unwrap_or(0);
            let ((left, top), (right, bottom)) =
                (grid.corner(column, first.row), grid.corner(end, last.row + 1));
            Canvas::new(Area { x: left..right, y: top..bottom }, TRANSPARENT)
        } else {
            Canvas::whole(grid, PAPER)
        };
        for tile in changed {
            let mask = self.rasteriser.mask(tile, screen.has_cursor_on(tile));
            let shade = self.palette.shader(self.backdrop.paint(tile));
            canvas.stamp(grid.corner(tile.column, tile.row), mask, shade);
        }
        let Canvas { area: Area { x, y }, pixels } = canvas;
        let (left, top, width, height) =
            (x.start as u16, y.start as u16, x.len() as u16, y.len() as u16);
        Frame { left, top, width, height, buffer: pixels.into(), ..empty_frame() }
    }
}

fn empty_frame() -> Frame<'static> {
    Frame {
        width: 1,
        height: 1,
        buffer: (&[TRANSPARENT]).into(),
        transparent: Some(TRANSPARENT),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}

fn as_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;

    fn screen(line: &str, cursor: Option<(u16, u16)>) -> Screen {
        Screen::capture(&Buffer::with_lines([line]), 6, 2, cursor)
    }

    /// Encodes screens, each with the time at which it leaves, and decodes the file again.
    fn frames(screens: &[(Screen, u64)]) -> Vec<Frame<'static>> {
        let mut writer =
            GifWriter::new(Vec::new(), Grid::natural(6, 2), Backdrop::Dark, None).unwrap();
        let ((last, end_ms), earlier) = screens.split_last().unwrap();
        earlier.iter().for_each(|(screen, until_ms)| writer.show(screen, *until_ms).unwrap());
        let file = writer.finish(last, *end_ms).unwrap();
        gif::Decoder::new(file.as_slice()).unwrap().into_iter().map(Result::unwrap).collect()
    }

    fn overlay(frames: &[Frame]) -> Vec<u8> {
        let mut picture = vec![TRANSPARENT; 54 * 36];
        for frame in frames {
            for (offset, &index) in (0..).zip(frame.buffer.iter()) {
                let (x, y) = (frame.left + offset % frame.width, frame.top + offset / frame.width);
                if index != TRANSPARENT {
                    picture[usize::from(y * 54 + x)] = index;
                }
            }
        }
        picture
    }

    #[test]
    fn patches_add_up_to_the_picture_drawn_afresh() {
        let lines = ["abcdef", "a키def", "키키키", "a키키f", "a키키f", "", "─x"];
        let screens: Vec<_> = (0..)
            .zip(lines)
            .map(|(n, line)| (screen(line, Some((n, 0))), u64::from(n + 1) * 100))
            .collect();
        let patches = frames(&screens);
        for n in 0..screens.len() {
            assert_eq!(overlay(&patches[..=n]), overlay(&frames(&screens[n..=n])), "frame {n}");
        }
    }

    #[test]
    fn a_patch_spans_the_changes_and_is_transparent_between_them() {
        let patch = &frames(&[(screen("abcde", None), 100), (screen("aXcYe", None), 200)])[1];
        assert_eq!((patch.left, patch.top, patch.width, patch.height), (9, 0, 27, 18));
        assert!(patch.buffer.chunks(27).all(|line| line[9..18] == [TRANSPARENT; 9]));
    }

    #[test]
    fn sixty_redraws_of_a_half_full_screen_fit_in_three_megabytes() {
        let words =
            ["SET", "user:1", "token", "cart:7", "⇄", "(integer)", "stale", "EXPIRE", "28s"];
        let line = |row: usize| {
            let word = |n: usize| words[(row * 131 + n * 17).pow(2) % 1009 % words.len()];
            (0..11).map(word).collect::<Vec<_>>().join(" ")
        };
        let screen = Screen::capture(&Buffer::with_lines((0..36).map(line)), 120, 36, None);
        let writer =
            GifWriter::new(Vec::new(), Grid::natural(120, 36), Backdrop::Dark, None).unwrap();
        let bytes = writer.finish(&screen, 1000).unwrap().len();
        assert!(60 * bytes < 3_000_000, "{bytes}");
    }

    #[test]
    fn delays_add_up_to_the_playing_time_and_none_is_too_short() {
        for step_ms in [7, 33, 655_360, 2_000_000] {
            let screens: Vec<_> =
                (1..=100).map(|n| (screen(&n.to_string(), None), n * step_ms)).collect();
            let delays: Vec<u64> =
                frames(&screens).iter().map(|frame| frame.delay.into()).collect();
            assert!(delays.iter().all(|&delay| delay >= MIN_DELAY_CS), "{step_ms}");
            // Only the last screen may be stretched, to the shortest delay.
            let excess_cs = delays.iter().sum::<u64>() - step_ms * 10;
            assert!(excess_cs <= if step_ms < 20 { MIN_DELAY_CS } else { 0 }, "{step_ms}");
        }
    }
}
