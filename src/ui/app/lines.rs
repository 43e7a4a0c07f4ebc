//! Typed and pasted lines: waiting for their turn, and running.

use std::collections::VecDeque;

use super::{App, Effect, FileKind, Reader};
use crate::script::{self, Directive, Line, Meaning, PASTE_GAP_MS, SKIPPED_REPLIES, split_lines};
use crate::trace::Panel;
use crate::ui::picker::Picker;
use crate::words::msg;
use crate::words::text::clip;
use crate::workbench::{Kind, Problem, Request, Workbench};

/// Far more than anyone pastes on purpose; larger input belongs in `keyglass run`.
const MAX_PASTE_BYTES: usize = 16 << 20;
/// Quick lines run this many in one go; the rest wait for the next turn, so that Esc is felt.
const LINES_PER_UPDATE: usize = 50;
/// This many of a paste's last lines decide whether its unfinished end is a reply.
const LINES_OF_CONTEXT: usize = 2000;
const ECHO_COLUMNS: usize = 4000;

/// Lines that wait for the ones before them.
#[derive(Default)]
pub(in crate::ui) struct Queue {
    waiting: VecDeque<Waiting>,
    /// A line with a count in front, its echo, and the runs that are left.
    repeating: Option<(Line, String, usize)>,
    reader: script::Reader,
    has_skipped_reply: bool,
    /// When the last line arrived. `None` if the next one begins a paste, however soon it comes.
    last_arrival_ms: Option<u64>,
}

struct Waiting {
    typed: String,
    begins_paste: bool,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.repeating.is_none()
    }

    /// Returns how many lines it dropped.
    pub fn clear(&mut self) -> usize {
        std::mem::take(&mut self.waiting).len() + self.repeating.take().map_or(0, |(.., left)| left)
    }

    pub fn push(&mut self, typed: String, now_ms: u64) {
        let last_ms = self.last_arrival_ms.replace(now_ms);
        let begins_paste = last_ms.is_none_or(|last_ms| now_ms >= last_ms + PASTE_GAP_MS);
        self.waiting.push_back(Waiting { typed, begins_paste });
    }
}

impl App {
    /// Input cannot arrive while the program is busy, so that time is no pause between two lines.
    pub fn discount_busy_time(&mut self, busy_ms: u64) {
        self.queue.last_arrival_ms.iter_mut().for_each(|arrival_ms| *arrival_ms += busy_ms);
    }

    pub(in crate::ui) fn paste(&mut self, text: &str) {
        if text.len() > MAX_PASTE_BYTES {
            let refusal = msg!("paste-too-large", mebibytes = MAX_PASTE_BYTES >> 20);
            return self.workbench.log.add(Kind::Problem, refusal);
        }
        self.presenter.hold();
        self.stepping_keys.saw_text(self.now_ms);
        self.queue.last_arrival_ms = None;
        let queued_before = self.queue.waiting.len();
        let mut lines = split_lines(text.as_bytes()).map(String::from_utf8_lossy);
        self.prompt.insert(&lines.next().unwrap_or_default());
        let mut unfinished = None;
        // A final CR ends a line as LF does, though splitting leaves no empty piece after it.
        for line in lines.chain(text.ends_with('\r').then(Default::default)) {
            let finished = unfinished.replace(line).map_or_else(|| self.prompt.take(), Into::into);
            self.queue.push(finished, self.now_ms);
        }
        let (unfinished, mut scout) = (unfinished.unwrap_or_default(), script::Reader::default());
        let context = self.queue.waiting.len().saturating_sub(LINES_OF_CONTEXT).max(queued_before);
        self.queue.waiting.range(context..).for_each(|line| _ = scout.read(line.typed.as_bytes()));
        if scout.expects_reply(unfinished.as_bytes()) {
            self.queue.push(unfinished.into(), self.now_ms);
        } else {
            self.prompt.insert(&unfinished);
        }
        self.queue.last_arrival_ms = None;
        self.run_queue();
    }

    pub(in crate::ui) fn run_queue(&mut self) {
        let work_before = self.workbench.work_done();
        for _ in 0..LINES_PER_UPDATE {
            let is_waiting =
                self.effects.iter().any(|effect| !matches!(effect, Effect::Remember(_)))
                    || self.overwriting.is_some()
                    || self.workbench.progress().is_some()
                    || self.presenter.is_hurrying();
            let has_done_enough = self.workbench.work_done() - work_before > Workbench::SLICE_WORK;
            if is_waiting || has_done_enough || self.has_quit {
                return;
            }
            if let Some((line, echo, left)) = self.queue.repeating.take() {
                if self.run_line(&line, &echo) && left > 1 {
                    self.queue.repeating = Some((line, echo, left - 1));
                }
            } else if let Some(waiting) = self.queue.waiting.pop_front() {
                self.run_typed(&waiting);
            } else {
                return;
            }
        }
    }

