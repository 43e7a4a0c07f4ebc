//! Telling a guess from a command, and answering with the mouse.

use super::app::App;
use super::frame::Content;
use crate::engine::command;
use crate::script::directive::Stride;
use crate::script::outline::Question;
use crate::script::teaching::{Answer, Fact};
use crate::script::{Line, Meaning, judge};
use crate::trace::{Label, Panel};
use crate::words::{msg, text};
use crate::workbench::{Direction, Side, Stage};

/// What can be clicked to answer a question about the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pointing {
    Key,
    /// Each click adds one to the prompt.
    Keys,
    Bucket,
}

impl Pointing {
    pub fn of(question: &Question) -> Option<Self> {
        match question.answer.as_ref()? {
            Answer::Victim => Some(Self::Key),
            Answer::Evicted | Answer::Expired | Answer::Picture(Fact::Heap | Fact::Lru) => {
                Some(Self::Keys)
            }
            Answer::Picture(Fact::Bucket(_)) => Some(Self::Bucket),
            Answer::Reply
            | Answer::Members
            | Answer::Given(_)
            | Answer::Picture(Fact::Chain(_)) => None,
        }
    }
}

impl App {
    /// While a question is open, a line is a guess unless it is plainly meant to be run.
    pub(super) fn takes_as_guess(&mut self, typed: &str, meaning: &Meaning) -> bool {
        let typed = typed.trim();
        let Some(question) = self.workbench.open_question().filter(|_| !typed.starts_with(':'))
        else {
            return false;
        };
        let is_meant_to_run = match meaning {
            Meaning::Run { line: Line::Command(words), .. } => {
                let is_lone_word = words.len() == 1 && !typed.eq_ignore_ascii_case("quit");
                // `time` is a guess, and `TIME` a command.
                command::resolve(&Vec::from_iter(words.iter().map(|word| &**word))).is_ok()
                    && !(is_lone_word && typed.contains(char::is_lowercase))
            }
            Meaning::Run { .. } => true,
            Meaning::Skip | Meaning::Refuse(_) | Meaning::Stop(_) => false,
        };
        let is_guess = !is_meant_to_run
            || question.choices.named(typed).is_some()
            || self.names_only_keys(typed);
        if is_guess {
            self.guess(typed);
        }
        is_guess
    }

    fn names_only_keys(&self, typed: &str) -> bool {
        let (keyspace, database) =
            (self.workbench.engine().keyspace(), self.workbench.world().database());
        let names = judge::items(typed);
        !names.is_empty()
            && names.iter().all(|name| keyspace.peek(database, name.as_bytes()).is_some())
    }

    fn guess(&mut self, typed: &str) {
        if let Err(why) = self.workbench.guess(typed) {
            self.flash = Some(why);
            return;
        }
        (self.reader, self.viewpoint, self.replies_scroll) = Default::default();
        self.workbench.return_to_present();
        self.workbench.end_detour();
        self.continue_lesson();
    }

    /// `target` is the text that the place which was clicked stands for.
    pub(super) fn takes_click_as_answer(
        &mut self,
        content: Content,
        key: Option<Label>,
        target: Option<&str>,
    ) -> bool {
        let Some(question) = self.workbench.open_question() else { return false };
        let answer = match (content, Pointing::of(question), key, target) {
            (Content::Narration, .., Some(choice)) => choice.to_owned(),
            (Content::Panel(Panel::Buckets), Some(Pointing::Bucket), _, Some(bucket)) => {
                bucket.to_owned()
            }
            (_, Some(Pointing::Key), Some(key), _) => text::name(&key),
            (_, Some(Pointing::Keys), Some(key), _) if question.choices.is_empty() => {
                let (before, _) = self.prompt.halves();
                let gap = if before.is_empty() || before.ends_with(' ') { "" } else { " " };
                self.prompt.insert(&format!("{gap}{} ", text::name(&key)));
                return true;
            }
            _ => return false,
        };
        self.flash = None;
        self.prompt.take();
        self.guess(&answer);
        true
    }

    /// Whether Enter is free to go to a chapter of a key's story. A capture is played as a lesson
    /// is, but whoever opens a key in one is not presenting.
    pub(super) fn lets_enter_visit(&self) -> bool {
        let is_presenting = self.workbench.capture().is_empty()
            && self.workbench.lesson_status().is_some_and(|status| !status.is_over());
        self.reader.is_none() && !is_presenting && !self.has_open_business()
    }

    /// Enter on an empty line goes on with a lesson, but never gives a task up.
    pub(super) fn submit_nothing(&mut self) {
        if self.lets_enter_visit() && self.workbench.has_story_on_show() {
            return self.visit(Side::First, None);
        }
        let Some(status) = self.workbench.lesson_status() else { return };
        match status.task.map(|task| task.stage).filter(|_| self.reader.is_none()) {
            Some(Stage::Failed) => _ = self.workbench.retry(),
            Some(Stage::Trying) => self.flash = Some(msg!("task-is-open")),
            _ => self.travel(Direction::Forward, Stride::Steps(1)),
        }
    }
}
