//! The wheel unrolled: a row of ten slots for each level, the coarsest on top.

use ratatui::text::{Line, Span};

use crate::narration::steps::Mark;
use crate::narration::steps::timers::{chore_name, level_name};
use crate::trace::Event;
use crate::trace::timers::{
    Chore, Place, SLOTS, SlotWindow, Timer, TimersEvent, Turn, WheelWindow,
};
use crate::ui::canvas::{Canvas, fit};
use crate::ui::theme::Tone;
use crate::words::text::{countdown, name, number, prefix, width};

/// These always show; a coarser level only while it holds a timer.
const FINE_LEVELS: usize = 3;
/// With room, a level has a row for its digits, one for a timer's client and one for its chore.
const TALL_ROWS: usize = 3;
const TALL_SLOT_COLUMNS: usize = 6;

fn shown_levels(wheel: &WheelWindow) -> Vec<usize> {
    let is_shown =
        |&level: &usize| level < FINE_LEVELS || wheel.levels[level].iter().any(|slot| slot.len > 0);
    (0..wheel.levels.len()).rev().filter(is_shown).collect()
}

pub fn least_rows(wheel: &WheelWindow) -> usize {
    shown_levels(wheel).len()
}

/// What the wheel did last, to be pointed at.
#[derive(Clone, Copy)]
struct Motion {
    timer: Timer,
    place: Place,
    turn: Turn,
}

impl Motion {
    fn of(canvas: &Canvas) -> Option<Self> {
        match *canvas.event.or(canvas.latest)? {
            Event::Timers(TimersEvent::Wheel { timer, place, turn }) => {
                Some(Self { timer, place, turn })
            }
            _ => None,
        }
    }

    /// The sign that it leaves in a slot.
    fn sign_at(self, place: Place) -> Option<(&'static str, Tone)> {
        match self.turn {
            Turn::Cascaded { from } if from == place => Some(("↓", Tone::Moved)),
            _ if self.place != place => None,
            Turn::Inserted => Some(Mark::New.look()),
            Turn::Cascaded { .. } => Some(Mark::Moved.look()),
            Turn::Cancelled => Some(("×", Tone::Stale)),
            Turn::Fired => Some(("!", Tone::Expired)),
        }
    }
}

pub fn lines(wheel: &WheelWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let levels = shown_levels(wheel);
    let label_columns = levels.first().map_or(0, |&top| width(&level_name(top))).max(5) + 1;
    let slot_columns = canvas.width.saturating_sub(label_columns) / SLOTS;
    let is_tall = slot_columns >= TALL_SLOT_COLUMNS && canvas.height >= levels.len() * TALL_ROWS;
    let mut lines: Vec<Line> = Vec::new();
    for level in levels {
        let hand = (wheel.hand / (SLOTS as u64).pow(level as u32)) as usize % SLOTS;
        let mut rows = vec![fit(Vec::new(), label_columns); if is_tall { TALL_ROWS } else { 1 }];
        rows[0] = vec![Tone::Strong.on(format!("{:>1$} ", level_name(level), label_columns - 1))];
        for (slot, contents) in wheel.levels[level].iter().enumerate() {
            let cell = Cell::new(Place { level, slot }, contents, slot == hand, Motion::of(canvas));
            let parts = if is_tall { cell.tall() } else { vec![cell.flat(slot_columns)] };
            for (row, part) in rows.iter_mut().zip(parts) {
                row.push(Tone::Accent.on("│"));
                row.extend(fit(part, slot_columns.saturating_sub(1)));
            }
        }
        lines.extend(rows.into_iter().map(Line::from));
    }
    lines.extend(agenda(wheel, canvas));
    lines.truncate(canvas.height);
    lines
}

struct Cell {
    digit: Span<'static>,
    timer: Option<Timer>,
    len: usize,
    sign: (&'static str, Tone),
}

impl Cell {
    fn new(place: Place, contents: &SlotWindow, has_hand: bool, motion: Option<Motion>) -> Self {
        let digit = match (has_hand, contents.len) {
            (true, _) => Tone::Touched.on(format!("▶{}", place.slot)),
            (false, 0) => Tone::Faint.on(place.slot.to_string()),
            (false, _) => Tone::Strong.on(place.slot.to_string()),
        };
        let sign = motion.and_then(|motion| motion.sign_at(place));
        // A timer that fired or was cancelled lingers in its slot; one that cascaded has moved on.
        let moved = motion.filter(|motion| motion.place == place).map(|motion| motion.timer);
        let timer = moved.or(contents.first.first().copied());
        let sign = sign.or(timer.map(|_| ("●", Tone::Strong))).unwrap_or(("", Tone::Plain));
        Self { digit, timer, len: contents.len, sign }
    }

    fn count(&self) -> Option<String> {
        (self.len > 1).then(|| format!("×{}", number(self.len)))
    }

    fn client(&self) -> String {
        self.timer.map(|timer| name(&timer.task.client)).unwrap_or_default()
    }

    fn flat(self, columns: usize) -> Vec<Span<'static>> {
        let ((sign, tone), room) = (self.sign, columns.saturating_sub(self.digit.width() + 2));
        let who = self.count().unwrap_or_else(|| self.client());
        vec![self.digit, tone.on(format!("{sign}{}", prefix(&who, room)))]
    }

    fn tall(self) -> Vec<Vec<Span<'static>>> {
        let (sign, tone) = self.sign;
        let chore = self.timer.map_or("", |timer| match timer.task.chore {
            Chore::Renew => "renew",
            Chore::Retry => "retry",
            Chore::GiveUp => "limit",
        });
        let (count, client) = (self.count().unwrap_or_default(), self.client());
        vec![
            vec![self.digit, tone.on(format!("{sign}{count}"))],
            vec![tone.on(client)],
            vec![Tone::Plain.on(chore)],
        ]
    }
}

/// The timers in words, soonest first.
fn agenda(wheel: &WheelWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let mut timers: Vec<&Timer> =
        wheel.levels.iter().flatten().flat_map(|slot| &slot.first).collect();
    timers.sort_by_key(|timer| timer.due);
    let describe = |timer: &Timer| {
        let (task, tenths) = (timer.task, timer.due.ms_since(wheel.origin) / 100);
        let what = format!(
            "● {}'s {} for {}",
            name(&task.client),
            chore_name(task.chore),
            name(&task.lock)
        );
        let when = format!(
            " at {}.{} s, in {}",
            tenths / 10,
            tenths % 10,
            countdown(timer.due, canvas.scene.now)
        );
        let when = (width(&what) + width(&when) <= canvas.width).then(|| Tone::Faint.on(when));
        [Tone::Plain.on(what)].into_iter().chain(when).collect()
    };
    timers.into_iter().map(describe).collect()
}
