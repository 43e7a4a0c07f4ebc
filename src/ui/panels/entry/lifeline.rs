//! A key's life as a band from left to right, with a station for each chapter.
//!
//! Stations are evenly spaced, since an application does several things in one millisecond and
//! then nothing for an hour.

use ratatui::style::Style;
use ratatui::text::Span;

use super::look::Look;
use crate::narration::story;
use crate::trace::Tint;
use crate::trace::story::{Chapter, Deed, End, Eviction, Life, Pressure, Retiming, StoryWindow};
use crate::ui::diagram::{Area, Diagram, bars, columns, signed};
use crate::ui::pane::Pane;
use crate::ui::theme::{self, Tone};
use crate::words::{msg, text};

/// At each end, for the count of the chapters that are left out.
const MARGIN: i32 = 4;
const NARROWEST_STATION: i32 = 11;
/// Wider texts are cut.
const WIDEST_TEXT: i32 = 15;
const WIDEST_STATION: i32 = 24;

#[derive(Clone, Copy)]
pub(super) struct Form {
    stem_rows: i32,
    band_rows: i32,
}

impl Form {
    pub const LOW: Self = Self { stem_rows: 0, band_rows: 1 };
    pub const MIDDLE: Self = Self { stem_rows: 1, band_rows: 1 };
    pub const TALL: Self = Self { stem_rows: 1, band_rows: 3 };

    /// The client and the command are above the band, and the TTL, the label and the time below.
    pub const fn rows(self) -> i32 {
        self.ttl_row() + 3
    }

    const fn band_top(self) -> i32 {
        2 + self.stem_rows
    }

    const fn band_middle(self) -> i32 {
        self.band_top() + self.band_rows / 2
    }

    const fn ttl_row(self) -> i32 {
        self.band_top() + self.band_rows
    }
}

struct Station<'a> {
    chapter: &'a Chapter,
    look: Look,
    client: String,
    command: String,
    when: String,
}

impl<'a> Station<'a> {
    fn of(chapter: &'a Chapter, pane: &Pane) -> Self {
        let look = Look::of(chapter, pane);
        let doer = chapter.doer.filter(|_| !look.is_veiled);
        let more = if chapter.others.is_empty() { "" } else { ", …" };
        let detail = match chapter.deed {
            _ if doer.is_none() => String::new(),
            // The command was about another key.
            Deed::Ended(End::Evicted(Some(Eviction {
                pressure: Pressure::Wrote(key), ..
            }))) => {
                format!(" {}", text::name(&key))
            }
            _ if chapter.count > 1 => format!(" ×{}", text::number(chapter.count)),
            _ => String::new(),
        };
        Self {
            client: doer.map_or_else(String::new, |doer| text::name(&doer.client) + more),
            command: doer.map_or("", |doer| doer.command).to_owned() + &detail,
            when: story::ago(chapter.began, pane.scene.now).to_string(),
            chapter,
            look,
        }
    }

    fn width(&self) -> i32 {
        let label = format!(" {} ", self.look.label);
        let widest = [&self.client, &self.command, &self.when, &label].map(|it| columns(it));
        (widest.into_iter().fold(0, i32::max).min(WIDEST_TEXT) + 1).max(NARROWEST_STATION)
    }
}

/// As many chapters as there is room for: the newest, unless the chosen one is not among them.
pub(super) fn around_chosen(story: &StoryWindow, room: i32) -> &[Chapter] {
    let (all, room) = (&story.chapters, room.max(1) as usize);
    let chosen = all.iter().position(|chapter| chapter.number == story.chosen).unwrap_or(0);
    let first = all.len().saturating_sub(room).min(chosen.saturating_sub(room / 2));
    &all[first..all.len().min(first + room)]
}

pub(super) fn draw(story: &StoryWindow, tint: Option<Tint>, form: Form, pane: &Pane) -> Diagram {
    let room = (pane.width - 2 * MARGIN).max(0);
    let stations_of = |count: i32| -> Vec<Station> {
        around_chosen(story, count).iter().map(|chapter| Station::of(chapter, pane)).collect()
    };
    let spare = |stations: &[Station]| room - stations.iter().map(Station::width).sum::<i32>();
    let stations = (1..=room / NARROWEST_STATION).rev().map(stations_of).find(|it| spare(it) >= 0);
    let stations = stations.unwrap_or_else(|| stations_of(1));
    let extra = spare(&stations) / signed(stations.len()).max(1);
    let widths = stations.iter().map(|station| (station.width() + extra).min(WIDEST_STATION));
    let mut right = (pane.width - widths.clone().sum::<i32>()) / 2;
    let next_area = |width: i32| {
        right += width;
        Area::new(right - width, 0, width, form.rows())
    };
    let areas: Vec<Area> = widths.map(next_area).collect();
    let mut drawing = Drawing { diagram: Diagram::new(), form, tint };
    drawing.spans(story, &stations, &areas);
    for (station, &area) in stations.iter().zip(&areas) {
        drawing.station(station, area, station.chapter.number == story.chosen);
    }
    drawing.diagram
}

