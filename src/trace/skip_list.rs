//! The skip list, as seen and told.
//!
//! A *position* counts the head as 0 and the first member as 1, so it is a sum of spans.
//! Redis's rank is one less.

use super::Label;

/// The place a window is built around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub position: usize,
    pub level: usize,
    pub activity: Activity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Nothing is happening here; the viewer scrolled to it.
    Resting,
    /// A search has come this far.
    Searching,
    /// A search will not follow the link from here.
    Overshooting,
    /// A search is over, and the member it wanted is the next one.
    Arrived,
    Reading,
    /// A new tower is this high so far.
    Building,
    /// A new tower has its full height.
    Built,
    /// The tower here is half linked, and this pointer has just been written.
    Relinking(Pointer),
    /// The tower that came after this one is gone.
    Mended,
}

/// One of the pointers to or from the node that joins or leaves the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// `node.next = before.next`
    OutOfNode,
    /// `before.next = node`
    IntoNode,
    /// `node.prev = before`
    BackOutOfNode,
    /// `node.next.prev = node`
    BackIntoNode,
    /// `before.next = node.next`
    AroundNode,
    /// `node.next.prev = node.prev`
    BackAroundNode,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SkipListWindow {
    pub len: usize,
    pub spot: Spot,
    /// In order: the head, the towers on the way to the spot, and those around it.
    pub towers: Vec<Tower>,
    /// The links that a search follows from the head to the spot.
    pub path: Vec<Hop>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tower {
    pub position: usize,
    pub member: Label,
    pub score: f64,
    /// For each level from the bottom; `None` where the link leads nowhere.
    pub spans: Vec<Option<u32>>,
    /// The position that its back link leads to. For the head, that is the tail.
    pub previous: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    pub from: usize,
    pub level: usize,
    pub span: usize,
}

impl SkipListWindow {
    /// The head is as high as the highest tower.
    pub fn levels(&self) -> usize {
        self.towers.first().map_or(1, |head| head.spans.len())
    }

    pub fn is_searching(&self) -> bool {
        matches!(
            self.spot.activity,
            Activity::Searching | Activity::Overshooting | Activity::Arrived
        )
    }

    /// The position of the last tower before the spot that reaches the spot's level.
    pub fn position_before(&self) -> Option<usize> {
        let is_before = |tower: &&Tower| {
            tower.position < self.spot.position && tower.spans.len() > self.spot.level
        };
        self.towers.iter().rfind(is_before).map(|tower| tower.position)
    }

    /// Where the link from the spot leads.
    pub fn next_position(&self) -> Option<usize> {
        let tower = self.towers.iter().find(|tower| tower.position == self.spot.position)?;
        Some(tower.position + (*tower.spans.get(self.spot.level)?)? as usize)
    }

    pub fn owned_bytes(&self) -> usize {
        let towers =
            self.towers.iter().map(|tower| size_of_val(tower) + size_of_val(&*tower.spans));
        towers.sum::<usize>() + size_of_val(&*self.path)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    pub member: Label,
    pub score: f64,
}

/// What a search is heading for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Entry(Scored),
    Rank(usize),
    Score { score: f64, past: bool },
    Member { member: Label, past: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub enum SkipListEvent {
    Began {
        goal: Goal,
        levels: usize,
    },
    Advanced {
        to: Scored,
        level: usize,
        span: usize,
        passed: usize,
    },
    /// The next tower on this level is not before the goal, or there is none.
    Stopped {
        /// `None` at the head.
        at: Option<Label>,
        next: Option<Scored>,
        level: usize,
        passed: usize,
    },
    Ranked {
        member: Label,
        len: usize,
        spans: Vec<usize>,
    },
    /// A range starts at the tail, or else at the head, with no search.
    StartedAtEnd {
        tail: Option<Label>,
    },
    /// One pointer write. `before` is `None` for the head, and `after` for the end of the level.
    Relinked {
        pointer: Pointer,
        level: usize,
        before: Option<Label>,
        node: Label,
        after: Option<Label>,
    },
    Read {
        entry: Scored,
        rank: usize,
        backwards: bool,
    },
    Linked {
        entry: Scored,
        rank: usize,
    },
    /// The coin came up heads, and the tower is now this high.
    Raised {
        member: Label,
        height: usize,
    },
    /// A count of ranks `from..to`, as the difference of two searches.
    Counted {
        from: usize,
        to: usize,
    },
    /// The coin came up tails.
    Settled {
        member: Label,
        rank: usize,
        height: usize,
    },
    Rescored {
        entry: Scored,
        old: f64,
    },
    Unlinked {
        entry: Scored,
        height: usize,
    },
}
