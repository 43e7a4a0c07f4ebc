//! The one palette of a GIF, chosen before any frame is seen.
//!
//! Nearly every pixel is a named colour fading into the backdrop, so each of those gets a ramp, which
//! serves its reversed text too. So does each numbered colour that the screen uses. A coarse colour cube catches the rest.

use std::collections::HashMap;

use ratatui::style::Color;

use super::Backdrop;
use super::backdrop::{Colours, DIM_COVERAGE, Rgb};
use super::screen::Look;
use super::shapes::SHADES;
use crate::ui::numbered_colours;

pub const TRANSPARENT: u8 = 0;
pub const PAPER: u8 = 1;
/// The coverages that antialiasing is rounded to. Five would make a file a quarter larger.
const LEVELS: [u8; 3] = [0, 128, 255];
/// The levels of ordinary text, then those that dim text and the shade blocks add.
const RAMP: [u8; 6] = [255, 128, DIM_COVERAGE, DIM_COVERAGE / 2, SHADES[0], SHADES[2]];
const CUBE: [u8; 3] = [0, 128, 255];
/// True-colour frames could bring new pairs for ever, so a full cache starts over.
const MAX_CACHED_PAIRS: usize = 4096;

pub struct Palette {
    entries: Vec<Rgb>,
    shades: HashMap<Colours, [u8; LEVELS.len()]>,
}

impl Palette {
    pub fn new(backdrop: Backdrop) -> Self {
        let Colours { ink, paper } = backdrop.plain();
        // `TRANSPARENT` and `PAPER`.
        let mut entries = vec![paper, paper];
        for ink in [ink].into_iter().chain(backdrop.ansi()) {
            entries.extend(RAMP.map(|coverage| Colours { ink, paper }.blend(coverage)));
        }
        for (fg, bg) in numbered_colours() {
            let colours = backdrop.colours(Look { fg, bg, ..Look::default() });
            for shade in [0, SHADES[0], 128, 255].map(|coverage| colours.blend(coverage)) {
                if !entries[1..].contains(&shade)
                    && (bg == Color::Reset || shade != colours.blend(SHADES[0]))
                {
                    entries.push(shade);
                }
            }
        }
        for red in CUBE {
            for green in CUBE {
                entries.extend(CUBE.map(|blue| Rgb([red, green, blue])));
            }
        }
        Self { entries, shades: HashMap::new() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.entries.iter().flat_map(|entry| entry.0).collect()
    }

    /// A function from coverage to palette index, for a tile of these colours.
    pub fn shader(&mut self, colours: Colours) -> impl Fn(u8) -> u8 {
        if self.shades.len() >= MAX_CACHED_PAIRS {
            self.shades.clear();
        }
        let shades = *self.shades.entry(colours).or_insert_with(|| {
            LEVELS.map(|coverage| nearest(&self.entries, colours.blend(coverage)))
        });
        move |coverage| shades[usize::from(coverage) * LEVELS.len() / 256]
    }
}

fn nearest(entries: &[Rgb], wanted: Rgb) -> u8 {
    let distance = |entry: &Rgb| -> u32 {
        entry.0.into_iter().zip(wanted.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    let opaque = (0..=u8::MAX).zip(entries).filter(|&(index, _)| index != TRANSPARENT);
    opaque.min_by_key(|(_, entry)| distance(entry)).map_or(TRANSPARENT, |(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chips_and_their_text_keep_their_true_colours() {
        for backdrop in [Backdrop::Dark, Backdrop::Light] {
            let mut palette = Palette::new(backdrop);
            for (fg, bg) in numbered_colours() {
                let colours = backdrop.colours(Look { fg, bg, ..Look::default() });
                let indexes = LEVELS.map(palette.shader(colours));
                let shown = indexes.map(|index| palette.entries[usize::from(index)]);
                assert_eq!(shown, LEVELS.map(|level| colours.blend(level)), "{fg} on {bg}");
            }
        }
    }

    #[test]
    fn named_colours_on_the_backdrop_are_exact_and_opaque() {
        for backdrop in [Backdrop::Dark, Backdrop::Light] {
            let mut palette = Palette::new(backdrop);
            let entries = palette.entries.clone();
            assert!(entries.len() <= 256);
            for ink in backdrop.ansi() {
                let colours = Colours { ink, ..backdrop.plain() };
                for coverage in LEVELS {
                    let index = palette.shader(colours)(coverage);
                    assert_ne!(index, TRANSPARENT);
                    assert_eq!(entries[usize::from(index)], colours.blend(coverage));
                }
            }
        }
    }
}
