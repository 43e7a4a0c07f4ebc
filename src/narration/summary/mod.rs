//! A sentence or a few for a whole film.

mod departures;
mod elements;
mod one_key;
mod resize;

use self::departures::Naming;
pub use self::departures::departed;
use super::steps::{Caption, Prominence, caption_of};
use crate::trace::keyspace::KeyEvent;
use crate::trace::table::{Role, TableAction, TableEvent};
use crate::trace::{Depth, Event, Film, Panel, Reason, Trace, Work};
use crate::words::{Argument, Message, msg, text};

/// Keys or elements named in a sentence; the rest are counted.
const NAMED: usize = 3;
/// The room for a summary on a screen of 80 columns.
const ROWS: usize = 2;
const COLUMNS: usize = 78;

/// How much is told of the key that a command named.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Full,
    /// There is bigger news to make room for.
    Brief,
}

/// The sentences that a summary can have, in the order of telling.
#[derive(Clone)]
struct Sentences {
    /// Keys expire before a command does its work.
    expired: Option<Message>,
    tally: Option<Message>,
    main: Option<Message>,
    resize: Option<resize::Resize>,
    /// Keys are evicted for the sake of that work.
    evicted: Option<Message>,
}

impl Sentences {
    fn all(&self) -> Vec<Message> {
        let lead = [&self.expired, &self.tally, &self.main];
        let mut all: Vec<Message> = lead.into_iter().flatten().cloned().collect();
        let resize = self.resize.map(|resize| match all.is_empty() {
            true => resize.as_opening(),
            false => resize.as_sequel(),
        });
        all.extend(resize.into_iter().chain(self.evicted.clone()));
        all
    }
}

/// The panels that are on screen, each named by its place. An empty list means all of them.
#[derive(Clone, Copy)]
struct Shown<'a>(&'a [Panel]);

impl Shown<'_> {
    fn has(self, panel: Panel) -> bool {
        // A script's steps belong to the replies, which are always there.
        self.0.is_empty() || panel == Panel::Replies || self.0.contains(&panel.place())
    }
}

/// The keys that left for this reason: `a and b`, or `a, b, c and 40 more`.
pub fn named_departures(trace: &Trace, reason: Reason) -> Option<Argument> {
    departures::names(trace, reason, Naming::First)
}

/// What happened in every structure.
pub fn summarize(film: &Film, was_refused: bool) -> Message {
    summarize_for(&[], film, was_refused)
}

/// Leaves out what happened only outside these large panels, apart from the keys that left.
pub fn summarize_for(panels: &[Panel], film: &Film, was_refused: bool) -> Message {
    let (trace, shown) = (&film.trace, Shown(panels));
    let (expired, resize) = (expired(film), resize::of(film).filter(|_| shown.has(Panel::Buckets)));
    let evicted = departures::sentence(trace, Reason::Evicted, Naming::First);
    let has_news = expired.is_some() || evicted.is_some() || resize.is_some();
    let detail = if has_news { Detail::Brief } else { Detail::Full };
    let (tally, main) = own_work(film, shown, detail, was_refused);
    fitted(Sentences { expired, tally, main, resize, evicted }, trace)
        .unwrap_or_else(|| last_resort(film, was_refused))
}

/// Gives up the least important detail until the sentences fit. They are measured in English, so
/// that `:expect-step` finds the same ones in every language.
fn fitted(mut sentences: Sentences, trace: &Trace) -> Option<Message> {
    let counted = |reason| departures::sentence(trace, reason, Naming::None);
    let cuts: [&dyn Fn(&mut Sentences); 6] = [
        &|kept| kept.tally = None,
        &|kept| kept.expired = counted(Reason::Expired),
        &|kept| kept.evicted = counted(Reason::Evicted),
        &|kept| kept.resize = None,
        &|kept| kept.expired = None,
        &|kept| kept.evicted = None,
    ];
    let mut cuts = cuts.into_iter();
    loop {
        let all = sentences.all();
        let is_single = all.len() == 1;
        let joined = all
            .into_iter()
            .reduce(|first, then| msg!("summary-both", first = first, then = then))?;
        match cuts.next() {
            Some(cut) if !is_single && text::wrap(&joined.in_english(), COLUMNS).len() > ROWS => {
                cut(&mut sentences);
            }
            _ => return Some(joined),
        }
    }
}

