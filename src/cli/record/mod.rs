//! `keyglass record`: the app and its view, driven by a made-up clock.

mod handout;
mod stage;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use self::stage::{Bound, Stage};
use super::printer::Interruption;
use super::script_source::load_script;
use super::what_if::WhatIfArgs;
use super::{ScreenArgs, StartArgs, ThemeName, complain, files, pace, terminal};
use crate::export::handout::Handout;
use crate::export::{
    Animation, Backdrop, Camera, Destination, Format, Grid, OwnFont, Pattern, Recorder, Scale,
    SlideCount, Slides, Still, check_ffmpeg, unwritable,
};
use crate::script::{Script, lessons};
use crate::trace::Panel;
use crate::ui::{Look, Options, Theme};
use crate::words::{Message, msg};
use crate::workbench::Limits;

/// The last frame stays this long before an animation ends.
const CLOSING_MS: u64 = 2000;
const SCREEN_SIZE: (u16, u16) = (120, 36);
/// At this width, a picture's text is large enough to read on paper.
const HANDOUT_SIZE: (u16, u16) = (80, 30);

#[derive(clap::Args)]
pub struct RecordArgs {
    #[arg(help = msg!("cli-script").to_string())]
    script: PathBuf,
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    #[arg(help = msg!("cli-record-output").to_string())]
    output: PathBuf,
    #[arg(long, value_parser = size, help = msg!("cli-record-size").to_string())]
    size: Option<(u16, u16)>,
    #[arg(long, value_name = "NAME", value_parser = panel, help = msg!("cli-record-panel").to_string())]
    panel: Option<Panel>,
    #[arg(long, help = msg!("cli-record-scale").to_string())]
    scale: Option<Scale>,
    #[arg(long, default_value_t = 1.0, value_parser = pace, help = msg!("cli-record-pace").to_string())]
    pace: f64,
    #[command(flatten)]
    what_if: WhatIfArgs,
    #[arg(long, value_name = "FILE", help = msg!("cli-record-font").to_string())]
    font: Option<PathBuf>,
}

fn size(text: &str) -> Result<(u16, u16), Message> {
    let parsed = text
        .split_once(['x', 'X', '×'])
        .and_then(|(columns, rows)| columns.parse().ok().zip(rows.parse().ok()));
    parsed.ok_or(msg!("cli-bad-size"))
}

fn panel(name: &str) -> Result<Panel, Message> {
    Panel::named(&name.to_lowercase()).ok_or_else(|| {
        msg!(
            "record-no-such-panel",
            panels = Vec::from_iter(Panel::ALL.iter().map(|it| it.name())).join(", ")
        )
    })
}

/// What the options ask for.
struct Order {
    format: Format,
    /// The output is a numbered set.
    pattern: Option<Pattern>,
    size: (u16, u16),
    scale: Scale,
    font: Option<OwnFont>,
}

impl Order {
    /// Refuses all that can be refused before the script is played.
    fn of(args: &RecordArgs) -> Result<Self> {
        let path = &args.output;
        if path
            .canonicalize()
            .is_ok_and(|output| args.script.canonicalize().is_ok_and(|script| script == output))
        {
            bail!(msg!("record-onto-script", path = files::shown(path)));
        }
        let (format, pattern) = (Format::from_path(path)?, Pattern::of(path)?);
        if pattern.is_some() && !matches!(format, Format::Still(_)) {
            bail!(msg!("slides-are-stills"));
        }
        if args.scale.is_some() && !format.has_pixels() {
            bail!(msg!("record-scale-needs-pixels"));
        }
        if args.font.is_some() && (!format.has_pixels() || format == Format::Still(Still::Svg)) {
            bail!(msg!("record-font-needs-pixels"));
        }
        let font = args.font.as_deref().map(OwnFont::open).transpose()?;
        let is_video = format == Format::Animation(Animation::Mp4);
        let size = args.size.unwrap_or(if let Format::Handout(_) = format {
            HANDOUT_SIZE
        } else {
            SCREEN_SIZE
        });
        // Video blurs colours over two pixels, which small text does not survive.
        let scale = args.scale.unwrap_or(if is_video { Scale::FULL_HD } else { Scale::NATURAL });
        let order = Self { format, pattern, size, scale, font };
        Grid::new(size, Scale::NATURAL)?;
        // A panel's size is not known yet, but it has at least one cell.
        order.grid(if args.panel.is_some() { (1, 1) } else { size })?;
        if order.pattern.is_none() {
            Destination::reserve(path).map_err(unwritable(path))?;
        }
        if is_video {
            check_ffmpeg()?;
        }
        Ok(order)
    }

    fn grid(&self, size: (u16, u16)) -> Result<Grid> {
        let grid = Grid::new(size, self.scale)?;
        Ok(if self.format == Format::Animation(Animation::Mp4) { grid.for_video()? } else { grid })
    }

    /// The limit that only a rehearsal can check before the rendering begins.
    fn bound(&self) -> Option<Bound> {
        match self.format {
            Format::Still(_) => self.pattern.is_some().then_some(Bound::Pictures),
            Format::Handout(_) => Some(Bound::Pictures),
            Format::Animation(format) => {
                (format == Animation::Mp4).then_some(Bound::Length(format))
            }
        }
    }

