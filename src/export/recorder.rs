//! Frames in, one animation out.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use ratatui::buffer::Buffer;

use super::cast::CastWriter;
use super::destination::Destination;
use super::error::unwritable;
use super::gif::GifWriter;
use super::screen::Screen;
use super::video::{FRAMES_PER_SECOND, VideoWriter};
use super::{Animation, Backdrop, ExportError, Grid, MAX_BYTES, OwnFont, Stop};

type Out = BufWriter<File>;

enum Writer {
    Cast(CastWriter<Out>),
    Gif(Box<GifWriter<Out>>),
    Video(Box<VideoWriter>),
}

impl Animation {
    /// How many frames must be encoded in this time even if nothing changes.
    pub fn frames_in(self, ms: u64) -> u64 {
        if self == Self::Mp4 { ms * FRAMES_PER_SECOND / 1000 } else { 0 }
    }

    /// A GIF grows even while it holds still, and a video takes time for each second of it.
    pub fn check_length(self, ms: u64) -> Result<(), ExportError> {
        let hours = if self == Self::Mp4 { 1 } else { 24 };
        if ms > hours * 60 * 60 * 1000 { Err(ExportError::TooLong { hours }) } else { Ok(()) }
    }
}

/// Writes one animation. Until [`Recorder::finish`] succeeds the path is untouched, and dropping the
/// recorder leaves nothing behind; drop it after any error.
///
/// Times count from the start of the recording. One that goes backwards is taken as no time passing.
pub struct Recorder {
    // Before `destination`, so that the file is closed before it is deleted.
    writer: Writer,
    destination: Destination,
    path: PathBuf,
    format: Animation,
    screen: Screen,
    has_frame: bool,
    now_ms: u64,
}

impl Recorder {
    /// Checks all that it can, so that no rendering is wasted. `stop` ends any wait for ffmpeg.
    pub fn create(
        path: &Path,
        format: Animation,
        grid: Grid,
        backdrop: Backdrop,
        font: Option<&OwnFont>,
        stop: Stop,
    ) -> Result<Self, ExportError> {
        let destination = Destination::reserve(path).map_err(unwritable(path))?;
        let out = destination.writer().map(BufWriter::new).map_err(unwritable(path))?;
        let writer = match format {
            Animation::Cast => {
                CastWriter::new(out, grid.columns, grid.rows, backdrop).map(Writer::Cast)
            }
            Animation::Gif => {
                GifWriter::new(out, grid, backdrop, font).map(|gif| Writer::Gif(gif.into()))
            }
            Animation::Mp4 => {
                Ok(Writer::Video(VideoWriter::new(grid, backdrop, font, stop)?.into()))
            }
        };
        Ok(Self {
            writer: writer.map_err(unwritable(path))?,
            destination,
            path: path.to_owned(),
            format,
            screen: Screen::blank(grid.columns, grid.rows),
            has_frame: false,
            now_ms: 0,
        })
    }

    /// Shows `buffer` from `at_ms` on, cropped or padded to the recording's size.
    pub fn frame(
        &mut self,
        buffer: &Buffer,
        cursor: Option<(u16, u16)>,
        at_ms: u64,
    ) -> Result<(), ExportError> {
        let at_ms = self.advance(at_ms)?;
        let screen = Screen::capture(buffer, self.screen.columns, self.screen.rows, cursor);
        let had_frame = std::mem::replace(&mut self.has_frame, true);
        if had_frame && screen == self.screen {
            return Ok(());
        }
        let old = std::mem::replace(&mut self.screen, screen);
        // A GIF and a video open on their first frame, since that is their thumbnail too.
        let written = match &mut self.writer {
            Writer::Cast(cast) => cast.change(&old, &self.screen, at_ms),
            Writer::Gif(gif) if had_frame => gif.show(&old, at_ms),
            Writer::Gif(_) => Ok(()),
            Writer::Video(video) => {
                return video.show(&self.screen, if had_frame { at_ms } else { 0 });
            }
        };
        match written.and_then(|()| self.destination.bytes()).map_err(unwritable(&self.path))? {
            ..=MAX_BYTES => Ok(()),
            _ => Err(ExportError::TooManyBytes { most: MAX_BYTES }),
        }
    }

