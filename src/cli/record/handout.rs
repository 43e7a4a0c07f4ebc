//! What goes into a handout, and where.
//!
//! The lesson is written down as it plays. But all that follows a question or a task, up to the end
//! of the next remark, shows or explains its answer, so that goes to the back. Where the lesson says
//! where the answer ends, with a solution or an `:answer`, later commands stay in their place.

use anyhow::Result;
use ratatui::buffer::Buffer;

use super::stage::Stage;
use crate::export::handout::{Block, Handout, Sheet, Voice, Written};
use crate::script::directive::View;
use crate::script::outline::{Exercise, Form, Task};
use crate::script::{Directive, Line, Script};
use crate::ui::{Figure, Labels};
use crate::words::{Message, msg};
use crate::workbench::{Kind, LogLine, LogText, Sent, Workbench, hint_words};

/// The most lines that a task leaves for writing on.
const MOST_BLANK_LINES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Lesson,
    Hints,
    /// Of the exercise with this number.
    Answer(usize),
}

/// The panels at one moment.
struct Shot {
    shown: Figure,
    veiled: Buffer,
    caption: Option<String>,
    is_step: bool,
    view: View,
}

/// A picture that a later question may want veiled.
struct Telltale {
    /// Among the blocks.
    index: usize,
    veiled: Written,
    is_step: bool,
    /// No command has run since.
    is_current: bool,
}

struct Editor {
    handout: Handout,
    blocks: Vec<(Part, Option<Written>)>,
    part: Part,
    beat: usize,
    /// The lines and the picture of the commands so far. Another command may still join them.
    lines: Vec<(Voice, String)>,
    result: Option<Shot>,
    last_shown: Option<Buffer>,
    last_veiled: Option<Buffer>,
    /// Since the last exercise or heading.
    telltales: Vec<Telltale>,
    /// The place among the blocks that waits for the open exercise's answer.
    answer_at: Option<usize>,
    /// The open exercise is over, but for a remark on it.
    is_answered: bool,
}

pub fn compile(mut stage: Stage, handout: Handout, title: &str) -> Result<String> {
    let script = stage.script()?;
    let mut editor = Editor {
        handout,
        blocks: Vec::new(),
        part: Part::Lesson,
        beat: 0,
        lines: Vec::new(),
        result: None,
        last_shown: None,
        last_veiled: None,
        telltales: Vec::new(),
        answer_at: None,
        is_answered: false,
    };
    stage.play(msg!("record-rendering"), |stage, _| {
        if stage.app.is_at_rest() { editor.see(stage, &script) } else { Ok(()) }
    })?;
    editor.finish(title)
}

fn shoot(stage: &mut Stage) -> Option<Shot> {
    let [shown, veiled] = [Labels::Shown, Labels::Veiled].map(|labels| {
        stage.charge_for_screen();
        stage.app.figure(stage.size, labels)
    });
    let moment = stage.app.workbench.moment(&Default::default());
    let (caption, is_step) =
        (stage.app.caption(), moment.past.is_some_and(|past| past.step.is_some()));
    // A step in a panel that is not being recorded has nothing to show.
    if is_step && caption.is_none() {
        return None;
    }
    Some(Shot {
        shown: shown?,
        veiled: veiled?.picture,
        caption: caption.map(|words| words.to_string()).filter(|words| !words.is_empty()),
        is_step,
        view: moment.view,
    })
}

/// Network commands are spelled out, unless they came too fast to read.
fn spoken(line: LogLine, workbench: &Workbench) -> Vec<(Voice, String)> {
    if let LogText::Burst(burst) = &line.text
        && !burst.is_folded
    {
        let exchange = |sent: Sent| {
            let shown = sent.shown();
            let voice = if sent.answer.counts.errors > 0 { Voice::Error } else { Voice::Reply };
            [
                (Voice::Command, format!("{}> {}", sent.who(), shown.spelled())),
                (voice, shown.public_gist(sent.answer.gist).told().to_string()),
            ]
        };
        let commands = workbench.capture().commands(burst.first..burst.last + 1);
        return commands.flat_map(exchange).collect();
    }
    let voice = match line.kind {
        Kind::Typed => Voice::Command,
        Kind::Reply => Voice::Reply,
        Kind::Error | Kind::Problem => Voice::Error,
        _ => Voice::Remark,
    };
    vec![(voice, line.text.to_string())]
}

