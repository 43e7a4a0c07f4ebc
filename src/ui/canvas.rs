//! BRIDGE: what panels drew with before the diagram layer. It goes with its last user.

use ratatui::text::{Line, Span};

use super::theme::Tone;
use crate::narration::steps::Mark;
use crate::trace::{Event, Label, Scene};
use crate::words::text::{self, number};

/// A panel's contents. The frame around them, and clipping, are done for it.
#[derive(Debug, Default)]
pub struct Drawing {
    pub title: &'static str,
    /// Figures for the top border, most important first. Those that do not fit are left out.
    pub summary: Vec<String>,
    pub lines: Vec<Line<'static>>,
    /// For the bottom border.
    pub footer: Option<Line<'static>>,
}

impl Drawing {
    pub fn new(title: &'static str, summary: Vec<String>, lines: Vec<Line<'static>>) -> Self {
        Self { title, summary, lines, footer: None }
    }
}

#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    /// Columns and rows inside the frame; either may be 0.
    pub width: usize,
    pub height: usize,
    pub scene: &'a Scene,
    /// The step being looked at, if any, whichever panel it is in.
    pub event: Option<&'a Event>,
    /// The last event so far that gave this panel a window, also once the command is over.
    pub latest: Option<&'a Event>,
    pub marks: &'a [(Label, Mark)],
}

impl Mark {
    /// Each mark has one look in every panel.
    pub(super) fn look(self) -> (&'static str, Tone) {
        match self {
            Self::Touched => ("▶", Tone::Touched),
            Self::Other => ("▷", Tone::Other),
            Self::New => ("+", Tone::New),
            Self::Moved => ("»", Tone::Moved),
            Self::Expired => ("†", Tone::Expired),
            Self::Evicted => ("✗", Tone::Evicted),
        }
    }
}

pub fn width_of(spans: &[Span]) -> usize {
    spans.iter().map(|span| text::width(&span.content)).sum()
}

pub fn spaces(count: usize) -> Span<'static> {
    Span::raw(" ".repeat(count))
}