    /// Names a moment that an asciicast player can jump to. The other formats have no markers.
    pub fn marker(&mut self, label: &str, at_ms: u64) -> Result<(), ExportError> {
        let at_ms = self.advance(at_ms)?;
        match &mut self.writer {
            Writer::Cast(cast) => cast.marker(label, at_ms).map_err(unwritable(&self.path)),
            _ => Ok(()),
        }
    }

    /// Begins a chapter of a video. The other formats have no chapters.
    pub fn chapter(&mut self, title: &str, at_ms: u64) {
        if let Writer::Video(video) = &mut self.writer {
            video.chapter(title, at_ms);
        }
    }

    /// Holds the last frame until `end_ms`, and moves the file into place.
    pub fn finish(mut self, end_ms: u64) -> Result<(), ExportError> {
        let end_ms = self.advance(end_ms)?;
        match self.writer {
            Writer::Cast(cast) => cast.finish(&self.screen, end_ms).and_then(|mut out| out.flush()),
            Writer::Gif(gif) => gif.finish(&self.screen, end_ms).and_then(|mut out| out.flush()),
            Writer::Video(mut video) => {
                let mut made = video.finish(end_ms)?;
                self.destination
                    .writer()
                    .and_then(|mut out| io::copy(&mut made, &mut out))
                    .map(drop)
            }
        }
        .and_then(|()| self.destination.commit())
        .map_err(unwritable(&self.path))
    }

    fn advance(&mut self, at_ms: u64) -> Result<u64, ExportError> {
        self.format.check_length(at_ms)?;
        self.now_ms = self.now_ms.max(at_ms);
        Ok(self.now_ms)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::Arc;

    use super::*;

    const FORMATS: [Animation; 2] = [Animation::Cast, Animation::Gif];

    fn create(path: &Path, format: Animation) -> Recorder {
        let never = Arc::new(|| false);
        Recorder::create(path, format, Grid::natural(4, 1), Backdrop::Dark, None, never).unwrap()
    }

    fn record(format: Animation, frames: &[(&Buffer, u64)]) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let mut recorder = create(&path, format);
        for &(buffer, at_ms) in frames {
            recorder.frame(buffer, Some((1, 0)), at_ms).unwrap();
        }
        recorder.finish(1000).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        fs::read(path).unwrap()
    }

    #[test]
    fn repeated_frames_add_no_bytes() {
        let (one, two) = (&Buffer::with_lines(["one"]), &Buffer::with_lines(["two"]));
        for format in FORMATS {
            let both = record(format, &[(one, 0), (two, 500)]);
            assert_eq!(both, record(format, &[(one, 0), (one, 100), (two, 500), (two, 600)]));
            assert_ne!(both, record(format, &[(two, 0)]));
        }
    }

    #[test]
    fn time_never_runs_backwards() {
        let (one, two) = (&Buffer::with_lines(["one"]), &Buffer::with_lines(["two"]));
        let cast = |second_ms| record(Animation::Cast, &[(one, 500), (two, second_ms)]);
        assert_eq!(cast(100), cast(500));
    }

    #[test]
    fn a_recording_without_frames_is_a_blank_screen() {
        let file = record(Animation::Gif, &[]);
        assert_eq!(gif::Decoder::new(file.as_slice()).unwrap().into_iter().count(), 1);
    }

    #[test]
    fn an_abandoned_or_endless_recording_leaves_the_old_file_and_nothing_else() {
        for format in FORMATS {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("a");
            fs::write(&path, "old").unwrap();
            create(&path, format).frame(&Buffer::with_lines(["x"]), None, 0).unwrap();
            let endless = create(&path, format).finish(u64::MAX);
            assert!(matches!(endless, Err(ExportError::TooLong { hours: 24 })));
            assert_eq!(fs::read_to_string(path).unwrap(), "old");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn a_file_that_passes_the_limit_ends_the_recording() {
        let folder = tempfile::tempdir().unwrap();
        let mut recorder = create(&folder.path().join("a"), Animation::Cast);
        recorder.destination.writer().unwrap().set_len(MAX_BYTES + 1).unwrap();
        let refusal = recorder.frame(&Buffer::with_lines(["x"]), None, 0).unwrap_err();
        assert!(refusal.to_string().contains("1,024 MiB"), "{refusal}");
    }
}
