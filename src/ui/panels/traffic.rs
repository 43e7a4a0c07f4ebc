//! Background traffic: what became of the last second's requests, over the hit rate second by second.

use ratatui::text::{Line, Span};

use super::origin;
use super::parts::history;
use crate::trace::traffic::{Second, Tally, TrafficWindow};
use crate::ui::diagram::{Area, Diagram, Id, Side, Stroke, bars, columns, signed, width_of};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, duration, msg};

const HITS: Tone = Tone::Good;
const MISSES: Tone = Tone::Faint;
/// For `100% ┤`.
const AXIS_COLUMNS: i32 = 6;
const FLOW_ROWS: i32 = 5;
const BOX_COLUMNS: i32 = 19;
const FLOW_FROM: (i32, i32) = (74, 15);
/// The chart has room for this many seconds at least, so that the first do not fill it.
const LEAST_SECONDS: usize = 20;

pub fn draw(traffic: &TrafficWindow, pane: &Pane) -> Picture {
    let pace = match traffic.running {
        true => msg!("traffic-rate", count = traffic.per_second),
        false => msg!("traffic-stopped"),
    };
    let keys = msg!("traffic-keys", count = traffic.keys);
    let mut summary = vec![Message::verbatim(traffic.pattern), pace, keys];
    if let Some(origin) = &traffic.origin {
        summary.push(msg!("origin-delay", time = duration(origin.delay_ms)));
        summary.extend(origin.lease_ms.map(|ms| msg!("origin-lease", time = duration(ms))));
    }
    let Some(latest) = traffic.seconds.last() else {
        return Picture::new(summary, pane.promise(msg!("traffic-first-second")));
    };
    let diagram = match traffic.origin.as_ref().filter(|_| pane.height >= history::LEAST_ROWS) {
        Some(origin) => origin::draw(traffic, origin, pane),
        None => hits_alone(traffic, latest.tally, pane),
    };
    Picture { footer: footer(traffic, pane.width), ..Picture::new(summary, diagram) }
}

fn hits_alone(traffic: &TrafficWindow, latest: Tally, pane: &Pane) -> Diagram {
    let mut diagram = Diagram::new();
    let has_flow = pane.width >= FLOW_FROM.0 && pane.height >= FLOW_FROM.1;
    if has_flow {
        diagram.include((0, 0), flow(traffic, latest, pane));
    }
    let top = diagram.height();
    diagram.text((0, top), meter(latest, pane.width));
    let top = top + 1 + i32::from(has_flow);
    diagram.include((0, top), chart(&traffic.seconds, pane.width, pane.height - top));
    diagram
}

/// Where it is too long, the overall hit rate gives way first, and then the remarks from the last.
fn footer(traffic: &TrafficWindow, width: i32) -> Option<Line<'static>> {
    let Tally { refused, failed, .. } = traffic.total;
    let overall = Tone::Faint.on(msg!("traffic-overall", percent = traffic.total.hit_percent()?));
    let waiters = traffic.origin.as_ref().map_or(0, |origin| origin.waiters);
    let fault = |words: Message| Tone::Bad.on(format!("✗ {words}"));
    let remarks = [
        (refused > 0).then(|| fault(msg!("traffic-refused", count = refused))),
        (failed > 0).then(|| fault(msg!("origin-failed", count = failed))),
        (waiters > 0).then(|| Tone::Note.on(msg!("origin-waiters", count = waiters))),
    ];
    let parts: Vec<Span> = [overall].into_iter().chain(remarks.into_iter().flatten()).collect();
    let joined = |parts: &[Span<'static>]| -> Line<'static> {
        parts.iter().flat_map(|part| [Tone::Faint.on(" · "), part.clone()]).skip(1).collect()
    };
    let shorter = (2..=parts.len()).rev().map(|end| joined(&parts[1..end]));
    [joined(&parts)].into_iter().chain(shorter).find(|line| width_of(line) <= width)
}

