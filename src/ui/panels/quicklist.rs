use crate::trace::quicklist::QuicklistWindow;
use crate::ui::canvas::{Canvas, Drawing};

pub fn draw(_window: &QuicklistWindow, _canvas: &Canvas) -> Drawing {
    Drawing::new("Value", Vec::new(), Vec::new())
}
