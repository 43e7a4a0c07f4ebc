//! What each client has lately been doing, and how long its replies took.

use std::collections::VecDeque;

use crate::engine::ClientId;
use crate::trace::Label;
use crate::trace::clients::client_tint;
use crate::trace::event_loop::{
    Chart, Doing, Excerpt, LANE_CELLS, LATENCY_CELLS, Lane, MICROSECOND, MILLISECOND, Nanos, News,
    Timing,
};

/// Beyond these, a new client takes the lane that has been quiet longest.
const MAX_LANES: usize = 12;
const CHANGES_KEPT: usize = 256;
/// About a dozen requests, which a lane can still tell apart.
const CHANGES_SHOWN: usize = 60;
/// A command that takes this long is slow, and the lanes stay on it.
const SLOW: Nanos = MILLISECOND;
/// Long enough to read what it did to the others.
const SLOW_STAYS: Nanos = 10_000 * MILLISECOND;
/// A slice of the latency chart doubles from the first of these to the second, and then it scrolls.
const SLICES: [Nanos; 2] = [125 * MICROSECOND, 512 * MILLISECOND];

/// When a client began to do each thing, oldest first. The last few may still be to come.
type Changes = VecDeque<(Nanos, Doing)>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Record {
    tracks: Vec<Track>,
    began: Nanos,
    /// The time of the latest event.
    pub latest: Nanos,
    slice: Nanos,
    slow: Option<Slow>,
    focus: Option<ClientId>,
    busy: Nanos,
    busy_until: Nanos,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Track {
    client: ClientId,
    pub name: Label,
    changes: Changes,
    /// The changes around the slow command, once newer ones would push them out.
    frozen: Changes,
    /// The number of a slice, and the worst latency in it.
    latencies: VecDeque<(Nanos, Nanos)>,
    worst: Nanos,
    pub request: Excerpt,
    pub reply: Excerpt,
    pub finished: Option<(u64, Nanos)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Slow {
    client: Label,
    command: Label,
    from: Nanos,
    took: Nanos,
    frozen_at: Option<Nanos>,
}

impl Slow {
    fn until(self) -> Nanos {
        self.from + self.took
    }

    /// With a little of the time before and after.
    fn stretch(self) -> (Nanos, Nanos) {
        (self.from - self.took / 2, self.frozen_at.unwrap_or(self.until() + self.took / 2))
    }
}

impl Track {
    pub fn enter(&mut self, at: Nanos, doing: Doing) {
        let at = at.max(self.last_change());
        if self.changes.back().is_some_and(|&(last, _)| last == at) {
            self.changes.pop_back();
        }
        if self.changes.back().is_none_or(|&(_, last)| last != doing) {
            self.changes.push_back((at, doing));
        }
        if self.changes.len() > CHANGES_KEPT {
            self.changes.pop_front();
        }
    }

    pub fn last_change(&self) -> Nanos {
        self.changes.back().map_or(Nanos::MIN, |&(at, _)| at)
    }

    fn add_latency(&mut self, slice: Nanos, latency: Nanos) {
        match self.latencies.back_mut() {
            Some((last, worst)) if *last == slice => *worst = latency.max(*worst),
            _ => self.latencies.push_back((slice, latency)),
        }
        if self.latencies.len() > LATENCY_CELLS {
            self.latencies.pop_front();
        }
    }
}

/// Each thing done up to `now`, with its start and its end.
fn stretches(changes: &Changes, now: Nanos) -> impl Iterator<Item = (Nanos, Nanos, Doing)> {
    let ends = changes.iter().skip(1).map(|&(at, _)| at).chain([now]);
    let all = changes.iter().zip(ends).map(move |(&(at, doing), end)| (at, end.min(now), doing));
    all.take_while(move |&(at, ..)| at <= now)
}

fn cells(changes: &Changes, (start, end): (Nanos, Nanos), now: Nanos) -> Vec<Doing> {
    let mut cells = vec![Doing::Nothing; LANE_CELLS];
    let place = |time: Nanos| ((time - start) * LANE_CELLS as Nanos / (end - start)) as usize;
    for (from, until, doing) in stretches(changes, now.min(end)) {
        if until > start && from < end {
            let covered =
                &mut cells[place(from.max(start))..=place((until - 1).max(from).max(start))];
            covered.iter_mut().for_each(|cell| *cell = doing.max(*cell));
        }
    }
    cells
}

impl Record {
    pub const MOST_BYTES: usize = MAX_LANES * 3 * CHANGES_KEPT * size_of::<(Nanos, Doing)>();

    pub fn new(now: Nanos) -> Self {
        Self {
            tracks: Vec::new(),
            began: now,
            latest: now,
            slice: SLICES[0],
            slow: None,
            focus: None,
            busy: 0,
            busy_until: now,
        }
    }

    /// Forgets the past, and keeps the lanes of these clients with what they are doing.
    pub fn begin_again(&mut self, now: Nanos, keeps: impl Fn(ClientId) -> bool) {
        let mut tracks = std::mem::take(&mut self.tracks);
        tracks.retain(|track| keeps(track.client) || track.last_change() > now);
        for track in &mut tracks {
            (track.latencies, track.worst) = Default::default();
        }
        let (busy, busy_until) = ((self.busy_until - now).max(0), self.busy_until.max(now));
        let slow = self.slow.filter(|slow| slow.until() > now);
        *self = Self { tracks, slow, busy, busy_until, ..Self::new(now) };
    }

    pub fn join(&mut self, client: ClientId, name: Label) {
        if let Some(track) = self.track(client) {
            track.name = name;
            return;
        }
        let quietest = (0..self.tracks.len()).min_by_key(|&at| self.tracks[at].last_change());
        if let Some(at) = quietest.filter(|_| self.tracks.len() >= MAX_LANES) {
            self.tracks.remove(at);
        }
        self.tracks.push(Track {
            client,
            name,
            changes: Changes::new(),
            frozen: Changes::new(),
            latencies: VecDeque::new(),
            worst: 0,
            request: Excerpt::default(),
            reply: Excerpt::default(),
            finished: None,
        });
    }

    pub fn track(&mut self, client: ClientId) -> Option<&mut Track> {
        self.tracks.iter_mut().find(|track| track.client == client)
    }

    pub fn look_at(&mut self, client: ClientId) {
        self.focus = Some(client);
    }

    /// Called before each event, with its time.
    pub fn reach(&mut self, now: Nanos) {
        self.latest = self.latest.max(now);
        while self.latest_slice() >= LATENCY_CELLS as Nanos && self.slice < SLICES[1] {
            self.slice *= 2;
            for track in &mut self.tracks {
                for (slice, latency) in std::mem::take(&mut track.latencies) {
                    track.add_latency(slice / 2, latency);
                }
            }
        }
        let Some(slow) = self.slow.as_mut().filter(|slow| slow.frozen_at.is_none()) else { return };
        let is_crowded = |track: &Track| {
            let earlier = track.changes.partition_point(|&(at, _)| at < slow.from);
            track.changes.len() - earlier > CHANGES_KEPT / 2
        };
        if now > slow.stretch().1 || self.tracks.iter().any(is_crowded) {
            slow.frozen_at = Some(now.clamp(slow.until(), slow.stretch().1));
            self.tracks.iter_mut().for_each(|track| track.frozen = track.changes.clone());
        }
    }

    fn latest_slice(&self) -> Nanos {
        (self.latest - self.began) / self.slice
    }

    /// The thread works for a client, whose request is `then` somewhere else.
    pub fn serve(&mut self, client: ClientId, from: Nanos, took: Nanos, then: Doing) {
        (self.busy, self.busy_until) = (self.busy + took, from + took);
        self.look_at(client);
        let Some(track) = self.track(client) else { return };
        track.enter(from, Doing::Running);
        track.enter(from + took, then);
        let (client, command) = (track.name, track.request.command);
        if took >= SLOW && self.slow_at(from).is_none_or(|earlier| 2 * took >= earlier.took) {
            self.slow = Some(Slow { client, command, from, took, frozen_at: None });
        }
    }

    /// Lets the lanes follow the present again.
    pub fn leave_slow_command(&mut self) {
        self.slow = None;
    }

    /// A reply has arrived, at the time of the latest event.
    pub fn answer(&mut self, client: ClientId, latency: Nanos) {
        let (now, slice) = (self.latest, self.latest_slice());
        if let Some(track) = self.track(client) {
            track.enter(now, Doing::Nothing);
            track.worst = track.worst.max(latency);
            track.add_latency(slice, latency);
        }
    }

    fn slow_at(&self, now: Nanos) -> Option<Slow> {
        self.slow.filter(|slow| now < slow.until() + SLOW_STAYS)
    }

    fn shown<'t>(&self, track: &'t Track, now: Nanos) -> &'t Changes {
        match self.slow_at(now).and_then(|slow| slow.frozen_at) {
            Some(_) => &track.frozen,
            None => &track.changes,
        }
    }

    /// The time that the lanes show.
    fn stretch(&self, now: Nanos) -> (Nanos, Nanos) {
        let nth_latest = |track: &Track, count: usize| {
            let changes = self.shown(track, now);
            Some(changes.get(changes.len().checked_sub(count)?)?.0)
        };
        let start = |count| {
            let starts = self.tracks.iter().filter_map(|track| nth_latest(track, count));
            starts.fold(self.began, Nanos::max)
        };
        let (start, end) = match self.slow_at(now) {
            Some(slow) => {
                let (before, after) = slow.stretch();
                (before.max(start(CHANGES_KEPT)).min(slow.from), after)
            }
            None if self.tracks.iter().all(|track| track.finished.is_some()) => {
                (start(CHANGES_SHOWN), self.latest)
            }
            None => (start(CHANGES_SHOWN), now),
        };
        (start, end.max(start + MICROSECOND))
    }

    pub fn chart(&self, now: Nanos, timing: Timing) -> Chart {
        let stretch = self.stretch(now);
        let first_slice = (self.latest_slice() + 1 - LATENCY_CELLS as Nanos).max(0);
        let lane = |track: &Track| {
            let mut latencies = vec![0; (self.latest_slice() + 1 - first_slice) as usize];
            for &(slice, worst) in track.latencies.iter().filter(|(at, _)| *at >= first_slice) {
                latencies[(slice - first_slice) as usize] = worst;
            }
            let present = stretches(&track.changes, now).last();
            Lane {
                name: track.name,
                tint: client_tint(track.client.0),
                cells: cells(self.shown(track, now), stretch, now),
                doing: present.map_or((Doing::Nothing, 0), |(from, _, doing)| (doing, now - from)),
                request: track.request.clone(),
                reply: track.reply.clone(),
                latencies,
                worst: track.worst,
                finished: track.finished,
            }
        };
        Chart {
            timing,
            lanes: self.tracks.iter().map(lane).collect(),
            focus: self.tracks.iter().position(|it| Some(it.client) == self.focus).unwrap_or(0),
            span: stretch.1 - stretch.0,
            ago: (now - stretch.1).max(0),
            latency_span: self.latest - self.began - first_slice * self.slice,
        }
    }

    /// What the slow command on show did to the others.
    pub fn hold_up(&self, now: Nanos, timing: Timing) -> Option<News> {
        let slow = self.slow_at(now)?;
        let wait = |track: &Track| {
            let mut all = stretches(self.shown(track, now), now);
            let (from, until, doing) = all.find(|&(_, until, _)| until >= slow.until())?;
            (doing == Doing::Waiting && from < slow.until()).then_some((track.name, until - from))
        };
        let waiter = self.tracks.iter().filter_map(wait).max_by_key(|&(_, waited)| waited);
        Some(News::Held {
            client: slow.client,
            command: slow.command,
            took: slow.took,
            waiter,
            timing,
        })
    }

    /// How much of its time the thread has worked, once any reply has come.
    pub fn load(&self, now: Nanos) -> Option<News> {
        let worst = self.tracks.iter().map(|track| track.worst).max().filter(|&worst| worst > 0)?;
        let busy = self.busy - (self.busy_until - now).max(0);
        Some(News::Serves { busy, of: now - self.began, worst })
    }
}
