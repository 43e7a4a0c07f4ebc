//! Frames as an MP4, which ffmpeg encodes.
//!
//! Only frames that differ are sent, each with its time, in the simple IVF container. ffmpeg repeats
//! them to get the steady frame rate that slide programs need. The chapters' times are known only at
//! the end, so a second, quick run copies the video and adds them.

use std::fs::{self, File};

use tempfile::TempDir;

use super::OwnFont;
use super::error::unwritable;
use super::ffmpeg::{ENCODER, Run};
use super::harmless::harmless;
use super::raster::Painting;
use super::screen::Screen;
use super::{Backdrop, ExportError, Grid, MAX_BYTES, Stop};
use crate::words::text::clip;

/// Hardware decoders, which browsers and slide programs use, often stop here.
pub(super) const LARGEST_VIDEO: (u16, u16) = (4096, 2304);
/// A recorded motion has a frame every 40 ms.
pub(super) const FRAMES_PER_SECOND: u64 = 25;
/// An MP4 has 255 bytes for a chapter's title, and a column takes up to three.
const TITLE_COLUMNS: usize = 80;
const ENCODED: &str = "encoded.mp4";
const CHAPTERS: &str = "chapters.txt";
const FINISHED: &str = "finished.mp4";

pub struct VideoWriter {
    // Before `folder`, so that ffmpeg has ended before its files are deleted.
    encoding: Run,
    folder: TempDir,
    stop: Stop,
    painting: Painting,
    chapters: Vec<(u64, String)>,
    /// The earliest time that the next frame may have.
    next_ms: u64,
}

impl Grid {
    /// H.264 keeps one colour for each 2×2 pixels, so both sides must be even.
    pub fn for_video(self) -> Result<Self, ExportError> {
        let [width, height] = [self.width, self.height].map(|side| side.next_multiple_of(2));
        if width > LARGEST_VIDEO.0 || height > LARGEST_VIDEO.1 {
            return Err(ExportError::VideoTooLarge { width, height });
        }
        Ok(Self { width, height, ..self })
    }
}

impl VideoWriter {
    pub fn new(
        grid: Grid,
        backdrop: Backdrop,
        font: Option<&OwnFont>,
        stop: Stop,
    ) -> Result<Self, ExportError> {
        let grid = grid.for_video()?;
        let folder = tempfile::Builder::new().prefix("keyglass-").tempdir();
        let folder = folder.map_err(unwritable(&std::env::temp_dir()))?;
        let painting = Painting::new(grid, backdrop, font).map_err(unwritable(folder.path()))?;
        // The colours are converted as BT.709 and marked so, or each player would guess.
        let arguments = format!(
            "-f ivf -c:v rawvideo -i pipe:0 \
             -vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p,fps={FRAMES_PER_SECOND} \
             -c:v {ENCODER} -preset veryfast -crf 18 \
             -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv {ENCODED}"
        );
        let mut encoding = Run::start(folder.path(), &arguments, stop.clone())?;
        encoding.send(&ivf_header(grid))?;
        Ok(Self { encoding, folder, stop, painting, chapters: Vec::new(), next_ms: 0 })
    }

    pub fn show(&mut self, screen: &Screen, at_ms: u64) -> Result<(), ExportError> {
        self.painting.show(screen);
        self.send_frame(at_ms)?;
        self.check_size()
    }

    /// A chapter that would have no length gives way to the next.
    pub fn chapter(&mut self, title: &str, at_ms: u64) {
        self.chapters.retain(|&(earlier_ms, _)| earlier_ms < at_ms);
        self.chapters.push((at_ms, title.to_owned()));
    }

    /// Returns the finished file, which lasts as long as this writer does.
    pub fn finish(&mut self, end_ms: u64) -> Result<File, ExportError> {
        self.send_frame(end_ms)?;
        self.encoding.wait()?;
        self.check_size()?;
        let folder = self.folder.path();
        fs::write(folder.join(CHAPTERS), metadata(&self.chapters, end_ms))
            .map_err(unwritable(folder))?;
        // With its index first, a browser can play the file before all of it has arrived.
        let arguments = format!(
            "-i {ENCODED} -f ffmetadata -i {CHAPTERS} -map 0 -map_chapters 1 -c copy -movflags +faststart {FINISHED}"
        );
        Run::start(folder, &arguments, self.stop.clone())?.wait()?;
        File::open(folder.join(FINISHED))
            .map_err(|reason| ExportError::FfmpegFailed { said: reason.to_string() })
    }

    fn send_frame(&mut self, at_ms: u64) -> Result<(), ExportError> {
        let (pixels, at_ms) = (self.painting.bytes(), at_ms.max(self.next_ms));
        self.next_ms = at_ms + 1;
        self.encoding
            .send(&[&(pixels.len() as u32).to_le_bytes()[..], &at_ms.to_le_bytes()].concat())?;
        self.encoding.send(pixels)
    }

    fn check_size(&self) -> Result<(), ExportError> {
        match fs::metadata(self.folder.path().join(ENCODED)) {
            Ok(file) if file.len() > MAX_BYTES => {
                Err(ExportError::TooManyBytes { most: MAX_BYTES })
            }
            _ => Ok(()),
        }
    }
}

/// The signature, version 0, this header's length, the pixels' format and size, 1000 ticks in
/// 1 second, and a count of frames that may be left at 0.
fn ivf_header(grid: Grid) -> Vec<u8> {
    let size = [grid.width, grid.height].map(u16::to_le_bytes);
    let timing = [1000, 1, 0, 0].map(u32::to_le_bytes);
    [b"DKIF\0\0\x20\0RGB\x18", size.as_flattened(), timing.as_flattened()].concat()
}

/// The chapters, in ffmpeg's own format for them.
fn metadata(chapters: &[(u64, String)], end_ms: u64) -> String {
    let ends = chapters.iter().skip(1).map(|&(start_ms, _)| start_ms).chain([end_ms]);
    let mut text = ";FFMETADATA1\n".to_owned();
    for ((start_ms, title), end_ms) in chapters.iter().zip(ends) {
        text += &format!("[CHAPTER]\nTIMEBASE=1/1000\nSTART={start_ms}\nEND={end_ms}\ntitle=");
        for character in clip(&harmless(title), TITLE_COLUMNS).chars() {
            text.extend("=;#\\".contains(character).then_some('\\').into_iter().chain([character]));
        }
        // ffmpeg joins the next line to one that ends in a backslash, even an escaped one.
        text += if text.ends_with('\\') { " \n" } else { "\n" };
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_cannot_add_a_line_to_the_chapters() {
        let text = metadata(&[(0, "a=b;#\n[CHAPTER]\\".into()), (5, "c".into())], 9);
        let lines: Vec<&str> = text.lines().collect();
        assert_eq!(lines[3..7], ["START=0", "END=5", r"title=a\=b\;\#␊[CHAPTER]\\ ", "[CHAPTER]"]);
        assert_eq!(lines[8..], ["START=5", "END=9", "title=c"]);
    }
}
