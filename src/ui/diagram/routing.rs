//! The way that an arrow takes.
//!
//! A reader can follow a line with two bends, so only such routes are tried: out to some row and
//! along it, or out to some column and along it. The cheapest wins.

use super::wires::{Wires, cells_along};
use super::{Point, Port, Side};

/// What each cell of a route costs beyond the 1 for its length.
const THROUGH_A_SHAPE: usize = 200;
const ALONG_A_LINE: usize = 12;
const ACROSS_A_LINE: usize = 4;
const BEND: usize = 3;

/// The cells from one port to the other.
pub(super) fn route(from: Port, to: Port, wires: &Wires) -> Vec<Point> {
    let (start, end, area) = (from.at, to.at, wires.area);
    let direct = cells_along(&[start, end], area);
    let is_straight = start.x == end.x || start.y == end.y;
    let faces_it = start == end || start.side_toward(end) == from.side;
    if is_straight
        && faces_it
        && to.side == from.side.opposite()
        && direct.iter().all(|&at| wires.is_free(at))
    {
        return direct;
    }
    // Leaving a cell for the head lets the line meet it from behind.
    let approach = end.step(to.side);
    let by_row = (area.y..area.bottom()).map(|y| ((start.x, y), (approach.x, y)));
    let by_column = (area.x..area.right()).map(|x| ((x, start.y), (x, approach.y)));
    let near = |&(first, _): &((i32, i32), _)| {
        first.0 >= start.x.min(end.x) - 8 && first.0 <= start.x.max(end.x) + 8
    };
    let roomy = by_row
        .chain(by_column.filter(near))
        .map(|(first, second)| vec![start, first.into(), second.into(), approach, end]);
    let tight = [(start.x, end.y), (end.x, start.y)].map(|corner| vec![start, corner.into(), end]);
    let routes = roomy.chain(tight).map(|corners| cells_along(&corners, area));
    routes.min_by_key(|cells| cost(cells, from, to, wires)).unwrap_or(direct)
}

fn cost(cells: &[Point], from: Port, to: Port, wires: &Wires) -> usize {
    let (mut total, mut heading) = (0, from.side);
    for (index, &at) in cells.iter().enumerate() {
        let next = cells.get(index + 1);
        let onward: Side = next.map_or(to.side.opposite(), |&next| at.side_toward(next));
        total += 1 + match onward {
            _ if onward == heading => 0,
            _ if onward == heading.opposite() => THROUGH_A_SHAPE,
            // A head that is met from the side is harder to read.
            _ if next.is_none() => 4 * BEND,
            _ => BEND,
        };
        total += match () {
            _ if !wires.is_free(at) => THROUGH_A_SHAPE,
            _ if wires.has_arm(at, onward) => ALONG_A_LINE,
            _ if wires.has_line(at) => ACROSS_A_LINE,
            _ => 0,
        };
        heading = onward;
    }
    total
}
