//! A problem as plain data.

use super::Key;
use crate::engine::Reply;
use crate::narration::steps::{self, Caption};
use crate::trace::keyspace::KeyEvent;
use crate::trace::{Event, Film, Label, Panel, Scene, Step, Tint};
use crate::words::Message;

pub struct Problem {
    /// The name of its kind.
    pub title: Message,
    /// The situation, and the rules that are needed to work it out.
    pub statement: Message,
    /// The panel that draws it.
    pub panel: Panel,
    /// The hashes that the student is told.
    pub hashes: Vec<(Label, u32)>,
    /// The clients that have names, with their colours.
    pub clients: Vec<(&'static str, Tint)>,
    pub commands: Vec<Command>,
    /// A prediction has one turn. Where the student is the algorithm, each decision is a turn.
    pub turns: Vec<Turn>,
    /// What really happens, from the first command to the last.
    pub explanation: Vec<Shot>,
    /// For steps whose own sentence says what happens, but not why.
    pub(super) reasons: Vec<(Shot, Message)>,
    pub(super) opening: Scene,
    /// Each film, with the index of its command. A wait has a film for each tick.
    pub(super) films: Vec<(usize, Film)>,
}

pub struct Command {
    /// Who sends it, if there are several clients.
    pub client: Option<&'static str>,
    pub text: String,
    pub reply: Reply,
    /// What the explanation says once the command is over.
    pub outcome: Option<Message>,
}

pub struct Turn {
    /// The picture that goes with the question. It is from before the decision that is asked for.
    pub shot: Shot,
    /// The key that the question is about, which the picture may point out.
    pub subject: Option<Label>,
    pub question: Message,
    pub key: Key,
}

/// An instant of a problem. They are ordered by time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shot {
    Opening,
    /// A position past the film's last step is the scene after it.
    In {
        film: usize,
        position: usize,
    },
}

/// How far some answers have taken a student through a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// This turn has no answer yet.
    At(usize),
    Solved,
    /// The answer to this turn was wrong, and any later ones do not count.
    Failed(usize),
}

pub fn standing<'a>(
    keys: impl IntoIterator<Item = &'a Key>,
    answers: impl IntoIterator<Item = &'a str>,
) -> Standing {
    let mut answers = answers.into_iter();
    let first_stop = keys.into_iter().enumerate().find_map(|(turn, key)| match answers.next() {
        None => Some(Standing::At(turn)),
        Some(answer) => (!key.accepts(answer)).then_some(Standing::Failed(turn)),
    });
    first_stop.unwrap_or(Standing::Solved)
}

impl Problem {
    fn film(&self, shot: Shot) -> Option<(&Film, usize)> {
        let Shot::In { film, position } = shot else { return None };
        Some((&self.films.get(film)?.1, position))
    }

    pub fn scene(&self, shot: Shot) -> Scene {
        let Some((film, position)) = self.film(shot) else { return self.opening.clone() };
        match self.step(shot).map(|step| &step.event) {
            // By this step the heap has lost the key's record, and the key would be out of sight.
            Some(Event::Key(KeyEvent::Expired { .. })) => film.before.clone(),
            _ => film.scene_at(position),
        }
    }

    /// The steps of the shot's film, up to and with its own.
    pub fn steps_until(&self, shot: Shot) -> &[Step] {
        let Some((film, position)) = self.film(shot) else { return &[] };
        film.trace.steps.get(..=position).unwrap_or(&film.trace.steps)
    }

    pub fn step(&self, shot: Shot) -> Option<&Step> {
        self.film(shot).and_then(|(film, position)| film.trace.steps.get(position))
    }

    pub fn caption(&self, shot: Shot) -> Option<Caption> {
        Some(steps::caption_of(&self.step(shot)?.event, self.film(shot)?.0.before.now))
    }

    /// The index of the command that is running, or has just run.
    pub fn command_at(&self, shot: Shot) -> Option<usize> {
        let Shot::In { film, .. } = shot else { return None };
        Some(self.films.get(film)?.0)
    }

    /// What the explanation says at one of its shots.
    pub fn sentence(&self, shot: Shot) -> Message {
        let outcome = || self.commands.get(self.command_at(shot)?)?.outcome.clone();
        let reason = self.reasons.iter().find(|(own, _)| *own == shot).map(|(_, it)| it.clone());
        reason.or_else(|| Some(self.caption(shot)?.sentence)).or_else(outcome).unwrap_or_default()
    }

    /// The place in the explanation of the first thing that happens after a turn's question.
    pub fn explanation_after(&self, turn: usize) -> usize {
        let asked = self.turns.get(turn).map_or(Shot::Opening, |turn| turn.shot);
        let earlier = self.explanation.partition_point(|shot| *shot <= asked);
        earlier.min(self.explanation.len().saturating_sub(1))
    }
}
