use crate::trace::geo::GeoWindow;
use crate::ui::canvas::{Canvas, Drawing};

pub fn draw(_window: &GeoWindow, _canvas: &Canvas) -> Drawing {
    Drawing::new("Value", Vec::new(), Vec::new())
}
