use crate::trace::skip_list::SkipListWindow;
use crate::ui::canvas::{Canvas, Drawing};

pub fn draw(_window: &SkipListWindow, _canvas: &Canvas) -> Drawing {
    Drawing::new("Value", Vec::new(), Vec::new())
}
