//! A string that is kept as a number, in the place of its object's pointer.

use super::object;
use crate::trace::Event;
use crate::trace::string::StringEvent;
use crate::ui::diagram::{Chip, Diagram, Id, Stroke};
use crate::ui::pane::{Pane, Picture};
use crate::ui::panels::strip::{Cell, Strip, stacked};
use crate::ui::theme::Tone;
use crate::words::{Message, msg};

pub fn draw(number: i64, pane: &Pane) -> Picture {
    let change = match pane.latest {
        Some(&Event::String(StringEvent::Counted { from, by, to })) if to == number => {
            Some((from, by))
        }
        _ => None,
    };
    let chip = Chip::new(number).id(Id::of("number"));
    let field = Cell::new(Id::of("pointer")).chip(chip.clone()).padded().acted_on(change.is_some());
    let field = field.titled(msg!("string-panel-pointer"));
    let boxes = |padding| {
        let laid = object("int", field.clone()).stretched(pane.width, padding).boxed(i32::MAX, 0);
        let (place, mut diagram) = (laid.area(2).unwrap_or_default(), Diagram::new());
        diagram.reserve(laid.extent().shifted(0, -1));
        diagram.text((1, -1), Tone::Faint.on(msg!("string-panel-object")));
        if let Some((from, by)) = change {
            let sum = format!("{from} {} {}", if by < 0 { '-' } else { '+' }, by.unsigned_abs());
            diagram.centred_text((place.centre().x, -1), Tone::Action.on(sum));
        }
        diagram.include((0, 0), laid.diagram);
        (diagram, place)
    };
    let with_bytes = |gap: i32| {
        let (mut diagram, place) = boxes(gap);
        let old = change.map_or(number, |(from, _)| from).to_le_bytes();
        let cell = |(index, byte): (usize, u8)| {
            let tone =
                if byte == 0 { Tone::Faint } else { Tone::Strong }.or_action(byte != old[index]);
            Cell::new(Id::of(("byte", index))).text(tone.on(format!("{byte:02x}"))).padded()
        };
        let bytes = Strip::of(number.to_le_bytes().into_iter().enumerate().map(cell).collect());
        let bytes = bytes.stretched(pane.width, gap / 2).boxed(i32::MAX, 0).diagram;
        let left = (diagram.width() - bytes.width()) / 2;
        let area = diagram.include((left, place.bottom() + gap), bytes);
        let (x, label) = (place.centre().x, Tone::Faint.on(msg!("string-panel-number-bytes")));
        diagram.line([(x, place.bottom() - 1), (x, area.y)], Stroke::FAINT);
        diagram.text_before((x - 1, area.y - 1), label);
        diagram
    };
    let note = || Diagram::of_paragraph(msg!("string-panel-int-note"), Tone::Faint, pane.width);
    let diagram = pane.richest(&[
        &|| Some(stacked([with_bytes(4), note()], 2)),
        &|| Some(stacked([with_bytes(1), note()], 0)),
        &|| Some(stacked([boxes(0).0, note()], 0)),
        &|| Some(boxes(0).0),
        &|| Some(Strip::of(vec![Cell::new(Id::of("pointer")).chip(chip.clone())]).bare(pane.width)),
    ]);
    Picture::new(vec![Message::verbatim("int")], diagram)
}
