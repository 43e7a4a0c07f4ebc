//! The story of a command that named one key: its bucket, its recency and its deadline.

use super::table_actions;
use crate::trace::expiry::{DeadlinesEvent, HeapEvent};
use crate::trace::keyspace::KeyEvent;
use crate::trace::order::OrderEvent;
use crate::trace::table::{Role, TableAction};
use crate::trace::{Event, Film, Label, Reason, Timestamp, Trace};
use crate::words::text::{duration, name, plural};

/// What happened to the one key that a command named.
#[derive(Default)]
struct Story {
    bucket: usize,
    compared: usize,
    found: bool,
    linked: bool,
    stored: bool,
    order: Option<String>,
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
        trace.events().for_each(|event| story.learn(subject, event));
        story
    }

    fn learn(&mut self, subject: Label, event: &Event) {
        match *event {
            Event::Key(KeyEvent::Stored { key, .. }) if key == subject => self.stored = true,
            Event::Order(ref order) => {
                let clause = match *order {
                    OrderEvent::PushedFront { .. } => "heads the LRU list".to_owned(),
                    OrderEvent::MovedToFront { .. } => {
                        "moved to the head of the LRU list".to_owned()
                    }
                    OrderEvent::AlreadyFront { .. } => {
                        "stays at the head of the LRU list".to_owned()
                    }
                    OrderEvent::Counted { uses, .. } => format!("now has {}", plural(uses, "use")),
                    OrderEvent::Stamped { .. } => "had its idle clock reset".to_owned(),
                    OrderEvent::CounterRolled { to, .. } => format!("has an LFU counter of {to}"),
                    _ => return,
                };
                self.order = Some(clause);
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

    fn ttl_clause(&self, now: Timestamp) -> Option<String> {
        let Some(deadline) = self.deadline else {
            let stale = if self.went_stale { ", leaving a stale record in the heap" } else { "" };
            return (self.went_stale || self.lost_deadline).then(|| format!("lost its TTL{stale}"));
        };
        let place = match (self.rose, self.at_top) {
            _ if !self.in_heap => String::new(),
            (0, true) => "; its record is the top of the heap".to_owned(),
            (0, false) => "; its record stays at the bottom of the heap".to_owned(),
            (levels, true) => {
                format!("; its record rose {} to the top of the heap", plural(levels, "level"))
            }
            (levels, false) => format!("; its record rose {} in the heap", plural(levels, "level")),
        };
        let stale = if self.went_stale { ", and the old one is stale" } else { "" };
        Some(format!("expires in {}{place}{stale}", duration(deadline.ms_since(now))))
    }
}

/// Where the key went, if that is not where the command began.
fn other_database(trace: &Trace) -> Option<String> {
    let (first, last) = (trace.steps.iter().find_map(|step| step.subject)?, trace.subject?);
    (first.database != last.database).then(|| format!(" of database {}", last.database))
}

pub fn tell(film: &Film, is_brief: bool, was_refused: bool) -> Option<String> {
    let (trace, now) = (&film.trace, film.after.now);
    let subject = trace.subject?.key;
    let (story, key) = (Story::of(subject, trace), name(&subject));
    let left =
        trace.departures.iter().find(|departure| departure.key == subject).map(|left| left.reason);
    let bucket = story.bucket;
    let opening = match left {
        _ if story.linked => {
            format!("is new in bucket {bucket}{}", other_database(trace).unwrap_or_default())
        }
        Some(Reason::Deleted) if story.went_stale => {
            return Some(format!(
                "{key} was unlinked from bucket {bucket}, leaving a stale record in the heap"
            ));
        }
        Some(Reason::Deleted) => {
            return Some(format!("{key} was unlinked from bucket {bucket}, and its memory freed"));
        }
        Some(_) => return None,
        None if !story.found => {
            return Some(format!("{key} is not in bucket {bucket}, so it does not exist"));
        }
        None if was_refused => {
            let (kind, _) = trace.subject?.holds?;
            return Some(format!("{key} holds a {kind}, which the refused command left as it was"));
        }
        None if trace.omitted > 0 => {
            return Some(format!(
                "The work on {key} took {}",
                plural(trace.steps.len() as u64 + trace.omitted, "step")
            ));
        }
        None if story.stored => format!("was changed in bucket {bucket}"),
        None => match story.ttl_clause(now) {
            Some(ttl) => return Some(format!("{key} {ttl}")),
            None => format!(
                "was found in bucket {bucket} after {}",
                plural(story.compared, "comparison")
            ),
        },
    };
    Some(match story.ttl_clause(now).or(story.order) {
        _ if is_brief => format!("{key} {opening}"),
        Some(more) => format!("{key} {opening} and {more}"),
        None if story.linked || story.stored => format!("{key} {opening}"),
        None => format!("{key} {opening}; its place in the eviction order did not change"),
    })
}
