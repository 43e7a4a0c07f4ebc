//! What a command cost, as counted.

use crate::trace::{Cost, Work};
use crate::words::text::{number, plural};

pub fn describe(cost: &Cost) -> String {
    let part = |work: Work| match (work, cost.of(work)) {
        (_, 0) => None,
        (Work::Compared, count) => Some(format!("{} compared", number(count))),
        (Work::Swapped, count) => Some(plural(count, "swap")),
        (Work::Moved, count) => Some(format!("{} moved", number(count))),
        (Work::PointerWritten, count) => Some(plural(count, "pointer write")),
        (Work::Visited, count) => Some(format!("{} visited", number(count))),
    };
    let parts: Vec<String> = Work::ALL.into_iter().filter_map(part).collect();
    if parts.is_empty() { "nothing compared or moved".to_owned() } else { parts.join(", ") }
}
