//! For a small pane, or a deep tree: an edge to a row, like folders, and a row for each group.

use ratatui::text::{Line, Span};

use super::twigs::{self, Below, Twig};
use super::{View, cells, groups, spelling};
use crate::trace::stream::{GroupWindow, PackWindow};
use crate::ui::diagram::{Diagram, Id, columns, signed, width_of};
use crate::ui::pane::first_shown;
use crate::ui::panels::strip::{Cell, Strip, left_out};
use crate::ui::theme::Tone;
use crate::words::{msg, text};

/// Of a leaf's edge, the first bytes tell it from its neighbours, and the rest is mostly zeros.
const SHORT_LABEL: usize = 7;
/// A pane this wide has room for a leaf's whole edge.
const WIDE: i32 = 60;

struct Row<'a> {
    /// The lines that lead to it, and its bytes.
    line: Line<'static>,
    id: Option<Id>,
    pack: Option<&'a PackWindow>,
}

pub fn draw(view: &View) -> Diagram {
    let (mut rows, mut diagram) = (Vec::new(), Diagram::new());
    add_rows(view, &twigs::leading_to(view, &|_| true), None, &mut rows);
    if rows.is_empty() {
        rows.push(Row {
            line: Tone::Faint.on(msg!("stream-no-entries")).into(),
            id: None,
            pack: None,
        });
    }
    let group = groups::foremost(view).filter(|_| view.pane.height > 2);
    let room = (view.pane.height - i32::from(group.is_some())).max(1) as usize;
    let focus = view.stream.packs.get(cells::pack_near(view.stream, view.action.focus));
    let first =
        first_shown(rows.len(), room, rows.iter().position(|row| row.pack == focus).unwrap_or(0));
    let shown = &rows[first..rows.len().min(first + room)];
    let leaves = shown.iter().filter(|row| row.pack.is_some());
    let x = leaves.map(|row| width_of(&row.line) + 1).max().unwrap_or(0);
    for (y, row) in (0..).zip(shown) {
        let shape = diagram.text((0, y), row.line.clone());
        row.id.map(|id| shape.id(id));
        if let Some(pack) = row.pack {
            diagram.include((x, y), entries(view, pack).bare(view.pane.width - x).at((0, 0)));
        }
    }
    if let Some(group) = group {
        diagram.text((0, signed(shown.len())), group_row(view, group)).id(Id::of(group.name));
    }
    diagram
}

/// `indent` is `None` at the root.
fn add_rows<'a>(view: &View, twigs: &[Twig<'a>], indent: Option<&str>, rows: &mut Vec<Row<'a>>) {
    for (index, twig) in twigs.iter().enumerate() {
        let (joint, onward) = match indent {
            None if twigs.len() == 1 => ("", ""),
            _ if index + 1 == twigs.len() => ("╰ ", "  "),
            _ => ("├ ", "│ "),
        };
        let indent = indent.unwrap_or_default();
        let line = |label: Span<'static>| {
            Line::from(vec![Tone::Wire.on(format!("{indent}{joint}")), label])
        };
        let edge = match twig {
            Twig::Edge(edge) => edge,
            Twig::Coming(_) => continue,
            Twig::LeftOut(count) => {
                rows.push(Row { line: line(left_out(*count)), id: None, pack: None });
                continue;
            }
        };
        let (tone, id) = (Tone::Plain.or_action(edge.is_acted_on), Some(edge.id));
        match &edge.below {
            Below::Fork(twigs) => {
                rows.push(Row { line: line(tone.on(&edge.label)), id, pack: None });
                add_rows(view, twigs, Some(&format!("{indent}{onward}")), rows);
            }
            Below::Pack(pack) => {
                let label = if view.pane.width < WIDE {
                    shortened(&edge.label)
                } else {
                    edge.label.clone()
                };
                rows.push(Row { line: line(tone.on(label)), id, pack: Some(pack) });
            }
        }
    }
}

/// Cuts between two bytes.
fn shortened(label: &str) -> String {
    match text::wrap(label, SHORT_LABEL - 1)[..] {
        [start, _, ..] => format!("{start}…"),
        _ => label.to_owned(),
    }
}

/// The run of entries that the window has around the focus.
fn entries(view: &View, pack: &PackWindow) -> Strip {
    let near =
        pack.entries.partition_point(|entry| entry.id <= view.action.focus).saturating_sub(1);
    let near = pack.entries.get(near).map_or(0, |entry| entry.index);
    let mut runs = pack.entries.chunk_by(|one, next| one.index + 1 == next.index);
    let run = runs.find(|run| run.iter().any(|entry| entry.index == near)).unwrap_or_default();
    let first = run.first().map_or(0, |entry| entry.index);
    let cell = |entry| Cell::new(Id::of(pack.base)).chip(cells::entry_chip(view, pack, entry));
    Strip {
        cells: run.iter().map(cell).collect(),
        beyond: (first, pack.live + pack.deleted - first - run.len()),
        focus: near - first,
    }
}

/// Its name, and as many of its figures as fit.
fn group_row(view: &View, group: &GroupWindow) -> Line<'static> {
    let tone = Tone::Strong.or_action(view.action.in_group(group.name).is_some());
    let mut line = Line::from(tone.on(groups::name(&group.name)));
    let figures = [
        msg!("stream-pending", count = group.pending_count),
        groups::lag(group),
        msg!("stream-cursor-at", id = spelling::id_within(group.cursor, 0)),
    ];
    for figure in figures.map(|figure| format!(" · {figure}")) {
        if width_of(&line) + columns(&figure) <= view.pane.width {
            line.push_span(Tone::Faint.on(figure));
        }
    }
    line
}
