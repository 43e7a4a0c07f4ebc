//! Styles by meaning, and the themes that recolour a finished frame.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

/// What a piece of text means. Colour never carries it alone: a mark or a word goes with it.
///
/// Yellow, cyan and grey are left out, as each vanishes on some common background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Faint,
    Strong,
    /// What the step or command acts on.
    Touched,
    /// What that is compared or swapped with.
    Other,
    New,
    Moved,
    /// Still there, and no longer counts: a stale record, a tombstone.
    Stale,
    Expired,
    Evicted,
    Good,
    Bad,
    /// Bars, links and other structure.
    Accent,
}

impl Tone {
    pub fn style(self) -> Style {
        let plain = Style::new();
        match self {
            Self::Plain => plain,
            Self::Faint => plain.dim(),
            Self::Strong => plain.bold(),
            Self::Touched => plain.bold().reversed(),
            Self::Other => plain.bold().underlined().magenta(),
            Self::New | Self::Good => plain.bold().green(),
            Self::Moved => plain.bold().light_blue(),
            Self::Stale => plain.dim().crossed_out(),
            Self::Expired => plain.bold().magenta(),
            Self::Evicted | Self::Bad => plain.bold().red(),
            Self::Accent => plain.light_blue(),
        }
    }

    pub fn on(self, text: impl Into<String>) -> Span<'static> {
        Span::styled(text.into(), self.style())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// The terminal's own colours.
    #[default]
    Terminal,
    Dark,
    Light,
    /// Bold, reverse and underline only.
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
            // Of the 256 colours, which more terminals have than have RGB.
            let pick = |[ink, red, green, magenta, blue]: [u8; 5]| match cell.fg {
                Color::Red => red,
                Color::Green => green,
                Color::Magenta => magenta,
                Color::LightBlue => blue,
                _ => ink,
            };
            let indexed = |ink: u8, paper: u8| (Color::Indexed(ink), Color::Indexed(paper));
            (cell.fg, cell.bg) = match self.theme {
                Theme::Terminal => (cell.fg, cell.bg),
                Theme::Dark => indexed(pick([254, 203, 114, 213, 75]), 234),
                Theme::Light => indexed(pick([234, 160, 28, 127, 25]), 231),
                Theme::Mono => (Color::Reset, Color::Reset),
            };
            if self.theme == Theme::Mono {
                cell.modifier.remove(Modifier::DIM);
            }
            if let Some(plain) =
                cell.symbol().chars().next().filter(|_| self.ascii).and_then(in_ascii)
            {
                cell.set_char(plain);
            }
        }
    }
}

/// A stand-in for each character that the screen draws with. Letters of any script stay.
fn in_ascii(drawn: char) -> Option<char> {
    Some(match drawn {
        '─' | '╌' | '┄' | '┈' | '–' | '—' | '−' => '-',
        '━' | '═' | '⇄' | '↔' => '=',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '▏' | '▌' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '░' | '▁' | '·' | '…' => '.',
        '▂' | '▃' | '▒' => ':',
        '\u{2580}'..='\u{259f}' | '■' => '#',
        '▶' | '→' | '»' | '›' => '>',
        '▷' => ')',
        '◀' | '←' => '<',
        '▲' | '↑' => '^',
        '▼' | '↓' | '✓' => 'v',
        '○' | '◇' | '□' | '°' => 'o',
        '✗' | '×' => 'x',
        '†' => '!',
        '≈' => '~',
        '•' | '\u{2190}'..='\u{22ff}' | '\u{25a0}'..='\u{25ff}' => '*',
        _ => return None,
    })
}
