//! Taking over an entry that another consumer has left pending.
//!
//! Nothing says that a consumer has crashed. All that a group knows is how long ago each entry was
//! delivered. A claim resets that time, so of two consumers that claim at once, only one succeeds.

use super::{Reader, Spelling, Stream, StreamId, id_bytes};
use crate::engine::Reply;
use crate::structures::stream_log::Onlooker;
use crate::trace::stream::GroupAction;
use crate::trace::{Label, Timestamp, Tracer};

#[derive(Clone, Copy, Debug)]
pub struct Claim<'a> {
    pub by: Reader<'a>,
    pub least_idle_ms: i64,
    /// What the entry's time of delivery becomes.
    pub delivered_at: Timestamp,
    /// What its count of deliveries becomes, if not one more.
    pub deliveries: Option<i64>,
    /// It also takes an entry that is not pending.
    pub is_forced: bool,
    /// Only the ID is sent, which does not count as a delivery.
    pub is_id_only: bool,
}

pub enum Claimed {
    Taken(Reply),
    /// The entry was pending, but has been deleted from the log.
    Vanished,
    Left,
}

impl<'a> Claim<'a> {
    pub fn new(by: Reader<'a>, least_idle_ms: i64) -> Self {
        let delivered_at = by.now;
        Self {
            by,
            least_idle_ms,
            delivered_at,
            deliveries: None,
            is_forced: false,
            is_id_only: false,
        }
    }
}

impl Stream {
    /// The consumer must have been greeted.
    pub fn claim(&mut self, id: StreamId, claim: Claim, tracer: &Tracer) -> Claimed {
        let Claim { by, least_idle_ms: least_ms, .. } = claim;
        let earlier = self.group(by.group).and_then(|group| group.delivery(id)).cloned();
        let idle_ms = earlier.as_ref().map_or(0, |earlier| earlier.idle_ms(by.now));
        let entry = match (self.log.find(id, Onlooker::counting(tracer)), &earlier) {
            (None, Some(_)) => {
                self.groups.change(by.group, |group| group.release(id));
                self.report(by.group, Some(id), tracer, || GroupAction::Vanished { id });
                return Claimed::Vanished;
            }
            (Some(_), Some(earlier)) if idle_ms < least_ms => {
                let consumer = earlier.consumer.label();
                let too_fresh = || GroupAction::TooFresh { id, consumer, idle_ms, least_ms };
                self.report(by.group, Some(id), tracer, too_fresh);
                return Claimed::Left;
            }
            (Some(entry), _) if earlier.is_some() || claim.is_forced => entry,
            _ => {
                self.report(by.group, Some(id), tracer, || GroupAction::NotPending { id });
                return Claimed::Left;
            }
        };
        let so_far = earlier.as_ref().map_or(1, |earlier| earlier.count);
        let deliveries =
            claim.deliveries.unwrap_or(so_far.wrapping_add((!claim.is_id_only).into()));
        self.groups
            .change(by.group, |group| group.hand_over(id, by, claim.delivered_at, deliveries));
        self.report(by.group, Some(id), tracer, || {
            let (from, to) = (earlier.map(|it| it.consumer.label()), Label::new(by.consumer));
            GroupAction::Claimed { id, from, to, idle_ms, deliveries }
        });
        Claimed::Taken(match claim.is_id_only {
            true => Reply::Bulk(id_bytes(id)),
            false => Spelling::default().reply(&entry),
        })
    }
}
