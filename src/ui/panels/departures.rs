//! A key that left glides to the border of the panel that explains why, and lingers there.

use ratatui::text::Span;

use crate::narration::steps::{Mark, describe_rank};
use crate::trace::keyspace::{Choice, KeyEvent};
use crate::trace::{Departure, Event, Label, Panel, Reason, Step, Trace};
use crate::ui::diagram::{Chip, columns};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg};
use crate::workbench::Moment;

const EXPLAINERS: [(Reason, Panel); 3] = [
    (Reason::Evicted, Panel::Lru),
    (Reason::Expired, Panel::Heap),
    (Reason::Deleted, Panel::Buckets),
];

/// More would be a list, which the log has.
const MOST_NAMED: usize = 3;

/// `earlier` are the traces of the same `:wait`'s ticks before this one.
pub fn add(
    panel: Panel,
    on_screen: &[Panel],
    (moment, earlier): (&Moment, &[&Trace]),
    pane: &Pane,
    picture: &mut Picture,
) {
    let Some(trace) = moment.kept.map(|kept| &kept.film.trace) else { return };
    // Where the panel that explains it is hidden, any panel of keys will do.
    let has_keys = EXPLAINERS.iter().any(|&(_, explainer)| explainer == panel)
        || (panel == Panel::Memory && pane.is_large);
    let is_ours = |&(_, explainer): &(Reason, Panel)| {
        explainer == panel || (has_keys && !on_screen.contains(&explainer))
    };
    let mut ours = EXPLAINERS
        .into_iter()
        .filter(is_ours)
        .map(|(reason, _)| gone(reason, trace, earlier, pane));
    let Some((named, count)) = ours.find(|(named, _)| !named.is_empty()) else { return };
    let Some(last) = named.last() else { return };
    let chips_of = |shown: usize| named[named.len() - shown..].iter().map(|it| chip(it, pane));
    let words_for = |shown: usize| words(last.reason, count - shown as u64);
    let is_roomy = |&shown: &usize| {
        chips_of(shown).map(|chip| chip.width() + 1).sum::<i32>()
            + columns(&words_for(shown).content)
            <= pane.width
    };
    // Several are named only if that names them all.
    let shown = Some(named.len())
        .filter(|&all| all as u64 == count && all <= MOST_NAMED)
        .filter(is_roomy)
        .unwrap_or(1);
    let (words, mut x) = (words_for(shown), 0);
    for chip in chips_of(shown) {
        let chip = chip.within((pane.width - columns(&words.content) - 1).max(4));
        x = picture.diagram.chip((x + 1, pane.height), chip).area().right();
    }
    // Beside another engine's victim, the reason is the news.
    let reason = why_chosen(&last.key, pane).filter(|_| moment.contrast.is_some());
    let remarks = last.rank.map(describe_rank).into_iter().chain(reason).filter(|_| shown == 1);
    let fits = |remark: &String| x + columns(&words.content) + columns(remark) <= pane.width;
    let remark = remarks.map(|remark| format!("· {remark} ")).find(fits).map(Span::raw);
    picture.diagram.text((x, pane.height), Vec::from_iter([words].into_iter().chain(remark)));
    picture.footer = None;
}

/// The keys that have left for this reason so far, as far as they are known, and their number.
fn gone<'t>(
    reason: Reason,
    trace: &'t Trace,
    earlier: &[&'t Trace],
    pane: &Pane,
) -> (Vec<&'t Departure>, u64) {
    let is_midway = pane.event.is_some();
    let is_release = |step: &&Step| matches!(step.event, Event::Key(KeyEvent::Released { .. }));
    let so_far = if is_midway { pane.steps.iter().filter(is_release).count() } else { usize::MAX };
    let own = trace.departures.iter().take(so_far).filter(|it| it.reason == reason);
    let count = if is_midway { own.clone().count() as u64 } else { trace.departed(reason) };
    let before =
        earlier.iter().flat_map(|trace| &trace.departures).filter(|it| it.reason == reason);
    let count_before: u64 = earlier.iter().map(|trace| trace.departed(reason)).sum();
    (before.chain(own).collect(), count_before + count)
}

fn chip(departure: &Departure, pane: &Pane) -> Chip {
    pane.key(&departure.key).marked(match departure.reason {
        Reason::Evicted => Some(Mark::Evicted),
        Reason::Expired => Some(Mark::Expired),
        Reason::Deleted => None,
    })
}

fn words(reason: Reason, others: u64) -> Span<'static> {
    let (tone, words) = match reason {
        Reason::Evicted => (Tone::Bad, msg!("gone-evicted", others = others)),
        Reason::Expired => (Tone::Expired, msg!("gone-expired", others = others)),
        Reason::Deleted => (Tone::Strong, msg!("gone-deleted", others = others)),
    };
    tone.on(format!(" {words} "))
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
