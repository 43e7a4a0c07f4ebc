//! The screen: [`App`] is its state and how keys and time update it, and [`draw`] is its view.
//!
//! Time comes in as a number and files go out as [`Effect`]s, so the same code serves a terminal,
//! a recording and a test.

mod answering;
mod app;
mod bindings;
mod checking;
mod diagram;
pub mod event;
mod excerpt;
mod frame;
mod hosting;
mod input;
mod layout;
mod marks;
mod motion;
mod mouse;
mod pane;
mod panels;
mod picker;
pub mod practice;
mod presenter;
mod prompt;
mod split;
mod steering;
mod stepping_keys;
mod theme;
mod turns;
mod view;

pub use app::{App, Effect, FileKind, Options};
pub use bindings::keyboard_help;
pub use checking::check;
pub use excerpt::{Figure, Framing, Labels};
pub use theme::{Look, Theme, numbered_colours};
pub use turns::{MOVING_FRAME_MS, Turns};
pub use view::{draw, draw_at_rest};
