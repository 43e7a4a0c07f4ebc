use crate::trace::probing::ProbingWindow;
use crate::ui::canvas::{Canvas, Drawing};

pub fn draw(_window: &ProbingWindow, _canvas: &Canvas) -> Drawing {
    Drawing::new("Value", Vec::new(), Vec::new())
}
