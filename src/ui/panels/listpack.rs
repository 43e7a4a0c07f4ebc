use crate::trace::listpack::ListpackWindow;
use crate::ui::canvas::{Canvas, Drawing};

pub fn draw(_window: &ListpackWindow, _canvas: &Canvas) -> Drawing {
    Drawing::new("Value", Vec::new(), Vec::new())
}
