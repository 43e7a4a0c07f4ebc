//! Why a recording could not be made.

use std::io;
use std::path::PathBuf;

use super::{Format, MAX_COLUMNS, MAX_HOURS, MAX_ROWS};

/// Paths are shown quoted, so that control characters in a name cannot reach the terminal.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(
        "cannot tell the format of {path:?}: end its name with one of {}",
        Format::extensions()
    )]
    UnknownExtension { path: PathBuf },
    #[error(
        "cannot record at {columns}x{rows}: the size must be from 1x1 to {MAX_COLUMNS}x{MAX_ROWS}"
    )]
    BadSize { columns: u16, rows: u16 },
    #[error("a recording cannot play for longer than {MAX_HOURS} hours")]
    TooLong,
    #[error("cannot write {path:?}: {reason}")]
    Unwritable { path: PathBuf, reason: io::Error },
}
