//! One screen, from the app's state.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::app::App;
use super::diagram::{Area, Diagram, paint};
use super::excerpt::Labels;
use super::frame::{self, Content, Framed};
use super::layout::{Need, Places, Wishes, arrange};
use super::marks::marks;
use super::pane::Pane;
use super::panels::command::PromptLine;
use super::panels::{
    self, code, command, departures, narration, reader, replies, sentence, status,
};
use super::split;
use crate::engine::Viewpoint;
use crate::narration::steps::{self, Caption};
use crate::script::directive::View;
use crate::trace::{Event, Panel, Slot, Step, Window};
use crate::workbench::{Moment, Side};

/// Everything on the screen at rest, as plain data.
pub(super) struct Screen {
    pub size: (u16, u16),
    pub cue: Cue,
    pub panes: Vec<Framed>,
    /// The sentence and the status line, which have no frame.
    lines: Diagram,
    prompt: PromptLine,
}

/// What the screen is a picture of. Things glide only when this changes, so that a screen which
/// merely counts down stays at rest.
#[derive(PartialEq)]
pub(super) struct Cue {
    film: Option<u64>,
    position: Option<(Side, usize)>,
    viewpoint: Viewpoint,
    view: View,
}

/// Draws the frame that [`App::begin_frame`] began, and returns where the cursor belongs.
pub fn draw(app: &App, buffer: &mut Buffer) -> Option<Position> {
    match app.motion.resting().filter(|screen| screen.size == size_of(buffer)) {
        Some(screen) => screen.render(app, app.motion.under_way(app.now_ms), buffer),
        None => draw_at_rest(app, buffer),
    }
}

/// For a still picture.
pub fn draw_at_rest(app: &App, buffer: &mut Buffer) -> Option<Position> {
    Screen::compose(app, size_of(buffer)).render(app, None, buffer)
}

fn size_of(buffer: &Buffer) -> (u16, u16) {
    (buffer.area.width, buffer.area.height)
}

impl Screen {
    pub fn compose(app: &App, size: (u16, u16)) -> Self {
        let moment = app.workbench.moment(&app.viewpoint);
        let step = moment.past.and_then(|past| past.step);
        let caption = step.map(|step| steps::caption_of(&step.event, moment.scene.now));
        let caption = caption.as_ref();
        // Going through a capture by whole commands, the log needs the room more than the code does.
        let is_browsing = !app.workbench.capture().is_empty();
        let wishes = Wishes {
            view: moment.view,
            aside: aside(&moment, caption)
                .filter(|_| moment.past.is_some() || !app.workbench.is_in_flood()),
            has_narration: app.workbench.lesson_status().is_some_and(|lesson| lesson.is_narrated),
            is_stepping: step.is_some() || (moment.past.is_some() && !is_browsing),
            need: &|panel, area| need(&moment, panel, area),
        };
        let whole = Area::new(0, 0, size.0.into(), size.1.into());
        let places = match app.framing.panel {
            Some(panel) => Places { panes: vec![(panel, whole)], ..Places::default() },
            None => arrange(whole, &wishes),
        };
        let mut lines = Diagram::new();
        let panes = match &app.reader {
            Some(open) => vec![reader::framed(open, app.reader_scroll, places.stage)],
            None => split::panes(app, &moment, &places, &mut lines)
                .unwrap_or_else(|| panes(app, &moment, caption, &places)),
        };
        let spoken = sentence::lines(app, &moment, caption, places.sentence.width);
        lines.include(
            places.sentence.corner(),
            Diagram::of_lines(spoken.into_iter().take(places.sentence.height as usize)),
        );
        if !places.status.is_empty() {
            lines.text(
                places.status.corner(),
                status::line(app, &moment, places.is_cramped, places.status.width),
            );
        }
        let prompt = command::lay_out(app, &moment, places.command);
        let cue = Cue {
            film: moment.kept.map(|kept| kept.serial),
            position: moment.past.map(|past| (moment.side, past.position)),
            viewpoint: app.viewpoint,
            view: moment.view,
        };
        Self { size, cue, panes, lines, prompt }
    }

    /// Each pane that `earlier` has too, as it was and as it is. In another view, a pane is
    /// another picture.
    pub fn pairs_with<'s>(
        &'s self,
        earlier: &'s Self,
    ) -> impl Iterator<Item = (&'s Framed, &'s Framed)> {
        self.panes.iter().filter_map(|pane| Some((self.earlier_self(pane, earlier)?, pane)))
    }

    fn earlier_self<'s>(&self, pane: &Framed, earlier: &'s Self) -> Option<&'s Framed> {
        let is_structure = matches!(pane.content, Content::Panel(panel) if panel.slot().is_some());
        earlier
            .panes
            .iter()
            .find(|old| (old.content, old.side) == (pane.content, pane.side))
            .filter(|_| is_structure && earlier.cue.view == self.cue.view)
    }

    fn render(
        &self,
        app: &App,
        under_way: Option<(&Self, f32)>,
        buffer: &mut Buffer,
    ) -> Option<Position> {
        for pane in &self.panes {
            match under_way
                .and_then(|(earlier, fraction)| Some((self.earlier_self(pane, earlier)?, fraction)))
            {
                Some((old, fraction)) => pane.coming_from(old, fraction).render(buffer),
                None => pane.render(buffer),
            }
        }
        let whole = Area::from(buffer.area);
        paint(&self.lines, whole.corner(), whole, whole, buffer);
        let PromptLine { frame, line, area, caret } = &self.prompt;
        frame.iter().for_each(|frame| frame.render(buffer));
        let room = area.shifted(-area.x, -area.y);
        paint(&Diagram::of_lines([line.clone()]), area.corner(), room, room, buffer);
        app.options.look.apply(buffer);
        caret.map(|caret| Position::new(caret.x as u16, caret.y as u16))
    }
}

