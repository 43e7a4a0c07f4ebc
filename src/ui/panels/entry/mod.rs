//! What `:inspect` shows: a key's place in each structure, and its story.

mod lifeline;
mod look;
mod story;
mod structures;

use crate::trace::entry::{EntryFacts, EntryWindow};
use crate::ui::diagram::Diagram;
use crate::ui::pane::{Pane, Picture};
use crate::words::msg;

pub fn draw(window: &EntryWindow, pane: &Pane) -> Picture {
    let summary = vec![msg!("entry-changes-nothing")];
    let picture = match &window.entry {
        Some(facts) => Picture::new(summary, with_story(window, facts, pane)),
        None if window.story.chapters.is_empty() => {
            Picture::new(summary, pane.promise(msg!("entry-missing", key = window.key)))
        }
        None => Picture {
            title: Some(msg!("story-title")),
            ..Picture::new(summary, story::of_absent_key(window, pane))
        },
    };
    Picture { footer: story::footer(&window.story, pane), ..picture }
}

/// The structures take the richest form that leaves the story its least, and it gets the rest.
fn with_story(window: &EntryWindow, facts: &EntryFacts, pane: &Pane) -> Diagram {
    let structures = |rows| structures::draw(&window.key, facts, &pane.sized(pane.width, rows));
    let left = pane.height - story::LEAST_ROWS;
    let rows = [structures::BOXED_ROWS, structures::least_rows(pane.width)]
        .into_iter()
        .find(|&it| it <= left);
    let Some(rows) = rows.filter(|_| !window.story.chapters.is_empty()) else {
        return structures(pane.height);
    };
    let mut diagram = structures(rows);
    diagram
        .include((0, rows), story::under_rule(window, &pane.sized(pane.width, pane.height - rows)));
    diagram
}
