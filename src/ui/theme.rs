//! Styles by meaning, and the themes that recolour a finished frame.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

use crate::narration::steps::Mark;
use crate::trace::Tint;

// Numbers are of the 256 colours, which more terminals have than have RGB. Each of these can be
// read on both a dark and a light background.
const ACCENT: Color = Color::Indexed(208);
const BADGE: Color = Color::Indexed(214);
/// The terminal's own blue is often too dark to read on black.
const NOTE: Color = Color::Indexed(69);
const FAINT: Color = Color::Indexed(244);
const WIRE: Color = Color::Indexed(246);
const FRAME: Color = Color::Indexed(242);
/// The text on a chip.
const DARK: Color = Color::Indexed(16);
const UNTINTED: Color = Color::Indexed(252);
/// Neighbours differ most, as keys take them in turn.
const TINTS: [u8; Tint::COUNT] = [183, 157, 223, 153, 229, 218, 159, 216, 147, 187];
/// The same hues, strong enough to be a thin line on any background.
const TINT_INKS: [u8; Tint::COUNT] = [141, 77, 179, 74, 178, 211, 44, 209, 105, 143];
/// The ends of a chip that is compared with, that expires, and that is evicted.
const MARK_PAPERS: [u8; 3] = [75, 213, 203];

/// A theme's plain text, red, green, magenta, blue, accent, faint text, wires and frames.
const DARK_INKS: [u8; 9] = [254, 203, 114, 213, 75, 214, 245, 248, 240];
const LIGHT_INKS: [u8; 9] = [234, 160, 28, 127, 25, 166, 242, 240, 248];

/// What a piece of a drawing means. Colour never carries it alone: a mark or a word goes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tone {
    Plain,
    /// Captions, indexes and other things that can be missed.
    Faint,
    Strong,
    /// What the step or command does. It is the one accent.
    Action,
    /// Dark text on the accent.
    Badge,
    /// The code's variables, hints and other remarks on the structure.
    Note,
    /// Still there, and no longer counts: a stale record, a tombstone.
    Stale,
    Expired,
    Good,
    Bad,
    /// The boxes and pointers of a structure.
    Wire,
    /// The borders of panes, and empty tracks.
    Frame,
    /// A line or bar in a key's colour.
    Tinted(Tint),
}

impl Tone {
    pub fn style(self) -> Style {
        let plain = Style::new();
        match self {
            Self::Plain => plain,
            Self::Faint => plain.fg(FAINT),
            Self::Strong => plain.bold(),
            Self::Action => plain.bold().fg(ACCENT),
            Self::Badge => plain.bold().fg(DARK).bg(BADGE),
            Self::Note => plain.fg(NOTE),
            Self::Stale => plain.fg(FAINT).crossed_out(),
            Self::Expired => plain.bold().magenta(),
            Self::Good => plain.bold().green(),
            Self::Bad => plain.bold().red(),
            Self::Wire => plain.fg(WIRE),
            Self::Frame => plain.fg(FRAME),
            Self::Tinted(tint) => plain.fg(Color::Indexed(TINT_INKS[tint.index()])),
        }
    }

    /// A message, or other text that is safe to print.
    pub fn on(self, text: impl ToString) -> Span<'static> {
        Span::styled(text.to_string(), self.style())
    }

    /// A key's colour, for its bar or its line.
    pub fn of_tint(tint: Option<Tint>) -> Self {
        tint.map_or(Self::Wire, Self::Tinted)
    }

    /// [`Self::Action`] where the step acts, and this tone elsewhere.
    pub fn or_action(self, is_acted_on: bool) -> Self {
        if is_acted_on { Self::Action } else { self }
    }

    /// Where lines meet, the most prominent gives the colour.
    pub(super) fn prominence(self) -> u8 {
        match self {
            Self::Frame | Self::Faint | Self::Stale => 0,
            Self::Wire | Self::Plain => 1,
            Self::Action => 3,
            _ => 2,
        }
    }
}

