//! A frame as plain text.

use ratatui::buffer::Buffer;

use super::screen::Screen;

/// Each row as a line ending in `\n`, without trailing spaces. A wide character appears once.
pub fn text(buffer: &Buffer) -> String {
    plain(&Screen::of(buffer))
}

pub(super) fn plain(screen: &Screen) -> String {
    let mut text = String::new();
    for line in screen.lines() {
        text.extend(line.iter().map(|tile| tile.symbol.as_str()));
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_trimmed_and_wide_characters_appear_once() {
        let buffer = Buffer::with_lines([" 한글 🔑|  ", "", "e\u{301}"]);
        assert_eq!(text(&buffer), " 한글 🔑|\n\ne\u{301}\n");
        assert_eq!(text(&Buffer::default()), "");
    }
}
