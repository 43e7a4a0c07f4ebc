//! `keyglass record`: the app and its view, driven by a made-up clock.

use std::path::PathBuf;

use anyhow::{Result, bail};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::printer::{Interruption, progress_bar};
use super::{ScreenArgs, StartArgs, ThemeName, files, pace, terminal};
use crate::export::{Format, Recorder};
use crate::ui::{self, App, Look, Options, Theme};
use crate::words::text::printable;
use crate::words::{Message, msg};
use crate::workbench::{Limits, Setup, Workbench};

/// The last frame stays this long before a GIF starts again.
const CLOSING_MS: u64 = 2000;
/// What drawing one cell of a frame counts for in the script's work.
const CELL_WORK: u64 = 10;

#[derive(clap::Args)]
pub struct RecordArgs {
    #[arg(help = msg!("cli-script").to_string())]
    script: PathBuf,
    #[arg(short, long, value_name = "FILE", help = msg!("cli-record-output").to_string())]
    output: PathBuf,
    #[arg(long, default_value = "120x36", value_parser = size, help = msg!("cli-record-size").to_string())]
    size: (u16, u16),
    #[arg(long, default_value_t = 1.0, value_parser = pace, help = msg!("cli-record-pace").to_string())]
    pace: f64,
}

fn size(text: &str) -> Result<(u16, u16), Message> {
    let parsed = text
        .split_once(['x', 'X', '×'])
        .and_then(|(columns, rows)| columns.parse().ok().zip(rows.parse().ok()));
    parsed.ok_or(msg!("cli-bad-size"))
}

pub fn run(args: &RecordArgs, start: StartArgs, screen: ScreenArgs, limits: Limits) -> Result<()> {
    let script = files::load_script(&args.script, start.scripted())?;
    if std::fs::canonicalize(&args.output)
        .is_ok_and(|output| args.script.canonicalize().is_ok_and(|script| script == output))
    {
        bail!(msg!("record-onto-script", path = printable(args.output.display().to_string())));
    }
    let format = Format::from_path(&args.output)?;
    let (columns, rows) = args.size;
    // NO_COLOR is about this terminal, and must not change the bytes of a recording.
    let chosen = ScreenArgs { theme: screen.theme.or(Some(ThemeName::Terminal)), ..screen }
        .options(Some(args.pace));
    // Stopping by ourselves lets the recorder remove its unfinished file.
    let interruption = Interruption::default();
    let on_signal = interruption.clone();
    terminal::on_signal(move |_| on_signal.raise())?;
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
    let mut app = App::new(
        Workbench::new(script.opening, Setup { limits, ..Setup::SCREEN }),
        options,
        Vec::new(),
    );
    app.start_lesson(script)?;
    let end_ms = play(&mut app, args.size, format.is_animated(), &mut recorder, &interruption)?;
    Ok(recorder.finish(end_ms + CLOSING_MS)?)
}

/// Returns the playing time.
fn play(
    app: &mut App,
    size: (u16, u16),
    is_animated: bool,
    recorder: &mut Recorder,
    interruption: &Interruption,
) -> Result<u64> {
    let bar = progress_bar(
        &msg!("record-rendering").to_string(),
        app.workbench.lesson_status().map_or(0, |status| status.beats as u64),
    );
    let mut buffer = Buffer::empty(Rect::new(0, 0, size.0, size.1));
    let mut now_ms = 0;
    loop {
        app.update(now_ms);
        if let Some(failure) = app.take_failures().into_iter().next() {
            bail!(failure);
        }
        if interruption.is_raised() {
            bail!(msg!("record-interrupted"));
        }
        let (wake_ms, is_over) =
            (app.next_wake_ms().unwrap_or(0), app.has_finished_playing() && !app.is_moving());
        if is_over || (is_animated && wake_ms > 0 && app.needs_frame()) {
            app.begin_frame(size);
            app.workbench.charge_script(CELL_WORK * buffer.content.len() as u64);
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
