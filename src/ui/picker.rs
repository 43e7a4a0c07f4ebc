//! A list to choose from, over the panels: the built-in lessons, or a lesson's sections.

use std::collections::BTreeSet;

use ratatui::text::Line;

use super::app::{App, Reader};
use super::bindings::Action;
use super::diagram::{Area, Diagram, signed};
use super::frame::{self, Content, Framed};
use super::pane::Picture;
use super::theme::Tone;
use crate::script::lessons;
use crate::script::outline::Outline;
use crate::words::{Message, Prose, msg, text};

pub(super) struct Picker {
    title: Message,
    summary: Vec<Message>,
    items: Vec<Item>,
    chosen: usize,
}

struct Item {
    /// Shown above the first item of a group.
    heading: Option<Message>,
    is_finished: bool,
    name: Message,
    title: Prose,
    /// What choosing it runs.
    line: String,
}

impl Picker {
    /// It opens on the first lesson that is not finished.
    pub fn of_lessons(finished: &BTreeSet<String>) -> Self {
        let mut chapter = 0;
        let item = |lesson: lessons::Lesson| {
            let is_first = std::mem::replace(&mut chapter, lesson.place.0) != lesson.place.0;
            Item {
                heading: is_first.then(|| {
                    msg!("picker-chapter", number = chapter, title = lesson.chapter_title())
                }),
                is_finished: finished.contains(lesson.name),
                name: Message::verbatim(lesson.name),
                title: lesson.title.clone(),
                line: format!(":play {}", lesson.name),
            }
        };
        let items: Vec<Item> = lessons::all().into_iter().map(item).collect();
        let finished = items.iter().filter(|item| item.is_finished).count();
        Self {
            title: msg!("reader-lessons"),
            summary: vec![msg!("picker-finished", finished = finished, lessons = items.len())],
            chosen: items.iter().position(|item| !item.is_finished).unwrap_or(0),
            items,
        }
    }

    /// It opens on the section that `beat` is in.
    pub fn of_sections(outline: &Outline, beat: usize) -> Self {
        let items = outline.sections.iter().map(|section| Item {
            heading: None,
            is_finished: false,
            name: msg!("picker-beat", beat = section.first_beat),
            title: section.title.clone(),
            line: format!(":goto {}", section.first_beat),
        });
        let chosen = outline.sections.iter().rposition(|section| section.first_beat <= beat);
        Self {
            title: msg!("picker-sections"),
            summary: Vec::new(),
            items: items.collect(),
            chosen: chosen.unwrap_or(0),
        }
    }

    pub fn move_by(&mut self, items: isize) {
        self.chosen =
            self.chosen.saturating_add_signed(items).min(self.items.len().saturating_sub(1));
    }

    pub fn framed(&self, area: Area) -> Framed {
        let room = frame::inside(area);
        let height = room.height.max(1) as usize;
        // Each row is an item, its heading, or the gap above that.
        let rows: Vec<(usize, Row)> = (self.items.iter().enumerate())
            .flat_map(|(index, item)| {
                let has_heading = item.heading.is_some();
                let rows = [
                    (has_heading && index > 0, Row::Gap),
                    (has_heading, Row::Heading),
                    (true, Row::Item),
                ];
                rows.into_iter().filter(|(is_there, _)| *is_there).map(move |(_, row)| (index, row))
            })
            .collect();
        let chosen_row = rows.iter().rposition(|(index, _)| *index == self.chosen).unwrap_or(0);
        let first = chosen_row.saturating_sub(height / 2).min(rows.len().saturating_sub(height));
        let shown = &rows[first..rows.len().min(first + height)];
        let name_width = |item: &Item| text::width(&item.name.to_string());
        let column = self.items.iter().map(name_width).max().unwrap_or(0);
        let mut diagram = Diagram::new();
        for (y, &(index, row)) in shown.iter().enumerate() {
            let (item, y) = (&self.items[index], signed(y));
            match (row, &item.heading) {
                (Row::Item, _) => {
                    diagram.text(
                        (0, y),
                        item.row(index == self.chosen, column, room.width.max(0) as usize),
                    );
                    diagram.target(Area::new(0, y, room.width, 1), &item.line);
                }
                (Row::Heading, Some(heading)) => _ = diagram.text((0, y), Tone::Strong.on(heading)),
                _ => {}
            }
        }
        let footer =
            (first + height < rows.len()).then(|| Tone::Note.on(msg!("picker-more")).into());
        let picture = Picture { footer, ..Picture::new(self.summary.clone(), diagram) };
        Framed::new(Content::Reader, area, self.title.clone(), picture)
    }
}

#[derive(Clone, Copy)]
enum Row {
    Gap,
    Heading,
    Item,
}

impl Item {
    fn row(&self, is_chosen: bool, column: usize, width: usize) -> Line<'static> {
        let name = text::pad(&self.name.to_string(), column + 2);
        let room = width.saturating_sub(column + 6);
        let title = text::pad(&text::clip(self.title.shown(), room), room);
        let pieces = [
            (Tone::Plain, if is_chosen { "▶ " } else { "  " }),
            (Tone::Good, if self.is_finished { "✓ " } else { "  " }),
            (Tone::Note, &name),
            (Tone::Plain, &title),
        ];
        pieces
            .into_iter()
            .map(|(tone, piece)| (if is_chosen { Tone::Badge } else { tone }).on(piece))
            .collect()
    }
}

impl App {
    /// Returns whether the key was the picker's. Once something is typed, keys go to the prompt.
    pub(super) fn act_in_picker(&mut self, action: Action) -> bool {
        let is_free = self.prompt.is_empty() && self.prompt.searching().is_none();
        let (Some(Reader::Picker(picker)), true) = (&mut self.reader, is_free) else {
            return false;
        };
        match action {
            Action::Older => picker.move_by(-1),
            Action::Newer => picker.move_by(1),
            Action::Submit => {
                let line = picker.items.get(picker.chosen).map(|item| item.line.clone());
                self.pick(line);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn pick(&mut self, line: Option<String>) {
        line.into_iter().for_each(|line| self.queue.push(line, self.now_ms));
        self.run_queue();
    }
}
