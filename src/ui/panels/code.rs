//! The pseudocode of the running operation, with the current line marked.

use ratatui::text::Line;

use crate::narration::steps::Telling;
use crate::ui::canvas::{Canvas, Drawing, first_row};
use crate::ui::theme::Tone;

pub fn draw(told: Option<&Telling>, canvas: &Canvas) -> Drawing {
    let Some((listing, current)) = told.and_then(|told| told.code) else {
        let promise = match told {
            Some(_) => "This step has no code of its own.",
            None => "Step through a command with PageUp, and its code appears here.",
        };
        return Drawing::new("Code", Vec::new(), canvas.paragraph(promise, Tone::Faint));
    };
    let row = |(index, line): (usize, &&str)| -> Line {
        if index == current {
            Tone::Touched.on(format!("▶{line}")).into()
        } else {
            format!(" {line}").into()
        }
    };
    let first = first_row(listing.lines.len(), canvas.height, current);
    Drawing::new(
        "Code",
        vec![listing.name.to_owned()],
        listing.lines.iter().enumerate().skip(first).map(row).collect(),
    )
}
