//! The line being typed, with its history, search and completion.

mod completion;
pub mod hint;

use tui_textarea::{CursorMove, Input, Key, TextArea};

use self::completion::Choices;
use super::bindings::{ALT, Action, CTRL, CTRL_OR_ALT, PLAIN, normalized};
use super::event::{KeyCode, KeyEvent, KeyModifiers};
use crate::workbench::Workbench;

/// A longer line is a pasted value, which nobody wants back.
const LONGEST_REMEMBERED: usize = 2000;

pub struct Prompt {
    editor: TextArea<'static>,
    history: Vec<String>,
    /// While going through the history: where, and the line that was being typed.
    recalled: Option<(usize, String)>,
    /// While searching it: for what, and the line found.
    search: Option<(String, Option<usize>)>,
    choices: Option<Choices>,
}

impl Prompt {
    pub fn new(history: Vec<String>) -> Self {
        Self { editor: TextArea::default(), history, recalled: None, search: None, choices: None }
    }

    fn text(&self) -> &str {
        self.editor.lines().first().map_or("", String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.text().trim().is_empty()
    }

    /// The text before the caret, and after it.
    pub fn halves(&self) -> (&str, &str) {
        let text = self.text();
        text.split_at(
            text.char_indices().nth(self.editor.cursor().1).map_or(text.len(), |(at, _)| at),
        )
    }

    fn set(&mut self, before: &str, after: &str) {
        let deleted = self.editor.yank_text();
        self.editor = TextArea::new(vec![after.to_owned()]);
        self.editor.set_yank_text(deleted);
        self.editor.move_cursor(CursorMove::Head);
        self.editor.insert_str(before);
    }

    pub fn take(&mut self) -> String {
        let text = self.text().to_owned();
        self.set("", "");
        (self.recalled, self.choices) = (None, None);
        text
    }

    pub fn insert(&mut self, text: &str) {
        (self.search, self.choices) = (None, None);
        self.editor.insert_str(text);
    }

    pub fn edit(&mut self, key: &KeyEvent) {
        use KeyCode::{Backspace, Char, Delete, Left, Right};
        self.choices = None;
        // As in a shell, only Ctrl-W takes `user:1:name` for one word.
        let (whole, part) = (|c: char| !c.is_whitespace(), char::is_alphanumeric);
        match normalized(key) {
            (CTRL_OR_ALT, Char('w')) => self.delete_to(self.word_start(whole)),
            (ALT | CTRL, Backspace) => self.delete_to(self.word_start(part)),
            (ALT, Char('d')) | (ALT | CTRL, Delete) => self.delete_to(self.word_end(part)),
            (ALT, Char('b')) | (ALT | CTRL, Left) => self.move_to(self.word_start(part)),
            (ALT, Char('f')) | (ALT | CTRL, Right) => self.move_to(self.word_end(part)),
            (held, code) => _ = self.editor.input(editor_input(held, code)),
        }
    }

    /// Where the word before the caret starts, in bytes.
    fn word_start(&self, is_in_word: fn(char) -> bool) -> usize {
        self.halves().0.trim_end_matches(|c| !is_in_word(c)).trim_end_matches(is_in_word).len()
    }

    /// Where the word after the caret ends, in bytes.
    fn word_end(&self, is_in_word: fn(char) -> bool) -> usize {
        let from_word = self.halves().1.trim_start_matches(|c| !is_in_word(c));
        self.text().len() - from_word.trim_start_matches(is_in_word).len()
    }

    fn move_to(&mut self, place: usize) {
        let text = self.text().to_owned();
        self.set(&text[..place], &text[place..]);
    }

    /// Deletes between the caret and `place`, and keeps that text for Ctrl-Y.
    fn delete_to(&mut self, place: usize) {
        let (text, caret) = (self.text().to_owned(), self.halves().0.len());
        let (start, end) = (place.min(caret), place.max(caret));
        if start < end {
            self.editor.set_yank_text(&text[start..end]);
            self.set(&text[..start], &text[end..]);
        }
    }

    pub fn delete_to_start(&mut self) {
        self.choices = None;
        self.editor.delete_line_by_head();
    }

    /// Returns whether the line is worth keeping for later runs too.
    pub fn remember(&mut self, line: &str) -> bool {
        let is_new =
            line.len() <= LONGEST_REMEMBERED && self.history.last().is_none_or(|last| last != line);
        if is_new {
            self.history.push(line.to_owned());
        }
        is_new
    }

    pub fn recall(&mut self, older: bool) {
        let (at, draft) =
            self.recalled.take().unwrap_or_else(|| (self.history.len(), self.text().to_owned()));
        let at = if older { at.saturating_sub(1) } else { at + 1 };
        let line = self.history.get(at).cloned();
        self.set(line.as_ref().unwrap_or(&draft), "");
        (self.recalled, self.choices) = (line.map(|_| (at, draft)), None);
    }

    pub fn begin_search(&mut self) {
        self.search = Some((String::new(), None));
    }

    /// What is being searched for, and the line found.
    pub fn searching(&self) -> Option<(&str, Option<&str>)> {
        let (query, found) = self.search.as_ref()?;
        Some((query, found.and_then(|at| self.history.get(at)).map(String::as_str)))
    }

    /// Handles a key during a search. Any key that a search has no use for accepts the line found,
    /// and is then left to act as usual.
    pub fn search_key(&mut self, key: &KeyEvent, action: Option<Action>) -> bool {
        let Some((mut query, found)) = self.search.take() else { return false };
        let mut before = self.history.len();
        match (action, normalized(key)) {
            (Some(Action::Search), _) => before = found.unwrap_or(before),
            (Some(Action::Escape | Action::Quit), _) => return true,
            (None, (_, KeyCode::Backspace)) => _ = query.pop(),
            (None, (PLAIN, KeyCode::Char(typed))) => query.push(typed),
            _ => {
                if let Some(line) = found.and_then(|at| self.history.get(at)).cloned() {
                    self.set(&line, "");
                }
                return false;
            }
        }
        let wanted = query.to_lowercase();
        let older =
            self.history[..before].iter().rposition(|line| line.to_lowercase().contains(&wanted));
        self.search = Some((query, older.or(found.filter(|_| action.is_some()))));
        true
    }

    /// Completes as far as is certain; after that, each call moves to another match.
    pub fn complete(&mut self, forward: bool, workbench: &Workbench) {
        let (before, after) = self.halves();
        let (before, after) = (before.to_owned(), after.to_owned());
        let choices = match self.choices.take() {
            Some(open) => open.cycled(forward),
            None => Choices::find(&before, workbench),
        };
        if let Some(completed) = choices.completed() {
            self.set(&completed, &after);
        }
        if choices.words.len() > 1 {
            self.choices = Some(choices);
        }
    }

    /// The matches on offer, and the one that is in the line.
    pub fn choices(&self) -> Option<(&[String], Option<usize>)> {
        self.choices.as_ref().map(|choices| (&choices.words[..], choices.chosen))
    }

    pub fn dismiss_choices(&mut self) {
        self.choices = None;
    }
}

fn editor_input(held: KeyModifiers, code: KeyCode) -> Input {
    let key = match code {
        KeyCode::Char(typed) => Key::Char(typed),
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => Key::Null,
    };
    // Shift would start a selection, which is not drawn.
    Input { key, ctrl: held.contains(CTRL), alt: held.contains(ALT), shift: false }
}
