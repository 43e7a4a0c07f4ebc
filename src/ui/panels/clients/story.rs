//! From records to beats. A command, what it changed and what came of it are one beat.

use std::sync::Arc;

use super::lanes::Lane;
use crate::narration::steps::clients::client_name;
use crate::trace::Label;
use crate::trace::clients::{
    Act, Answer, ConnectionDeed, Deed, Glimpse, Order, Party, PubSubDeed, Record, Shared,
    TrackingDeed, TransactionDeed, WaitDeed, WatchDeed,
};
use crate::ui::theme::Tone;
use crate::words::{Message, msg};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replies {
    OwnRow,
    SameRow,
}

pub struct Beat {
    /// Of its first record. A queued command keeps its serial when it runs, and so glides there.
    pub serial: u64,
    pub turn: u64,
    /// Whose command began the turn.
    pub speaker: Option<u64>,
    pub client: Option<Party>,
    pub kind: Kind,
    /// What its key holds afterwards, if that is new.
    pub holds: Option<Glimpse>,
    pub remarks: Vec<Remark>,
    /// Every client that it affected, as each was afterwards.
    pub parties: Vec<Party>,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Order {
        order: Order,
        answer: Option<Answer>,
        is_open: bool,
    },
    Reply {
        from: Option<Shared>,
        to_words: Option<Label>,
        answer: Answer,
    },
    Queued {
        words: Label,
        place: usize,
        is_dropped: bool,
    },
    Copy {
        channel: Shared,
        message: Label,
    },
    /// Of this key and `others` more, or with no key, of everything.
    Invalidation {
        key: Option<Shared>,
        others: usize,
    },
    Changed {
        key: Shared,
    },
    /// Across all the lanes.
    Banner(Message),
    RemarksOnly,
}

/// A few words beside a lane.
#[derive(Clone)]
pub struct Remark {
    pub lane: Lane,
    pub words: Message,
    pub tone: Tone,
}

impl Beat {
    pub fn shared(&self) -> Option<Shared> {
        match self.kind {
            Kind::Order { order, .. } => order.target.map(|(shared, _)| shared),
            Kind::Reply { from, .. } | Kind::Invalidation { key: from, .. } => from,
            Kind::Copy { channel: shared, .. } | Kind::Changed { key: shared } => Some(shared),
            Kind::Queued { .. } | Kind::Banner(_) | Kind::RemarksOnly => None,
        }
    }

    fn is_by(&self, record: &Record) -> bool {
        self.client.map(|party| party.id) == record.client.map(|party| party.id)
    }
}

struct Story {
    beats: Vec<Beat>,
    replies: Replies,
    /// Why a wait ended, to be written beside the reply that follows.
    pending: Option<Remark>,
}

pub fn beats(records: &[Arc<Record>], replies: Replies) -> Vec<Beat> {
    let mut story = Story { beats: Vec::new(), replies, pending: None };
    for record in records {
        story.read(record);
        if let Some(latest) = story.beats.last_mut() {
            latest.parties.extend(record.client);
        }
    }
    story.beats
}

impl Story {
    fn read(&mut self, record: &Record) {
        match record.act {
            Act::Sent(order) => self.sent(record, order),
            Act::Replied { from, answer } => self.replied(record, from, answer),
            Act::Changed { key, holds } => {
                let cause = self.beats.iter_mut().rev().take_while(|beat| beat.turn == record.turn);
                let cause = cause.filter(|beat| beat.is_by(record) && beat.holds.is_none());
                match cause.take(1).find(|beat| beat.shared() == Some(key)) {
                    Some(beat) => beat.holds = Some(holds),
                    None => self.begin(record, Kind::Changed { key }).holds = Some(holds),
                }
            }
            Act::Outdated { .. } => self.remark(record, msg!("clients-outdated"), Tone::Bad),
            Act::Did(deed) => self.did(record, deed),
            Act::MoreCopies(count) => {
                self.begin(record, Kind::Banner(msg!("clients-more-copies", count = count)));
            }
            Act::Unrecorded(count) => {
                self.begin(record, Kind::Banner(msg!("clients-unrecorded", count = count)));
            }
            Act::Left => self.remark_alone(record, msg!("clients-left"), Tone::Faint),
        }
    }

    fn begin(&mut self, record: &Record, kind: Kind) -> &mut Beat {
        let Record { serial, turn, client, .. } = *record;
        let same_turn = self.beats.last().filter(|latest| latest.turn == turn);
        let speaker = same_turn.map_or(client.map(|party| party.id), |latest| latest.speaker);
        let (index, remarks, parties) = (self.beats.len(), Vec::new(), Vec::new());
        self.beats.push(Beat {
            serial,
            turn,
            speaker,
            client,
            kind,
            holds: None,
            remarks,
            parties,
        });
        &mut self.beats[index]
    }

    fn sent(&mut self, record: &Record, order: Order) {
        let was_it = |beat: &Beat| match beat.kind {
            Kind::Queued { place, is_dropped: false, .. } => {
                beat.is_by(record) && order.place == Some(place)
            }
            _ => false,
        };
        let queued = self.beats.iter().rposition(was_it).map(|index| self.beats.remove(index));
        let beat = self.begin(record, Kind::Order { order, answer: None, is_open: true });
        beat.serial = queued.map_or(record.serial, |queued| queued.serial);
    }

