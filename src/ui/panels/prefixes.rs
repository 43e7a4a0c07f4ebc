//! The keyspace by prefix: a bar of where the bytes are, and a row for each group.

use ratatui::text::{Line, Span};

use crate::narration::prefixes;
use crate::trace::prefixes::{Champion, Group, PrefixesWindow};
use crate::trace::{Figure, Tint};
use crate::ui::diagram::{Area, Chip, Diagram, Id, bars, columns, signed, width_of};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

const GAP: i32 = 2;
const WIDEST_PREFIX: i32 = 34;
const NARROWEST_PREFIX: i32 = 14;
/// In a low panel, this many groups matter more than the bar above them.
const ROWS_BEFORE_BAR: i32 = 10;
const BYTES_BAR: i32 = 10;
const HITS_BAR: i32 = 6;
/// Below this, a cache is doing less good than its owner probably thinks.
const POOR_HIT_PERCENT: usize = 50;

#[derive(Clone, Copy)]
enum Column {
    Keys,
    Bytes { bar: i32 },
    Hits { bar: i32 },
    NoTtl,
    Hottest { name: i32 },
    Largest { name: i32 },
}

/// From richest to most compact.
#[rustfmt::skip]
const FORMS: &[&[Column]] = {
    use Column::*;
    &[
        &[Keys, Bytes { bar: BYTES_BAR }, Hits { bar: HITS_BAR }, NoTtl, Hottest { name: 14 }, Largest { name: 14 }],
        &[Keys, Bytes { bar: 0 }, Hits { bar: HITS_BAR }, NoTtl, Hottest { name: 10 }, Largest { name: 10 }],
        &[Keys, Bytes { bar: 0 }, Hits { bar: 0 }, NoTtl, Hottest { name: 7 }, Largest { name: 7 }],
        &[Keys, Bytes { bar: 0 }, Hits { bar: 0 }, NoTtl, Hottest { name: 0 }, Largest { name: 0 }],
        &[Keys, Bytes { bar: 0 }, Hits { bar: 0 }, NoTtl],
        &[Keys, Bytes { bar: 0 }, Hits { bar: 0 }],
        &[Keys, Hits { bar: 0 }],
    ]
};

/// A chip that can be clicked, at the left of its column, and text at the right.
type Cell = (Option<Chip>, Line<'static>);

struct Table<'a> {
    window: &'a PrefixesWindow,
    groups: &'a [Group],
    tints: Vec<Tint>,
    pane: &'a Pane<'a>,
}

pub fn draw(window: &PrefixesWindow, pane: &Pane) -> Picture {
    let summary = vec![
        msg!("count-keys", count = window.keys),
        msg!("keys-prefixes", count = window.group_count),
    ];
    if window.groups.is_empty() {
        return Picture::new(summary, pane.promise(msg!("keys-promise")));
    }
    let count = signed(window.groups.len());
    let top = if pane.height >= count.min(ROWS_BEFORE_BAR) + 3 { 2 } else { 0 };
    let room = pane.height - top - 1;
    let pitch = if 2 * count <= room { 2 } else { 1 };
    let is_cut = count > room || window.groups_before + window.groups.len() < window.group_count;
    let shown = (room - i32::from(is_cut)).clamp(1, count) as usize;
    let table =
        Table { window, groups: &window.groups[..shown], tints: tints(&window.groups), pane };
    let rows = FORMS.iter().map(|form| table.rows(form, pitch));
    let rows = rows.into_iter().find(|rows| rows.width() <= pane.width);
    let rows = rows.unwrap_or_else(|| table.rows(&[], pitch));
    let mut diagram = if top > 0 { table.shares(rows.width()) } else { Diagram::new() };
    let bottom = diagram.include((0, top), rows).bottom();
    if let later @ 1.. = window.group_count - window.groups_before - shown {
        diagram.text((1, bottom), Tone::Faint.on(msg!("keys-more", count = later)));
    }
    let picture = Picture::new(summary, diagram.centred_in(pane.area()));
    picture.with_footer(
        Tone::Faint.on(text::clip(
            &prefixes::method(window).to_string(),
            (pane.width - 4).max(0) as usize,
        )),
    )
}

