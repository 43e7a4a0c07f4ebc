//! A string as a grid of bits, a few bytes to a row.

use ratatui::text::{Line, Span};

use super::string::row_starts;
use crate::trace::bits::BitsWindow;
use crate::ui::canvas::{Canvas, Drawing, spaces};
use crate::ui::theme::Tone;
use crate::words::text::{number, plural};

/// A longer range is underlined, since a grid in reverse video is hard to read.
const MOST_HIGHLIGHTED: u64 = 64;

/// How the bytes are laid out.
#[derive(Clone, Copy)]
struct Grid {
    /// Columns for the offset at the start of a row.
    margin: usize,
    bit_columns: usize,
    bytes_per_row: usize,
}

impl Grid {
    fn new(len: usize, bit_columns: usize, width: usize) -> Self {
        let margin = number(8 * len as u64).len().max("bit".len());
        let fitting = width.saturating_sub(margin + 1) / (8 * bit_columns + 1);
        Self { margin, bit_columns, bytes_per_row: 1 << fitting.clamp(1, 16).ilog2() }
    }

    fn ruler(self, len: usize) -> Line<'static> {
        let columns = 8 * self.bit_columns;
        let places = (0..self.bytes_per_row.min(len))
            .map(|byte| format!(" {:<columns$}", format!("+{}", 8 * byte)));
        Tone::Faint.on(format!("{:>1$} {2}", "bit", self.margin, places.collect::<String>())).into()
    }

    fn row(self, bits: &BitsWindow, start: usize) -> Line<'static> {
        let mut row =
            vec![Tone::Faint.on(format!("{:>1$}│", number(8 * start as u64), self.margin))];
        for offset in start..start + self.bytes_per_row {
            let Some(byte) = bits.excerpt.byte(offset) else { break };
            row.push(spaces(1));
            for place in 0..8 {
                row.push(cell(bits, 8 * offset as u64 + place, byte << place >= 0x80));
                row.push(spaces(self.bit_columns - 1));
            }
        }
        row.into()
    }
}

pub fn draw(bits: &BitsWindow, canvas: &Canvas) -> Drawing {
    let len = bits.excerpt.len;
    // The ruler and the line about the marked bits take a row each.
    let rows = canvas.height.saturating_sub(2).max(1);
    let [roomy, tight] = [2, 1].map(|bit_columns| Grid::new(len, bit_columns, canvas.width));
    let needs_tight = len > rows * roomy.bytes_per_row && tight.bytes_per_row > roomy.bytes_per_row;
    let grid = if needs_tight { tight } else { roomy };
    let mut lines = vec![grid.ruler(len)];
    lines.extend(
        row_starts(&bits.excerpt, len, grid.bytes_per_row, rows).map(|start| grid.row(bits, start)),
    );
    if lines.len() + 1 < canvas.height {
        lines.push(Line::default());
    }
    lines.push(about_marked(bits));
    let ones = bits.ones.map(|ones| format!("{} set to 1", number(ones)));
    let sizes = [plural(len, "byte"), plural(8 * len as u64, "bit")];
    Drawing::new("Value", ones.into_iter().chain(sizes).collect(), lines)
}

fn cell(bits: &BitsWindow, offset: u64, bit: bool) -> Span<'static> {
    let digit = if bit { "1" } else { "0" };
    match (bits.marked.contains(&offset), bit) {
        (true, _) if bits.marked.end - bits.marked.start <= MOST_HIGHLIGHTED => {
            Tone::Touched.on(digit)
        }
        (true, true) => Tone::Other.on(digit),
        (true, false) => Span::styled(digit, Tone::Faint.style().underlined()),
        (false, true) => Tone::Good.on(digit),
        (false, false) => Tone::Faint.on(digit),
    }
}

fn about_marked(bits: &BitsWindow) -> Line<'static> {
    let (first, count) = (bits.marked.start, bits.marked.end - bits.marked.start);
    let (offset, byte) = (number(first), number(first / 8));
    let about = match count {
        0 => return Line::default(),
        _ if first / 8 >= bits.excerpt.len as u64 => format!("bit {offset} is past the end"),
        1 => format!("bit {offset} = 8 × {byte} + {0}: byte {byte}, place {0}", first % 8),
        _ => format!("{} bits from bit {offset}", number(count)),
    };
    vec![Tone::Touched.on("▶"), Tone::Plain.on(format!(" {about}"))].into()
}
