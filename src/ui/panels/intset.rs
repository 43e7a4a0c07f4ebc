use crate::trace::intset::IntsetWindow;
use crate::ui::canvas::{Canvas, Drawing};

pub fn draw(_window: &IntsetWindow, _canvas: &Canvas) -> Drawing {
    Drawing::new("Value", Vec::new(), Vec::new())
}