/// Cuts or fills to exactly `columns`.
pub fn fit(spans: Vec<Span<'static>>, columns: usize) -> Vec<Span<'static>> {
    let mut room = columns;
    let mut fitted = Vec::with_capacity(spans.len() + 1);
    for span in spans {
        let content = text::clip(&span.content, room);
        room -= text::width(&content);
        fitted.push(Span::styled(content, span.style));
    }
    fitted.push(spaces(room));
    fitted
}

/// Puts blocks of lines next to one another, each `columns` wide.
pub fn side_by_side(blocks: Vec<Vec<Line<'static>>>, columns: usize) -> Vec<Line<'static>> {
    let mut rows = vec![Line::default(); blocks.iter().map(Vec::len).max().unwrap_or(0)];
    for block in blocks {
        let mut lines = block.into_iter();
        for row in &mut rows {
            row.spans.extend(fit(
                lines.next().map_or_else(Vec::new, |line| line.spans),
                columns.saturating_sub(1),
            ));
            row.spans.push(spaces(1));
        }
    }
    rows
}

/// A bar whose filled part is `part / whole` of `columns`, and never nothing for something.
pub fn bar(part: usize, whole: usize, columns: usize) -> String {
    "█".repeat((part as u128 * columns as u128).div_ceil(whole.max(1) as u128).min(columns as u128)
        as usize)
}

/// One cell of a column chart `rows` high, at `row` from the bottom.
pub fn column_cell(value: u64, top: u64, row: usize, rows: usize) -> char {
    let eighths = (u128::from(value) * 8 * rows as u128).div_ceil(top.max(1).into()) as usize;
    [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][eighths.saturating_sub(8 * row).min(8)]
}

/// The first of `len` rows to show in `room` rows, so that `focus` is among them. It moves a
/// page at a time, so that the rows hold still while the focus wanders among them.
pub fn first_row(len: usize, room: usize, focus: usize) -> usize {
    (focus / room.max(1) * room).min(len.saturating_sub(room))
}

impl Canvas<'_> {
    pub fn sized(self, width: usize, height: usize) -> Self {
        Self { width, height, ..self }
    }

    pub fn is_marked(&self, label: &Label) -> bool {
        self.marks.iter().any(|(marked, _)| marked == label)
    }

    /// A key or member in at most `columns`, with its marks.
    pub fn key(&self, label: &Label, columns: usize) -> Span<'static> {
        let has = |mark: &Mark| self.marks.contains(&(*label, *mark));
        let leaving = [Mark::Evicted, Mark::Expired].into_iter().find(has);
        let pointed = leaving.or_else(|| [Mark::Touched, Mark::Other].into_iter().find(has));
        let changed = [Mark::New, Mark::Moved].into_iter().find(has).filter(|_| leaving.is_none());
        let marks: Vec<Mark> = pointed.into_iter().chain(changed).collect();
        marked(&text::name(label), &marks, columns)
    }

    /// Wrapped text, such as the line that says what an empty panel will show.
    pub fn paragraph(&self, text: &str, tone: Tone) -> Vec<Line<'static>> {
        text::wrap(text, self.width).into_iter().map(|line| tone.on(line).into()).collect()
    }

    /// As many of `keys` as fit in one row, a marked one among them, with counts for the rest.
    /// They are `len` in all, and `skipped` come before the first.
    pub fn chain(
        &self,
        keys: &[Label],
        skipped: usize,
        len: usize,
        link: &str,
    ) -> Vec<Span<'static>> {
        let wanted = keys.iter().rposition(|key| {
            self.marks.iter().any(|(marked, mark)| marked == key && *mark == Mark::Other)
        });
        let wanted =
            wanted.or_else(|| keys.iter().position(|key| self.is_marked(key))).unwrap_or(0);
        let mut row = Vec::new();
        for first in 0..=wanted {
            let shown;
            (row, shown) =
                self.chain_from(&keys[first.min(keys.len())..], skipped + first, len, link);
            if first + shown > wanted {
                break;
            }
        }
        row
    }

    fn chain_from(
        &self,
        keys: &[Label],
        skipped: usize,
        len: usize,
        link: &str,
    ) -> (Vec<Span<'static>>, usize) {
        let count_of = |shown: usize| match len.saturating_sub(skipped + shown) {
            0 => String::new(),
            rest => format!(" +{}", number(rest)),
        };
        let mut row =
            Vec::from_iter((skipped > 0).then(|| Tone::Faint.on(format!("{}+ ", number(skipped)))));
        let mut shown = 0;
        for key in keys {
            let link = if shown == 0 { "" } else { link };
            let room = self
                .width
                .saturating_sub(width_of(&row) + text::width(link) + count_of(shown + 1).len());
            let name = self.key(key, if shown == 0 { room } else { LONGEST_NAME });
            if shown > 0 && text::width(&name.content) > room {
                break;
            }
            row.extend([Tone::Accent.on(link), name]);
            shown += 1;
        }
        row.push(Tone::Faint.on(count_of(shown)));
        (row, shown)
    }
}

/// A name among others gets no more room than this.
pub const LONGEST_NAME: usize = 24;

/// Text in at most `columns`, behind the signs of its marks and in their styles.
pub fn marked(name: &str, marks: &[Mark], columns: usize) -> Span<'static> {
    let signs: String = marks.iter().map(|mark| mark.look().0).collect();
    let style =
        marks.iter().fold(Tone::Plain.style(), |style, mark| style.patch(mark.look().1.style()));
    let name = text::squeeze(name, columns.saturating_sub(marks.len()));
    Span::styled(text::clip(&format!("{signs}{name}"), columns), style)
}

impl<'a> From<super::pane::Pane<'a>> for Canvas<'a> {
    fn from(pane: super::pane::Pane<'a>) -> Self {
        let super::pane::Pane { width, height, scene, event, latest, marks, .. } = pane;
        Self { width: width as usize, height: height as usize, scene, event, latest, marks }
    }
}

impl From<Drawing> for super::pane::Picture {
    fn from(Drawing { summary, lines, footer, .. }: Drawing) -> Self {
        let summary = summary.into_iter().map(crate::words::Message::verbatim).collect();
        Self { footer, ..Self::new(summary, super::diagram::Diagram::of_lines(lines)) }
    }
}
