//! Help, over the panels.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::script::directive::View;
use crate::ui::app::Reader;
use crate::ui::canvas::{Canvas, Drawing};
use crate::ui::frame;
use crate::ui::layout::{Wishes, arrange};
use crate::ui::theme::Tone;
use crate::words::text;

fn inside((width, height): (u16, u16)) -> Rect {
    let wishes = Wishes { view: View::All, aside: None, has_narration: false, is_stepping: false };
    frame::inside(arrange(Rect::new(0, 0, width, height), &wishes).stage)
}

fn rows(reader: &Reader, width: usize) -> Vec<Line<'static>> {
    let has_body = reader.lines.iter().any(|line| line.starts_with(' '));
    let wrap = |line: &String| {
        let (indent, tone) = if line.starts_with(' ') {
            ("  ", Tone::Plain)
        } else {
            ("", if has_body { Tone::Strong } else { Tone::Plain })
        };
        let parts = text::wrap(line.trim_start(), width.saturating_sub(indent.len()));
        parts
            .into_iter()
            .map(|part| Line::from(tone.on(format!("{indent}{part}"))))
            .collect::<Vec<_>>()
    };
    reader.lines.iter().flat_map(wrap).collect()
}

pub fn page_rows(size: (u16, u16)) -> usize {
    usize::from(inside(size).height).saturating_sub(1).max(1)
}

pub fn most_scroll(reader: &Reader, size: (u16, u16)) -> usize {
    let area = inside(size);
    rows(reader, area.width.into()).len().saturating_sub(area.height.into())
}

pub fn render(reader: &Reader, canvas: &Canvas, area: Rect, buffer: &mut Buffer) {
    let mut lines = rows(reader, canvas.width);
    let has_more = lines.len() > reader.scroll + canvas.height;
    lines.drain(..reader.scroll.min(lines.len().saturating_sub(canvas.height)));
    let footer =
        Tone::Accent.on(if has_more { "PgDn for more · Esc closes" } else { "Esc closes" });
    let summary = Vec::from_iter(reader.note.map(str::to_owned));
    frame::render(
        Drawing { footer: Some(footer.into()), ..Drawing::new(reader.title, summary, lines) },
        false,
        area,
        buffer,
    );
}
