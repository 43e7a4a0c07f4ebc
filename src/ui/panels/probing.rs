//! An open-addressing table: its slots, the path of the latest probe, and both arrays of a rehash.

use ratatui::text::{Line, Span};

use super::listpack::strip::showing;
use crate::narration::steps::Mark;
use crate::trace::Event;
use crate::trace::probing::{Met, ProbePath, ProbingEvent, ProbingWindow, SlotWindow, SlotsWindow};
use crate::ui::canvas::{Canvas, Drawing, LONGEST_NAME, first_row, marked, side_by_side, width_of};
use crate::ui::theme::Tone;
use crate::words::text::{self, number, plural};

/// An index, the path and the word "tombstone".
const NARROWEST_COLUMN: usize = 18;

pub fn draw(table: &ProbingWindow, canvas: &Canvas) -> Drawing {
    let size = table.current.size;
    let current = Slots { array: &table.current, path: table.path, mark: mark(canvas) };
    let summary = vec![
        "open addressing".to_owned(),
        format!("{} / {}", number(table.len), number(size)),
        table.function.to_owned(),
    ];
    let Some((old, from)) = &table.old else {
        let (lines, part) = current.grid(canvas);
        let used = number(table.len + table.tombstones);
        let figures = format!(
            "{} · {used} of {} slots used",
            plural(table.tombstones, "tombstone"),
            number(size)
        );
        let footer =
            Tone::Faint.on([figures].into_iter().chain(part).collect::<Vec<_>>().join(" · "));
        return Drawing { footer: Some(footer.into()), ..Drawing::new("Value", summary, lines) };
    };
    let left = table.path.map(|_| ProbePath { home: *from, at: *from });
    let half = canvas.sized((canvas.width / 2).saturating_sub(1), canvas.height.saturating_sub(1));
    let sides = [("old", Slots { array: old, path: left, mark: None }), ("new", current)].map(
        |(name, slots)| {
            let heading = Tone::Strong.on(format!("{name}: {} slots", number(slots.array.size)));
            [vec![heading.into()], slots.grid(&half).0].concat()
        },
    );
    Drawing::new("Value", summary, side_by_side(sides.into(), half.width + 1))
}

/// What the latest step did at the end of the path.
fn mark(canvas: &Canvas) -> Option<Mark> {
    use ProbingEvent::*;
    let Event::Probing(event) = canvas.latest? else { return None };
    match event {
        Probed { met: Met::Match, .. } | Overwritten { .. } | Buried { .. } => Some(Mark::Touched),
        Probed { .. } => Some(Mark::Other),
        Placed { .. } => Some(Mark::New),
        Moved { .. } => Some(Mark::Moved),
        Hashed { .. } | Scanned { .. } | RehashBegan { .. } | RehashEnded { .. } => None,
    }
}

struct Slots<'a> {
    array: &'a SlotsWindow,
    path: Option<ProbePath>,
    mark: Option<Mark>,
}

impl Slots<'_> {
    /// As many slots around the path's end as fit, in as few columns as it takes; and which.
    fn grid(&self, canvas: &Canvas) -> (Vec<Line<'static>>, Option<String>) {
        let (SlotsWindow { size, first, slots }, height) = (self.array, canvas.height.max(1));
        let columns = slots.len().div_ceil(height).min(canvas.width / NARROWEST_COLUMN).max(1);
        let count = slots.len().min(columns * height);
        let skipped = first_row(slots.len(), count, self.path.map_or(0, |path| path.at - first));
        let (shown, width) = (first + skipped..first + skipped + count, canvas.width / columns);
        let row = |index: usize| self.row(index, &slots[index - first], width.saturating_sub(1));
        let rows: Vec<Line> = shown.clone().map(row).collect();
        let blocks = rows.chunks(count.div_ceil(columns).max(1)).map(<[Line]>::to_vec);
        (side_by_side(blocks.collect(), width), showing("showing", shown, *size))
    }

    /// The piece of the path's arrow that lies beside a slot, if any.
    fn arrow(&self, index: usize) -> Option<&'static str> {
        let (ProbePath { home, at }, size) = (self.path?, self.array.size);
        let from_home = |index: usize| (index + size - home) % size;
        match (index == home, index == at) {
            (true, true) => Some("─→"),
            (true, false) => Some("┌─"),
            (false, true) => Some("└→"),
            (false, false) => (from_home(index) < from_home(at)).then_some("│ "),
        }
    }

    fn row(&self, index: usize, slot: &SlotWindow, width: usize) -> Line<'static> {
        let (arrow, digits) = (self.arrow(index), (self.array.size - 1).to_string().len());
        let tone = if arrow.is_some() { Tone::Strong } else { Tone::Faint };
        let mut spans =
            vec![Tone::Moved.on(arrow.unwrap_or("  ")), tone.on(format!("{index:>digits$} "))];
        let room = width.saturating_sub(width_of(&spans));
        let mark = self.mark.filter(|_| self.path.is_some_and(|path| path.at == index));
        spans.extend(match (slot, mark) {
            (SlotWindow::Empty, None) => vec![Tone::Faint.on("·")],
            (SlotWindow::Empty, Some(mark)) => vec![marked("empty", &[mark], room)],
            (SlotWindow::Tombstone, None) => vec![Tone::Bad.on("× "), Tone::Plain.on("tombstone")],
            (SlotWindow::Tombstone, Some(mark)) => vec![marked("× tombstone", &[mark], room)],
            (SlotWindow::Full { field, value, home }, _) => {
                let field = marked(&text::name(field), mark.as_slice(), room.min(LONGEST_NAME));
                with_details(
                    field,
                    &text::name(value),
                    Some(*home).filter(|&home| home != index),
                    room,
                )
            }
        });
        spans.into()
    }
}

/// A field, then as room allows its home if it is away from it, and its value.
fn with_details(
    field: Span<'static>,
    value: &str,
    home: Option<usize>,
    width: usize,
) -> Vec<Span<'static>> {
    let room = width.saturating_sub(text::width(&field.content));
    let home = home
        .map(|home| format!("  home {home}"))
        .filter(|home| home.len() <= room)
        .unwrap_or_default();
    let room = (room - home.len()).min(LONGEST_NAME);
    let value = if room > " = …".len() {
        text::clip(&format!(" = {value}"), room)
    } else {
        String::new()
    };
    vec![field, Tone::Faint.on(value), Tone::Accent.on(home)]
}
