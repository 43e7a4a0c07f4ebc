//! Presenting a script, one beat at a time.

use std::sync::Arc;

use super::films::Source;
use super::world::Input;
use super::{Kind, Session, Workbench};
use crate::narration::reply;
use crate::script::directive::Expectation;
use crate::script::{Directive, Line, Script, ScriptLine};
use crate::words::text::{clip, printable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Narration {
    pub text: String,
    pub is_question: bool,
    /// How the answer compared with the prediction, and whether that was right.
    pub verdict: Option<(String, bool)>,
}

pub(super) struct Playback {
    script: Script,
    next: usize,
    prediction: Option<String>,
    /// The lesson's own state and the log's end, while the presenter types commands of their own.
    detour: Option<(Box<Session>, u64)>,
    /// One of the lesson's lines is running, rather than the presenter's.
    is_playing_line: bool,
    /// The beats before each line, and at the end all of them.
    beats_before: Vec<usize>,
    is_narrated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonStatus {
    pub name: String,
    pub beats_done: usize,
    pub beats: usize,
    pub is_narrated: bool,
    pub is_on_detour: bool,
    pub takes_prediction: bool,
}

impl LessonStatus {
    pub fn is_over(&self) -> bool {
        self.beats_done == self.beats
    }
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

impl Playback {
    /// The lines before the next narration.
    fn unnarrated(&self) -> &[ScriptLine] {
        let ahead = &self.script.lines[self.next..];
        let narrates = |line: &ScriptLine| {
            matches!(line.line, Line::Directive(Directive::Say(_) | Directive::Ask(_)))
        };
        &ahead[..ahead.iter().position(narrates).unwrap_or(ahead.len())]
    }

    /// Whether a command comes before the next narration, to answer an open question.
    fn has_answer_ahead(&self) -> bool {
        self.unnarrated().iter().any(|line| matches!(line.line, Line::Command(_)))
    }

    /// The first reply that the lesson checks answers its question. If it checks none, the first
    /// does that is more than a write's plain OK.
    fn is_answered_by(&self, reply: &[String]) -> bool {
        use Expectation::{PartOfReply, Reply};
        let checks = |line: &ScriptLine| {
            matches!(line.line, Line::Directive(Directive::Expect(Reply | PartOfReply, _)))
        };
        let ahead = self.unnarrated();
        let is_checked_later = ahead
            .windows(2)
            .any(|pair| matches!(pair[0].line, Line::Command(_)) && checks(&pair[1]));
        let only_sets_up = is_checked_later || (reply == ["OK"] && self.has_answer_ahead());
        ahead.first().is_some_and(checks) || !only_sets_up
    }

    fn upcoming(&self) -> Option<&ScriptLine> {
        self.script.lines[self.next..].iter().find(|line| is_beat(line))
    }
}

impl Workbench {
    /// Starts a lesson on an engine of its own. The user's keys wait for `:stop`.
    pub fn start_lesson(&mut self, mut script: Script) -> Result<(), String> {
        if self.setup.listening {
            return Err("a lesson needs an engine of its own, which network clients would lose; start keyglass without --listen".to_owned());
        }
        let own = std::mem::replace(&mut self.session, Session::new(script.opening, false));
        self.set_aside.get_or_insert_with(|| Box::new(own));
        self.log.take();
        let exit =
            script.lines.iter().position(|line| line.line == Line::Directive(Directive::Quit));
        script.lines.truncate(exit.unwrap_or(usize::MAX));
        let mut beats_before = vec![0];
        beats_before.extend(script.lines.iter().scan(0, |beats, line| {
            *beats += usize::from(is_beat(line));
            Some(*beats)
        }));
        let is_narrated =
            script.has(|directive| matches!(directive, Directive::Say(_) | Directive::Ask(_)));
        self.lesson = Some(Playback {
            beats_before,
            is_narrated,
            script,
            next: 0,
            prediction: None,
            detour: None,
            is_playing_line: false,
        });
        Ok(())
    }

    pub(super) fn leave_lesson(&mut self) -> Result<(), String> {
        self.session = *self.set_aside.take().ok_or("no lesson is playing")?;
        self.lesson = None;
        self.flood.version_filmed = None;
        self.log.add(Kind::Notice, "You left the lesson, and are back with your own keys.");
        Ok(())
    }

    pub fn lesson_status(&self) -> Option<LessonStatus> {
        let lesson = self.lesson.as_ref()?;

        let is_asking = self
            .session
            .narration
            .as_ref()
            .is_some_and(|asked| asked.is_question && asked.verdict.is_none());
        Some(LessonStatus {
            name: lesson.script.name.clone(),
            beats_done: lesson.beats_before[lesson.next],
            beats: lesson.beats_before[lesson.script.lines.len()],
            is_narrated: lesson.is_narrated,
            is_on_detour: lesson.detour.is_some(),
            takes_prediction: is_asking && lesson.prediction.is_none() && lesson.has_answer_ahead(),
        })
    }

    /// The next beat, so that it can be shown being typed.
    pub fn upcoming_beat(&self) -> Option<&ScriptLine> {
        self.lesson.as_ref()?.upcoming()
    }

    pub fn has_just_narrated(&self) -> bool {
        self.session
            .films
            .kept_films()
            .next_back()
            .is_some_and(|kept| kept.source == Source::Narration)
    }

    pub fn predict(&mut self, typed: &str) {
        if let Some(lesson) = &mut self.lesson {
            lesson.prediction = Some(printable(typed));
        }
    }

    /// Called before anything changes the world: if the presenter is the cause, the lesson's
    /// state is put by first.
    pub(super) fn begin_detour(&mut self) {
        if let Some(lesson) = self
            .lesson
            .as_mut()
            .filter(|lesson| !lesson.is_playing_line && lesson.upcoming().is_some())
        {
            lesson.detour.get_or_insert_with(|| (Box::new(self.session.clone()), self.log.end()));
        }
    }

    /// Drops the presenter's own commands. Returns whether there were any.
    pub fn end_detour(&mut self) -> bool {
        let Some((session, log_end)) = self.lesson.as_mut().and_then(|lesson| lesson.detour.take())
        else {
            return false;
        };
        self.session = *session;
        self.flood.version_filmed = None;
        self.log.truncate(log_end);
        true
    }

    /// Runs the lines that set the stage for the next beat; or, given `checks_only`, just those
    /// that check the last one. A failure names its line.
    pub fn run_between_beats(&mut self, checks_only: bool) -> Result<(), String> {
        while let Some(line) =
            self.lesson.as_ref().and_then(|lesson| lesson.script.lines.get(lesson.next))
        {
            let is_check = matches!(line.line, Line::Directive(Directive::Expect(..)));
            let is_last = self.upcoming_beat().is_none();
            if is_beat(line) || (checks_only && !is_check && !is_last) {
                break;
            }
            self.run_next_line()?;
        }
        Ok(())
    }

    pub fn run_beat(&mut self) -> Result<(), String> {
        self.end_detour();
        self.run_between_beats(false)?;
        self.run_next_line()
    }

    fn run_next_line(&mut self) -> Result<(), String> {
        let Some(lesson) = &mut self.lesson else { return Ok(()) };
        let Some(line) = lesson.script.lines.get(lesson.next).cloned() else { return Ok(()) };
        lesson.next += 1;
        lesson.is_playing_line = true;
        let outcome = self.run(&line.line, &line.text);
        let Some(lesson) = &mut self.lesson else { return Ok(()) };
        lesson.is_playing_line = false;
        outcome
            .map(drop)
            .map_err(|message| lesson.script.error_at(line.number, message).to_string())
    }

    pub(super) fn is_playing_line(&self) -> bool {
        self.lesson.as_ref().is_some_and(|lesson| lesson.is_playing_line)
    }

    /// The lesson's later claims rest on its interrupted line, so that line is played again:
    /// a fill whole, and a wait for the time that is left.
    pub(super) fn repeat_lessons_line(&mut self, wait_left_ms: Option<i64>) {
        let Some(lesson) = &mut self.lesson else { return };
        lesson.next -= 1;
        if let Some(ms) = wait_left_ms {
            let line = &mut lesson.script.lines[lesson.next];
            (line.line, line.text) =
                (Line::Directive(Directive::Wait(ms)), Input::Wait(ms).spell());
        }
    }

    /// Reveals the answer to an open question, now that the lesson's command has its reply.
    pub(super) fn judge_prediction(&mut self) {
        let Some(lesson) = self.lesson.as_mut().filter(|lesson| lesson.is_playing_line) else {
            return;
        };
        let session = &mut self.session;
        let Some(asked) =
            session.narration.as_ref().filter(|asked| asked.is_question && asked.verdict.is_none())
        else {
            return;
        };
        let Some(lines) = session.last_replies.get(session.world.client_name()) else { return };
        if !lesson.is_answered_by(lines) {
            return;
        }
        let answer = clip(&lines.join(" "), 60);
        let lower: Vec<String> = lines.iter().map(|line| line.to_lowercase()).collect();
        let verdict = match lesson.prediction.take() {
            Some(guess) if reply::is_described_by(&lower, &guess.to_lowercase()) => {
                (format!("Right: {answer}"), true)
            }
            Some(guess) => (format!("You said {}. It is {answer}", clip(&guess, 30)), false),
            None => (format!("It is {answer}"), true),
        };
        session.narration =
            Some(Arc::new(Narration { verdict: Some(verdict), ..Narration::clone(asked) }));
    }

    pub(super) fn narrate(&mut self, text: &str, is_question: bool) {
        self.return_to_present();
        self.begin_detour();
        self.note(&format!(":{} {text}", if is_question { "ask" } else { "say" }));
        if self.lesson.is_none() {
            return self.log.add(Kind::Narration, text);
        }
        self.lesson.iter_mut().for_each(|lesson| lesson.prediction = None);
        self.session.narration =
            Some(Arc::new(Narration { text: text.to_owned(), is_question, verdict: None }));
        let mut filming = self.start_filming(true);
        filming.summary = Some(
            self.session
                .films
                .kept_films()
                .next_back()
                .map(|last| last.summary.to_string())
                .unwrap_or_default(),
        );
        self.finish_filming(filming, Source::Narration);
    }
}
