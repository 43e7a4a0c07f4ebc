//! A HyperLogLog, from top to bottom: a hash, the register it reached, the tally, the estimate.

use ratatui::text::{Line, Span};

use crate::trace::hyperloglog::{HyperLogLogWindow, INDEX_BITS, Observation, REGISTERS, Run};
use crate::ui::canvas::{Canvas, Drawing, column_cell, first_row, spaces, width_of};
use crate::ui::theme::Tone;
use crate::words::text::{self, bytes, number};

/// Columns for the word that starts each section.
const MARGIN: usize = 11;
/// A dense register: its mark and two digits.
const REGISTER_COLUMNS: usize = 3;
/// The hash takes two rows, the tally's figures two, and the estimate one.
const FIXED_ROWS: usize = 5;
const TALLEST_CHART: usize = 6;

pub fn draw(sketch: &HyperLogLogWindow, canvas: &Canvas) -> Drawing {
    let width = canvas.width.saturating_sub(MARGIN);
    let spare = canvas.height.saturating_sub(FIXED_ROWS);
    let gaps = if spare >= 8 { 3 } else { 0 };
    let chart_rows = ((spare - gaps) / 2).min(TALLEST_CHART);
    let register_rows = (spare - gaps - chart_rows).max(1);
    let sections = [
        sketch.latest.map_or_else(Vec::new, |seen| hash(seen, width)),
        registers(sketch, width, register_rows),
        if spare > 0 { tally(&sketch.histogram, width, chart_rows) } else { Vec::new() },
        vec![estimate(sketch, width)],
    ];
    let shown: Vec<_> = sections.into_iter().filter(|section| !section.is_empty()).collect();
    let lines = if gaps > 0 { shown.join(&Line::default()) } else { shown.concat() };
    let form = if sketch.dense { "dense" } else { "sparse" };
    Drawing::new(
        "Value",
        vec![form.to_owned(), "HyperLogLog".to_owned(), bytes(sketch.bytes)],
        lines,
    )
}

fn labelled(label: &str, spans: Vec<Span<'static>>) -> Line<'static> {
    [Tone::Faint.on(format!("{label:MARGIN$}"))].into_iter().chain(spans).collect()
}

/// The hash in binary, cut into the bits that give the rank and those that give the register.
fn hash(seen: Observation, width: usize) -> Vec<Line<'static>> {
    let (binary, index_bits) = (format!("{:064b}", seen.hash), INDEX_BITS as usize);
    let (high, index) = binary.split_at(binary.len() - index_bits);
    // The caption under the index is a column wider than its bits.
    let high = text::suffix(high, width.saturating_sub(index_bits + 3));
    let (unused, rank) = high.split_at(high.len().saturating_sub(seen.rank().into()));
    let cut = if high.len() + index_bits < binary.len() { "…" } else { " " };
    let bits = vec![
        Tone::Faint.on(format!("{cut}{unused}")),
        Tone::Other.on(rank),
        spaces(1),
        Tone::Moved.on(index),
    ];
    let rank = format!("rank {} ▲", seen.rank());
    let meanings = vec![
        spaces((1 + high.len()).saturating_sub(text::width(&rank))),
        Span::styled(rank, Tone::Other.style().not_underlined()),
        Tone::Moved.on(format!(" register {}", number(seen.register()))),
    ];
    vec![labelled("hash", bits), labelled("", meanings)]
}

/// Rows of registers, each under the number of its first. A sparse run of zeros is only counted.
fn registers(sketch: &HyperLogLogWindow, width: usize, room: usize) -> Vec<Line<'static>> {
    let holds = |run: &Run, register: usize| (run.first..run.end()).contains(&register);
    let per_row = 1 << (width / REGISTER_COLUMNS).clamp(1, 32).ilog2();
    let (mut rows, mut focus) = (Vec::<(usize, Vec<Span>)>::new(), 0);
    for run in sketch.runs.iter().skip_while(|run| sketch.dense && run.first % per_row != 0) {
        let is_reached = sketch.latest.is_some_and(|seen| holds(run, seen.register()));
        let cell = run_cell(run, is_reached, sketch.dense);
        match rows.last_mut() {
            Some((_, row)) if sketch.dense && row.len() < per_row => row.push(cell),
            Some((_, row)) if !sketch.dense && width_of(row) + cell.width() <= width => {
                row.push(cell)
            }
            _ => rows.push((run.first, vec![cell])),
        }
        if holds(run, sketch.focus) {
            focus = rows.len() - 1;
        }
    }
    let first = first_row(rows.len(), room, focus);
    let shown = rows.into_iter().skip(first).take(room);
    shown.map(|(first, row)| labelled(&format!("reg {}", number(first)), row)).collect()
}

fn run_cell(run: &Run, is_reached: bool, dense: bool) -> Span<'static> {
    let (mark, tone) = match run.value {
        _ if is_reached => ("▶", Tone::Touched),
        0 => (" ", Tone::Faint),
        _ => (" ", Tone::Good),
    };
    tone.on(match run.len {
        _ if dense => format!("{:>REGISTER_COLUMNS$}", format!("{mark}{}", run.value)),
        1 => format!("{mark}{} ", run.value),
        len if run.value == 0 => format!("{mark}{} zeros ", number(len)),
        len => format!("{mark}{} ", vec![run.value.to_string(); len].join(" ")),
    })
}

/// How many registers hold each value. The zeros get no column, since they would dwarf the rest.
fn tally(histogram: &[u32], width: usize, chart_rows: usize) -> Vec<Line<'static>> {
    let top = histogram.iter().skip(1).copied().max().unwrap_or(0);
    let row = |label: &str, tone: Tone, content: &dyn Fn(usize, u32, usize) -> String| {
        let cells = histogram.iter().enumerate().map(|(value, &count)| {
            let columns = count.to_string().len().max(2);
            format!(" {:>columns$}", content(value, count, columns))
        });
        labelled(label, vec![tone.on(text::clip(&cells.collect::<String>(), width))])
    };
    let chart = (0..chart_rows).rev().filter(|_| top > 0).map(|level| {
        row("", Tone::Accent, &|value, count, columns| {
            let count = if value == 0 { 0 } else { count };
            column_cell(count.into(), top.into(), level, chart_rows).to_string().repeat(columns)
        })
    });
    let figures = [
        row("registers", Tone::Plain, &|_, count, _| count.to_string()),
        row("that hold", Tone::Strong, &|value, _, _| value.to_string()),
    ];
    chart.chain(figures).collect()
}

fn estimate(sketch: &HyperLogLogWindow, width: usize) -> Line<'static> {
    let used = REGISTERS - sketch.histogram.first().map_or(0, |&zeros| zeros as usize);
    let figure = Tone::Good.on(format!(" ≈{} distinct", number(sketch.estimate)));
    let basis = format!(", from {} of {} registers in use", number(used), number(REGISTERS));
    let basis = (figure.width() + basis.len() <= width).then(|| Tone::Plain.on(basis));
    labelled("estimate", [figure].into_iter().chain(basis).collect())
}
