//! Lines and blocks as geometry. A font's own glyphs for them stop short of the cell's edge, or
//! blur across it, so borders and bars would show seams.

use std::ops::Range;

use ratatui::style::Modifier;

pub const CELL_WIDTH: i32 = 9;
pub const CELL_HEIGHT: i32 = 18;
pub const BASELINE: i32 = 14;
/// The column and row of pixels that a light line runs along.
pub const CENTRE: (i32, i32) = (4, 9);
pub const CORNER_RADIUS: i32 = 4;
/// The tints of `░`, `▒` and `▓`.
pub const SHADES: [u8; 3] = [64, 128, 192];
/// From the centre to each rail of a double line.
const RAIL: i32 = 2;

/// A rectangle of whole pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: Range<i32>,
    pub y: Range<i32>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Shape {
    Solid(Vec<Area>),
    /// No strokes, but paper tinted with this much ink out of 255.
    Shade(u8),
    /// A rounded corner whose arms point along these signs of x and y.
    Rounded(i32, i32),
}

/// The arms of U+2500 to U+257F: up, right, down, left. Each is absent, light, Heavy or double.
/// Dashed lines, rounded corners and diagonals have no arms here.
const ARMS: &str = "\
    .l.l .H.H l.l. H.H. .... .... .... .... .... .... .... .... .ll. .Hl. .lH. .HH. \
    ..ll ..lH ..Hl ..HH ll.. lH.. Hl.. HH.. l..l l..H H..l H..H lll. lHl. Hll. llH. \
    HlH. HHl. lHH. HHH. l.ll l.lH H.ll l.Hl H.Hl H.lH l.HH H.HH .lll .llH .Hll .HlH \
    .lHl .lHH .HHl .HHH ll.l ll.H lH.l lH.H Hl.l Hl.H HH.l HH.H llll lllH lHll lHlH \
    Hlll llHl HlHl HllH HHll llHH lHHl HHlH lHHH HlHH HHHl HHHH .... .... .... .... \
    .d.d d.d. .dl. .ld. .dd. ..ld ..dl ..dd ld.. dl.. dd.. l..d d..l d..d ldl. dld. \
    ddd. l.ld d.dl d.dd .dld .ldl .ddd ld.d dl.l dd.d ldld dldl dddd .... .... .... \
    .... .... .... .... ...l l... .l.. ..l. ...H H... .H.. ..H. .H.l l.H. .l.H H.l. ";
const ABSENT: u8 = b'.';
const HEAVY: u8 = b'H';
const DOUBLE: u8 = b'd';

/// U+2596 to U+259F, a bit for each quarter: top left, top right, bottom left, bottom right.
const QUADRANTS: [u8; 10] =
    [0b0010, 0b0001, 0b1000, 0b1011, 0b1001, 0b1110, 0b1101, 0b0100, 0b0110, 0b0111];

impl Shape {
    /// The geometry of `symbol`, or `None` if a font should draw it.
    pub fn of(symbol: &str) -> Option<Self> {
        let character: char = symbol.parse().ok()?;
        let after = |first: char| character as i32 - first as i32;
        let block = |x, y| Self::Solid(vec![eighths(x, y)]);
        Some(match character {
            '╭' => Self::Rounded(1, 1),
            '╮' => Self::Rounded(-1, 1),
            '╯' => Self::Rounded(-1, -1),
            '╰' => Self::Rounded(1, -1),
            '╱'..='╳' => return None,
            '┄'..='┇' => dashes(3, after('┄')),
            '┈'..='┋' => dashes(4, after('┈')),
            '╌'..='╏' => dashes(2, after('╌')),
            '─'..='╿' => {
                let (entries, _) = ARMS.as_bytes().as_chunks::<5>();
                junction(*entries.get(after('─') as usize)?.first_chunk()?)
            }
            '▀' => block(0..8, 0..4),
            '▁'..='█' => block(0..8, 7 - after('▁')..8),
            '▉'..='▏' => block(0..7 - after('▉'), 0..8),
            '▐' => block(4..8, 0..8),
            '░'..='▓' => Self::Shade(SHADES[after('░') as usize]),
            '▔' => block(0..8, 0..1),
            '▕' => block(7..8, 0..8),
            '▖'..='▟' => quadrants(QUADRANTS[after('▖') as usize]),
            _ => return None,
        })
    }
}

/// The underline, the strike-through and the caret of a tile that is `columns` wide.
pub fn decorations(modifier: Modifier, columns: u16, has_cursor: bool) -> Vec<Area> {
    let rule = |y| Area { x: 0..i32::from(columns) * CELL_WIDTH, y: y..y + 1 };
    [
        (modifier.contains(Modifier::UNDERLINED), rule(BASELINE + 2)),
        (modifier.contains(Modifier::CROSSED_OUT), rule(CENTRE.1)),
        (has_cursor, Area { x: 0..2, y: 1..CELL_HEIGHT - 1 }),
    ]
    .into_iter()
    .filter_map(|(wanted, area)| wanted.then_some(area))
    .collect()
}

