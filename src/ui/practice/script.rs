//! What a problem gives the student besides its picture: the commands, and the hashes.

use ratatui::text::{Line, Span};

use crate::narration::reply;
use crate::practice::{Problem, Shot};
use crate::trace::Panel;
use crate::ui::diagram::{Area, Chip, Diagram, Stroke, columns, signed, width_of};
use crate::ui::frame::{self, Content, Framed};
use crate::ui::pane::Picture;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

const BETWEEN_ITEMS: i32 = 3;
const WIDEST_LANE: i32 = 38;

/// The rows that go above the picture.
pub fn givens(problem: &Problem, shot: Shot, width: i32) -> Vec<Line<'static>> {
    let (running, is_list) = (problem.command_at(shot), problem.commands.len() > 1);
    let commands = problem.commands.iter().enumerate().map(|(index, command)| {
        let is_running = is_list && running == Some(index);
        let sign = if is_running { Tone::Action.on("▶") } else { Tone::Faint.on(index + 1) };
        let words = Tone::Strong.or_action(is_running).on(&command.text);
        if is_list { vec![sign, Span::raw(" "), words] } else { vec![words] }
    });
    let hashes = problem.hashes.iter().map(|(key, hash)| {
        vec![Tone::Plain.on(text::name(key)), Span::raw(" "), Tone::Note.on(hash)]
    });
    let commands = commands.filter(|_| problem.panel != Panel::Clients);
    let headings = [
        msg!("practice-commands", count = problem.commands.len()),
        msg!("practice-hashes", count = problem.hashes.len()),
    ];
    let indent = headings.iter().map(|heading| columns(&heading.to_string())).max().unwrap_or(0);
    let [run, hashed] = headings;
    [flow(run, indent, commands, width), flow(hashed, indent, hashes, width)].concat()
}

/// Items side by side after a heading, on as many rows as they need.
fn flow(
    heading: Message,
    indent: i32,
    items: impl Iterator<Item = Vec<Span<'static>>>,
    width: i32,
) -> Vec<Line<'static>> {
    let mut rows: Vec<Line> = Vec::new();
    for item in items.map(Line::from) {
        let fits = |row: &&mut Line| width_of(row) + BETWEEN_ITEMS + width_of(&item) <= width;
        if let Some(row) = rows.last_mut().filter(fits) {
            row.spans.push(Span::raw(" ".repeat(BETWEEN_ITEMS as usize)));
            row.spans.extend(item.spans);
        } else {
            let lead = if rows.is_empty() { heading.to_string() } else { String::new() };
            let lead = Tone::Faint.on(text::pad(&lead, indent as usize + 2));
            rows.push([vec![lead], item.spans].concat().into());
        }
    }
    rows
}

/// Each client's commands in a lane of its own, with the replies up to `shot`.
pub fn in_lanes(problem: &Problem, shot: Shot, area: Area) -> Framed {
    let room = frame::inside(area);
    let clients = &problem.clients;
    let lane_width = (room.width / signed(clients.len()).max(1)).min(WIDEST_LANE);
    let rows = signed(problem.commands.len());
    let pitch = if 2 * rows < room.height { 2 } else { 1 };
    let answered = problem.command_at(shot).map_or(0, |last| last + 1);
    let mut diagram = Diagram::new();
    for (lane, &(client, tint)) in (0..).zip(clients) {
        let x = lane * lane_width;
        diagram.chip((x, 0), Chip::new(client).tinted(tint));
        diagram.line([(x + 1, 1), (x + 1, pitch * rows)], Stroke::of(Tone::Frame));
        let own = problem.commands.iter().enumerate().filter(|(_, own)| own.client == Some(client));
        for (index, command) in own {
            let (y, is_asked) =
                (pitch * signed(index + 1), problem.turns.len() > 1 && index == answered);
            diagram.text((x + 1, y), Tone::Faint.or_action(is_asked).on(index + 1));
            let words = Tone::Strong.or_action(is_asked).on(&command.text);
            let reply = match index < answered {
                true => Tone::Note.on(format!(" → {}", reply::brief(&command.reply, 16))),
                false => Tone::Action.on(if is_asked { " → ?" } else { "" }),
            };
            diagram.text((x + 3, y), vec![words, reply]);
        }
        diagram.reserve(Area::new(x, 0, lane_width - 4, 1));
    }
    let picture = Picture::new(Vec::new(), diagram.centred_in(room.shifted(-room.x, -room.y)));
    Framed::new(Content::Command, area, msg!("panel-clients"), picture)
}
