use crate::trace::string::StringWindow;
use crate::ui::canvas::{Canvas, Drawing};

pub fn draw(_window: &StringWindow, _canvas: &Canvas) -> Drawing {
    Drawing::new("Value", Vec::new(), Vec::new())
}
