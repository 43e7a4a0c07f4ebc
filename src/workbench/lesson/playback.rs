//! A lesson's place in its script, and its open question.

use std::sync::Arc;

use crate::engine::Reply;
use crate::narration::reply::{self, Extent};
use crate::script::directive::Expectation;
use crate::script::{Directive, Line, Script, ScriptLine};
use crate::words::text::clip;
use crate::words::{Message, msg};
use crate::workbench::outcome::Outcome;
use crate::workbench::world::{Input, Said};
use crate::workbench::{FIRST_CLIENT, Log, Session, leaves};

/// How far ahead the answer to a question is looked for.
const LINES_TO_ANSWER: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Narration {
    pub text: String,
    pub is_question: bool,
    /// How the answer compared with the prediction, and whether that was right.
    pub verdict: Option<(Message, bool)>,
}

impl Narration {
    pub(super) fn is_open(&self) -> bool {
        self.is_question && self.verdict.is_none()
    }
}

pub(in crate::workbench) struct Playback {
    pub(super) script: Script,
    pub(super) next: usize,
    pub(super) prediction: Option<String>,
    /// The lesson's own state and log, while the presenter types commands of their own.
    pub(super) detour: Option<Box<(Session, Log)>>,
    /// One of the lesson's lines is running, rather than the presenter's.
    pub is_playing_line: bool,
    /// The index of each line that is a beat.
    pub(super) beats: Vec<usize>,
    pub(super) is_narrated: bool,
}

/// A beat is a line that the audience sees happen. The others only set the stage, or check it.
fn is_beat(line: &ScriptLine) -> bool {
    use Directive::*;
    !matches!(
        line.line,
        Line::Directive(
            View(_)
                | Slow(_)
                | Expect(..)
                | Client(_)
                | Pause
                | Resume
                | Speed(_)
                | Clear
                | Help(_)
                | Lessons
                | Scroll { .. }
        )
    )
}

fn narrates(line: &ScriptLine) -> bool {
    matches!(line.line, Line::Directive(Directive::Say(_) | Directive::Ask(_)))
}

impl Playback {
    pub(super) fn new(mut script: Script) -> Self {
        let mut client = FIRST_CLIENT;
        let exit = script.lines.iter().position(|line| {
            if let Line::Directive(Directive::Client(name)) = &line.line {
                client = name;
            }
            leaves(&line.line, client)
        });
        script.lines.truncate(exit.unwrap_or(usize::MAX));
        Self {
            beats: (0..script.lines.len()).filter(|&index| is_beat(&script.lines[index])).collect(),
            is_narrated: script.lines.iter().any(narrates),
            script,
            next: 0,
            prediction: None,
            detour: None,
            is_playing_line: false,
        }
    }

    pub(super) fn beats_done(&self) -> usize {
        self.beats.partition_point(|&index| index < self.next)
    }

    pub(super) fn upcoming(&self) -> Option<&ScriptLine> {
        self.script.lines.get(*self.beats.get(self.beats_done())?)
    }

    /// The next line, unless it is a beat.
    pub(super) fn line_before_beat(&self) -> Option<&ScriptLine> {
        self.script.lines.get(self.next).filter(|line| !is_beat(line))
    }

    /// Drops the lines that have not run.
    pub(super) fn end_here(&mut self) {
        self.script.lines.truncate(self.next);
        self.beats.truncate(self.beats_done());
    }

    /// The lesson's later claims rest on its interrupted line, so that line is played again:
    /// a fill whole, and a wait for the time that is left.
    pub fn repeat_line(&mut self, wait_left_ms: Option<i64>) {
        self.next -= 1;
        if let Some(ms) = wait_left_ms {
            let line = &mut self.script.lines[self.next];
            (line.line, line.text) =
                (Line::Directive(Directive::Wait(ms)), Input::Wait(ms).spell());
        }
    }

    /// The lines before the next narration.
    fn unnarrated(&self) -> &[ScriptLine] {
        let ahead = &self.script.lines[self.next..];
        &ahead[..ahead.iter().take(LINES_TO_ANSWER).take_while(|line| !narrates(line)).count()]
    }

    /// Whether a command comes before the next narration, to answer an open question.
    pub(super) fn has_answer_ahead(&self) -> bool {
        self.unnarrated().iter().any(|line| matches!(line.line, Line::Command(_)))
    }

    /// The first reply that the lesson checks answers its question. If it checks none, the first
    /// does that is more than a write's plain OK.
    fn is_answered_by(&self, reply: &Reply) -> bool {
        let checks = |line: &ScriptLine| {
            matches!(
                line.line,
                Line::Directive(Directive::Expect(
                    Expectation::Reply | Expectation::PartOfReply,
                    _
                ))
            )
        };
        let ahead = self.unnarrated();
        let is_checked_later = ahead
            .windows(2)
            .any(|pair| matches!(pair[0].line, Line::Command(_)) && checks(&pair[1]));
        let only_sets_up = is_checked_later || (*reply == Reply::OK && self.has_answer_ahead());
        ahead.first().is_some_and(checks) || !only_sets_up
    }

    /// Reveals the answer to an open question, once the lesson's command has its reply.
    pub fn record(&mut self, outcome: &Outcome, narration: &mut Option<Arc<Narration>>) {
        let is_command = self.is_playing_line && outcome.source.command().is_some();
        let Some(asked) = narration.as_mut().filter(|asked| is_command && asked.is_open()) else {
            return;
        };
        let reply = outcome.said.iter().rev().find_map(|said| match said {
            Said::Reply { client, reply } if *client == outcome.speaker => Some(reply),
            _ => None,
        });
        if let Some(reply) = reply.filter(|reply| self.is_answered_by(reply)) {
            Arc::make_mut(asked).verdict = Some(verdict(self.prediction.take(), reply));
        }
    }
}

fn verdict(guess: Option<String>, reply: &Reply) -> (Message, bool) {
    let answer = reply::brief(reply, 60);
    let lines = reply::lines(reply, Extent::SCREEN);
    let lower: Vec<String> = lines.iter().map(|line| line.to_lowercase()).collect();
    match guess {
        Some(guess) if reply::is_described_by(&lower, &guess.to_lowercase()) => {
            (msg!("verdict-right", answer = answer), true)
        }
        Some(guess) => (msg!("verdict-wrong", guess = clip(&guess, 30), answer = answer), false),
        None => (msg!("verdict-no-guess", answer = answer), true),
    }
}
