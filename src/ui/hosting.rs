//! What a page with buttons around the screen needs of it.

use super::app::{App, Reader};
use super::theme::Theme;
use crate::script::Directive;
use crate::words::Message;

impl App {
    pub fn set_theme(&mut self, theme: Theme) {
        self.options.look.theme = theme;
        self.invalidate();
    }

    /// Runs a directive in place of any long work, and leaves the prompt as it is.
    pub fn push_button(&mut self, directive: Directive, echo: &str) {
        self.interrupt(0);
        self.flash = None;
        self.presenter.hold();
        self.shortcut(directive, echo);
    }

    /// Opens the page that `?` opens.
    pub fn show_keys(&mut self) {
        self.read(Reader::Legend);
    }

    /// Takes back a request to leave, and says why.
    pub fn stay(&mut self, why: Message) {
        (self.has_quit, self.flash) = (false, Some(why));
        self.invalidate();
    }

    pub fn has_typed_text(&self) -> bool {
        !self.prompt.is_empty()
    }
}
