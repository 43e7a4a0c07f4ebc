use crate::trace::bits::BitsWindow;
use crate::ui::canvas::{Canvas, Drawing};

pub fn draw(_window: &BitsWindow, _canvas: &Canvas) -> Drawing {
    Drawing::new("Value", Vec::new(), Vec::new())
}