struct Drawing {
    diagram: Diagram,
    form: Form,
    tint: Option<Tint>,
}

impl Drawing {
    /// The band and the TTL from each station to the next, and out to both ends.
    fn spans(&mut self, story: &StoryWindow, stations: &[Station], areas: &[Area]) {
        let (Some((first, start)), Some((last, end))) =
            (stations.first().zip(areas.first()), stations.last().zip(areas.last()))
        else {
            return;
        };
        let (first, last, y) = (first.chapter.number, last.chapter.number, self.form.band_middle());
        if first > 1 {
            let earlier = story.chapters.iter().find(|chapter| chapter.number == first - 1);
            self.span(start.x + 1, start.centre().x, earlier.map_or(Life::Absent, |it| it.life));
            self.diagram.text((start.x - MARGIN, y), Tone::Faint.on(format!("+{}", first - 1)));
        }
        let stops = areas.iter().skip(1).map(|area| area.centre().x).chain([end.right() - 1]);
        for ((station, area), stop) in stations.iter().zip(areas).zip(stops) {
            self.span(area.centre().x, stop, station.chapter.life);
        }
        let beyond = match story.newest - last {
            0 => msg!("story-now").to_string(),
            later => format!("+{later}"),
        };
        self.diagram.text((end.right(), y), Tone::Faint.on(beyond));
    }

    fn span(&mut self, from: i32, to: i32, life: Life) {
        let (form, cells) = (self.form, to - from);
        if life == Life::Absent {
            let line = Tone::Frame.on(bars::repeated("╌", cells));
            self.diagram.text((from, form.band_middle()), line);
            return;
        }
        self.block(from, &bars::repeated("─", cells), theme::chip(self.tint));
        if let Life::Until(_) = life {
            self.diagram.text((from, form.ttl_row()), Tone::Note.on(bars::repeated("━", cells)));
        }
    }

    /// As high as the band, with `words` in its middle row.
    fn block(&mut self, x: i32, words: &str, style: Style) {
        for y in self.form.band_top()..self.form.ttl_row() {
            let blank = || bars::repeated(" ", columns(words));
            let row = if y == self.form.band_middle() { words.to_owned() } else { blank() };
            self.diagram.text((x, y), Span::styled(row, style));
        }
    }

    fn station(&mut self, station: &Station, area: Area, is_chosen: bool) {
        let (Station { chapter, look, .. }, form, x) = (station, self.form, area.centre().x);
        let cut = |words: &str| text::squeeze(words, (area.width - 1).max(0) as usize);
        let label = if is_chosen { Tone::Badge } else { look.tone };
        for (y, tone, words) in [
            (0, Tone::Faint, &station.client),
            (1, Tone::Strong, &station.command),
            (form.ttl_row() + 1, label, &format!(" {} ", look.label)),
            (form.ttl_row() + 2, Tone::Faint, &station.when),
        ] {
            self.diagram.centred_text((x, y), tone.on(cut(words)));
        }
        if form.stem_rows > 0 && !station.client.is_empty() {
            self.diagram.text((x, form.band_top() - 1), Tone::Wire.or_action(is_chosen).on("▼"));
        }
        let (sign, y) = (format!(" {} ", look.sign), form.band_middle());
        match (look.end, chapter.life) {
            (Some(mark), _) => self.block(x - 1, &sign, theme::mark(mark)),
            (None, Life::Absent) => _ = self.diagram.text((x - 1, y), look.tone.on(sign)),
            (None, _) => self.block(x - 1, &sign, theme::chip(self.tint)),
        }
        self.ttl(chapter, x);
        self.diagram.target(area, chapter.number);
    }

    /// What the chapter did to the TTL, written where the TTL's line changes.
    fn ttl(&mut self, chapter: &Chapter, x: i32) {
        let words = match (chapter.deed.retiming(), chapter.deed) {
            (Retiming::Set(ms), _) => Tone::Note.on(format!("◆ {} ", story::span(ms))),
            (Retiming::Dropped(_), _) => Tone::Bad.on(format!("× {}", msg!("story-no-ttl"))),
            (_, Deed::Created(_)) => Tone::Faint.on(format!("  {}", msg!("story-no-ttl"))),
            _ => return,
        };
        self.diagram.text((x, self.form.ttl_row()), words);
        if let (Retiming::Set(_), Deed::Created(_)) = (chapter.deed.retiming(), chapter.deed) {
            self.diagram.text_before((x - 1, self.form.ttl_row()), Tone::Note.on("TTL"));
        }
    }
}
