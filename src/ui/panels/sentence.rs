//! The sentence that says what just happened inside, or what this step does.

use ratatui::text::Line;

use crate::narration::steps::Caption;
use crate::ui::app::App;
use crate::ui::canvas::{bar, spaces};
use crate::ui::theme::Tone;
use crate::words::text::{self, number, plural};
use crate::workbench::{Moment, Progress};

const ROWS: usize = 2;

pub fn lines(app: &App, moment: &Moment, told: Option<&Caption>, width: i32) -> Vec<Line<'static>> {
    let width = width as usize;
    let is_watched_wait =
        app.workbench.wait_span().is_some() && app.workbench.lesson_status().is_some();
    if let Some(progress) = app.workbench.progress().filter(|_| !is_watched_wait) {
        return vec![progress_bar(&progress, width)];
    }
    let (label, sentence) = match (&app.flash, told, moment.past, moment.kept) {
        (Some(flash), ..) => (String::new(), flash.to_string()),
        (_, Some(told), Some(past), Some(kept)) => {
            let omitted = kept.film.trace.omitted;
            let cut = match omitted > 0 && past.number == past.count {
                true => format!(" The film leaves out {}.", plural(omitted, "more step")),
                false => String::new(),
            };
            (format!(" step {}/{} ", past.number, past.count), format!("{}{cut}", told.sentence))
        }
        (.., Some(kept)) => (String::new(), kept.summary.to_string()),
        _ if app.workbench.log.end() > 0 || moment.narration.is_some() => Default::default(),
        _ => (
            String::new(),
            "keyglass speaks Redis's commands, and the panels draw the structures that serve them."
                .to_owned(),
        ),
    };
    let indent = label.len() + 1;
    let room = width.saturating_sub(indent);
    let mut rows = text::wrap(&sentence, room).into_iter().map(str::to_owned).collect::<Vec<_>>();
    if rows.len() > ROWS {
        rows[ROWS - 1] = text::clip(&rows[ROWS - 1..].join(" "), room);
    }
    let leads = [vec![Tone::Touched.on(label), spaces(1)], vec![spaces(indent)]];
    let tone = if told.is_some() { Tone::Strong } else { Tone::Plain };
    leads
        .into_iter()
        .zip(rows)
        .map(|(lead, row)| [lead, vec![tone.on(row)]].concat().into())
        .collect()
}

fn progress_bar(progress: &Progress, width: usize) -> Line<'static> {
    const COLUMNS: usize = 20;
    let filled = bar(progress.done as usize, progress.total as usize, COLUMNS);
    let empty = "░".repeat(COLUMNS - filled.chars().count());
    let figures =
        format!(" {}% · Esc interrupts", number(progress.done * 100 / progress.total.max(1)));
    let what = text::clip(&progress.what, width.saturating_sub(COLUMNS + 26));
    vec![
        Tone::Strong.on(format!(" {what} ")),
        Tone::Accent.on(filled),
        Tone::Faint.on(empty),
        Tone::Plain.on(figures),
    ]
    .into()
}
