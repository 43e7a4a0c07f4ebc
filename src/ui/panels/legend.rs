//! The page that `?` opens: every mark, and every key.

use ratatui::text::{Line, Span};

use crate::narration::legend::{COLOURS, SIGNS};
use crate::narration::steps::Mark;
use crate::trace::Tint;
use crate::ui::bindings::keys_and_help;
use crate::ui::diagram::{Chip, bars, width_of};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// From this width, the marks and the keys stand side by side.
const BOTH_FROM: i32 = 110;

pub fn rows(width: i32) -> Vec<Line<'static>> {
    if width < BOTH_FROM {
        return [marks(width), vec![Line::default()], keys(width)].concat();
    }
    let left_width = width * 2 / 5;
    let (left, right) = (marks(left_width - 2), keys(width - left_width));
    let row = |index: usize| {
        let [start, end] = [&left, &right].map(|side| side.get(index).cloned().unwrap_or_default());
        let gap = Span::raw(bars::repeated(" ", left_width - width_of(&start)));
        [start.spans, vec![gap], end.spans].concat().into()
    };
    (0..left.len().max(right.len())).map(row).collect()
}

fn marks(width: i32) -> Vec<Line<'static>> {
    let chip = |(index, mark): (usize, Mark)| {
        (
            Chip::new(msg!("legend-sample")).tinted(Tint::nth(index)).marked(mark).spans().into(),
            mark.meaning(),
        )
    };
    let signs = SIGNS.iter().map(|(sign, meaning)| (Tone::Strong.on(sign).into(), meaning.clone()));
    let mut rows = table(
        msg!("legend-marks"),
        Mark::ALL.into_iter().enumerate().map(chip).chain(signs).collect(),
        width,
    );
    rows.extend(
        text::wrap(&COLOURS.to_string(), width as usize)
            .into_iter()
            .map(|row| Tone::Faint.on(row).into()),
    );
    rows
}

fn keys(width: i32) -> Vec<Line<'static>> {
    let mouse = [
        (msg!("legend-click-key"), msg!("legend-click-key-does")),
        (msg!("legend-click-title"), msg!("legend-click-title-does")),
        (msg!("legend-wheel"), msg!("legend-wheel-does")),
    ];
    let keys =
        keys_and_help().into_iter().map(|(names, help)| (Message::verbatim(names), help.clone()));
    table(
        msg!("legend-keys"),
        keys.chain(mouse).map(|(name, help)| (Tone::Note.on(name).into(), help)).collect(),
        width,
    )
}

fn table(
    heading: Message,
    entries: Vec<(Line<'static>, Message)>,
    width: i32,
) -> Vec<Line<'static>> {
    let column = entries.iter().map(|(sample, _)| width_of(sample)).max().unwrap_or(0) + 2;
    let mut rows = vec![Tone::Strong.on(heading).into()];
    for (mut sample, meaning) in entries {
        for part in text::wrap(&meaning.to_string(), (width - column).max(1) as usize) {
            let mut row = std::mem::take(&mut sample);
            row.spans.extend([
                Span::raw(bars::repeated(" ", column - width_of(&row))),
                Tone::Plain.on(part),
            ]);
            rows.push(row);
        }
    }
    rows
}
