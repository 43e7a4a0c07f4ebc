//! What keys and pasted text do.

use super::app::{App, Effect, Reader};
use super::bindings::{Action, action_of, name_of};
use super::event::{Event, KeyCode, KeyEvent};
use super::panels::reader;
use crate::script::directive::Stride;
use crate::script::{Directive, Line};
use crate::trace::{Label, Panel};
use crate::words::msg;
use crate::words::text::printable;
use crate::workbench::{Direction, Kind, Side};

impl App {
    pub fn handle(&mut self, event: &Event) {
        match event {
            Event::Key(key) => self.press(key),
            Event::Paste(text) => self.paste(text),
            Event::Mouse(mouse) if self.use_mouse(mouse) => {}
            Event::Mouse(_) => return,
            Event::Resize => {}
        }
        self.invalidate();
    }

    fn press(&mut self, key: &KeyEvent) {
        self.flash = None;
        self.motion.finish();
        let action = action_of(key);
        self.was_warned &= matches!(action, Some(Action::Quit | Action::EndOfInput));
        if self.options.show_keys && action.is_some() {
            self.pressed = Some((name_of(key.code, key.modifiers), self.now_ms));
        }
        if let Some((kind, path)) = self.overwriting.take() {
            match key.code {
                KeyCode::Char('y' | 'Y') => {
                    self.effects.push(Effect::Write { kind, path, overwrite: true })
                }
                _ => self.report(Ok(msg!("not-overwritten", path = printable(path)))),
            }
            return;
        }
        if self.takes_as_stepping_key(key)
            || action.is_some_and(|action| self.act_in_picker(action))
        {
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
            Action::Submit if self.prompt.is_empty() => self.submit_nothing(),
            Action::Submit => {
                self.queue.push(self.prompt.take(), self.now_ms);
                self.run_queue();
            }
            Action::Complete | Action::CompleteBackwards => {
                self.prompt.complete(action == Action::Complete, &self.workbench)
            }
            Action::Older | Action::Newer => self.prompt.recall(action == Action::Older),
            Action::Search => self.prompt.begin_search(),
            Action::DeleteToStart => self.prompt.delete_to_start(),
            Action::Back => self.travel(Direction::Back, Stride::Steps(1)),
            Action::Forward => self.travel(Direction::Forward, Stride::Steps(1)),
            Action::BackCommand => self.travel(Direction::Back, Stride::Command),
            Action::ForwardCommand => self.travel(Direction::Forward, Stride::Command),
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
            Action::Quit if self.is_busy() => self.interrupt(0),
            Action::Quit if !self.prompt.is_empty() => _ = self.prompt.take(),
            Action::Quit if self.reader.is_some() => self.reader = None,
            Action::EndOfInput | Action::Quit => self.leave(),
        }
    }

    /// Whether there is work that Esc would stop.
    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty()
            || self.workbench.progress().is_some()
            || self.presenter.is_hurrying()
    }

    fn leave(&mut self) {
        match self.unkept.clone().filter(|_| !self.was_warned) {
            Some(warning) => {
                self.workbench.log.add(Kind::Notice, warning);
                (self.flash, self.was_warned) = (Some(msg!("leave-again")), true);
            }
            None => self.has_quit = true,
        }
    }

    pub(super) fn shortcut(&mut self, directive: Directive, echo: &str) {
        if self.workbench.progress().is_none() {
            self.run_line(&Line::Directive(directive), echo);
        }
    }

    /// Opens a key that was clicked.
    pub(super) fn inspect(&mut self, key: &Label) {
        if self.workbench.progress().is_none() {
            (self.viewpoint, self.next_step_ms) = Default::default();
            self.flash = self.workbench.inspect_drawn(key).err();
        }
    }

    /// Shows a command that was chosen in the log.
    pub(super) fn open_command(&mut self, number: u64) {
        if self.workbench.progress().is_none() {
            self.presenter.hold();
            (self.viewpoint, self.replies_scroll, self.next_step_ms) = Default::default();
            self.flash = self.workbench.go_to_command(number).err();
        }
    }

    /// Goes to the moment of a chapter of the open key's story.
    pub(super) fn visit(&mut self, side: Side, number: Option<usize>) {
        if self.workbench.progress().is_none() {
            self.presenter.hold();
            (self.viewpoint, self.replies_scroll, self.next_step_ms) = Default::default();
            self.flash = self.workbench.visit_chapter(side, number).err();
        }
    }

    pub(super) fn scroll_reader(&mut self, rows: isize) {
        if let Some(Reader::Picker(picker)) = &mut self.reader {
            return picker.move_by(rows);
        }
        let most = self.reader.as_ref().map_or(0, |open| reader::most_scroll(open, self.size));
        self.reader_scroll = self.reader_scroll.saturating_add_signed(rows).min(most);
    }

    pub(super) fn travel(&mut self, direction: Direction, stride: Stride) {
        let is_forward = direction == Direction::Forward;
        if self.reader.is_some() {
            let page = reader::page_rows(self.size) as isize;
            return self.scroll_reader(if is_forward { page } else { -page });
        }
        let scrolled_to = self.replies_scroll.last_command(&self.workbench);
        if let Some(number) = scrolled_to.filter(|_| stride == Stride::Command) {
            return self.open_command(number);
        }
        (self.viewpoint, self.replies_scroll, self.next_step_ms) = Default::default();
        if (is_forward && self.continue_lesson()) || self.workbench.progress().is_some() {
            return;
        }
        self.flash = self.workbench.travel(direction, stride).err();
        if is_forward {
            self.presenter_stepped();
        }
    }

    /// Stops the work in hand, and drops the lines that wait, with `unread` more that the caller
    /// has dropped.
    pub fn interrupt(&mut self, unread: usize) {
        self.invalidate();
        self.presenter.stop_hurrying();
        self.next_step_ms = None;
        let dropped = self.queue.clear() + unread;
        if dropped > 0 {
            self.workbench.log.add(Kind::Notice, msg!("lines-dropped", count = dropped));
        }
        self.workbench.interrupt();
    }

    /// Each press leaves one thing: work, help, an inspected key, and then the past.
    fn escape(&mut self) {
        self.prompt.dismiss_choices();
        if self.is_busy() {
            self.interrupt(0);
        } else if self.reader.take().is_some() || self.workbench.close_inspection() {
            return;
        }
        (self.viewpoint, self.replies_scroll, self.next_step_ms) = Default::default();
        self.workbench.return_to_present();
    }
}

impl App {
    /// Whether the key is Esc or Ctrl-C, which stop work.
    pub fn is_interruption(event: &Event) -> bool {
        matches!(pressed_action(event), Some(Action::Escape | Action::Quit))
    }

    /// Whether the key is Enter.
    pub fn ends_line(event: &Event) -> bool {
        pressed_action(event) == Some(Action::Submit)
    }
}

fn pressed_action(event: &Event) -> Option<Action> {
    if let Event::Key(key) = event { action_of(key) } else { None }
}
