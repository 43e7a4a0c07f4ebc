//! A skip list with spans: members in order of score, with ranks.
//!
//! **Idea.** Start from a sorted linked list. Give one node in four a second link, which skips to
//! the next such node; one in four of those a third, and so on. A search runs along the top
//! level and drops a level whenever the next node would be too far. Coin flips pick the heights,
//! so nothing is ever rebalanced.
//!
//! ```text
//! level 3   head ──────────────3─────────────▶ ana ──▶ nil
//! level 2   head ──1──▶ ben ────────2────────▶ ana ──▶ nil
//! level 1   head ──1──▶ ben ──1──▶ dev ──1──▶ ana ──1──▶ cho ──▶ nil
//!                       120        200        310        540
//! ```
//!
//! To find dev (200), start at the top of the head. ana (310) is too far, so drop to level 2. ben
//! (120) is not, so go there. From ben, ana is too far again, so drop to level 1, where dev is next.
//! The one link followed has the number 1 on it, so one member comes before dev.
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
mod compact;
mod relink;
mod search;
#[cfg(test)]
mod tests;
mod tuning;
mod window;

pub use self::boundary::{Boundary, Direction, Interval};
use self::search::Path;
use super::arena::{Arena, Id};
use super::bytes::Bytes;
use super::random::Random;
use super::value_prices::{SKIP_LIST_LANE, SKIP_LIST_LINK, SKIP_LIST_NODE};
use crate::trace::Tracer;
use crate::trace::skip_list::{Activity, Scored, SkipListEvent, Spot};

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
    /// On the bottom level only, for reading a range backwards. The head's is the *tail*: the
    /// last node.
    previous: Option<Id>,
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
        let lanes = self.lanes.iter().map(|lane| SKIP_LIST_LANE + lane.len() * SKIP_LIST_LINK);
        self.nodes.len() * SKIP_LIST_NODE + lanes.sum::<usize>() + self.member_bytes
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
        let id = self.add_node(member);
        // Every link over the new node's place now stands for one more step.
        for (lane, turn) in self.lanes.iter_mut().zip(&path.turns) {
            lane[turn.id].span += 1;
        }
        self.link_next_level(id, score, &path, tracer);
        self.link_backwards(id, &path, tracer);
        let position = path.passed() + 1;
        let top = |height: usize, activity| Spot { position, level: height - 1, activity };
        self.report(top(1, Activity::Building), tracer, || SkipListEvent::Linked {
            entry: self.scored(id),
            rank: path.passed(),
        });
        let mut height = 1;
        while height < MOST_LEVELS && random.below(ODDS) == 0 {
            self.link_next_level(id, score, &path, tracer);
            height += 1;
            self.report(top(height, Activity::Building), tracer, || SkipListEvent::Raised {
                member: self.nodes[id].member.label(),
                height,
            });
        }
        self.report(top(height, Activity::Built), tracer, || SkipListEvent::Settled {
            member: self.nodes[id].member.label(),
            rank: path.passed(),
            height,
        });
    }

    /// A node with no levels yet.
    fn add_node(&mut self, member: Bytes) -> Id {
        self.member_bytes += member.allocated_bytes();
        self.nodes.insert(Node { member, ..Node::default() })
    }

    /// Makes a tower one level higher. Its new link, which is returned, leads nowhere yet.
    fn add_level(&mut self, node: Id, score: f64) -> Id {
        let Node { top: below, height, .. } = self.nodes[node];
        let level = usize::from(height);
        if level == self.levels() {
            self.add_lane();
        }
        let top = self.lanes[level].insert(Link { score, below, node, ..Link::default() });
        (self.nodes[node].top, self.nodes[node].height) = (top, height + 1);
        top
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
            let member = self.take_out(id, &path, tracer);
            self.insert(member, new, random, tracer);
        }
    }

    /// Removes a member of the list.
    pub fn remove(&mut self, member: &[u8], score: f64, tracer: &Tracer) {
        let path = self.search(Boundary::Entry { score, member }, tracer);
        if let Some(id) = self.after(path.last()) {
            self.take_out(id, &path, tracer);
        }
        self.compact_if_sparse();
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
            self.take_out(id, &path, tracer);
        }
        self.compact_if_sparse();
    }

    /// Unlinks and frees the node after `path`.
    fn take_out(&mut self, id: Id, path: &Path, tracer: &Tracer) -> Bytes {
        self.unlink(id, path, tracer);
        // Every link over its place now stands for one step less.
        for (lane, turn) in self.lanes.iter_mut().zip(&path.turns) {
            lane[turn.id].span -= 1;
        }
        let (score, node) = (self.score(id), self.nodes.remove(id));
        let (height, mut link) = (usize::from(node.height), node.top);
        for lane in self.lanes[..height].iter_mut().rev() {
            link = lane.remove(link).below;
        }
        while self.levels() > 1 && self.lanes.pop_if(|lane| lane.len() == 1).is_some() {
            self.nodes[HEAD].height -= 1;
        }
        self.member_bytes -= node.member.allocated_bytes();
        let spot = Spot { position: path.passed(), level: 0, activity: Activity::Mended };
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
