//! The escape codes that turn one screen into another.

use ratatui::style::{Color, Modifier};

use super::screen::{Look, Screen, Tile};

pub const CLEAR: &str = "\x1b[0m\x1b[2J";
const RESET_LOOK: &str = "\x1b[0m";
pub const HIDE_CURSOR: &str = "\x1b[?25l";
pub const SHOW_CURSOR: &str = "\x1b[?25h";

const MODIFIER_CODES: [(Modifier, &str); 6] = [
    (Modifier::BOLD, ";1"),
    (Modifier::DIM, ";2"),
    (Modifier::ITALIC, ";3"),
    (Modifier::UNDERLINED, ";4"),
    (Modifier::REVERSED, ";7"),
    (Modifier::CROSSED_OUT, ";9"),
];

/// What a terminal that shows `old` must be sent to show `new`. It starts and ends in the plain look.
pub fn redraw(old: &Screen, new: &Screen) -> String {
    redraw_announcing(old, new, |_| String::new())
}

/// As [`redraw`], with what `announce` gives before each tile whose width a terminal might mistake.
pub fn redraw_announcing(old: &Screen, new: &Screen, announce: fn(&Tile) -> String) -> String {
    let mut output = String::new();
    let mut look = Look::default();
    let mut position = old.cursor;
    for (tile, _) in new.against(Some(old)).filter(|&(_, is_same)| !is_same) {
        if position != Some(tile.position()) {
            output += &move_to(tile.position());
        }
        if look != tile.look {
            look = tile.look;
            output += &select(look);
        }
        // Terminals disagree on the width of emoji and clusters; moving afresh keeps the grid.
        let has_sure_width = tile.width == 1 && tile.symbol.chars().count() == 1;
        if !has_sure_width {
            output += &announce(tile);
        }
        output += &tile.symbol;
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

pub fn move_to((column, row): (u16, u16)) -> String {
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

/// The colour's number among xterm's 256, if it has one.
pub fn xterm_index(color: Color) -> Option<u8> {
    use Color::*;
    #[rustfmt::skip]
    const NAMED: [Color; 16] = [
        Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray,
        DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White,
    ];
    match color {
        Indexed(index) => Some(index),
        _ => (0..).zip(NAMED).find_map(|(index, named)| (named == color).then_some(index)),
    }
}
