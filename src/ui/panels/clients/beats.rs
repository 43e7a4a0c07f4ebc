//! One beat as a row: an arrow between two lanes, a value on a key's lane, and remarks beside them.

use ratatui::text::{Line, Span};

use super::lanes::{Lane, Lanes};
use super::shelf::Shelf;
use super::story::{Beat, Kind, Remark};
use crate::narration::steps::clients::{answer_text, client_name, phrase};
use crate::trace::Label;
use crate::trace::clients::{Answer, Glimpse, Order, Shared};
use crate::ui::diagram::{Area, Chip, Diagram, Id, Side, Stroke, columns, width_of};
use crate::ui::pane::Pane;
use crate::ui::theme::Tone;
use crate::words::{msg, text};

/// An arrow's head, a piece of line at each end of its label, and the spaces around the label.
const ARROW_COLUMNS: i32 = 4;

struct Row<'a> {
    diagram: Diagram,
    shelf: Shelf,
    beat: &'a Beat,
    lanes: &'a Lanes,
    /// The latest command caused it, so it has the accent.
    is_latest: bool,
}

/// Its first row is 0. Bad news that does not fit there gets a second.
pub fn draw(beat: &Beat, is_latest: bool, lanes: &Lanes, pane: &Pane) -> Diagram {
    let mut row =
        Row { diagram: Diagram::new(), shelf: Shelf::new(pane.width), beat, lanes, is_latest };
    let client = beat.client.and_then(|party| lanes.column(Lane::Client(party.id)));
    let shared = beat.shared().and_then(|shared| lanes.column(Lane::Shared(shared)));
    match (&beat.kind, client, shared) {
        (Kind::Banner(words), ..) => _ = row.write(pane.width / 2, Tone::Faint.on(words).into()),
        (Kind::Changed { .. }, _, Some(x)) => _ = row.value(x, Glimpse::Unknown),
        (Kind::Changed { .. } | Kind::RemarksOnly, ..) => {}
        (&Kind::Order { order, answer, .. }, Some(x), _) => row.order(order, answer, x, shared),
        (Kind::Order { order, .. }, None, _) => row.stranger(&order.words, shared),
        (&Kind::Reply { answer, .. }, Some(x), Some(from)) => {
            let stroke = if is_latest { Stroke::of(Tone::Action).dashed() } else { Stroke::FAINT };
            let source = row.value(from, Glimpse::Unknown);
            row.arrow(source, lane_at(x), row.answer(answer).into(), stroke);
        }
        (&Kind::Reply { answer, to_words, .. }, Some(x), None) => {
            let asked = to_words.map(|words| phrase(&words)).unwrap_or_default();
            row.write(x, row.exchange(&asked, Some(answer), 2 * lanes.room_at(x)));
        }
        (&Kind::Queued { words, is_dropped, .. }, Some(x), _) => row.queued(&words, is_dropped, x),
        (Kind::Copy { message, .. }, Some(x), Some(from)) => {
            let label = Tone::Plain.or_action(is_latest).on(text::name(message));
            row.arrow(lane_at(from), lane_at(x), label.into(), Stroke::PLAIN.or_action(is_latest));
        }
        (&Kind::Invalidation { key, others }, ..) => row.invalidation(key, others, client, shared),
        (Kind::Copy { .. }, None, Some(from)) => {
            let client = beat.client.as_ref().map(client_name).unwrap_or_default();
            row.write(from, Tone::Faint.on(msg!("clients-copy-for", client = client)).into());
        }
        (&Kind::Reply { answer, to_words: None, .. }, None, _) => {
            let client = beat.client.as_ref().map(client_name).unwrap_or_default();
            let words = msg!("clients-reply-for", client = client, reply = answer_text(answer));
            let line = Tone::Faint.on(clipped(&words.to_string(), pane.width));
            row.write(shared.unwrap_or(pane.width / 2), line.into());
        }
        (Kind::Reply { .. } | Kind::Queued { .. } | Kind::Copy { .. }, ..) => {}
    }
    let mut below = Shelf::new(pane.width);
    beat.remarks.iter().for_each(|remark| row.remark(remark, &mut below));
    if row.diagram.height() > 0 {
        row.diagram.reserve(Area::new(0, 0, 1, 1));
    }
    row.diagram
}

fn lane_at(x: i32) -> Area {
    Area::new(x, 0, 1, 1)
}

fn clipped(words: &str, room: i32) -> String {
    text::clip(words, room.max(0) as usize)
}

