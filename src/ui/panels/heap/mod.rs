//! The deadline heap: a tree, tied by colour and index to the array that it really is.

mod array;
mod outline;
mod tree;

use ratatui::text::{Line, Span};

use self::tree::{Style, Tree};
use crate::narration::steps::Mark;
use crate::trace::Event;
use crate::trace::expiry::{HeapEvent, HeapItem, HeapWindow};
use crate::trace::keyspace::KeyEvent;
use crate::ui::diagram::{Area, Chip, Diagram, Id, Stroke, bars};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{msg, text};

/// A narrower tree has room for only a few records, so it lies on its side.
const TREE_FROM_WIDTH: i32 = 36;

#[derive(Clone, Copy)]
struct Heap<'a> {
    window: &'a HeapWindow,
    pane: &'a Pane<'a>,
}

pub fn draw(window: &HeapWindow, pane: &Pane) -> Picture {
    let mut picture = records(window, pane);
    add_popped(Heap { window, pane }, &mut picture.diagram);
    picture
}

/// The record that left the top glides to the bottom border. A live one stays there until its key
/// is deleted, and so lingers as a key that expired.
fn add_popped(heap: Heap, diagram: &mut Diagram) {
    let pane = heap.pane;
    let mut since_release = pane
        .steps
        .iter()
        .rev()
        .take_while(|step| !matches!(step.event, Event::Key(KeyEvent::Released { .. })));
    let popped = since_release.find_map(|step| match &step.event {
        Event::Heap(HeapEvent::Popped { item, .. }) => Some(item),
        _ => None,
    });
    let Some(item) = popped.filter(|item| item.stale || pane.event.is_some()) else { return };
    let words =
        format!(" {} ", if item.stale { msg!("label-dropped") } else { msg!("label-popped") });
    let start = diagram.text_before((pane.width - 1, pane.height), Tone::Action.on(words)).area().x;
    let chip = heap.chip(item).marked(None).within(start / 2);
    diagram.chip((start - chip.width(), pane.height), chip);
}

fn records(window: &HeapWindow, pane: &Pane) -> Picture {
    if window.len == 0 {
        return Picture::new(Vec::new(), empty(pane));
    }
    let heap = Heap { window, pane };
    let mut summary = vec![msg!("heap-live", count = window.len - window.stale)];
    summary.extend((window.stale > 0).then(|| msg!("heap-stale", count = window.stale)));
    let depth = window.len.ilog2() + 1;
    let whole = |style: Style, array_rows: i32| {
        with_array(heap, array_rows, |room| Tree::new(heap, style, 0, depth).draw(room))
    };
    let forms = [
        (Style::Boxed, 4),
        (Style::Boxed, 2),
        (Style::Metered, 4),
        (Style::Metered, 2),
        (Style::Metered, 1),
        (Style::Inline, 2),
        (Style::Inline, 1),
        (Style::Inline, 0),
    ];
    let whole = forms.into_iter().find_map(|(style, array_rows)| whole(style, array_rows));
    let wants_room = whole.is_none();
    let array_rows = [(14, 4), (8, 2), (5, 1)]
        .into_iter()
        .find(|(from, _)| pane.height >= *from)
        .map_or(0, |(_, rows)| rows);
    let part = || match pane.width >= TREE_FROM_WIDTH {
        true => with_array(heap, array_rows, |room| part_of_tree(heap, depth, room)),
        false => with_array(heap, array_rows.min(1), |room| Some(outline::draw(heap, room))),
    };
    Picture { wants_room, ..Picture::new(summary, whole.or_else(part).unwrap_or_default()) }
}

/// The outline of a tree, over the line that says what will fill it.
fn empty(pane: &Pane) -> Diagram {
    let mut diagram = Diagram::of_paragraph(msg!("promise-heap"), Tone::Faint, pane.width);
    if pane.height >= diagram.height() + 5 {
        let (middle, stroke) = (diagram.width() / 2, Stroke::of(Tone::Frame));
        for (x, y) in [(middle, -4), (middle - 5, -2), (middle + 5, -2)] {
            diagram.centred_text((x, y), Tone::Frame.on("░░░░░"));
            diagram.line([(middle, -4), (middle, -3), (x, -3), (x, y)], stroke);
        }
    }
    diagram.centred_in(pane.area())
}

