//! What a lesson says.

use ratatui::text::Line;

use crate::ui::app::App;
use crate::ui::diagram::{Area, Diagram};
use crate::ui::frame::{self, Content, Framed};
use crate::ui::pane::Picture;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};
use crate::workbench::Moment;

pub fn framed(app: &App, moment: &Moment, area: Area) -> Framed {
    let status = app.workbench.lesson_status();
    let progress = status.as_ref().map(|status| format!("{}/{}", status.beats_done, status.beats));
    let summary = progress.into_iter().chain(status.map(|status| text::squeeze(&status.name, 28)));
    let picture = Picture {
        summary: summary.map(Message::verbatim).collect(),
        ..words(moment, frame::inside(area))
    };
    let is_question = moment.narration.is_some_and(|told| told.is_question);
    let title = if is_question { msg!("pane-question") } else { msg!("pane-lesson") };
    Framed::new(Content::Narration, area, title, picture)
}

fn words(moment: &Moment, room: Area) -> Picture {
    let Some(told) = moment.narration else { return Picture::default() };
    let paragraph = |words: &str, tone: Tone| -> Vec<Line> {
        text::wrap(words, room.width as usize).into_iter().map(|row| tone.on(row).into()).collect()
    };
    let mut lines =
        paragraph(&told.text, if told.is_question { Tone::Strong } else { Tone::Plain });
    let is_midway = moment.past.is_some_and(|past| past.step.is_some());
    let verdict = told.verdict.as_ref().filter(|_| !is_midway).map_or_else(
        Vec::new,
        |(verdict, is_right)| {
            let (sign, tone) = if *is_right { ("✓", Tone::Good) } else { ("✗", Tone::Bad) };
            paragraph(&format!("{sign} {verdict}"), tone)
        },
    );
    let rows = (room.height as usize).saturating_sub(verdict.len());
    let footer = (lines.len() > rows && verdict.is_empty())
        .then(|| Tone::Bad.on(msg!("lesson-does-not-fit")).into());
    lines.truncate(rows);
    lines.extend(verdict);
    lines.truncate(room.height as usize);
    Picture { footer, ..Picture::new(Vec::new(), Diagram::of_lines(lines)) }
}
