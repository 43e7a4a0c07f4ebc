//! A string: what holds it, drawn as boxes, and then its bytes and its spare room.

use ratatui::text::{Line, Span};

use crate::trace::string::{EMBEDDED_BYTES, Excerpt, Header, Layout, Room, StringWindow};
use crate::ui::canvas::{Canvas, Drawing, first_row, fit};
use crate::ui::theme::Tone;
use crate::words::text::{self, number, plural};

/// Two hexadecimal digits and a gap.
const CELL_COLUMNS: usize = 3;
/// A box's edge, and a margin on each side.
const BOX_COLUMNS: usize = 3;
/// A narrower panel shortens the titles of its boxes.
const ROOMY_FROM: usize = 60;

/// One field of an allocation.
struct Part {
    title: String,
    content: Span<'static>,
    columns: usize,
}

impl Part {
    fn new(title: impl Into<String>, content: Span<'static>) -> Self {
        let title = title.into();
        Self { columns: text::width(&title).max(text::width(&content.content)), title, content }
    }
}

pub fn draw(string: &StringWindow, canvas: &Canvas) -> Drawing {
    let len = string.excerpt.len;
    let (encoding, capacity) = match string.layout {
        Layout::Int(_) => ("int", 0),
        Layout::Embedded => ("embstr", len),
        Layout::Raw(room) => ("raw", room.capacity),
    };
    let mut lines = boxes(parts(string, canvas.width), canvas.width);
    let note = canvas.paragraph(&note(string.layout, len), Tone::Plain);
    let rows = canvas.height.saturating_sub(lines.len());
    let note_rows = if rows > note.len() { note.len() } else { 0 };
    lines.extend(grid(string, capacity, &canvas.sized(canvas.width, rows - note_rows)));
    if lines.len() + note_rows < canvas.height {
        lines.push(Line::default());
    }
    lines.extend(note);
    let spare = (encoding == "raw").then(|| format!("{} spare", number(capacity - len)));
    let summary = [encoding.to_owned(), plural(len, "byte")].into_iter().chain(spare);
    Drawing::new("Value", summary.collect(), lines)
}

fn parts(string: &StringWindow, width: usize) -> Vec<Part> {
    let len = string.excerpt.len;
    let object = |encoding: &str| Part::new("object", Tone::Plain.on(encoding));
    let (mut parts, spare) = match string.layout {
        Layout::Int(value) => {
            return vec![object("int"), Part::new("number", Tone::Strong.on(value.to_string()))];
        }
        Layout::Embedded => {
            let room = Room { header: Header::Bits8, capacity: len };
            (vec![object("embstr"), header(room, len, width)], 0)
        }
        Layout::Raw(room) => (vec![header(room, len, width)], room.capacity - len),
    };
    // The bytes and the spare room share what is left, in proportion where their titles allow.
    let taken: usize = parts.iter().map(|part| part.columns + BOX_COLUMNS).sum();
    let left = width.saturating_sub(taken + BOX_COLUMNS + 1);
    let title = if width < ROOMY_FROM { text::bytes(len) } else { plural(len, "byte") };
    let mut used = Part::new(title, Tone::Strong.on(opening(&string.excerpt)));
    let spare = (spare > 0).then(|| {
        let (title, left) = (format!("{} spare", number(spare)), left.saturating_sub(BOX_COLUMNS));
        let share = (left * spare / (len + spare)).min(left.saturating_sub(used.title.len()));
        let columns = share.max(title.len());
        used.columns = left.saturating_sub(columns);
        Part::new(title, Tone::Faint.on("░".repeat(columns)))
    });
    used.columns = used.columns.min(left);
    parts.extend([used].into_iter().chain(spare));
    parts
}

fn header(room: Room, len: usize, width: usize) -> Part {
    let (len, alloc, size) = (number(len), number(room.capacity), room.header.bytes());
    let fields = match room.header {
        Header::Bits5 => format!("len {len}"),
        _ => format!("len {len}  alloc {alloc}"),
    };
    let name =
        if width < ROOMY_FROM { String::new() } else { format!("sdshdr{} ", room.header.bits()) };
    Part::new(format!("{name}header, {size} B"), Tone::Moved.on(fields))
}

