//! The story of a command that named one key: its bucket, its recency and its deadline.

use super::{Detail, Shown, main_events, table_actions};
use crate::trace::expiry::{DeadlinesEvent, HeapEvent};
use crate::trace::keyspace::KeyEvent;
use crate::trace::order::OrderEvent;
use crate::trace::table::{Role, TableAction};
use crate::trace::{Event, Film, Label, Panel, Reason, Timestamp, Trace};
use crate::words::{Message, duration, msg};

/// What happened to the one key that a command named.
#[derive(Default)]
struct Story {
    bucket: usize,
    compared: usize,
    found: bool,
    linked: bool,
    stored: bool,
    /// The catalogue's name for what happened to its place in line, and a count that goes with it.
    order: Option<(&'static str, u32)>,
    deadline: Option<Timestamp>,
    rose: usize,
    at_top: bool,
    in_heap: bool,
    went_stale: bool,
    lost_deadline: bool,
}

impl Story {
    fn of(subject: Label, trace: &Trace) -> Self {
        let mut story = Self::default();
        for action in table_actions(trace, Role::Keyspace) {
            match *action {
                TableAction::Hashed { key, hash, size, .. } if key == subject => {
                    (story.bucket, story.compared) = (hash as usize % size, 0);
                }
                TableAction::Compared { key, equal, .. } if key == subject => {
                    (story.compared, story.found) = (story.compared + 1, equal);
                }
                TableAction::Linked { key, bucket, .. } if key == subject => {
                    (story.linked, story.bucket) = (true, bucket)
                }
                TableAction::KeyMoved { key, to, .. } if key == subject => story.bucket = to,
                _ => {}
            }
        }
        main_events(trace).for_each(|event| story.learn(subject, event));
        story
    }

    /// Forgets what happened in the structures that are not on screen.
    fn within(mut self, shown: Shown) -> Self {
        if !shown.has(Panel::Lru) {
            self.order = Some(("untold", 0));
        }
        if !shown.has(Panel::Heap) {
            self.lost_deadline |= self.went_stale;
            (self.in_heap, self.went_stale) = (false, false);
        }
        self
    }

    fn learn(&mut self, subject: Label, event: &Event) {
        match *event {
            Event::Key(KeyEvent::Stored { key, .. }) if key == subject => self.stored = true,
            Event::Order(ref order) => {
                self.order = Some(match *order {
                    OrderEvent::PushedFront { .. } => ("head", 0),
                    OrderEvent::MovedToFront { .. } => ("moved", 0),
                    OrderEvent::AlreadyFront { .. } => ("stayed", 0),
                    OrderEvent::Counted { uses, .. } => ("counted", uses),
                    OrderEvent::Stamped { .. } => ("stamped", 0),
                    OrderEvent::CounterRolled { to, .. } => ("rolled", to.into()),
                    _ => return,
                });
            }
            Event::Heap(HeapEvent::Pushed { item }) if item.key == subject => {
                (self.deadline, self.in_heap, self.at_top) =
                    (Some(item.deadline), true, item.index == 0);
            }
            Event::Heap(HeapEvent::RoseAbove { item, .. }) if item.key == subject => {
                (self.rose, self.at_top) = (self.rose + 1, item.index == 0);
            }
            Event::Heap(HeapEvent::WentStale { key }) if key == subject => self.went_stale = true,
            Event::Deadlines(DeadlinesEvent::Set { key, deadline }) if key == subject => {
                self.deadline = Some(deadline)
            }
            Event::Deadlines(DeadlinesEvent::Removed { key }) if key == subject => {
                self.lost_deadline = true
            }
            _ => {}
        }
    }

