use std::fmt;

use super::{Caption, Mark};
use crate::trace::Panel;
use crate::trace::geo::{Bearing, Degrees, GeoEvent, Meters, Place};
use crate::words::text::{name, number, plural};
use crate::words::{Message, msg};

const ENCODE: Message = msg!("code-geo-encode");
const DECODE: Message = msg!("code-geo-decode");
const SEARCH: Message = msg!("code-geo-search");

/// `320 m`, `4.2 km`, `1,250 km`.
impl fmt::Display for Meters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            meters @ ..10.0 => write!(f, "{meters:.1} m"),
            meters @ ..1000.0 => write!(f, "{meters:.0} m"),
            meters @ ..100_000.0 => write!(f, "{:.1} km", meters / 1000.0),
            meters => write!(f, "{} km", number((meters / 1000.0).round() as u64)),
        }
    }
}

/// To four decimals, which is about ten meters.
impl fmt::Display for Degrees {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}°", (self.0 * 10_000.0).round() / 10_000.0 + 0.0)
    }
}

fn cell_at(bearing: Bearing) -> String {
    let word = |sign: i8, words: [&'static str; 3]| words[(sign.signum() + 1) as usize];
    match [word(bearing.north, ["south", "", "north"]), word(bearing.east, ["west", "", "east"])]
        .concat()
    {
        direction if direction.is_empty() => "The centre's own cell".to_owned(),
        direction => format!("The cell to the {direction}"),
    }
}

pub fn caption_of(event: &GeoEvent) -> Caption {
    let say = |sentence: String| Caption::new(Panel::Value, sentence);
    match *event {
        GeoEvent::Halved { name: place, depth, east, north, middle } => say(format!(
            "Halve {}: {} is {} of {}, so bit {}, and {} of {}, so bit {}.",
            if depth == 1 { "the world" } else { "that quarter" },
            name(&place),
            if east { "east" } else { "west" }, Degrees(middle.longitude), u8::from(east),
            if north { "north" } else { "south" }, Degrees(middle.latitude), u8::from(north),
        ))
        .at(&ENCODE, 2),
        GeoEvent::Encoded { name: place, score } => say(format!(
            "After 26 halvings the cell of {} is at most 0.6 m wide, and its 52 bits spell {score}.",
            name(&place)
        ))
        .at(&ENCODE, 3),
        GeoEvent::Stored { name: place, score } => say(format!(
            "{} is an ordinary member of a sorted set, and its interleaved bits, {score}, are its score.",
            name(&place)
        ))
        .at(&ENCODE, 4)
        .headline(),
        GeoEvent::Decoded { name: place, point } => say(format!(
            "The score of {} splits into longitude and latitude bits, which name a cell with its middle at {}, {}.",
            name(&place), Degrees(point.longitude), Degrees(point.latitude)
        ))
        .at(&DECODE, 2)
        .headline(),
        GeoEvent::Covered { depth, cells, cell_meters: (width, height) } => say(format!(
            "Keeping {} bits gives cells of {} by {}. The shape may reach {cells} of the 9 around its centre.",
            2 * depth, Meters(width), Meters(height)
        ))
        .at(&SEARCH, 0),
        GeoEvent::CellOpened { bearing, ref scores } => say(format!(
            "{} is one range of the sorted set: scores {} to {}.",
            cell_at(bearing), scores.start, scores.end - 1
        ))
        .at(&SEARCH, 2),
        GeoEvent::Measured(Place { name: place, meters, inside, .. }) => {
            let verdict = if inside { "inside the shape, so it is kept" } else { "in the cell but outside the shape" };
            say(format!("{} is {} away: {verdict}.", name(&place), Meters(meters)))
                .at(&SEARCH, 3)
                .marking(place, Mark::Touched)
        }
        GeoEvent::Searched { found, measured, members } => say(format!(
            "The search measured {} of {}, and found {} inside the shape.",
            number(measured), plural(members, "place"), number(found)
        ))
        .at(&SEARCH, 4)
        .headline(),
    }
}