fn last_resort(film: &Film, was_refused: bool) -> Message {
    match (main_events(&film.trace).next_back(), film.trace.cost.of(Work::Visited)) {
        (Some(last), _) => caption_of(last, film.after.now).sentence,
        (None, 0) if was_refused => msg!("summary-refused"),
        (None, 0) => msg!("summary-nothing-moved"),
        (None, visited) => msg!("summary-walked-table", keys = visited),
    }
}

/// A tally of the elements that the command changed, and the sentence about its work.
fn own_work(
    film: &Film,
    shown: Shown,
    detail: Detail,
    was_refused: bool,
) -> (Option<Message>, Option<Message>) {
    let trace = &film.trace;
    let (headline, is_one_key) = (headline(film, shown), is_about_one_key(trace));
    let is_inside = trace.omitted == 0 && is_one_key && !was_refused && shown.has(Panel::Value);
    let is_of_an_element =
        |told: &Caption| told.panel == Panel::Value && told.prominence == Prominence::Headline;
    let tallies = is_inside && headline.as_ref().is_none_or(is_of_an_element);
    let told = (headline.map(|told| told.sentence))
        .or_else(|| elements::in_table(trace).filter(|_| is_inside));
    match told {
        Some(told) => (tallies.then(|| elements::tally(trace)).flatten(), Some(told)),
        None if is_one_key => (None, one_key::tell(film, shown, detail, was_refused)),
        None => (None, many_keys(film, shown)),
    }
}

fn headline(film: &Film, shown: Shown) -> Option<Caption> {
    // The last headline of a film that was cut short is from the middle of the command.
    let least = if film.trace.omitted == 0 { Prominence::Headline } else { Prominence::Conversion };
    let told = main_events(&film.trace).map(|event| caption_of(event, film.after.now));
    let is_in_sight =
        |told: &Caption| shown.has(told.panel) || told.prominence > Prominence::Headline;
    told.filter(is_in_sight)
        .filter(|told| told.prominence >= least)
        .max_by_key(|told| told.prominence)
}

/// A lone key that a lookup found dead gets the step's own sentence, which says who deleted it.
fn expired(film: &Film) -> Option<Message> {
    let on_access = main_events(&film.trace)
        .find(|event| matches!(event, Event::Key(KeyEvent::Expired { on_access: true, .. })));
    match on_access.filter(|_| film.trace.departed(Reason::Expired) == 1) {
        Some(event) => Some(caption_of(event, film.after.now).sentence),
        None => departures::sentence(&film.trace, Reason::Expired, Naming::First),
    }
}

/// A pointer write is part of the main step that follows it, which tells the same in fewer words.
fn main_events(trace: &Trace) -> impl DoubleEndedIterator<Item = &Event> {
    trace.steps.iter().filter(|step| step.depth == Depth::Main).map(|step| &step.event)
}

fn table_actions(trace: &Trace, wanted: Role) -> impl Iterator<Item = &TableAction> {
    main_events(trace).filter_map(move |event| match event {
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

fn many_keys(film: &Film, shown: Shown) -> Option<Message> {
    let (from, to) = (film.before.memory()?.keys, film.after.memory()?.keys);
    let compared = film.trace.cost.of(Work::Compared);
    let arrival = table_actions(&film.trace, Role::Keyspace).find_map(|action| match *action {
        TableAction::Linked { key, bucket, .. } => Some((key, bucket)),
        _ => None,
    });
    let deleted = departures::names(&film.trace, Reason::Deleted, Naming::First);
    let count = film.trace.departed(Reason::Deleted);
    Some(match (deleted, arrival.filter(|_| shown.has(Panel::Buckets))) {
        (Some(keys), Some((key, bucket))) => {
            msg!("summary-replaced", keys = keys, count = count, key = key, bucket = bucket)
        }
        (Some(keys), None) => msg!("summary-deleted", keys = keys, count = count),
        (None, _) if from == to => msg!("summary-looked-up", compared = compared),
        (None, _) => msg!("summary-keyspace-changed", from = from, count = to, compared = compared),
    })
}
