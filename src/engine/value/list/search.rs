//! Finding elements by value, which in a list means comparing them one by one.

use super::{End, List, node_limit};
use crate::engine::value::Edit;
use crate::structures::listpack::{Cursor, Element, Listpack};
use crate::structures::quicklist::{Position, Quicklist};
use crate::trace::Tracer;

impl List {
    /// Whether each element is `text`, starting at one end. It compares only as far as it is read.
    pub fn matches<'a>(
        &'a self,
        text: &'a [u8],
        from: End,
        tracer: &'a Tracer,
    ) -> Box<dyn Iterator<Item = bool> + 'a> {
        let wanted = Element::of(text);
        match self {
            Self::Packed(pack) => {
                let cursors = std::iter::successors(pack.outermost(from), move |&at| {
                    pack.step(at, from.opposite())
                });
                Box::new(cursors.map(move |at| holds(pack, at, text, tracer)))
            }
            Self::Linked(list) => {
                Box::new(positions(list, from).map(move |at| list.holds(at, wanted, tracer)))
            }
        }
    }

    /// Inserts next to the first `pivot`, on the side toward `side`. False if there is none.
    pub fn insert(&mut self, pivot: &[u8], side: End, element: &[u8], edit: &Edit) -> bool {
        self.make_room_for(&[element], edit);
        let tracer = edit.tracer;
        match self {
            Self::Packed(pack) => {
                let Some(at) = pack.find(pivot, tracer) else { return false };
                pack.insert(if side == End::Head { at } else { pack.next(at) }, &[element], tracer);
            }
            Self::Linked(list) => {
                let pivot = Element::of(pivot);
                let found = positions(list, End::Head).find(|&at| list.holds(at, pivot, tracer));
                let Some(at) = found else { return false };
                list.insert(at, side, element, node_limit(edit), tracer);
            }
        }
        true
    }

    /// Removes the first `most` elements that are `text`, starting at one end, and counts them.
    pub fn remove(&mut self, text: &[u8], from: End, most: usize, edit: &Edit) -> usize {
        let before = self.len();
        let fewest_left = before.saturating_sub(most);
        match self {
            Self::Packed(pack) => remove_packed(pack, text, from, fewest_left, edit.tracer),
            Self::Linked(list) => remove_linked(list, text, from, fewest_left, edit.tracer),
        }
        if self.len() < before {
            self.shrink(edit);
        }
        before - self.len()
    }
}

fn remove_packed(pack: &mut Listpack, text: &[u8], from: End, fewest_left: usize, tracer: &Tracer) {
    let mut next = pack.outermost(from);
    while let Some(at) = next.filter(|_| pack.len() > fewest_left) {
        next = pack.step(at, from.opposite());
        if holds(pack, at, text, tracer) {
            pack.remove(at, 1, tracer);
            // What followed the entry has moved into its place.
            next = next.map(|next| if from == End::Head { at } else { next });
        }
    }
}

fn remove_linked(
    list: &mut Quicklist,
    text: &[u8],
    from: End,
    fewest_left: usize,
    tracer: &Tracer,
) {
    let (wanted, mut next) = (Element::of(text), list.end_position(from));
    while let Some(at) = next.filter(|_| list.len() > fewest_left) {
        next = if list.holds(at, wanted, tracer) {
            list.remove(at, from.opposite(), tracer)
        } else {
            list.step(at, from.opposite())
        };
    }
}

fn positions(list: &Quicklist, from: End) -> impl Iterator<Item = Position> {
    std::iter::successors(list.end_position(from), move |&at| list.step(at, from.opposite()))
}

fn holds(pack: &Listpack, at: Cursor, text: &[u8], tracer: &Tracer) -> bool {
    let equal = pack.get(at) == Some(Element::of(text));
    pack.report_match(at, text, equal, tracer);
    equal
}
