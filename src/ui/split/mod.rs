//! The screen during a split: each engine has a column, with the same panels and its own replies.

mod replies;

use ratatui::text::{Line, Span};

use super::app::App;
use super::diagram::{Area, Diagram, bars, columns, width_of};
use super::frame::{self, BORDER_TEXT_INSET, Content, Framed};
use super::layout::Places;
use super::pane::Picture;
use super::panels::{self, narration};
use super::theme::Tone;
use super::view;
use crate::narration::steps;
use crate::trace::traffic::TrafficWindow;
use crate::trace::{Panel, Slot, Window};
use crate::words::{msg, text};
use crate::workbench::{Contrast, Moment, Side};

/// From this height up, the stage has room for a frame around the replies even under a lesson.
const TALL_STAGE: i32 = 24;
const UNFRAMED_REPLY_ROWS: i32 = 2;
const LEAST_NARRATION_ROWS: i32 = 3;
/// A second pair of panels needs this many rows for each pair, or fewer if it was asked for.
const PAIR_ROWS: i32 = 9;
const CHOSEN_PAIR_ROWS: i32 = 5;
const WORK_CELLS: i32 = 8;
/// A narrower pane gives the work only as a figure.
const WORK_BAR_FROM: i32 = 56;

/// The two engines at one moment.
struct Columns<'a> {
    app: &'a App,
    contrast: &'a Contrast,
    moments: [Moment<'a>; 2],
}

/// `None` without a split. What has no frame is added to `lines`.
pub(super) fn panes(
    app: &App,
    moment: &Moment,
    places: &Places,
    lines: &mut Diagram,
) -> Option<Vec<Framed>> {
    let contrast = moment.contrast.filter(|_| !places.is_cramped)?;
    let moments = Side::BOTH.map(|side| app.workbench.moment_of(side, &app.viewpoint));
    let both = Columns { app, contrast, moments };
    if let (Some(_), [(panel, area)]) = (app.framing.panel, &places.panes[..])
        && *panel != Panel::Replies
    {
        return Some(both.pairs(&[*panel], *area));
    }
    let mut stage =
        if app.framing.panel.is_some() { places.panes.first()?.1 } else { places.stage };
    let is_tall = stage.height >= TALL_STAGE;
    let told = places.narration.map(|_| {
        let width = frame::inside(stage).width;
        let rows = moment.narration.map_or(0, |told| narration::rows_needed(told, width));
        let rows = (rows.max(LEAST_NARRATION_ROWS) + 2).min(stage.height / 2);
        narration::framed(app, moment, stage.cut_bottom(rows))
    });
    let mut wanted: Vec<Panel> = moment.view.large_panels().collect();
    wanted.retain(|&panel| panel != Panel::Replies && app.framing.panel.is_none());
    let is_unframed = told.is_some() && !is_tall && !wanted.is_empty();
    let reply_rows = match wanted.len() {
        0 => stage.height,
        _ if moment.view.shows_large(Panel::Replies) => stage.height / 2,
        _ if is_unframed => UNFRAMED_REPLY_ROWS,
        _ if told.is_some() => stage.height / 5,
        _ => stage.height * 3 / 10,
    };
    let foot = halves(stage.cut_bottom(reply_rows));
    let mut panes = both.pairs(&both.fitting(wanted, moment, stage.height), stage);
    let rooms = foot.map(|area| if is_unframed { area.inset(2, 0) } else { frame::inside(area) });
    let written = replies::columns(app, moment, rooms[0].width, rooms[0].height);
    for (side, diagram) in Side::BOTH.into_iter().zip(written) {
        if is_unframed {
            lines.include(rooms[side as usize].corner(), diagram);
            continue;
        }
        let (content, bench) = (Content::Panel(Panel::Replies), &app.workbench);
        let figures = bench.filter().map_or_else(Vec::new, |_| panels::replies::figures(bench));
        let footer = panels::replies::footer(bench);
        let picture = Picture { footer, ..Picture::new(figures, diagram) };
        let title = panels::title(Panel::Replies, &moment.scene);
        let mut framed = Framed::new(content, foot[side as usize], title, picture);
        if stage.is_empty() {
            framed.title = Tone::Strong.on(contrast.name(side)).into();
        }
        panes.push(Framed { side: Some(side), ..framed });
    }
    panes.extend(told);
    Some(panes)
}

fn halves(mut area: Area) -> [Area; 2] {
    [area.cut_left(area.width / 2), area]
}

fn traffic<'a>(moment: &'a Moment) -> Option<&'a TrafficWindow> {
    match moment.scene.window(Slot::Traffic)? {
        Window::Traffic(traffic) if !traffic.seconds.is_empty() => Some(traffic),
        _ => None,
    }
}

