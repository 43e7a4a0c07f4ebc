//! One sentence for a whole film.

mod elements;
mod one_key;

use super::steps::{Prominence, caption_of};
use crate::trace::keyspace::KeyEvent;
use crate::trace::table::{ResizeCause, Role, TableAction, TableEvent};
use crate::trace::{Event, Film, Reason, Slot, Trace, Window, Work};
use crate::words::text::{listing, name, number, plural};

/// Keys named in a clause; the rest are counted.
const NAMED: usize = 3;

pub fn summarize(film: &Film, was_refused: bool) -> String {
    let (trace, now) = (&film.trace, film.after.now);
    let (expired, evicted, resize) =
        (expired(film), departed(trace, Reason::Evicted), resized(film));
    // Those are the bigger news, so the key's own story makes room for them.
    let is_brief = expired.is_some() || evicted.is_some() || resize.is_some();
    let main = main_clause(film, is_brief, was_refused);
    // Keys expire before a command does its work, and are evicted for its sake.
    let lead =
        [expired, main].into_iter().flatten().reduce(|first, then| format!("{first}. {then}"));
    // A resize opens with "the"; any other clause may open with a key, whose case must stay.
    let resize =
        resize.map(|clause| if lead.is_some() { clause } else { clause.replacen("the", "The", 1) });
    let clauses: Vec<String> = [lead, resize, evicted].into_iter().flatten().collect();
    match (trace.events().next_back(), trace.cost.of(Work::Visited)) {
        _ if !clauses.is_empty() => format!("{}.", clauses.join("; ")),
        (Some(last), _) => caption_of(last, now).sentence.to_string(),
        (None, 0) if was_refused => {
            "The command was refused before it reached any structure.".to_owned()
        }
        (None, 0) => "No structure had to move.".to_owned(),
        (None, visited) => format!("It walked the whole table: {}.", plural(visited, "key")),
    }
}

fn main_clause(film: &Film, is_brief: bool, was_refused: bool) -> Option<String> {
    let trace = &film.trace;
    let (is_whole, is_one_key) = (trace.omitted == 0, is_about_one_key(trace));
    // The last headline of a film that was cut short is from the middle of the command.
    let least = if is_whole { Prominence::Headline } else { Prominence::Conversion };
    let told = trace.events().map(|event| caption_of(event, film.after.now));
    let headline = told.filter(|told| told.prominence >= least).max_by_key(|told| told.prominence);
    let is_inside = is_whole && is_one_key && !was_refused;
    let tallies = is_inside
        && headline.as_ref().is_none_or(|told| {
            told.panel == crate::trace::Panel::Value && told.prominence == Prominence::Headline
        });
    let told = headline
        .map(|told| told.sentence.to_string().trim_end_matches('.').to_owned())
        .or_else(|| elements::in_table(trace).filter(|_| is_inside));
    match (told, tallies.then(|| elements::tally(trace)).flatten()) {
        (Some(last), Some(all)) => Some(format!("{all}. {last}")),
        (Some(told), None) => Some(told),
        (None, _) if is_one_key => one_key::tell(film, is_brief, was_refused),
        (None, _) => many_keys(film),
    }
}

/// A lone key that a lookup found dead gets the step's own sentence, which says who deleted it.
fn expired(film: &Film) -> Option<String> {
    let on_access = film
        .trace
        .events()
        .find(|event| matches!(event, Event::Key(KeyEvent::Expired { on_access: true, .. })));
    match on_access.filter(|_| film.trace.departed(Reason::Expired) == 1) {
        Some(event) => Some(
            caption_of(event, film.after.now).sentence.to_string().trim_end_matches('.').to_owned(),
        ),
        None => departed(&film.trace, Reason::Expired),
    }
}

/// `a and b expired`, `a, b, c and 40 more were evicted`.
pub fn departed(trace: &Trace, reason: Reason) -> Option<String> {
    let count = Some(trace.departed(reason)).filter(|&count| count > 0)?;
    let known = trace.departures.iter().filter(|departure| departure.reason == reason);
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

fn table_actions(trace: &Trace, wanted: Role) -> impl Iterator<Item = &TableAction> {
    trace.events().filter_map(move |event| match event {
        Event::Table(TableEvent { role, action }) if *role == wanted => Some(action),
        _ => None,
    })
}

fn is_about_one_key(trace: &Trace) -> bool {
    let subjects = trace.steps.iter().map(|step| step.subject).chain([trace.subject]);
    let mut keys = subjects.filter_map(|subject| Some(subject?.key));
    let first = keys.next();
    keys.all(|key| Some(key) == first)
}

fn many_keys(film: &Film) -> Option<String> {
    let (before, after) = (film.before.memory()?.keys, film.after.memory()?.keys);
    let compared = plural(film.trace.cost.of(Work::Compared), "comparison");
    let arrival = table_actions(&film.trace, Role::Keyspace).find_map(|action| match action {
        TableAction::Linked { key, bucket, .. } => {
            Some(format!(", and {} is new in bucket {bucket}", name(key)))
        }
        _ => None,
    });
    let deleted = departed(&film.trace, Reason::Deleted)
        .map(|deleted| deleted + &arrival.unwrap_or_default());
    Some(deleted.unwrap_or_else(|| match before == after {
        true => format!("Looking up several keys took {compared}"),
        false => format!(
            "The keyspace went from {} to {}, with {compared}",
            number(before),
            plural(after, "key")
        ),
    }))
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
    let moving = match film.trace.cost.of(Work::Moved) {
        0 => String::new(),
        moved => format!(", moving {}", plural(moved, "key")),
    };
    let cause = table_actions(&film.trace, Role::Keyspace).find_map(|action| match action {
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
        (None, None) if from == to || (cause.is_none() && film.trace.omitted == 0) => None,
        (None, None) => Some(format!(
            "the table {verb} from {} to {} buckets{moving}",
            number(from),
            number(to)
        )),
    }
}
