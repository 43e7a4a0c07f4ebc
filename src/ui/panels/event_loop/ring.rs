//! The six phases of a turn, with what the thread is doing written on the way back.

use crate::narration::steps::event_loop::{command, time};
use crate::trace::event_loop::{Activity, Alarm, AlarmCause};
use crate::ui::diagram::{Area, Diagram, Side, Stroke, columns};
use crate::ui::theme::Tone;
use crate::words::{Message, duration, msg, text};

const PHASES: [(Message, Message); 6] = [
    (msg!("loop-phase-sleep"), msg!("loop-phase-sleep-caption")),
    (msg!("loop-phase-read"), msg!("loop-phase-read-caption")),
    (msg!("loop-phase-parse"), msg!("loop-phase-parse-caption")),
    (msg!("loop-phase-execute"), msg!("loop-phase-execute-caption")),
    (msg!("loop-phase-write"), msg!("loop-phase-write-caption")),
    (msg!("loop-phase-tick"), msg!("loop-phase-tick-caption")),
];
/// For the line that comes back, at each end.
const MARGIN: i32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ring {
    Captioned,
    Boxed,
    Flat,
}

impl Ring {
    pub fn rows(self) -> i32 {
        match self {
            Self::Captioned => 5,
            Self::Boxed => 4,
            Self::Flat => 2,
        }
    }

    pub fn least_width(self) -> i32 {
        match self {
            Self::Captioned => 105,
            Self::Boxed => 63,
            Self::Flat => 0,
        }
    }

    pub fn draw(self, activity: &Activity, width: i32) -> Diagram {
        let (active, words) = describe(activity);
        let mut diagram = Diagram::new();
        let bottom = self.rows() - 1;
        let middle = match self {
            Self::Flat => flat(&mut diagram, active, width),
            _ => self.boxes(&mut diagram, active, width),
        };
        let words = text::clip(&words.to_string(), (width - 4).max(0) as usize);
        let start = (middle - columns(&words) / 2 - 1).min(width - columns(&words) - 4).max(2);
        diagram.text((start, bottom), Tone::Action.on(format!(" {words} ")));
        diagram
    }

    /// Returns the middle of the active phase.
    fn boxes(self, diagram: &mut Diagram, active: usize, width: i32) -> i32 {
        let pitch = (width - 2 * MARGIN + 1) / 6;
        // An odd width has a middle column for the name.
        let box_width = (pitch - 2) | 1;
        let left = (width - 5 * pitch - box_width) / 2;
        let place =
            |index: usize| Area::new(left + pitch * index as i32, 0, box_width, self.rows() - 1);
        for (index, (name, caption)) in PHASES.into_iter().enumerate() {
            let (area, is_active) = (place(index), index == active);
            diagram.boxed(area, Stroke::PLAIN.or_action(is_active));
            diagram.centred_text((area.centre().x, 1), Tone::Plain.or_action(is_active).on(name));
            if self == Self::Captioned {
                diagram.centred_text((area.centre().x, 2), Tone::Faint.on(caption));
            }
            diagram.text_before(area.port_at(Side::Left, 1).at.shifted(1, 0), Tone::Wire.on("▶"));
            if pitch - box_width > 1 && index < 5 {
                diagram.text(area.port_at(Side::Right, 1).at, Tone::Wire.on("─"));
            }
        }
        way_back(diagram, [left - 1, place(5).right()], width, [1, self.rows() - 1]);
        place(active).centre().x
    }
}

/// From the end of the last phase, round the edge, to the start of the first.
fn way_back(diagram: &mut Diagram, [start, end]: [i32; 2], width: i32, [top, bottom]: [i32; 2]) {
    let right = width - 1;
    let corners = [(end, top), (right, top), (right, bottom), (0, bottom), (0, top), (start, top)];
    diagram.line(corners, Stroke::PLAIN);
}

/// Returns the middle of the active phase.
fn flat(diagram: &mut Diagram, active: usize, width: i32) -> i32 {
    let names = PHASES.map(|(name, _)| name.to_string());
    let spare = width - names.iter().map(|name| columns(name)).sum::<i32>();
    let arrow = ["───▶ ", "▶ "].into_iter().find(|arrow| 7 * (columns(arrow) + 1) <= spare);
    let (mut x, mut middle) = (i32::from(arrow.is_some()), 0);
    for (index, name) in names.into_iter().enumerate() {
        if let Some(arrow) = arrow {
            x = diagram.text((x, 0), Tone::Wire.on(arrow)).area().right();
        }
        let area = diagram.text((x, 0), Tone::Plain.or_action(index == active).on(name)).area();
        middle = if index == active { area.centre().x } else { middle };
        x = area.right() + 1;
    }
    if arrow.is_some() {
        way_back(diagram, [1, x], width, [0, 1]);
    }
    middle
}

/// The number of the phase, and a few words on it.
fn describe(activity: &Activity) -> (usize, Message) {
    match activity {
        Activity::Sleep(alarm) => (0, sleep(*alarm)),
        Activity::Read { bytes } => (1, msg!("loop-reading", bytes = *bytes)),
        Activity::Parse(piece) => (2, msg!("loop-parsing", from = piece.start + 1, to = piece.end)),
        Activity::Execute { command: words, so_far: 0, took } => {
            (3, msg!("loop-starting", command = command(words), time = time(*took)))
        }
        Activity::Execute { command: words, so_far, took } => {
            let (so_far, time) = (time(*so_far), time(*took));
            (3, msg!("loop-executing", command = command(words), so_far = so_far, time = time))
        }
        Activity::Write { bytes } => (4, msg!("loop-writing", bytes = *bytes)),
        Activity::Tick(None) => (5, msg!("loop-ticked-last")),
        Activity::Tick(Some(alarm)) => (5, msg!("loop-ticked", time = duration(alarm.in_ms))),
    }
}

fn sleep(alarm: Option<Alarm>) -> Message {
    let Some(Alarm { in_ms, cause }) = alarm else { return msg!("loop-until-input") };
    let time = duration(in_ms);
    match cause {
        AlarmCause::HeapTop => msg!("loop-until-deadline", time = time),
        AlarmCause::Sampling => msg!("loop-until-sample", time = time),
        AlarmCause::Rehash => msg!("loop-until-rehash", time = time),
        AlarmCause::Timeout => msg!("loop-until-timeout", time = time),
    }
}