pub(super) fn chip(tint: Option<Tint>) -> Style {
    Style::new().fg(DARK).bg(tint.map_or(UNTINTED, |tint| Color::Indexed(TINTS[tint.index()])))
}

/// The ends of a marked chip.
pub(super) fn mark(mark: Mark) -> Style {
    let [other, expired, evicted] = MARK_PAPERS.map(Color::Indexed);
    Tone::Badge.style().bg(match mark {
        Mark::Touched | Mark::New | Mark::Moved => BADGE,
        Mark::Other => other,
        Mark::Expired => expired,
        Mark::Evicted => evicted,
    })
}

/// Each numbered colour that a frame may have, as ink and paper, for a GIF's palette.
pub fn numbered_colours() -> Vec<(Color, Color)> {
    let inks = [ACCENT, NOTE, FAINT, WIRE, FRAME]
        .into_iter()
        .chain(TINT_INKS.into_iter().chain(LIGHT_INKS).map(Color::Indexed));
    let papers = TINTS.into_iter().chain(MARK_PAPERS).map(Color::Indexed).chain([BADGE, UNTINTED]);
    inks.map(|ink| (ink, Color::Reset)).chain(papers.map(|paper| (DARK, paper))).collect()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// The terminal's own background and text.
    #[default]
    Terminal,
    Dark,
    Light,
    /// Bold and reverse only.
    Mono,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub theme: Theme,
    pub ascii: bool,
}

impl Look {
    pub(super) fn apply(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            match self.theme {
                Theme::Terminal => {}
                Theme::Dark => recolour(cell, 234, DARK_INKS),
                Theme::Light => recolour(cell, 231, LIGHT_INKS),
                Theme::Mono => {
                    // The ends of a marked chip are bold, and must differ from its middle.
                    let is_mark = cell.modifier.contains(Modifier::BOLD)
                        && Mark::ALL.iter().any(|mark| mark.sign() == cell.symbol());
                    cell.modifier.set(Modifier::REVERSED, cell.bg != Color::Reset && !is_mark);
                    (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
                }
            }
            if let Some(plain) =
                cell.symbol().chars().next().filter(|_| self.ascii).and_then(in_ascii)
            {
                cell.set_char(plain);
            }
        }
    }
}

fn recolour(cell: &mut Cell, paper: u8, inks: [u8; 9]) {
    use Color::{Green, Magenta, Red, Reset};
    let meanings = [Reset, Red, Green, Magenta, NOTE, ACCENT, FAINT, WIRE, FRAME];
    if let Some(index) = meanings.iter().position(|&meaning| meaning == cell.fg) {
        cell.fg = Color::Indexed(inks[index]);
    }
    if cell.bg == Reset {
        cell.bg = Color::Indexed(paper);
    }
}

/// A stand-in for each character that the screen draws with. Letters of any script stay.
fn in_ascii(drawn: char) -> Option<char> {
    Some(match drawn {
        '─' | '–' | '—' | '−' => '-',
        '━' | '╍' | '═' | '⇄' | '↔' => '=',
        '│' | '┃' | '║' | '▏' | '▌' | '▐' | '↕' => '|',
        '╌' | '┄' | '┈' | '░' | '▁' | '·' | '…' => '.',
        '┆' | '┊' | '╎' | '╏' | '▂' | '▃' | '▒' | '⋮' => ':',
        '╱' => '/',
        '╲' => '\\',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{2580}'..='\u{259f}' | '■' => '#',
        '▶' | '→' => '>',
        '»' | '›' => '}',
        '▷' => ')',
        '◀' | '←' => '<',
        '▲' | '↑' => '^',
        '▼' | '↓' | '✓' => 'v',
        '○' | '◇' | '□' | '°' => 'o',
        '✗' | '×' => 'x',
        '†' => '!',
        'µ' => 'u',
        '≈' => '~',
        '•' | '\u{2190}'..='\u{22ff}' | '\u{25a0}'..='\u{25ff}' => '*',
        _ => return None,
    })
}