/// The client, the cache, and the three ways between them.
fn flow(traffic: &TrafficWindow, second: Tally, pane: &Pane) -> Diagram {
    let margin = (pane.width - FLOW_FROM.0) / 3;
    let client = Area::new(margin, 0, BOX_COLUMNS, FLOW_ROWS);
    let cache = Area { x: pane.width - margin - BOX_COLUMNS, ..client };
    let cached = pane.scene.memory().map_or(0, |memory| memory.keys);
    let mut diagram = Diagram::new();
    for (area, name, figure) in [
        (client, msg!("traffic-client"), msg!("traffic-keys", count = traffic.keys)),
        (cache, msg!("traffic-cache"), msg!("traffic-keys", count = cached)),
    ] {
        diagram.boxed(area, Stroke::PLAIN);
        diagram.centred_text((area.centre().x, 1), Tone::Plain.on(name));
        diagram.centred_text((area.centre().x, 2), Tone::Strong.on(figure));
    }
    let ends = |row| (client.port_at(Side::Right, row), cache.port_at(Side::Left, row));
    let missed = msg!("traffic-miss-path", count = second.requests - second.hits);
    for ((from, to), tone, words) in [
        (ends(1), Tone::Plain, msg!("traffic-gets", count = second.requests)),
        ((ends(2).1, ends(2).0), HITS, msg!("traffic-hit-path", count = second.hits)),
        (ends(3), MISSES, missed),
    ] {
        diagram.arrow(from, to, Stroke::of(tone)).labelled(tone.on(words));
    }
    diagram.reserve(Area::new(0, 0, pane.width, FLOW_ROWS + 1));
    diagram
}

/// `83% hits ████████░░ 17% misses`.
fn meter(second: Tally, width: i32) -> Line<'static> {
    let percent = second.hit_percent().unwrap_or(0);
    let hits = format!("{} ", msg!("traffic-hits", percent = percent));
    let missed = if second.requests == 0 { 0 } else { 100 - percent };
    let misses = format!(" {}", msg!("traffic-misses", percent = missed));
    let cells = width - columns(&hits) - columns(&misses);
    let filled = bars::share(second.hits, second.requests, cells);
    let bar =
        [HITS.on(bars::repeated("━", filled)), MISSES.on(bars::repeated("╌", cells - filled))];
    let misses = (cells >= 0).then(|| MISSES.on(misses));
    [HITS.on(hits)].into_iter().chain(bar).chain(misses).collect()
}

/// A column for each second, with the latest on the right once the chart is full.
fn chart(seconds: &[Second], width: i32, height: i32) -> Diagram {
    let (room, has_axis) = ((width - AXIS_COLUMNS).max(1), height >= 6);
    let rows = height - i32::from(has_axis);
    let pitch = (room / signed(seconds.len().max(LEAST_SECONDS))).max(1);
    let shown = &seconds[seconds.len().saturating_sub((room / pitch) as usize)..];
    let mut diagram = Diagram::new();
    for y in 0..rows {
        let percent = match y {
            0 => Some(100),
            _ if y == rows - 1 => Some(0),
            _ => (y == rows / 2 && rows % 2 == 1).then_some(50),
        };
        let label =
            percent.map(|percent| format!("{} ┤", msg!("traffic-percent", percent = percent)));
        diagram.text_before(
            (AXIS_COLUMNS, y),
            Tone::Faint.on(label.unwrap_or_else(|| "│".to_owned())),
        );
        let cell = |Second { tally: second, .. }: &Second| {
            let (glyph, tone) =
                match bars::column_cell(second.hits, second.requests, rows - 1 - y, rows) {
                    ' ' if second.refused > 0 => ('×', Tone::Bad),
                    ' ' if second.requests > 0 => ('·', Tone::Frame),
                    glyph => (glyph, HITS),
                };
            let gap = i32::from(pitch > 2);
            tone.on(bars::repeated(&glyph.to_string(), pitch - gap) + &bars::repeated(" ", gap))
        };
        diagram.text((AXIS_COLUMNS, y), shown.iter().map(cell).collect::<Line>());
    }
    if has_axis {
        let end = AXIS_COLUMNS + signed(shown.len()) * pitch;
        let now = diagram.text_before((end, rows), Tone::Faint.on(msg!("history-now")));
        let now = now.id(Id::of("now")).area();
        let ago = msg!("history-ago", seconds = shown.len());
        if AXIS_COLUMNS + columns(&ago.to_string()) < now.x {
            diagram.text((AXIS_COLUMNS, rows), Tone::Faint.on(ago));
        }
    }
    diagram
}
