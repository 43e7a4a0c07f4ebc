//! A card for each client: its watches, its queue, its subscriptions and what it waits for.

use std::cmp::Reverse;

use ratatui::text::{Line, Span};

use crate::narration::steps::Mark;
use crate::trace::clients::{ClientRow, ClientsWindow, Excerpt, Queue, Stage, Topic, Waiting};
use crate::trace::{Event, Label};
use crate::ui::canvas::{Canvas, Drawing, LONGEST_NAME, marked, side_by_side};
use crate::ui::theme::Tone;
use crate::words::text::{countdown, name, number, plural};

/// Room for `✗ alice wrote balance`, and the gap between cards.
const NARROWEST_CARD: usize = 23;
/// Room for the longest label of a command.
const WIDEST_CARD: usize = 48;

type Lines = Vec<Line<'static>>;

struct Card {
    lines: Lines,
    weight: Weight,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Idle,
    Busy,
    Speaker,
    Affected,
}

pub fn draw(window: &ClientsWindow, canvas: &Canvas) -> Drawing {
    let across = (canvas.width / NARROWEST_CARD).max(1);
    let all: Vec<Card> = window.rows.iter().map(|row| card(row, canvas)).collect();
    let cards = those_that_fit(&all, across, canvas.height);
    let hidden = window.connected.saturating_sub(cards.len());
    let is_alone =
        window.connected <= 1 && window.rows.iter().all(|row| details(row, canvas).is_empty());
    let mut lines = arrange(cards, across, canvas);
    if is_alone {
        let promise = "Queues, watches, subscriptions and waits appear here. Try :client alice.";
        lines.extend(canvas.paragraph(promise, Tone::Faint));
    }
    let mut summary = vec![plural(window.connected, "client")];
    summary.extend((window.blocked > 0).then(|| format!("{} blocked", number(window.blocked))));
    let footer = (hidden > 0).then(|| Tone::Faint.on(format!("+{} more", number(hidden))).into());
    Drawing { footer, ..Drawing::new("Clients", summary, lines) }
}

/// Takes the weightiest first, and keeps them in their own order. One band is always shown.
fn those_that_fit(all: &[Card], across: usize, rows: usize) -> Vec<&Card> {
    let mut by_weight: Vec<usize> = (0..all.len()).collect();
    by_weight.sort_by_key(|&index| Reverse(all[index].weight));
    let mut is_shown = vec![false; all.len()];
    let shown = |flags: &[bool]| -> Vec<&Card> {
        all.iter().zip(flags).filter_map(|(card, &flag)| flag.then_some(card)).collect()
    };
    for index in by_weight {
        is_shown[index] = true;
        let cards = shown(&is_shown);
        is_shown[index] = cards.len() <= across || height(&cards, across) <= rows;
    }
    shown(&is_shown)
}

fn height(cards: &[&Card], across: usize) -> usize {
    let tallest = |band: &[&Card]| band.iter().map(|card| card.lines.len()).max().unwrap_or(0);
    cards.chunks(across).map(tallest).sum()
}

/// In bands of `across` cards, with a blank row between if there is room.
fn arrange(cards: Vec<&Card>, across: usize, canvas: &Canvas) -> Lines {
    let is_roomy = height(&cards, across) + cards.len().div_ceil(across) <= canvas.height + 1;
    let columns = (canvas.width / cards.len().clamp(1, across)).min(WIDEST_CARD);
    let mut lines = Vec::new();
    for band in cards.chunks(across) {
        lines.extend((is_roomy && !lines.is_empty()).then(Line::default));
        lines.extend(side_by_side(band.iter().map(|card| card.lines.clone()).collect(), columns));
    }
    lines
}

