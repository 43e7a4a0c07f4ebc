//! The pseudocode of the running operation, with the current line marked.

use ratatui::text::Line;

use crate::narration::steps::Caption;
use crate::ui::canvas::{Canvas, Drawing, first_row};
use crate::ui::theme::Tone;

pub fn draw(told: Option<&Caption>, canvas: &Canvas) -> Drawing {
    let Some((listing, current)) = told.and_then(|told| told.code.clone()) else {
        let promise = match told {
            Some(_) => "This step has no code of its own.",
            None => "Step through a command with PageUp, and its code appears here.",
        };
        return Drawing::new("Code", Vec::new(), canvas.paragraph(promise, Tone::Faint));
    };
    let listing = listing.to_string();
    let (name, lines) = listing.split_once('\n').unwrap_or_default();
    let lines: Vec<&str> = lines.lines().collect();
    let row = |(index, line): (usize, &&str)| -> Line {
        if index == current {
            Tone::Touched.on(format!("▶{line}")).into()
        } else {
            format!(" {line}").into()
        }
    };
    let first = first_row(lines.len(), canvas.height, current);
    Drawing::new(
        "Code",
        vec![name.to_owned()],
        lines.iter().enumerate().skip(first).map(row).collect(),
    )
}
