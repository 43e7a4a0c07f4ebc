//! What a lesson says: a remark, a question with its choices, or a task.

use ratatui::text::Line;

use crate::ui::app::App;
use crate::ui::diagram::{Area, Diagram, columns, signed};
use crate::ui::frame::{self, Content, Framed};
use crate::ui::pane::Picture;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};
use crate::workbench::{Judgement, Moment, Narration, Role, Verdict};

/// Between two choices on one row.
const CHOICE_GAP: i32 = 2;
/// A choice's label with a space on each side, and a space before its words.
const LABEL_COLUMNS: i32 = 4;
const NAME_COLUMNS: usize = 28;

pub fn framed(app: &App, moment: &Moment, area: Area) -> Framed {
    let is_midway = moment.past.is_some_and(|past| past.step.is_some());
    let (told, verdict) = match app.workbench.explained() {
        Some(told) => (Some(told), told.verdict.as_ref()),
        None => (
            moment.narration,
            moment.narration.and_then(|it| it.verdict.as_ref()).filter(|_| !is_midway),
        ),
    };
    let mut picture =
        told.map_or_else(Picture::default, |told| words(told, verdict, frame::inside(area)));
    if let Some(status) = app.workbench.lesson_status() {
        let name = match told.and_then(|told| told.section.as_ref()) {
            Some(section) => {
                text::clip(section.shown(), NAME_COLUMNS.min(area.width.max(24) as usize - 24))
            }
            None => text::squeeze(&status.name, NAME_COLUMNS),
        };
        picture.summary =
            [format!("{}/{}", status.beats_done, status.beats), name].map(Message::verbatim).into();
        let task = status.task.filter(|task| task.stage.is_open() && moment.past.is_none());
        let used = task.and_then(|task| {
            Some(msg!("task-commands-used", used = task.commands, limit = task.limit?))
        });
        picture.footer = picture.footer.or(used.map(|used| Tone::Note.on(used).into()));
    }
    let title = match told.map_or(Role::Remark, |told| told.role) {
        Role::Remark => msg!("pane-lesson"),
        Role::Question => msg!("pane-question"),
        Role::Task => msg!("pane-task"),
    };
    Framed::new(Content::Narration, area, title, picture)
}

/// With a row for the verdict, unless the choices show that.
pub fn rows_needed(told: &Narration, width: i32) -> i32 {
    let verdict = told.role != Role::Remark && told.choices.is_empty();
    signed(text::wrap(told.text.shown(), width as usize).len())
        + choices(told, None, width).height()
        + i32::from(verdict)
}

fn paragraph(words: &str, tone: Tone, width: i32) -> Vec<Line<'static>> {
    text::wrap(words, width.max(0) as usize).into_iter().map(|row| tone.on(row).into()).collect()
}

fn words(told: &Narration, verdict: Option<&Verdict>, room: Area) -> Picture {
    let tone = if told.role == Role::Remark { Tone::Plain } else { Tone::Strong };
    let mut lines = paragraph(told.text.shown(), tone, room.width);
    let choices = choices(told, verdict, room.width);
    let (mut below, mut footer) = (Vec::new(), None);
    if let Some(Verdict { words, judgement, .. }) = verdict {
        let (sign, tone) = match judgement {
            Judgement::Right => ("✓", Tone::Good),
            Judgement::Wrong => ("✗", Tone::Bad),
            Judgement::Neither => ("▶", Tone::Note),
        };
        let words = format!("{sign} {words}");
        if told.choices.is_empty() || signed(lines.len()) + choices.height() < room.height {
            below = paragraph(&words, tone, room.width);
        } else {
            footer = Some(tone.on(text::clip(&words, room.width.max(4) as usize - 4)).into());
        }
    }
    below.truncate(room.height as usize);
    let rows = (room.height - choices.height() - signed(below.len())).max(0) as usize;
    if lines.len() > rows {
        lines.truncate(rows);
        if verdict.is_none() {
            footer = Some(Tone::Bad.on(msg!("lesson-does-not-fit")).into());
        } else if let Some(last) = lines.last_mut() {
            *last = tone.on(text::clip(&format!("{last} …"), room.width as usize)).into();
        }
    }
    let (top, mut diagram) = (signed(lines.len()), Diagram::of_lines(lines));
    let bottom = top + choices.height();
    diagram.include((0, top), choices);
    diagram.include((0, bottom), Diagram::of_lines(below));
    Picture { footer, ..Picture::new(Vec::new(), diagram) }
}

/// Side by side if they all fit on one row, and otherwise one under another.
fn choices(told: &Narration, verdict: Option<&Verdict>, width: i32) -> Diagram {
    let widths = told
        .choices
        .labelled()
        .map(|(_, choice)| LABEL_COLUMNS + columns(choice.shown()) + CHOICE_GAP);
    let is_one_row = widths.sum::<i32>() - CHOICE_GAP <= width;
    let (mut diagram, mut x, mut y) = (Diagram::new(), 0, 0);
    for (label, choice) in told.choices.labelled() {
        let (sign, label_tone, tone) = match verdict {
            None => (' ', Tone::Badge, Tone::Plain),
            Some(verdict) if verdict.right_choice == Some(label) => ('✓', Tone::Good, Tone::Good),
            Some(verdict) if verdict.picked_choice == Some(label) => ('✗', Tone::Bad, Tone::Bad),
            Some(_) => (' ', Tone::Faint, Tone::Faint),
        };
        diagram.text((x, y), label_tone.on(format!("{sign}{label} ")));
        let words = Diagram::of_lines(paragraph(choice.shown(), tone, width - LABEL_COLUMNS));
        let taken = diagram.include((x + LABEL_COLUMNS, y), words);
        let across = if is_one_row { taken.right() - x } else { width };
        diagram.target(Area::new(x, y, across, taken.height), label);
        (x, y) = if is_one_row { (x + across + CHOICE_GAP, y) } else { (x, y + taken.height) };
    }
    diagram
}
