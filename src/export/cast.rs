//! Frames as asciicast v2: a line of JSON for the header, then one for each event.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Backdrop;
use super::harmless::harmless;
use super::screen::Screen;
use crate::tiles::ansi::{CLEAR, HIDE_CURSOR, SHOW_CURSOR, move_to, redraw};

pub struct CastWriter<W: Write> {
    out: W,
}

impl<W: Write> CastWriter<W> {
    /// Starts the file with a blank screen.
    pub fn new(mut out: W, columns: u16, rows: u16, backdrop: Backdrop) -> io::Result<Self> {
        let header = json!({
            "version": 2,
            "width": columns,
            "height": rows,
            "env": { "TERM": "xterm-256color" },
            "theme": {
                "fg": backdrop.plain().ink.to_string(),
                "bg": backdrop.plain().paper.to_string(),
                "palette": backdrop.ansi().map(|colour| colour.to_string()).join(":"),
            },
        });
        writeln!(out, "{header}")?;
        let mut writer = Self { out };
        writer.event(0, "o", [CLEAR, HIDE_CURSOR].concat())?;
        Ok(writer)
    }

    pub fn change(&mut self, old: &Screen, new: &Screen, at_ms: u64) -> io::Result<()> {
        self.event(at_ms, "o", redraw(old, new))
    }

    pub fn marker(&mut self, label: &str, at_ms: u64) -> io::Result<()> {
        self.event(at_ms, "m", harmless(label))
    }

    /// The last event holds the final screen until `end_ms`, and hands the cursor back below it.
    pub fn finish(mut self, last: &Screen, end_ms: u64) -> io::Result<W> {
        let corner = move_to((last.columns.saturating_sub(1), last.rows.saturating_sub(1)));
        self.event(end_ms, "o", corner + SHOW_CURSOR)?;
        Ok(self.out)
    }

    fn event(&mut self, at_ms: u64, code: &str, data: String) -> io::Result<()> {
        let (seconds, ms) = (at_ms / 1000, at_ms % 1000);
        writeln!(self.out, "[{seconds}.{ms:03}, \"{code}\", {}]", Value::String(data))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::buffer::Buffer;
    use ratatui::style::{Color, Style};
    use ratatui::text::{Line, Span};

    use super::*;
    use crate::tiles::ansi::xterm_index;

    #[test]
    fn a_typed_character_is_all_that_is_sent() {
        let screen = |line, x| Screen::capture(&Buffer::with_lines([line]), 9, 1, Some((x, 0)));
        assert_eq!(redraw(&screen("> GE", 4), &screen("> GET", 5)), "T");
    }

    #[test]
    fn a_marker_label_stays_one_harmless_string() {
        let mut writer = CastWriter { out: Vec::new() };
        writer.marker("\"]\n\x1b[2J", 1050).unwrap();
        let event: Value = serde_json::from_slice(&writer.out).unwrap();
        assert_eq!(event, json!([1.05, "m", "\"]␊␛[2J"]));
    }

    fn screens() -> impl Strategy<Value = Screen> {
        let span = ("[ab 키🔑─]{0,3}", any::<u8>()).prop_map(|(text, index)| match index % 2 {
            0 => Span::raw(text),
            _ => Span::styled(text, Style::new().fg(Color::Indexed(index / 8))),
        });
        let line = prop::collection::vec(span, 3).prop_map(Line::from);
        (prop::collection::vec(line, 3), prop::option::of((0..8u16, 0..3u16)))
            .prop_map(|(lines, cursor)| Screen::capture(&Buffer::with_lines(lines), 8, 3, cursor))
    }

    proptest! {
        #[test]
        fn a_terminal_shows_each_screen(screens in prop::collection::vec(screens(), 1..5)) {
            let mut terminal = vt100::Parser::new(3.try_into().unwrap(), 8.try_into().unwrap(), 0);
            terminal.process(HIDE_CURSOR.as_bytes());
            let mut old = Screen::blank(8, 3);
            for new in screens {
                terminal.process(redraw(&old, &new).as_bytes());
                let shown = terminal.screen();
                for tile in &new.tiles {
                    let cell = shown.cell(tile.row, tile.column).unwrap();
                    prop_assert_eq!(cell.contents().trim(), tile.symbol.trim());
                    let fg = xterm_index(tile.look.fg).map_or(vt100::Color::Default, vt100::Color::Idx);
                    prop_assert!(tile.symbol == " " || cell.fgcolor() == fg);
                }
                let (row, column) = shown.cursor_position();
                prop_assert_eq!((!shown.hide_cursor()).then_some((column, row)), new.cursor);
                old = new;
            }
        }
    }
}