/// The string as text, or as much as the window has of it.
fn opening(excerpt: &Excerpt) -> String {
    let cut = if excerpt.start > 0 { "…" } else { "" };
    format!("{cut}{}", text::quoted(&excerpt.bytes))
}

fn boxes(parts: Vec<Part>, width: usize) -> Vec<Line<'static>> {
    let (mut top, mut middle, mut bottom) = (Vec::new(), Vec::new(), String::new());
    for (index, Part { title, content, columns }) in parts.into_iter().enumerate() {
        let (above, below) = if index == 0 { ('┌', '└') } else { ('┬', '┴') };
        let title = text::clip(&title, columns);
        let rule = "─".repeat(columns - text::width(&title));
        top.extend([
            Tone::Accent.on(above),
            Tone::Plain.on(format!(" {title} ")),
            Tone::Accent.on(rule),
        ]);
        middle.push(Tone::Accent.on("│ "));
        middle.extend(fit(vec![content], columns));
        middle.push(Span::raw(" "));
        bottom += &format!("{below}{}", "─".repeat(columns + 2));
    }
    top.push(Tone::Accent.on("┐"));
    middle.push(Tone::Accent.on("│"));
    [top, middle, vec![Tone::Accent.on(bottom + "┘")]].map(|row| fit(row, width).into()).into()
}

/// The offsets at which the rows of a grid start, for the rows that fit around the focus.
pub fn row_starts(
    excerpt: &Excerpt,
    end: usize,
    per_row: usize,
    rows: usize,
) -> impl Iterator<Item = usize> + use<> {
    let shown = excerpt.shown();
    let end = if shown.end < excerpt.len { shown.end / per_row } else { end.div_ceil(per_row) };
    let first = shown.start.div_ceil(per_row);
    let (len, focus) = (end.saturating_sub(first), (excerpt.focus / per_row).saturating_sub(first));
    (first + first_row(len, rows, focus)..end).take(rows).map(move |row| row * per_row)
}

fn grid(string: &StringWindow, capacity: usize, canvas: &Canvas) -> Vec<Line<'static>> {
    let margin = number(capacity).len();
    let per_row =
        1 << (canvas.width.saturating_sub(margin + 1) / CELL_COLUMNS).clamp(1, 32).ilog2();
    let cell = |offset: usize| {
        let (content, tone) = match string.excerpt.byte(offset) {
            None => (" ░ ".to_owned(), Tone::Faint),
            Some(b' ') => ("' '".to_owned(), Tone::Faint),
            Some(byte) if byte.is_ascii_graphic() => {
                (format!(" {} ", char::from(byte)), Tone::Strong)
            }
            Some(byte) => (format!("{byte:02x} "), Tone::Accent),
        };
        (if string.marked.contains(&offset) { Tone::Touched } else { tone }).on(content)
    };
    let row = |start: usize| {
        let label = Tone::Faint.on(format!("{:>margin$} ", number(start)));
        [label].into_iter().chain((start..capacity.min(start + per_row)).map(cell)).collect()
    };
    row_starts(&string.excerpt, capacity, per_row, canvas.height).map(row).collect()
}

fn note(layout: Layout, len: usize) -> String {
    match layout {
        Layout::Int(_) => {
            "The number sits where a pointer to the bytes would, so there are no bytes to allocate."
                .to_owned()
        }
        Layout::Embedded => {
            format!(
                "Redis's classic rule: up to {EMBEDDED_BYTES} bytes share one allocation with their object."
            )
        }
        Layout::Raw(room) => {
            let next = number(room.holding(room.capacity + 1).capacity);
            match room.capacity - len {
                0 => format!("No spare room: one more byte makes it grow to hold {next}."),
                spare => format!(
                    "{} would still fit; one more makes it grow to hold {next}.",
                    plural(spare, "byte")
                ),
            }
        }
    }
}
