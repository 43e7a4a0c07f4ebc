//! The ring of recent films, and the place in it that is being looked at.
//!
//! A *position* in a film is the index of a step, or one past the last step for the film's result.
//! The view decides which steps are shown, and stepping passes over the others.

mod kept;

use std::collections::VecDeque;
use std::sync::Arc;

pub(super) use self::kept::{Backdrop, Lens};
pub use self::kept::{KeptFilm, Source};
use super::journal::Mark;
use crate::script::directive::Stride;
use crate::trace::Timestamp;

/// Thousands of ordinary commands.
const RING_BYTES: usize = 48 << 20;
/// The Command pane has a spark for each.
pub(super) const RECENT_COSTS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

/// The place in the past that is on show.
pub(super) struct Place<'a> {
    pub kept: &'a KeptFilm,
    pub position: usize,
    /// Shown steps before this position, and in the whole film.
    pub steps_before: usize,
    pub steps: usize,
    /// Films between this one and the present.
    pub later_films: usize,
}

#[derive(Clone, Default)]
pub(super) struct Films {
    kept_films: VecDeque<Arc<KeptFilm>>,
    bytes: usize,
    /// Of the commands before the ring, newest first. How many films fit depends on the size of a
    /// pointer, and the screen should not.
    pub dropped_costs: VecDeque<u64>,
    serial: u64,
    /// A film's index and a position in it. The newest film's result is the present: `None`.
    /// If the view hides that step, the next shown one stands in for it.
    cursor: Option<(usize, usize)>,
    /// In the cursor's place: a film that may not be in the ring, and a position in it.
    visit: Option<(Arc<KeptFilm>, usize)>,
    /// `:slow` put the cursor there, and it has only gone forward since.
    is_playing: bool,
}

impl Films {
    pub fn next_serial(&self) -> u64 {
        self.serial
    }

    pub fn kept_films(&self) -> impl DoubleEndedIterator<Item = &KeptFilm> {
        self.kept_films.iter().map(|kept| &**kept)
    }

    pub fn shared(&self) -> impl DoubleEndedIterator<Item = &Arc<KeptFilm>> {
        self.kept_films.iter()
    }

    pub fn newest(&self) -> Option<&Arc<KeptFilm>> {
        self.kept_films.back()
    }

    /// The film of the line or network command with this number.
    pub fn numbered(&self, number: u64) -> Option<&Arc<KeptFilm>> {
        let mut since = self.shared().rev().take_while(|kept| kept.after.number >= number);
        since.find(|kept| kept.number == Some(number))
    }

    pub fn tick_at(&self, at: Timestamp) -> Option<&Arc<KeptFilm>> {
        self.shared().rfind(|kept| kept.source == Source::Tick && kept.after.now == at)
    }

    pub fn push(&mut self, kept: KeptFilm) {
        if kept.is_sample && self.kept_films().next_back().is_some_and(|last| last.is_sample) {
            self.drop_newest();
        }
        self.serial += 1;
        self.bytes += kept.bytes();
        self.kept_films.push_back(Arc::new(kept));
        while self.bytes > RING_BYTES && self.kept_films.len() > 1 && self.cursor.is_none() {
            self.drop_oldest();
        }
    }

    fn drop_oldest(&mut self) {
        let Some(kept) = self.kept_films.pop_front() else { return };
        self.bytes -= kept.bytes();
        if let Some(cost) = kept.cost_of_command() {
            self.dropped_costs.push_front(cost);
            self.dropped_costs.truncate(RECENT_COSTS);
        }
    }

    fn drop_newest(&mut self) {
        self.bytes -= self.kept_films.pop_back().map_or(0, |kept| kept.bytes());
    }

    /// Forgets the films that ended after `mark`.
    pub fn truncate(&mut self, mark: Mark) {
        self.return_to_present();
        while self.kept_films().next_back().is_some_and(|kept| kept.after > mark) {
            self.drop_newest();
        }
        if self.kept_films.is_empty() {
            self.dropped_costs.clear();
        }
    }

    pub fn is_in_past(&self) -> bool {
        self.cursor.is_some() || self.is_visiting()
    }

    pub fn is_visiting(&self) -> bool {
        self.visit.is_some()
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing && self.is_in_past()
    }

