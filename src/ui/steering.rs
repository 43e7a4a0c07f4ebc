//! Moving about in a lesson: `:goto`, a task's directives, and keeping one's place in a new text.

use super::app::{App, Reader};
use super::picker::Picker;
use crate::script::Script;
use crate::script::split::SplitPlan;
use crate::script::teaching::Steer;
use crate::words::{Message, msg};
use crate::workbench::Problem;

/// If the beat on screen was rewritten, this many before it are looked for in its place.
const NEARBY_BEATS: usize = 5;

impl App {
    pub(super) fn steer(&mut self, steer: &Steer) -> Result<(), Message> {
        let status = self.workbench.lesson_status().ok_or(msg!("lesson-none"))?;
        let outline = &self.workbench.lesson_script().ok_or(msg!("lesson-none"))?.outline;
        match steer {
            Steer::Goto(place) if !place.is_empty() => self.go_to_beat(outline.find(place)?),
            Steer::Goto(_) if outline.sections.is_empty() => {
                return Err(msg!("goto-no-sections", beats = status.beats));
            }
            Steer::Goto(_) => {
                self.read(Reader::Picker(Picker::of_sections(outline, status.beats_done)))
            }
            Steer::Hint => {
                self.workbench.give_hint()?;
                self.workbench.return_to_present();
            }
            Steer::Retry => self.workbench.retry()?,
            Steer::Solution if status.task.is_none() => return Err(msg!("task-none")),
            Steer::Solution => {
                self.workbench.return_to_present();
                self.workbench.leave_task();
                self.continue_lesson();
            }
        }
        Ok(())
    }

    /// In a capture, `:split` asks what would have happened. So the capture is played again up to
    /// the beat on screen, beside the second engine. False if no capture is playing.
    pub(super) fn play_again_under(&mut self, plan: &Option<SplitPlan>) -> bool {
        let script = self.workbench.lesson_script().filter(|script| script.is_replay());
        let Some((script, beat)) = script.zip(self.current_beat()) else { return false };
        self.start_lesson_at(Script::clone(script).under(plan.clone()), beat).is_ok()
    }

    /// Goes on in a new text of the lesson that is playing, or says why it cannot.
    pub fn reload_lesson(&mut self, loaded: Result<Script, Problem>) {
        let Some((old, beat)) = self.workbench.lesson_script().zip(self.current_beat()) else {
            return;
        };
        let outcome = match loaded {
            Ok(new) => {
                let beat = same_place(old, beat, &new);
                self.start_lesson_at(new, beat).map_err(Problem::from)
            }
            Err(problem) => Err(problem),
        };
        self.flash = Some(match outcome {
            Ok(()) => msg!("lesson-reloaded"),
            Err(problem) => {
                let words = msg!("lesson-not-reloaded", error = problem.message.clone());
                self.workbench.log.add_problem(problem);
                words
            }
        });
        self.invalidate();
    }
}

/// The beat of `new` that stands where `beat` stood in `old`.
fn same_place(old: &Script, beat: usize, new: &Script) -> usize {
    fn texts(script: &Script) -> Vec<&str> {
        script.outline.beats.iter().map(|&index| script.lines[index].text.as_str()).collect()
    }
    let (old, new) = (texts(old), texts(new));
    let same_start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let same_end =
        old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let beats_after = old.len().saturating_sub(beat);
    if beat <= same_start {
        return beat.max(1);
    }
    if beats_after < same_end {
        return new.len() - beats_after;
    }
    // It is inside what was edited: look for it, or for the nearest beat before it that is still there.
    let found = (same_start + 1..=beat).rev().take(NEARBY_BEATS).find_map(|earlier| {
        let alike =
            (same_start + 1..=new.len()).filter(|&it| Some(&new[it - 1]) == old.get(earlier - 1));
        Some(alike.min_by_key(|it| it.abs_diff(earlier))? + beat - earlier)
    });
    found.unwrap_or(beat).min(new.len()).max(1)
}
