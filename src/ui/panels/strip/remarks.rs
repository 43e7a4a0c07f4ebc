//! What is drawn above and below a row of cells, to show what a step did there.

use std::cmp::Ordering;

use crate::trace::{Event, Slot, Window};
use crate::ui::diagram::bars::repeated;
use crate::ui::diagram::{Area, Diagram, Stroke, columns};
use crate::ui::pane::Pane;
use crate::ui::theme::Tone;
use crate::words::Message;

/// The command's steps so far on the value in view, the latest first.
pub fn value_steps<'a>(pane: &Pane<'a>) -> impl Iterator<Item = (&'a Event, &'a Window)> + use<'a> {
    let key = pane.scene.subject.map(|subject| subject.key);
    let steps = pane.steps.iter().rev();
    steps.take_while(move |step| step.subject.map(|own| own.key) == key).filter_map(|step| {
        Some((&step.event, &**step.windows.iter().find(|window| window.slot() == Slot::Value)?))
    })
}

/// `╰── label ──╯` on row `y`, as wide as `over`. It drops its ends, or else the label, to fit.
pub fn brace(diagram: &mut Diagram, over: Area, y: i32, label: impl ToString, tone: Tone) {
    let label = label.to_string();
    let spare = over.width - columns(&label) - 4;
    let drawn = match spare {
        0.. if !label.is_empty() => {
            format!("╰{} {label} {}╯", repeated("─", spare / 2), repeated("─", spare - spare / 2))
        }
        -4.. if !label.is_empty() => label,
        _ if over.width < 2 => "▲".to_owned(),
        _ => format!("╰{}╯", repeated("─", over.width - 2)),
    };
    diagram.text((over.x + (over.width - columns(&drawn)) / 2, y), tone.on(drawn));
}

/// An arc from the top of one cell to the top of another. Between bands, or round the end of an
/// array, it leaves to the right and comes back from the left.
pub fn hop(
    diagram: &mut Diagram,
    from: Option<Area>,
    to: Option<Area>,
    way: Ordering,
    stroke: Stroke,
) {
    let sign = if way == Ordering::Less { -1 } else { 1 };
    let start = from.map(|from| (from.centre().x + sign, from.y));
    let end = to.map(|to| (to.centre().x - sign, to.y));
    let above = |(x, y): (i32, i32), along: i32| (x + along, y - 1);
    match (start, end) {
        (Some(start), Some(end)) if start.1 == end.1 && (end.0 - start.0) * sign > 0 => {
            diagram.line([start, above(start, 0), above(end, 0), end], stroke);
        }
        _ => {
            if let Some(start) = start {
                diagram.line([start, above(start, 0), above(start, 2 * sign)], stroke);
                let head = if sign > 0 { "▶" } else { "◀" };
                diagram.text(above(start, 2 * sign), stroke.tone.on(head));
            }
            if let Some(end) = end {
                diagram.line([above(end, -2 * sign), above(end, 0), end], stroke);
            }
        }
    }
    if let Some(end) = end {
        diagram.text(end, stroke.tone.on("▼"));
    }
}

/// `▼ label`, with the point at `at`. The label is on whichever side keeps it over `within`.
pub fn point_down(diagram: &mut Diagram, at: (i32, i32), label: impl ToString, within: Area) {
    let label = label.to_string();
    if at.0 + 2 + columns(&label) <= within.right() || at.0 < within.centre().x {
        diagram.text(at, Tone::Action.on(format!("▼ {label}")));
    } else {
        diagram.text_before((at.0 + 1, at.1), Tone::Action.on(format!("{label} ▼")));
    }
}

/// Above cells that have just shifted: to the right for [`Ordering::Greater`].
pub fn shift_arrow(diagram: &mut Diagram, cells: Area, way: Ordering, label: Message) {
    let (label, length) = (format!(" {label} "), cells.width - 3);
    let spare = length - columns(&label);
    let shaft = match spare {
        2.. => format!("{}{label}{}", repeated("━", spare / 2), repeated("━", spare - spare / 2)),
        _ => repeated("━", length),
    };
    let arrow =
        if way == Ordering::Greater { format!("{shaft}▶") } else { format!("◀{shaft}") };
    diagram.text((cells.x + 1, cells.y - 1), Tone::Action.on(arrow));
}
