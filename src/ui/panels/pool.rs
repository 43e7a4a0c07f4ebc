//! Eviction without an order: the last sample, the pool, and what each key's 24 bits say.

use ratatui::text::{Line, Span};

use super::memory;
use crate::trace::order::{Candidate, Method, PoolWindow, Score};
use crate::ui::canvas::{Canvas, Drawing, LONGEST_NAME, fit, side_by_side, width_of};
use crate::ui::theme::Tone;
use crate::words::text::{countdown, plural};

/// A short name, its score and a gap.
const SPREAD_COLUMN: usize = 19;

type Section<'a> = (String, &'a [Candidate]);

pub fn draw(window: &PoolWindow, canvas: &Canvas) -> Drawing {
    let above = canvas.sized(canvas.width, canvas.height.saturating_sub(1));
    let what = match window.keys.first().map(|candidate| candidate.score) {
        Some(Score::IdleSeconds(_)) => ", idle",
        Some(Score::Counter(_)) => ", counter",
        Some(Score::Deadline(_)) => ", TTL",
        _ => "",
    };
    let keys: Section = (format!("{}{what}", plural(window.candidates, "key")), &window.keys);
    let explained = |text: &str| {
        let mut lines = above.paragraph(text, Tone::Faint);
        if window.candidates > 0 && !window.keys.is_empty() {
            lines.extend(sections(
                std::slice::from_ref(&keys),
                &above.sized(above.width, above.height.saturating_sub(lines.len())),
            ));
        }
        lines
    };
    let (title, lines) = match window.method {
        Method::Never => ("Eviction", explained("Nothing goes: when full, writes get OOM.")),
        Method::HeapTop => ("Eviction", explained("The victim is the top of the TTL heap.")),
        _ if window.candidates == 0 => {
            ("Pool", explained("Keys that may be evicted will appear here."))
        }
        Method::Random => ("Eviction", explained("Any key may go.")),
        Method::Pool { samples } if window.last_sample.is_empty() => {
            ("Pool", explained(&format!("No list: at the limit, {samples} are sampled.")))
        }
        Method::Pool { .. } => {
            let all = [
                ("last sample".to_owned(), &window.last_sample[..]),
                ("pool, best first".to_owned(), &window.pool[..]),
                keys.clone(),
            ];
            ("Pool", sections(&all, &above))
        }
    };
    memory::with_gauge(title, lines, canvas)
}

fn score(candidate: &Candidate, canvas: &Canvas) -> Span<'static> {
    Tone::Accent.on(match candidate.score {
        Score::IdleSeconds(idle) => format!(" {idle}s"),
        Score::Counter(counter) => format!(" {counter}"),
        Score::Deadline(deadline) => format!(" {}", countdown(deadline, canvas.scene.now)),
        Score::Nothing => String::new(),
    })
}

/// Side by side where there is room, as rows in a low panel, and else one above the other.
fn sections(all: &[Section], canvas: &Canvas) -> Vec<Line<'static>> {
    if canvas.width < 40 {
        let all = &all[..all.len().min(2)];
        let each = |index: usize| (canvas.height + index) / all.len();
        return all
            .iter()
            .enumerate()
            .flat_map(|(index, section)| column(section, &canvas.sized(canvas.width, each(index))))
            .collect();
    }
    if canvas.height < 6 {
        return all.iter().map(|section| row(section, canvas)).collect();
    }
    if let [(heading, candidates)] = all {
        return spread(heading, candidates, canvas);
    }
    let width = (canvas.width / all.len()).min(32);
    side_by_side(
        all.iter()
            .map(|section| {
                column(section, &canvas.sized((width - 2).min(SPREAD_COLUMN), canvas.height))
            })
            .collect(),
        width,
    )
}

/// A lone section, continued in as many columns as fit.
fn spread(heading: &str, candidates: &[Candidate], canvas: &Canvas) -> Vec<Line<'static>> {
    let cell = canvas.sized(SPREAD_COLUMN - 3, 1);
    let blocks = candidates.chunks(canvas.height - 1).take(canvas.width / SPREAD_COLUMN);
    let blocks = blocks.map(|block| block.iter().map(|key| entry(key, &cell)).collect());
    [vec![Tone::Strong.on(heading).into()], side_by_side(blocks.collect(), SPREAD_COLUMN)].concat()
}

fn entry(candidate: &Candidate, canvas: &Canvas) -> Line<'static> {
    let score = score(candidate, canvas);
    let room = canvas.width.saturating_sub(score.content.len());
    [fit(vec![canvas.key(&candidate.key, room)], room), vec![score]].concat().into()
}

fn column((heading, candidates): &Section, canvas: &Canvas) -> Vec<Line<'static>> {
    let rows = candidates.iter().map(|candidate| entry(candidate, canvas));
    std::iter::once(Tone::Strong.on(heading).into()).chain(rows).take(canvas.height).collect()
}

fn row((heading, candidates): &Section, canvas: &Canvas) -> Line<'static> {
    let mut spans = vec![Tone::Strong.on(format!("{heading}:"))];
    for candidate in *candidates {
        let next = [
            Tone::Plain.on("  "),
            canvas.key(&candidate.key, LONGEST_NAME),
            score(candidate, canvas),
        ];
        if width_of(&spans) + width_of(&next) + 2 > canvas.width {
            spans.push(Tone::Faint.on(" …"));
            break;
        }
        spans.extend(next);
    }
    spans.into()
}
