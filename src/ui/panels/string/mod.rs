//! A string: the object that holds it, and its header, bytes and spare room as one allocation.

mod number;

use std::ops::Range;

use super::strip::{Cell, Laid, Strip, brace, stacked};
use crate::trace::Event;
use crate::trace::string::{EMBEDDED_BYTES, Header, Layout, Room, StringEvent, StringWindow};
use crate::ui::diagram::bars::repeated;
use crate::ui::diagram::{Area, Diagram, Id, Side, Stroke, signed};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

const SPARE: &str = "░";
/// The width that the spare room keeps, when it is one cell for all its bytes.
const FEWEST_SPARE_COLUMNS: i32 = 9;

struct View<'a> {
    string: &'a StringWindow,
    pane: &'a Pane<'a>,
    room: Room,
}

/// How much of the pane's height a form may spend on more than the bytes.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    Airy,
    Tight,
}

pub fn draw(string: &StringWindow, pane: &Pane) -> Picture {
    let len = string.excerpt.len;
    let (encoding, room) = match string.layout {
        Layout::Int(number) => return number::draw(number, pane),
        Layout::Embedded => ("embstr", Room { header: Header::Bits8, capacity: len }),
        Layout::Raw(room) => ("raw", room),
    };
    let view = View { string, pane, room };
    let note = || Diagram::of_paragraph(view.note(), Tone::Faint, pane.width);
    let diagram = pane.richest(&[
        &|| Some(stacked([view.embedded(2, 3)?, note()], 3)),
        &|| Some(stacked([view.embedded(0, 3)?, note()], 1)),
        &|| Some(stacked([view.embedded(0, 1)?, note()], 1)),
        &|| Some(stacked([view.with_object(encoding, Spacing::Airy, pane.height - 10), note()], 2)),
        &|| Some(stacked([view.with_object(encoding, Spacing::Tight, pane.height - 6), note()], 0)),
        &|| Some(view.with_object(encoding, Spacing::Tight, pane.height - 5)),
        &|| Some(view.allocation(pane.height - 1).diagram),
        &|| Some(Diagram::of_lines([view.opening(pane.width).into()])),
    ]);
    let mut summary = vec![Message::verbatim(encoding), msg!("value-bytes", bytes = len)];
    summary.extend(
        (room.capacity > len).then(|| msg!("string-panel-spare", bytes = room.capacity - len)),
    );
    let wants_room = !view.allocation(pane.height - 1).is_whole;
    let picture = Picture { wants_room, ..Picture::new(summary, diagram) };
    // Cells show other text as bytes, so it is spelled out as well.
    if string.excerpt.bytes.is_ascii() {
        picture
    } else {
        picture.with_footer(view.opening(pane.width - 4))
    }
}

/// The fields of the object that every value has.
fn object(encoding: &str, pointer: Cell) -> Strip {
    let field = |name: Message, content: &str| {
        Cell::new(Id::of(name.id())).text(Tone::Plain.on(content)).padded().titled(name)
    };
    Strip::of(vec![
        field(msg!("string-panel-type"), "string"),
        field(msg!("string-panel-encoding"), encoding),
        pointer,
    ])
}

fn pointer() -> Cell {
    Cell::new(Id::of("pointer")).text(Tone::Plain.on("●")).titled(msg!("string-panel-pointer"))
}

fn add_braces(laid: &Laid, parts: [(Range<usize>, Message, Tone); 3], diagram: &mut Diagram) {
    for (cells, label, tone) in parts {
        if let Some(over) = laid.span(cells) {
            brace(diagram, over.inset(1, 0), over.bottom(), label, tone);
        }
    }
}