    /// If the key got or lost a TTL.
    fn with_ttl(&self, key: Label, now: Timestamp, shown: Shown) -> Option<Message> {
        let (bucket, levels) = (self.bucket, self.rose);
        let tells_bucket = shown.has(Panel::Buckets);
        let old = if self.went_stale { "stale" } else { "none" };
        let Some(deadline) = self.deadline else {
            return (self.went_stale || self.lost_deadline).then(|| {
                match self.stored && tells_bucket {
                    true => msg!("summary-changed-lost-ttl", key = key, bucket = bucket, old = old),
                    false => msg!("summary-lost-ttl", key = key, old = old),
                }
            });
        };
        let left = duration(deadline.ms_since(now));
        let record = match (self.rose, self.at_top) {
            _ if !self.in_heap => "none",
            (0, true) => "top",
            (0, false) => "bottom",
            (_, true) => "rose-to-top",
            (_, false) => "rose",
        };
        Some(if self.linked && tells_bucket {
            msg!(
                "summary-new-with-ttl",
                key = key,
                bucket = bucket,
                left = left,
                record = record,
                levels = levels
            )
        } else if self.stored && tells_bucket {
            msg!(
                "summary-changed-with-ttl",
                key = key,
                bucket = bucket,
                left = left,
                record = record,
                levels = levels,
                old = old
            )
        } else {
            msg!(
                "summary-got-ttl",
                key = key,
                left = left,
                record = record,
                levels = levels,
                old = old
            )
        })
    }

    fn with_order(&self, key: Label, shown: Shown, detail: Detail) -> Message {
        let Self { bucket, compared, .. } = *self;
        let (order, count) = match detail {
            Detail::Brief if shown.has(Panel::Buckets) => ("untold", 0),
            _ => self.order.unwrap_or(("unchanged", 0)),
        };
        if !shown.has(Panel::Buckets) {
            match order {
                "untold" | "unchanged" if self.linked => msg!("summary-only-new", key = key),
                "untold" | "unchanged" if self.stored => msg!("summary-only-changed", key = key),
                "untold" => msg!("summary-only-found", key = key),
                _ => msg!("summary-order", key = key, order = order, count = count),
            }
        } else if self.linked {
            msg!("summary-new", key = key, bucket = bucket, order = order, count = count)
        } else if self.stored {
            msg!("summary-changed", key = key, bucket = bucket, order = order, count = count)
        } else {
            msg!(
                "summary-found",
                key = key,
                bucket = bucket,
                compared = compared,
                order = order,
                count = count
            )
        }
    }

    /// For a key that is still there.
    fn told(&self, key: Label, now: Timestamp, shown: Shown, detail: Detail) -> Message {
        let is_all_that_happened = !self.linked && !self.stored;
        let has_room = detail == Detail::Full || is_all_that_happened;
        let is_about_order =
            shown.has(Panel::Lru) && !shown.has(Panel::Heap) && self.order.is_some();
        let with_ttl = self.with_ttl(key, now, shown).filter(|_| has_room && !is_about_order);
        with_ttl.unwrap_or_else(|| self.with_order(key, shown, detail))
    }
}

/// Where the key went, if that is not where the command began.
fn other_database(trace: &Trace) -> Option<usize> {
    let (first, last) = (trace.steps.iter().find_map(|step| step.subject)?, trace.subject?);
    (first.database != last.database).then_some(last.database)
}

pub fn tell(film: &Film, shown: Shown, detail: Detail, was_refused: bool) -> Option<Message> {
    let (trace, now) = (&film.trace, film.after.now);
    let key = trace.subject?.key;
    let story = Story::of(key, trace).within(shown);
    let hides_bucket = !shown.has(Panel::Buckets);
    let bucket = story.bucket;
    let left = trace.departures.iter().find(|left| left.key == key).map(|left| left.reason);
    Some(match left {
        _ if story.linked => match other_database(trace) {
            Some(database) => {
                msg!("summary-new-in-database", key = key, bucket = bucket, database = database)
            }
            None => story.told(key, now, shown, detail),
        },
        Some(Reason::Deleted) if hides_bucket => match story.went_stale {
            true => msg!("summary-deleted-stale", key = key),
            false => msg!("summary-deleted", keys = key, count = 1),
        },
        Some(Reason::Deleted) if story.went_stale => {
            msg!("summary-unlinked-stale", key = key, bucket = bucket)
        }
        Some(Reason::Deleted) => msg!("summary-unlinked", key = key, bucket = bucket),
        Some(_) => return None,
        // The lookup may lie past the film's last step.
        None if trace.omitted > 0 => {
            let steps = main_events(trace).count() as u64 + trace.omitted;
            msg!("summary-long-work", key = key, steps = steps)
        }
        None if !story.found && hides_bucket => msg!("summary-only-missing", key = key),
        None if !story.found => msg!("summary-missing", key = key, bucket = bucket),
        None if was_refused => {
            msg!("summary-left-alone", key = key, kind = trace.subject?.holds?.0)
        }
        None => story.told(key, now, shown, detail),
    })
}
