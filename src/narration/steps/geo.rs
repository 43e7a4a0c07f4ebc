use super::{Caption, Mark};
use crate::trace::Panel;
use crate::trace::geo::{Bearing, GeoEvent, Place};
use crate::words::{Message, msg, text, ungrouped};

const ENCODE: Message = msg!("code-geo-encode");
const DECODE: Message = msg!("code-geo-decode");
const SPELL: Message = msg!("code-geo-spell");
const SEARCH: Message = msg!("code-geo-search");

/// `320 m`, `4.2 km`, `1,250 km`.
pub fn distance(meters: f64) -> Message {
    match meters {
        ..10.0 => msg!("geo-meters", meters = format!("{meters:.1}")),
        ..1000.0 => msg!("geo-meters", meters = format!("{meters:.0}")),
        ..100_000.0 => msg!("geo-kilometers", kilometers = format!("{:.1}", meters / 1000.0)),
        _ => msg!("geo-kilometers", kilometers = (meters / 1000.0).round() as u64),
    }
}

/// To four decimals, which is about ten meters.
pub fn degrees(angle: f64) -> String {
    format!("{}°", (angle * 10_000.0).round() / 10_000.0 + 0.0)
}

/// The key of its variant in the catalogue.
fn compass_point(bearing: Bearing) -> &'static str {
    const POINTS: [[&str; 3]; 3] = [
        ["southwest", "south", "southeast"],
        ["west", "centre", "east"],
        ["northwest", "north", "northeast"],
    ];
    POINTS[(bearing.north.signum() + 1) as usize][(bearing.east.signum() + 1) as usize]
}

pub fn caption_of(event: &GeoEvent) -> Caption {
    let say = |sentence| Caption::new(Panel::Value, sentence);
    match *event {
        GeoEvent::Halved { name, depth, east, north, middle } => {
            let (longitude, latitude) = (degrees(middle.longitude), degrees(middle.latitude));
            let (east, north) = (u8::from(east), u8::from(north));
            let sentence = match depth {
                1 => msg!(
                    "geo-world-halved",
                    place = name,
                    east = east,
                    longitude = longitude,
                    north = north,
                    latitude = latitude
                ),
                _ => msg!(
                    "geo-quarter-halved",
                    place = name,
                    east = east,
                    longitude = longitude,
                    north = north,
                    latitude = latitude
                ),
            };
            say(sentence).at(&ENCODE, 2)
        }
        GeoEvent::Encoded { name, score } => {
            say(msg!("geo-encoded", place = name, score = ungrouped(score))).at(&ENCODE, 3)
        }
        GeoEvent::Stored { name, score } => {
            say(msg!("geo-stored", place = name, score = ungrouped(score)))
                .at(&ENCODE, 4)
                .headline()
        }
        GeoEvent::Decoded { name, point } => {
            let (longitude, latitude) = (degrees(point.longitude), degrees(point.latitude));
            let sentence =
                msg!("geo-decoded", place = name, longitude = longitude, latitude = latitude);
            say(sentence).at(&DECODE, 2).headline()
        }
        GeoEvent::Spelled { name, letters } => {
            let sentence = msg!("geo-spelled", place = name, letters = text::printable(letters));
            say(sentence).at(&SPELL, 2).headline()
        }
        GeoEvent::Covered { depth, cells, cell_meters: (width, height) } => {
            let (bits, width, height) = (2 * depth, distance(width), distance(height));
            let sentence =
                msg!("geo-covered", bits = bits, width = width, height = height, cells = cells);
            say(sentence).at(&SEARCH, 0)
        }
        GeoEvent::CellOpened { bearing, ref scores } => {
            let (first, last) = (ungrouped(scores.start), ungrouped(scores.end - 1));
            let bearing = compass_point(bearing);
            say(msg!("geo-cell-opened", bearing = bearing, first = first, last = last))
                .at(&SEARCH, 2)
        }
        GeoEvent::Measured(Place { name, meters, inside, .. }) => {
            let sentence = if inside {
                msg!("geo-inside", place = name, distance = distance(meters))
            } else {
                msg!("geo-outside", place = name, distance = distance(meters))
            };
            say(sentence).at(&SEARCH, 3).marking(name, Mark::Touched)
        }
        GeoEvent::Searched { found, measured, members } => {
            let sentence =
                msg!("geo-searched", measured = measured, places = members, found = found);
            say(sentence).at(&SEARCH, 4).headline()
        }
    }
}
