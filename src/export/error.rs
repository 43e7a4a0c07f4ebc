//! Why a recording could not be made.

use std::io;
use std::path::{Path, PathBuf};

use super::scale::MAX_SIDE;
use super::video::LARGEST_VIDEO;
use super::{Format, MAX_COLUMNS, MAX_ROWS};
use crate::words::{Message, msg, system_error};

#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub enum ExportError {
    UnknownExtension { path: PathBuf },
    BadSize { columns: u16, rows: u16 },
    TooManyPixels { width: u32, height: u32 },
    TooFewPixels { columns: u16, rows: u16, width: u32, height: u32 },
    TooLong { hours: u64 },
    TooManyBytes { most: u64 },
    Unwritable { path: PathBuf, reason: io::Error },
    TwoNumbers,
    NotOurSlide { path: PathBuf },
    VideoTooLarge { width: u16, height: u16 },
    NoFfmpeg { reason: io::Error },
    NoEncoder,
    FfmpegFailed { said: String },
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
            Self::TooManyPixels { width, height } => msg!(
                "export-too-many-pixels",
                pixels = format!("{width}x{height}"),
                side = MAX_SIDE.to_string()
            ),
            Self::TooFewPixels { columns, rows, width, height } => msg!(
                "export-too-few-pixels",
                size = format!("{columns}x{rows}"),
                pixels = format!("{width}x{height}")
            ),
            Self::TooLong { hours } => msg!("export-too-long", hours = *hours),
            Self::TooManyBytes { most } => msg!("export-too-many-bytes", mebibytes = most >> 20),
            Self::Unwritable { path, reason } => {
                msg!("file-unwritable", path = format!("{path:?}"), reason = system_error(reason))
            }
            Self::TwoNumbers => msg!("slides-two-numbers"),
            Self::NotOurSlide { path } => msg!("slides-not-ours", path = format!("{path:?}")),
            Self::VideoTooLarge { width, height } => msg!(
                "video-too-large",
                pixels = format!("{width}x{height}"),
                largest = format!("{}x{}", LARGEST_VIDEO.0, LARGEST_VIDEO.1)
            ),
            Self::NoFfmpeg { reason } if reason.kind() == io::ErrorKind::NotFound => {
                msg!("video-no-ffmpeg")
            }
            Self::NoFfmpeg { reason } => msg!("video-cannot-start", reason = system_error(reason)),
            Self::NoEncoder => msg!("video-no-encoder"),
            Self::FfmpegFailed { said } => msg!("video-failed", said = said.as_str()),
        }
    }
}

pub fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> ExportError {
    move |reason| ExportError::Unwritable { path: path.to_owned(), reason }
}
