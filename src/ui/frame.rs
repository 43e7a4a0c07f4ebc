//! The border around every pane.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Widget};

use super::canvas::{Drawing, fit, spaces, width_of};
use super::theme::Tone;
use crate::words::text;

/// Narrower panes cannot spare a column of margin.
const PADDED_FROM: u16 = 32;

fn block(area: Rect) -> Block<'static> {
    Block::bordered().padding(Padding::horizontal((area.width >= PADDED_FROM).into()))
}

pub fn inside(area: Rect) -> Rect {
    block(area).inner(area)
}

/// The pane where the current step happens is `active`, and gets a heavy border.
pub fn render(drawing: Drawing, active: bool, area: Rect, buffer: &mut Buffer) {
    let Drawing { title, summary, lines, footer } = drawing;
    let room = usize::from(area.width).saturating_sub(text::width(title) + 6);
    let figures = summary.iter().fold(String::new(), |shown, figure| {
        let longer = if shown.is_empty() { figure.clone() } else { format!("{shown} · {figure}") };
        if text::width(&longer) <= room { longer } else { shown }
    });
    let (border, tone) =
        if active { (BorderType::Thick, Tone::Moved) } else { (BorderType::Plain, Tone::Faint) };
    let plain = Tone::Plain.style().not_dim().not_bold().fg(ratatui::style::Color::Reset);
    let mut block = block(area).border_type(border).border_style(tone.style()).title_style(plain);
    block = block.title(Tone::Strong.on(format!(" {title} ")));
    if !figures.is_empty() {
        block = block.title(Line::from(format!(" {figures} ")).right_aligned());
    }
    if let Some(footer) = footer {
        let columns = width_of(&footer.spans).min(usize::from(area.width).saturating_sub(4));
        block = block
            .title_bottom([vec![spaces(1)], fit(footer.spans, columns), vec![spaces(1)]].concat());
    }
    Paragraph::new(lines).block(block).render(area, buffer);
}
