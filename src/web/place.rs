//! A tab's place in a lesson, kept for a reload: the beat, and then any lines typed after its end.
//!
//! Those lines matter because a shared session opens at its end, and its visitor goes on from there.

use super::store::{Scope, Store};
use crate::script::LessonHash;
use crate::ui::App;
use crate::ui::event::Event;

#[derive(Default)]
pub struct Place {
    /// Where it is kept, while a lesson has the screen.
    key: Option<String>,
    /// How many of the session's inputs are the lesson's own, once it has ended.
    lesson_inputs: Option<usize>,
    /// Kept lines that wait for the lesson to reach its end again.
    owed_lines: String,
}

/// One tab may hold several frames, each with a link of its own.
fn key_of(address: &str) -> String {
    format!("place-{}", LessonHash::of(address.as_bytes()).0)
}

/// The beat, and the lines.
pub fn kept(address: &str, store: &Store) -> Option<(usize, String)> {
    let (beat, lines) = store.get(Scope::Tab, &key_of(address))?.split_once('\n')?;
    Some((beat.parse().ok()?, lines.to_owned()))
}

impl Place {
    pub fn is_kept(&self) -> bool {
        self.key.is_some()
    }

    pub fn begin_lesson(&mut self, owed_lines: String) {
        (self.lesson_inputs, self.owed_lines) = (None, owed_lines);
    }

    pub fn keep(&mut self, address: &str, app: &mut App, store: &mut Store) {
        let beat = app.current_beat();
        let key = beat.map(|_| key_of(address));
        let earlier = std::mem::replace(&mut self.key, key.clone());
        if let Some(earlier) = earlier.filter(|earlier| Some(earlier) != key.as_ref()) {
            store.set(Scope::Tab, &earlier, None);
        }
        if let Some((key, beat)) = key.zip(beat)
            && let Some(lines) = self.later_lines(app)
        {
            store.set(Scope::Tab, &key, Some(format!("{beat}\n{lines}")));
        }
    }

    /// `None` while it is too early to tell.
    fn later_lines(&mut self, app: &mut App) -> Option<String> {
        let status = app.workbench.lesson_status()?;
        if !status.is_over() || status.task.is_some() {
            self.lesson_inputs = None;
            return Some(self.owed_lines.clone());
        }
        if app.is_busy() || !app.has_finished_playing() {
            return None;
        }
        let work = app.workbench.work_on_screen();
        let first = *self.lesson_inputs.get_or_insert_with(|| work.inputs_from(0).count());
        if !self.owed_lines.is_empty() {
            app.handle(&Event::Paste(std::mem::take(&mut self.owed_lines)));
            return None;
        }
        // A lesson's clock moves only on `:wait`, so the times are of no use.
        let untimed = |(_, input): (u64, String)| Some(input.split_once(' ')?.1.to_owned());
        work.inputs_from(first).map(untimed).collect()
    }
}
