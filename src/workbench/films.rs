//! The ring of recent films, and the place in it that is being looked at.

use std::collections::VecDeque;
use std::sync::Arc;

use super::journal::Mark;
use super::lesson::Narration;
use crate::engine::command::Command;
use crate::script::directive::View;
use crate::trace::Film;

/// Thousands of ordinary commands.
const RING_BYTES: usize = 48 << 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A line that was typed or played.
    Line {
        text: String,
        command: Option<&'static Command>,
    },
    Narration,
    Tick,
    /// A network client's command.
    Remote {
        text: String,
        command: Option<&'static Command>,
    },
}

/// A film, and what else was on screen with it.
#[derive(Debug)]
pub struct KeptFilm {
    pub serial: u64,
    pub film: Film,
    pub source: Source,
    pub summary: crate::words::Message,
    /// One sample of a flood, which the next sample replaces.
    pub(super) is_sample: bool,
    pub(super) narration: Option<Arc<Narration>>,
    pub(super) view: View,
    /// The end of the log while it ran, and once it had.
    pub(super) log_during: u64,
    pub(super) log_after: u64,
    pub(super) after: Mark,
}

impl KeptFilm {
    /// Positions are the steps, and then the result.
    pub fn result(&self) -> usize {
        self.film.trace.steps.len()
    }
}

#[derive(Clone, Default)]
pub(super) struct Films {
    kept_films: VecDeque<(Arc<KeptFilm>, usize)>,
    bytes: usize,
    serial: u64,
    /// A reel's index and a position in it. The newest reel's result is the present: `None`.
    cursor: Option<(usize, usize)>,
}

impl Films {
    pub fn next_serial(&self) -> u64 {
        self.serial
    }

    pub fn kept_films(&self) -> impl DoubleEndedIterator<Item = &KeptFilm> {
        self.kept_films.iter().map(|(kept, _)| &**kept)
    }

    pub fn push(&mut self, kept: KeptFilm) {
        if kept.is_sample && self.kept_films().next_back().is_some_and(|last| last.is_sample) {
            self.drop_newest();
        }
        let bytes = size_of::<KeptFilm>() + kept.film.bytes();
        self.serial += 1;
        self.bytes += bytes;
        self.kept_films.push_back((Arc::new(kept), bytes));
        while self.bytes > RING_BYTES && self.kept_films.len() > 1 && self.cursor.is_none() {
            self.bytes -= self.kept_films.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }

    fn drop_newest(&mut self) {
        self.bytes -= self.kept_films.pop_back().map_or(0, |(_, bytes)| bytes);
    }

    /// Forgets the films that ended after `mark`.
    pub fn truncate(&mut self, mark: Mark) {
        self.cursor = None;
        while self.kept_films().next_back().is_some_and(|kept| kept.after > mark) {
            self.drop_newest();
        }
    }

    /// The reel and position being looked at, and how many reels came after it.
    pub fn looking_at(&self) -> Option<(&KeptFilm, usize, usize)> {
        let (index, position) = self.cursor?;
        Some((&self.kept_films.get(index)?.0, position, self.kept_films.len() - 1 - index))
    }

    pub fn return_to_present(&mut self) {
        self.cursor = None;
    }

    fn place(&self) -> Option<(usize, usize)> {
        self.cursor.or_else(|| {
            Some((self.kept_films.len().checked_sub(1)?, self.kept_films.back()?.0.result()))
        })
    }

    fn go_to(&mut self, place: (usize, usize)) {
        self.cursor = None;
        self.cursor = Some(place).filter(|&place| Some(place) != self.place());
    }

    /// Goes to the first step of the first film since `serial`.
    pub fn go_to_start_of(&mut self, serial: u64) {
        let index = self.kept_films.partition_point(|(kept, _)| kept.serial < serial);
        if index < self.kept_films.len() {
            self.go_to((index, 0));
        }
    }

    /// Returns false at the start of the history.
    pub fn back(&mut self, whole_command: bool) -> bool {
        match self.place() {
            Some((index, position @ 1..)) if !whole_command => self.go_to((index, position - 1)),
            Some((index @ 1.., _)) => {
                self.go_to((index - 1, self.kept_films[index - 1].0.result()))
            }
            Some((0, 1..)) => self.go_to((0, 0)),
            _ => return false,
        }
        true
    }

    /// Returns false in the present.
    pub fn forward(&mut self, whole_command: bool) -> bool {
        let Some((index, position)) = self.cursor else { return false };
        let index = index + usize::from(position == self.kept_films[index].0.result());
        let position =
            if Some(index) == self.cursor.map(|(index, _)| index) { position + 1 } else { 0 };
        self.go_to((
            index,
            if whole_command { self.kept_films[index].0.result() } else { position },
        ));
        true
    }
}
