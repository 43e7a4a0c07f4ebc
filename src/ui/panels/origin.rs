//! Traffic with a slow origin: who waits for whom, over the hit rate and the origin's load.

use super::parts::history::{self, Series, Timeline};
use crate::trace::traffic::{OriginWindow, Remedy, Second, Tally, TrafficWindow};
use crate::ui::diagram::{Area, Diagram, Side, Stroke};
use crate::ui::pane::Pane;
use crate::ui::theme::Tone;
use crate::words::{Message, duration, msg, text};

const LOAD: Tone = Tone::Bad;
const FLOW_ROWS: i32 = 4;
const BOX_COLUMNS: i32 = 20;
const FLOW_FROM: (i32, i32) = (110, 17);
/// For the scale on the left.
const AXIS_COLUMNS: i32 = 8;

pub fn draw(traffic: &TrafficWindow, origin: &OriginWindow, pane: &Pane) -> Diagram {
    let room = (pane.width - AXIS_COLUMNS).max(1) as usize;
    let shown = &traffic.seconds[traffic.seconds.len().saturating_sub(room)..];
    let latest = shown.last().map(|second| second.tally).unwrap_or_default();
    let mut diagram = Diagram::new();
    let has_flow = pane.width >= FLOW_FROM.0 && pane.height >= FLOW_FROM.1;
    if has_flow {
        diagram.include((0, 0), flow(origin, latest, pane));
    }
    let top = if has_flow { FLOW_ROWS + 1 } else { 0 };
    let changes = (1..).zip(shown.windows(2)).filter(|(_, two)| two[0].remedy != two[1].remedy);
    let timeline = Timeline {
        seconds: shown.len() as i64,
        changes: changes.map(|(index, two)| (index, name_of(two[1].remedy))).collect(),
    };
    let both = [hit_rate(shown, latest), load(shown, latest)];
    diagram.include((0, top), history::stacked(&both, &timeline, pane.width, pane.height - top));
    diagram
}

fn name_of(remedy: Remedy) -> Message {
    match remedy {
        Remedy::None => msg!("origin-no-remedy"),
        Remedy::Jitter => msg!("origin-jitter"),
        Remedy::Lock => msg!("origin-lock"),
        Remedy::JitterAndLock => msg!("origin-jitter-and-lock"),
    }
}

fn hit_rate(shown: &[Second], latest: Tally) -> Series {
    Series {
        name: msg!("origin-hit-rate"),
        figures: vec![msg!("origin-hits-now", percent = latest.hit_percent().unwrap_or(0))],
        tone: Tone::Good,
        values: shown.iter().map(|second| second.tally.hit_percent().unwrap_or(0)).collect(),
        top: 100,
        top_label: msg!("traffic-percent", percent = 100).to_string(),
    }
}

fn load(shown: &[Second], latest: Tally) -> Series {
    let values: Vec<u64> = shown.iter().map(|second| second.tally.queries).collect();
    let top = values.iter().copied().max().unwrap_or(0);
    Series {
        name: msg!("origin-load"),
        figures: vec![
            msg!("history-latest", count = latest.queries),
            msg!("history-peak", count = top),
        ],
        tone: LOAD,
        values,
        top,
        top_label: text::number(top.max(1)),
    }
}

/// The client stands in the middle, because the cache never talks to the origin.
fn flow(origin: &OriginWindow, second: Tally, pane: &Pane) -> Diagram {
    let at = |x| Area::new(x, 0, BOX_COLUMNS, FLOW_ROWS);
    let last = pane.width - BOX_COLUMNS;
    let (cache, client, database) = (at(0), at(last / 2), at(last));
    let cached = pane.scene.memory().map_or(0, |memory| memory.keys);
    let unanswered = origin.queries + origin.waiters;
    let mut diagram = Diagram::new();
    for (area, name, figure) in [
        (cache, msg!("traffic-cache"), msg!("traffic-keys", count = cached)),
        (client, msg!("origin-client"), msg!("origin-unanswered", count = unanswered)),
        (database, msg!("origin-name"), msg!("origin-busy", count = origin.queries)),
    ] {
        diagram.boxed(area, Stroke::PLAIN);
        diagram.centred_text((area.centre().x, 1), Tone::Plain.on(name));
        diagram.centred_text((area.centre().x, 2), Tone::Strong.on(figure));
    }
    let (left, right) = (Side::Left, Side::Right);
    let gets = msg!("traffic-gets", count = second.requests);
    let hits = msg!("traffic-hit-path", count = second.hits);
    let queries = msg!("origin-queries", count = second.queries);
    let answers = msg!("origin-answers", time = duration(origin.delay_ms));
    for (from, to, tone, words) in [
        (client.port_at(left, 1), cache.port_at(right, 1), Tone::Plain, gets),
        (cache.port_at(right, 2), client.port_at(left, 2), Tone::Good, hits),
        (client.port_at(right, 1), database.port_at(left, 1), LOAD, queries),
        (database.port_at(left, 2), client.port_at(right, 2), Tone::Faint, answers),
    ] {
        diagram.arrow(from, to, Stroke::of(tone)).labelled(tone.on(words));
    }
    diagram
}
