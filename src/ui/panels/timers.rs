use crate::trace::timers::TimersWindow;
use crate::ui::canvas::{Canvas, Drawing};

pub fn draw(_window: &TimersWindow, _canvas: &Canvas) -> Drawing {
    Drawing::new("Timers", Vec::new(), Vec::new())
}
