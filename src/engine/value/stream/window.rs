//! The stream's description of itself: that of its log, with its groups.

use super::{Group, Groups, Stream, StreamId};
use crate::structures::radix_tree::Direction::{Backward, Forward};
use crate::structures::stream_log::{Frame, Onlooker, StreamLog};
use crate::trace::stream::{GroupAction, GroupEvent, GroupWindow, PendingWindow, StreamWindow};
use crate::trace::{Label, Tracer};

/// Each takes a few rows, so a tall screen has room for no more.
const GROUPS_SHOWN: usize = 4;
const CONSUMERS_SHOWN: usize = 6;
/// The oldest pending entries, the newest, and those on each side of the focus.
const PENDING_SHOWN: usize = 6;

impl Stream {
    #[inline(always)]
    pub(super) fn report(
        &self,
        group: &[u8],
        focus: Option<StreamId>,
        tracer: &Tracer,
        action: impl FnOnce() -> GroupAction,
    ) {
        tracer.step(|| {
            let event = GroupEvent { group: Label::new(group), action: action() };
            (event, self.groups.window(&self.log, focus, Some(group)))
        });
    }
}

impl Frame for Groups {
    fn frame(&self, log: &StreamLog, focus: Option<StreamId>) -> StreamWindow {
        self.window(log, focus, None)
    }
}

impl Groups {
    pub(super) fn onlooker<'a>(&'a self, tracer: &'a Tracer) -> Onlooker<'a> {
        Onlooker { tracer, owner: Some(self) }
    }

    /// It has the first groups, and the one that is `acting`.
    pub(super) fn window(
        &self,
        log: &StreamLog,
        focus: Option<StreamId>,
        acting: Option<&[u8]>,
    ) -> StreamWindow {
        let first = self.iter().take(GROUPS_SHOWN).map(|(name, group)| (&**name, group));
        let mut shown: Vec<(&[u8], &Group)> = first.collect();
        let unshown = acting.filter(|acting| shown.iter().all(|(name, _)| name != acting));
        shown.extend(unshown.and_then(|name| Some((name, self.get(name)?))));
        let cursors: Vec<_> = shown.iter().map(|(_, group)| group.cursor).collect();
        StreamWindow {
            group_count: self.iter().len(),
            groups: shown
                .iter()
                .map(|(name, group)| group_window(name, group, log, focus))
                .collect(),
            ..log.window(focus, &cursors)
        }
    }
}

fn group_window(
    name: &[u8],
    group: &Group,
    log: &StreamLog,
    focus: Option<StreamId>,
) -> GroupWindow {
    let near_focus = focus.into_iter().flat_map(|id| [(id, Backward), (id, Forward)]);
    let runs = [(StreamId::MIN, Forward), (StreamId::MAX, Backward)].into_iter().chain(near_focus);
    let mut pending: Vec<_> =
        runs.flat_map(|(id, to)| group.pending_from(id, to).take(PENDING_SHOWN)).collect();
    pending.sort_unstable_by_key(|(id, _)| *id);
    pending.dedup_by_key(|(id, _)| *id);
    let pending = pending.into_iter().map(|(id, delivery)| PendingWindow {
        id,
        consumer: delivery.consumer.label(),
        delivered_at: delivery.at,
        deliveries: delivery.count,
    });
    let mut consumers: Vec<_> = group.consumers().take(CONSUMERS_SHOWN).collect();
    let owner = focus.and_then(|id| Some(&group.delivery(id)?.consumer));
    let unshown = owner.filter(|owner| consumers.iter().all(|(name, _)| name != owner));
    consumers.extend(unshown.and_then(|name| Some((name, group.consumer(name)?))));
    GroupWindow {
        name: Label::new(name),
        cursor: group.cursor,
        lag: group.lag(log),
        pending_count: group.pending_count(),
        pending: pending.collect(),
        consumer_count: group.consumers().len(),
        consumers: consumers
            .iter()
            .map(|(name, own)| (name.label(), own.pending_count()))
            .collect(),
    }
}
