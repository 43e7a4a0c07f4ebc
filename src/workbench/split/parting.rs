//! Two films of one command: the order of their steps, the panels to show, and where they part.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Contrast, Side};
use crate::narration::{reply, summary};
use crate::script::directive::View;
use crate::trace::{Event, Film, Panel, Reason, Slot, Step, Window};
use crate::words::{Message, msg, text};
use crate::workbench::outcome::Outcome;
use crate::workbench::{KeptFilm, Source};

/// The room for a sentence on a screen of 80 columns.
const SENTENCE: (usize, usize) = (78, 2);
const REPLY_COLUMNS: usize = 30;

pub(in crate::workbench) struct SecondOutcome {
    pub contrast: Arc<Contrast>,
    pub outcome: Outcome,
    /// This is the line that made the second engine.
    pub is_new: bool,
}

/// What the first engine's film has besides, during a split.
#[derive(Debug)]
pub(in crate::workbench) struct SplitFilm {
    pub contrast: Arc<Contrast>,
    pub second: KeptFilm,
    pub is_new: bool,
    /// How each reply begins, if they differ.
    pub replies: Option<[Message; 2]>,
}

impl Outcome {
    pub(in crate::workbench) fn contrast(&self) -> Option<&Contrast> {
        Some(&self.second.as_ref()?.contrast)
    }

    /// Without a split, both sides are this outcome.
    pub(in crate::workbench) fn side(&self, side: Side) -> &Self {
        self.second.as_ref().filter(|_| side == Side::Second).map_or(self, |second| &second.outcome)
    }

    pub(in crate::workbench) fn differing_replies(&self) -> Option<[Message; 2]> {
        self.second.as_ref()?;
        let replies = Side::BOTH.map(|side| self.side(side).own_reply());
        (replies[0] != replies[1]).then(|| {
            replies.map(|own| match own {
                Some(own) => Message::verbatim(reply::brief(own, REPLY_COLUMNS)),
                None => msg!("split-gave-nothing"),
            })
        })
    }
}

impl KeptFilm {
    pub fn side(&self, side: Side) -> Option<&Self> {
        match side {
            Side::First => Some(self),
            Side::Second => Some(&self.split.as_ref()?.second),
        }
    }

    /// The first engine's steps, and then the second's. A position is an index among these.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        let sides = Side::BOTH.into_iter().filter_map(|side| self.side(side));
        sides.flat_map(|own| &own.film.trace.steps)
    }

    /// The engine whose step is at a position, and the index of that step in its own film.
    pub(in crate::workbench) fn locate(&self, position: usize) -> Option<(Side, usize)> {
        match position.checked_sub(self.film.trace.steps.len()) {
            None => Some((Side::First, position)),
            Some(index) => (position < self.result()).then_some((Side::Second, index)),
        }
    }

    pub(in crate::workbench) fn step_at(&self, position: usize) -> Option<&Step> {
        let (side, index) = self.locate(position)?;
        self.side(side)?.film.trace.steps.get(index)
    }

    /// A split has no room for every panel. Unless some were chosen, it shows the one or two that
    /// differ and have most to do with this film.
    pub(in crate::workbench) fn narrowed(&self, view: View) -> View {
        let Some(split) = self.split.as_ref().filter(|_| view == View::All) else { return view };
        let mut panels = split.contrast.panels.clone();
        panels.sort_by_key(|&panel| Reverse(interest(panel, [&self.film, &split.second.film])));
        let mut best = panels.into_iter();
        best.next().map_or(view, |first| View::of_both(first, best.next().unwrap_or(first)))
    }

    /// What the two engines did differently, if a client or the keyspace shows it.
    pub(in crate::workbench) fn parting(&self) -> Option<Message> {
        let SplitFilm { contrast, second: other, replies, .. } = &**self.split.as_ref()?;
        let ([first, second], films) = (contrast.names(), [&self.film, &other.film]);
        if let Some([one, other]) = replies.clone() {
            return Some(msg!(
                "split-replies-differ",
                first = first,
                one = one,
                second = second,
                other = other
            ));
        }
        let departed = |reason| departures(reason, &self.source, contrast, films);
        match films.map(hit_percent) {
            [Some(one), Some(other)] if self.is_sample || self.result() == 0 => {
                Some(msg!("split-hits", first = first, one = one, second = second, other = other))
            }
            _ => departed(Reason::Evicted).or_else(|| departed(Reason::Expired)),
        }
    }

    /// The sentence for both films: where they part, or else what each did.
    pub(in crate::workbench) fn comparison(&self, view: View) -> Option<Message> {
        let SplitFilm { contrast, second: other, is_new, .. } = &**self.split.as_ref()?;
        if let Some(news) = self.parting().or_else(|| is_new.then(|| self.summary.clone())) {
            return Some(news);
        }
        let ([first, second], films) = (contrast.names(), [&self.film, &other.film]);
        let [one, other] = [self, other].map(|own| own.summary_in(view));
        if one == other {
            return Some(one);
        }
        let both = msg!("split-each", first = first, one = one, second = second, other = other);
        if text::wrap(&both.to_string(), SENTENCE.0).len() <= SENTENCE.1 {
            return Some(both);
        }
        let [one, other] = films.map(|film| film.trace.cost.total());
        Some(msg!("split-work", first = first, one = one, second = second, other = other))
    }
}

