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
//!
//! **Layout.** A search mostly waits for memory. So each level's links lie together in a *lane*,
//! with a copy of the score: the upper lanes are small enough to stay in the cache, and a member's
//! name is read only to break a tie.

mod boundary;
mod search;
#[cfg(test)]
mod tests;
mod window;

pub use self::boundary::{Boundary, Direction, Interval};
use self::search::Path;
use super::arena::{Arena, Id};
use super::bytes::Bytes;
use super::random::Random;
use crate::trace::skip_list::{Activity, Scored, SkipListEvent, Spot};
use crate::trace::{Tracer, Work};

const HEAD: Id = Id::from_index(0);
/// One flip in this many makes a tower higher. Redis's choice: searches are as quick as with a
/// fair coin, and there are a third fewer links.
const ODDS: usize = 4;
/// Enough for 4^32 members.
const MOST_LEVELS: usize = 32;

/// One level of one tower.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Link {
    score: f64,
    next: Option<Id>,
    /// With no next link, the span counts the members up to the end.
    span: u32,
    /// The same tower's link in the lane below.
    below: Id,
    node: Id,
}

/// A node has the same id as its link in the bottom lane.
#[derive(Clone, Debug, Default, PartialEq)]
struct Node {
    member: Bytes,
    /// On the bottom level only, for reading a range backwards.
    previous: Id,
    /// The tower's highest link.
    top: Id,
    height: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SkipList {
    nodes: Arena<Node>,
    /// Bottom first. The head is the first link of each.
    lanes: Vec<Arena<Link>>,
    member_bytes: usize,
}

impl Default for SkipList {
    fn default() -> Self {
        let mut list = Self { nodes: Arena::default(), lanes: Vec::new(), member_bytes: 0 };
        list.nodes.insert(Node::default());
        list.add_lane();
        list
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
        let lanes =
            self.lanes.iter().map(|lane| size_of_val(lane) + lane.len() * size_of::<Link>());
        self.nodes.len() * size_of::<Node>() + lanes.sum::<usize>() + self.member_bytes
    }

    fn levels(&self) -> usize {
        self.lanes.len()
    }

    fn add_lane(&mut self) {
        let mut lane = Arena::default();
        lane.insert(Link { span: self.len() as u32, ..Link::default() });
        self.lanes.push(lane);
        self.nodes[HEAD].height += 1;
    }

    #[inline]
    fn score(&self, id: Id) -> f64 {
        self.lanes[0][id].score
    }

    fn scored(&self, id: Id) -> Scored {
        Scored { member: self.nodes[id].member.label(), score: self.score(id) }
    }

    /// Adds a member that is not in the list.
    pub fn insert(&mut self, member: Bytes, score: f64, random: &mut Random, tracer: &Tracer) {
        let path = self.search(Boundary::Entry { score, member: &member }, tracer);
        self.member_bytes += member.allocated_bytes();
        let id = self.nodes.insert(Node { member, previous: path.last(), ..Node::default() });
        // Every link over the new node's place now stands for one more step.
        for (lane, turn) in self.lanes.iter_mut().zip(&path.turns) {
            lane[turn.id].span += 1;
        }
        self.add_level(id, score, &path);
        if let Some(next) = self.after(id) {
            self.nodes[next].previous = id;
        }
        let position = path.passed() + 1;
        let top = |height: usize, stopped| Spot {
            position,
            level: height - 1,
            activity: Activity::Building { stopped },
        };
        self.report(top(1, false), tracer, || SkipListEvent::Linked {
            entry: self.scored(id),
            rank: path.passed(),
        });
        let mut height = 1;
        while height < MOST_LEVELS && random.below(ODDS) == 0 {
            self.add_level(id, score, &path);
            height += 1;
            self.report(top(height, false), tracer, || SkipListEvent::Raised {
                member: self.nodes[id].member.label(),
                height,
            });
        }
        tracer.count(Work::PointerWritten, height);
        self.report(top(height, true), tracer, || SkipListEvent::Settled {
            member: self.nodes[id].member.label(),
            rank: path.passed(),
            height,
        });
    }

    /// Makes the node after `path` one level higher, by cutting the link over it in two.
    fn add_level(&mut self, node: Id, score: f64, path: &Path) {
        let Node { top: below, height, .. } = self.nodes[node];
        let level = usize::from(height);
        if level == self.levels() {
            self.add_lane();
        }
        let (lane, turn) = (&mut self.lanes[level], path.turns[level]);
        let (over, span) = (lane[turn.id], path.passed() as u32 + 1 - turn.position);
        let top = lane.insert(Link { score, next: over.next, span: over.span - span, below, node });
        lane[turn.id] = Link { next: Some(top), span, ..over };
        (self.nodes[node].top, self.nodes[node].height) = (top, height + 1);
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
        let stays = (path.last() == HEAD || self.score(path.last()) < new)
            && self.after(id).is_none_or(|next| new < self.score(next));
        if stays {
            for (level, link) in self.tower(id).collect::<Vec<_>>() {
                self.lanes[level][link].score = new;
            }
            let spot = Spot { position: path.passed() + 1, level: 0, activity: Activity::Reading };
            self.report(spot, tracer, || SkipListEvent::Rescored { entry: self.scored(id), old });
        } else {
            let member = self.unlink(id, &path, tracer);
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
            let (score, member) = (self.score(id), &self.nodes[id].member);
            if !interval.to.follows(rank, score, member) {
                break;
            }
            leaving(member, score);
            self.unlink(id, &path, tracer);
        }
    }

    /// Takes out the node after `path`. Links into it take over its own links and their spans.
    fn unlink(&mut self, id: Id, path: &Path, tracer: &Tracer) -> Bytes {
        let (score, node) = (self.score(id), self.nodes.remove(id));
        let height = usize::from(node.height);
        for (level, (lane, turn)) in self.lanes.iter_mut().zip(&path.turns).enumerate() {
            if let Some(own) = lane[turn.id].next.filter(|_| level < height) {
                let onward = lane.remove(own);
                lane[turn.id].next = onward.next;
                lane[turn.id].span += onward.span;
            }
            lane[turn.id].span -= 1;
        }
        if let Some(next) = self.after(node.previous) {
            self.nodes[next].previous = node.previous;
        }
        while self.levels() > 1 && self.lanes.pop_if(|lane| lane.len() == 1).is_some() {
            self.nodes[HEAD].height -= 1;
        }
        self.member_bytes -= node.member.allocated_bytes();
        tracer.count(Work::PointerWritten, height);
        let spot = Spot { position: path.passed(), level: 0, activity: Activity::Searching };
        self.report(spot, tracer, || SkipListEvent::Unlinked {
            entry: Scored { member: node.member.label(), score },
            height,
        });
        node.member
    }

    #[inline]
    fn after(&self, id: Id) -> Option<Id> {
        self.lanes[0][id].next
    }

    /// A node's levels and its link on each, from the top down.
    fn tower(&self, id: Id) -> impl Iterator<Item = (usize, Id)> {
        let Node { top, height, .. } = self.nodes[id];
        let down = |&(level, link): &(usize, Id)| {
            Some((level.checked_sub(1)?, self.lanes[level][link].below))
        };
        std::iter::successors(Some((usize::from(height) - 1, top)), down)
    }
}
