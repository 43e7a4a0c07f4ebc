//! A lesson's place in its script.

use std::sync::Arc;

use super::question::{Asked, Settled};
use super::task::Attempt;
use super::why::Why;
use crate::script::outline::{Exercise, narrates};
use crate::script::{Directive, LessonHash, Line, Script, ScriptLine};
use crate::workbench::world::Input;
use crate::workbench::{FIRST_CLIENT, Log, Session, leaves};

/// How far ahead the answer to a question is looked for.
const LINES_TO_ANSWER: usize = 1000;

/// A guess, or the lines of one attempt at a task. No text means that the student gave up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenAnswer {
    pub lesson: LessonHash,
    pub exercise: usize,
    pub text: String,
}

pub(in crate::workbench) struct Playback {
    pub(super) script: Arc<Script>,
    /// The index of the next line, and of the first that is never played.
    pub(super) next: usize,
    end: usize,
    /// What is left of an interrupted wait or replay, which stands in for the next line.
    rest_of_line: Option<ScriptLine>,
    /// The lesson's own state and log, while the presenter types commands of their own.
    pub(super) detour: Option<Box<(Session, Log)>>,
    /// One of the lesson's lines is running, rather than the presenter's.
    pub is_playing_line: bool,
    /// Beats are being passed over, so nobody has seen or given up their exercises.
    pub(super) is_seeking: bool,
    pub(super) is_narrated: bool,
    pub(super) asked: Option<Asked>,
    /// The question that was answered last.
    pub(super) settled: Option<Settled>,
    pub(super) attempt: Option<Attempt>,
    pub(super) why: Why,
    /// Those that the front end has not yet collected.
    pub(super) given: Vec<GivenAnswer>,
}

impl Playback {
    pub(super) fn new(script: Arc<Script>) -> Self {
        let mut client = FIRST_CLIENT;
        let exit = script.lines.iter().position(|line| {
            if let Line::Directive(Directive::Client(name)) = &line.line {
                client = name;
            }
            leaves(&line.line, client)
        });
        let end = exit.unwrap_or(script.lines.len());
        Self {
            is_narrated: script.lines[..end].iter().any(|line| narrates(&line.line)),
            script,
            next: 0,
            end,
            rest_of_line: None,
            detour: None,
            is_playing_line: false,
            is_seeking: false,
            asked: None,
            settled: None,
            attempt: None,
            why: Why::default(),
            given: Vec::new(),
        }
    }

    fn beats_before(&self, index: usize) -> usize {
        self.script.outline.beats.partition_point(|&beat| beat < index)
    }

    pub(super) fn beats(&self) -> usize {
        self.beats_before(self.end)
    }

    pub(super) fn beats_done(&self) -> usize {
        self.beats_before(self.next)
    }

    fn ahead(&self) -> &[ScriptLine] {
        &self.script.lines[self.next..self.end]
    }

    fn upcoming_index(&self) -> Option<usize> {
        self.script.outline.beats.get(self.beats_done()).copied().filter(|&index| index < self.end)
    }

    pub(super) fn upcoming(&self) -> Option<&ScriptLine> {
        self.rest_of_line.as_ref().or_else(|| self.script.lines.get(self.upcoming_index()?))
    }

    /// The next line, unless it is a beat.
    pub(super) fn line_before_beat(&self) -> Option<&ScriptLine> {
        self.ahead().first().filter(|_| self.upcoming_index() != Some(self.next))
    }

    pub(super) fn take_line(&mut self) -> Option<ScriptLine> {
        let line = self.rest_of_line.take().or_else(|| self.ahead().first().cloned())?;
        self.next += 1;
        Some(line)
    }

    /// The number in the file of the line that ran last.
    pub(super) fn line_number(&self) -> usize {
        self.script.lines[..self.next].last().map_or(0, |line| line.number)
    }

    /// The exercise that the last beat posed, if it posed one.
    pub(super) fn exercise_just_posed(&self) -> Option<&Exercise> {
        self.script.outline.exercise_at(self.beats_done())
    }

    /// The lines that have not run never will.
    pub(super) fn end_here(&mut self) {
        (self.end, self.rest_of_line, self.asked, self.attempt) = (self.next, None, None, None);
    }

    /// The lesson's later claims rest on its interrupted line, so that line is played again:
    /// a fill whole, and a wait for the time that is left.
    pub fn repeat_line(&mut self, wait_left_ms: Option<i64>) {
        self.rest_of_line = wait_left_ms.map(|ms| ScriptLine {
            number: self.line_number(),
            line: Line::Directive(Directive::Wait(ms)),
            text: Input::Wait(ms).spell(),
        });
        self.next -= 1;
    }

    /// The same for a replay, of which `rest` is left.
    pub fn go_on_with(&mut self, rest: Line, text: &str) {
        let number = self.line_number();
        self.rest_of_line = Some(ScriptLine { number, line: rest, text: text.to_owned() });
        self.next -= 1;
    }

    /// The lines before the next narration.
    pub(super) fn unnarrated(&self) -> &[ScriptLine] {
        let unnarrated =
            self.ahead().iter().take(LINES_TO_ANSWER).take_while(|it| !narrates(&it.line));
        &self.ahead()[..unnarrated.count()]
    }

    pub(super) fn note_answer(&mut self, exercise: usize, text: String) {
        if !self.is_seeking {
            self.given.push(GivenAnswer { lesson: self.script.hash, exercise, text });
        }
    }
}
