//! Frames in, one file out.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use ratatui::buffer::Buffer;

use super::cast::CastWriter;
use super::destination::Destination;
use super::gif::GifWriter;
use super::screen::Screen;
use super::{Backdrop, ExportError, Format, MAX_COLUMNS, MAX_HOURS, MAX_ROWS, png, svg, text};

const MAX_MS: u64 = MAX_HOURS * 60 * 60 * 1000;

type Out = BufWriter<File>;

enum Writer {
    Text(Out),
    Svg(Out),
    Png(Out),
    Cast(CastWriter<Out>),
    Gif(Box<GifWriter<Out>>),
}

/// Writes one recording. Until [`Recorder::finish`] succeeds the path is untouched, and dropping the
/// recorder leaves nothing behind; drop it after any error.
///
/// Times count from the start of the recording. One that goes backwards is taken as no time passing.
pub struct Recorder {
    // Before `destination`, so that the file is closed before it is deleted.
    writer: Writer,
    destination: Destination,
    path: PathBuf,
    format: Format,
    backdrop: Backdrop,
    screen: Screen,
    has_frame: bool,
    now_ms: u64,
}

impl Recorder {
    /// Checks the extension, the size and the path, so that no rendering is wasted on a bad one.
    pub fn create(
        path: impl AsRef<Path>,
        columns: u16,
        rows: u16,
        backdrop: Backdrop,
    ) -> Result<Self, ExportError> {
        let path = path.as_ref();
        let format = Format::from_path(path)?;
        if !(1..=MAX_COLUMNS).contains(&columns) || !(1..=MAX_ROWS).contains(&rows) {
            return Err(ExportError::BadSize { columns, rows });
        }
        let destination = Destination::reserve(path).map_err(unwritable(path))?;
        let screen = Screen::blank(columns, rows);
        let writer = (destination.writer())
            .and_then(|file| Writer::start(format, file, &screen, backdrop))
            .map_err(unwritable(path))?;
        let path = path.to_owned();
        Ok(Self {
            writer,
            destination,
            path,
            format,
            backdrop,
            screen,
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
        if screen == self.screen {
            return Ok(());
        }
        let old = std::mem::replace(&mut self.screen, screen);
        match &mut self.writer {
            Writer::Cast(cast) => cast.change(&old, &self.screen, at_ms),
            // A GIF opens on its first frame, since that is its thumbnail too.
            Writer::Gif(gif) if had_frame => gif.show(&old, at_ms),
            _ => Ok(()),
        }
        .map_err(unwritable(&self.path))
    }

    /// Names a moment that an asciicast player can jump to. The other formats have no markers.
    pub fn marker(&mut self, label: &str, at_ms: u64) -> Result<(), ExportError> {
        let at_ms = self.advance(at_ms)?;
        match &mut self.writer {
            Writer::Cast(cast) => cast.marker(label, at_ms).map_err(unwritable(&self.path)),
            _ => Ok(()),
        }
    }

    /// Holds the last frame until `end_ms`, and moves the file into place.
    pub fn finish(mut self, end_ms: u64) -> Result<(), ExportError> {
        let end_ms = self.advance(end_ms)?;
        self.writer
            .finish(&self.screen, self.backdrop, end_ms)
            .and_then(|()| self.destination.commit())
            .map_err(unwritable(&self.path))
    }

    fn advance(&mut self, at_ms: u64) -> Result<u64, ExportError> {
        if self.format.is_animated() && at_ms > MAX_MS {
            return Err(ExportError::TooLong);
        }
        self.now_ms = self.now_ms.max(at_ms);
        Ok(self.now_ms)
    }
}

impl Writer {
    fn start(format: Format, file: File, blank: &Screen, backdrop: Backdrop) -> io::Result<Self> {
        let (out, columns, rows) = (BufWriter::new(file), blank.columns, blank.rows);
        Ok(match format {
            Format::Text => Self::Text(out),
            Format::Svg => Self::Svg(out),
            Format::Png => Self::Png(out),
            Format::Cast => Self::Cast(CastWriter::new(out, columns, rows, backdrop)?),
            Format::Gif => Self::Gif(Box::new(GifWriter::new(out, columns, rows, backdrop)?)),
        })
    }

    fn finish(self, last: &Screen, backdrop: Backdrop, end_ms: u64) -> io::Result<()> {
        match self {
            Self::Text(mut out) => out.write_all(text::plain(last).as_bytes()).map(|()| out),
            Self::Svg(mut out) => svg::write(&mut out, last, backdrop).map(|()| out),
            Self::Png(mut out) => png::write(&mut out, last, backdrop).map(|()| out),
            Self::Cast(cast) => cast.finish(last, end_ms),
            Self::Gif(gif) => gif.finish(last, end_ms),
        }?
        .flush()
    }
}

fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> ExportError {
    move |reason| ExportError::Unwritable { path: path.to_owned(), reason }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use proptest::prelude::*;
    use ratatui::layout::Rect;

    use super::*;

    const NAMES: [&str; 5] = ["a.txt", "a.svg", "a.png", "a.cast", "a.gif"];

    fn record(name: &str, frames: &[(&Buffer, u64)]) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        let mut recorder = Recorder::create(&path, 4, 1, Backdrop::Dark).unwrap();
        for &(buffer, at_ms) in frames {
            recorder.frame(buffer, Some((1, 0)), at_ms).unwrap();
        }
        recorder.finish(1000).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        fs::read(path).unwrap()
    }

    #[test]
    fn repeated_frames_add_no_bytes_and_stills_keep_only_the_last() {
        let (one, two) = (&Buffer::with_lines(["one"]), &Buffer::with_lines(["two"]));
        for name in NAMES {
            let both = record(name, &[(one, 0), (two, 500)]);
            assert_eq!(both, record(name, &[(one, 0), (one, 100), (two, 500), (two, 600)]));
            let is_animated = Format::from_path(Path::new(name)).unwrap().is_animated();
            assert_eq!(both != record(name, &[(two, 0)]), is_animated, "{name}");
        }
    }

    #[test]
    fn time_never_runs_backwards() {
        let (one, two) = (&Buffer::with_lines(["one"]), &Buffer::with_lines(["two"]));
        let cast = |second_ms| record("a.cast", &[(one, 500), (two, second_ms)]);
        assert_eq!(cast(100), cast(500));
    }

    #[test]
    fn a_recording_without_frames_is_a_blank_screen() {
        assert_eq!(record("a.txt", &[]), b"\n");
        let file = record("a.gif", &[]);
        assert_eq!(gif::Decoder::new(file.as_slice()).unwrap().into_iter().count(), 1);
    }

    #[test]
    fn an_abandoned_recording_leaves_the_old_file_and_nothing_else() {
        for name in NAMES {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join(name);
            fs::write(&path, "old").unwrap();
            let mut recorder = Recorder::create(&path, 1, 1, Backdrop::Light).unwrap();
            recorder.frame(&Buffer::with_lines(["x"]), None, 0).unwrap();
            drop(recorder);
            assert_eq!(fs::read_to_string(path).unwrap(), "old");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn sizes_and_times_beyond_the_limits_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.gif");
        let create = |columns, rows| Recorder::create(&path, columns, rows, Backdrop::Dark);
        for (columns, rows) in [(0, 1), (1, 0), (401, 200), (400, 201)] {
            let message = create(columns, rows).err().unwrap().to_string();
            assert!(message.ends_with("from 1x1 to 400x200"), "{message}");
        }
        assert!(matches!(create(400, 200).unwrap().finish(u64::MAX), Err(ExportError::TooLong)));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(48))]

        #[test]
        fn no_cell_puts_a_control_character_in_a_file(
            symbols in prop::collection::vec(prop::collection::vec(any::<char>(), 0..4), 4),
        ) {
            let mut buffer = Buffer::empty(Rect::new(0, 0, 4, 1));
            for (cell, symbol) in buffer.content.iter_mut().zip(symbols) {
                cell.set_symbol(&String::from_iter(symbol));
            }
            for name in ["a.txt", "a.svg"] {
                let file = String::from_utf8(record(name, &[(&buffer, 0)])).unwrap();
                prop_assert!(file.chars().all(|c| c == '\n' || !c.is_control()), "{file:?}");
            }
            prop_assert!(record("a.gif", &[(&buffer, 0)]).starts_with(b"GIF89a"));
        }
    }
}
