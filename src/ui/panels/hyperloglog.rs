use crate::trace::hyperloglog::HyperLogLogWindow;
use crate::ui::canvas::{Canvas, Drawing};

pub fn draw(_window: &HyperLogLogWindow, _canvas: &Canvas) -> Drawing {
    Drawing::new("Value", Vec::new(), Vec::new())
}
