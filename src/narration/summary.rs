//! One sentence for a whole film.

use super::steps::{Prominence, tell};
use super::text::{duration, listing, name, number, plural};
use crate::trace::expiry::{DeadlinesEvent, HeapEvent};
use crate::trace::keyspace::KeyEvent;
use crate::trace::order::OrderEvent;
use crate::trace::table::{ResizeCause, Role, TableAction, TableEvent};
use crate::trace::{Event, Film, Label, Reason, Slot, Take, Timestamp, Window, Work};

/// Keys named in a clause; the rest are counted.
const NAMED: usize = 3;

pub fn summarize(film: &Film, was_refused: bool) -> String {
    let (take, now) = (&film.take, film.after.now);
    let departures = [Reason::Expired, Reason::Evicted].map(|reason| departed(take, reason));
    let resize = resized(film);
    // Those are the bigger news, so the key's own story makes room for them.
    let is_brief = resize.is_some() || departures.iter().any(Option::is_some);
    // The last headline of a film that was cut short is from the middle of the command.
    let least = if take.omitted > 0 { Prominence::Conversion } else { Prominence::Headline };
    let told = take.events().map(|event| tell(event, now)).filter(|told| told.prominence >= least);
    let headline = told.max_by_key(|told| told.prominence);
    let main = match headline {
        Some(told) => Some(told.sentence.trim_end_matches('.').to_owned()),
        None => many_keys(film).or_else(|| one_key(take, now, is_brief)),
    };
    // A resize opens with "the"; any other clause may open with a key, whose case must stay.
    let resize =
        resize.map(|clause| if main.is_some() { clause } else { clause.replacen("the", "The", 1) });
    let clauses: Vec<String> = [main, resize].into_iter().chain(departures).flatten().collect();
    match (take.events().next_back(), take.cost.of(Work::Visited)) {
        _ if !clauses.is_empty() => format!("{}.", clauses.join("; ")),
        (Some(last), _) => tell(last, now).sentence,
        (None, 0) if was_refused => {
            "The command was refused before it reached any structure.".to_owned()
        }
        (None, 0) => "No structure had to move.".to_owned(),
        (None, visited) => format!("It walked the whole table: {}.", plural(visited, "key")),
    }
}

/// `a and b expired`, `a, b, c and 40 more were evicted`.
pub fn departed(take: &Take, reason: Reason) -> Option<String> {
    let count = Some(take.departed(reason)).filter(|&count| count > 0)?;
    let known = take.departures.iter().filter(|departure| departure.reason == reason);
    let mut names: Vec<String> = known.take(NAMED).map(|departure| name(&departure.key)).collect();
    match count - names.len() as u64 {
        0 => {}
        _ if names.is_empty() => names.push(plural(count, "key")),
        more => names.push(format!("{} more", number(more))),
    }
    Some(format!("{} {}", listing(&names), departure_verb(reason, count)))
}

pub fn departure_verb(reason: Reason, count: u64) -> &'static str {
    match (reason, count) {
        (Reason::Expired, _) => "expired",
        (Reason::Evicted, 1) => "was evicted",
        (Reason::Evicted, _) => "were evicted",
        (Reason::Deleted, 1) => "was deleted",
        (Reason::Deleted, _) => "were deleted",
    }
}

fn keyspace_actions(take: &Take) -> impl DoubleEndedIterator<Item = &TableAction> {
    take.events().filter_map(|event| match event {
        Event::Table(TableEvent { role: Role::Keyspace, action }) => Some(action),
        _ => None,
    })
}

fn many_keys(film: &Film) -> Option<String> {
    let mut subjects = film.take.steps.iter().filter_map(|step| Some(step.subject?.key));
    let first = subjects.next()?;
    if subjects.all(|key| key == first) && film.take.subject.is_none_or(|last| last.key == first) {
        return None;
    }
    let (before, after) = (film.before.memory()?.keys, film.after.memory()?.keys);
    let compared = plural(film.take.cost.of(Work::Compared), "comparison");
    let deleted = departed(&film.take, Reason::Deleted);
    Some(deleted.unwrap_or_else(|| match before == after {
        true => format!("Looking up several keys took {compared}"),
        false => format!(
            "The keyspace went from {} to {}, with {compared}",
            number(before),
            plural(after, "key")
        ),
    }))
}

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
    fn of(subject: Label, take: &Take) -> Self {
        let mut story = Self::default();
        for action in keyspace_actions(take) {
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
        take.events().for_each(|event| story.learn(subject, event));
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

fn one_key(take: &Take, now: Timestamp, is_brief: bool) -> Option<String> {
    let subject = take.subject?.key;
    let (story, key) = (Story::of(subject, take), name(&subject));
    let left =
        take.departures.iter().find(|departure| departure.key == subject).map(|left| left.reason);
    let bucket = story.bucket;
    let opening = match left {
        _ if story.linked => format!("is new in bucket {bucket}"),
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
        None if take.omitted > 0 => {
            return Some(format!(
                "The work on {key} took {}",
                plural(take.steps.len() as u64 + take.omitted, "step")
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

fn resized(film: &Film) -> Option<String> {
    let table_of = |window: Option<&Window>| match window {
        Some(Window::Table(table)) => {
            Some((table.current.size, table.old.as_ref().map(|(old, _)| old.keys)))
        }
        _ => None,
    };
    let (from, was_left) = table_of(film.before.window(Slot::Buckets))?;
    let (to, left) = table_of(film.after.window(Slot::Buckets))?;
    let moved = plural(film.take.cost.of(Work::Moved), "key");
    let cause = keyspace_actions(&film.take).find_map(|action| match action {
        TableAction::ResizeBegan { cause, .. } => Some(*cause),
        _ => None,
    });
    let verb = if to > from { "grew" } else { "shrank" };
    match (left, was_left) {
        _ if film.before.database != film.after.database => None,
        _ if cause == Some(ResizeCause::NewFunction) => {
            Some("the new hash function gave every key a new bucket".to_owned())
        }
        (Some(left), _) => Some(format!(
            "the rehash to {} buckets has {} left to move",
            number(to),
            plural(left, "key")
        )),
        (None, Some(_)) => Some(format!("the rehash to {} buckets is complete", number(to))),
        (None, None) if from == to || (cause.is_none() && film.take.omitted == 0) => None,
        (None, None) => Some(format!(
            "the table {verb} from {} to {} buckets, moving {moved}",
            number(from),
            number(to)
        )),
    }
}
