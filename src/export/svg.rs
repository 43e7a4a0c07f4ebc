//! A frame as a self-contained SVG: backgrounds, then text, then lines and blocks.
//!
//! The viewer supplies the font, so every character is given its own position on the grid.

use std::collections::BTreeMap;
use std::io::{self, Write};

use ratatui::style::Modifier;

use super::Backdrop;
use super::backdrop::Rgb;
use super::raster::pixels;
use super::screen::{Screen, Tile};
use super::shapes::{
    Area, BASELINE, CELL_HEIGHT, CELL_WIDTH, CENTRE, CORNER_RADIUS, Shape, decorations,
};

/// Monospace fonts are about 0.6 em wide, so at this size a character fills its cell.
const FONT: &str = r#"font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace" font-size="15""#;

pub fn write(mut out: impl Write, screen: &Screen, backdrop: Backdrop) -> io::Result<()> {
    let (width, height) = pixels(screen.columns, screen.rows);
    let size = format!(r#"width="{width}" height="{height}""#);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" {FONT}>"#
    )?;
    writeln!(out, r#"<rect {size} fill="{}"/>"#, backdrop.plain().paper)?;
    write_backgrounds(&mut out, screen, backdrop)?;
    for line in screen.lines() {
        for phrase in phrases(line) {
            write_phrase(&mut out, phrase, backdrop)?;
        }
    }
    write_shapes(&mut out, screen, backdrop)?;
    writeln!(out, "</svg>")
}

/// Rectangles by colour. Each colour is one path, so no seam shows inside it at any zoom.
#[derive(Default)]
struct Fills(BTreeMap<Rgb, Vec<Area>>);

impl Fills {
    /// Adds an area of `tile`, by lengthening the previous one if it continues that.
    fn add(&mut self, colour: Rgb, tile: &Tile, Area { x, y }: Area) {
        let (left, top) = corner(tile);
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

fn corner(tile: &Tile) -> (i32, i32) {
    let (left, top) = pixels(tile.column, tile.row);
    (left.into(), top.into())
}

fn write_backgrounds(out: &mut impl Write, screen: &Screen, backdrop: Backdrop) -> io::Result<()> {
    let mut fills = Fills::default();
    for tile in &screen.tiles {
        let colour = backdrop.paint(tile).paper;
        if colour != backdrop.plain().paper {
            let whole = Area { x: 0..i32::from(tile.width) * CELL_WIDTH, y: 0..CELL_HEIGHT };
            fills.add(colour, tile, whole);
        }
    }
    fills.write(out)
}

fn write_shapes(out: &mut impl Write, screen: &Screen, backdrop: Backdrop) -> io::Result<()> {
    let mut fills = Fills::default();
    for tile in &screen.tiles {
        let ink = backdrop.paint(tile).ink;
        let mut areas = decorations(tile.look.modifier, tile.width, screen.has_cursor_on(tile));
        match Shape::of(&tile.symbol) {
            Some(Shape::Solid(solid)) => areas.extend(solid),
            Some(Shape::Rounded(right, down)) => {
                let path = rounded_corner(tile, right, down);
                writeln!(out, r#"<path fill="none" stroke="{ink}" d="{path}"/>"#)?;
            }
            Some(Shape::Shade(_)) | None => {}
        }
        // Left to right, so that each piece can continue the one before.
        areas.sort_by_key(|area| area.x.start);
        areas.into_iter().for_each(|area| fills.add(ink, tile, area));
    }
    fills.write(out)
}

fn rounded_corner(tile: &Tile, right: i32, down: i32) -> String {
    let (left, top) = corner(tile);
    let (x, y) = (left + CENTRE.0, top + CENTRE.1);
    let (edge_x, edge_y) = (left + right.max(0) * CELL_WIDTH, top + down.max(0) * CELL_HEIGHT);
    let (bend_x, bend_y) = (x + right * CORNER_RADIUS, y + down * CORNER_RADIUS);
    // A stroke straddles its path, so the path runs through the middle of the pixels.
    format!("M{x}.5 {edge_y}V{bend_y}.5Q{x}.5 {y}.5 {bend_x}.5 {y}.5H{edge_x}")
}

/// Splits a line into the runs that each become a text element, so that words can be searched for
/// and copied. A run holds only single spaces, which XML leaves alone.
fn phrases(line: &[Tile]) -> impl Iterator<Item = &[Tile]> {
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
        let is_text = |tile: &Tile| !is_blank(tile) && Shape::of(&tile.symbol).is_none();
        run.get(run.iter().position(is_text)?..=run.iter().rposition(is_text)?)
    })
}

fn write_phrase(out: &mut impl Write, phrase: &[Tile], backdrop: Backdrop) -> io::Result<()> {
    let Some(first) = phrase.first() else { return Ok(()) };
    let (left, top) = corner(first);
    if phrase.len() == 1 {
        let middle = f64::from(2 * left + i32::from(first.width) * CELL_WIDTH) / 2.0;
        write!(out, r#"<text x="{middle}" text-anchor="middle""#)?;
    } else {
        let lefts: Vec<String> = phrase.iter().map(|tile| corner(tile).0.to_string()).collect();
        write!(out, r#"<text x="{}""#, lefts.join(" "))?;
        if first.width > 1 {
            // For viewers that read only the first x: pads a 1 em character to two cells.
            write!(out, r#" letter-spacing="3""#)?;
        }
    }
    write!(out, r#" y="{}" fill="{}""#, top + BASELINE, backdrop.paint(first).ink)?;
    if first.look.modifier.contains(Modifier::BOLD) {
        write!(out, r#" font-weight="bold""#)?;
    }
    if first.look.modifier.contains(Modifier::ITALIC) {
        write!(out, r#" font-style="italic""#)?;
    }
    let text: String = phrase.iter().map(|tile| tile.symbol.as_str()).collect();
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    writeln!(out, ">{escaped}</text>")
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;

    fn svg(line: &str) -> String {
        let mut file = Vec::new();
        write(&mut file, &Screen::of(&Buffer::with_lines([line])), Backdrop::Dark).unwrap();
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
        for (x, text) in [("9 18 27", "a b"), ("63 81", "한글"), ("103.5", "e\u{301}")] {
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
