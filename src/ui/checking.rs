//! What is wrong with a lesson: whatever a rehearsal finds, and words that the screen cannot hold.

use super::diagram::{Area, signed};
use super::frame;
use super::layout::{Need, Places, Wishes, arrange};
use super::panels::{narration, sentence};
use crate::engine::Viewpoint;
use crate::script::Script;
use crate::script::directive::View;
use crate::script::outline::Form;
use crate::words::{Language, Message, msg, text};
use crate::workbench::{AnswerKey, Limits, Problem, hint_words};

/// The smallest screen that a lesson is written for.
const PROJECTOR: (i32, i32) = (80, 24);

/// Every fault, in the order of the file's lines.
pub fn check(script: &Script, limits: Limits) -> Vec<Problem> {
    let mut overflows: Vec<(usize, Message)> = long_hints(script).collect();
    let mut last_measured = None;
    let key = AnswerKey::rehearse(script, limits, |workbench, line| {
        if !workbench.has_just_narrated() {
            return;
        }
        let moment = workbench.moment(&Viewpoint::default());
        let Some(told) = moment.narration.filter(|told| told.verdict.is_none()) else { return };
        if last_measured.replace(told.clone()).as_ref() != Some(told) {
            let room = frame::inside(places(moment.view).narration.unwrap_or_default());
            let faults = overflow(|| narration::rows_needed(told, room.width), room);
            overflows.extend(faults.into_iter().map(|why| (line, why)));
        }
    });
    let overflows =
        overflows.into_iter().map(|(line, why)| (line, Problem::from(why).at(&script.name, line)));
    let mut faults: Vec<(usize, Problem)> = overflows.chain(key.faults().iter().cloned()).collect();
    faults.sort_by_key(|(line, _)| *line);
    faults.into_iter().map(|(_, fault)| fault).collect()
}

fn places(view: View) -> Places {
    let wishes = Wishes {
        view,
        aside: None,
        has_narration: true,
        is_stepping: false,
        need: &|_, _| Need::Enough,
    };
    arrange(Area::new(0, 0, PROJECTOR.0, PROJECTOR.1), &wishes)
}

/// Measures in every language. A fault names its language, unless all of them have it alike.
fn overflow(rows_needed: impl Fn() -> i32, room: Area) -> Vec<Message> {
    let faults = Language::ALL.map(|language| {
        let (needed, columns, rows) = (language.during(&rows_needed), room.width, room.height);
        (needed > rows).then(|| {
            msg!("check-narration-too-long", needed = needed, columns = columns, rows = rows)
        })
    });
    if faults.iter().all(|fault| *fault == faults[0]) {
        return Vec::from_iter(faults[0].clone());
    }
    let named = |(language, fault): (Language, Option<Message>)| {
        Some(msg!("check-in-language", language = language.own_name(), fault = fault?))
    };
    Language::ALL.into_iter().zip(faults).filter_map(named).collect()
}

/// A hint takes the place of the sentence, which begins one column in.
fn long_hints(script: &Script) -> impl Iterator<Item = (usize, Message)> {
    let room = Area::new(0, 0, places(View::All).sentence.width - 1, signed(sentence::ROWS));
    let tasks = script.outline.exercises.iter().filter_map(|exercise| match &exercise.form {
        Form::Task(task) => Some(task),
        Form::Question(_) => None,
    });
    tasks.flat_map(move |task| {
        (1..).zip(task.hints.iter().zip(task.hint_texts())).flat_map(
            move |(number, (line, hint))| {
                let words = hint_words(hint, number, task.hints.len());
                let rows = || signed(text::wrap(&words.to_string(), room.width as usize).len());
                overflow(rows, room).into_iter().map(|why| (line.number, why))
            },
        )
    })
}
