//! Text drawn from the fonts built into the program, so that a picture is the same on any machine.
//! A teacher's own font goes before them.

use ab_glyph::{Font, FontArc, InvalidFont};
use ratatui::style::Modifier;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::OwnFont;
use super::glyphs::{Face, Slot, draw_bitmap};
use super::mask::Mask;
use super::scale::CellSize;

/// At this size DejaVu's x-height is 8 pixels and its capitals 11, so their tops stay sharp
/// without hinting.
const TEXT_EM: f32 = 14.95;
/// Noto Emoji is 1.27 em wide, which at this size just fits two cells.
const EMOJI_EM: f32 = 14.0;
/// At this size a syllable fills its two cells, with strokes as thick as DejaVu's.
const WIDE_EM: f32 = 16.5;
const HANGUL: &[u8] = include_bytes!("../../assets/fonts/KeyglassHangul.ttf");
const ZERO_WIDTH_JOINER: char = '\u{200d}';

pub struct Fonts {
    cell: CellSize,
    regular: FontArc,
    bold: FontArc,
    italic: FontArc,
    bold_italic: FontArc,
    emoji: FontArc,
    hangul: FontArc,
    own: Option<OwnFont>,
}

impl Fonts {
    pub fn load(cell: CellSize, own: Option<&OwnFont>) -> Result<Self, InvalidFont> {
        Ok(Self {
            cell,
            regular: FontArc::try_from_slice(dejavu::sans_mono::regular())?,
            bold: FontArc::try_from_slice(dejavu::sans_mono::bold())?,
            italic: FontArc::try_from_slice(dejavu::sans_mono::oblique())?,
            bold_italic: FontArc::try_from_slice(dejavu::sans_mono::bold_oblique())?,
            emoji: FontArc::try_from_slice(epaint_default_fonts::NOTO_EMOJI_REGULAR)?,
            hangul: FontArc::try_from_slice(HANGUL)?,
            own: own.cloned(),
        })
    }

    /// Letters that make one character are composed, as are the Hangul syllables that macOS takes
    /// apart. There is no other shaping: a mark is laid over its base, and joined emoji show their
    /// first part.
    pub fn draw(&self, grapheme: &str, columns: u16, modifier: Modifier) -> Mask {
        let mut mask = Mask::new(columns, self.cell);
        let visible =
            || grapheme.nfc().take_while(|&c| c != ZERO_WIDTH_JOINER).filter(|&c| !is_hint(c));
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
        let cells = (slot.len() as f32 / self.cell.width as f32).min(2.0);
        let own = self.own_face(cells, modifier).filter(|face| face.has(character));
        // A font of colour emoji has characters but no outlines.
        if own.and_then(|face| face.draw(mask, character, slot, self.cell)).is_some() {
            return Some(());
        }
        match self.built_in_faces(cells, modifier).into_iter().find(|face| face.has(character)) {
            Some(face) => _ = face.draw(mask, character, slot, self.cell),
            None => draw_bitmap(mask, unifont::get_glyph(character)?, slot, modifier, self.cell),
        }
        Some(())
    }

    fn built_in_faces(&self, cells: f32, modifier: Modifier) -> [Face<'_>; 4] {
        let is_bold = modifier.contains(Modifier::BOLD);
        let styled = match (is_bold, modifier.contains(Modifier::ITALIC)) {
            (false, false) => &self.regular,
            (true, false) => &self.bold,
            (false, true) => &self.italic,
            (true, true) => &self.bold_italic,
        };
        let face = |font, em| Face { font, em, is_emboldened: false };
        let (styled, regular) = (face(styled, TEXT_EM), face(&self.regular, TEXT_EM));
        let emoji = face(&self.emoji, EMOJI_EM * cells / 2.0);
        let hangul = Face { is_emboldened: is_bold, ..face(&self.hangul, WIDE_EM) };
        if cells > 1.0 {
            [hangul, emoji, styled, regular]
        } else {
            [styled, regular, emoji, hangul]
        }
    }

    /// Its narrow characters are as large as lets a digit fit a cell.
    fn own_face(&self, cells: f32, modifier: Modifier) -> Option<Face<'_>> {
        let OwnFont(font) = self.own.as_ref()?;
        let digit_ems = font.h_advance_unscaled(font.glyph_id('0')) / font.units_per_em()?;
        let em = (cells * CellSize::NATURAL.width as f32 / digit_ems).min(WIDE_EM);
        Some(Face { font, em, is_emboldened: modifier.contains(Modifier::BOLD) })
    }
}

/// Joining hints and variation selectors, which Unifont would draw as labelled boxes.
fn is_hint(character: char) -> bool {
    matches!(character, '\u{34f}' | '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{fe00}'..='\u{fe0f}')
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use unicode_width::UnicodeWidthStr;

    use super::*;

    fn draw(grapheme: &str, modifier: Modifier) -> Mask {
        Fonts::load(CellSize::NATURAL, None).unwrap().draw(
            grapheme,
            grapheme.width() as u16,
            modifier,
        )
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
    fn all_of_hangul_has_outlines_and_looks_the_same_decomposed() {
        let font = FontArc::try_from_slice(HANGUL).unwrap();
        for character in ('가'..='힣').chain('ㄱ'..='ㅣ') {
            let id = font.glyph_id(character);
            assert!(id.0 != 0 && font.outline(id).is_some(), "{character}");
        }
        for syllable in ["키", "값", "뷁"] {
            let letters: String = syllable.nfd().collect();
            assert_eq!(draw(&letters, Modifier::empty()), draw(syllable, Modifier::empty()));
        }
    }

    #[test]
    fn an_own_font_draws_what_it_has_and_leaves_the_rest() {
        let own = OwnFont(FontArc::try_from_slice(dejavu::serif::regular()).unwrap());
        let fonts = Fonts::load(CellSize::NATURAL, Some(&own)).unwrap();
        let plain = Modifier::empty();
        assert_ne!(fonts.draw("W", 1, plain), draw("W", plain));
        assert_eq!(fonts.draw("키", 2, plain), draw("키", plain));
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
        let fonts = Fonts::load(CellSize { width: 36, height: 72 }, None).unwrap();
        for grapheme in ["O", "한", "漢"] {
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
