//! The part of the tree that leads to the listpacks on screen.

use super::{View, spelling};
use crate::trace::stream::{ForkWindow, LogEvent, PackWindow, StreamId};
use crate::ui::diagram::Id;

pub enum Twig<'a> {
    Edge(Edge<'a>),
    /// This many edges in a row, and all below them.
    LeftOut(usize),
    /// The bytes of the edge that the next step will add.
    Coming(String),
}

pub struct Edge<'a> {
    /// Its bytes, as text.
    pub label: String,
    /// It comes from the path down to its lower end, which a split or a merge leaves as it is.
    pub id: Id,
    pub is_acted_on: bool,
    pub below: Below<'a>,
}

pub enum Below<'a> {
    Fork(Vec<Twig<'a>>),
    Pack(&'a PackWindow),
}

/// The root's twigs.
pub fn leading_to<'a>(view: &View<'a>, is_shown: &dyn Fn(StreamId) -> bool) -> Vec<Twig<'a>> {
    of_fork(view, &view.stream.root, &[], is_shown)
}

fn of_fork<'a>(
    view: &View<'a>,
    fork: &ForkWindow,
    above: &[u8],
    is_shown: &dyn Fn(StreamId) -> bool,
) -> Vec<Twig<'a>> {
    let (mut twigs, mut next) = (Vec::new(), 0);
    for edge in &fork.edges {
        let path = [above, &edge.bytes].concat();
        let leads_to = |pack: &&PackWindow| {
            is_shown(pack.base) && pack.base.number().to_be_bytes().starts_with(&path)
        };
        let Some(pack) = view.stream.packs.iter().find(leads_to) else { continue };
        twigs.extend((edge.index > next).then(|| Twig::LeftOut(edge.index - next)));
        next = edge.index + 1;
        twigs.push(Twig::Edge(Edge {
            label: spelling::bytes(&path, above.len()..path.len()),
            id: Id::of(("edge", &path)),
            is_acted_on: view.action.is_on_edge(&path, above.len()),
            below: match &edge.fork {
                Some(fork) => Below::Fork(of_fork(view, fork, &path, is_shown)),
                None => Below::Pack(pack),
            },
        }));
    }
    twigs.extend((fork.edge_count > next).then(|| Twig::LeftOut(fork.edge_count - next)));
    if let Some(LogEvent::EdgeSplit { id, depth }) = view.action.in_log() {
        let path = id.number().to_be_bytes();
        let label = || spelling::bytes(&path, depth..path.len());
        twigs.extend((path[..depth] == *above).then(|| Twig::Coming(label())));
    }
    twigs
}

/// The most forks on the way to any leaf, this one included.
pub fn levels(twigs: &[Twig]) -> i32 {
    let below = |twig: &Twig| match twig {
        Twig::Edge(Edge { below: Below::Fork(twigs), .. }) => levels(twigs),
        _ => 0,
    };
    1 + twigs.iter().map(below).max().unwrap_or(0)
}
