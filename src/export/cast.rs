//! Frames as asciicast v2: a line of JSON for the header, then one for each event.

use std::io::{self, Write};

use ratatui::style::{Color, Modifier};
use serde_json::{Value, json};

use super::Backdrop;
use super::backdrop::xterm_index;
use super::harmless::harmless;
use super::screen::{Look, Screen};

const CLEAR: &str = "\x1b[0m\x1b[2J";
const RESET_LOOK: &str = "\x1b[0m";
const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";

const MODIFIER_CODES: [(Modifier, &str); 6] = [
    (Modifier::BOLD, ";1"),
    (Modifier::DIM, ";2"),
    (Modifier::ITALIC, ";3"),
    (Modifier::UNDERLINED, ";4"),
    (Modifier::REVERSED, ";7"),
    (Modifier::CROSSED_OUT, ";9"),
];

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

/// What a terminal that shows `old` must be sent to show `new`. It starts and ends in the plain look.
fn redraw(old: &Screen, new: &Screen) -> String {
    let mut output = String::new();
    let mut look = Look::default();
    let mut position = old.cursor;
    for tile in new.tiles.iter().filter(|tile| !old.shows(tile)) {
        if position != Some(tile.position()) {
            output += &move_to(tile.position());
        }
        if look != tile.look {
            look = tile.look;
            output += &select(look);
        }
        output += &tile.symbol;
        // Terminals disagree on the width of emoji and clusters; moving afresh keeps the grid.
        let has_sure_width = tile.width == 1 && tile.symbol.chars().count() == 1;
        position = has_sure_width.then_some((tile.end(), tile.row));
    }
    if look != Look::default() {
        output += RESET_LOOK;
    }
    if let Some(cursor) = new.cursor.filter(|&cursor| position != Some(cursor)) {
        output += &move_to(cursor);
    }
    match (old.cursor, new.cursor) {
        (None, Some(_)) => output + SHOW_CURSOR,
        (Some(_), None) => output + HIDE_CURSOR,
        _ => output,
    }
}

fn move_to((column, row): (u16, u16)) -> String {
    format!("\x1b[{};{}H", row + 1, column + 1)
}

fn select(look: Look) -> String {
    let wanted = MODIFIER_CODES.into_iter().filter(|&(flag, _)| look.modifier.contains(flag));
    let modifiers: String = wanted.map(|(_, code)| code).collect();
    format!("\x1b[0{modifiers}{}{}m", colour_code(look.fg, 30), colour_code(look.bg, 40))
}

/// Named colours stay named, so the viewer's own theme applies. `black` is the layer's first code.
fn colour_code(color: Color, black: u8) -> String {
    match (color, xterm_index(color)) {
        (Color::Rgb(red, green, blue), _) => format!(";{};2;{red};{green};{blue}", black + 8),
        (_, None) => String::new(),
        (_, Some(normal @ 0..8)) => format!(";{}", black + normal),
        (_, Some(bright @ 8..16)) => format!(";{}", black + 60 + (bright - 8)),
        (_, Some(index)) => format!(";{};5;{index}", black + 8),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::buffer::Buffer;
    use ratatui::style::Style;
    use ratatui::text::{Line, Span};

    use super::*;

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