fn with_array(
    heap: Heap,
    array_rows: i32,
    tree: impl Fn(Area) -> Option<Diagram>,
) -> Option<Diagram> {
    let room = Area { height: heap.pane.height - array_rows, ..heap.pane.area() };
    let mut diagram = tree(room)?;
    let gap = i32::from(diagram.height() < room.height && array_rows > 0);
    let top = (heap.pane.height - diagram.height() - gap - array_rows).max(0) / 2;
    diagram = diagram.centred_in(Area::new(0, top, room.width, 0));
    let below = Area::new(0, diagram.bounds().bottom() + gap, room.width, array_rows);
    diagram.include((0, 0), array::draw(heap, room.width, array_rows).centred_in(below));
    Some(diagram)
}

/// The top levels; or, while a step works further down, the subtree where it does.
fn part_of_tree(heap: Heap, depth: u32, room: Area) -> Option<Diagram> {
    let deepest = heap.actors().into_iter().flatten().max().unwrap_or(0);
    let choices = (1..depth.min(6))
        .rev()
        .flat_map(|levels| [Style::Metered, Style::Inline].map(|style| (levels, style)));
    choices.into_iter().find_map(|(levels, style)| {
        let root =
            heap.path_to(deepest).into_iter().rev().take(levels as usize).next_back().unwrap_or(0);
        Tree::new(heap, style, root, levels).draw(room)
    })
}

impl Heap<'_> {
    /// The record that this step moves, and the one that it meets.
    fn actors(self) -> [Option<usize>; 2] {
        let Some(Event::Heap(event)) = self.pane.event else { return [None; 2] };
        match event {
            HeapEvent::Pushed { item }
            | HeapEvent::NotDue { item }
            | HeapEvent::Popped { replacement: Some(item), .. } => [Some(item.index), None],
            HeapEvent::RoseAbove { item, former_parent: other }
            | HeapEvent::StaysBelow { item, parent: other }
            | HeapEvent::SankBelow { item, former_child: other }
            | HeapEvent::StaysAbove { item, child: other }
            | HeapEvent::EarlierChild { earlier: item, later: other } => {
                [Some(item.index), Some(other.index)]
            }
            _ => [None; 2],
        }
    }

    fn is_acted_on(self, index: usize) -> bool {
        self.actors().contains(&Some(index))
    }

    /// From the top down.
    fn path_to(self, index: usize) -> Vec<usize> {
        let mut path: Vec<usize> =
            std::iter::successors(Some(index), |index| Some(index.checked_sub(1)? / 2)).collect();
        path.reverse();
        path
    }

    /// A key may have several records, so its deadline is part of a record's identity.
    fn id(item: &HeapItem) -> Id {
        Id::of((item.key, item.deadline.0))
    }

    fn chip(self, item: &HeapItem) -> Chip {
        let chip = self.pane.key(&item.key).id(Self::id(item)).stale(item.stale);
        let has_swapped = matches!(
            self.pane.event,
            Some(Event::Heap(HeapEvent::RoseAbove { .. } | HeapEvent::SankBelow { .. }))
        );
        match self.actors() {
            [Some(moving), _] if moving == item.index => {
                chip.marked(if has_swapped { Mark::Moved } else { Mark::Touched })
            }
            [Some(_), other] => chip.marked((other == Some(item.index)).then_some(Mark::Other)),
            _ if item.stale => chip.marked(None),
            _ => chip,
        }
    }

    fn countdown(self, item: &HeapItem) -> Span<'static> {
        let tone = match item.deadline <= self.pane.scene.now {
            _ if item.stale => Tone::Faint,
            true => Tone::Expired,
            false => Tone::Plain,
        };
        tone.on(text::countdown(item.deadline, self.pane.scene.now))
    }

    /// The TTL running down, by whole seconds as the countdown does.
    fn meter(self, item: &HeapItem, cells: i32) -> Line<'static> {
        let left = text::seconds_left(item.deadline, self.pane.scene.now);
        let tone = if item.stale { Tone::Faint } else { Tone::of_tint(self.chip(item).tint()) };
        bars::meter(left, item.ttl_ms.unsigned_abs().div_ceil(1000), cells, tone)
    }
}
