//! One entry, and its place in each structure that holds it.

use ratatui::text::Line;

use crate::narration::steps::Mark;
use crate::trace::entry::{ChainPlace, EntryFacts, ExpiryPlace, Neighbour, OrderPlace, Standing};
use crate::trace::order::Score;
use crate::trace::table::Linking;
use crate::trace::{Figure, Label};
use crate::ui::diagram::{Area, Diagram, Id, Point, Side, Stroke, columns, signed};
use crate::ui::pane::Pane;
use crate::ui::panels::parts::key_elsewhere;
use crate::ui::panels::parts::nodes::{self, Body, Node, Pointer, Scale};
use crate::ui::theme::Tone;
use crate::words::{Message, duration, msg, text, ungrouped};

/// Between the card and the structures, for the pointers that join them.
const POINTER_COLUMNS: i32 = 7;
/// A heading, a row of boxes and a free row.
const BOXED_STRIP_ROWS: i32 = 6;
/// What the richest form takes.
pub(super) const BOXED_ROWS: i32 = 3 * BOXED_STRIP_ROWS - 1;
const COMPACT_ROWS: i32 = 9;
/// In a narrower panel the structures are three headings under the card.
const SIDE_BY_SIDE_FROM: i32 = 66;

/// The entry's surroundings in one structure.
struct Strip {
    name: Message,
    place: Message,
    bodies: Vec<Body>,
    /// How each body is joined to the next, if they are linked nodes.
    linking: Option<Linking>,
    tie: Tie,
}

/// Which of the two knows where the other is.
#[derive(Clone, Copy, PartialEq)]
enum Tie {
    LeadsToEntry,
    Both,
    None,
}

/// Those of the lowest form that leaves nothing out.
pub(super) fn least_rows(width: i32) -> i32 {
    COMPACT_ROWS + if width >= SIDE_BY_SIDE_FROM { 0 } else { 2 }
}

pub(super) fn draw(key: &Label, facts: &EntryFacts, pane: &Pane) -> Diagram {
    let pane = &Pane { marks: &[(*key, Mark::Touched)], ..*pane };
    let strips = [
        chain(key, &facts.chain, pane),
        order(key, &facts.order, pane),
        expiry(key, facts.expiry, pane),
    ];
    let beside = |pitch: i32| {
        Some(card_and_strips(
            card(key, facts, pane, (pane.width / 3).clamp(26, 36)),
            &strips,
            pitch,
            pane,
        ))
    };
    let above = || {
        let mut diagram = card(key, facts, pane, pane.width);
        let top = diagram.height();
        (top..pane.height)
            .zip(&strips)
            .for_each(|(y, strip)| _ = diagram.text((0, y), strip.heading(pane.width)));
        Some(diagram)
    };
    pane.richest(&[&|| beside(BOXED_STRIP_ROWS), &|| beside(5), &|| beside(3), &above])
}

fn card(key: &Label, facts: &EntryFacts, pane: &Pane, width: i32) -> Diagram {
    let preview: Vec<String> = facts.preview.iter().map(text::name).collect();
    let expires =
        match facts.expiry.map(|expiry| text::seconds_left(expiry.deadline, pane.scene.now)) {
            None => msg!("entry-never"),
            Some(0) => msg!("entry-due"),
            Some(seconds) => {
                msg!("entry-in", time = duration(1000 * seconds.min(i64::MAX as u64 / 1000) as i64))
            }
        };
    let mut rows = vec![
        (msg!("entry-value"), preview.join(" ")),
        (msg!("entry-type"), facts.kind.to_owned()),
        (msg!("entry-encoding"), facts.encoding.to_owned()),
        (msg!("entry-size"), text::bytes(facts.charged_bytes)),
        (msg!("entry-expires"), expires.to_string()),
    ];
    if let Some(idle) =
        facts.idle_seconds.filter(|_| pane.height >= COMPACT_ROWS && facts.elements.is_none())
    {
        rows.push((
            msg!("entry-last-used"),
            msg!("entry-ago", time = duration(1000 * i64::from(idle))).to_string(),
        ));
    }
    if let Some(count) = facts.elements {
        rows.insert(1, (msg!("entry-elements"), text::number(count)));
    }
    let column = rows.iter().map(|(name, _)| columns(&name.to_string())).max().unwrap_or(0)
        + 3
        + i32::from(width >= 30);
    let pitch = if pane.height >= BOXED_ROWS { 2 } else { 1 };
    let mut diagram = Diagram::new();
    diagram.boxed(Area::new(0, 0, width, pitch * (signed(rows.len()) + 1) + 1), Stroke::ACTION);
    diagram.chip((2, 0), pane.key(key).marked(None).within(width - 4));
    for (row, (name, value)) in (1..).zip(rows) {
        diagram.text((2, pitch * row), Tone::Faint.on(name));
        diagram.text(
            (column, pitch * row),
            Tone::Plain.on(text::clip(&value, (width - column - 1).max(0) as usize)),
        );
    }
    diagram
}