    fn replied(&mut self, record: &Record, from: Option<Shared>, answer: Answer) {
        let (pending, mut to_words) = (self.pending.take(), None);
        let asked = self.beats.iter().rposition(|beat| {
            let is_open = matches!(beat.kind, Kind::Order { is_open: true, .. });
            is_open && beat.is_by(record) && beat.turn == record.turn
        });
        let is_latest = asked.is_some_and(|index| index + 1 == self.beats.len());
        if let Some(Kind::Order { order, answer: own, is_open }) =
            asked.map(|index| &mut self.beats[index].kind)
        {
            (*is_open, to_words) = (false, Some(order.words));
            let shares_row = match from {
                // What EXEC runs is answered only when EXEC is.
                _ if order.place.is_some() => true,
                Some(_) => self.replies == Replies::SameRow,
                None => is_latest,
            };
            if shares_row {
                return *own = Some(answer);
            }
        }
        if answer != Answer::Accepted {
            self.begin(record, Kind::Reply { from, to_words, answer }).remarks.extend(pending);
        }
    }

    fn did(&mut self, record: &Record, deed: Deed) {
        let Some(party) = record.client else { return };
        let beside = |lane, words, tone| Remark { lane, words, tone };
        match deed {
            Deed::Transaction(deed) => self.transaction(record, deed),
            Deed::Tracking(deed) => self.tracking(record, deed),
            Deed::Watch(WatchDeed::Dirtied(_)) => {
                self.remark(record, msg!("clients-watch-broken"), Tone::Bad)
            }
            Deed::Watch(WatchDeed::Overwrote { key, unread }) => {
                let lane = Lane::Shared(Shared::Key { database: party.database, key });
                let words = msg!("clients-unread", value = unread, client = client_name(&party));
                self.add(record, beside(lane, words, Tone::Bad));
            }
            Deed::PubSub(PubSubDeed::Heard { channel, pattern, message }) => {
                let beat =
                    self.begin(record, Kind::Copy { channel: Shared::Channel(channel), message });
                beat.remarks.extend(pattern.map(|pattern| {
                    let words = msg!("clients-by-pattern", pattern = pattern);
                    beside(Lane::Client(party.id), words, Tone::Note)
                }));
            }
            Deed::PubSub(PubSubDeed::Published { channel, receivers: 0 }) => {
                let lane = Lane::Shared(Shared::Channel(channel));
                self.add(record, beside(lane, msg!("clients-lost"), Tone::Bad));
            }
            Deed::Wait(WaitDeed::Blocked { .. }) => {
                self.remark(record, msg!("clients-no-reply"), Tone::Note)
            }
            Deed::Wait(WaitDeed::Woken { .. }) => {
                self.pending =
                    Some(beside(Lane::Client(party.id), msg!("clients-served"), Tone::Good));
            }
            Deed::Wait(WaitDeed::GaveUp { timed_out: true }) => {
                self.pending =
                    Some(beside(Lane::Client(party.id), msg!("clients-timed-out"), Tone::Bad));
            }
            Deed::Connection(ConnectionDeed::CutOff) => {
                self.remark_alone(record, msg!("clients-cut-off"), Tone::Bad)
            }
            Deed::Connection(ConnectionDeed::Reset) => self.drop_queue(record),
            Deed::Watch(_) | Deed::PubSub(_) | Deed::Wait(_) | Deed::Connection(_) => {}
        }
    }

    fn transaction(&mut self, record: &Record, deed: TransactionDeed) {
        use TransactionDeed::*;
        match deed {
            Queued { command, place } => {
                self.begin(record, Kind::Queued { words: command, place, is_dropped: false });
            }
            AbortedByError | AbortedByWatch { .. } => {
                self.drop_queue(record);
                self.remark(record, msg!("clients-nothing-ran"), Tone::Bad);
            }
            Discarded { .. } => self.drop_queue(record),
            Began | Doomed | Running { .. } | Failed { .. } | Committed { .. } => {}
        }
    }

    fn tracking(&mut self, record: &Record, deed: TrackingDeed) {
        let of = |database, key, others| Kind::Invalidation {
            key: Some(Shared::Key { database, key }),
            others,
        };
        let kind = match deed {
            TrackingDeed::Invalidated { database, key, .. } => of(database, key, 0),
            TrackingDeed::Broadcast { database, key, others } => of(database, key, others),
            TrackingDeed::Flushed => Kind::Invalidation { key: None, others: 0 },
            TrackingDeed::Noted { key } => {
                let database = record.client.map_or(0, |party| party.database);
                let lane = Lane::Shared(Shared::Key { database, key });
                return self
                    .add(record, Remark { lane, words: msg!("clients-noted"), tone: Tone::Note });
            }
            TrackingDeed::Unreachable => {
                return self.remark_alone(record, msg!("clients-not-told"), Tone::Bad);
            }
            TrackingDeed::Began | TrackingDeed::BeganBroadcast | TrackingDeed::Ended => return,
        };
        self.begin(record, kind);
    }

    fn drop_queue(&mut self, record: &Record) {
        for beat in self.beats.iter_mut().filter(|beat| beat.is_by(record)) {
            if let Kind::Queued { is_dropped, .. } = &mut beat.kind {
                *is_dropped = true;
            }
        }
    }

    /// Beside the record's client, in the row of whatever caused it.
    fn remark(&mut self, record: &Record, words: Message, tone: Tone) {
        if let Some(party) = record.client {
            self.add(record, Remark { lane: Lane::Client(party.id), words, tone });
        }
    }

    fn remark_alone(&mut self, record: &Record, words: Message, tone: Tone) {
        self.begin(record, Kind::RemarksOnly);
        self.remark(record, words, tone);
    }

    /// A lane has room for one remark in a row, and the first says the most.
    fn add(&mut self, record: &Record, remark: Remark) {
        match self.beats.last_mut().filter(|latest| latest.turn == record.turn) {
            Some(latest) if latest.remarks.iter().any(|other| other.lane == remark.lane) => {}
            Some(latest) => latest.remarks.push(remark),
            None => self.begin(record, Kind::RemarksOnly).remarks.push(remark),
        }
    }
}
