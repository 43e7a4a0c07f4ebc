//! Which clients, keys and channels get a lane, and where. Clients take turns on the left and the
//! right, so that what they share lies between them.

use super::story::Beat;
use super::{client_chip, shared_chip};
use crate::trace::clients::{ClientRow, ClientsWindow, Party, Posture, Shared};
use crate::ui::diagram::{Chip, signed};
use crate::ui::pane::Pane;

/// What a lane needs, on average, for its name and the arrows that reach it.
const LANE_COLUMNS: i32 = 14;
/// A longer name may lose its middle.
const READABLE_NAME: i32 = 12;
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
    /// As many lanes as leave their names readable.
    pub fn choose(window: &ClientsWindow, beats: &[Beat], pane: &Pane) -> Self {
        let is_readable = |lanes: &Self| {
            lanes.places.iter().all(|&(lane, x)| {
                (lanes.whole_chip(lane, pane).width() - 2).min(READABLE_NAME) <= lanes.room_at(x)
            })
        };
        let most = (pane.width / LANE_COLUMNS).clamp(2, MOST_LANES) as usize;
        let at_most = |count| Self::at_most(count, window, beats, pane);
        (4..=most).rev().map(at_most).find(is_readable).unwrap_or_else(|| at_most(most.min(3)))
    }

    fn at_most(count: usize, window: &ClientsWindow, beats: &[Beat], pane: &Pane) -> Self {
        let recent = &beats[beats.len().saturating_sub(pane.height.max(2) as usize - 1)..];
        let (mut parties, passed_over) = deserving_clients(window, beats, recent);
        let crowded = window.crowds.iter().map(|crowd| crowd.at);
        let mut shared =
            distinct(recent.iter().rev().filter_map(Beat::shared).chain(crowded), |&at| at);

        // Clients come first, but leave a third of the lanes to what they share.
        let for_clients = count - shared.len().min((count + 1) / 3);
        parties.truncate(for_clients);
        shared.truncate(count - parties.len());
        parties.sort_by_key(|party| party.id);
        shared.sort_by_key(|&at| beats.iter().position(|beat| beat.shared() == Some(at)));

        let (left, right): (Vec<&Party>, Vec<_>) =
            parties.iter().partition(|party| is_on_the_left(party.id, window));
        let lane = |party: &Party| Lane::Client(party.id);
        let mut order: Vec<Lane> = left.into_iter().rev().map(lane).collect();
        order.extend(shared.into_iter().map(Lane::Shared).chain(right.into_iter().map(lane)));

        let is_accounted_for = |row: &&ClientRow| {
            row.is_helper || parties.iter().any(|party| party.id == row.party.id)
        };
        let accounted_for = window.clients.iter().filter(is_accounted_for).count();
        let hidden_clients = window.connected.saturating_sub(accounted_for + passed_over);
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

    fn whole_chip(&self, lane: Lane, pane: &Pane) -> Chip {
        let party = self.parties.iter().find(|party| Lane::Client(party.id) == lane);
        match (lane, party) {
            (Lane::Shared(shared), _) => shared_chip(shared, pane),
            (_, Some(party)) => client_chip(party).stale(party.posture == Posture::Gone),
            (_, None) => Chip::new(""),
        }
    }

    pub fn chip(&self, lane: Lane, pane: &Pane) -> Chip {
        self.whole_chip(lane, pane).within(self.column(lane).map_or(0, |x| self.room_at(x)))
    }
}

/// A client's side does not depend on who else has a lane, so it stays there as lanes come and go.
/// The oldest client is often a `main` that never speaks, so it leads only if it spoke first.
fn is_on_the_left(id: u64, window: &ClientsWindow) -> bool {
    let mut typed = window.clients.iter().filter(|row| row.address.is_none() && !row.is_helper);
    // Network clients leave, so counting them would move the others.
    let Some(older) = typed.position(|row| row.party.id == id) else { return id.is_multiple_of(2) };
    let oldest_leads = window.clients.first().map(|row| row.party.id) == window.first_speaker;
    older.is_multiple_of(2) == oldest_leads
}

/// The most deserving first: those that acted lately, the busy, those that acted earlier, and
/// newcomers. The oldest client is passed over while it does nothing, as `main` does in most
/// lessons; the count says whether it was.
fn deserving_clients(
    window: &ClientsWindow,
    beats: &[Beat],
    recent: &[Beat],
) -> (Vec<Party>, usize) {
    let connected = || window.clients.iter().map(|row| row.party);
    let has_acted = |party: &Party| {
        beats.iter().any(|beat| beat.client.is_some_and(|actor| actor.id == party.id))
    };
    let is_passive = |party: &Party| party.posture == Posture::Idle && !has_acted(party);
    let passed_over = connected().take(1).filter(is_passive).count();
    let actors = recent.iter().rev().filter_map(|beat| beat.client);
    let speaker = recent.last().and_then(|beat| beat.speaker);
    let affected = recent.iter().rev().flat_map(|beat| {
        let is_remarked_on =
            |party: &Party| beat.remarks.iter().any(|remark| remark.lane == Lane::Client(party.id));
        beat.parties.iter().copied().filter(is_remarked_on)
    });
    let newcomers =
        window.clients.iter().skip(passed_over).filter(|row| !row.has_spoken && !row.is_helper);
    let all = (actors.clone().filter(|party| Some(party.id) == speaker))
        .chain(actors)
        .chain(affected)
        .chain(connected().filter(|party| party.posture != Posture::Idle))
        .chain(connected().filter(has_acted))
        .chain(newcomers.map(|row| row.party));
    let mut parties = distinct(all, |party| party.id);
    for party in &mut parties {
        let left = Party { posture: Posture::Gone, ..*party };
        *party = connected().find(|now| now.id == party.id).unwrap_or(left);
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
