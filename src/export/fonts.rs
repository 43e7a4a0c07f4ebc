//! Text drawn from the fonts built into the program, so that a picture is the same on any machine.

use std::ops::Range;

use ab_glyph::{Font, FontRef, InvalidFont, OutlinedGlyph, point};
use ratatui::style::Modifier;
use unicode_width::UnicodeWidthChar;

use super::mask::Mask;
use super::scale::CellSize;

/// At this size DejaVu's x-height is 8 pixels and its capitals 11, so their tops stay sharp
/// without hinting.
const TEXT_EM: f32 = 14.95;
/// Noto Emoji is 1.27 em wide, which at this size just fits two cells.
const EMOJI_EM: f32 = 14.0;
const UNIFONT_HEIGHT: i32 = 16;
const ZERO_WIDTH_JOINER: char = '\u{200d}';

pub struct Fonts {
    cell: CellSize,
    regular: FontRef<'static>,
    bold: FontRef<'static>,
    italic: FontRef<'static>,
    bold_italic: FontRef<'static>,
    emoji: FontRef<'static>,
}

/// The pixel columns of a mask in which one character is centred.
type Slot = Range<i32>;

impl Fonts {
    pub fn load(cell: CellSize) -> Result<Self, InvalidFont> {
        Ok(Self {
            cell,
            regular: FontRef::try_from_slice(dejavu::sans_mono::regular())?,
            bold: FontRef::try_from_slice(dejavu::sans_mono::bold())?,
            italic: FontRef::try_from_slice(dejavu::sans_mono::oblique())?,
            bold_italic: FontRef::try_from_slice(dejavu::sans_mono::bold_oblique())?,
            emoji: FontRef::try_from_slice(epaint_default_fonts::NOTO_EMOJI_REGULAR)?,
        })
    }

    /// There is no shaping: a mark is laid over its base, and joined emoji show their first part.
    pub fn draw(&self, grapheme: &str, columns: u16, modifier: Modifier) -> Mask {
        let mut mask = Mask::new(columns, self.cell);
        let visible =
            || grapheme.chars().take_while(|&c| c != ZERO_WIDTH_JOINER).filter(|&c| !is_hint(c));
        let width_of = |character: char| character.width().unwrap_or(0) as i32 * self.cell.width;
        let alone = visible().filter(|&character| width_of(character) > 0).count() <= 1;
        let mut slot = 0..if alone { i32::from(columns) * self.cell.width } else { 0 };
        for character in visible() {
            let is_mark = width_of(character) == 0;
            if !alone && !is_mark {
                slot = slot.end..slot.end + width_of(character);
            }
            if self.draw_char(&mut mask, character, &slot, modifier).is_none() && !is_mark {
                self.draw_char(&mut mask, char::REPLACEMENT_CHARACTER, &slot, modifier);
            }
        }
        mask
    }

    /// Draws with the first font that has the character, if any does.
    fn draw_char(
        &self,
        mask: &mut Mask,
        character: char,
        slot: &Slot,
        modifier: Modifier,
    ) -> Option<()> {
        let face = match (modifier.contains(Modifier::BOLD), modifier.contains(Modifier::ITALIC)) {
            (false, false) => &self.regular,
            (true, false) => &self.bold,
            (false, true) => &self.italic,
            (true, true) => &self.bold_italic,
        };
        let cells = (slot.len() as f32 / self.cell.width as f32).min(2.0);
        let emoji = (&self.emoji, EMOJI_EM * cells / 2.0);
        let (styled, regular) = ((face, TEXT_EM), (&self.regular, TEXT_EM));
        let choices = if cells > 1.0 { [emoji, styled, regular] } else { [styled, regular, emoji] };
        match choices.into_iter().find(|(font, _)| font.glyph_id(character).0 != 0) {
            Some((font, em)) => {
                // A space is in the font but has no outline.
                if let Some(glyph) = outline(font, em, character, slot, self.cell) {
                    draw_outline(mask, &glyph);
                }
            }
            None => draw_bitmap(mask, unifont::get_glyph(character)?, slot, modifier, self.cell),
        }
        Some(())
    }
}

/// Joining hints and variation selectors, which Unifont would draw as labelled boxes.
fn is_hint(character: char) -> bool {
    matches!(character, '\u{34f}' | '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{fe00}'..='\u{fe0f}')
}

fn outline(
    font: &FontRef,
    em: f32,
    character: char,
    slot: &Slot,
    cell: CellSize,
) -> Option<OutlinedGlyph> {
    let id = font.glyph_id(character);
    let pixels_per_unit = em * cell.zoom() / font.units_per_em()?;
    let left =
        ((slot.start + slot.end) as f32 - font.h_advance_unscaled(id) * pixels_per_unit) / 2.0;
    let height = font.height_unscaled() * pixels_per_unit;
    let mut baseline = cell.baseline() as f32;
    // An arrow's head must sit on its line, which is a little above where the font puts it.
    if let Some(head) = font.outline(id).filter(|_| matches!(character, '▶' | '◀')) {
        let line = cell.centre().1 as f32 + cell.stroke() as f32 / 2.0;
        baseline = line + (head.bounds.min.y + head.bounds.max.y) / 2.0 * pixels_per_unit;
    }
    let placed = [0.0, -0.2, 0.2, -0.4, 0.4].into_iter().filter_map(|nudge| {
        font.outline_glyph(id.with_scale_and_position(height, point(left + nudge, baseline)))
    });
    placed.min_by_key(blur)
}

