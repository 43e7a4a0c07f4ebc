//! Eviction without an order: what each key's 24 bits say, the last sample, and the pool.

use super::parts::gauge;
use super::parts::grid::{self, Band, Cell, Style};
use crate::trace::order::{Candidate, Method, PoolWindow, Score};
use crate::ui::diagram::{Area, Diagram};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text, ungrouped};

/// Small scores share a fixed scale, so that a lone key's bar grows and shrinks with its score.
const LEAST_SCALE: u64 = 20;

pub fn draw(window: &PoolWindow, pane: &Pane) -> Picture {
    let above = gauge::above(pane);
    let explanation = match window.method {
        Method::Never => Some(msg!("pool-never")),
        Method::HeapTop => Some(msg!("pool-heap-top")),
        _ if window.candidates == 0 => Some(msg!("promise-pool")),
        Method::Random => Some(msg!("pool-random")),
        Method::Pool { samples } if window.last_sample.is_empty() => {
            Some(msg!("pool-no-list", samples = samples))
        }
        Method::Pool { .. } => None,
    };
    let words = explanation.map(|words| Diagram::of_paragraph(words, Tone::Faint, above.width));
    // Where there is room for only one of them, the keys say more than the words.
    let words = words
        .filter(|words| window.keys.is_empty() || words.height() + 2 <= above.height)
        .unwrap_or_default();
    let rows = words.height() + i32::from(words.height() > 0 && above.height >= 7);
    let (mut diagram, is_cut) =
        grid::stacked(&bands(window, pane), above.width, above.height - rows);
    diagram.include((0, -rows), words);
    if !window.last_sample.is_empty() {
        diagram.reserve(Area::new(
            0,
            0,
            above.width.min(diagram.width().max(above.width * 2 / 3)),
            1,
        ));
    }
    let title = (!matches!(window.method, Method::Pool { .. })).then_some(msg!("pool-title-other"));
    Picture {
        title,
        wants_room: is_cut,
        ..gauge::under(diagram.centred_in(above.area()), window.candidates, pane)
    }
}

fn bands(window: &PoolWindow, pane: &Pane) -> [Band; 3] {
    let all = || window.keys.iter().chain(&window.last_sample).chain(&window.pool);
    let most = all().map(|candidate| amount(candidate.score, pane)).fold(LEAST_SCALE, u64::max);
    let band =
        |heading: Message, candidates: &[Candidate], len: usize, styles: &'static [Style]| {
            let cell = |candidate: &Candidate| Cell {
                chip: pane.key(&candidate.key),
                figure: Tone::Plain.on(figure(candidate.score, pane)),
                amount: (candidate.score != Score::Nothing)
                    .then(|| (amount(candidate.score, pane), most)),
            };
            Band {
                heading: Tone::Strong.on(heading),
                cells: candidates.iter().map(cell).collect(),
                len,
                styles,
            }
        };
    let keys = match window.keys.first().map(|candidate| candidate.score) {
        Some(Score::IdleSeconds(_)) => msg!("pool-keys-idle"),
        Some(Score::Counter(_)) => msg!("pool-keys-counter"),
        Some(Score::Deadline(_)) => msg!("pool-keys-ttl"),
        _ => msg!("pool-keys"),
    };
    let (heading, pool) = pool_on_show(window, pane);
    [
        band(
            keys,
            &window.keys,
            window.candidates,
            if pane.is_large && window.last_sample.is_empty() {
                &[Style::Long, Style::Airy, Style::Metered, Style::Inline]
            } else {
                &[Style::Airy, Style::Metered, Style::Inline]
            },
        ),
        band(
            msg!("pool-sample"),
            &window.last_sample,
            window.last_sample.len(),
            &[Style::Metered, Style::Inline],
        ),
        band(heading, &pool, window.pool.len(), &[Style::Boxed, Style::Metered, Style::Inline]),
    ]
}

/// During a question the pool is in the order of its names, or its first key would be the answer.
fn pool_on_show(window: &PoolWindow, pane: &Pane) -> (Message, Vec<Candidate>) {
    let mut pool = window.pool.clone();
    if !pane.is_veiled {
        return (msg!("pool-pool"), pool);
    }
    pool.sort_by_key(|candidate| text::name(&candidate.key));
    (msg!("pool-pool-veiled"), pool)
}

fn amount(score: Score, pane: &Pane) -> u64 {
    match score {
        Score::IdleSeconds(idle) => idle.into(),
        Score::Counter(counter) => counter.into(),
        Score::Deadline(deadline) => text::seconds_left(deadline, pane.scene.now),
        Score::Nothing => 0,
    }
}

fn figure(score: Score, pane: &Pane) -> String {
    match score {
        Score::IdleSeconds(idle) => {
            msg!("countdown-seconds", seconds = ungrouped(idle)).to_string()
        }
        Score::Counter(counter) => counter.to_string(),
        Score::Deadline(deadline) => text::countdown(deadline, pane.scene.now),
        Score::Nothing => String::new(),
    }
}