fn card_and_strips(card: Diagram, strips: &[Strip; 3], pitch: i32, pane: &Pane) -> Diagram {
    let (mut diagram, rows) =
        (Diagram::new(), 2 * pitch + if pitch == BOXED_STRIP_ROWS { 5 } else { 2 });
    let card = diagram.include((0, (rows - card.height()).max(0) / 2), card);
    let (left, room) =
        (card.right() + POINTER_COLUMNS, pane.width - card.right() - POINTER_COLUMNS);
    for (index, strip) in (0..).zip(strips) {
        diagram.text((left, index * pitch), strip.heading(room.max(30)));
        let body = if pitch == BOXED_STRIP_ROWS { strip.boxes(room) } else { strip.chips(room) };
        let y = diagram.include((left, index * pitch + 1), body).centre().y;
        let from = Point { x: left - 1, y: y.max(index * pitch + 1) }.port(Side::Left);
        let to = card.port_at(Side::Right, (y - card.y).clamp(1, card.height - 2));
        let stroke = Stroke { is_two_way: strip.tie == Tie::Both, ..Stroke::of(Tone::Note) };
        if strip.tie != Tie::None {
            diagram.arrow(from, to, stroke);
        }
    }
    diagram
}

impl Strip {
    fn heading(&self, width: i32) -> Line<'static> {
        let name = format!("{}  ", self.name);
        let place = text::clip(&self.place.to_string(), (width - columns(&name)).max(0) as usize);
        vec![Tone::Strong.on(name), Tone::Faint.on(place)].into()
    }

    fn boxes(&self, width: i32) -> Diagram {
        let last = self.bodies.len().saturating_sub(1);
        let node = |(index, body): (usize, &Body)| {
            let is_node = !matches!(body, Body::Gap(_)) && self.linking.is_some();
            let leads_back = index > 0
                && self.linking == Some(Linking::BothWays)
                && !(index == 1 && self.tie == Tie::LeadsToEntry);
            let is_end = self.tie == Tie::LeadsToEntry && index == last;
            Node {
                next: match is_node {
                    true if index < last => Pointer::To(index + 1),
                    true if is_end => Pointer::Nil,
                    _ => Pointer::Absent,
                },
                prev: if is_node && leads_back { Pointer::To(index - 1) } else { Pointer::Absent },
                is_acted_on: matches!(body, Body::Key(chip, _) if chip.mark().is_some()),
                ..Node::new(Id::of((self.name.id(), index)), body.clone())
            }
        };
        let nodes: Vec<Node> = self.bodies.iter().enumerate().map(node).collect();
        let scales = [(3, 14), (2, 10), (2, 7)].map(|(arrow, longest_chip)| Scale {
            shows_fields: false,
            arrow,
            longest_chip,
        });
        nodes::row(
            &nodes,
            None,
            scales.into_iter().find(|scale| scale.width(&nodes) <= width).unwrap_or(scales[2]),
        )
    }

    fn chips(&self, width: i32) -> Diagram {
        let lay_out = |(link, longest): (i32, i32)| {
            let (mut diagram, mut x) = (Diagram::new(), 0);
            for (index, body) in self.bodies.iter().enumerate() {
                let sign = match self.linking {
                    _ if index == 0 => "",
                    Some(Linking::BothWays) if index > 1 || self.tie == Tie::Both => "⇄",
                    Some(_) => "▶",
                    None => "│",
                };
                diagram.text((x + link / 2, 0), Tone::Wire.on(sign));
                x += if index == 0 { 0 } else { link };
                x = match body {
                    Body::Named(name) => diagram.text((x, 0), Tone::Plain.on(name.trim())),
                    Body::Gap(count) => diagram.text((x, 0), Tone::Faint.on(format!("…{count}"))),
                    Body::Key(chip, _) => diagram.chip((x, 0), chip.clone().within(longest)),
                }
                .area()
                .right();
            }
            diagram
        };
        let roomy = [(3, 16), (1, 12), (1, 8)]
            .into_iter()
            .map(lay_out)
            .find(|diagram| diagram.width() <= width);
        roomy.unwrap_or_else(|| lay_out((1, 6)))
    }
}

fn body(key: &Label, pane: &Pane) -> Body {
    Body::Key(pane.key(key), String::new())
}

fn neighbour(Neighbour { key, elsewhere }: &Neighbour, pane: &Pane) -> Body {
    let chip = elsewhere.map_or_else(|| pane.key(key), |database| key_elsewhere(database, key));
    Body::Key(chip, String::new())
}

