//! A key's story: how it ended, its lifeline, and its chapters as a list.

use ratatui::text::{Line, Span};

use super::lifeline::{self, Form};
use super::look::Look;
use crate::narration::story;
use crate::trace::entry::EntryWindow;
use crate::trace::story::{Chapter, StoryWindow};
use crate::ui::diagram::{Area, Diagram, bars, columns, signed};
use crate::ui::pane::Pane;
use crate::ui::theme::Tone;
use crate::words::{msg, text};

/// A rule, and the lowest lifeline.
pub(super) const LEAST_ROWS: i32 = 1 + Form::LOW.rows();
/// A shorter list would say no more than the sentence does.
const LEAST_LISTED: i32 = 2;
/// The lifeline grows only once the list has this many rows.
const WELL_LISTED: i32 = 5;

pub(super) fn of_absent_key(window: &EntryWindow, pane: &Pane) -> Diagram {
    let mut diagram = Diagram::new();
    let has_heading = pane.height > Form::LOW.rows();
    let top = i32::from(has_heading) + i32::from(pane.height > LEAST_ROWS);
    if has_heading {
        diagram.centred_text((pane.width / 2, 0), heading(window, pane));
    }
    diagram.include((0, top), chapters(window, &pane.sized(pane.width, pane.height - top)));
    let spare = (pane.height - diagram.bounds().bottom()).max(0);
    diagram.shifted(0, spare / 2)
}

pub(super) fn under_rule(window: &EntryWindow, pane: &Pane) -> Diagram {
    let (mut diagram, title) = (Diagram::new(), format!(" {} ", msg!("story-title")));
    diagram.text((0, 0), Tone::Frame.on(bars::repeated("─", pane.width)));
    diagram.text((1, 0), Tone::Strong.on(title));
    diagram.include((0, 1), chapters(window, &pane.sized(pane.width, pane.height - 1)));
    diagram
}

/// The key, and what became of it.
fn heading(window: &EntryWindow, pane: &Pane) -> Line<'static> {
    let end = window.story.last_end.as_ref().filter(|_| !pane.is_veiled);
    let (tone, words) = match end.and_then(|end| Some((end, story::fate(end, pane.scene.now)?))) {
        Some((end, fate)) => (Look::of(end, pane).tone, fate),
        None => (Tone::Strong, msg!("story-absent")),
    };
    let words = words.to_string();
    let room = (pane.width - columns(&words) - 2).max(pane.width / 3);
    let chip = pane.key(&window.key).marked(None).sized(columns(&text::name(&window.key)) + 2);
    let chip = chip.within(room);
    let words = text::clip(&words, (pane.width - chip.width() - 1).max(0) as usize);
    [chip.spans(), vec![Span::raw(" "), tone.on(words)]].concat().into()
}

/// The lifeline, and under it as much of the list as there is room for.
fn chapters(window: &EntryWindow, pane: &Pane) -> Diagram {
    let story = &window.story;
    let listed = signed(story.chapters.len()).min(WELL_LISTED);
    let room = if pane.height > Form::LOW.rows() + LEAST_LISTED {
        pane.height - listed - 1
    } else {
        pane.height
    };
    let form = [Form::TALL, Form::MIDDLE].into_iter().find(|form| form.rows() <= room);
    let form = form.unwrap_or(Form::LOW);
    let mut diagram = lifeline::draw(story, window.key.tint(), form, pane);
    let top = form.rows() + 1;
    if pane.height - top >= LEAST_LISTED.min(listed) {
        diagram.include((0, top), list(story, &pane.sized(pane.width, pane.height - top)));
    }
    diagram
}

fn list(story: &StoryWindow, pane: &Pane) -> Diagram {
    let (now, shown) = (pane.scene.now, lifeline::around_chosen(story, pane.height));
    let times: Vec<String> = shown.iter().map(|it| story::ago(it.began, now).to_string()).collect();
    let number_end = 1 + columns(&shown.last().map_or(0, |last| last.number).to_string());
    let time_end = number_end + 4 + times.iter().map(|time| columns(time)).max().unwrap_or(0);
    let (mut diagram, mut y) = (Diagram::new(), 0);
    let (room, mut spare_rows) =
        ((pane.width - time_end - 2).max(1) as usize, pane.height - signed(shown.len()));
    for (chapter, time) in shown.iter().zip(times) {
        let look = Look::of(chapter, pane);
        let (badge, tone) = match chapter.number == story.chosen {
            true => (Tone::Badge, Tone::Strong),
            false => (Tone::Faint, Tone::Plain),
        };
        diagram.text_before((number_end + 1, y), badge.on(format!(" {} ", chapter.number)));
        diagram.text((number_end + 2, y), look.tone.on(look.sign));
        diagram.text_before((time_end, y), Tone::Faint.on(time));
        let told = told(chapter, &look, pane);
        let mut rows: Vec<String> =
            text::wrap(&told, room).into_iter().map(str::to_owned).collect();
        if signed(rows.len()) > 1 + spare_rows {
            rows = vec![text::clip(&told, room)];
        }
        let height = signed(rows.len());
        diagram.include(
            (time_end + 2, y),
            Diagram::of_lines(rows.into_iter().map(|row| tone.on(row).into())),
        );
        diagram.target(Area::new(0, y, pane.width, height), chapter.number);
        (y, spare_rows) = (y + height, spare_rows - height + 1);
    }
    diagram
}

fn told(chapter: &Chapter, look: &Look, pane: &Pane) -> String {
    match look.is_veiled {
        true => look.label.to_string(),
        false => story::sentence(chapter, pane.scene.now).to_string(),
    }
}

pub(super) fn footer(story: &StoryWindow, pane: &Pane) -> Option<Line<'static>> {
    let caveat = story::caveat(story, pane.scene.now)?.to_string();
    Some(Tone::Note.on(text::clip(&caveat, (pane.width - 4).max(0) as usize)).into())
}
