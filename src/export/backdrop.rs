//! The colours that a terminal would have chosen.

use std::fmt;

use ratatui::style::{Color, Modifier};

use super::scale::CellSize;
use super::screen::{Look, Tile};
use super::shapes::Shape;
use crate::tiles::ansi::xterm_index;

/// The terminal that a recording pretends to be made in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backdrop {
    #[default]
    Dark,
    Light,
}

const DARK_ANSI: [u32; 16] = [
    0x15181e, 0xf2737a, 0x7fd07f, 0xe8c468, 0x6cb0f5, 0xcf94f0, 0x5ccbd6, 0xc3c9d3, //
    0x8991a0, 0xff9a9e, 0xa6e8a1, 0xf7dd8f, 0x9bcbff, 0xe3b8ff, 0x8fe6ee, 0xffffff,
];
const LIGHT_ANSI: [u32; 16] = [
    0x14171c, 0xbf2230, 0x1a7330, 0x8a5d00, 0x1659c2, 0x8636b8, 0x0b6f7d, 0xd3d7de, //
    0x656d7a, 0xd6303d, 0x208238, 0x996b00, 0x2a6cdb, 0x9b4bcf, 0x0f7f8f, 0xffffff,
];

/// The WCAG contrast ratio below which a named colour is corrected.
const MIN_CONTRAST: f32 = 4.5;
/// How much of its ink dim text keeps, out of 255.
pub(super) const DIM_COVERAGE: u8 = 170;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rgb(pub [u8; 3]);

/// The two colours of a tile, with every modifier applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Colours {
    pub ink: Rgb,
    pub paper: Rgb,
}

impl Backdrop {
    pub(super) fn plain(self) -> Colours {
        let (ink, paper) = match self {
            Self::Dark => (0xe1e5ec, 0x15181e),
            Self::Light => (0x22262e, 0xffffff),
        };
        Colours { ink: Rgb::from_hex(ink), paper: Rgb::from_hex(paper) }
    }

    pub(super) fn ansi(self) -> [Rgb; 16] {
        match self {
            Self::Dark => DARK_ANSI.map(Rgb::from_hex),
            Self::Light => LIGHT_ANSI.map(Rgb::from_hex),
        }
    }

    pub(super) fn paint(self, tile: &Tile) -> Colours {
        let colours = self.colours(tile.look);
        match Shape::of(&tile.symbol, CellSize::NATURAL) {
            Some(Shape::Shade(coverage)) => Colours { paper: colours.blend(coverage), ..colours },
            _ => colours,
        }
    }

    pub(super) fn colours(self, look: Look) -> Colours {
        let plain = self.plain();
        let paper = self.rgb(look.bg).unwrap_or(plain.paper);
        let mut colours = Colours { ink: self.rgb(look.fg).unwrap_or(plain.ink), paper };
        // Black must be dark to suit a yellow highlight, yet show on a dark backdrop. No table can do
        // both, so named colours adapt to what is behind them. Exact colours are taken as meant.
        if !matches!(look.fg, Color::Rgb(..) | Color::Indexed(16..)) {
            colours.ink = colours.readable_ink();
        }
        if look.modifier.contains(Modifier::REVERSED) {
            std::mem::swap(&mut colours.ink, &mut colours.paper);
        }
        if look.modifier.contains(Modifier::DIM) {
            colours.ink = colours.blend(DIM_COVERAGE);
        }
        colours
    }

    fn rgb(self, color: Color) -> Option<Rgb> {
        if let Color::Rgb(red, green, blue) = color {
            return Some(Rgb([red, green, blue]));
        }
        // xterm's 256 colours: the named ones, a 6x6x6 cube, and 24 greys.
        Some(match xterm_index(color)? {
            named @ 0..16 => self.ansi()[usize::from(named)],
            cube @ 16..232 => Rgb([36, 6, 1]
                .map(|stride| (cube - 16) / stride % 6)
                .map(|level| if level == 0 { 0 } else { 55 + 40 * level })),
            grey => Rgb([8 + 10 * (grey - 232); 3]),
        })
    }
}

impl Colours {
    /// The colour of a pixel that is `coverage` out of 255 ink.
    pub fn blend(self, coverage: u8) -> Rgb {
        let coverage = u32::from(coverage);
        Rgb(std::array::from_fn(|channel| {
            let (ink, paper) = (u32::from(self.ink.0[channel]), u32::from(self.paper.0[channel]));
            ((ink * coverage + paper * (255 - coverage) + 127) / 255) as u8
        }))
    }

    fn contrast(self) -> f32 {
        let (ink, paper) = (self.ink.luminance() + 0.05, self.paper.luminance() + 0.05);
        ink.max(paper) / ink.min(paper)
    }

    /// The ink, moved toward black or white just far enough to stand out.
    fn readable_ink(self) -> Rgb {
        /// Black and white contrast equally with this luminance.
        const MID_LUMINANCE: f32 = 0.18;
        let extreme = Rgb([if self.paper.luminance() > MID_LUMINANCE { 0 } else { 255 }; 3]);
        (0..=255)
            .step_by(32)
            .map(|shift| Self { ink: extreme, paper: self.ink }.blend(shift))
            .find(|&ink| Self { ink, ..self }.contrast() >= MIN_CONTRAST)
            .unwrap_or(extreme)
    }
}

impl Rgb {
    fn from_hex(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue])
    }

    /// A cubic stands in for sRGB's power curve, because `powf` rounds differently across platforms.
    fn luminance(self) -> f32 {
        let [red, green, blue] = self.0.map(|channel| {
            let level = f32::from(channel) / 255.0;
            level * level * (0.75 + 0.25 * level)
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_named_colour_is_readable_on_every_other() {
        let named = || (0..16).map(Color::Indexed).chain([Color::Reset]);
        for backdrop in [Backdrop::Dark, Backdrop::Light] {
            for (fg, bg) in named().flat_map(|fg| named().map(move |bg| (fg, bg))) {
                let contrast = backdrop.colours(Look { fg, bg, ..Look::default() }).contrast();
                assert!(contrast >= MIN_CONTRAST, "{fg} on {bg}, {backdrop:?}: {contrast}");
            }
        }
    }

    #[test]
    fn hues_need_no_correction_on_their_own_backdrop() {
        for backdrop in [Backdrop::Dark, Backdrop::Light] {
            for index in (1..7).chain(8..15) {
                let look = Look { fg: Color::Indexed(index), ..Look::default() };
                assert_eq!(backdrop.colours(look).ink, backdrop.ansi()[usize::from(index)]);
            }
        }
    }

    #[test]
    fn exact_colours_are_kept() {
        for (fg, hex) in [
            (Color::Rgb(1, 2, 3), "#010203"),
            (Color::Indexed(16), "#000000"),
            (Color::Indexed(208), "#ff8700"),
            (Color::Indexed(255), "#eeeeee"),
        ] {
            assert_eq!(Backdrop::Dark.colours(Look { fg, ..Look::default() }).ink.to_string(), hex);
        }
    }

    #[test]
    fn reversed_swaps_the_colours_and_dim_fades_the_ink() {
        let plain = Backdrop::Light.plain();
        let with = |modifier| Backdrop::Light.colours(Look { modifier, ..Look::default() });
        assert_eq!(with(Modifier::REVERSED), Colours { ink: plain.paper, paper: plain.ink });
        assert!((MIN_CONTRAST..plain.contrast()).contains(&with(Modifier::DIM).contrast()));
    }
}
