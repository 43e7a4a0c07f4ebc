//! Frames as pictures, animations, slides and handouts.
//!
//! The caller draws into a ratatui buffer and says when it appears. Nothing here reads a clock, so
//! the same frames always give the same bytes.
//!
//! | Modules | Job |
//! |---|---|
//! | `camera`, `slides`, `recorder`, `handout` | One frame, a numbered set, an animation, a document |
//! | `format`, `destination` | Read an extension, and put a file in place atomically |
//! | `scale`, `backdrop`, `shapes`, `fonts`, `own_font`, `glyphs`, `mask`, `raster` | What a tile looks like |
//! | `text`, `svg`, `png`, `cast`, `gif`, `gif_palette`, `video`, `ffmpeg` | The file formats |

mod backdrop;
mod camera;
mod cast;
mod destination;
mod error;
mod ffmpeg;
mod fonts;
mod format;
mod gif;
mod gif_palette;
mod glyphs;
pub mod handout;
mod mask;
mod own_font;
mod png;
mod raster;
mod recorder;
mod scale;
mod shapes;
mod slides;
mod svg;
mod text;
mod video;

use crate::tiles::{harmless, screen};
pub use backdrop::Backdrop;
pub use camera::Camera;
pub use destination::Destination;
pub use error::{ExportError, unwritable};
pub use ffmpeg::check_ffmpeg;
pub use format::{Animation, Format, Markup, Still};
pub use own_font::OwnFont;
pub use recorder::Recorder;
pub use scale::{Grid, Scale};
pub use slides::{Pattern, SlideCount, Slides};
pub use text::text;

/// The widest recording. With [`MAX_ROWS`] it makes a picture of 3,600 pixels a side.
pub const MAX_COLUMNS: u16 = 400;
/// The tallest recording.
pub const MAX_ROWS: u16 = 200;
/// The most that one recording may write, in all of its files.
const MAX_BYTES: u64 = 1 << 30;

/// Says whether the user has asked to stop.
pub type Stop = std::sync::Arc<dyn Fn() -> bool + Send + Sync>;