/// Each group's colour comes from its prefix, so it stays when the groups change places. One that
/// is taken gives way to the next.
fn tints(groups: &[Group]) -> Vec<Tint> {
    let mut tints: Vec<Tint> = Vec::new();
    for group in groups {
        let own =
            group.database + group.prefix.parts().0.iter().copied().map(usize::from).sum::<usize>();
        let free = (own..own + Tint::COUNT).map(Tint::nth).find(|tint| !tints.contains(tint));
        tints.push(free.unwrap_or(Tint::nth(own)));
    }
    tints
}

fn amount(figure: Figure) -> usize {
    let (Figure::Exact(amount) | Figure::Estimate(amount)) = figure;
    amount
}

/// Three figures at most, where `text::bytes` would give more than a row has room for.
fn short_bytes(figure: Figure) -> String {
    let bytes = amount(figure);
    let (size, unit) = match bytes {
        0..10_000 => return format!("{} B", short_count(figure)),
        10_000..0x10_0000 => (bytes as f64 / 1024.0, "KiB"),
        0x10_0000..0x4000_0000 => (bytes as f64 / f64::from(1 << 20), "MiB"),
        _ => (bytes as f64 / f64::from(1 << 30), "GiB"),
    };
    format!("≈{size:.*} {unit}", usize::from(size < 10.0))
}

/// An estimate keeps three figures, since the others would be chance.
fn short_count(figure: Figure) -> String {
    let Figure::Estimate(count) = figure else { return text::figure(figure) };
    let unit = 10_usize.pow(count.checked_ilog10().unwrap_or(0).saturating_sub(2));
    text::figure(Figure::Estimate(count.saturating_add(unit / 2) / unit * unit))
}

impl Column {
    fn heading(self) -> Message {
        match self {
            Self::Keys => msg!("keys-keys"),
            Self::Bytes { .. } => msg!("keys-bytes"),
            Self::Hits { .. } => msg!("keys-hits"),
            Self::NoTtl => msg!("keys-no-ttl"),
            Self::Hottest { .. } => msg!("keys-hottest"),
            Self::Largest { .. } => msg!("keys-largest"),
        }
    }
}