pub(super) fn panes(
    app: &App,
    moment: &Moment,
    caption: Option<&Caption>,
    places: &Places,
) -> Vec<Framed> {
    let steps = steps_so_far(moment);
    let on_screen: Vec<Panel> = places.panes.iter().map(|(panel, _)| *panel).collect();
    let has_choice = on_screen.iter().filter(|panel| panel.slot().is_some()).count() > 1;
    let earlier = app.workbench.earlier_ticks(moment);
    let is_asking = app.workbench.open_question().is_some();
    let is_veiled = app.framing.labels.map_or(is_asking, |labels| labels == Labels::Veiled);
    let framed = |&(panel, area): &(Panel, Area)| {
        let own_caption = caption.filter(|caption| caption.panel.place() == panel);
        let pane = Pane {
            is_large: moment.view.shows_large(panel),
            is_veiled,
            event: moment.past.and_then(|past| past.step).map(|step| &step.event),
            latest: latest_in(moment, panel),
            steps,
            marks: &marks(&moment.scene, steps, caption, panel),
            variables: own_caption.map_or(&[], |caption| &caption.variables),
            ..Pane::at_rest(&moment.scene, frame::inside(area))
        };
        let mut picture = match panel {
            Panel::Replies => replies::draw(app, moment, &pane),
            Panel::Code => code::draw(caption, last_run(moment).as_ref(), &pane),
            _ => panels::draw(panel, &pane),
        };
        if app.lingers() || moment.past.is_some() || moment.contrast.is_some() {
            departures::add(panel, &on_screen, (moment, &earlier), &pane, &mut picture);
        }
        let mut framed =
            Framed::new(Content::Panel(panel), area, panels::title(panel, &moment.scene), picture);
        framed.title.spans.extend(panels::subject(panel, &pane));
        Framed { is_active: has_choice && own_caption.is_some(), ..framed }
    };
    let narration = places.narration.map(|area| narration::framed(app, moment, area));
    places.panes.iter().map(framed).chain(narration).collect()
}

/// The last step that ran code in a panel that is large, or else in any panel.
fn last_run(moment: &Moment) -> Option<Caption> {
    let captions = steps_so_far(moment)
        .iter()
        .rev()
        .map(|step| steps::caption_of(&step.event, moment.scene.now));
    let is_shown = |panel| {
        moment.view.shows_large(panel)
            || moment.view.shows_large(Panel::Code)
            || moment.view == View::All
    };
    captions.filter(|caption| is_shown(caption.panel)).find(|caption| caption.code.is_some())
}

/// Judged by the command's two ends, so that the panes hold still through its steps.
fn need(moment: &Moment, panel: Panel, area: Area) -> Need {
    let film = moment
        .kept
        .filter(|_| moment.past.is_some_and(|past| past.step.is_some()))
        .map(|kept| &kept.film);
    let scenes = film.map_or(vec![&moment.scene], |film| vec![&film.before, &film.after]);
    let room = frame::inside(area);
    let (mut rows, mut is_empty) = (0, true);
    for scene in scenes {
        let picture = panels::draw(panel, &Pane::at_rest(scene, room));
        if picture.wants_room {
            return Need::More;
        }
        rows = rows.max(picture.diagram.height() + area.height - room.height);
        is_empty &= !picture.diagram.has_chips();
    }
    if is_empty || 2 * rows <= area.height { Need::Little { rows, is_empty } } else { Need::Enough }
}

/// The steps that have happened, as of this moment.
pub(super) fn steps_so_far<'a>(moment: &Moment<'a>) -> &'a [Step] {
    let all = moment.kept.map_or(&[][..], |kept| &kept.film.trace.steps);
    match moment.past {
        Some(past) if past.step.is_some() => all.get(..=past.position).unwrap_or(all),
        // The last steps of a film that was cut short are from the middle of the command.
        _ if moment.kept.is_some_and(|kept| kept.film.trace.omitted > 0) => &[],
        _ => all,
    }
}

fn latest_in<'a>(moment: &Moment<'a>, panel: Panel) -> Option<&'a Event> {
    let slot = panel.slot()?;
    let subject = moment.scene.subject.map(|subject| subject.key);
    let steps = steps_so_far(moment).iter().rev();
    let mut relevant =
        steps.take_while(|step| slot != Slot::Value || step.subject.map(|own| own.key) == subject);
    relevant
        .find(|step| step.windows.first().is_some_and(|window| window.slot() == slot))
        .map(|step| &step.event)
}

/// The panel beyond the main three that the command, or this step of it, is about.
fn aside(moment: &Moment, caption: Option<&Caption>) -> Option<Panel> {
    let is_extra = |panel: &Panel| matches!(panel, Panel::Value | Panel::Clients | Panel::Timers);
    if let Some(panel) = caption.map(|caption| caption.panel).filter(is_extra) {
        return Some(panel);
    }
    let steps = moment.kept.map_or(&[][..], |kept| &kept.film.trace.steps);
    let moved = |panel: &Panel| {
        steps.iter().filter_map(|step| step.windows.first()).any(|window| window.panel() == *panel)
    };
    let has_traffic = matches!(moment.scene.window(Slot::Traffic), Some(Window::Traffic(traffic)) if traffic.running);
    let busiest = [Panel::Timers, Panel::Clients, Panel::Value].into_iter().find(moved);
    busiest.or((has_traffic && caption.is_none()).then_some(Panel::Traffic))
}