fn card(row: &ClientRow, canvas: &Canvas) -> Card {
    let mut body = details(row, canvas);
    let weight = match canvas.event.or(canvas.latest) {
        Some(Event::Clients(event)) if event.client == row.name => Weight::Affected,
        _ if row.spoke_last => Weight::Speaker,
        _ if body.is_empty() => Weight::Idle,
        _ => Weight::Busy,
    };
    let mark = match weight {
        _ if row.spoke_last => Some(Mark::Touched),
        Weight::Affected if canvas.event.is_some() => Some(Mark::Other),
        _ => None,
    };
    let title = marked(&row.name.phrase(), mark.as_slice(), LONGEST_NAME);
    let mut heading = vec![title.patch_style(Tone::Strong.style())];
    heading.extend((row.database > 0).then(|| Tone::Plain.on(format!(" db {}", row.database))));
    if let Some(command) = row.last_command.filter(|_| body.is_empty()) {
        heading.push(Tone::Faint.on(format!(" last {command}")));
    }
    body.extend(row.address.map(|address| item([Tone::Faint.on(address.phrase())])));
    Card { lines: [heading.into()].into_iter().chain(body).collect(), weight }
}

fn item(spans: impl IntoIterator<Item = Span<'static>>) -> Line<'static> {
    [Span::raw(" ")].into_iter().chain(spans).collect()
}

fn details(row: &ClientRow, canvas: &Canvas) -> Lines {
    let mut lines = Vec::new();
    let watched = |key: &Label| item([Tone::Accent.on("watches "), canvas.key(key, LONGEST_NAME)]);
    lines.extend(listed(&row.watches, canvas, watched));
    lines.extend(row.dirt.map(|dirt| item([Tone::Bad.on(format!("✗ {}", dirt.describe()))])));
    if let Some(queue) = &row.queue {
        lines.extend(queue_lines(queue, row.dirt.is_some(), canvas));
    }
    lines.extend(listed(&row.subscriptions, canvas, |(topic, label)| {
        let verb = match topic {
            Topic::Channel => "listens to ",
            Topic::Pattern => "pattern ",
            Topic::ShardChannel => "shard ",
        };
        item([Tone::Accent.on(verb), Tone::Plain.on(name(label))])
    }));
    if row.subscriptions.total > 0 {
        lines.push(item([Tone::Plain.on(format!("heard {}", plural(row.heard, "message")))]));
    }
    if let Some(waiting) = &row.waiting {
        lines.extend(waiting_lines(waiting, canvas));
    }
    lines.extend(row.monitoring.then(|| item([Tone::Accent.on("monitors commands")])));
    lines
}

/// A line for each item, within half the panel's height, and a count of the rest.
fn listed<T>(items: &Excerpt<T>, canvas: &Canvas, line: impl FnMut(&T) -> Line<'static>) -> Lines {
    let room = (canvas.height / 2).max(2);
    let shown = items.shown.len().min(if items.total > room { room - 1 } else { room });
    let rest = (items.total > shown).then(|| format!("+{} more", number(items.total - shown)));
    items.shown[..shown]
        .iter()
        .map(line)
        .chain(rest.map(|rest| item([Tone::Faint.on(rest)])))
        .collect()
}

fn queue_lines(queue: &Queue, is_dirty: bool, canvas: &Canvas) -> Lines {
    let count = number(queue.commands.total);
    let will_fail = is_dirty || queue.stage == Stage::Doomed;
    let heading = match queue.stage {
        Stage::Queueing => Tone::Accent.on(format!("MULTI, {count} queued")),
        Stage::Doomed => Tone::Bad.on("✗ MULTI, doomed"),
        Stage::Running => Tone::Good.on(format!("EXEC, {count} to go")),
    };
    let tone = if will_fail { Tone::Stale } else { Tone::Plain };
    let queued = |command: &Label| item([Tone::Accent.on("│ "), tone.on(command.phrase())]);
    let mut lines = vec![item([heading])];
    lines.extend(listed(&queue.commands, canvas, queued));
    lines.extend(will_fail.then(|| item([Tone::Bad.on("EXEC will run nothing")])));
    lines
}

fn waiting_lines(waiting: &Waiting, canvas: &Canvas) -> Lines {
    let left =
        waiting.deadline.map(|deadline| format!(" {}", countdown(deadline, canvas.scene.now)));
    let heading = format!("blocked in {}{}", waiting.command, left.unwrap_or_default());
    let mut lines = vec![item([Tone::Strong.on(heading)])];
    lines.extend(listed(&waiting.keys, canvas, |(key, place)| {
        let place = Tone::Accent.on(format!("#{} in line: ", number(*place)));
        item([place, canvas.key(key, LONGEST_NAME)])
    }));
    lines
}