impl Row<'_> {
    fn id(&self, part: &str) -> Id {
        Id::of((self.beat.serial, part))
    }

    /// Centred on the column `x`.
    fn write(&mut self, x: i32, line: Line<'static>) -> Area {
        let (width, id) = (width_of(&line), self.id("words"));
        let start = self.shelf.centred(x, width);
        self.shelf.take(start..start + width);
        self.diagram.text((start, 0), line).id(id).area()
    }

    fn order(&mut self, order: Order, answer: Option<Answer>, x: i32, target: Option<i32>) {
        let held = order.target.map_or(Glimpse::Unknown, |(_, held)| held);
        let stroke = Stroke::PLAIN.or_action(self.is_latest);
        match (order.place, target) {
            (Some(_), _) => {
                let end = target.map(|to| self.value(to, held));
                let chip = self.queue_chip(Chip::new(phrase(&order.words)), x, end);
                let error = answer.filter(|answer| matches!(answer, Answer::Error(_)));
                end.into_iter().for_each(|end| self.arrow(chip, end, Line::default(), stroke));
                if let Some(error) = error {
                    let lane = self.beat.shared().filter(|_| end.is_some()).map(Lane::Shared);
                    let words = msg!("clients-failed", error = answer_text(error));
                    let remark = lane.map(|lane| Remark { lane, words, tone: Tone::Bad });
                    let mut below = Shelf::new(self.lanes.width);
                    remark.iter().for_each(|remark| self.remark(remark, &mut below));
                }
            }
            (None, Some(to)) => {
                let end = self.value(to, held);
                let room = (to - x).abs() - 1 - end.width / 2 - ARROW_COLUMNS;
                let label = self.exchange(&phrase(&order.brief), answer, room);
                self.arrow(lane_at(x), end, label, stroke);
            }
            (None, None) => {
                let room = (2 * self.lanes.room_at(x)).min(self.lanes.width);
                self.write(x, self.exchange(&phrase(&order.words), answer, room));
            }
        }
    }

    /// From the key's lane to the client's, as far as each has one.
    fn invalidation(
        &mut self,
        key: Option<Shared>,
        others: usize,
        to: Option<i32>,
        from: Option<i32>,
    ) {
        let tone = Tone::Note.or_action(self.is_latest);
        let words = match (key, to.zip(from)) {
            (_, Some((x, from))) => {
                let words = match others {
                    0 => msg!("clients-invalidate"),
                    _ => msg!("clients-invalidate-more", count = others),
                };
                let stroke = Stroke::of(tone).heavy();
                return self.arrow(lane_at(from), lane_at(x), tone.on(words).into(), stroke);
            }
            _ if to.is_none() => {
                let client = self.beat.client.as_ref().map(client_name).unwrap_or_default();
                msg!("clients-invalidation-for", client = client)
            }
            (Some(Shared::Key { key, .. }), _) => msg!("clients-invalidate-key", key = key),
            _ => msg!("clients-invalidate-all"),
        };
        let line = tone.on(clipped(&words.to_string(), self.lanes.width));
        self.write(to.or(from).unwrap_or(self.lanes.width / 2), line.into());
    }

    /// A command from a client that has no lane.
    fn stranger(&mut self, words: &Label, target: Option<i32>) {
        let client = self.beat.client.as_ref().map(client_name).unwrap_or_default();
        let line = msg!("clients-sent-by", client = client, command = phrase(words)).to_string();
        let line = Tone::Faint.on(clipped(&line, self.lanes.width));
        self.write(target.unwrap_or(self.lanes.width / 2), line.into());
    }

    /// A command, and its reply if that tells anything. The arguments give way before the reply.
    fn exchange(&self, words: &str, answer: Option<Answer>, room: i32) -> Line<'static> {
        let tone = Tone::Plain.or_action(self.is_latest);
        let verb = words.split(' ').next().unwrap_or_default();
        let answer = answer.filter(|&answer| answer != Answer::Accepted);
        let mut reply = answer.map(|answer| self.answer(answer));
        let spare = room - columns(verb) - columns(" → ");
        reply.take_if(|_| spare < 3);
        let Some(reply) = reply else { return tone.on(shortened(words, verb, room)).into() };
        let reply = Span::styled(clipped(&reply.content, spare), reply.style);
        let words = shortened(words, verb, room - columns(" → ") - columns(&reply.content));
        vec![tone.on(words), Tone::Faint.on(" → "), reply].into()
    }

    fn answer(&self, answer: Answer) -> Span<'static> {
        let tone = match answer {
            Answer::Error(_) => Tone::Bad,
            _ => Tone::Plain.or_action(self.is_latest),
        };
        tone.on(answer_text(answer))
    }

    /// Writes on a key's lane what it holds after the beat, and returns what an arrow should meet.
    fn value(&mut self, x: i32, held: Glimpse) -> Area {
        let words = match (self.beat.holds.unwrap_or(held), self.beat.holds) {
            (Glimpse::Unknown, _) | (Glimpse::Absent, None) => return lane_at(x),
            (Glimpse::Absent, Some(_)) => msg!("clients-no-key").to_string(),
            (Glimpse::Text(value), _) => text::name(&value),
            (Glimpse::Elements(count), _) => msg!("clients-elements", count = count).to_string(),
        };
        let tone = self.beat.holds.map_or(Tone::Faint, |_| Tone::Strong.or_action(self.is_latest));
        let words = clipped(&words, self.lanes.room_at(x).min(14));
        let (width, id) = (columns(&words), self.id("value"));
        let area = self.diagram.text((x - width / 2, 0), tone.on(words)).id(id).area().inset(-1, 0);
        self.shelf.take(area.x + 1..area.right() - 1);
        area
    }

    fn arrow(&mut self, from: Area, to: Area, mut label: Line<'static>, stroke: Stroke) {
        let side = if from.x < to.x { Side::Right } else { Side::Left };
        let (start, end, id) = (from.port(side), to.port(side.opposite()), self.id("arrow"));
        let room = (end.at.x - start.at.x).abs() + 1 - ARROW_COLUMNS;
        if let [only] = &mut label.spans[..] {
            only.content = clipped(&only.content, room).into();
        }
        let arrow = self.diagram.arrow(start, end, stroke).id(id);
        if width_of(&label) > 0 {
            arrow.labelled(label);
        }
        let whole = from.union(to);
        self.shelf.take(whole.x..whole.right());
    }

    fn queued(&mut self, words: &Label, is_dropped: bool, x: i32) {
        let chip = self.queue_chip(Chip::new(phrase(words)).stale(is_dropped), x, None);
        let (note, tone) = match is_dropped {
            true => (msg!("clients-dropped"), Tone::Bad),
            false => (msg!("clients-queued"), Tone::Note.or_action(self.is_latest)),
        };
        let (width, id) = (columns(&note.to_string()), self.id("note"));
        let [right, left] = [chip.right() + 1, chip.x - 1 - width];
        let outer = if chip.x > x { x - 1 - width } else { x + 2 };
        let inner = if chip.x > x { right } else { left };
        if let Some(start) = self.shelf.place([outer, inner], width) {
            self.diagram.text((start, 0), tone.on(note)).id(id);
        }
    }

    /// A command of a transaction, hanging on its client's lane, and clear of `end`.
    fn queue_chip(&mut self, chip: Chip, x: i32, end: Option<Area>) -> Area {
        let inward = self.lanes.inward(x);
        let shared = self.lanes.places.iter().filter(|(lane, _)| matches!(lane, Lane::Shared(_)));
        let gap = shared.map(|&(_, other)| (other - x).abs()).min().unwrap_or(self.lanes.width / 2);
        let chip = chip.within(gap - 3 - end.map_or(0, |end| end.width / 2)).id(self.id("queued"));
        let start = if inward > 0 { x + 1 } else { x - chip.width() };
        let area = self.diagram.chip((start, 0), chip).area();
        self.shelf.take(area.x.min(x)..area.right().max(x + 1));
        area
    }

    fn remark(&mut self, remark: &Remark, below: &mut Shelf) {
        let Some(x) = self.lanes.column(remark.lane) else { return };
        let words = clipped(&remark.words.to_string(), self.lanes.width);
        let width = columns(&words);
        let [right, left] = self.shelf.beside(x, width);
        // It follows a command that is written on the lane, and otherwise takes the margin.
        let follows = self.beat.shared().is_none() && matches!(self.beat.kind, Kind::Order { .. });
        let is_left =
            matches!(remark.lane, Lane::Client(_)) && self.lanes.inward(x) > 0 && !follows;
        let near = |start: &i32| (start - x).abs().min((start + width - x).abs()) <= 12;
        let starts = if is_left { [left, right] } else { [right, left] };
        let place =
            (self.shelf.place(starts.into_iter().filter(near), width).map(|start| (start, 0)))
                .or_else(|| {
                    let start = (remark.tone == Tone::Bad).then(|| below.centred(x, width));
                    Some((below.place(start, width)?, 1))
                });
        if let Some(at) = place {
            let id = self.id("remark").part(remark.lane);
            self.diagram.text(at, remark.tone.on(words)).id(id);
        }
    }
}

/// The whole command if it fits, else its first words, else only its name.
fn shortened(words: &str, verb: &str, room: i32) -> String {
    match room - columns(verb) {
        _ if columns(words) <= room => words.to_owned(),
        2.. => {
            let start = text::prefix(words, room as usize - 1);
            match start.rsplit_once(' ') {
                Some((whole_words, _)) => format!("{whole_words} …"),
                None => clipped(words, room),
            }
        }
        _ => clipped(verb, room),
    }
}
