//! Answers. The browser keeps a whole answer file for each exercise, with no name in it.

use serde_json::{Value, json};

use super::Page;
use super::store::{Scope, Store};
use crate::answers::{Answer, Exercise, Header, MAX_NAME_CHARACTERS, Sheet};
use crate::words::{Message, msg, ungrouped};

const PREFIX: &str = "answers-";

pub fn keys(store: &Store) -> impl Iterator<Item = &str> {
    store.keys(Scope::Browser).filter(|key| key.starts_with(PREFIX))
}

fn key_of(exercise: &Exercise) -> String {
    match exercise {
        Exercise::Practice { topic, seed, count } => format!("{PREFIX}{topic}-{seed}-{count}"),
        Exercise::Lesson { hash, .. } => format!("{PREFIX}{}", hash.0),
    }
}

fn read(store: &Store, key: &str) -> Option<Sheet> {
    Sheet::read(store.get(Scope::Browser, key)?.as_bytes()).ok()
}

pub fn answers_to(exercise: &Exercise, store: &Store) -> Vec<Answer> {
    read(store, &key_of(exercise)).map_or_else(Vec::new, |sheet| sheet.answers)
}

pub fn add(exercise: &Exercise, answer: &Answer, store: &mut Store) {
    let key = key_of(exercise);
    let header = || Header { name: String::new(), exercise: exercise.clone() }.to_string();
    let earlier = store.get(Scope::Browser, &key).map_or_else(header, str::to_owned);
    store.set(Scope::Browser, &key, Some(format!("{earlier}{answer}")));
}

fn describe(sheet: &Sheet) -> Message {
    let answers = sheet.answers.len();
    match &sheet.header.exercise {
        Exercise::Practice { topic, seed, .. } => {
            msg!("page-sheet-practice", topic = topic, seed = ungrouped(*seed), answers = answers)
        }
        Exercise::Lesson { name, .. } => msg!("page-sheet-lesson", name = name, answers = answers),
    }
}

impl Page {
    /// Call before another lesson begins, too.
    pub(super) fn keep_answers(&mut self) {
        for given in self.app.take_answers() {
            if let Some(exercise @ Exercise::Lesson { hash, .. }) = &self.showing.exercise
                && *hash == given.lesson
            {
                let answer = Answer { question: given.exercise, text: given.text };
                add(exercise, &answer, &mut self.store);
            }
        }
    }

    /// The files that could be downloaded, with that of the latest exercise first.
    pub(super) fn list_sheets(&mut self) {
        let latest = self.showing.exercise.as_ref().map(key_of);
        let mut keys = Vec::from_iter(keys(&self.store));
        keys.sort_by_key(|key| Some(*key) != latest.as_deref());
        let row = |key| {
            Some(json!({ "key": key, "label": describe(&read(&self.store, key)?).to_string() }))
        };
        let sheets: Vec<Value> = keys.into_iter().filter_map(row).collect();
        self.errands.push(json!({ "type": "sheets", "sheets": sheets }));
    }

    pub(super) fn download_sheet(&mut self, key: &str, student: &str) -> Result<(), Message> {
        if student.chars().count() > MAX_NAME_CHARACTERS {
            return Err(msg!("answers-name-too-long", most = MAX_NAME_CHARACTERS));
        }
        let Sheet { header, answers } = read(&self.store, key).ok_or(msg!("page-sheet-gone"))?;
        let (Exercise::Practice { topic: title, .. } | Exercise::Lesson { name: title, .. }) =
            &header.exercise;
        let parts = [title.trim_end_matches(".redis"), student, "answers"];
        let file_name = Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join("-");
        let mut text = Header { name: student.to_owned(), ..header }.to_string();
        text.extend(answers.iter().map(Answer::to_string));
        self.download(&format!("{file_name}.txt"), text.as_bytes());
        Ok(())
    }
}
