//! What a command did to the elements inside one value.

use super::{NAMED, main_events, table_actions};
use crate::trace::intset::IntsetEvent;
use crate::trace::listpack::ListpackEvent;
use crate::trace::probing::ProbingEvent;
use crate::trace::quicklist::QuicklistEvent;
use crate::trace::skip_list::SkipListEvent;
use crate::trace::table::{Role, TableAction, TableEvent};
use crate::trace::{Event, Trace};
use crate::words::{Argument, Message, list, msg, ungrouped};

/// One step's change to a run of elements.
struct Change {
    is_write: bool,
    first: Argument,
    count: usize,
}

impl Change {
    /// A sorted set's dict only repeats what its skip list does.
    fn of(event: &Event, counts_table: bool) -> Option<Self> {
        let written = |first: Argument| Some(Self { is_write: true, first, count: 1 });
        let removed = |first: Argument, count| Some(Self { is_write: false, first, count });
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
                written(element.into())
            }
            Event::SkipList(SkipListEvent::Rescored { entry, .. }) => written(entry.member.into()),
            Event::Intset(IntsetEvent::Inserted { number, .. }) => written(ungrouped(number)),
            Event::Listpack(ListpackEvent::Removed { first, items: count, .. })
            | Event::Quicklist(
                QuicklistEvent::Removed { first, count, .. }
                | QuicklistEvent::NodeDropped { first, count, .. },
            ) => removed(first.into(), *count),
            Event::Probing(ProbingEvent::Buried { field, .. }) => removed(field.into(), 1),
            Event::SkipList(SkipListEvent::Unlinked { entry, .. }) => {
                removed(entry.member.into(), 1)
            }
            Event::Intset(IntsetEvent::Removed { number, .. }) => removed(ungrouped(number), 1),
            Event::Table(TableEvent { role: Role::Value, action }) if counts_table => {
                match action {
                    TableAction::Linked { key, .. } => written(key.into()),
                    TableAction::Unlinked { key, .. } => removed(key.into(), 1),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// All the changes, if they took several steps, of which a headline tells only the last.
pub fn tally(trace: &Trace) -> Option<Message> {
    let key = trace.subject?.key;
    let counts_table = !main_events(trace).any(|event| matches!(event, Event::SkipList(_)));
    let changes = main_events(trace).filter_map(|event| Change::of(event, counts_table));
    let (written, removed): (Vec<_>, Vec<_>) = changes.partition(|change| change.is_write);
    // A member that moves is removed and then written, so only the writes count.
    Some(match written.is_empty() {
        true => msg!("summary-removed", elements = named_or_counted(removed)?, key = key),
        false => msg!("summary-written", elements = named_or_counted(written)?, key = key),
    })
}

/// `None` unless there are several.
fn named_or_counted(changes: Vec<Change>) -> Option<Argument> {
    let count: usize = changes.iter().map(|change| change.count).sum();
    match changes.len() {
        0 | 1 => None,
        ..=NAMED if count == changes.len() => Some(list(changes.into_iter().map(|one| one.first))),
        _ => Some(msg!("summary-elements", count = count).into()),
    }
}

/// The last lookup in a value that is a chained table. Its steps are the keyspace's own, so none
/// of them is a headline.
pub fn in_table(trace: &Trace) -> Option<Message> {
    let key = trace.subject?.key;
    let (mut bucket, mut compared, mut told) = (0, 0_usize, None);
    for action in table_actions(trace, Role::Value) {
        told = Some(match *action {
            TableAction::Hashed { hash, size, .. } => {
                (bucket, compared) = (hash as usize % size, 0);
                continue;
            }
            TableAction::Compared { equal: false, .. } => {
                compared += 1;
                continue;
            }
            TableAction::Compared { key: element, .. } => {
                let compared = compared + 1;
                msg!(
                    "summary-element-found",
                    element = element,
                    bucket = bucket,
                    key = key,
                    compared = compared
                )
            }
            TableAction::Missing { key: element, bucket, .. } => {
                msg!("summary-element-missing", element = element, bucket = bucket, key = key)
            }
            TableAction::Linked { key: element, bucket, .. } => {
                msg!("summary-element-new", element = element, bucket = bucket, key = key)
            }
            TableAction::Unlinked { key: element, bucket } => {
                msg!("summary-element-unlinked", element = element, bucket = bucket, key = key)
            }
            _ => continue,
        });
    }
    told
}
