//! The code of the running operation, with the current line marked and its variables' values.

use ratatui::text::{Line, Span};

use crate::narration::steps::{Caption, Held};
use crate::ui::diagram::{Diagram, signed, width_of};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

const LONGEST_VALUE: i32 = 14;
/// Between the code and the values beside it.
const GAP: i32 = 3;

/// Once a command is over there is no `step`, and the code of `last_run` stays with no line marked.
pub fn draw(step: Option<&Caption>, last_run: Option<&Caption>, pane: &Pane) -> Picture {
    let step = step.filter(|step| step.code.is_some() || last_run.is_none());
    let Some((listing, line)) = step.or(last_run).and_then(|caption| caption.code.as_ref()) else {
        let promise = if step.is_some() { msg!("promise-code-none") } else { msg!("promise-code") };
        return Picture::new(Vec::new(), pane.promise(promise));
    };
    let variables = step.map_or(&[][..], |caption| &caption.variables);
    let listing = listing.to_string();
    let (name, body) = listing.split_once('\n').unwrap_or_default();
    let (rows, starts) = rows(body, step.map(|_| *line), pane.width);
    let current_row = step.and(starts.get(*line)).copied().unwrap_or(0);
    let values: Vec<Line> = variables.iter().map(|(name, held)| value(name, held, pane)).collect();
    let code_width = rows.iter().map(width_of).max().unwrap_or(0);
    let is_beside = code_width + GAP + values.iter().map(width_of).max().unwrap_or(0) <= pane.width;
    let is_below = !is_beside && signed(rows.len() + values.len()) < pane.height;
    let room = pane.height as usize;
    let first = current_row.saturating_sub(room / 2).min(rows.len().saturating_sub(room));
    let first = starts.iter().copied().find(|&start| start >= first).unwrap_or(first);
    let corner = if is_beside { (code_width + GAP, 0) } else { (2, signed(rows.len()) + 1) };
    let mut diagram = Diagram::of_lines(rows.into_iter().skip(first).take(room));
    let mut footer = None;
    if is_beside || is_below {
        diagram.include(corner, Diagram::of_lines(values.into_iter().take(room)));
    } else {
        footer = in_one_row(values, pane.width - 3);
    }
    let footer = footer.or(step.is_none().then(|| Tone::Faint.on(msg!("code-how-to-step")).into()));
    Picture { footer, ..Picture::new(vec![Message::verbatim(name)], diagram) }
}

/// The lines, wrapped where they must be, and the row where each one starts.
fn rows(body: &str, current: Option<usize>, width: i32) -> (Vec<Line<'static>>, Vec<usize>) {
    let (mut rows, mut starts) = (Vec::new(), Vec::new());
    let gutter = if width > 42 { 2 } else { 1 };
    for (index, line) in body.lines().enumerate() {
        let is_current = Some(index) == current;
        starts.push(rows.len());
        let code = line.trim_start();
        let indent = gutter + line.len() - code.len();
        let room = (width as usize).saturating_sub(indent);
        let parts =
            text::wrap(code, if text::width(code) <= room { room } else { room.saturating_sub(2) });
        for (part_index, part) in parts.into_iter().enumerate() {
            let (sign, indent) = match part_index {
                0 => (if is_current { "▶" } else { "" }, indent),
                _ => ("", indent + 2),
            };
            rows.push(Tone::Plain.or_action(is_current).on(format!("{sign:indent$}{part}")).into());
        }
    }
    (rows, starts)
}

fn value(name: &str, held: &Held, pane: &Pane) -> Line<'static> {
    let shown = match held {
        Held::Node(key) if pane.key(key).tint().is_some() => {
            pane.key(key).marked(None).within(LONGEST_VALUE).spans()
        }
        Held::Node(member) => {
            vec![Tone::Plain.on(text::squeeze(&text::name(member), LONGEST_VALUE as usize))]
        }
        Held::Nil => vec![Tone::Faint.on("nil")],
        Held::Value(value) => vec![Tone::Plain.on(value)],
    };
    [vec![Tone::Note.on(name), Tone::Faint.on(" = ")], shown].concat().into()
}

fn in_one_row(values: Vec<Line<'static>>, width: i32) -> Option<Line<'static>> {
    values.into_iter().reduce(|mut row, value| {
        if width_of(&row) + 2 + width_of(&value) <= width {
            row.spans.push(Span::raw("  "));
            row.spans.extend(value.spans);
        }
        row
    })
}
