//! From a ledger's lines to what a story says of them.

use crate::engine::ledger::{Change, ChangeKind, Ledger, Line, Lookup, TtlChange, Upheaval};
use crate::trace::Timestamp;
use crate::trace::story::{Address, Chapter, Deed, Doer, End, Life, Occasion, Retiming};

/// A line of any of the ledger's kinds.
#[derive(Clone, Copy)]
pub(super) enum Sighting<'a> {
    Read(&'a Line<Lookup>),
    Change(&'a Line<Change>),
    Upheaval(&'a Line<Upheaval>),
}

impl Sighting<'_> {
    pub fn rank(self) -> (Occasion, u32) {
        match self {
            Self::Read(line) => line.rank(),
            Self::Change(line) => line.rank(),
            Self::Upheaval(line) => line.rank(),
        }
    }

    fn doer(self, ledger: &Ledger) -> Option<Doer> {
        match self {
            Self::Read(line) => ledger.doer(line),
            Self::Change(line) => ledger.doer(line),
            Self::Upheaval(line) => ledger.doer(line),
        }
    }

    /// A chapter of this one deed, which has no number yet.
    pub fn chapter(self, deed: Deed, life: Life, ledger: &Ledger) -> Chapter {
        let (occasion, _) = self.rank();
        let mut chapter = Chapter {
            number: 0,
            deed,
            doer: self.doer(ledger),
            others: Vec::new(),
            has_more_clients: false,
            count: 1,
            began: occasion.at,
            occasion,
            life,
        };
        chapter.began = chapter.at();
        chapter
    }
}

/// What a change did to a key whose life was `before`, and its life afterwards.
pub(super) fn of_change(line: &Line<Change>, before: Life, ledger: &Ledger) -> (Deed, Life) {
    let (change, at) = (&line.what, line.occasion.at);
    let ttl = match (change.ttl, before) {
        (TtlChange::None, _) => Retiming::Untouched,
        (TtlChange::Set, _) => Retiming::Set(change.deadline.ms_since(at)),
        (TtlChange::Dropped, Life::Until(old)) => Retiming::Dropped(Some(old.ms_since(at))),
        (TtlChange::Dropped, _) => Retiming::Dropped(None),
    };
    let deed = match change.kind {
        ChangeKind::Created => Deed::Created(ttl),
        ChangeKind::Wrote => Deed::Wrote(ttl),
        ChangeKind::Retimed => Deed::Retimed(ttl),
        ChangeKind::Arrived => Deed::Arrived(ledger.address(change), ttl),
        ChangeKind::Deleted => Deed::Ended(End::Deleted),
        ChangeKind::Emptied => Deed::Ended(End::Emptied),
        ChangeKind::Moved => Deed::Ended(End::Moved(ledger.address(change))),
        ChangeKind::Expired => Deed::Ended(End::Expired { late_ms: at.ms_since(change.deadline) }),
        ChangeKind::Evicted => Deed::Ended(End::Evicted(ledger.eviction(change))),
    };
    let life = match (deed, change.deadline) {
        (Deed::Ended(_), _) => Life::Absent,
        (_, Timestamp::NEVER) => Life::Endless,
        (_, deadline) => Life::Until(deadline),
    };
    (deed, life)
}

/// How an upheaval ends the keys of a database, if it does.
pub(super) fn end_in(database: u8, upheaval: Upheaval) -> Option<End> {
    match upheaval {
        Upheaval::Flushed(own) => own.is_none_or(|own| own == database).then_some(End::Flushed),
        Upheaval::Swapped(a, b) => (a != b && [a, b].contains(&database))
            .then(|| End::Moved(Some(Address::Database((a + b - database).into())))),
    }
}