impl Editor {
    fn see(&mut self, stage: &mut Stage, script: &Script) -> Result<()> {
        let (shot, beat) = (shoot(stage), stage.app.beat_under_way());
        let lines = stage.app.workbench.log.take().into_iter();
        let lines: Vec<_> = lines.flat_map(|line| spoken(line, &stage.app.workbench)).collect();
        stage.app.workbench.charge_script(lines.iter().map(|(_, line)| line.len() as u64).sum());
        let is_new_beat = std::mem::replace(&mut self.beat, beat) < beat;
        for section in
            script.outline.sections.iter().filter(|it| is_new_beat && it.first_beat == beat)
        {
            self.close_commands()?;
            (self.part, self.telltales) = (Part::Lesson, Vec::new());
            self.add(&Block::Heading(section.title.to_string()))?;
        }
        let line = is_new_beat.then(|| &script.lines[script.outline.beats[beat - 1]].line);
        let is_remark = matches!(line, Some(Line::Directive(Directive::Say(_))));
        if is_new_beat && std::mem::take(&mut self.is_answered) && !is_remark {
            self.close_commands()?;
            self.part = Part::Lesson;
        }
        let is_narrated =
            stage.app.workbench.lesson_status().is_some_and(|lesson| lesson.is_narrated);
        let has_turned =
            self.result.as_ref().zip(shot.as_ref()).is_some_and(|(old, new)| old.view != new.view);
        // A run of commands shares a picture, unless the reader would miss what it showed.
        if has_turned
            || !is_narrated
            || matches!(line, Some(Line::Directive(Directive::Wait(_) | Directive::Inspect(_))))
        {
            self.close_commands()?;
        }
        self.add_lines(lines)?;
        match (line, script.outline.exercise_at(beat).filter(|_| is_new_beat)) {
            (_, Some(exercise)) => self.pose(exercise, shot)?,
            (Some(Line::Directive(Directive::Say(text))), _) => {
                self.close_commands()?;
                self.add(&Block::Paragraph(text.to_string()))?;
                self.part = Part::Lesson;
                self.add_picture(shot.map(|shot| Shot { caption: None, ..shot }))?;
            }
            _ if shot.as_ref().is_some_and(|shot| shot.is_step) => {
                self.result = None;
                self.close_commands()?;
                self.add_picture(shot)?;
            }
            _ => self.result = shot,
        }
        self.note_answer(stage)?;
        let Part::Answer(number) = self.part else { return Ok(()) };
        let task = stage.app.workbench.lesson_status().and_then(|lesson| lesson.task);
        self.is_answered = match script.outline.exercise(number).map(|exercise| &exercise.form) {
            Some(Form::Question(question)) => question.answer.is_some() && self.answer_at.is_none(),
            _ => task.is_none_or(|task| beat >= task.last_beat),
        };
        Ok(())
    }

    fn add(&mut self, block: &Block) -> Result<usize> {
        self.blocks.push((self.part, Some(self.handout.write(block)?)));
        Ok(self.blocks.len() - 1)
    }

    fn add_lines(&mut self, lines: Vec<(Voice, String)>) -> Result<()> {
        /// More than this is written at once, so that it counts against the limit on size.
        const HELD_LINES: usize = 500;
        if !lines.is_empty() {
            self.telltales.iter_mut().for_each(|telltale| telltale.is_current = false);
        }
        self.lines.extend(lines);
        if self.lines.len() > HELD_LINES { self.write_lines() } else { Ok(()) }
    }

    fn write_lines(&mut self) -> Result<()> {
        if !self.lines.is_empty() {
            let transcript = Block::Transcript(std::mem::take(&mut self.lines));
            self.add(&transcript)?;
        }
        Ok(())
    }

    fn close_commands(&mut self) -> Result<()> {
        self.write_lines()?;
        let result = self.result.take();
        self.add_picture(result)
    }

    /// Leaves out a picture that shows nothing, or nothing new. A step always has new words.
    fn add_picture(&mut self, shot: Option<Shot>) -> Result<()> {
        let is_news = |shot: &Shot| {
            !shot.shown.is_bare && self.last_shown.as_ref() != Some(&shot.shown.picture)
        };
        let Some(Shot { shown, veiled, caption, is_step, .. }) =
            shot.filter(|shot| shot.is_step || is_news(shot))
        else {
            return Ok(());
        };
        (self.last_shown, self.last_veiled) = (Some(shown.picture.clone()), Some(veiled.clone()));
        let veiled = Block::Picture { picture: veiled, caption: caption.clone() };
        let veiled = self.handout.write(&veiled)?;
        let index = self.add(&Block::Picture { picture: shown.picture, caption })?;
        self.telltales.push(Telltale { index, veiled, is_step, is_current: true });
        Ok(())
    }

