//! A frame as a self-contained SVG: backgrounds, then text, then lines and blocks.
//!
//! The viewer supplies the font, so every character is given its own position on the grid.

use std::collections::BTreeMap;
use std::io::{self, Write};

use ratatui::style::Modifier;
use unicode_normalization::UnicodeNormalization;

use super::Backdrop;
use super::backdrop::Rgb;
use super::harmless::escaped;
use super::scale::Grid;
use super::screen::{Screen, Tile};
use super::shapes::{Area, Shape, decorations};

const FONT_FAMILY: &str = "'DejaVu Sans Mono',Menlo,Consolas,monospace";
/// Monospace fonts are about 0.6 em wide, so at this size a character fills a natural cell.
const FONT_SIZE: f32 = 15.0;

pub fn write(
    mut out: impl Write,
    screen: &Screen,
    grid: Grid,
    backdrop: Backdrop,
) -> io::Result<()> {
    let Grid { width, height, cell, .. } = grid;
    let size = format!(r#"width="{width}" height="{height}""#);
    let font = format!(r#"font-family="{FONT_FAMILY}" font-size="{}""#, zoomed(FONT_SIZE, grid));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" {font} stroke-width="{}">"#,
        cell.stroke()
    )?;
    writeln!(out, r#"<rect {size} fill="{}"/>"#, backdrop.plain().paper)?;
    write_backgrounds(&mut out, screen, grid, backdrop)?;
    for line in screen.lines() {
        for phrase in phrases(line, grid) {
            write_phrase(&mut out, phrase, grid, backdrop)?;
        }
    }
    write_shapes(&mut out, screen, grid, backdrop)?;
    writeln!(out, "</svg>")
}

fn zoomed(length: f32, grid: Grid) -> f32 {
    (length * grid.cell.zoom() * 100.0).round() / 100.0
}

/// Rectangles by colour. Each colour is one path, so no seam shows inside it at any zoom.
#[derive(Default)]
struct Fills(BTreeMap<Rgb, Vec<Area>>);

impl Fills {
    /// Adds an area of the tile at this corner, by lengthening the previous one if it continues that.
    fn add(&mut self, colour: Rgb, (left, top): (i32, i32), Area { x, y }: Area) {
        let area = Area { x: left + x.start..left + x.end, y: top + y.start..top + y.end };
        let areas = self.0.entry(colour).or_default();
        match areas.last_mut() {
            Some(last)
                if last.y == area.y && (last.x.start..=last.x.end).contains(&area.x.start) =>
            {
                last.x.end = last.x.end.max(area.x.end);
            }
            _ => areas.push(area),
        }
    }

    fn write(self, out: &mut impl Write) -> io::Result<()> {
        for (colour, areas) in self.0 {
            write!(out, r#"<path fill="{colour}" d=""#)?;
            for Area { x, y } in areas {
                write!(out, "M{} {}H{}V{}H{}z", x.start, y.start, x.end, y.end, x.start)?;
            }
            writeln!(out, r#""/>"#)?;
        }
        Ok(())
    }
}

fn write_backgrounds(
    out: &mut impl Write,
    screen: &Screen,
    grid: Grid,
    backdrop: Backdrop,
) -> io::Result<()> {
    let mut fills = Fills::default();
    for tile in &screen.tiles {
        let colour = backdrop.paint(tile).paper;
        if colour != backdrop.plain().paper {
            let whole =
                Area { x: 0..i32::from(tile.width) * grid.cell.width, y: 0..grid.cell.height };
            fills.add(colour, grid.corner(tile.column, tile.row), whole);
        }
    }
    fills.write(out)
}

fn write_shapes(
    out: &mut impl Write,
    screen: &Screen,
    grid: Grid,
    backdrop: Backdrop,
) -> io::Result<()> {
    let mut fills = Fills::default();
    for tile in &screen.tiles {
        let ink = backdrop.paint(tile).ink;
        let mut areas =
            decorations(tile.look.modifier, tile.width, screen.has_cursor_on(tile), grid.cell);
        match Shape::of(&tile.symbol, grid.cell) {
            Some(Shape::Solid(solid)) => areas.extend(solid),
            Some(Shape::Rounded(right, down)) => {
                let path = rounded_corner(tile, right, down, grid);
                writeln!(out, r#"<path fill="none" stroke="{ink}" d="{path}"/>"#)?;
            }
            Some(Shape::Shade(_)) | None => {}
        }
        // Left to right, so that each piece can continue the one before.
        areas.sort_by_key(|area| area.x.start);
        areas.into_iter().for_each(|area| fills.add(ink, grid.corner(tile.column, tile.row), area));
    }
    fills.write(out)
}

fn rounded_corner(tile: &Tile, right: i32, down: i32, grid: Grid) -> String {
    let ((left, top), cell) = (grid.corner(tile.column, tile.row), grid.cell);
    // A stroke straddles its path, so the path runs through the middle of the line's pixels.
    let middle = |first: i32| first as f32 + cell.stroke() as f32 / 2.0;
    let (x, y) = (middle(left + cell.centre().0), middle(top + cell.centre().1));
    let (edge_x, edge_y) = (left + right.max(0) * cell.width, top + down.max(0) * cell.height);
    let bend = |from: f32, sign: i32| from + (sign * cell.corner_radius()) as f32;
    format!("M{x} {edge_y}V{}Q{x} {y} {} {y}H{edge_x}", bend(y, down), bend(x, right))
}

/// Splits a line into the runs that each become a text element, so that words can be searched for
/// and copied. A run holds only single spaces, which XML leaves alone.
fn phrases(line: &[Tile], grid: Grid) -> impl Iterator<Item = &[Tile]> {
    let is_blank = |tile: &Tile| tile.symbol == " ";
    // Viewers count the characters of anything else differently, or reorder them.
    let can_join = |tile: &Tile| match tile.symbol.parse::<char>() {
        Ok(single) if tile.width == 1 => single.is_ascii(),
        Ok(single) => single.is_alphabetic() && single.len_utf16() == 1,
        Err(_) => false,
    };
    line.chunk_by(move |a, b| {
        (a.look, a.width) == (b.look, b.width)
            && (can_join(a) && can_join(b))
            && !(is_blank(a) && is_blank(b))
    })
    .filter_map(move |run| {
        let is_text = |tile: &Tile| !is_blank(tile) && Shape::of(&tile.symbol, grid.cell).is_none();
        run.get(run.iter().position(is_text)?..=run.iter().rposition(is_text)?)
    })
}

fn write_phrase(
    out: &mut impl Write,
    phrase: &[Tile],
    grid: Grid,
    backdrop: Backdrop,
) -> io::Result<()> {
    let Some(first) = phrase.first() else { return Ok(()) };
    let corner = |tile: &Tile| grid.corner(tile.column, tile.row);
    let (left, top) = corner(first);
    if phrase.len() == 1 {
        let middle = f64::from(2 * left + i32::from(first.width) * grid.cell.width) / 2.0;
        write!(out, r#"<text x="{middle}" text-anchor="middle""#)?;
    } else {
        let lefts: Vec<String> = phrase.iter().map(|tile| corner(tile).0.to_string()).collect();
        write!(out, r#"<text x="{}""#, lefts.join(" "))?;
        if first.width > 1 {
            // For viewers that read only the first x: pads a 1 em character to two cells.
            write!(out, r#" letter-spacing="{}""#, zoomed(3.0, grid))?;
        }
    }
    write!(out, r#" y="{}" fill="{}""#, top + grid.cell.baseline(), backdrop.paint(first).ink)?;
    if first.look.modifier.contains(Modifier::BOLD) {
        write!(out, r#" font-weight="bold""#)?;
    }
    if first.look.modifier.contains(Modifier::ITALIC) {
        write!(out, r#" font-style="italic""#)?;
    }
    // Few viewers put a decomposed syllable together.
    let text: String = phrase.iter().flat_map(|tile| tile.symbol.nfc()).collect();
    writeln!(out, ">{}</text>", escaped(&text))
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;

    fn svg(line: &str) -> String {
        let mut file = Vec::new();
        let screen = Screen::of(&Buffer::with_lines([line]));
        write(&mut file, &screen, Grid::natural(screen.columns, 1), Backdrop::Dark).unwrap();
        String::from_utf8(file).unwrap()
    }

    #[test]
    fn markup_stays_text() {
        let svg = svg("<script>&amp;]]></text>");
        assert!(svg.contains(">&lt;script&gt;&amp;amp;]]&gt;&lt;/text&gt;</text>"), "{svg}");
    }

    #[test]
    fn every_character_is_placed_on_the_grid() {
        let svg = svg(" a b   한글e\u{301}");
        for (x, text) in [("9 18 27", "a b"), ("63 81", "한글"), ("103.5", "é")] {
            let element = svg.lines().find(|line| line.ends_with(&format!(">{text}</text>")));
            assert!(element.unwrap().starts_with(&format!(r#"<text x="{x}""#)), "{svg}");
        }
    }

    #[test]
    fn a_border_is_one_unbroken_rectangle() {
        let svg = svg("────");
        assert!(svg.contains(r#"d="M0 9H36V10H0z""#) && !svg.contains("<text"), "{svg}");
    }
}
