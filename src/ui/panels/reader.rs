//! Help, over the panels.

use ratatui::text::Line;

use super::legend;
use crate::ui::app::Reader;
use crate::ui::diagram::{Area, Diagram};
use crate::ui::frame::{self, Content, Framed};
use crate::ui::layout::outline;
use crate::ui::pane::Picture;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

fn inside((width, height): (u16, u16)) -> Area {
    frame::inside(outline(Area::new(0, 0, width.into(), height.into())).stage)
}

fn rows(reader: &Reader, width: i32) -> Vec<Line<'static>> {
    let Reader::Pages { lines, .. } = reader else { return legend::rows(width) };
    let lines: Vec<String> = lines.iter().map(ToString::to_string).collect();
    let has_body = lines.iter().any(|line| line.starts_with(' '));
    let wrap = |line: &String| {
        let heading = if has_body { Tone::Strong } else { Tone::Plain };
        let (indent, tone) =
            if line.starts_with(' ') { ("  ", Tone::Plain) } else { ("", heading) };
        let parts = text::wrap(line.trim_start(), (width as usize).saturating_sub(indent.len()));
        parts
            .into_iter()
            .map(|part| Line::from(tone.on(format!("{indent}{part}"))))
            .collect::<Vec<_>>()
    };
    lines.iter().flat_map(wrap).collect()
}

pub fn page_rows(size: (u16, u16)) -> usize {
    (inside(size).height - 1).max(1) as usize
}

pub fn most_scroll(reader: &Reader, size: (u16, u16)) -> usize {
    let room = inside(size);
    rows(reader, room.width).len().saturating_sub(room.height as usize)
}

pub fn framed(reader: &Reader, scroll: usize, area: Area) -> Framed {
    let (title, note): (Message, Option<Message>) = match reader {
        Reader::Pages { title, note, .. } => (title.clone(), note.clone()),
        Reader::Legend => (msg!("pane-legend"), None),
        Reader::Picker(picker) => return picker.framed(area),
    };
    let room = frame::inside(area);
    let (lines, height) = (rows(reader, room.width), room.height as usize);
    let first = scroll.min(lines.len().saturating_sub(height));
    let footer =
        if lines.len() > first + height { msg!("reader-more") } else { msg!("reader-end") };
    let diagram = Diagram::of_lines(lines.into_iter().skip(first).take(height));
    Framed::new(
        Content::Reader,
        area,
        title,
        Picture::new(Vec::from_iter(note), diagram).with_footer(Tone::Note.on(footer)),
    )
}