    fn pose(&mut self, exercise: &Exercise, shot: Option<Shot>) -> Result<()> {
        self.close_commands()?;
        let shot = shot.filter(|shot| !shot.shown.is_bare);
        self.veil_pictures_before(shot.as_ref());
        let (number, text) = (exercise.number, exercise.text.to_string());
        let (sheet, hints) = match &exercise.form {
            Form::Question(question) => {
                let choices: Vec<_> = question
                    .choices
                    .labelled()
                    .map(|(label, it)| (label, it.to_string()))
                    .collect();
                let title = msg!("handout-question", number = number).to_string();
                (
                    Sheet {
                        title,
                        blank_lines: choices.is_empty().into(),
                        choices,
                        ..Sheet::default()
                    },
                    Vec::new(),
                )
            }
            Form::Task(task) => (task_sheet(task, number), task.hint_texts().collect()),
        };
        let reference = Block::Reference { title: sheet.title.clone(), text: text.clone() };
        let footnote =
            if hints.is_empty() { msg!("handout-see-answer") } else { msg!("handout-see-hints") };
        // A task is no guess, so it keeps the labels that it has on the screen.
        let is_task = matches!(exercise.form, Form::Task(_));
        self.last_shown = shot.as_ref().map(|shot| shot.shown.picture.clone());
        let picture = shot.map(|shot| if is_task { shot.shown.picture } else { shot.veiled });
        self.part = Part::Lesson;
        self.add(&Block::Exercise(Sheet {
            text,
            picture,
            footnote: footnote.to_string(),
            ..sheet
        }))?;

        self.part = Part::Hints;
        for (index, hint) in hints.iter().enumerate() {
            if index == 0 {
                self.add(&reference)?;
            }
            self.add(&Block::Paragraph(hint_words(hint, index + 1, hints.len()).to_string()))?;
        }
        self.part = Part::Answer(number);
        self.add(&reference)?;
        self.answer_at =
            Some(self.add(&Block::Paragraph(msg!("handout-open-answer").to_string()))?);
        Ok(())
    }

    /// The exercise has a picture of its own, so the same one just above it goes. Where that has
    /// a label to hide, earlier pictures may have the same label.
    fn veil_pictures_before(&mut self, own: Option<&Shot>) {
        let mut telltales = std::mem::take(&mut self.telltales);
        let is_repeated = own.is_some_and(|own| self.last_veiled.as_ref() == Some(&own.veiled));
        let is_twin = |last: &mut Telltale| {
            is_repeated && !last.is_step && self.blocks[last.index].0 == Part::Lesson
        };
        if let Some(twin) = telltales.pop_if(is_twin) {
            self.blocks[twin.index].1 = None;
        }
        let hides_labels = own.is_some_and(|own| own.veiled != own.shown.picture);
        for telltale in
            telltales.into_iter().filter(|it| it.is_current || (hides_labels && !it.is_step))
        {
            self.blocks[telltale.index].1 = Some(telltale.veiled);
        }
    }

    fn note_answer(&mut self, stage: &Stage) -> Result<()> {
        let moment = stage.app.workbench.moment(&Default::default());
        let told =
            moment.narration.filter(|told| told.exercise.map(Part::Answer) == Some(self.part));
        let Some((told, verdict)) = told.and_then(|told| Some((told, told.verdict.as_ref()?)))
        else {
            return Ok(());
        };
        let Some(index) = self.answer_at.take() else { return Ok(()) };
        let words =
            match told.choices.labelled().find(|&(label, _)| Some(label) == verdict.right_choice) {
                Some((label, choice)) => {
                    msg!("handout-right-choice", label = label.to_string(), choice = choice)
                }
                None => verdict.words.clone(),
            };
        self.blocks[index].1 = Some(self.handout.write(&Block::Answer(words.to_string()))?);
        Ok(())
    }

    fn finish(mut self, title: &str) -> Result<String> {
        self.close_commands()?;
        let mut parts: [Vec<Written>; 3] = Default::default();
        for (part, block) in self.blocks {
            let [lesson, hints, answers] = &mut parts;
            let pages = match part {
                Part::Lesson => lesson,
                Part::Hints => hints,
                Part::Answer(_) => answers,
            };
            pages.extend(block);
        }
        for (pages, heading) in
            parts[1..].iter_mut().zip([msg!("handout-hints"), msg!("handout-answers")])
        {
            if !pages.is_empty() {
                pages.insert(0, self.handout.write(&Block::Appendix(heading.to_string()))?);
            }
        }
        Ok(self.handout.bind(title, parts.into_iter().flatten()))
    }
}

fn task_sheet(task: &Task, number: usize) -> Sheet {
    let limit = task.limit.map(|limit| msg!("handout-limit", commands = limit));
    let then = task.then.iter().map(|line| msg!("handout-then", line = line.text.as_str()));
    let goals = task.goals.iter().map(|goal| {
        let sign = goal.comparison.to_string();
        msg!("handout-goal", probe = goal.text.as_str(), sign = sign, wanted = goal.wanted.as_str())
    });
    Sheet {
        title: msg!("handout-task", number = number).to_string(),
        rules: limit
            .into_iter()
            .chain(then)
            .chain(goals)
            .map(|rule: Message| rule.to_string())
            .collect(),
        blank_lines: task.most_commands().min(MOST_BLANK_LINES),
        ..Sheet::default()
    }
}
