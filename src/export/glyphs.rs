//! One character as ink, from an outline or from a bitmap.

use std::ops::Range;

use ab_glyph::{Font, FontArc, OutlinedGlyph, PxScale, point};
use ratatui::style::Modifier;

use super::mask::Mask;
use super::scale::CellSize;

const UNIFONT_HEIGHT: i32 = 16;
/// DejaVu's bold stems are wider by about this many pixels, at the natural size.
const EMBOLDENING: f32 = 0.7;
/// An outline that spans more cells than this comes from a damaged font, and would take gigabytes.
const LARGEST_GLYPH_CELLS: f32 = 8.0;

/// The pixel columns of a mask in which one character is centred.
pub type Slot = Range<i32>;

/// A font at a size.
#[derive(Clone, Copy)]
pub struct Face<'a> {
    pub font: &'a FontArc,
    /// In pixels, at the natural size.
    pub em: f32,
    /// The font has no bold of its own, so each glyph is drawn twice, side by side.
    pub is_emboldened: bool,
}

impl Face<'_> {
    pub fn has(&self, character: char) -> bool {
        self.font.glyph_id(character).0 != 0
    }

    /// Returns `None` if there is no outline to draw, as for a space.
    pub fn draw(
        &self,
        mask: &mut Mask,
        character: char,
        slot: &Slot,
        cell: CellSize,
    ) -> Option<()> {
        let (font, id) = (self.font, self.font.glyph_id(character));
        let pixels_per_unit = self.em * cell.zoom() / font.units_per_em()?;
        let (height, advance) = (font.height_unscaled(), font.h_advance_unscaled(id));
        let (height, advance) = (height * pixels_per_unit, advance * pixels_per_unit);
        // The W of a proportional font is narrowed to fit its cell.
        let narrowing = ((slot.len() as f32 + 0.5) / advance).min(1.0);
        let scale = PxScale { x: height * narrowing, y: height };
        let spread = if self.is_emboldened { EMBOLDENING * cell.zoom() } else { 0.0 };
        let left = ((slot.start + slot.end) as f32 - advance * narrowing - spread) / 2.0;
        let mut baseline = cell.baseline() as f32;
        // An arrow's head must sit on its line, which is a little above where the font puts it.
        if let Some(head) = font.outline(id).filter(|_| matches!(character, '▶' | '◀')) {
            let line = cell.centre().1 as f32 + cell.stroke() as f32 / 2.0;
            baseline = line + (head.bounds.min.y + head.bounds.max.y) / 2.0 * pixels_per_unit;
        }
        let placed = |x: f32| {
            let glyph =
                font.outline_glyph(id.with_scale_and_position(scale, point(x, baseline)))?;
            let side = glyph.px_bounds().width().max(glyph.px_bounds().height());
            (side <= LARGEST_GLYPH_CELLS * cell.height as f32).then_some(glyph)
        };
        let nudged = [0.0, -0.2, 0.2, -0.4, 0.4].into_iter().filter_map(|by| placed(left + by));
        let sharpest = nudged.min_by_key(blur)?;
        stamp(mask, &sharpest);
        if self.is_emboldened {
            stamp(mask, &placed(sharpest.glyph().position.x + spread)?);
        }
        Some(())
    }
}

/// How much of the glyph is neither ink nor paper. It is least when the stems sit on whole pixels.
fn blur(glyph: &OutlinedGlyph) -> u32 {
    let mut blur = 0.0;
    glyph.draw(|_, _, coverage| blur += coverage * (1.0 - coverage));
    (blur * 100.0) as u32
}

fn stamp(mask: &mut Mask, glyph: &OutlinedGlyph) {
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
pub fn draw_bitmap(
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