impl Columns<'_> {
    /// Those of the wanted panels that have room, from the top down.
    fn fitting(&self, mut wanted: Vec<Panel>, moment: &Moment, rows: i32) -> Vec<Panel> {
        let step = moment.past.and_then(|past| past.step);
        let acting =
            step.map(|step| steps::caption_of(&step.event, moment.scene.now).panel.place());
        if rows < 2 * if moment.is_narrowed { PAIR_ROWS } else { CHOSEN_PAIR_ROWS } {
            wanted.sort_by_key(|&panel| Some(panel) != acting);
            wanted.truncate(1);
        } else if moment.is_narrowed {
            if traffic(moment).is_some_and(|traffic| traffic.running) {
                wanted.sort_by_key(|&panel| Some(panel) != acting);
                wanted.truncate(1);
                wanted.push(Panel::Traffic);
            }
            // They keep their places, whichever has more to show.
            wanted.sort_by_key(|&panel| panel as usize);
        }
        wanted
    }

    /// A row for each panel, with the first engine on the left.
    fn pairs(&self, panels: &[Panel], mut room: Area) -> Vec<Framed> {
        let share = |left: usize| room.cut_top(room.height / left as i32);
        let rows: Vec<Area> = (1..=panels.len()).rev().map(share).collect();
        let [first, second] = Side::BOTH.map(|side| self.column(side, panels, &rows));
        first.into_iter().zip(second).flat_map(<[Framed; 2]>::from).collect()
    }

    fn column(&self, side: Side, panels: &[Panel], rows: &[Area]) -> Vec<Framed> {
        let moment = &self.moments[side as usize];
        let step = moment.past.and_then(|past| past.step);
        let caption = step.map(|step| steps::caption_of(&step.event, moment.scene.now));
        let areas = rows.iter().map(|&row| halves(row)[side as usize]);
        let mut places =
            Places { panes: panels.iter().copied().zip(areas).collect(), ..Places::default() };
        let chart = traffic(moment).filter(|_| !panels.contains(&Panel::Traffic));
        // The chart takes the bottom border, so a key that left needs a row above that.
        let spare = i32::from(chart.is_some());
        places.panes.last_mut().into_iter().for_each(|(_, area)| area.height -= spare);
        let mut panes = view::panes(self.app, moment, caption.as_ref(), &places);
        for (index, framed) in panes.iter_mut().enumerate() {
            let is_here = |panel: Panel| framed.content == Content::Panel(panel.place());
            framed.is_active = caption.as_ref().is_some_and(|caption| is_here(caption.panel));
            framed.side = Some(side);
            if index == 0 {
                self.head(framed, side);
            }
        }
        if let Some((traffic, last)) = chart.zip(panes.last_mut()) {
            last.area.height += spare;
            last.picture.footer = Some(hit_rate(traffic, last.area.width - 2 * BORDER_TEXT_INSET));
        }
        panes
    }

    /// Puts the engine's name on the top border, with the panel's title and the work where they fit.
    fn head(&self, framed: &mut Framed, side: Side) {
        let room = framed.area.width - 2 * BORDER_TEXT_INSET - 3;
        let name = text::squeeze(self.contrast.name(side).shown(), room.max(0) as usize);
        framed.picture.summary.retain(|figure| figure.to_string() != name);
        let totals = self.work();
        let figure = totals.map(|totals| msg!("split-work-figure", count = totals[side as usize]));
        let mut title = std::mem::replace(&mut framed.title, Tone::Strong.on(name).into());
        title.spans.iter_mut().take(1).for_each(|span| span.style = Tone::Plain.style());
        // Both engines leave room for the longer name and figure, so that their borders match.
        let [first, second] = self.contrast.names().map(|name| columns(name.shown()));
        let longest = totals.map(|[one, other]| msg!("split-work-figure", count = one.max(other)));
        let needed = first.max(second) + longest.map_or(0, |figure| columns(&figure.to_string()));
        if needed + 3 + width_of(&title) <= room {
            framed.title.spans.extend([Span::raw(" "), Tone::Faint.on("· ")]);
            framed.title.spans.extend(title.spans);
        }
        let Some((totals, figure)) = totals.zip(figure) else { return };
        let (own, most) = (totals[side as usize], totals[0].max(totals[1]));
        let bar = bars::meter(own, most, WORK_CELLS, Tone::Faint).to_string();
        framed.picture.summary.insert(
            0,
            match framed.area.width >= WORK_BAR_FROM {
                true => msg!("split-work-with-bar", count = own, bar = bar),
                false => figure,
            },
        );
    }

    /// What each engine counted, once both have done the command.
    fn work(&self) -> Option<[u64; 2]> {
        let [first, second] = self.moments.each_ref().map(|moment| {
            let is_done = moment.past.is_none_or(|past| past.step.is_none());
            Some(moment.kept.filter(|_| is_done)?.film.trace.cost.total())
        });
        Some([first?, second?]).filter(|totals| *totals != [0; 2])
    }
}

/// `hits ▅▆▇▇▂ 61%`: a cell for each second, and the figure of the last.
fn hit_rate(traffic: &TrafficWindow, width: i32) -> Line<'static> {
    let percent = traffic.seconds.last().and_then(|second| second.tally.hit_percent()).unwrap_or(0);
    let label = format!("{} ", msg!("split-hit-rate"));
    let figure = format!(" {:>4}", msg!("traffic-percent", percent = percent).to_string());
    let cells = (width - columns(&label) - columns(&figure)).max(0) as usize;
    let shown = &traffic.seconds[traffic.seconds.len().saturating_sub(cells)..];
    let chart: String = shown
        .iter()
        .map(|second| bars::column_cell(second.tally.hits.max(1), second.tally.requests, 0, 1))
        .collect();
    vec![Tone::Faint.on(label), Tone::Good.on(chart), Tone::Strong.on(figure)].into()
}
