//! The search itself: read each covering cell as a range of scores, and measure what is in it.

use super::query::Middle;
use crate::engine::value::SortedSet;
use crate::engine::value::sorted_set::{Boundary, Direction, Interval};
use crate::structures::bytes::Bytes;
use crate::structures::geohash::{Cell, FULL_DEPTH, Point, Shape, meters_between};
use crate::trace::geo::{GeoEvent, GeoWindow, Map, Place, Search};
use crate::trace::{Label, Tracer, Work};

/// More would not fit on the map.
const PLACES_SHOWN: usize = 24;

pub struct Found {
    pub name: Bytes,
    pub score: f64,
    pub point: Point,
    pub meters: f64,
}

/// The places in a shape, cell by cell, until there are `enough`.
pub fn survey(
    set: &SortedSet,
    middle: Middle,
    shape: Shape,
    enough: usize,
    tracer: &Tracer,
) -> Vec<Found> {
    let (home, cells) = shape.cover(middle.point);
    let mut progress = Search {
        reach: shape.reach(middle.point),
        round: matches!(shape, Shape::Circle { .. }),
        home: home.area(),
        cell_meters: home.size_in_meters(),
        cells: cells.clone(),
        members: set.len(),
        ..Search::default()
    };
    let report = |progress: &Search, event: GeoEvent| {
        tracer.step(|| (event, window(middle, home, progress)))
    };
    let (depth, cell_meters) = (home.depth, progress.cell_meters);
    report(&progress, GeoEvent::Covered { depth, cells: cells.len(), cell_meters });
    // The map stays on screen, so the set's own steps are left out.
    let (mut found, quiet) = (Vec::new(), Tracer::off());
    for bearing in cells {
        let scores = home.neighbour(bearing).scores();
        let [from, to] = [scores.start, scores.end]
            .map(|score| Boundary::Score { score: score as f64, past: false });
        progress.opened += 1;
        report(&progress, GeoEvent::CellOpened { bearing, scores });
        for (name, score) in set.range(Interval { from, to }, Direction::Ascending, 0, &quiet) {
            let point = Cell::of_score(score).middle();
            let meters = meters_between(middle.point, point);
            let inside = shape.holds(middle.point, point, meters);
            if tracer.is_watching() {
                let place = Place { name: name.label(), point, meters, inside };
                note_place(&mut progress, place);
                report(&progress, GeoEvent::Measured(place));
            }
            found.extend(inside.then_some(Found { name, score, point, meters }));
            if found.len() == enough {
                break;
            }
        }
        if found.len() == enough {
            break;
        }
    }
    progress.finished = true;
    let Search { measured, members, .. } = progress;
    tracer.count(Work::Visited, measured);
    report(&progress, GeoEvent::Searched { found: found.len(), measured, members });
    found
}

fn note_place(progress: &mut Search, place: Place) {
    if progress.places.len() == PLACES_SHOWN {
        progress.places.remove(0);
    }
    progress.places.push(place);
    progress.measured += 1;
    progress.found += usize::from(place.inside);
}

fn window(middle: Middle, home: Cell, progress: &Search) -> GeoWindow {
    GeoWindow {
        name: middle.member.map(Label::new),
        point: middle.point,
        score: Cell::around(middle.point, FULL_DEPTH).bits(),
        depth: home.depth,
        map: Map::Search(progress.clone()),
    }
}
