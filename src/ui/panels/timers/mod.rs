//! The lock client: who believed they held each lock, Redlock's engines, and the timing wheel.

mod timeline;
mod wheel;

use ratatui::text::Line;

use crate::trace::Event;
use crate::trace::timers::{Stance, TimersEvent, TimersWindow, Voter};
use crate::ui::canvas::{Canvas, Drawing, side_by_side};
use crate::ui::theme::Tone;
use crate::words::text::{countdown, name, plural, squeeze};

/// The axis and two clients: the least that can show an overlap.
const TIMELINE_ROWS: usize = 3;

pub fn draw(timers: &TimersWindow, canvas: &Canvas) -> Drawing {
    let follows_wheel = matches!(canvas.event, Some(Event::Timers(TimersEvent::Wheel { .. })));
    let engines = engines(&timers.voters, canvas);
    let room = canvas.height.saturating_sub(engines.len());
    let (timeline_wants, wheel_needs) =
        (timeline::rows_wanted(&timers.timeline), wheel::least_rows(&timers.wheel));
    // When both do not fit, an empty wheel gives way first, and then whichever did not just move.
    let wheel_rows = match room.checked_sub(timeline_wants) {
        Some(spare) if spare >= wheel_needs => spare,
        _ if timers.wheel.len == 0 && !follows_wheel => 0,
        _ if room >= wheel_needs + TIMELINE_ROWS => wheel_needs,
        _ if follows_wheel => room,
        _ => 0,
    };
    let mut lines = timeline::lines(timers, &canvas.sized(canvas.width, room - wheel_rows));
    lines.extend(engines);
    let has_gap = wheel_rows > wheel_needs && !lines.is_empty();
    lines.extend(has_gap.then(Line::default));
    lines.extend(wheel::lines(
        &timers.wheel,
        &canvas.sized(canvas.width, wheel_rows - usize::from(has_gap)),
    ));

    let overlaps =
        timers.timeline.iter().any(|span| span.stance == Stance::Overlap && span.until.is_none());
    let mut summary = Vec::from_iter(overlaps.then(|| "OVERLAP".to_owned()));
    let running = timers.voters.iter().filter(|voter| voter.is_running).count();
    summary.extend(
        (!timers.voters.is_empty())
            .then(|| format!("Redlock: {running} of {} up", timers.voters.len())),
    );
    summary.push(format!("{} on the wheel", plural(timers.wheel.len, "timer")));
    Drawing { footer: Some(timeline::legend()), ..Drawing::new("Timers", summary, lines) }
}

/// Redlock's engines, each with the client that it has granted the lock to.
fn engines(voters: &[Voter], canvas: &Canvas) -> Vec<Line<'static>> {
    let columns = canvas.width / voters.len().max(1);
    let cells = (1..).zip(voters).map(|(number, voter)| {
        let state = match voter.granted {
            _ if !voter.is_running => Tone::Bad.on("✗down"),
            None => Tone::Faint.on("free"),
            Some((owner, until)) if columns >= 14 => Tone::Good.on(format!(
                "{} {}",
                squeeze(&name(&owner), columns - 8),
                countdown(until, canvas.scene.now)
            )),
            Some((owner, _)) => Tone::Good.on(name(&owner)),
        };
        let heading = if columns >= 14 { format!("[{number}] ") } else { format!("{number}:") };
        vec![Line::from(vec![Tone::Strong.on(heading), state])]
    });
    side_by_side(cells.collect(), columns)
}
