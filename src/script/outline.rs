//! The shape of a lesson: its beats, its sections and its exercises.
//!
//! A task's lines may be written in any order. Here they are put in the order in which they play:
//! the task, its solution, its `:then` lines and its goals. So a script that is simply run from top
//! to bottom proves that each of its tasks can be solved.

use super::teaching::{Answer, Choices, Goal, MAX_TASK_COMMANDS, Part};
use super::{Directive, Line, ScriptLine};
use crate::words::text::{clip, printable};
use crate::words::{Message, Prose, msg};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// For each beat, its index among the script's lines. People count beats from 1.
    pub beats: Vec<usize>,
    pub sections: Vec<Section>,
    pub exercises: Vec<Exercise>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub title: Prose,
    /// In the file.
    pub line: usize,
    pub first_beat: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    /// Questions and tasks are counted together, from 1.
    pub number: usize,
    /// In the file.
    pub line: usize,
    pub beat: usize,
    pub text: Prose,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Question(Question),
    Task(Task),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    pub choices: Choices,
    /// Without an `:answer`, the next reply that matters answers it.
    pub answer: Option<Answer>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Task {
    pub limit: Option<usize>,
    pub hints: Vec<ScriptLine>,
    pub solution: Vec<ScriptLine>,
    /// What happens after the student's commands, and before the goals are checked.
    pub then: Vec<ScriptLine>,
    pub goals: Vec<Goal>,
}

impl Task {
    pub fn most_commands(&self) -> usize {
        self.limit.unwrap_or(MAX_TASK_COMMANDS)
    }

    pub fn hint_texts(&self) -> impl Iterator<Item = &Prose> {
        self.hints.iter().filter_map(|hint| match &hint.line {
            Line::Directive(Directive::Teach(Part::Hint(text))) => Some(text),
            _ => None,
        })
    }
}

/// A line of the file, and what is wrong with it.
pub(super) type Fault = (usize, Message);

/// A beat is a line that the audience sees happen. The others only set the stage, or check it.
fn is_beat(line: &Line) -> bool {
    use Directive::*;
    match line {
        Line::Directive(Teach(part)) => matches!(part, Part::Task(_)),
        Line::Directive(Replay(replay)) => !replay.events().is_empty(),
        Line::Directive(directive) => !matches!(
            directive,
            View(_)
                | Slow(_)
                | Expect(..)
                | Client(_)
                | Pause
                | Resume
                | Speed(_)
                | Clear
                | Help(_)
                | Lessons
                | Language(_)
                | Scroll { .. }
        ),
        _ => true,
    }
}

/// Whether the line puts new words in the lesson's pane, which ends a question.
pub fn narrates(line: &Line) -> bool {
    use Directive::*;
    matches!(line, Line::Directive(Say(_) | Ask(_) | Teach(Part::Task(_))))
}

fn belongs_to_task(line: &ScriptLine) -> bool {
    use Part::*;
    matches!(
        line.line,
        Line::Directive(Directive::Teach(Limit(_) | Then(_) | Goal(_) | Hint(_) | Solution(_)))
    )
}

impl Outline {
    /// Takes a script's lines as they were written, and leaves them as they are played.
    pub(super) fn gather(lines: &mut [ScriptLine]) -> Result<Self, Fault> {
        let mut outline = Self::default();
        let (mut index, mut is_question_open) = (0, false);
        let mut end_of_task = 0;
        while let Some(ScriptLine { number, line, .. }) = lines.get(index) {
            let (number, beat) = (*number, outline.beats.len() + 1);
            let mut is_beat = is_beat(line);
            is_question_open &= !narrates(line);
            match line {
                Line::Directive(Directive::Ask(text)) => {
                    outline.add(number, text, Form::Question(Question::default()));
                    is_question_open = true;
                }
                Line::Directive(Directive::Teach(Part::Task(text))) => {
                    let count =
                        lines[index + 1..].iter().take_while(|it| belongs_to_task(it)).count();
                    let text = text.clone();
                    end_of_task = index + 1 + count;
                    let task = arrange_task(number, &mut lines[index + 1..end_of_task])?;
                    outline.add(number, &text, Form::Task(task));
                }
                Line::Directive(Directive::Teach(Part::Section(title))) => {
                    outline.sections.push(Section {
                        title: title.clone(),
                        line: number,
                        first_beat: beat,
                    });
                }
                Line::Directive(Directive::Teach(part @ (Part::Choices(_) | Part::Answer(_)))) => {
                    let open = outline.exercises.last_mut().filter(|_| is_question_open);
                    let Some(Exercise { form: Form::Question(question), beat: asked, .. }) = open
                    else {
                        return Err((number, msg!("teaching-needs-ask")));
                    };
                    match part {
                        Part::Answer(answer) => {
                            // With no command to wait for, showing the answer is a beat of its own.
                            (is_beat, is_question_open) = (*asked + 1 == beat, false);
                            question.answer = Some(answer.clone());
                        }
                        Part::Choices(choices) if question.choices.is_empty() => {
                            question.choices = choices.clone()
                        }
                        _ => return Err((number, msg!("teaching-choices-twice"))),
                    }
                }
                Line::Directive(Directive::Teach(_)) if index >= end_of_task => {
                    return Err((number, msg!("teaching-needs-task")));
                }
                Line::Directive(Directive::Steer(_)) => {
                    return Err((number, msg!("teaching-only-typed")));
                }
                _ => {}
            }
            outline.beats.extend(is_beat.then_some(index));
            index += 1;
        }
        match outline.sections.last().filter(|last| last.first_beat > outline.beats.len()) {
            Some(empty) => Err((empty.line, msg!("teaching-empty-section"))),
            None => Ok(outline),
        }
    }

