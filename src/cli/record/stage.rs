//! A lesson that plays by itself, with nobody watching.

use std::sync::Arc;

use anyhow::{Result, bail};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::CLOSING_MS;
use crate::cli::printer::{Interruption, progress_bar};
use crate::export::{Animation, Grid};
use crate::script::Script;
use crate::trace::Panel;
use crate::ui::{self, App, Options};
use crate::words::{Message, msg};
use crate::workbench::{Limits, Setup, Workbench};

/// What drawing one cell of a frame counts for in the script's work.
const CELL_WORK: u64 = 10;
/// The most beats and steps for slides or a handout, since each may become a picture.
const MAX_PICTURES: usize = 2000;

/// What a rehearsal checks.
#[derive(Clone, Copy)]
pub enum Bound {
    Pictures,
    Length(Animation),
}

pub struct Stage {
    pub app: App,
    /// Of the screen, or of the one panel that is recorded.
    pub size: (u16, u16),
    pub interruption: Interruption,
    options: Options,
    limits: Limits,
}

impl Stage {
    pub fn new(
        script: Script,
        options: Options,
        limits: Limits,
        size: (u16, u16),
        interruption: Interruption,
    ) -> Result<Self> {
        let workbench = Workbench::new(script.opening, Setup { limits, ..Setup::SCREEN });
        let mut app = App::new(workbench, options, Vec::new());
        app.start_lesson(script)?;
        Ok(Self { app, size, interruption, options, limits })
    }

    pub fn script(&self) -> Result<Arc<Script>> {
        Ok(Arc::clone(self.app.workbench.lesson_script().ok_or(msg!("lesson-none"))?))
    }

    /// Plays the lesson once without drawing it, if there is a bound to check or a panel to
    /// measure, and sets the stage again. The panel gets the largest size that it ever has.
    pub fn rehearsed(mut self, bound: Option<Bound>, panel: Option<Panel>) -> Result<Self> {
        if bound.is_none() && panel.is_none() {
            return Ok(self);
        }
        let (mut rests, mut largest) = (0, None);
        self.play(msg!("record-rehearsing"), |stage, now_ms| {
            let is_at_rest = stage.app.is_at_rest();
            rests += usize::from(is_at_rest && !stage.is_over());
            match bound {
                Some(Bound::Pictures) if rests > MAX_PICTURES => {
                    bail!(msg!("record-too-many-pictures", most = MAX_PICTURES))
                }
                Some(Bound::Length(format)) => format.check_length(now_ms + CLOSING_MS)?,
                _ => {}
            }
            if let Some(panel) = panel.filter(|_| is_at_rest) {
                stage.charge_for_screen();
                let sizes = [largest, stage.app.size_of_panel(panel.place(), stage.size)];
                largest = sizes.into_iter().flatten().reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
            }
            Ok(())
        })?;
        let size = match panel {
            Some(panel) => {
                largest.ok_or_else(|| msg!("record-panel-never-appears", panel = panel.name()))?
            }
            None => self.size,
        };
        // The first engine goes before the second is made, and the script is never copied.
        let script = self.script()?;
        drop(self.app);
        let mut stage = Self::new(
            Arc::unwrap_or_clone(script),
            self.options,
            self.limits,
            size,
            self.interruption,
        )?;
        stage.app.framing.panel = panel.map(Panel::place);
        Ok(stage)
    }

    /// Calls `watch`, with the time, whenever the app has moved on. Returns the playing time.
    pub fn play(
        &mut self,
        label: Message,
        mut watch: impl FnMut(&mut Self, u64) -> Result<()>,
    ) -> Result<u64> {
        let beats = self.app.workbench.lesson_status().map_or(0, |status| status.beats);
        let bar = progress_bar(&label.to_string(), beats as u64);
        let mut now_ms = 0;
        loop {
            self.app.update(now_ms);
            if let Some(failure) = self.app.take_failures().into_iter().next() {
                bail!(failure);
            }
            if self.interruption.is_raised() {
                bail!(msg!("record-interrupted"));
            }
            let is_over = self.is_over();
            watch(self, now_ms)?;
            if is_over {
                return Ok(now_ms);
            }
            // The script's next line would notice too, but a film has many steps before that.
            if self.app.is_at_rest() && self.app.workbench.is_in_past() {
                self.app.workbench.check_limits()?;
            }
            self.app.take_markers();
            bar.set_position(self.app.beat_under_way() as u64);
            // A frame may have begun a motion, which wants its next frame sooner.
            now_ms += self.app.next_wake_ms().unwrap_or(0);
        }
    }

    pub fn is_over(&self) -> bool {
        self.app.has_finished_playing() && !self.app.is_moving()
    }

    /// The present frame, and where the cursor is in it.
    pub fn draw(&mut self, grid: Grid) -> (Buffer, Option<Position>) {
        self.app.begin_frame(self.size);
        self.app.workbench.charge_script(CELL_WORK * grid.natural_cells());
        let mut frame = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        let caret = ui::draw(&self.app, &mut frame);
        (frame, caret)
    }

    /// Counts the work of laying out one screen.
    pub fn charge_for_screen(&mut self) {
        self.app
            .workbench
            .charge_script(CELL_WORK * u64::from(self.size.0) * u64::from(self.size.1));
    }
}