    fn appearance(&self, screen: ScreenArgs, pace: f64) -> (Options, Backdrop) {
        let is_handout = matches!(self.format, Format::Handout(_));
        // NO_COLOR is about this terminal, and must not change the bytes of a recording.
        let named = screen.theme.unwrap_or(ThemeName::Terminal);
        let chosen = ScreenArgs { theme: Some(named), ..screen }.options(Some(pace));
        let (theme, backdrop) = match chosen.look.theme {
            Theme::Terminal if is_handout => (Theme::Light, Backdrop::Light),
            Theme::Mono if is_handout => (Theme::Mono, Backdrop::Light),
            // A picture has a backdrop for its colours, whereas a cast is played on any terminal.
            Theme::Dark if self.format != Format::Animation(Animation::Cast) => {
                (Theme::Terminal, Backdrop::Dark)
            }
            theme => (theme, files::backdrop_for(theme)),
        };
        let has_motion = chosen.has_motion && matches!(self.format, Format::Animation(_));
        (
            Options {
                look: Look { theme, ..chosen.look },
                has_motion,
                is_recording: true,
                ..chosen
            },
            backdrop,
        )
    }
}

pub fn run(args: &RecordArgs, start: StartArgs, screen: ScreenArgs, limits: Limits) -> Result<()> {
    let script = args.what_if.apply(load_script(&args.script, start.scripted())?);
    let order = Order::of(args)?;
    // Stopping by ourselves lets each writer remove its unfinished files.
    let interruption = Interruption::default();
    let on_signal = interruption.clone();
    terminal::on_signal(move |_| on_signal.raise())?;
    let (options, backdrop) = order.appearance(screen, args.pace);
    let title = title(&args.script, &script);
    let outcome = Stage::new(script, options, limits, order.size, interruption.clone())
        .and_then(|stage| stage.rehearsed(order.bound(), args.panel))
        .and_then(|stage| record(stage, order, &args.output, backdrop, &title));
    // Ctrl-C reaches ffmpeg too, which is then no failure of its own.
    outcome.map_err(|error| {
        if interruption.is_raised() { msg!("record-interrupted").into() } else { error }
    })
}

fn title(path: &Path, script: &Script) -> String {
    match lessons::find(&script.name).filter(|_| !path.is_file()) {
        Some(lesson) => lesson.title.to_string(),
        None if path.as_os_str() == "-" => msg!("handout-untitled").to_string(),
        None => files::shown(path.file_stem().unwrap_or_default().as_ref()),
    }
}

fn record(stage: Stage, order: Order, path: &Path, backdrop: Backdrop, title: &str) -> Result<()> {
    let grid = order.grid(stage.size)?;
    let camera = |format: Still| Camera::new(format, grid, backdrop).with_font(order.font.clone());
    let file = match (order.format, order.pattern) {
        (Format::Animation(format), _) => {
            let interruption = stage.interruption.clone();
            let stop = Arc::new(move || interruption.is_raised());
            let recorder =
                Recorder::create(path, format, grid, backdrop, order.font.as_ref(), stop)?;
            return animate(stage, recorder, format, grid, title);
        }
        (Format::Still(format), Some(pattern)) => {
            let count = slides(stage, Slides::create(pattern.clone(), camera(format))?, grid)?;
            report(&count, &pattern);
            return Ok(());
        }
        (Format::Still(format), None) => last_frame(stage, camera(format), grid)?,
        (Format::Handout(markup), _) => {
            handout::compile(stage, Handout::new(markup, backdrop), title)?.into_bytes()
        }
    };
    Ok(Destination::write(path, &file).map_err(unwritable(path))?)
}

fn last_frame(mut stage: Stage, mut camera: Camera, grid: Grid) -> Result<Vec<u8>> {
    stage.play(msg!("record-rendering"), |_, _| Ok(()))?;
    Ok(camera.shoot(&stage.draw(grid).0)?)
}

fn slides(mut stage: Stage, mut slides: Slides, grid: Grid) -> Result<SlideCount> {
    stage.play(msg!("record-rendering"), |stage, _| {
        if stage.app.is_at_rest() {
            slides.add(&stage.draw(grid).0)?;
        }
        Ok(())
    })?;
    Ok(slides.finish()?)
}

fn report(count: &SlideCount, pattern: &Pattern) {
    let [first, last] = [1, count.written].map(|number| files::shown(&pattern.path(number)));
    let mut notes = vec![msg!("slides-written", count = count.written, first = first, last = last)];
    notes.extend((count.removed > 0).then(|| msg!("slides-removed", count = count.removed)));
    notes.extend(count.strangers.first().map(|first| {
        msg!("slides-strangers", path = files::shown(first), others = count.strangers.len() - 1)
    }));
    notes.into_iter().for_each(|note| complain(&note.into()));
}

fn animate(
    mut stage: Stage,
    mut recorder: Recorder,
    format: Animation,
    grid: Grid,
    title: &str,
) -> Result<()> {
    let script = stage.script()?;
    let mut sections = script.outline.sections.iter().peekable();
    if sections.peek().is_some() {
        // For whatever comes before the first section.
        recorder.chapter(title, 0);
    }
    let mut frames_charged = 0;
    let end_ms = stage.play(msg!("record-rendering"), |stage, now_ms| {
        while let Some(section) =
            sections.next_if(|next| next.first_beat <= stage.app.beat_under_way())
        {
            recorder.chapter(section.title.shown(), now_ms);
        }
        let frames_due = format.frames_in(now_ms);
        let frames = frames_due - std::mem::replace(&mut frames_charged, frames_due);
        stage.app.workbench.charge_script(frames * grid.natural_cells());
        let is_waiting = stage.app.next_wake_ms().is_some_and(|wake_ms| wake_ms > 0);
        if stage.is_over() || (is_waiting && stage.app.needs_frame()) {
            let (frame, caret) = stage.draw(grid);
            recorder.frame(&frame, caret.map(Into::into), now_ms)?;
        }
        Ok(stage
            .app
            .take_markers()
            .iter()
            .try_for_each(|marker| recorder.marker(marker, now_ms))?)
    })?;
    Ok(recorder.finish(end_ms + CLOSING_MS)?)
}
