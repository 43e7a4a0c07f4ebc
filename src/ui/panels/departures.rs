//! A key that left lingers on the border of the panel that explains why.

use ratatui::text::Line;

use crate::narration::steps::{Mark, describe_rank};
use crate::trace::keyspace::KeyEvent;
use crate::trace::{Event, Panel, Reason};
use crate::ui::theme::Tone;
use crate::ui::view::steps_so_far;
use crate::words::text::{self, number};
use crate::workbench::Moment;

pub fn footer(view: Panel, moment: &Moment, lingers: bool) -> Option<Line<'static>> {
    let (reason, verb, (sign, tone)) = match view {
        Panel::Buckets => (Reason::Deleted, "deleted", ("-", Tone::Strong)),
        Panel::Lru => (Reason::Evicted, "evicted", Mark::Evicted.look()),
        Panel::Heap => (Reason::Expired, "expired", Mark::Expired.look()),
        _ => return None,
    };
    let trace = &moment.kept.filter(|_| lingers || moment.past.is_some())?.film.trace;
    let is_midway = moment.past.is_some_and(|past| past.step.is_some());
    let released = steps_so_far(moment)
        .iter()
        .filter(|step| matches!(step.event, Event::Key(KeyEvent::Released { .. })));
    let gone = trace.departures.iter().take(if is_midway { released.count() } else { usize::MAX });
    let gone: Vec<_> = gone.filter(|departure| departure.reason == reason).collect();
    let last = gone.last()?;
    let others = match if is_midway { gone.len() as u64 } else { trace.departed(reason) } {
        ..2 => String::new(),
        count => format!(" +{}", number(count - 1)),
    };
    let rank = last.rank.map_or_else(String::new, |rank| format!(": {}", describe_rank(rank)));
    Some(
        vec![
            tone.on(format!("{sign} {}{others} {verb}", text::squeeze(&text::name(&last.key), 12))),
            Tone::Plain.on(rank),
        ]
        .into(),
    )
}
