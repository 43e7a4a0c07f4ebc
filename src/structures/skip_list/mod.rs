//! A skip list with spans: members in order of score, with ranks.
//!
//! **Idea.** Start from a sorted linked list. Give one node in four a second link, which skips to
//! the next such node; one in four of those a third, and so on. A search runs along the top
//! level and drops a level whenever the next node would be too far. Coin flips pick the heights,
//! so nothing is ever rebalanced.
//!
//! **Invariant.** Every level is sorted by score, then member, and is part of the level below.
//! A link's *span* is how many bottom-level steps it stands for, so the spans along any path from
//! the head add up to the number of members passed. The head is as high as the highest tower.
//!
//! **Cost.** O(log N) expected to find, rank, add or remove, with 4/3 links to a node.

mod boundary;
mod search;
#[cfg(test)]
mod tests;
mod window;

use smallvec::{SmallVec, smallvec};

pub use self::boundary::{Boundary, Direction, Interval};
use self::search::Path;
use super::arena::{Arena, Id};
use super::bytes::{Bytes, allocation_bytes};
use super::random::Random;
use crate::trace::skip_list::{Activity, Scored, SkipListEvent, Spot};
use crate::trace::{Tracer, Work};

const HEAD: Id = Id::from_index(0);
/// One flip in this many makes a tower higher. Redis's choice: searches are as quick as with a
/// fair coin, and there are a third fewer links.
const ODDS: usize = 4;
/// Enough for 4^32 members.
const MOST_LEVELS: usize = 32;
/// A tower this low lies inside its node, which spares a search a cache miss at each step. The
/// higher ones, 1 in 256, are few enough to stay in the cache.
const INLINE_LEVELS: usize = 4;

/// With no next node, the span counts the members up to the end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Link {
    next: Option<Id>,
    span: u32,
}

/// In this order, so that what a search reads lies together.
#[repr(C)]
#[derive(Clone, Debug, Default, PartialEq)]
struct Node {
    score: f64,
    tower: SmallVec<[Link; INLINE_LEVELS]>,
    member: Bytes,
    /// On the bottom level only, for reading a range backwards.
    previous: Id,
}

impl Node {
    fn scored(&self) -> Scored {
        Scored { member: self.member.label(), score: self.score }
    }

