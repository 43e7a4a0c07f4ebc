//! The prompt, with the last command's cost above it and a hint below.

use ratatui::text::{Line, Span};

use crate::narration::cost;
use crate::ui::app::App;
use crate::ui::diagram::bars::column_cell;
use crate::ui::diagram::{Area, Diagram, Point, signed};
use crate::ui::frame::{self, Content, Framed};
use crate::ui::pane::Picture;
use crate::ui::prompt::hint::Hint;
use crate::ui::theme::Tone;
use crate::words::text::{self, printable};
use crate::words::{Message, msg};
use crate::workbench::{Moment, Source};

/// A sparkline's top is at least this much work, so that ordinary commands stay low.
const ORDINARY_WORK: u64 = 12;
/// Only this much on each side of the caret can be on screen.
const NEAR_CARET_COLUMNS: usize = 1000;
/// What the top border needs beside its title and figures: corners, pieces of line and spaces.
const BORDER_COLUMNS: usize = 9;

/// The prompt's line, in its frame if there is room for one.
pub struct PromptLine {
    pub frame: Option<Framed>,
    pub line: Line<'static>,
    pub area: Area,
    pub caret: Option<Point>,
}

pub fn lay_out(app: &App, moment: &Moment, area: Area) -> PromptLine {
    let inside = if area.height >= 3 && area.width >= 8 { frame::inside(area) } else { area };
    let (line, caret, footer) = contents(app, inside.width as usize);
    let frame = (inside != area).then(|| {
        let title = msg!("pane-command");
        let room =
            (area.width as usize).saturating_sub(text::width(&title.to_string()) + BORDER_COLUMNS);
        let picture = Picture { footer, ..Picture::new(costs(app, moment, room), Diagram::new()) };
        Framed::new(Content::Command, area, title, picture)
    });
    let caret = (!inside.is_empty())
        .then(|| inside.corner().shifted(signed(caret).min(inside.width - 1), 0));
    PromptLine { frame, line, area: inside, caret }
}

fn width_of(spans: &[Span]) -> usize {
    spans.iter().map(|span| text::width(&span.content)).sum()
}

/// The line, the caret's column in it, and the footer.
fn contents(app: &App, width: usize) -> (Line<'static>, usize, Option<Line<'static>>) {
    let plain = |spans: Vec<Span<'static>>, caret_after: usize| {
        (Line::from(spans.clone()), width_of(&spans[..caret_after]), None)
    };
    if let Some((_, path)) = &app.overwriting {
        let path = text::squeeze(&printable(path), width.saturating_sub(32));
        return plain(vec![Tone::Bad.on(msg!("prompt-overwrite", path = path)), Span::raw(" ")], 2);
    }
    if let Some((query, found)) = app.prompt.searching() {
        let found = found.map_or_else(
            || {
                if query.is_empty() {
                    Span::raw("")
                } else {
                    Tone::Faint.on(msg!("prompt-no-match"))
                }
            },
            |line| Tone::Strong.on(printable(line)),
        );
        return plain(
            vec![
                Tone::Note.on(msg!("prompt-search")),
                Span::raw(" "),
                Tone::Plain.on(printable(query)),
                Tone::Faint.on(" → "),
                found,
            ],
            3,
        );
    }
    let (before, after) =
        app.typed_so_far().map_or_else(|| app.prompt.halves(), |typed| (typed, ""));
    let hint = Hint::find(before, after);
    let lead = Tone::Note.on(app.workbench.prompt());
    let room = width.saturating_sub(text::width(&lead.content) + 1);
    let left = printable(text::suffix(before, NEAR_CARET_COLUMNS));
    let left = text::suffix(&left, room.saturating_sub(text::width(text::prefix(after, room / 4))));
    let mut spans = vec![lead, Tone::Plain.on(left)];
    let caret = width_of(&spans);
    spans.push(Tone::Plain.on(printable(text::prefix(after, NEAR_CARET_COLUMNS))));
    if let Some(hint) = hint.as_ref().filter(|_| after.is_empty()) {
        let is_in_word = !before.ends_with(' ');
        spans.push(Tone::Faint.on(format!(
            "{}{}",
            if is_in_word { " " } else { "" },
            hint.remainder(is_in_word)
        )));
    }
    let footer = match app.prompt.choices() {
        Some((words, chosen)) => Some(row_around(words.iter().map(String::as_str), chosen, width)),
        None => hint.map(|hint| usage(&hint, width)),
    };
    (spans.into(), caret, footer)
}

fn usage(hint: &Hint, width: usize) -> Line<'static> {
    let words = std::iter::once(hint.name.as_str()).chain(hint.parts.iter().copied());
    let mut line = row_around(words, hint.current.map(|part| part + 1), width);
    let summary = hint.summary.to_string();
    if width_of(&line.spans) + text::width(&summary) + 2 <= width {
        line.spans.push(Tone::Faint.on(format!("· {summary}")));
    }
    line
}

/// Words in a row, starting late enough for the chosen one to show.
fn row_around<'a>(
    words: impl Iterator<Item = &'a str>,
    chosen: Option<usize>,
    width: usize,
) -> Line<'static> {
    let words: Vec<&str> = words.collect();
    let last = chosen.unwrap_or(0);
    let span_to_last = |first: &usize| {
        words.iter().take(last + 1).skip(*first).map(|word| text::width(word) + 1).sum::<usize>()
    };
    let first = (0..last).find(|first| span_to_last(first) + 4 <= width).unwrap_or(last);
    let shown = words.iter().enumerate().skip(first).take(width).flat_map(|(index, word)| {
        [
            (if Some(index) == chosen { Tone::Badge } else { Tone::Note }).on(*word),
            Tone::Plain.on(" "),
        ]
    });
    (first > 0).then(|| Tone::Faint.on("… ")).into_iter().chain(shown).collect()
}

/// The complexity and the counted work of the command on screen, and of those before it.
fn costs(app: &App, moment: &Moment, room: usize) -> Vec<Message> {
    let Some(kept) = moment.kept else { return Vec::new() };
    let work = app.workbench.costs_until(kept);
    let top = work.iter().copied().max().unwrap_or(0).max(ORDINARY_WORK);
    let sparks: String = work.iter().map(|&amount| column_cell(amount.max(1), top, 0, 1)).collect();
    let command = match kept.source {
        Source::Line { command, .. } | Source::Remote { command, .. } => command,
        _ => None,
    };
    let forms = cost::forms(command, &kept.film);
    let counted = forms.into_iter().find(|form| text::width(&form.to_string()) <= room);
    counted.into_iter().chain((!sparks.is_empty()).then(|| Message::verbatim(sparks))).collect()
}
