//! Which clients, keys and channels get a lane, and where. Clients take turns on the left and the
//! right, so that what they share lies between them.

use super::story::Beat;
use super::{client_chip, shared_chip};
use crate::trace::clients::{ClientsWindow, Party, Posture, Shared};
use crate::ui::diagram::{Chip, signed};
use crate::ui::pane::Pane;

/// What a lane needs, on average, for its name and the arrows that reach it.
const LANE_COLUMNS: i32 = 14;
const MOST_LANES: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Client(u64),
    Shared(Shared),
}

pub struct Lanes {
    /// From left to right, each with its column.
    pub places: Vec<(Lane, i32)>,
    pub parties: Vec<Party>,
    /// Connected clients that were left out for lack of room.
    pub hidden_clients: usize,
    pub width: i32,
}

/// Each item once, in the order of first mention.
fn distinct<T, K: PartialEq>(items: impl Iterator<Item = T>, name: impl Fn(&T) -> K) -> Vec<T> {
    let mut seen: Vec<T> = Vec::new();
    for item in items {
        if seen.iter().all(|other| name(other) != name(&item)) {
            seen.push(item);
        }
    }
    seen
}

impl Lanes {
    pub fn choose(window: &ClientsWindow, beats: &[Beat], pane: &Pane) -> Self {
        let recent = &beats[beats.len().saturating_sub(pane.height.max(2) as usize - 1)..];
        let (mut parties, passed_over) = deserving_clients(window, beats, recent);
        let crowded = window.crowds.iter().map(|crowd| crowd.at);
        let mut shared =
            distinct(recent.iter().rev().filter_map(Beat::shared).chain(crowded), |&at| at);

        let room = (pane.width / LANE_COLUMNS).clamp(2, MOST_LANES) as usize;
        // Clients come first, but leave a third of the lanes to what they share.
        parties.truncate(room - shared.len().min((room + 1) / 3));
        shared.truncate(room - parties.len());
        parties.sort_by_key(|party| party.id);
        shared.sort_by_key(|&at| beats.iter().position(|beat| beat.shared() == Some(at)));

        let is_connected =
            |party: &&Party| window.clients.iter().any(|row| row.party.id == party.id);
        let with_a_lane = parties.iter().filter(is_connected).count();
        let hidden_clients = window.connected.saturating_sub(with_a_lane + passed_over);
        // Where lanes come and go, a client's id decides its side, so that it stays there.
        let is_left = |&(index, party): &(usize, &Party)| match hidden_clients {
            0 => index % 2 == 0,
            _ => party.id % 2 == 0,
        };
        let (left, right): (Vec<_>, Vec<_>) = parties.iter().enumerate().partition(is_left);
        let lane = |(_, party): (usize, &Party)| Lane::Client(party.id);
        let middle = shared.into_iter().map(Lane::Shared);
        let order: Vec<Lane> = left
            .into_iter()
            .rev()
            .map(lane)
            .chain(middle)
            .chain(right.into_iter().map(lane))
            .collect();
        Self { places: spread(&order, pane.width), parties, hidden_clients, width: pane.width }
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub fn column(&self, lane: Lane) -> Option<i32> {
        self.places.iter().find(|(known, _)| *known == lane).map(|&(_, x)| x)
    }

    /// How wide something centred on the lane at `x` may be, without meeting a neighbour's.
    pub fn room_at(&self, x: i32) -> i32 {
        let others = self.places.iter().filter(|&&(_, other)| other != x);
        let gaps = others.map(|&(_, other)| (other - x).abs() - 1);
        gaps.chain([2 * x, 2 * (self.width - 1 - x)]).min().unwrap_or(0).max(0)
    }

    /// The step, 1 or -1, that leads from the client at `x` towards what is shared.
    pub fn inward(&self, x: i32) -> i32 {
        let shared = self.places.iter().find(|(lane, _)| matches!(lane, Lane::Shared(_)));
        if x <= shared.map_or(self.width / 2, |&(_, middle)| middle) { 1 } else { -1 }
    }

    pub fn chip(&self, lane: Lane, pane: &Pane) -> Chip {
        let party = self.parties.iter().find(|party| Lane::Client(party.id) == lane);
        let chip = match (lane, party) {
            (Lane::Shared(shared), _) => shared_chip(shared, pane),
            (_, Some(party)) => client_chip(party).stale(party.posture == Posture::Gone),
            (_, None) => Chip::new(""),
        };
        chip.within(self.column(lane).map_or(0, |x| self.room_at(x)))
    }
}

/// The most deserving first: those that acted lately, the busy, and then the rest. The oldest client
/// is passed over while it does nothing, as `main` does in most lessons; the count says if it was.
fn deserving_clients(
    window: &ClientsWindow,
    beats: &[Beat],
    recent: &[Beat],
) -> (Vec<Party>, usize) {
    let connected = || window.clients.iter().map(|row| row.party);
    let has_acted = |party: &Party| {
        beats.iter().flat_map(|beat| &beat.parties).any(|actor| actor.id == party.id)
    };
    let oldest = connected().take(1);
    let passed_over =
        oldest.filter(|party| party.posture == Posture::Idle && !has_acted(party)).count();
    let speakers = recent.iter().rev().flat_map(|beat| beat.parties.iter().rev());
    let speaker = recent.last().and_then(|beat| beat.speaker);
    let first = speakers.clone().filter(|party| Some(party.id) == speaker);
    let busy = connected().filter(|party| party.posture != Posture::Idle);
    let all = first.chain(speakers).copied().chain(busy).chain(connected().skip(passed_over));
    let mut parties = distinct(all, |party| party.id);
    for party in &mut parties {
        *party = connected().find(|now| now.id == party.id).unwrap_or(*party);
    }
    (parties, passed_over)
}

/// Commands are written between a client and what is shared, so those gaps are wider.
fn spread(order: &[Lane], width: i32) -> Vec<(Lane, i32)> {
    let gap = |pair: &[Lane]| match pair {
        // Two clients leave room for the key that they are about to share.
        [Lane::Client(_), Lane::Client(_)] if order.len() == 2 => 10,
        [Lane::Shared(_), Lane::Shared(_)] | [Lane::Client(_), Lane::Client(_)] => 2,
        _ => 5,
    };
    // With few lanes, the margins can hold a remark.
    let margin = match width / signed(order.len()).max(1) {
        ..18 => 1,
        18..24 => 2,
        _ => 3,
    };
    let mut offsets = vec![margin];
    for pair in order.windows(2) {
        offsets.push(offsets[offsets.len() - 1] + gap(pair));
    }
    let whole = offsets[offsets.len() - 1] + margin;
    let column = |offset: i32| (2 * offset * (width - 1) + whole) / (2 * whole);
    order.iter().copied().zip(offsets.into_iter().map(column)).collect()
}