/// How much of the glyph is neither ink nor paper. It is least when the stems sit on whole pixels.
fn blur(glyph: &OutlinedGlyph) -> u32 {
    let mut blur = 0.0;
    glyph.draw(|_, _, coverage| blur += coverage * (1.0 - coverage));
    (blur * 100.0) as u32
}

fn draw_outline(mask: &mut Mask, glyph: &OutlinedGlyph) {
    let corner = glyph.px_bounds().min;
    glyph.draw(|x, y, coverage| {
        // Steeper than true coverage: the faintest fringe goes, and thin stems reach full ink.
        let sharpened = (coverage - 0.06) * 1.25;
        mask.plot(
            corner.x as i32 + x as i32,
            corner.y as i32 + y as i32,
            (sharpened * 255.0) as u8,
        );
    });
}

/// An enlarged bitmap is drawn as the contour between its dots, so its slopes have no stairs.
/// One too wide is squeezed.
fn draw_bitmap(
    mask: &mut Mask,
    glyph: &unifont::Glyph,
    slot: &Slot,
    modifier: Modifier,
    cell: CellSize,
) {
    /// Just under a half, so that dots which touch at their corners stay joined.
    const CONTOUR: f32 = 0.42;
    let natural_width = glyph.get_width() as i32;
    let zoomed = |dots: i32| (dots as f32 * cell.zoom()).round() as i32;
    let (width, height) = (zoomed(natural_width).min(slot.len() as i32), zoomed(UNIFONT_HEIGHT));
    let (left, top) = ((slot.start + slot.end - width) / 2, (cell.height - height) / 2);
    let dot = |x: i32, y: i32| {
        let is_inside = (0..natural_width).contains(&x) && (0..UNIFONT_HEIGHT).contains(&y);
        f32::from(is_inside && glyph.get_pixel(x as usize, y as usize))
    };
    // The two dots on either side of a pixel, and the share that each has in it.
    let neighbours = |pixel: i32, pixels: i32, dots: i32| {
        let at = (pixel as f32 + 0.5) * dots as f32 / pixels as f32 - 0.5;
        let (before, share) = (at.floor() as i32, at - at.floor());
        [(before, 1.0 - share), (before + 1, share)]
    };
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let across =
            |row| neighbours(x, width, natural_width).map(|(at, share)| share * dot(at, row));
        let down = neighbours(y, height, UNIFONT_HEIGHT);
        let ink: f32 =
            down.iter().map(|&(row, share)| share * across(row).iter().sum::<f32>()).sum();
        let coverage = (255.0 * (0.5 + (ink - CONTOUR) * 1.5 * cell.zoom().max(1.0))) as u8;
        mask.plot(left + x, top + y, coverage);
        if modifier.contains(Modifier::BOLD) {
            // Half strength, or the one-pixel gaps in dense characters would close.
            mask.plot(left + x + 1, top + y, coverage / 2);
        }
    }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::*;

    fn draw(grapheme: &str, modifier: Modifier) -> Mask {
        Fonts::load(CellSize::NATURAL).unwrap().draw(grapheme, grapheme.width() as u16, modifier)
    }

    #[test]
    fn every_symbol_of_the_screen_has_a_glyph_of_its_own() {
        let mut seen = Vec::from([1, 2].map(|columns| Mask::new(columns, CellSize::NATURAL)));
        for character in "�🫠⇄→←↑↓▶▷▲▼●○◆✓✗†·…≈×␛한글漢字かな🔑🔥😀".chars()
        {
            let mask = draw(&character.to_string(), Modifier::empty());
            assert!(!seen.contains(&mask), "{character}");
            seen.push(mask);
        }
    }

    #[test]
    fn marks_add_ink_and_hints_do_not() {
        let plain = |grapheme| draw(grapheme, Modifier::empty());
        assert_ne!(plain("e\u{301}"), plain("e"));
        assert_eq!(plain("e\u{fe00}"), plain("e"));
        assert_eq!(plain("👩\u{200d}💻"), plain("👩"));
    }

    #[test]
    fn a_larger_glyph_is_drawn_afresh_with_edges_as_sharp() {
        let fonts = Fonts::load(CellSize { width: 36, height: 72 }).unwrap();
        for grapheme in ["O", "한"] {
            let mask = fonts.draw(grapheme, grapheme.width() as u16, Modifier::empty());
            let count = |levels: Range<u16>| {
                mask.rows().flatten().filter(|&&pixel| levels.contains(&pixel.into())).count()
            };
            assert!(count(240..256) > 2 * count(16..240), "{grapheme} is blurred");
            let rows: Vec<&[u8]> = mask.rows().collect();
            assert!(rows.chunks(4).any(|four| four[0] != four[3]), "{grapheme} is stretched");
        }
    }

    #[test]
    fn bold_has_more_ink() {
        let ink = |mask: Mask| mask.rows().flatten().map(|&pixel| u32::from(pixel)).sum::<u32>();
        for grapheme in ["a", "키"] {
            assert!(ink(draw(grapheme, Modifier::BOLD)) > ink(draw(grapheme, Modifier::empty())));
        }
    }
}