fn eighths(x: Range<i32>, y: Range<i32>) -> Area {
    let scale = |part: Range<i32>, whole| (part.start * whole + 4) / 8..(part.end * whole + 4) / 8;
    Area { x: scale(x, CELL_WIDTH), y: scale(y, CELL_HEIGHT) }
}

fn quadrants(bits: u8) -> Shape {
    let filled = (0..4).filter(|quarter| bits & (0b1000 >> quarter) != 0);
    let half = |index: i32| index * 4..index * 4 + 4;
    Shape::Solid(filled.map(|quarter| eighths(half(quarter % 2), half(quarter / 2))).collect())
}

/// Unicode orders each kind of dash as light, heavy, light upright, heavy upright.
fn dashes(count: i32, variant: i32) -> Shape {
    let (upright, spread) = (variant >= 2, variant % 2);
    let length = if upright { CELL_HEIGHT } else { CELL_WIDTH };
    let dash = |n| n * length / count..(n + 1) * length / count - length / CELL_WIDTH;
    Shape::Solid((0..count).map(|n| stroke(upright, dash(n), -spread..spread + 1)).collect())
}

/// A piece of line. `along` counts from the cell's edge, and `across` from its centre.
fn stroke(upright: bool, along: Range<i32>, across: Range<i32>) -> Area {
    let around = |centre| centre + across.start..centre + across.end;
    if upright {
        Area { x: around(CENTRE.0), y: along }
    } else {
        Area { x: along, y: around(CENTRE.1) }
    }
}

/// Each arm runs in from its edge, and overshoots the centre just enough to meet its neighbours.
fn junction(arms: [u8; 4]) -> Shape {
    let mut areas = Vec::new();
    for (direction, weight) in arms.into_iter().enumerate() {
        let [up, right, down, left] = arms;
        let upright = direction % 2 == 0;
        let sides = if upright { [left, right] } else { [up, down] };
        let mut draw = |overshoot: i32, across| {
            let along = match direction {
                0 => 0..CENTRE.1 + overshoot + 1,
                1 => CENTRE.0 - overshoot..CELL_WIDTH,
                2 => CENTRE.1 - overshoot..CELL_HEIGHT,
                _ => 0..CENTRE.0 + overshoot + 1,
            };
            areas.push(stroke(upright, along, across));
        };
        let rail_overshoot = |near, far| match (near, far) {
            (DOUBLE, _) => -RAIL,
            (_, DOUBLE) => RAIL,
            _ => 0,
        };
        match weight {
            ABSENT => {}
            DOUBLE => {
                draw(rail_overshoot(sides[0], sides[1]), -RAIL..1 - RAIL);
                draw(rail_overshoot(sides[1], sides[0]), RAIL..RAIL + 1);
            }
            _ => {
                let ends_here = arms[(direction + 2) % 4] == ABSENT;
                let overshoot = match sides {
                    [DOUBLE, DOUBLE] if ends_here => -RAIL,
                    [DOUBLE, _] | [_, DOUBLE] => RAIL,
                    _ => i32::from(sides.contains(&HEAVY)),
                };
                draw(overshoot, if weight == HEAVY { -1..2 } else { 0..1 });
            }
        }
    }
    Shape::Solid(areas)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn areas(character: char) -> Vec<Area> {
        match Shape::of(&character.to_string()) {
            Some(Shape::Solid(areas)) => areas,
            other => panic!("{character} is {other:?}"),
        }
    }

    #[test]
    fn every_line_and_block_has_ink_inside_its_cell() {
        let solid = ('─'..='▟').filter(|c| !matches!(c, '╭'..='╳' | '░'..='▓'));
        for character in solid {
            let inside = |span: &Range<i32>, size| 0 <= span.start && span.end <= size;
            let fits = |area: &Area| inside(&area.x, CELL_WIDTH) && inside(&area.y, CELL_HEIGHT);
            let areas = areas(character);
            assert!(areas.iter().all(fits), "{character}");
            assert!(areas.iter().any(|a| !a.x.is_empty() && !a.y.is_empty()), "{character}");
        }
    }

    #[test]
    fn each_eighth_bar_is_larger_than_the_last() {
        for bars in ["▁▂▃▄▅▆▇█", "▏▎▍▌▋▊▉█"] {
            let sizes = bars.chars().flat_map(areas).map(|area| area.x.len() * area.y.len());
            assert!(sizes.is_sorted_by(|smaller, larger| smaller < larger), "{bars}");
        }
    }
}
