//! Frames as text, SVG, PNG, asciicast and GIF.
//!
//! The caller draws into a ratatui buffer and says when it appears. Nothing here reads a clock, so
//! the same frames always give the same bytes.
//!
//! | Modules | Job |
//! |---|---|
//! | `recorder`, `format`, `destination` | Pick a writer, and put its file in place atomically |
//! | `screen`, `harmless` | Reduce a buffer to tiles that are safe to print |
//! | `backdrop`, `shapes`, `fonts`, `mask`, `raster` | What a tile looks like |
//! | `text`, `svg`, `png`, `cast`, `gif`, `gif_palette` | The file formats |

mod backdrop;
mod cast;
mod destination;
mod error;
mod fonts;
mod format;
mod gif;
mod gif_palette;
mod harmless;
mod mask;
mod png;
mod raster;
mod recorder;
mod screen;
mod shapes;
mod svg;
mod text;

pub use backdrop::Backdrop;
pub use destination::Destination;
pub use error::ExportError;
pub use format::Format;
pub use recorder::Recorder;
pub use text::text;

/// The widest recording. With [`MAX_ROWS`] it makes a picture of 3,600 pixels a side.
pub const MAX_COLUMNS: u16 = 400;
/// The tallest recording.
pub const MAX_ROWS: u16 = 200;
/// The longest animation. A GIF grows even while it holds still, so time needs a bound too.
pub const MAX_HOURS: u64 = 24;
