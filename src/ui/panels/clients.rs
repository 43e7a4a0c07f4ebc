use crate::trace::clients::ClientsWindow;
use crate::ui::canvas::{Canvas, Drawing};

pub fn draw(_window: &ClientsWindow, _canvas: &Canvas) -> Drawing {
    Drawing::new("Clients", Vec::new(), Vec::new())
}
