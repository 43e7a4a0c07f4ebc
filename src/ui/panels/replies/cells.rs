//! A command's words, its reply and a fold's counts, each made to fit its room.

use ratatui::text::Span;

use crate::engine::command::Command;
use crate::ui::diagram::{bars, columns};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};
use crate::workbench::{Counts, Gist, Shown, Start};

pub type Cells = Vec<Span<'static>>;

/// A script's name or source comes before its keys, which matter more.
const BEFORE_KEY_COLUMNS: usize = 8;
/// A value may take this share of the room, so that the options after it show too.
const VALUE_SHARE: i32 = 3;
const LEAST_VALUE_COLUMNS: i32 = 10;
/// Each count of a fold has a column of this width, where all of them fit.
const COUNT_COLUMNS: i32 = 15;

pub fn width(cells: &[Span]) -> i32 {
    cells.iter().map(|cell| columns(&cell.content)).sum()
}

/// Cut to the room, with `…` where something is left out.
pub fn fitted(cells: Cells, room: i32) -> Cells {
    if width(&cells) <= room {
        return cells;
    }
    let mut left = (room - 1).max(0) as usize;
    let mut kept = Vec::new();
    for cell in cells {
        let part = text::prefix(&cell.content, left);
        left -= text::width(part);
        if part.len() < cell.content.len() {
            kept.extend((room > 0).then(|| Span::styled(format!("{part}…"), cell.style)));
            break;
        }
        kept.push(cell);
    }
    kept
}

pub fn padded(cells: Cells, room: i32) -> Cells {
    let mut cells = fitted(cells, room);
    cells.push(Span::raw(bars::repeated(" ", room - width(&cells))));
    cells
}

/// The name stands out, keys are plain, and the rest is faint. A long key keeps both its ends.
pub fn words(shown: &Shown, command: Option<&Command>, room: i32) -> Cells {
    let starts: Vec<Start> =
        shown.words.iter().map(|(bytes, len)| Start { bytes, len: *len }).collect();
    let plain: Vec<&[u8]> = starts.iter().map(|start| start.bytes).collect();
    let keys = command.and_then(|command| command.keys.among(&plain)).unwrap_or_default();
    let unknown = || plain.iter().map(|word| text::word(word)).collect::<Vec<_>>().join(" ");
    let mut cells = vec![Tone::Strong.on(command.map_or_else(unknown, |it| it.name.to_owned()))];
    let name_words = command.map_or(starts.len(), Command::name_words);
    for (place, start) in starts.iter().enumerate().skip(name_words) {
        let word = text::word(start.readable()) + if start.is_whole() { "" } else { "…" };
        let left = (room - width(&cells) - 1).max(1) as usize;
        let cell = if keys.contains(&place) {
            Tone::Plain.on(text::squeeze(&word, left))
        } else if keys.first().is_some_and(|&first| place < first) {
            Tone::Faint.on(text::clip(&word, BEFORE_KEY_COLUMNS))
        } else if start.is_binary() || !start.is_whole() {
            let size = format!("({})", text::bytes(start.len));
            Tone::Faint.on(if text::width(&size) <= left { size.as_str() } else { "…" })
        } else if place + 1 == starts.len() {
            Tone::Faint.on(word)
        } else {
            Tone::Faint
                .on(text::clip(&word, (room / VALUE_SHARE).max(LEAST_VALUE_COLUMNS) as usize))
        };
        // A key that fills the room is worth more than a sign that something follows it.
        if left <= 2 && keys.contains(&(place - 1)) {
            return fitted(cells, room);
        }
        cells.extend([Span::raw(" "), cell]);
    }
    cells.extend((shown.more > 0).then(|| Tone::Faint.on(" …")));
    fitted(cells, room)
}

/// In less, an error is only its code, and a count only its sign.
pub fn has_room_for_words(room: i32) -> bool {
    room >= 24
}

/// The reply, and then a mark for each kind of trouble.
pub fn reply(gist: Gist, counts: Counts, differs: bool, room: i32) -> Cells {
    let has_words = has_room_for_words(room);
    let own_error = u64::from(matches!(gist, Gist::Error(_)));
    let own_miss = u64::from(gist == Gist::Nil && counts.misses == 1 && !has_words);
    let further =
        Counts { errors: counts.errors - own_error, misses: counts.misses - own_miss, ..counts };
    let mut marks = Vec::new();
    for (tone, long, short) in troubles(further).into_iter().flatten() {
        marks.extend([Span::raw(" "), tone.on(if has_words { long } else { short })]);
    }
    marks.extend(differs.then(|| Tone::Action.on(" ≠")));
    let tone = match gist {
        Gist::Error(_) => Tone::Bad,
        _ if differs => Tone::Action,
        Gist::Nil if counts.misses > 0 => Tone::Note,
        Gist::Status(_) | Gist::Silence => Tone::Faint,
        _ => Tone::Plain,
    };
    let (told, left) = (gist.told().to_string(), room - width(&marks));
    let told = match gist {
        Gist::Error(_) if !has_words => told.split(' ').next().unwrap_or_default().to_owned(),
        Gist::Text(start) if columns(&told) > left && !has_words => text::bytes(start.len),
        Gist::Elements(count) | Gist::Pairs(count) if columns(&told) > left => format!("[{count}]"),
        _ => told,
    };
    [fitted(vec![tone.on(told)], left.max(2)), marks].concat()
}

/// Each count that is not 0, in words and as a sign.
fn troubles(counts: Counts) -> [Option<(Tone, Message, Message)>; 4] {
    let Counts { errors, misses, evicted, expired } = counts;
    let signed =
        |sign: &str, count: u64| Message::verbatim(format!("{sign}{}", text::number(count)));
    [
        (errors > 0).then(|| {
            (
                Tone::Bad,
                msg!("fold-errors", count = errors),
                msg!("fold-errors-short", count = errors),
            )
        }),
        (misses > 0).then(|| {
            (
                Tone::Note,
                msg!("fold-misses", count = misses),
                msg!("fold-misses-short", count = misses),
            )
        }),
        (evicted > 0)
            .then(|| (Tone::Bad, msg!("fold-evicted", count = evicted), signed("✗", evicted))),
        (expired > 0)
            .then(|| (Tone::Expired, msg!("fold-expired", count = expired), signed("†", expired))),
    ]
}

/// The richest form that fits: columns, words, signs after the word for commands, or only signs.
pub fn fold(commands: u64, counts: Counts, room: i32, digits: i32) -> Cells {
    let (total, troubles) =
        (Tone::Plain.on(msg!("fold-commands", count = commands)), troubles(counts));
    if room - digits >= 5 * COUNT_COLUMNS - 4 {
        let mut cells = padded(vec![total], digits + COUNT_COLUMNS - 4);
        for trouble in troubles {
            let cell = trouble.map(|(tone, long, _)| tone.on(long));
            cells.extend(padded(cell.into_iter().collect(), COUNT_COLUMNS));
        }
        return cells;
    }
    let form = |total: Span<'static>, has_words: bool| {
        let each = troubles.iter().flatten().flat_map(|(tone, long, short)| {
            [
                Span::raw(if has_words { "  " } else { " " }),
                tone.on(if has_words { long } else { short }),
            ]
        });
        std::iter::once(total).chain(each).collect::<Cells>()
    };
    let short = Tone::Plain.on(msg!("fold-commands-short", count = commands));
    let forms = (room >= 44).then(|| form(total, true)).into_iter().chain([form(short, false)]);
    let bare = || form(Tone::Plain.on(text::number(commands)), false);
    forms.into_iter().find(|cells| width(cells) <= room).unwrap_or_else(bare)
}