    pub fn looking_at(&self, lens: Lens) -> Option<Place<'_>> {
        let (kept, position) = self.on_show()?;
        let is_earlier = |other: &Arc<KeptFilm>| match kept.is_visit {
            true => (other.after.number, other.after.now) <= (kept.after.number, kept.after.now),
            false => other.serial <= kept.serial,
        };
        let stops = kept.stops(lens);
        let steps_before = stops.partition_point(|&stop| stop < position);
        Some(Place {
            kept,
            position: *stops.get(steps_before)?,
            steps_before,
            steps: stops.len() - 1,
            later_films: self.kept_films.len() - self.kept_films.partition_point(is_earlier),
        })
    }

    fn on_show(&self) -> Option<(&Arc<KeptFilm>, usize)> {
        match (&self.visit, self.cursor) {
            (Some((kept, position)), _) => Some((kept, *position)),
            (None, cursor) => Some((self.kept_films.get(cursor?.0)?, cursor?.1)),
        }
    }

    pub fn return_to_present(&mut self) {
        (self.cursor, self.visit) = (None, None);
    }

    /// Shows a film's result. Unlike the cursor, a visit holds still even at the newest film.
    pub fn visit(&mut self, kept: Arc<KeptFilm>) {
        let result = kept.result();
        (self.cursor, self.visit, self.is_playing) = (None, Some((kept, result)), false);
    }

    /// Turns to a step of the film that is being visited.
    pub fn visit_step(&mut self, position: usize) {
        self.visit.iter_mut().for_each(|(_, own)| *own = position);
    }

    /// Moves within the film on show, to the stop that `choose` picks given the number of stops
    /// before this one and the last stop's. Returns whether that is another stop.
    fn move_within(&mut self, lens: Lens, choose: impl Fn(usize, usize) -> usize) -> bool {
        let Some((kept, position)) = self.on_show() else { return false };
        let (kept, stops) = (Arc::clone(kept), kept.stops(lens));
        let here = stops.partition_point(|&stop| stop < position);
        let there = choose(here, stops.len() - 1);
        (self.cursor, self.visit, self.is_playing) = (None, Some((kept, stops[there])), false);
        there != here
    }

    pub fn step_within(&mut self, direction: Direction, lens: Lens) -> bool {
        self.move_within(lens, |here, last| match direction {
            Direction::Back => here.saturating_sub(1),
            Direction::Forward => last.min(here + 1),
        })
    }

    pub fn go_to_first_step(&mut self, lens: Lens) -> bool {
        self.move_within(lens, |_, _| 0)
    }

    pub fn go_to_result(&mut self, lens: Lens) -> bool {
        self.move_within(lens, |_, last| last)
    }

    fn present(&self) -> Option<(usize, usize)> {
        Some((self.kept_films.len().checked_sub(1)?, self.kept_films.back()?.result()))
    }

    fn go_to(&mut self, index: usize, position: usize) {
        self.visit = None;
        self.cursor = Some((index, position)).filter(|&place| Some(place) != self.present());
    }

    /// Goes to the first shown step of the first film since `serial`.
    pub fn play_from(&mut self, serial: u64, lens: Lens) {
        let index = self.kept_films.partition_point(|kept| kept.serial < serial);
        if let Some(kept) = self.kept_films.get(index) {
            self.go_to(index, kept.stops(lens)[0]);
            self.is_playing = true;
        }
    }

    /// Goes to one step of the film with this serial.
    pub fn play_step(&mut self, serial: u64, position: usize) {
        if let Ok(index) = self.kept_films.binary_search_by_key(&serial, |kept| kept.serial) {
            self.go_to(index, position);
            self.is_playing = true;
        }
    }

    /// Returns how many moves it made, which is fewer than asked at either end of the history.
    pub fn travel(&mut self, direction: Direction, stride: Stride, lens: Lens) -> usize {
        self.is_playing &= direction == Direction::Forward;
        let wanted = if let Stride::Steps(count) = stride { count } else { 1 };
        let moved = |_: &usize| match direction {
            Direction::Back => self.back(stride, lens).is_some(),
            Direction::Forward => self.forward(stride, lens).is_some(),
        };
        (0..wanted).take_while(moved).count()
    }

    fn back(&mut self, stride: Stride, lens: Lens) -> Option<()> {
        let (index, position) = self.cursor.or(self.present())?;
        let stops = self.kept_films.get(index)?.stops(lens);
        let earlier = &stops[..stops.partition_point(|&stop| stop < position)];
        match (stride, earlier.last(), index.checked_sub(1)) {
            (Stride::Steps(_), Some(&stop), _) => self.go_to(index, stop),
            (.., Some(before)) => self.go_to(before, self.kept_films[before].result()),
            _ => self.go_to(0, *earlier.first()?),
        }
        Some(())
    }

    fn forward(&mut self, stride: Stride, lens: Lens) -> Option<()> {
        let ((index, _), place) = self.cursor.zip(self.looking_at(lens))?;
        let (index, next) = match place.steps_before < place.steps {
            true => (index, place.steps_before + 1),
            false => (index + 1, 0),
        };
        match (self.kept_films.get(index), stride) {
            (Some(kept), Stride::Command) => self.go_to(index, kept.result()),
            (Some(kept), Stride::Steps(_)) => self.go_to(index, kept.stops(lens)[next]),
            (None, _) => self.cursor = None,
        }
        Some(())
    }
}