impl View<'_> {
    fn spare(&self) -> usize {
        self.room.capacity - self.string.excerpt.len
    }

    fn opening(&self, width: i32) -> ratatui::text::Span<'static> {
        let cut = if self.string.excerpt.start > 0 { "…" } else { "" };
        let quoted = format!("{cut}{}", text::quoted(&self.string.excerpt.bytes));
        Tone::Strong.on(text::clip(&quoted, width.max(0) as usize))
    }

    /// None if the window starts further on. The smallest header has no room for `alloc`.
    fn header(&self) -> Vec<Cell> {
        let (has_grown, has_written) = match self.pane.latest {
            Some(Event::String(StringEvent::Grew { .. })) => (true, false),
            Some(&Event::String(StringEvent::Wrote { grew, appended, .. })) => {
                (grew, appended || grew)
            }
            Some(Event::String(StringEvent::Measured { .. } | StringEvent::Padded { .. })) => {
                (false, true)
            }
            _ => (false, false),
        };
        let field = |name: &str, count: usize, is_acted_on| {
            let figure = Tone::Note.or_action(is_acted_on).on(text::number(count));
            Cell::new(Id::of(name)).text(figure).titled(name).acted_on(is_acted_on).standing_for(0)
        };
        let fields = [
            Some(field("len", self.string.excerpt.len, has_written)),
            (self.room.header != Header::Bits5)
                .then(|| field("alloc", self.room.capacity, has_grown)),
        ];
        fields.into_iter().flatten().filter(|_| self.string.excerpt.start == 0).collect()
    }

    fn byte(&self, offset: usize, byte: u8, width: i32) -> Cell {
        let is_marked = self.string.marked.contains(&offset);
        let (shown, tone) = match byte {
            b' '..=b'~' => (char::from(byte).to_string(), Tone::Strong),
            _ => (format!("{byte:02x}"), Tone::Faint),
        };
        let shown = format!("{shown:^0$}", width as usize);
        Cell::new(Id::of(("byte", offset)))
            .text(if is_marked { Tone::Badge } else { tone }.on(shown))
    }

    /// Header, bytes and spare room. A spare byte has a cell of its own if all then fit one band.
    fn strip(&self, width: i32) -> Strip {
        let (excerpt, mut cells) = (&self.string.excerpt, self.header());
        let focus = cells.len() + excerpt.focus.saturating_sub(excerpt.start);
        cells.extend(
            excerpt.shown().zip(&excerpt.bytes).map(|(at, &byte)| self.byte(at, byte, width)),
        );
        let after = excerpt.len - excerpt.shown().end;
        let mut strip = Strip { cells, beyond: (excerpt.start, after), focus };
        let left = self.pane.width - strip.width();
        let spare = |offset: usize, width| {
            Cell::new(Id::of(("byte", offset)))
                .text(Tone::Faint.on(repeated(SPARE, width)))
                .standing_for(0)
        };
        if after == 0 && signed(self.spare()) * (width + 1) <= left {
            strip
                .cells
                .extend((excerpt.len..self.room.capacity).map(|offset| spare(offset, width)));
        } else if after == 0 && self.spare() > 0 {
            let width = (left - 1).max(FEWEST_SPARE_COLUMNS.min(signed(self.spare())));
            strip.cells.push(spare(excerpt.len, width));
        }
        strip
    }

    /// For a narrow pane: the bytes in one cell, and the spare room in another.
    fn runs(&self) -> Option<Strip> {
        let (excerpt, mut strip) = (&self.string.excerpt, Strip::of(self.header()));
        let letter = |(offset, &byte): (usize, &u8)| {
            let tone =
                if self.string.marked.contains(&offset) { Tone::Badge } else { Tone::Strong };
            (b' '..=b'~').contains(&byte).then(|| tone.on(char::from(byte)))
        };
        let letters: Option<Vec<_>> = excerpt.shown().zip(&excerpt.bytes).map(letter).collect();
        strip.cells.push(Cell::new(Id::of("bytes")).text(letters?));
        if self.spare() > 0 {
            let width = signed(self.spare()).min(self.pane.width - strip.width() - 1);
            strip
                .cells
                .push(Cell::new(Id::of("spare")).text(Tone::Faint.on(repeated(SPARE, width))));
        }
        Some(strip).filter(|strip| strip.width() <= self.pane.width)
    }

    /// The strip, with a brace under each of its parts.
    fn allocation(&self, height: i32) -> Laid {
        let (header, len) = (self.header().len(), self.string.excerpt.bytes.len());
        let roomy = self.strip(3);
        let has_every_cell = roomy.cells.len() == header + self.room.capacity;
        let strip =
            if has_every_cell && roomy.width() <= self.pane.width { roomy } else { self.strip(1) };
        let runs = self.runs().filter(|_| strip.width() > self.pane.width);
        let (strip, len) = runs.map_or((strip, len), |runs| (runs, 1));
        let mut laid = strip.boxed(self.pane.width, height);
        let parts = [
            (0..header, msg!("string-panel-header", bytes = self.room.header.bytes()), Tone::Note),
            (
                header..header + len,
                msg!("value-bytes", bytes = self.string.excerpt.len),
                Tone::Plain,
            ),
            (
                header + len..strip.cells.len(),
                msg!("string-panel-spare", bytes = self.spare()),
                Tone::Faint,
            ),
        ];
        let mut braces = Diagram::new();
        add_braces(&laid, parts, &mut braces);
        laid.diagram.include((0, 0), braces);
        laid
    }

    /// An embstr: the object and its bytes side by side, as they lie.
    fn embedded(&self, padding: i32, byte_width: i32) -> Option<Diagram> {
        if self.string.layout != Layout::Embedded {
            return None;
        }
        let mut strip = object("embstr", pointer()).stretched(self.pane.width, padding);
        let (header, bytes) = (strip.cells.len(), strip.cells.len() + self.header().len());
        strip.cells.extend(self.strip(byte_width).cells);
        let laid = strip.boxed(i32::MAX, 0);
        let (whole, mut diagram) = (laid.extent(), Diagram::new());
        let parts = [
            (0..header, msg!("string-panel-object"), Tone::Faint),
            (
                header..bytes,
                msg!("string-panel-header", bytes = self.room.header.bytes()),
                Tone::Note,
            ),
            (
                bytes..strip.cells.len(),
                msg!("value-bytes", bytes = self.string.excerpt.len),
                Tone::Plain,
            ),
        ];
        add_braces(&laid, parts, &mut diagram);
        brace(
            &mut diagram,
            whole,
            whole.bottom() + 1,
            msg!("string-panel-one-allocation"),
            Tone::Plain,
        );
        if let Some((from, to)) = laid.area(header - 1).zip(laid.area(bytes)) {
            let (from, to) = (from.centre().x, to.centre().x);
            diagram.line([(from, -1), (from, -2), (to, -2), (to, -1)], Stroke::PLAIN);
            diagram.text((to, -1), Tone::Wire.on("▼"));
        }
        diagram.include((0, 0), laid.diagram);
        Some(diagram)
    }

    /// The object above the allocation. Its pointer leads to the first byte, past the header.
    fn with_object(&self, encoding: &str, spacing: Spacing, height: i32) -> Diagram {
        let padding = if spacing == Spacing::Airy { 2 } else { 0 };
        let object =
            object(encoding, pointer()).stretched(self.pane.width, padding).boxed(i32::MAX, 0);
        let (bytes, mut diagram) = (self.allocation(height), Diagram::new());
        let top = object.extent().bottom() + if spacing == Spacing::Airy { 3 } else { 1 };
        let first = bytes.area(self.header().len()).filter(|_| self.string.excerpt.start == 0);
        let target = first.unwrap_or(bytes.extent());
        // One cell may hold all the bytes, and the pointer leads to the first of them.
        let target = Area { width: if target.width > 5 { 3 } else { target.width }, ..target };
        let pointer = object.area(2).unwrap_or_default();
        let stroke = if first.is_some() { Stroke::PLAIN } else { Stroke::FAINT };
        // The pointer is right above its target where the object can start that far left.
        let widest = self.pane.width - bytes.diagram.width();
        let left =
            (target.centre().x - pointer.centre().x).max(bytes.diagram.bounds().x - widest.max(0));
        let from = pointer.port(Side::Bottom).shifted(left, 0);
        diagram.arrow(from, target.port(Side::Top).shifted(0, top), stroke).id(Id::of("pointer"));
        let area = diagram.include((left, 0), object.diagram);
        let place = match self.string.layout {
            Layout::Embedded => msg!("string-panel-one-allocation"),
            _ => msg!("string-panel-two-allocations"),
        };
        let place = Tone::Faint.on(place);
        let room =
            diagram.include((0, top), bytes.diagram).x.min(area.x) + self.pane.width - area.right();
        if signed(place.width()) + 1 < room {
            diagram.text((area.right() + 1, 1), place);
        }
        diagram
    }

    fn note(&self) -> Message {
        let next = self.room.holding(self.room.capacity + 1).capacity;
        match self.string.layout {
            Layout::Embedded => msg!("string-panel-embstr-note", bytes = EMBEDDED_BYTES),
            _ => msg!("string-panel-raw-note", bytes = self.spare(), room = next),
        }
    }
}
