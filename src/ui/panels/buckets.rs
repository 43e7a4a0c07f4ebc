//! A chained hash table: names while they fit, then a bar for each bucket, then a histogram.

use ratatui::text::Line;

use crate::trace::Event;
use crate::trace::table::{ArrayWindow, ChainWindow, Role, Side, TableAction, TableWindow};
use crate::ui::canvas::{Canvas, Drawing, bar, column_cell, first_row, side_by_side};
use crate::ui::theme::Tone;
use crate::words::text::{number, plural};

/// An index and a short name.
const NARROWEST_COLUMN: usize = 14;
/// From this width a column also has a bar for the chain's length.
const BARS_FROM: usize = 26;

pub fn draw(table: &TableWindow, canvas: &Canvas) -> Drawing {
    let size = table.current.size;
    let is_roomy = table.role == Role::Keyspace && canvas.width >= 2 * BARS_FROM;
    let mut summary = vec![match is_roomy {
        true => format!("{} / {}", plural(table.len, "key"), plural(size, "bucket")),
        false => format!("{} / {}", number(table.len), number(size)),
    }];
    match table.role {
        Role::Keyspace if canvas.scene.database != 0 => {
            summary.insert(0, format!("db {}", canvas.scene.database))
        }
        Role::Keyspace => {}
        Role::Value => summary.insert(0, "hashtable".to_owned()),
    }
    summary.push(table.function.to_owned());
    summary.push(format!("load {:.2}", table.len as f64 / size as f64));
    let is_whole = table.current.chains.len() == size;
    let lines = match &table.old {
        Some((old, cursor)) => both_arrays(table, old, *cursor, canvas),
        None if size <= columns_in(canvas) * canvas.height && is_whole => {
            grid(table, &table.current, None, canvas)
        }
        None if is_whole && canvas.height >= 4 => bars(table, canvas),
        None => histogram(table, canvas),
    };
    let footer = match (table.len, table.role) {
        (0, Role::Keyspace) => Some("Keys will chain here.".to_owned()),
        (0, Role::Value) => None,
        _ => Some(format!("longest chain {}", number(table.longest_chain))),
    };
    let footer = footer.map(|text| Tone::Faint.on(text).into());
    Drawing { footer, ..Drawing::new("Buckets", summary, lines) }
}

fn columns_in(canvas: &Canvas) -> usize {
    (canvas.width / NARROWEST_COLUMN).max(1)
}

fn focus_in(table: &TableWindow, array: &ArrayWindow) -> usize {
    table.focus.hash as usize % array.size
}

fn row(
    table: &TableWindow,
    array: &ArrayWindow,
    bucket: usize,
    cursor: Option<usize>,
    canvas: &Canvas,
) -> Line<'static> {
    let Some(chain) = bucket.checked_sub(array.first).and_then(|at| array.chains.get(at)) else {
        return Line::default();
    };
    let is_searched = match canvas.event {
        Some(Event::Table(event)) if event.role == table.role => match event.action {
            // Only the old array has a cursor.
            TableAction::Hashed { side, .. } | TableAction::Missing { side, .. } => {
                (side == Side::Old) == cursor.is_some()
            }
            _ => true,
        },
        _ => false,
    };
    let tone =
        if is_searched && bucket == focus_in(table, array) { Tone::Touched } else { Tone::Faint };
    let digits = (array.size - 1).to_string().len();
    let gap = if cursor == Some(bucket) { Tone::Moved.on("→") } else { Tone::Plain.on(" ") };
    let mut spans = vec![tone.on(format!("{bucket:>digits$}")), gap];
    let mut room = canvas.width.saturating_sub(digits + 1);
    if canvas.width >= BARS_FROM {
        let columns = if canvas.width >= 2 * BARS_FROM { 6 } else { 3 };
        spans.push(Tone::Accent.on(format!(
            "{:columns$} ",
            bar(chain.len, table.longest_chain.max(columns), columns)
        )));
        room -= (columns + 1).min(room);
    }
    let keys: Vec<_> = chain.nodes.iter().map(|node| node.key).collect();
    spans.extend(canvas.sized(room, 1).chain(&keys, chain.skipped, chain.len, " ⇄ "));
    spans.into()
}

/// As many buckets around the focus as fit, in as few columns as it takes.
fn grid(
    table: &TableWindow,
    array: &ArrayWindow,
    cursor: Option<usize>,
    canvas: &Canvas,
) -> Vec<Line<'static>> {
    let (known, height) = (array.chains.len(), canvas.height.max(1));
    let columns = if known == array.size && known <= columns_in(canvas) * height {
        known.div_ceil(height)
    } else {
        1
    };
    let shown = known.min(columns * height);
    let first = array.first + first_row(known, shown, focus_in(table, array) - array.first);
    in_columns(table, array, cursor, first..first + shown, columns, canvas)
}