/// Of the last whole second, while traffic runs.
fn hit_percent(film: &Film) -> Option<u64> {
    match film.after.window(Slot::Traffic)? {
        Window::Traffic(traffic) if traffic.running => traffic.seconds.last()?.tally.hit_percent(),
        _ => None,
    }
}

/// `None` if the same keys left both engines for this reason.
fn departures(
    reason: Reason,
    source: &Source,
    contrast: &Contrast,
    films: [&Film; 2],
) -> Option<Message> {
    let gone = films.map(|film| {
        let named = film.trace.departures.iter().filter(|departure| departure.reason == reason);
        (film.trace.departed(reason), Vec::from_iter(named.map(|departure| departure.key)))
    });
    let is_same_keys = gone[0].1.iter().all(|key| gone[1].1.contains(key));
    if gone[0].0 == gone[1].0 && is_same_keys {
        return None;
    }
    let [one, other] = films.map(|film| {
        summary::named_departures(&film.trace, reason).unwrap_or(msg!("split-no-key").into())
    });
    let [first, second] = contrast.names();
    Some(match reason {
        Reason::Evicted => {
            msg!("split-victims-differ", first = first, one = one, second = second, other = other)
        }
        _ if *source == Source::Tick => msg!(
            "split-expired-differ-in-tick",
            first = first,
            one = one,
            second = second,
            other = other
        ),
        _ => msg!("split-expired-differ", first = first, one = one, second = second, other = other),
    })
}

/// How much a panel has to show of a command. More is better.
fn interest(panel: Panel, films: [&Film; 2]) -> u8 {
    let own = |film: &Film| {
        let kind = film.trace.subject.and(film.after.subject).and_then(|subject| subject.holds);
        match panel {
            Panel::Lru if film.trace.departed(Reason::Evicted) > 0 => 4,
            Panel::Heap if film.trace.departed(Reason::Expired) > 0 => 4,
            Panel::Value if kind.is_some_and(|(kind, _)| kind != "string") => 3,
            Panel::Heap if film.trace.events().any(is_about_a_deadline) => 2,
            Panel::Lru if film.after.memory().is_some_and(|memory| memory.can_evict()) => 1,
            _ => 0,
        }
    };
    own(films[0]).max(own(films[1]))
}

fn is_about_a_deadline(event: &Event) -> bool {
    matches!(event, Event::Heap(_) | Event::Deadlines(_))
}