    fn run_typed(&mut self, Waiting { typed, begins_paste }: &Waiting) {
        self.invalidate();
        if *begins_paste {
            self.queue.reader.end_paste();
            self.queue.has_skipped_reply = false;
        }
        let reading = self.queue.reader.read(typed.as_bytes());
        if !reading.text.is_empty() && self.prompt.remember(&reading.text) {
            self.effects.push(Effect::Remember(reading.text.clone()));
        }
        if self.takes_as_guess(typed, &reading.meaning) {
            return;
        }
        let echo = clip(reading.echo(), ECHO_COLUMNS);
        match reading.meaning {
            Meaning::Run { line, times } => {
                if self.run_line(&line, &echo) && times > 1 {
                    self.queue.repeating = Some((line, echo, times - 1));
                }
            }
            Meaning::Skip if std::mem::replace(&mut self.queue.has_skipped_reply, true) => {}
            Meaning::Skip => self.workbench.log.add(Kind::Notice, SKIPPED_REPLIES),
            Meaning::Refuse(cause) => self.refuse(&echo, cause.into()),
            Meaning::Stop(cause) => {
                // What follows is skipped too, but it is no reply.
                self.queue.has_skipped_reply = true;
                self.refuse(&echo, cause.into());
            }
        }
    }

    /// Returns false if the line could not be run.
    pub(in crate::ui) fn run_line(&mut self, line: &Line, echo: &str) -> bool {
        self.gather_answers();
        let only_looks = matches!(
            line,
            Line::Nothing
                | Line::Directive(Directive::Scroll { .. } | Directive::Language(Some(_)))
        );
        if !only_looks {
            (self.reader, self.replies_scroll, self.viewpoint) = Default::default();
        }
        match line {
            Line::Directive(Directive::Step(stride)) if self.step_lesson(*stride) => return true,
            Line::Directive(Directive::Split(plan)) if self.play_again_under(plan) => return true,
            Line::Directive(Directive::Lessons) => {
                self.read(Reader::Picker(Picker::of_lessons(&self.finished_lessons)));
                return true;
            }
            Line::Directive(Directive::Steer(steer)) => {
                return self.steer(steer).map_err(|why| self.refuse(echo, why.into())).is_ok();
            }
            _ => {}
        }
        let log_end = self.workbench.log.end();
        match self.workbench.run(line, echo) {
            Ok(Some(request)) => self.grant(request, echo),
            Ok(None) => {}
            Err(problem) => {
                self.refuse(echo, problem);
                return false;
            }
        }
        // The past shows the log as it was then, without this line's notice. An open key may hide it.
        if (self.workbench.is_in_past() && !self.workbench.is_in_slow_motion())
            || self.may_hide_log()
        {
            self.flash = self.workbench.log.notice_since(log_end).cloned();
        }
        // Short work ends here, so that it never shows a progress bar.
        self.workbench.work();
        self.workbench.review_attempt();
        self.next_step_ms = None;
        if !matches!(line, Line::Directive(Directive::Step(_))) {
            self.play_slowly();
        }
        true
    }

    fn may_hide_log(&self) -> bool {
        self.workbench.view().shows_large(Panel::Entry)
    }

    fn refuse(&mut self, echo: &str, problem: Problem) {
        (self.reader, self.replies_scroll, self.viewpoint, self.next_step_ms) = Default::default();
        self.workbench.return_to_present();
        if !echo.is_empty() {
            self.workbench.echo(echo);
        }
        if self.may_hide_log() {
            self.flash = Some(problem.message.clone());
        }
        self.workbench.log.add_problem(problem);
    }

    fn grant(&mut self, request: Request, echo: &str) {
        let mut write = |kind: FileKind, path: String| {
            self.effects.push(Effect::Write { kind, path, overwrite: false })
        };
        match request {
            Request::Show { title, note, lines } => self.read(Reader::Pages { title, note, lines }),
            Request::KeyboardHelp => self.read(Reader::Legend),
            Request::Scroll { panel, rows } => self.scroll(panel, rows),
            Request::Snapshot(path) => write(FileKind::Snapshot, path),
            Request::Save(path) => {
                write(FileKind::Session, path);
                self.workbench.echo(echo);
            }
            Request::Play(name) => self.effects.push(Effect::Play(name)),
            Request::Quit => self.has_quit = true,
        }
    }
}