fn in_columns(
    table: &TableWindow,
    array: &ArrayWindow,
    cursor: Option<usize>,
    buckets: impl Iterator<Item = usize>,
    columns: usize,
    canvas: &Canvas,
) -> Vec<Line<'static>> {
    let width = canvas.width / columns;
    let cell = canvas.sized(width.saturating_sub((columns > 1).into()), 1);
    let rows: Vec<Line> = buckets.map(|bucket| row(table, array, bucket, cursor, &cell)).collect();
    if columns == 1 {
        return rows;
    }
    side_by_side(
        rows.chunks(rows.len().div_ceil(columns).max(1)).map(<[Line]>::to_vec).collect(),
        width,
    )
}

fn both_arrays(
    table: &TableWindow,
    old: &ArrayWindow,
    cursor: usize,
    canvas: &Canvas,
) -> Vec<Line<'static>> {
    let half = canvas.sized((canvas.width / 2).saturating_sub(1), canvas.height.saturating_sub(1));
    let side = |name: &str, array: &ArrayWindow, cursor: Option<usize>| {
        let (is_roomy, size) = (half.width >= 28, number(array.size));
        let mut heading = match is_roomy {
            true => format!("{name}: {} in {size}", plural(array.keys, "key")),
            false => format!("{name} {}/{size}", number(array.keys)),
        };
        if let Some(cursor) = cursor {
            heading += &format!("{} →{}", if is_roomy { ", cursor" } else { "" }, number(cursor));
        }
        [vec![Tone::Strong.on(heading).into()], grid(table, array, cursor, &half)].concat()
    };
    side_by_side(
        vec![side("old", old, Some(cursor)), side("new", &table.current, None)],
        half.width + 1,
    )
}

/// A column for each bucket, above the chain in focus.
fn bars(table: &TableWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let (array, focus) = (&table.current, focus_in(table, &table.current));
    let per_band = (1_usize << canvas.width.max(1).ilog2()).min(array.size);
    let bands = array.size / per_band;
    let rows =
        ((canvas.height - 1) / bands).saturating_sub(1).min(table.longest_chain.max(1)).min(6);
    if rows == 0 {
        return histogram(table, canvas);
    }
    let cell = (canvas.width / per_band).max(1);
    let mut lines = Vec::new();
    for (first, chains) in (0..).step_by(per_band).zip(array.chains.chunks(per_band)) {
        for level in (0..rows).rev() {
            let column = |(bucket, chain): (usize, &ChainWindow)| {
                let glyph = column_cell(chain.len as u64, table.longest_chain as u64, level, rows);
                let glyph = if level == 0 && chain.len == 0 { '·' } else { glyph };
                (if bucket == focus { Tone::Strong } else { Tone::Accent })
                    .on(format!("{glyph:cell$}"))
            };
            lines.push((first..).zip(chains).map(column).collect());
        }
        let mut axis: Vec<char> =
            format!("{first:<half$}{:>half$}", first + per_band - 1, half = per_band * cell / 2)
                .chars()
                .collect();
        if let Some(place) = focus
            .checked_sub(first)
            .filter(|&at| at < per_band)
            .and_then(|at| axis.get_mut(at * cell))
        {
            *place = '▲';
        }
        lines.push(Tone::Faint.on(axis.into_iter().collect::<String>()).into());
    }
    lines.extend(occupied(table, &canvas.sized(canvas.width, canvas.height - lines.len())));
    lines
}

/// As many of the chains that have keys as fit, with the focus among them.
fn occupied(table: &TableWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let (array, focus) = (&table.current, focus_in(table, &table.current));
    let known = (array.first..).zip(&array.chains);
    let buckets: Vec<usize> = known
        .filter(|(bucket, chain)| chain.len > 0 || *bucket == focus)
        .map(|(bucket, _)| bucket)
        .collect();
    let height = canvas.height.max(1);
    let columns = buckets.len().div_ceil(height).clamp(1, (canvas.width / (BARS_FROM - 2)).max(1));
    let first = first_row(
        buckets.len(),
        columns * height,
        buckets.partition_point(|&bucket| bucket < focus),
    );
    let shown = buckets.into_iter().skip(first).take(columns * height);
    in_columns(table, array, None, shown, columns, canvas)
}

/// How many buckets have each chain length, above the buckets around the focus.
fn histogram(table: &TableWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let all = &table.chain_histogram;
    let rows = all.len().min(table.longest_chain + 1).min(canvas.height.saturating_sub(3).max(1));
    let mut counts = all[..rows].to_vec();
    counts[rows - 1] += all[rows..].iter().sum::<usize>();
    let most = counts.iter().copied().max().unwrap_or(0);
    let digits = number(most).len();
    let mut lines = vec![Tone::Faint.on("buckets by chain length").into()];
    for (len, &count) in counts.iter().enumerate() {
        let more = if len + 1 == rows && table.longest_chain > len { "+" } else { " " };
        let figure = format!("{len}{more} {:>digits$} ", number(count));
        let filled = bar(count, most, canvas.width.saturating_sub(figure.len()));
        lines.push(vec![Tone::Plain.on(figure), Tone::Accent.on(filled)].into());
    }
    let below = canvas.sized(canvas.width, canvas.height.saturating_sub(lines.len()));
    lines.extend(occupied(table, &below));
    lines
}
