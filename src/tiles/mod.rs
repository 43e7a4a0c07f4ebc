//! A frame as a terminal would show it. Recordings and the browser both start from here.

pub mod ansi;
pub mod harmless;
pub mod screen;
