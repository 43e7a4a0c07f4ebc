//! The event loop: its phases, the bytes on the wire, a lane for each client, and their latencies.

mod bytes;
mod lanes;
mod ring;

use ratatui::text::Line;

use self::lanes::Grid;
use self::ring::Ring;
use crate::narration::steps::event_loop::time;
use crate::trace::event_loop::{Chart, LoopWindow, Timing};
use crate::ui::diagram::{Area, Diagram, signed};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::msg;

/// What one form has room for.
#[derive(Clone, Copy)]
struct Plan {
    ring: Ring,
    byte_rows: i32,
    has_latencies: bool,
    /// Blank rows between the parts.
    gap: i32,
}

const fn plan(ring: Ring, byte_rows: i32, has_latencies: bool, gap: i32) -> Plan {
    Plan { ring, byte_rows, has_latencies, gap }
}

/// From richest to most compact.
const PLANS: [Plan; 8] = [
    plan(Ring::Captioned, 2, true, 1),
    plan(Ring::Boxed, 2, true, 1),
    plan(Ring::Boxed, 2, false, 1),
    plan(Ring::Boxed, 2, false, 0),
    plan(Ring::Boxed, 1, false, 0),
    plan(Ring::Flat, 2, false, 0),
    plan(Ring::Flat, 1, false, 0),
    plan(Ring::Flat, 0, false, 0),
];

impl Plan {
    fn rows(self, lanes: usize) -> i32 {
        let chart = self.gap + signed(lanes) + 1;
        self.ring.rows() + self.gap + self.byte_rows + chart * (1 + i32::from(self.has_latencies))
    }
}

pub fn draw(window: &LoopWindow, pane: &Pane) -> Picture {
    let thread = msg!("loop-one-thread");
    let Some(chart) = &window.chart else {
        return Picture::new(vec![thread], without_clients(window, pane));
    };
    let summary = match chart.timing {
        Timing::Modelled { round_trip } => {
            vec![msg!("loop-modelled"), msg!("loop-round-trip", time = time(round_trip)), thread]
        }
        Timing::Measured => vec![msg!("loop-measured"), thread],
    };
    let fits = |plan: &Plan| {
        plan.rows(chart.lanes.len()) <= pane.height && plan.ring.least_width() <= pane.width
    };
    let plan = PLANS.into_iter().find(fits).unwrap_or(PLANS[PLANS.len() - 1]);
    let hidden = chart.lanes.len().saturating_sub((pane.height - plan.rows(0)).max(0) as usize);
    let (lanes, mut diagram) = (&chart.lanes[hidden..], Diagram::new());
    let grid = Grid::new(&chart.lanes, pane.width);
    let mut parts = vec![
        (plan.ring.draw(&window.activity, pane.width), plan.ring.rows()),
        (bytes::draw(chart, &window.activity, plan.byte_rows, grid), plan.byte_rows),
        (grid.lanes(chart, lanes, !plan.has_latencies), signed(lanes.len()) + 1),
    ];
    if plan.has_latencies {
        parts.push((grid.latencies(chart, lanes), signed(lanes.len()) + 1));
    }
    let mut top = 0;
    for (part, rows) in parts {
        diagram.include((0, top), part);
        top += rows + plan.gap;
    }
    Picture::new(summary, diagram).with_footer(legend(chart, hidden))
}

fn without_clients(window: &LoopWindow, pane: &Pane) -> Diagram {
    let form = |ring: Ring| {
        let mut diagram = ring.draw(&window.activity, pane.width);
        let promise = Diagram::of_paragraph(msg!("promise-loop"), Tone::Faint, pane.width);
        let below = Area::new(0, ring.rows() + 1, pane.width, 0);
        diagram.include((0, 0), promise.centred_in(below));
        (ring.least_width() <= pane.width).then_some(diagram)
    };
    pane.richest(&[&|| form(Ring::Captioned), &|| form(Ring::Boxed), &|| form(Ring::Flat), &|| {
        Some(Ring::Flat.draw(&window.activity, pane.width))
    }])
}

fn legend(chart: &Chart, hidden: usize) -> Line<'static> {
    let mut entries = vec![(Tone::Plain.on("█"), msg!("loop-legend-running"))];
    if chart.timing == Timing::Measured {
        entries.push((Tone::Bad.on(lanes::WAITING), msg!("loop-legend-may-wait")));
    } else {
        entries.push((Tone::Bad.on(lanes::WAITING), msg!("loop-legend-waiting")));
        entries.push((Tone::Wire.on(lanes::TRAVELLING), msg!("loop-legend-travelling")));
    }
    if hidden > 0 {
        entries.insert(0, (Tone::Faint.on("↑"), msg!("loop-more-clients", count = hidden)));
    }
    let spans = entries.into_iter().enumerate().flat_map(|(index, (sign, words))| {
        let gap = if index == 0 { "" } else { "   " };
        [Tone::Plain.on(gap), sign, Tone::Faint.on(format!(" {words}"))]
    });
    spans.collect()
}
