//! A key that left glides to the border of the panel that explains why, and lingers there.

use ratatui::text::Span;

use crate::narration::steps::{Mark, describe_rank};
use crate::trace::keyspace::KeyEvent;
use crate::trace::{Event, Panel, Reason};
use crate::ui::diagram::columns;
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::msg;
use crate::workbench::Moment;

const EXPLAINERS: [(Reason, Panel); 3] = [
    (Reason::Evicted, Panel::Lru),
    (Reason::Expired, Panel::Heap),
    (Reason::Deleted, Panel::Buckets),
];

pub fn add(panel: Panel, on_screen: &[Panel], moment: &Moment, pane: &Pane, picture: &mut Picture) {
    let Some(trace) = moment.kept.map(|kept| &kept.film.trace) else { return };
    let is_midway = pane.event.is_some();
    let released = pane
        .steps
        .iter()
        .filter(|step| matches!(step.event, Event::Key(KeyEvent::Released { .. })));
    let gone = &trace.departures
        [..trace.departures.len().min(if is_midway { released.count() } else { usize::MAX })];
    // Where the panel that explains it is hidden, any panel of keys will do.
    let has_keys = EXPLAINERS.iter().any(|&(_, explainer)| explainer == panel)
        || (panel == Panel::Memory && pane.is_large);
    let is_ours = |&(_, explainer): &(Reason, Panel)| {
        explainer == panel || (has_keys && !on_screen.contains(&explainer))
    };
    let last_for = |(reason, _)| gone.iter().rfind(|departure| departure.reason == reason);
    let Some(last) = EXPLAINERS.into_iter().filter(is_ours).find_map(last_for) else { return };
    let count = match is_midway {
        true => gone.iter().filter(|departure| departure.reason == last.reason).count() as u64,
        false => trace.departed(last.reason),
    };
    let others = count.saturating_sub(1);
    let (mark, tone, words) = match last.reason {
        Reason::Evicted => (Some(Mark::Evicted), Tone::Bad, msg!("gone-evicted", others = others)),
        Reason::Expired => {
            (Some(Mark::Expired), Tone::Expired, msg!("gone-expired", others = others))
        }
        Reason::Deleted => (None, Tone::Strong, msg!("gone-deleted", others = others)),
    };
    let words = format!(" {words} ");
    let chip = pane.key(&last.key).marked(mark).within((pane.width - columns(&words) - 1).max(4));
    let mut spans = vec![tone.on(&words)];
    let rank = last.rank.map(|rank| format!("· {} ", describe_rank(rank)));
    spans.extend(
        rank.filter(|rank| 1 + chip.width() + columns(&words) + columns(rank) <= pane.width)
            .map(Span::raw),
    );
    let after = picture.diagram.chip((1, pane.height), chip).area().right();
    picture.diagram.text((after, pane.height), spans);
    picture.footer = None;
}