    fn allocated_bytes(&self) -> usize {
        let spilled = if self.tower.len() > INLINE_LEVELS { size_of_val(&*self.tower) } else { 0 };
        size_of::<Self>() + allocation_bytes(spilled) + self.member.allocated_bytes()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SkipList {
    nodes: Arena<Node>,
    member_nodes_bytes: usize,
}

impl Default for SkipList {
    fn default() -> Self {
        let mut nodes = Arena::default();
        nodes.insert(Node { tower: smallvec![Link::default()], ..Node::default() });
        Self { nodes, member_nodes_bytes: 0 }
    }
}

impl SkipList {
    pub fn len(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn allocated_bytes(&self) -> usize {
        self.nodes[HEAD].allocated_bytes() + self.member_nodes_bytes
    }

    fn levels(&self) -> usize {
        self.nodes[HEAD].tower.len()
    }

    /// Adds a member that is not in the list.
    pub fn insert(&mut self, member: Bytes, score: f64, random: &mut Random, tracer: &Tracer) {
        let path = self.search(Boundary::Entry { score, member: &member }, tracer);
        let id =
            self.nodes.insert(Node { score, member, previous: path.last(), ..Node::default() });
        // Every link over the new node's place now stands for one more step.
        for level in 0..self.levels() {
            self.nodes[path.turns[level].id].tower[level].span += 1;
        }
        self.add_level(id, &path);
        if let Some(next) = self.nodes[id].tower[0].next {
            self.nodes[next].previous = id;
        }
        let position = path.passed() + 1;
        let top = |height: usize, stopped| Spot {
            position,
            level: height - 1,
            activity: Activity::Building { stopped },
        };
        self.report(top(1, false), tracer, || SkipListEvent::Linked {
            entry: self.nodes[id].scored(),
            rank: path.passed(),
        });
        let mut height = 1;
        while height < MOST_LEVELS && random.below(ODDS) == 0 {
            self.add_level(id, &path);
            height += 1;
            self.report(top(height, false), tracer, || SkipListEvent::Raised {
                member: self.nodes[id].member.label(),
                height,
            });
        }
        self.member_nodes_bytes += self.nodes[id].allocated_bytes();
        tracer.count(Work::Relinked, height);
        self.report(top(height, true), tracer, || SkipListEvent::Settled {
            member: self.nodes[id].member.label(),
            rank: path.passed(),
            height,
        });
    }

    /// Makes the node after `path` one level higher, by cutting the link over it in two.
    fn add_level(&mut self, id: Id, path: &Path) {
        let level = self.nodes[id].tower.len();
        if level == self.levels() {
            let span = self.len() as u32;
            self.nodes[HEAD].tower.push(Link { next: None, span });
        }
        let turn = path.turns[level];
        let span = path.passed() as u32 + 1 - turn.position;
        let over = &mut self.nodes[turn.id].tower[level];
        let onward = Link { next: over.next, span: over.span - span };
        *over = Link { next: Some(id), span };
        self.nodes[id].tower.push(onward);
    }

    /// Gives a member of the list a new score. Its node stays if the order allows.
    pub fn rescore(
        &mut self,
        member: &[u8],
        old: f64,
        new: f64,
        random: &mut Random,
        tracer: &Tracer,
    ) {
        let path = self.search(Boundary::Entry { score: old, member }, tracer);
        let Some(id) = self.after(path.last()) else { return };
        let stays = (path.last() == HEAD || self.nodes[path.last()].score < new)
            && self.after(id).is_none_or(|next| new < self.nodes[next].score);
        if stays {
            self.nodes[id].score = new;
            let spot = Spot { position: path.passed() + 1, level: 0, activity: Activity::Reading };
            self.report(spot, tracer, || SkipListEvent::Rescored {
                entry: self.nodes[id].scored(),
                old,
            });
        } else {
            let member = self.unlink(id, &path, tracer).member;
            self.insert(member, new, random, tracer);
        }
    }

    /// Removes a member of the list.
    pub fn remove(&mut self, member: &[u8], score: f64, tracer: &Tracer) {
        let path = self.search(Boundary::Entry { score, member }, tracer);
        if let Some(id) = self.after(path.last()) {
            self.unlink(id, &path, tracer);
        }
    }

    /// Removes an interval with one search, and tells `leaving` of each member just before.
    pub fn drain(
        &mut self,
        interval: Interval,
        tracer: &Tracer,
        mut leaving: impl FnMut(&Bytes, f64),
    ) {
        let path = self.search(interval.from, tracer);
        for rank in path.passed().. {
            let Some(id) = self.after(path.last()) else { break };
            let Node { score, member, .. } = &self.nodes[id];
            if !interval.to.follows(rank, *score, member) {
                break;
            }
            leaving(member, *score);
            self.unlink(id, &path, tracer);
        }
    }

    /// Takes out the node after `path`. Links into it take over its own links and their spans.
    fn unlink(&mut self, id: Id, path: &Path, tracer: &Tracer) -> Node {
        let node = self.nodes.remove(id);
        for level in 0..self.levels() {
            let link = &mut self.nodes[path.turns[level].id].tower[level];
            if let Some(onward) = node.tower.get(level) {
                *link = Link { next: onward.next, span: link.span + onward.span };
            }
            link.span -= 1;
        }
        if let Some(next) = node.tower[0].next {
            self.nodes[next].previous = node.previous;
        }
        while let [_, .., Link { next: None, .. }] = *self.nodes[HEAD].tower {
            self.nodes[HEAD].tower.pop();
        }
        self.member_nodes_bytes -= node.allocated_bytes();
        tracer.count(Work::Relinked, node.tower.len());
        let spot = Spot { position: path.passed(), level: 0, activity: Activity::Searching };
        self.report(spot, tracer, || SkipListEvent::Unlinked {
            entry: node.scored(),
            height: node.tower.len(),
        });
        node
    }

    #[inline]
    fn after(&self, id: Id) -> Option<Id> {
        self.nodes[id].tower[0].next
    }
}
