//! `keyglass play`, and the files around a lesson on screen: its own, the student's answers, and
//! the list of finished lessons.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};

use super::answer_file::{AnswerFile, student_name};
use super::history::History;
use super::script_source::load_script;
use super::what_if::WhatIfArgs;
use super::{pace, problem_of};
use crate::answers::{Answer, Exercise, Header, LessonHash};
use crate::script::{Opening, Script};
use crate::ui::App;
use crate::words::msg;

/// The screen wakes this often anyway, so looking at the file leaves an idle program idle.
const LOOK_EVERY_MS: u64 = 1000;
/// An editor may empty a file before it writes it, so a change is read once it has held this long.
const SETTLING_MS: u64 = 150;

#[derive(clap::Args)]
pub struct PlayArgs {
    #[arg(long, help = msg!("cli-play-auto").to_string())]
    auto: bool,
    #[arg(long, default_value_t = 1.0, value_parser = pace, requires = "auto")]
    #[arg(help = msg!("cli-play-pace").to_string())]
    pace: f64,
    #[arg(long, value_name = "BEAT|SECTION", help = msg!("cli-play-from").to_string())]
    from: Option<String>,
    #[arg(long, value_name = "FILE", conflicts_with = "auto", help = msg!("cli-play-answers").to_string())]
    answers: Option<PathBuf>,
    #[arg(long, requires = "answers", value_parser = student_name, help = msg!("cli-play-name").to_string())]
    name: Option<String>,
    #[command(flatten)]
    what_if: WhatIfArgs,
    #[arg(help = msg!("cli-play-script").to_string())]
    script: PathBuf,
}

impl PlayArgs {
    pub fn auto_pace(&self) -> Option<f64> {
        self.auto.then_some(self.pace)
    }
}

/// A lesson that is ready to begin.
pub struct Lesson {
    script: Script,
    first_beat: Option<usize>,
    watch: Option<Watch>,
    answers: Option<AnswerFile>,
}

impl Lesson {
    pub fn load(path: &Path, opening: Opening) -> Result<Self> {
        // The stamp comes first, so that a change made during the reading is not missed.
        let watch = stamp_of(path).map(|read| Watch {
            path: path.into(),
            opening,
            read,
            seen: read,
            next_look_ms: 0,
        });
        let script = load_script(path, opening)?;
        // A log may still be growing, and would be played again and again.
        let watch = watch.filter(|_| !script.is_replay());
        Ok(Self { script, first_beat: None, watch, answers: None })
    }

    /// The answer file is made last, so that no other mistake leaves one behind.
    pub fn open(args: &PlayArgs, opening: Opening, has_terminal: bool) -> Result<Self> {
        let mut lesson = Self::load(&args.script, opening)?;
        lesson.script = args.what_if.apply(lesson.script);
        // A new text would come without the split.
        lesson.watch.take_if(|_| args.what_if.split.is_some());
        let Script { name, outline, .. } = &lesson.script;
        lesson.first_beat =
            args.from.as_deref().map(|place| outline.find(place.trim())).transpose()?;
        if !has_terminal {
            bail!(msg!("play-needs-a-terminal"));
        }
        if let Some(path) = &args.answers {
            if outline.exercises.is_empty() {
                bail!(msg!("play-nothing-to-answer", name = name));
            }
            let exercise = Exercise::of_lesson(&lesson.script);
            let header = Header { name: args.name.clone().unwrap_or_default(), exercise };
            lesson.answers = Some(AnswerFile::create(path, &header)?);
        }
        Ok(lesson)
    }
}

type Stamp = (SystemTime, u64);

fn stamp_of(path: &Path) -> Option<Stamp> {
    let about = path.metadata().ok().filter(|about| about.is_file() && path != Path::new("-"))?;
    Some((about.modified().ok()?, about.len()))
}

struct Watch {
    path: PathBuf,
    opening: Opening,
    /// The file as it was last read, and as it was last seen.
    read: Stamp,
    seen: Stamp,
    next_look_ms: u64,
}

impl Watch {
    fn has_new_text(&mut self, now_ms: u64) -> bool {
        if now_ms < self.next_look_ms {
            return false;
        }
        // Some editors take the file away for a moment.
        let stamp = stamp_of(&self.path).unwrap_or(self.read);
        let is_settled = std::mem::replace(&mut self.seen, stamp) == stamp;
        self.next_look_ms = now_ms + if is_settled { LOOK_EVERY_MS } else { SETTLING_MS };
        is_settled && std::mem::replace(&mut self.read, stamp) != stamp
    }
}

/// Does the file work for whichever lesson is on screen.
pub struct Companion {
    watch: Option<Watch>,
    /// With the one lesson whose answers it takes.
    answers: Option<(LessonHash, AnswerFile)>,
    finished_file: History,
    finished: BTreeSet<String>,
}

impl Companion {
    pub fn new(history: &History, app: &mut App) -> Self {
        let finished_file = history.finished_lessons();
        app.finished_lessons = finished_file.load().into_iter().collect();
        let finished = app.finished_lessons.clone();
        Self { watch: None, answers: None, finished_file, finished }
    }

    pub fn start(&mut self, lesson: Lesson, app: &mut App) -> Result<()> {
        let hash = lesson.script.hash;
        match lesson.first_beat {
            Some(beat) => app.start_lesson_at(lesson.script, beat)?,
            None => app.start_lesson(lesson.script)?,
        }
        self.answers = lesson.answers.map(|file| (hash, file)).or(self.answers.take());
        // Answers are to one text, so that text stays.
        let is_answered = self.answers.as_ref().is_some_and(|(answered, _)| *answered == hash);
        self.watch = lesson.watch.filter(|_| !is_answered);
        Ok(())
    }

    pub fn attend(&mut self, app: &mut App, now_ms: u64) {
        self.write_answers(app);
        if app.finished_lessons.len() > self.finished.len() {
            app.finished_lessons
                .difference(&self.finished)
                .for_each(|name| self.finished_file.add(name));
            self.finished.clone_from(&app.finished_lessons);
        }
        self.watch.take_if(|_| app.workbench.lesson_script().is_none());
        if let Some(watch) = &mut self.watch
            && watch.has_new_text(now_ms)
        {
            app.reload_lesson(load_script(&watch.path, watch.opening).map_err(problem_of));
        }
    }

    /// Only a change that is settling needs a wake-up of its own.
    pub fn wake_ms(&self, now_ms: u64) -> Option<u64> {
        let watch = self.watch.as_ref().filter(|watch| watch.seen != watch.read)?;
        Some(watch.next_look_ms.saturating_sub(now_ms))
    }

    fn write_answers(&mut self, app: &mut App) {
        let given = app.take_answers().into_iter();
        let Some((hash, file)) = &mut self.answers else { return };
        let mut answers = given
            .filter(|given| given.lesson == *hash)
            .map(|given| Answer { question: given.exercise, text: given.text });
        if let Err(error) = answers.try_for_each(|answer| file.append(&answer)) {
            self.answers = None;
            app.report(Err(msg!("answers-not-written", error = problem_of(error).message).into()));
        }
    }
}