    fn add(&mut self, line: usize, text: &Prose, form: Form) {
        let (number, beat) = (self.exercises.len() + 1, self.beats.len() + 1);
        self.exercises.push(Exercise { number, line, beat, text: text.clone(), form });
    }

    pub fn exercise(&self, number: usize) -> Option<&Exercise> {
        self.exercises.get(number.checked_sub(1)?)
    }

    /// The exercise that this beat poses.
    pub fn exercise_at(&self, beat: usize) -> Option<&Exercise> {
        let found = self.exercises.binary_search_by_key(&beat, |exercise| exercise.beat);
        self.exercises.get(found.ok()?)
    }

    /// The section that this beat is in.
    pub fn section_at(&self, beat: usize) -> Option<&Section> {
        self.sections[..self.sections.partition_point(|section| section.first_beat <= beat)].last()
    }

    /// The beat that `place` names: by its number, or by a section's title or a part of
    /// it, in any language.
    pub fn find(&self, place: &str) -> Result<usize, Message> {
        let (wanted, shown) = (place.to_lowercase(), clip(&printable(place), 40));
        if !place.is_empty() && place.bytes().all(|byte| byte.is_ascii_digit()) {
            let beat = place.parse().ok().filter(|beat| (1..=self.beats.len()).contains(beat));
            return beat.ok_or_else(|| msg!("goto-no-such-beat", beats = self.beats.len()));
        }
        let tests: [fn(&str, &str) -> bool; 3] = [
            |title, it| title == it,
            |title, it| title.starts_with(it),
            |title, it| title.contains(it),
        ];
        for test in tests {
            let passes = |title: &str| test(&title.to_lowercase(), &wanted);
            let mut found = self.sections.iter().filter(|it| it.title.versions().any(passes));
            match (found.next(), found.next()) {
                (Some(section), None) => return Ok(section.first_beat),
                (Some(first), Some(second)) => {
                    return Err(msg!(
                        "goto-two-sections",
                        place = shown,
                        first = first.first_beat,
                        second = second.first_beat
                    ));
                }
                _ => {}
            }
        }
        if wanted == "end" && !self.beats.is_empty() {
            return Ok(self.beats.len());
        }
        Err(msg!("goto-no-such-section", place = shown, sections = self.sections.len()))
    }
}

/// Sorts the lines under a `:task`, and makes plain lines of its solution and of what follows that.
fn arrange_task(task_line: usize, lines: &mut [ScriptLine]) -> Result<Task, Fault> {
    lines.sort_by_key(|line| match line.line {
        Line::Directive(Directive::Teach(Part::Solution(_))) => 1,
        Line::Directive(Directive::Teach(Part::Then(_))) => 2,
        Line::Directive(Directive::Teach(Part::Goal(_))) => 3,
        _ => 0,
    });
    let mut task = Task::default();
    for line in lines {
        let Line::Directive(Directive::Teach(part)) = line.line.clone() else { continue };
        let mut unwrap = |inner: Box<ScriptLine>| {
            *line = ScriptLine { number: line.number, ..*inner };
            line.clone()
        };
        match part {
            Part::Solution(inner) => task.solution.push(unwrap(inner)),
            Part::Then(inner) => task.then.push(unwrap(inner)),
            Part::Goal(goal) => task.goals.push(*goal),
            Part::Limit(commands) => task.limit = Some(commands),
            _ => task.hints.push(line.clone()),
        }
    }
    if task.goals.is_empty() {
        return Err((task_line, msg!("teaching-needs-goal")));
    }
    Ok(task)
}
