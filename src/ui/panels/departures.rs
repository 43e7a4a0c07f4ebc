//! A key that left glides to the border of the panel that explains why, and lingers there.

use ratatui::text::Span;

use crate::narration::steps::{Mark, describe_rank};
use crate::trace::keyspace::{Choice, KeyEvent};
use crate::trace::{Event, Label, Panel, Reason};
use crate::ui::diagram::columns;
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg};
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
    // Beside another engine's victim, the reason is the news.
    let reason = why_chosen(&last.key, pane).filter(|_| moment.contrast.is_some());
    let ranked = last.rank.map(|rank| describe_rank(rank).to_string());
    let remarks = ranked.into_iter().chain(reason.map(|reason| reason.to_string()));
    let fits = |remark: &String| 1 + chip.width() + columns(&words) + columns(remark) <= pane.width;
    spans.extend(remarks.map(|remark| format!("· {remark} ")).find(fits).map(Span::raw));
    let after = picture.diagram.chip((1, pane.height), chip).area().right();
    picture.diagram.text((after, pane.height), spans);
    picture.footer = None;
}

fn why_chosen(victim: &Label, pane: &Pane) -> Option<Message> {
    let choice = pane.steps.iter().rev().find_map(|step| match step.event {
        Event::Key(KeyEvent::Evicting { key, choice, .. }) if key == *victim => Some(choice),
        _ => None,
    });
    Some(match choice? {
        Choice::LeastRecentlyUsed | Choice::LeastRecentlyModified => msg!("split-chosen-tail"),
        Choice::FewestUses(uses) => msg!("split-chosen-fewest-uses", count = uses),
        Choice::SoonestDeadline => msg!("split-chosen-deadline"),
        Choice::BestInPool(_) => msg!("split-chosen-pool"),
        Choice::Random => msg!("split-chosen-random"),
    })
}
