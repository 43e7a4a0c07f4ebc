//! Why a recording could not be made.

use std::io;
use std::path::PathBuf;

use super::{Format, MAX_COLUMNS, MAX_HOURS, MAX_ROWS};
use crate::words::{Message, msg};

#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum ExportError {
    UnknownExtension { path: PathBuf },
    BadSize { columns: u16, rows: u16 },
    TooLong,
    Unwritable { path: PathBuf, reason: io::Error },
}

impl ExportError {
    /// Paths are shown quoted, so that control characters in a name cannot reach the terminal.
    pub fn message(&self) -> Message {
        match self {
            Self::UnknownExtension { path } => msg!(
                "export-unknown-extension",
                path = format!("{path:?}"),
                extensions = Format::extensions()
            ),
            Self::BadSize { columns, rows } => msg!(
                "export-bad-size",
                size = format!("{columns}x{rows}"),
                largest = format!("{MAX_COLUMNS}x{MAX_ROWS}")
            ),
            Self::TooLong => msg!("export-too-long", hours = MAX_HOURS),
            Self::Unwritable { path, reason } => {
                msg!("file-unwritable", path = format!("{path:?}"), reason = reason.to_string())
            }
        }
    }
}
