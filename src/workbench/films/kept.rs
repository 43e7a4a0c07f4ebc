//! One film as the history keeps it: what caused it, what else was on screen, and which of its
//! steps a view shows.

use std::sync::{Arc, OnceLock};

use crate::engine::Reply;
use crate::engine::command::Command;
use crate::narration::steps;
use crate::script::directive::View;
use crate::trace::{Depth, Film, Panel};
use crate::words::Message;
use crate::words::text::clip;
use crate::workbench::capture::Shown;
use crate::workbench::journal::Mark;
use crate::workbench::lesson::Narration;
use crate::workbench::outcome::Outcome;
use crate::workbench::split::{SecondOutcome, SplitFilm};

/// More of an error than the Replies pane has room for.
const ERROR_COLUMNS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A line that was typed or played.
    Line {
        text: String,
        command: Option<&'static Command>,
    },
    Narration,
    Tick,
    /// A network client's command.
    Remote {
        text: String,
        command: Option<&'static Command>,
    },
}

impl Source {
    pub(in crate::workbench) fn remote(
        who: &str,
        shown: &Shown,
        command: Option<&'static Command>,
    ) -> Self {
        Self::Remote { text: format!("{}> {}", clip(who, 24), shown.spelled()), command }
    }

    pub(in crate::workbench) fn command(&self) -> Option<&'static Command> {
        match self {
            Self::Line { command, .. } | Self::Remote { command, .. } => *command,
            Self::Narration | Self::Tick => None,
        }
    }
}

#[derive(Debug)]
pub struct KeptFilm {
    pub serial: u64,
    /// That of its line or network command.
    pub number: Option<u64>,
    pub film: Film,
    pub source: Source,
    pub summary: Message,
    pub(in crate::workbench) was_refused: bool,
    /// A network command's, of which the capture keeps only the start.
    pub(in crate::workbench) error: Option<String>,
    /// One sample of a flood, which the next sample replaces.
    pub(in crate::workbench) is_sample: bool,
    /// It was made on demand, and is not in the ring.
    pub(in crate::workbench) is_visit: bool,
    pub(in crate::workbench) backdrop: Backdrop,
    pub(in crate::workbench) after: Mark,
    /// The panel of each step, found when the film is first stepped through.
    pub(in crate::workbench) panels: OnceLock<Vec<Panel>>,
    pub(in crate::workbench) split: Option<Box<SplitFilm>>,
}

/// What else was on screen with a film.
#[derive(Clone, Debug)]
pub(in crate::workbench) struct Backdrop {
    pub narration: Option<Arc<Narration>>,
    pub view: View,
    /// The end of the log while it ran, and once it had.
    pub log_during: u64,
    pub log_after: u64,
}

/// The view that the past is seen in.
#[derive(Clone, Copy)]
pub(in crate::workbench) enum Lens {
    Chosen(View),
    /// A lesson chooses the view for each of its films.
    AsFilmed,
}

impl Lens {
    pub fn view_of(self, kept: &KeptFilm) -> View {
        match self {
            Self::Chosen(view) => view,
            Self::AsFilmed => kept.backdrop.view,
        }
    }
}

/// The replies and the code go with every step, so making only those large hides none.
fn is_shown(depth: Depth, panel: Panel, view: View) -> bool {
    let shows_every_panel = view.large_panels().all(|large| large.slot().is_none());
    view.shows_large(panel) || (depth == Depth::Main && shows_every_panel)
}

impl KeptFilm {
    /// `None` if the work was not filmed.
    pub(in crate::workbench) fn of(
        outcome: Outcome,
        backdrop: Backdrop,
        after: Mark,
        serial: u64,
    ) -> Option<Self> {
        outcome.film.as_ref()?;
        let (was_refused, replies) = (outcome.was_refused(), outcome.differing_replies());
        let error = match outcome.remote_reply.as_deref() {
            Some(Reply::Error(error)) => Some(clip(&error.0, ERROR_COLUMNS)),
            _ => None,
        };
        let Outcome { source, film, summary, is_sample, second, .. } = outcome;
        let split = second.and_then(|second| {
            let SecondOutcome { contrast, outcome, is_new } = *second;
            let second = Self::of(outcome, backdrop.clone(), after, serial)?;
            Some(Box::new(SplitFilm { contrast, second, is_new, replies }))
        });
        Some(Self {
            serial,
            number: None,
            film: film?,
            source,
            summary,
            was_refused,
            error,
            is_sample,
            is_visit: false,
            backdrop,
            after,
            panels: OnceLock::new(),
            split,
        })
    }

    /// The position of the result.
    pub fn result(&self) -> usize {
        self.film.trace.steps.len() + self.split.as_ref().map_or(0, |split| split.second.result())
    }

    /// What the Loop panel said of it, if that was on screen.
    pub(in crate::workbench) fn loop_news(&self) -> Option<Message> {
        let was_shown = self.backdrop.view.shows_large(Panel::Loop);
        steps::event_loop::news_in(&self.film.after).filter(|_| was_shown)
    }

    /// The positions of the steps that are shown, and then that of the result.
    pub(in crate::workbench) fn stops(&self, lens: Lens) -> Vec<usize> {
        let view = self.narrowed(lens.view_of(self));
        let panels = self.panels.get_or_init(|| {
            let panel_of = |event| steps::caption_of(event, self.film.after.now).panel;
            self.steps().map(|step| &step.event).map(panel_of).collect()
        });
        let all = self.steps().zip(panels).enumerate();
        let shown = all.filter(|(_, (step, panel))| is_shown(step.depth, **panel, view));
        let shown = shown.map(|(position, _)| position);
        shown.chain([self.result()]).collect()
    }

    /// `None` for a tick or narration.
    pub(in crate::workbench) fn cost_of_command(&self) -> Option<u64> {
        let is_command = !matches!(self.source, Source::Tick | Source::Narration);
        is_command.then(|| self.film.trace.cost.total())
    }

    pub(super) fn bytes(&self) -> usize {
        let text = match &self.source {
            Source::Line { text, .. } | Source::Remote { text, .. } => text.capacity(),
            Source::Narration => {
                self.backdrop.narration.as_ref().map_or(0, |told| told.text.owned_bytes())
            }
            Source::Tick => 0,
        };
        let second = self.split.as_ref().map_or(0, |split| split.second.bytes());
        let text = text + self.error.as_ref().map_or(0, String::capacity);
        size_of::<Self>() + self.film.bytes() + self.summary.owned_bytes() + text + second
    }
}
