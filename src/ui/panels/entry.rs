use crate::trace::entry::EntryWindow;
use crate::ui::pane::{Pane, Picture};

pub fn draw(_: &EntryWindow, _: &Pane) -> Picture {
    Picture::default()
}