/// Nothing for no keys; a bare gap where their number is not known.
fn gap(count: Option<usize>) -> Option<Body> {
    (count != Some(0)).then(|| {
        Body::Gap(count.map_or_else(String::new, |count| format!("+{}", text::number(count))))
    })
}

fn chain(key: &Label, place: &ChainPlace, pane: &Pane) -> Strip {
    let bucket = ungrouped(place.bucket);
    let bodies = [
        Some(Body::Named(msg!("buckets-bucket", number = bucket.clone()).to_string())),
        gap(Some(place.depth.saturating_sub(1))),
        place.previous.map(|previous| body(&previous, pane)),
        Some(body(key, pane)),
        place.next.map(|next| body(&next, pane)),
        gap(Some(place.chain_len.saturating_sub(place.depth + 2))),
    ];
    let (function, size) = (place.function, ungrouped(place.buckets));
    let formula =
        msg!("buckets-formula", function = function, key = key, size = size, bucket = bucket);
    Strip {
        name: if place.is_in_old_array { msg!("entry-old-table") } else { msg!("entry-table") },
        place: if pane.is_veiled { Message::default() } else { formula },
        bodies: bodies.into_iter().flatten().collect(),
        linking: Some(place.linking),
        tie: Tie::LeadsToEntry,
    }
}

fn order(key: &Label, place: &OrderPlace, pane: &Pane) -> Strip {
    let in_line = match place.keys_ahead {
        _ if pane.is_veiled => Message::default(),
        // A sample may pick any key, so there the place is only that of an exact order.
        Some(ahead) if matches!(place.standing, Standing::Scored(_)) => {
            msg!("entry-better-victims", ahead = ahead, count = place.candidates)
        }
        Some(Figure::Exact(0)) => msg!("entry-first-to-go"),
        Some(ahead) => msg!("entry-keys-ahead", ahead = ahead, count = place.candidates),
        None => msg!("entry-not-in-line"),
    };
    let named = |words: Message| Body::Named(format!(" {words} "));
    let (name, bodies, linking, tie) = match place.standing {
        Standing::Listed { newer, older } => {
            let ahead =
                if let Some(Figure::Exact(ahead)) = place.keys_ahead { Some(ahead) } else { None };
            let bodies = [
                Some(Body::Named(msg!("label-head").to_string())),
                newer.and_then(|_| {
                    gap(ahead.map(|ahead| place.candidates.saturating_sub(ahead + 2)))
                }),
                newer.map(|newer| neighbour(&newer, pane)),
                Some(body(key, pane)),
                older.map(|older| neighbour(&older, pane)),
                older.and_then(|_| gap(ahead.map(|ahead| ahead.saturating_sub(1)))),
                Some(Body::Named(msg!("label-tail").to_string())),
            ];
            (
                msg!("entry-list"),
                bodies.into_iter().flatten().collect(),
                Some(Linking::BothWays),
                Tie::Both,
            )
        }
        Standing::Counted { uses } => (
            msg!("entry-lfu"),
            vec![named(msg!("lfu-uses", count = uses)), body(key, pane)],
            None,
            Tie::Both,
        ),
        Standing::Scored(score) => {
            let words = match score {
                Score::IdleSeconds(idle) => Some(msg!("entry-idle", seconds = idle)),
                Score::Counter(counter) => Some(msg!("entry-counter", counter = counter)),
                Score::Deadline(_) | Score::Nothing => None,
            };
            (msg!("entry-eviction"), Vec::from_iter(words.map(named)), None, Tie::None)
        }
    };
    Strip { name, place: in_line, bodies, linking, tie }
}

fn expiry(key: &Label, place: Option<ExpiryPlace>, pane: &Pane) -> Strip {
    let strip = |name, place, bodies, tie| Strip { name, place, bodies, linking: None, tie };
    let Some(ExpiryPlace { deadline, heap }) = place else {
        return strip(msg!("entry-expiry"), msg!("entry-no-ttl"), Vec::new(), Tie::None);
    };
    let record = Body::Key(pane.key(key), text::countdown(deadline, pane.scene.now));
    match heap {
        None => strip(
            msg!("entry-deadlines"),
            msg!("entry-in-deadlines"),
            vec![record],
            Tie::LeadsToEntry,
        ),
        Some((index, len)) => {
            let place = match index {
                Some(0) => msg!("entry-heap-top", count = len),
                Some(index) => msg!("entry-heap-index", index = index, count = len),
                None => msg!("entry-heap-somewhere", count = len),
            };
            let bodies =
                [gap(index), Some(record), gap(index.map(|index| len.saturating_sub(index + 1)))];
            strip(
                msg!("panel-heap"),
                place,
                bodies.into_iter().flatten().collect(),
                Tie::LeadsToEntry,
            )
        }
    }
}