impl Table<'_> {
    fn name(&self, group: &Group) -> String {
        let name = prefixes::name(group).to_string();
        match self.window.has_several_databases {
            true => format!("[{}] {name}", group.database),
            false => name,
        }
    }

    /// Each group's part of the bytes, in its colour.
    fn shares(&self, width: i32) -> Diagram {
        let (mut diagram, mut x, mut sum) = (Diagram::new(), 0, 0);
        diagram.text((0, 0), Tone::Frame.on(bars::repeated("░", width)));
        for (group, &tint) in self.window.groups.iter().zip(&self.tints) {
            sum += amount(group.bytes) as u64;
            let cells = bars::share(sum, self.window.bytes as u64, width) - x;
            let (name, percent) = (self.name(group), format!("{}%", self.window.percent_of(group)));
            let room = (cells - columns(&percent) - 3).max(NARROWEST_PREFIX) as usize;
            let named = format!("{} {percent}", text::squeeze(&name, room));
            let words = [named, percent].into_iter().find(|it| columns(it) < cells);
            diagram.chip(
                (x, 0),
                Chip::new(words.unwrap_or_default()).tinted(tint).edged().sized(cells),
            );
            x += cells;
        }
        diagram
    }

    fn rows(&self, form: &[Column], pitch: i32) -> Diagram {
        let (mut figures, mut x) = (Diagram::new(), 0);
        for &column in form {
            x = figures.include((x + GAP, 0), self.column(column, pitch)).right();
        }
        let names: Vec<String> = self.groups.iter().map(|group| self.name(group)).collect();
        let widest = names.iter().map(|name| columns(name) + 2).fold(0, i32::max);
        let width = widest.min((self.pane.width - x).clamp(NARROWEST_PREFIX, WIDEST_PREFIX));
        let mut diagram = Diagram::new();
        diagram.text((1, 0), Tone::Faint.on(msg!("keys-prefix")));
        for (row, (name, &tint)) in (1..).zip(names.into_iter().zip(&self.tints)) {
            diagram.chip(
                (0, row * pitch),
                Chip::new(&name).id(Id::of(&name)).tinted(tint).sized(width),
            );
        }
        diagram.include((diagram.width(), 0), figures);
        diagram
    }

    fn column(&self, column: Column, pitch: i32) -> Diagram {
        let cells: Vec<Cell> = self
            .groups
            .iter()
            .zip(&self.tints)
            .map(|(it, &tint)| self.cell(column, it, tint))
            .collect();
        let chips =
            cells.iter().filter_map(|(chip, _)| chip.as_ref().map(Chip::width)).fold(0, i32::max);
        let texts = cells.iter().map(|(_, line)| width_of(line)).fold(0, i32::max);
        let heading = column.heading().to_string();
        let width = columns(&heading).max(chips + texts + i32::from(chips > 0 && texts > 0));
        let mut diagram = Diagram::new();
        diagram.reserve(Area::new(0, 0, width, 1));
        let x = match column {
            Column::Hottest { .. } | Column::Largest { .. } => 0,
            Column::Bytes { bar: bar @ 1.. } | Column::Hits { bar: bar @ 1.. } => {
                (width - bar - 1 - columns(&heading)).max(0)
            }
            _ => width - columns(&heading),
        };
        diagram.text((x, 0), Tone::Faint.on(heading));
        for (row, (chip, line)) in (1..).zip(cells) {
            chip.into_iter().for_each(|chip| _ = diagram.chip((0, row * pitch), chip));
            diagram.text_before((width, row * pitch), line);
        }
        diagram
    }

    fn cell(&self, column: Column, group: &Group, tint: Tint) -> Cell {
        let with_bar = |figure: Span<'static>, bar: Line<'static>| match width_of(&bar) {
            0 => (None, figure.into()),
            _ => (None, [vec![figure, Span::raw(" ")], bar.spans].concat().into()),
        };
        match column {
            Column::Keys => (None, Tone::Plain.on(short_count(group.keys)).into()),
            Column::Bytes { bar } => {
                let filled =
                    bars::bar(amount(group.bytes) as u64, self.window.most_bytes as u64, bar);
                let bar = Tone::Tinted(tint).on(text::pad(&filled, bar as usize));
                with_bar(Tone::Plain.on(short_bytes(group.bytes)), bar.into())
            }
            Column::Hits { bar } => match group.hit_percent() {
                None => with_bar(Tone::Faint.on("–"), bars::repeated(" ", bar).into()),
                Some(percent) => {
                    let tone = if percent < POOR_HIT_PERCENT { Tone::Bad } else { Tone::Good };
                    with_bar(
                        tone.on(format!("{percent}%")),
                        bars::meter(percent as u64, 100, bar, tone),
                    )
                }
            },
            Column::NoTtl => {
                let tone =
                    if amount(group.keys_without_ttl) == 0 { Tone::Faint } else { Tone::Strong };
                (None, tone.on(short_count(group.keys_without_ttl)).into())
            }
            // Under LFU or LRU, the hottest key is the one that will not be the victim.
            Column::Hottest { .. } if self.pane.is_veiled => (None, Tone::Faint.on("?").into()),
            Column::Hottest { name } => self
                .champion(group.hottest, column, name, |reads| format!("×{}", text::number(reads))),
            Column::Largest { name } => self.champion(group.largest, column, name, |bytes| {
                let is_sure = matches!(group.keys, Figure::Exact(_));
                short_bytes(if is_sure { Figure::Exact(bytes) } else { Figure::Estimate(bytes) })
            }),
        }
    }

    /// Where `width` is 0, the name stands without its figure.
    fn champion(
        &self,
        champion: Option<Champion>,
        column: Column,
        width: i32,
        figure: impl Fn(usize) -> String,
    ) -> Cell {
        const NAME_ALONE: i32 = 8;
        let Some(Champion { key, rest, amount }) = champion else { return Cell::default() };
        let name = format!("{}{}", if rest == key { "" } else { "…" }, text::name(&rest));
        let chip = self.pane.key(&key).marked(None).id(Id::of(key).part(column.heading().id()));
        let chip = chip.sized(columns(&name) + 2).saying(name);
        match width {
            0 => (Some(chip.within(NAME_ALONE)), Line::default()),
            _ => (Some(chip.within(width)), Tone::Faint.on(figure(amount)).into()),
        }
    }
}
