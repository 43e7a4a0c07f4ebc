//! What a command did to the elements inside one value.

use super::{NAMED, table_actions};
use crate::trace::intset::IntsetEvent;
use crate::trace::listpack::ListpackEvent;
use crate::trace::probing::ProbingEvent;
use crate::trace::quicklist::QuicklistEvent;
use crate::trace::skip_list::SkipListEvent;
use crate::trace::table::{Role, TableAction, TableEvent};
use crate::trace::{Event, Trace};
use crate::words::text::{listing, name, number, plural};

/// One step's change to a run of elements.
struct Change {
    is_write: bool,
    first: String,
    count: usize,
}

impl Change {
    /// A sorted set's dict only repeats what its skip list does.
    fn of(event: &Event, counts_table: bool) -> Option<Self> {
        let written = |first: String| Some(Self { is_write: true, first, count: 1 });
        let removed = |first: String, count| Some(Self { is_write: false, first, count });
        match event {
            Event::Listpack(
                ListpackEvent::Inserted { element, .. }
                | ListpackEvent::Replaced { new: element, .. },
            )
            | Event::Quicklist(
                QuicklistEvent::Inserted { element, .. }
                | QuicklistEvent::NodeAdded { element, .. },
            )
            | Event::Probing(
                ProbingEvent::Placed { field: element, .. }
                | ProbingEvent::Overwritten { field: element, .. },
            )
            | Event::SkipList(SkipListEvent::Settled { member: element, .. }) => {
                written(name(element))
            }
            Event::SkipList(SkipListEvent::Rescored { entry, .. }) => written(name(&entry.member)),
            Event::Intset(IntsetEvent::Inserted { number, .. }) => written(number.to_string()),
            Event::Listpack(ListpackEvent::Removed { first, items: count, .. })
            | Event::Quicklist(
                QuicklistEvent::Removed { first, count, .. }
                | QuicklistEvent::NodeDropped { first, count, .. },
            ) => removed(name(first), *count),
            Event::Probing(ProbingEvent::Buried { field, .. }) => removed(name(field), 1),
            Event::SkipList(SkipListEvent::Unlinked { entry, .. }) => {
                removed(name(&entry.member), 1)
            }
            Event::Intset(IntsetEvent::Removed { number, .. }) => removed(number.to_string(), 1),
            Event::Table(TableEvent { role: Role::Value, action }) if counts_table => {
                match action {
                    TableAction::Linked { key, .. } => written(name(key)),
                    TableAction::Unlinked { key, .. } => removed(name(key), 1),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// `3 elements went into jobs`, if that took several steps, of which a headline tells only the last.
pub fn tally(trace: &Trace) -> Option<String> {
    let key = name(&trace.subject?.key);
    let counts_table = !trace.events().any(|event| matches!(event, Event::SkipList(_)));
    let changes = trace.events().filter_map(|event| Change::of(event, counts_table));
    let (written, removed): (Vec<_>, Vec<_>) = changes.partition(|change| change.is_write);
    // A member that moves is removed and then written, so only the writes count.
    let (changes, verb) = match written.is_empty() {
        true => (removed, "were removed from"),
        false => (written, "were written to"),
    };
    let count: usize = changes.iter().map(|change| change.count).sum();
    let what = match count == changes.len() && count <= NAMED {
        true => listing(&Vec::from_iter(changes.iter().map(|change| change.first.clone()))),
        false => plural(count, "element"),
    };
    (changes.len() > 1).then(|| format!("{what} {verb} {key}"))
}

/// The last lookup in a value that is a chained table. Its steps are the keyspace's own, so none
/// of them is a headline.
pub fn in_table(trace: &Trace) -> Option<String> {
    let (mut bucket, mut compared, mut told) = (0, 0_usize, None);
    for action in table_actions(trace, Role::Value) {
        told = Some(match *action {
            TableAction::Hashed { hash, size, .. } => {
                (bucket, compared) = (hash as usize % size, 0);
                continue;
            }
            TableAction::Compared { key, equal, .. } => {
                compared += 1;
                let verb = if equal { "was found in" } else { "is not in" };
                (key, verb, bucket, format!(" after {}", plural(compared, "comparison")))
            }
            TableAction::Missing { key, bucket, .. } => (key, "is not in", bucket, String::new()),
            TableAction::Linked { key, bucket, .. } => (key, "is new in", bucket, String::new()),
            TableAction::Unlinked { key, bucket } => {
                (key, "was unlinked from", bucket, String::new())
            }
            _ => continue,
        });
    }
    let ((element, verb, bucket, effort), key) = (told?, name(&trace.subject?.key));
    let (element, bucket) = (name(&element), number(bucket));
    Some(format!("{element} {verb} bucket {bucket} of the table inside {key}{effort}"))
}
