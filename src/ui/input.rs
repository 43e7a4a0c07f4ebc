//! What keys and pasted text do.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind};

use super::app::{App, Effect, Reader};
use super::bindings::{Action, action_of, name_of};
use super::panels::reader;
use crate::script::directive::Stride;
use crate::script::{Directive, Line, split_lines};
use crate::trace::Panel;
use crate::workbench::Kind;

/// Far more than anyone pastes on purpose; larger input belongs in `keyglass run`.
const MAX_PASTE_BYTES: usize = 16 << 20;

impl App {
    pub fn handle(&mut self, event: &Event) {
        match event {
            // Windows also reports releases, which would make each key act twice.
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Paste(text) => self.paste(text),
            Event::Mouse(mouse) if self.use_mouse(mouse) => {}
            Event::Resize(..) => {}
            _ => return,
        }
        self.invalidate();
    }

    fn paste(&mut self, text: &str) {
        if text.len() > MAX_PASTE_BYTES {
            return self.workbench.log.add(
                Kind::Problem,
                "a paste is limited to 16 MiB; put it in a file for keyglass run",
            );
        }
        self.presenter.hold();
        let mut lines = split_lines(text.as_bytes()).map(String::from_utf8_lossy);
        self.prompt.insert(&lines.next().unwrap_or_default());
        let mut unfinished = None;
        // A final CR ends a line as LF does, though splitting leaves no empty piece after it.
        for line in lines.chain(text.ends_with('\r').then(Default::default)) {
            let finished = unfinished.replace(line).map_or_else(|| self.prompt.take(), Into::into);
            self.queue.push_back(finished);
        }
        self.prompt.insert(&unfinished.unwrap_or_default());
        self.run_queue();
    }

    fn press(&mut self, key: &KeyEvent) {
        self.flash = None;
        self.motion.finish();
        let action = action_of(key);
        if self.options.show_keys && action.is_some() {
            self.pressed = Some((name_of(key.code, key.modifiers), self.now_ms));
        }
        if let Some((kind, path)) = self.overwriting.take() {
            match key.code {
                KeyCode::Char('y' | 'Y') => {
                    self.effects.push(Effect::Write { kind, path, overwrite: true })
                }
                _ => self.report(Ok(format!("{path} was left as it is."))),
            }
            return;
        }
        if action != Some(Action::Forward)
            && !(action == Some(Action::Submit) && self.prompt.is_empty())
        {
            self.presenter.hold();
        }
        if !self.prompt.search_key(key, action) {
            match action {
                Some(action) => self.act(action),
                None if key.code == KeyCode::Char('?') && self.prompt.is_empty() => {
                    match self.reader.take() {
                        Some(Reader::Legend) => {}
                        _ => self.read(Reader::Legend),
                    }
                }
                None => self.prompt.edit(key),
            }
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Submit if self.prompt.is_empty() => {
                _ = self.workbench.lesson_status().map(|_| self.travel(true, Stride::Steps(1)))
            }
            Action::Submit => {
                self.queue.push_back(self.prompt.take());
                self.run_queue();
            }
            Action::Complete | Action::CompleteBackwards => {
                self.prompt.complete(action == Action::Complete, &self.workbench)
            }
            Action::Older | Action::Newer => self.prompt.recall(action == Action::Older),
            Action::Search => self.prompt.begin_search(),
            Action::DeleteToStart => self.prompt.delete_to_start(),
            Action::Back | Action::Forward => {
                self.travel(action == Action::Forward, Stride::Steps(1))
            }
            Action::BackCommand | Action::ForwardCommand => {
                self.travel(action == Action::ForwardCommand, Stride::Command)
            }
            Action::Escape => self.escape(),
            Action::Undo => self.shortcut(Directive::Undo, ":undo"),
            Action::TogglePause if self.workbench.clock().is_paused => {
                self.shortcut(Directive::Resume, ":resume")
            }
            Action::TogglePause => self.shortcut(Directive::Pause, ":pause"),
            Action::NextView => {
                self.shortcut(Directive::View(self.workbench.view().next()), ":view")
            }
            Action::ScrollReplies(rows) | Action::ScrollPanels(rows) if self.reader.is_some() => {
                self.scroll_reader(rows)
            }
            Action::ScrollReplies(rows) => self.scroll(Some(Panel::Replies), rows),
            Action::ScrollPanels(rows) => {
                self.scroll(self.workbench.view().large_panels().next(), rows)
            }
            Action::Clear => {
                self.shortcut(Directive::Clear, "clear");
                self.effects.push(Effect::Repaint);
            }
            Action::EndOfInput if !self.prompt.is_empty() => {
                self.prompt.edit(&KeyCode::Delete.into())
            }
            Action::Quit
                if self.workbench.progress().is_some()
                    && self.workbench.lesson_status().is_none() =>
            {
                self.escape()
            }
            Action::EndOfInput | Action::Quit => self.has_quit = true,
        }
    }

    pub(super) fn shortcut(&mut self, directive: Directive, echo: &str) {
        if self.workbench.progress().is_none() {
            self.run_line(Ok(Line::Directive(directive)), echo);
        }
    }

    pub(super) fn scroll_reader(&mut self, rows: isize) {
        let most = self.reader.as_ref().map_or(0, |open| reader::most_scroll(open, self.size));
        self.reader_scroll = self.reader_scroll.saturating_add_signed(rows).min(most);
    }

    fn travel(&mut self, forward: bool, stride: Stride) {
        if self.reader.is_some() {
            let page = reader::page_rows(self.size) as isize;
            return self.scroll_reader(if forward { page } else { -page });
        }
        self.next_step_ms = None;
        (self.viewpoint, self.replies_scroll) = Default::default();
        if (forward && self.continue_lesson()) || self.workbench.progress().is_some() {
            return;
        }
        self.flash = self.workbench.travel(forward, stride).err().map(str::to_owned);
        self.presenter_stepped(forward);
    }

    fn escape(&mut self) {
        if !self.queue.is_empty() {
            let dropped =
                crate::words::text::plural(std::mem::take(&mut self.queue).len(), "waiting line");
            self.workbench.log.add(Kind::Notice, format!("Dropped {dropped}."));
        }
        self.prompt.dismiss_choices();
        if !self.workbench.interrupt() && self.reader.take().is_some() {
            return;
        }
        self.next_step_ms = None;
        (self.viewpoint, self.replies_scroll) = Default::default();
        self.workbench.return_to_present();
    }
}
