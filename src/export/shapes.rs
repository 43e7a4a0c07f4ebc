//! Lines and blocks as geometry. A font's own glyphs for them stop short of the cell's edge, or
//! blur across it, so borders and bars would show seams.

use std::ops::Range;

use ratatui::style::Modifier;

use super::scale::CellSize;

/// The tints of `░`, `▒` and `▓`.
pub const SHADES: [u8; 3] = [64, 128, 192];
/// From the centre to each rail of a double line, in strokes.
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
    pub fn of(symbol: &str, cell: CellSize) -> Option<Self> {
        let character: char = symbol.parse().ok()?;
        let after = |first: char| character as i32 - first as i32;
        let block = |x, y| Self::Solid(vec![eighths(x, y, cell)]);
        Some(match character {
            '╭' => Self::Rounded(1, 1),
            '╮' => Self::Rounded(-1, 1),
            '╯' => Self::Rounded(-1, -1),
            '╰' => Self::Rounded(1, -1),
            '╱'..='╳' => return None,
            '┄'..='┇' => dashes(3, after('┄'), cell),
            '┈'..='┋' => dashes(4, after('┈'), cell),
            '╌'..='╏' => dashes(2, after('╌'), cell),
            '─'..='╿' => {
                let (entries, _) = ARMS.as_bytes().as_chunks::<5>();
                junction(*entries.get(after('─') as usize)?.first_chunk()?, cell)
            }
            '▀' => block(0..8, 0..4),
            '▁'..='█' => block(0..8, 7 - after('▁')..8),
            '▉'..='▏' => block(0..7 - after('▉'), 0..8),
            '▐' => block(4..8, 0..8),
            '░'..='▓' => Self::Shade(SHADES[after('░') as usize]),
            '▔' => block(0..8, 0..1),
            '▕' => block(7..8, 0..8),
            '▖'..='▟' => quadrants(QUADRANTS[after('▖') as usize], cell),
            _ => return None,
        })
    }
}

/// The underline, the strike-through and the caret of a tile that is `columns` wide.
pub fn decorations(
    modifier: Modifier,
    columns: u16,
    has_cursor: bool,
    cell: CellSize,
) -> Vec<Area> {
    let stroke = cell.stroke();
    let rule = |y| Area { x: 0..i32::from(columns) * cell.width, y: y..y + stroke };
    let underline = (cell.baseline() + 2 * stroke).min(cell.height - stroke);
    [
        (modifier.contains(Modifier::UNDERLINED), rule(underline)),
        (modifier.contains(Modifier::CROSSED_OUT), rule(cell.centre().1)),
        (has_cursor, Area { x: 0..2 * stroke, y: stroke..cell.height - stroke }),
    ]
    .into_iter()
    .filter_map(|(wanted, area)| wanted.then_some(area))
    .collect()
}

fn eighths(x: Range<i32>, y: Range<i32>, cell: CellSize) -> Area {
    let scale = |part: Range<i32>, whole| (part.start * whole + 4) / 8..(part.end * whole + 4) / 8;
    Area { x: scale(x, cell.width), y: scale(y, cell.height) }
}

fn quadrants(bits: u8, cell: CellSize) -> Shape {
    let filled = (0..4).filter(|quarter| bits & (0b1000 >> quarter) != 0);
    let half = |index: i32| index * 4..index * 4 + 4;
    let area = |quarter| eighths(half(quarter % 2), half(quarter / 2), cell);
    Shape::Solid(filled.map(area).collect())
}

/// Unicode orders each kind of dash as light, heavy, light upright, heavy upright.
fn dashes(count: i32, variant: i32, cell: CellSize) -> Shape {
    let (upright, spread) = (variant >= 2, variant % 2);
    let (length, gap) = if upright { (cell.height, 2) } else { (cell.width, 1) };
    let gap = (gap * cell.stroke()).min(length / count - 1);
    let dash = |n| n * length / count..(n + 1) * length / count - gap;
    Shape::Solid((0..count).map(|n| line(upright, dash(n), -spread..spread + 1, cell)).collect())
}

/// A piece of line. `along` counts pixels from the cell's edge, and `across` strokes from its centre.
fn line(upright: bool, along: Range<i32>, across: Range<i32>, cell: CellSize) -> Area {
    let around =
        |centre| centre + across.start * cell.stroke()..centre + across.end * cell.stroke();
    if upright {
        Area { x: around(cell.centre().0), y: along }
    } else {
        Area { x: along, y: around(cell.centre().1) }
    }
}

/// Each arm runs in from its edge, and overshoots the centre just enough to meet its neighbours.
fn junction(arms: [u8; 4], cell: CellSize) -> Shape {
    let ((x, y), stroke) = (cell.centre(), cell.stroke());
    let mut areas = Vec::new();
    for (direction, weight) in arms.into_iter().enumerate() {
        let [up, right, down, left] = arms;
        let upright = direction % 2 == 0;
        let sides = if upright { [left, right] } else { [up, down] };
        let mut draw = |overshoot: i32, across| {
            let along = match direction {
                0 => 0..y + (overshoot + 1) * stroke,
                1 => x - overshoot * stroke..cell.width,
                2 => y - overshoot * stroke..cell.height,
                _ => 0..x + (overshoot + 1) * stroke,
            };
            areas.push(line(upright, along, across, cell));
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

    fn areas(character: char, cell: CellSize) -> Vec<Area> {
        match Shape::of(&character.to_string(), cell) {
            Some(Shape::Solid(areas)) => areas,
            other => panic!("{character} is {other:?}"),
        }
    }

    #[test]
    fn every_line_and_block_has_ink_inside_its_cell() {
        let solid = ('─'..='▟').filter(|c| !matches!(c, '╭'..='╳' | '░'..='▓'));
        let cells = (7..40).map(|width| CellSize { width, height: 2 * width - width % 3 });
        for (character, cell) in solid.flat_map(|c| cells.clone().map(move |cell| (c, cell))) {
            let inside = |span: &Range<i32>, size| 0 <= span.start && span.end <= size;
            let fits = |area: &Area| inside(&area.x, cell.width) && inside(&area.y, cell.height);
            let areas = areas(character, cell);
            assert!(areas.iter().all(fits), "{character}");
            assert!(areas.iter().any(|a| !a.x.is_empty() && !a.y.is_empty()), "{character}");
        }
    }

    #[test]
    fn each_eighth_bar_is_larger_than_the_last() {
        for bars in ["▁▂▃▄▅▆▇█", "▏▎▍▌▋▊▉█"] {
            let areas = bars.chars().flat_map(|bar| areas(bar, CellSize::NATURAL));
            let sizes = areas.map(|area| area.x.len() * area.y.len());
            assert!(sizes.is_sorted_by(|smaller, larger| smaller < larger), "{bars}");
        }
    }
}
