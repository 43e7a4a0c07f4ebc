//! A quicklist: linked boxes while they fit, and then a row for each node.

use ratatui::text::{Line, Span};

use super::listpack::strip::{Cell, boxes, width_of_boxes};
use crate::narration::steps::Mark;
use crate::trace::Event;
use crate::trace::quicklist::{NodeWindow, QuicklistEvent, QuicklistWindow};
use crate::ui::canvas::{Canvas, Drawing, LONGEST_NAME, fit, marked, spaces, width_of};
use crate::ui::theme::Tone;
use crate::words::text::{self, bytes, number, plural};

const LINK: &str = " ⇄ ";
/// A node's box and its caption.
const BOX_ROWS: usize = 4;
/// Names are not cut shorter than this to make more of them fit.
const SHORTEST_NAME: usize = 6;

pub fn draw(list: &QuicklistWindow, canvas: &Canvas) -> Drawing {
    let view = View { list, canvas };
    let lines = match list.node_count {
        0 => canvas.paragraph("no nodes", Tone::Faint),
        _ => view.as_boxes().unwrap_or_else(|| view.as_rows()),
    };
    let summary =
        vec!["quicklist".to_owned(), plural(list.len, "element"), plural(list.node_count, "node")];
    let footer = Some(Tone::Faint.on("each node is a listpack").into());
    Drawing { footer, ..Drawing::new("Value", summary, lines) }
}

struct View<'a> {
    list: &'a QuicklistWindow,
    canvas: &'a Canvas<'a>,
}

