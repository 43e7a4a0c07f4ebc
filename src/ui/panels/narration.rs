//! What a lesson says.

use crate::ui::app::App;
use crate::ui::canvas::{Canvas, Drawing};
use crate::ui::theme::Tone;
use crate::words::text;
use crate::workbench::Moment;

pub fn draw(app: &App, moment: &Moment, canvas: &Canvas) -> Drawing {
    let status = app.workbench.lesson_status();
    let progress = status
        .as_ref()
        .filter(|_| moment.past.is_none())
        .map(|status| format!("{}/{}", status.beats_done, status.beats));
    let summary =
        progress.into_iter().chain(status.map(|status| text::squeeze(&status.name, 28))).collect();
    let Some(told) = moment.narration else { return Drawing::new("Lesson", summary, Vec::new()) };
    let mut lines =
        canvas.paragraph(&told.text, if told.is_question { Tone::Strong } else { Tone::Plain });
    let is_midway = moment.past.is_some_and(|past| past.step.is_some());
    let verdict = told.verdict.as_ref().filter(|_| !is_midway).map_or_else(
        Vec::new,
        |(verdict, is_right)| {
            let (sign, tone) = if *is_right { ("✓", Tone::Good) } else { ("✗", Tone::Bad) };
            canvas.paragraph(&format!("{sign} {verdict}"), tone)
        },
    );
    let room = canvas.height.saturating_sub(verdict.len());
    let footer = (lines.len() > room && verdict.is_empty())
        .then(|| Tone::Bad.on("… a larger terminal shows the rest").into());
    lines.truncate(room);
    lines.extend(verdict);
    Drawing {
        footer,
        ..Drawing::new(if told.is_question { "Question" } else { "Lesson" }, summary, lines)
    }
}
