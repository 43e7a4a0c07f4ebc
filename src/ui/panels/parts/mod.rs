//! Drawings that several panels share.

pub mod chains;
pub mod gauge;
pub mod grid;
pub mod history;
pub mod nodes;

use crate::trace::Label;
use crate::ui::diagram::{Chip, Id};
use crate::ui::pane::Pane;
use crate::words::{msg, text};

/// The eviction order spans every database, and two of them may each have a key of one name.
pub fn key_in(database: usize, key: &Label, pane: &Pane) -> Chip {
    if database == pane.scene.database { pane.key(key) } else { key_elsewhere(database, key) }
}

pub fn key_elsewhere(database: usize, key: &Label) -> Chip {
    let name = msg!("key-of-database", key = text::name(key), database = database);
    Chip::new(name).tinted(key.tint()).id(Id::of((key, database)))
}

/// Which of `len` things to show where only `room` fit: the `wanted` ones first, and then more from
/// both ends in turn. In rising order.
pub fn ends_and(wanted: &[usize], len: usize, room: usize) -> Vec<usize> {
    let from_both_ends = (0..len).flat_map(|index| [index, len - 1 - index]);
    let mut chosen = Vec::new();
    for index in wanted.iter().copied().chain(from_both_ends) {
        if chosen.len() < room && index < len && !chosen.contains(&index) {
            chosen.push(index);
        }
    }
    chosen.sort_unstable();
    chosen
}
