//! `keyglass record`: the app and its view, driven by a made-up clock.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::printer::progress_bar;
use super::{ScreenArgs, StartArgs, ThemeName, files, pace};
use crate::export::{Format, Recorder};
use crate::ui::{self, App, Look, Options, Theme};
use crate::workbench::{Setup, Workbench};

/// The last frame stays this long before a GIF starts again.
const CLOSING_MS: u64 = 2000;

#[derive(clap::Args)]
pub struct RecordArgs {
    /// A file, a built-in lesson, or - for standard input
    script: PathBuf,
    /// Where to write: .gif or .cast for the whole run; .svg, .png or .txt for the last frame
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Columns and rows
    #[arg(long, default_value = "120x36", value_parser = size)]
    size: (u16, u16),
    /// Play this many times faster than reading pace
    #[arg(long, default_value_t = 1.0, value_parser = pace)]
    pace: f64,
}

fn size(text: &str) -> Result<(u16, u16), String> {
    let parsed = text
        .split_once(['x', 'X', '×'])
        .and_then(|(columns, rows)| columns.parse().ok().zip(rows.parse().ok()));
    parsed.ok_or_else(|| "the size is COLUMNSxROWS, such as 80x24".to_owned())
}

pub fn run(args: &RecordArgs, start: StartArgs, screen: ScreenArgs) -> Result<()> {
    let script = files::load_script(&args.script, start.scripted())?;
    if std::fs::canonicalize(&args.output)
        .is_ok_and(|output| args.script.canonicalize().is_ok_and(|script| script == output))
    {
        bail!("{} is the script itself; choose another output file", args.output.display());
    }
    let format = Format::from_path(&args.output)?;
    let (columns, rows) = args.size;
    // NO_COLOR is about this terminal, and must not change the bytes of a recording.
    let chosen = ScreenArgs { theme: screen.theme.or(Some(ThemeName::Terminal)), ..screen }
        .options(Some(args.pace));
    let mut recorder =
        Recorder::create(&args.output, columns, rows, files::backdrop_for(chosen.look.theme))?;
    // A picture has a backdrop for its colours, whereas a cast is played on any terminal.
    let theme = if format == Format::Cast || chosen.look.theme != Theme::Dark {
        chosen.look.theme
    } else {
        Theme::Terminal
    };
    let has_motion = chosen.has_motion && format.is_animated();
    let options =
        Options { look: Look { theme, ..chosen.look }, has_motion, is_recording: true, ..chosen };
    let mut app = App::new(Workbench::new(script.opening, Setup::SCREEN), options, Vec::new());
    app.start_lesson(script).map_err(anyhow::Error::msg)?;
    let end_ms = play(&mut app, args.size, format.is_animated(), &mut recorder)?;
    Ok(recorder.finish(end_ms + CLOSING_MS)?)
}

/// Returns the playing time.
fn play(
    app: &mut App,
    size: (u16, u16),
    is_animated: bool,
    recorder: &mut Recorder,
) -> Result<u64> {
    // Stopping by ourselves lets the recorder remove its unfinished file.
    let interrupted = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&interrupted))?;
    let bar = progress_bar(
        "Rendering",
        app.workbench.lesson_status().map_or(0, |status| status.beats as u64),
    );
    let mut buffer = Buffer::empty(Rect::new(0, 0, size.0, size.1));
    let mut now_ms = 0;
    loop {
        app.update(now_ms);
        if let Some(failure) = app.take_failures().into_iter().next() {
            bail!(failure);
        }
        if interrupted.load(Ordering::Relaxed) {
            bail!("interrupted; nothing was written");
        }
        let (wake_ms, is_over) =
            (app.next_wake_ms().unwrap_or(0), app.has_finished_playing() && !app.is_moving());
        if is_over || (is_animated && wake_ms > 0 && app.needs_frame()) {
            app.begin_frame(size);
            buffer.reset();
            let caret = ui::draw(app, &mut buffer).filter(|_| is_animated);
            recorder.frame(&buffer, caret.map(Into::into), if is_animated { now_ms } else { 0 })?;
        }
        for marker in app.take_markers().into_iter().filter(|_| is_animated) {
            recorder.marker(&marker, now_ms)?;
        }
        if is_over {
            return Ok(if is_animated { now_ms } else { 0 });
        }
        bar.set_position(
            app.workbench.lesson_status().map_or(0, |status| status.beats_done as u64),
        );
        // The frame may have begun a motion, which wants its next frame sooner.
        now_ms += app.next_wake_ms().unwrap_or(0);
    }
}
