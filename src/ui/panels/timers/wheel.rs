//! The wheel unrolled: an array of ten slots for each level, the coarsest on top.

use super::client_chip;
use crate::narration::steps::Mark;
use crate::narration::steps::timers::level_seconds;
use crate::trace::Event;
use crate::trace::timers::{Chore, Place, SLOTS, Timer, TimersEvent, Turn, WheelWindow};
use crate::ui::diagram::{Area, Diagram, Id, Stroke, columns, signed};
use crate::ui::pane::Pane;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// These always show; a coarser level only while it holds a timer.
const FINE_LEVELS: usize = 3;
/// Inside a slot, for a short name.
const LEAST_NAME_COLUMNS: i32 = 5;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Each level is a boxed array, whose slots say what their timers are for.
    Tall,
    Boxed,
    /// One box around all the levels.
    Joined,
    /// The same without its bottom edge.
    Open,
}

/// What the wheel did last, to be pointed at.
#[derive(Clone, Copy)]
struct Motion {
    timer: Timer,
    place: Place,
    turn: Turn,
}

impl Motion {
    fn of(pane: &Pane) -> Option<Self> {
        match *pane.event.or(pane.latest)? {
            Event::Timers(TimersEvent::Wheel { timer, place, turn }) => {
                Some(Self { timer, place, turn })
            }
            _ => None,
        }
    }

    fn touches(self, level: usize) -> bool {
        self.place.level == level
            || matches!(self.turn, Turn::Cascaded { from } if from.level == level)
    }
}

/// From the richest to the most compact.
pub fn forms(wheel: &WheelWindow, pane: &Pane) -> Vec<Diagram> {
    let motion = Motion::of(pane);
    let is_shown = |&level: &usize| {
        level < FINE_LEVELS
            || wheel.levels[level].iter().any(|slot| slot.len > 0)
            || motion.is_some_and(|motion| motion.touches(level))
    };
    let levels: Vec<usize> = (0..wheel.levels.len()).rev().filter(is_shown).collect();
    let forms = [Form::Tall, Form::Boxed, Form::Joined, Form::Open].into_iter();
    forms.map(|form| grid(wheel, &levels, form, motion, pane)).collect()
}

fn level_name(level: usize) -> String {
    msg!("timers-level", seconds = level_seconds(level)).to_string()
}

fn grid(
    wheel: &WheelWindow,
    levels: &[usize],
    form: Form,
    motion: Option<Motion>,
    pane: &Pane,
) -> Diagram {
    let left = levels.iter().map(|&level| columns(&level_name(level))).max().unwrap_or(0);
    let pitch = ((pane.width - left - 1) / signed(SLOTS)).max(1);
    let left = left + i32::from(left + 2 + pitch * signed(SLOTS) <= pane.width);
    let (inner, ruled) =
        (1 + i32::from(form == Form::Tall), matches!(form, Form::Tall | Form::Boxed));
    let top_of = |index: usize| 1 + signed(index) * (inner + i32::from(ruled));
    let bottom = top_of(levels.len()) - i32::from(ruled);
    let mut diagram = Diagram::new();
    diagram.text_before((left - i32::from(left > 5), 0), Tone::Faint.on(msg!("timers-slot")));
    for slot in 0..SLOTS {
        let x = left + signed(slot) * pitch;
        let id = Id::of(("slot", slot));
        if form == Form::Open {
            let corners = [(x, bottom - 1), (x, 0), (x + pitch, 0), (x + pitch, bottom - 1)];
            diagram.line(corners, Stroke::CELL).id(id);
        } else {
            diagram.boxed(Area::new(x, 0, pitch + 1, bottom + 1), Stroke::CELL).id(id);
        }
        let digit = if pitch > 4 { format!(" {slot} ") } else { slot.to_string() };
        diagram.centred_text((x + (pitch + 1) / 2, 0), Tone::Faint.on(digit)).id(id);
    }
    for (index, &level) in levels.iter().enumerate() {
        let (y, id) = (top_of(index), Id::of(("level", level)));
        if ruled && index > 0 {
            diagram
                .line([(left, y - 1), (left + pitch * signed(SLOTS), y - 1)], Stroke::CELL)
                .id(id);
        }
        let name = Tone::Strong.on(level_name(level));
        diagram.text_before((left - i32::from(left > 5), y), name).id(id);
        for slot in 0..SLOTS {
            let area = Area::new(left + signed(slot) * pitch + 1, y, pitch - 1, inner);
            fill(&mut diagram, wheel, Place { level, slot }, area, motion);
        }
    }
    diagram
}

/// One slot: its first timer, or else the hand if it is here.
fn fill(
    diagram: &mut Diagram,
    wheel: &WheelWindow,
    place: Place,
    area: Area,
    motion: Option<Motion>,
) {
    let contents = &wheel.levels[place.level][place.slot];
    // A timer that fired or was cancelled lingers in its slot.
    let moved = motion.filter(|motion| motion.place == place);
    let Some(timer) = moved.map(|moved| moved.timer).or(contents.first.first().copied()) else {
        let hand = (wheel.hand / (SLOTS as u64).pow(place.level as u32)) as usize % SLOTS;
        let was_left = motion.is_some_and(|motion| motion.turn == Turn::Cascaded { from: place });
        if hand == place.slot {
            let words = format!("▶ {}", msg!("timers-now"));
            let words = if columns(&words) <= area.width { words } else { "▶".to_owned() };
            let (at, id) = ((area.centre().x, area.y), Id::of(("hand", place.level)));
            diagram.centred_text(at, Tone::Note.or_action(was_left).on(words)).id(id);
        }
        return;
    };
    let mark = moved.and_then(|moved| match moved.turn {
        Turn::Inserted => Some(Mark::New),
        Turn::Cascaded { .. } => Some(Mark::Moved),
        Turn::Fired => Some(Mark::Expired),
        Turn::Cancelled => None,
    });
    let chip = client_chip(&timer.task.client).id(Id::of(timer.task)).marked(mark);
    let chip = chip.stale(moved.is_some_and(|moved| moved.turn == Turn::Cancelled));
    let name = text::name(&timer.task.client);
    let count = (contents.len > 1).then(|| format!("×{}", text::number(contents.len)));
    let is_named =
        area.width >= LEAST_NAME_COLUMNS && (columns(&name) < area.width || area.width >= 8);
    let chip = match &count {
        Some(count) if area.height == 1 => chip.saying(count).tinted(None),
        _ if is_named => chip,
        _ => chip.saying("●"),
    };
    diagram.chip(area.corner(), chip.sized(area.width));
    let below = match contents.len {
        0 | 1 => chore_name(timer.task.chore).to_string(),
        len => msg!("timers-slot-more", count = len - 1).to_string(),
    };
    if area.height > 1 && columns(&below) <= area.width {
        let id = Id::of(timer.task).part("chore");
        diagram.centred_text((area.centre().x, area.y + 1), Tone::Plain.on(below)).id(id);
    }
}

fn chore_name(chore: Chore) -> Message {
    match chore {
        Chore::Renew => msg!("timers-chore-renew"),
        Chore::Retry => msg!("timers-chore-retry"),
        Chore::GiveUp => msg!("timers-chore-limit"),
    }
}
