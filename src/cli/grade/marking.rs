//! Marking one answer file, by doing its exercise again with its answers.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::answers::{Answer, Exercise, LessonHash, Sheet};
use crate::practice::{Key, ProblemSet, Standing, standing};
use crate::script::{Opening, Script, lessons};
use crate::words::{Message, msg, text};
use crate::workbench::{AnswerKey, Limits, Problem};

pub struct Marks {
    /// As it is shown in the row.
    pub exercise: String,
    /// A topic or a lesson, whatever its seed.
    pub subject: String,
    pub questions: Vec<Mark>,
}

pub struct Mark {
    /// A lesson's question, or the name of a kind of problem.
    pub title: String,
    pub is_right: bool,
}

/// A problem without its films.
struct Rubric {
    title: String,
    keys: Vec<Key>,
}

struct Lesson {
    script: Script,
    /// Its answers, as of the last time that it was played. A class opens a lesson in one way, so
    /// it is played once.
    played: Option<(Opening, Result<AnswerKey, Problem>)>,
}

pub struct Marker {
    /// Those that the teacher gave, and then the built-in ones.
    lessons: Vec<Lesson>,
    lessons_given: usize,
    limits: Limits,
    /// By topic, seed and number. A class that shares a seed needs each problem only once.
    rubrics: HashMap<(&'static str, u64, usize), Rubric>,
}

impl Marker {
    pub fn new(given: Vec<Script>, limits: Limits) -> Self {
        let lessons_given = given.len();
        let built_in = lessons::all().into_iter().filter_map(|lesson| lesson.script().ok());
        let lessons =
            given.into_iter().chain(built_in).map(|script| Lesson { script, played: None });
        Self { lessons: lessons.collect(), lessons_given, limits, rubrics: HashMap::new() }
    }

    pub fn mark(&mut self, Sheet { header, answers }: &Sheet) -> Result<Marks, Message> {
        let marks = match &header.exercise {
            Exercise::Practice { topic, seed, count } => {
                self.mark_practice(ProblemSet::new(topic, *seed, *count)?, answers)?
            }
            Exercise::Lesson { name, hash, preset, seed } => {
                let limits = self.limits;
                let lesson = self.find_lesson(name, *hash)?;
                let opening = Opening { preset: *preset, seed: *seed, ..lesson.script.opening };
                lesson.mark(opening, answers, limits)?
            }
        };
        let count = marks.questions.len();
        match answers.iter().find(|answer| answer.question > count) {
            Some(stray) => {
                Err(msg!("grade-no-such-question", number = stray.question, count = count))
            }
            None => Ok(marks),
        }
    }

    fn mark_practice(&mut self, set: ProblemSet, answers: &[Answer]) -> Result<Marks, Message> {
        let mut questions = Vec::new();
        for number in 1..=set.count {
            let rubric = match self.rubrics.entry((set.topic.name, set.seed, number)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => {
                    let problem = set.problem(number)?;
                    let keys = problem.turns.into_iter().map(|turn| turn.key).collect();
                    place.insert(Rubric { title: problem.title.to_string(), keys })
                }
            };
            let own = answers.iter().filter(|answer| answer.question == number);
            let is_right =
                standing(&rubric.keys, own.map(|answer| &*answer.text)) == Standing::Solved;
            questions.push(Mark { title: rubric.title.clone(), is_right });
        }
        let subject = set.topic.name.to_owned();
        Ok(Marks { exercise: format!("{subject} --seed {}", set.seed), subject, questions })
    }

    /// The file's own name for its lesson is only a hint for the message. It is never opened.
    fn find_lesson(&mut self, name: &str, hash: LessonHash) -> Result<&mut Lesson, Message> {
        let shown = text::squeeze(&text::printable(name), 40);
        let cause = match lessons::find(name) {
            Some(_) => msg!("grade-other-release", lesson = shown),
            None if self.lessons_given == 0 => msg!("grade-needs-lesson", lesson = shown),
            None => msg!("grade-other-lesson", lesson = shown),
        };
        self.lessons.iter_mut().find(|lesson| lesson.script.hash == hash).ok_or(cause)
    }
}

impl Lesson {
    fn mark(
        &mut self,
        opening: Opening,
        answers: &[Answer],
        limits: Limits,
    ) -> Result<Marks, Message> {
        let script = &self.script;
        self.played.take_if(|(played_with, _)| *played_with != opening);
        let (_, key) = self.played.get_or_insert_with(|| {
            (opening, AnswerKey::of(&Script { opening, ..script.clone() }, limits))
        });
        let key = key.as_mut().map_err(|problem| problem.message.clone())?;
        let attempts =
            Vec::from_iter(answers.iter().map(|answer| (answer.question, &*answer.text)));
        let marks = script.outline.exercises.iter().zip(key.mark(&attempts));
        let questions = marks.map(|(own, is_right)| Mark { title: own.text.to_string(), is_right });
        let mut exercise = script.name.clone();
        if opening.preset != script.opening.preset {
            exercise += &format!(" --preset {}", opening.preset.name());
        }
        if opening.seed != script.opening.seed {
            exercise += &format!(" --seed {}", opening.seed);
        }
        Ok(Marks { exercise, subject: script.name.clone(), questions: questions.collect() })
    }
}