impl View<'_> {
    /// What the latest step did to the entry in focus, or to the node if it names no entry.
    fn mark(&self) -> Option<Mark> {
        use QuicklistEvent::*;
        let Event::Quicklist(event) = self.canvas.latest? else { return None };
        match event {
            Skipped { .. } | Compared { equal: false, .. } => Some(Mark::Other),
            Reached { .. } | Compared { .. } | Removed { .. } => Some(Mark::Touched),
            Inserted { .. } | NodeAdded { .. } | Replaced { .. } => Some(Mark::New),
            Split { .. } | Merged { .. } => Some(Mark::Moved),
            NodeDropped { .. } => None,
        }
    }

    fn mark_at(&self, node: &NodeWindow, entry: Option<usize>) -> Option<Mark> {
        let is_split =
            matches!(self.canvas.latest, Some(Event::Quicklist(QuicklistEvent::Split { .. })));
        let focus = self.list.focus.filter(|focus| focus.entry == entry)?;
        self.mark()
            .filter(|_| (focus.node..=focus.node + usize::from(is_split)).contains(&node.number))
    }

    fn title(&self, node: &NodeWindow) -> Span<'static> {
        let title = format!("node {}", number(node.number));
        match self.mark_at(node, None) {
            Some(mark) => marked(&title, &[mark], LONGEST_NAME),
            None => Tone::Faint.on(title),
        }
    }

    /// A node's entries in about `width` columns: shorter names first, then fewer of them.
    fn entries(&self, node: &NodeWindow, width: usize) -> Vec<Span<'static>> {
        let focus =
            self.list.focus.filter(|focus| focus.node == node.number).and_then(|focus| focus.entry);
        let distance = |index: usize| {
            index.min(node.len - 1 - index).min(focus.map_or(usize::MAX, |at| at.abs_diff(index)))
        };
        let mut kept = node.entries.clone();
        loop {
            let columns =
                (width / kept.len().max(1)).saturating_sub(3).clamp(SHORTEST_NAME, LONGEST_NAME);
            let (mut spans, mut next) = (Vec::new(), 0);
            for &(index, label) in &kept {
                spans.extend(gap(index - next));
                spans.push(marked(
                    &text::name(&label),
                    self.mark_at(node, Some(index)).as_slice(),
                    columns,
                ));
                next = index + 1;
            }
            spans.extend(gap(node.len - next));
            let furthest =
                (0..kept.len()).max_by_key(|&at| (Some(kept[at].0) != focus, distance(kept[at].0)));
            match furthest.filter(|_| kept.len() > 1 && width_of(&spans) + 3 * spans.len() > width)
            {
                Some(at) => _ = kept.remove(at),
                None => return spans,
            }
        }
    }

    /// `None` unless every node fits.
    fn as_boxes(&self) -> Option<Vec<Line<'static>>> {
        if self.list.nodes.len() < self.list.node_count {
            return None;
        }
        let (mut bands, mut used): (Vec<[Vec<Span>; BOX_ROWS]>, _) = (Vec::new(), usize::MAX);
        for node in &self.list.nodes {
            let entries =
                self.entries(node, self.canvas.width.saturating_sub(2 * LINK.chars().count()));
            let cells: Vec<Cell> = entries.into_iter().map(|entry| Cell::new([entry])).collect();
            let caption =
                vec![self.title(node), Tone::Faint.on(format!(": {}", bytes(node.bytes)))];
            let link = if node.number == 0 { "" } else { LINK };
            let (indent, width) =
                (text::width(link), width_of_boxes(&cells).max(width_of(&caption)));
            if used.saturating_add(indent + width) > self.canvas.width {
                bands.push(Default::default());
                used = 0;
            }
            used += indent + width;
            let rows = boxes(&cells).into_iter().chain([caption]);
            for (at, (line, row)) in bands.last_mut()?.iter_mut().zip(rows).enumerate() {
                line.push(if at == 1 { Tone::Accent.on(link) } else { spaces(indent) });
                line.extend(fit(row, width));
            }
        }
        let fits = bands.len() * BOX_ROWS <= self.canvas.height;
        fits.then(|| bands.into_iter().flatten().map(Line::from).collect())
    }

    /// The nodes nearest the focus and the two ends, with counts for those between.
    fn as_rows(&self) -> Vec<Line<'static>> {
        let (list, first) = (self.list, self.list.nodes.first().map_or(0, |node| node.number));
        let distance = |node: &&NodeWindow| {
            let from_focus =
                list.focus.map_or(usize::MAX, |focus| focus.node.abs_diff(node.number));
            (
                from_focus != 0,
                from_focus.min(node.number - first).min(list.node_count - 1 - node.number),
            )
        };
        let mut nearest: Vec<&NodeWindow> = list.nodes.iter().collect();
        nearest.sort_by_key(distance);
        let rows_for = |nodes: &[&NodeWindow]| {
            let is_shown = |number: usize| nodes.iter().any(|node| node.number == number);
            let gaps_after = nodes
                .iter()
                .filter(|node| node.number + 1 < list.node_count && !is_shown(node.number + 1));
            nodes.len() + gaps_after.count() + usize::from(!is_shown(0))
        };
        let fitting =
            (1..=nearest.len()).rfind(|&count| rows_for(&nearest[..count]) <= self.canvas.height);
        fitting.map_or_else(Vec::new, |count| self.rows(nearest[..count].to_vec()))
    }

    fn rows(&self, mut nodes: Vec<&NodeWindow>) -> Vec<Line<'static>> {
        nodes.sort_by_key(|node| node.number);
        let last = self.list.node_count - 1;
        let between = |count: usize| {
            (count > 0).then(|| Tone::Faint.on(format!("   … {}", plural(count, "node"))).into())
        };
        let title_width = format!("▶node {} ", number(last)).chars().count();
        let (mut lines, mut next) = (Vec::new(), 0);
        for node in nodes {
            lines.extend(between(node.number - next));
            next = node.number + 1;
            let end = if node.number == 0 {
                "head "
            } else if node.number == last {
                "tail "
            } else {
                "   ↕ "
            };
            let mut spans =
                [vec![Tone::Accent.on(end)], fit(vec![self.title(node)], title_width)].concat();
            for entry in self.entries(node, self.canvas.width.saturating_sub(width_of(&spans) + 1))
            {
                spans.extend([Tone::Accent.on("│ "), entry, spaces(1)]);
            }
            spans.push(Tone::Accent.on("│"));
            lines.push(spans.into());
        }
        lines.extend(between(last + 1 - next));
        lines
    }
}

fn gap(entries: usize) -> Option<Span<'static>> {
    (entries > 0).then(|| Tone::Faint.on(format!("…{}…", number(entries))))
}
