//! What has the screen in place of the visitor's own session, and the address that names it.

use serde_json::{Value, json};

use super::place::{self, Place};
use super::store::Scope;
use super::{Page, read_bytes, sheets, spell_bytes, text_of};
use crate::answers::{Exercise, Sheet};
use crate::practice::{ProblemSet, Sitting, USUAL_COUNT};
use crate::script::{Directive, Opening, Script, ScriptError, lessons, manual};
use crate::ui::event::Event;
use crate::ui::practice::Desk;
use crate::words::text::{clip, printable};
use crate::words::{Language, Message, msg};
use crate::workbench::Problem;

/// The address of a file that was dropped on this tab, and where the tab keeps that file.
const FILE: &str = "file";
const FILE_NAME: &str = "file-name";
/// The value of `section` that means the last beat.
pub const THE_END: &str = "end";
const NAME_COLUMNS: usize = 60;

/// The text of a lesson, unless it is built in.
type Source = Option<Vec<u8>>;

#[derive(Default)]
pub struct Showing {
    /// The fragment that brings this back, without its `#`.
    pub address: String,
    pub source: Source,
    pub desk: Option<Desk>,
    pub is_desk_stale: bool,
    /// The latest one, even after it has been left.
    pub exercise: Option<Exercise>,
    place: Place,
}

impl Showing {
    /// Once the visitor has chosen a language, a reload must not bring back the link's.
    pub fn forget_language(&mut self) {
        let parts = self.address.split('&').filter(|part| !part.starts_with("lang="));
        self.address = Vec::from_iter(parts).join("&");
    }
}

fn shown(name: &str) -> String {
    clip(&printable(name), NAME_COLUMNS)
}

fn at_its_line(error: ScriptError) -> Message {
    Problem::from(error.message).at(error.name, error.line).message
}

fn built_in(name: &str, otherwise: Message) -> Result<Script, Message> {
    let nearest = || manual::nearest(name, lessons::all().iter().map(|lesson| lesson.name));
    match lessons::find(name) {
        Some(lesson) => lesson.script().map_err(at_its_line),
        None => Err(nearest().map_or(otherwise, |lesson| {
            msg!("page-misspelled-lesson", name = shown(name), lesson = lesson)
        })),
    }
}

fn parse(name: &str, source: &[u8]) -> Result<Script, Message> {
    let name = shown(name);
    if Sheet::read(source).is_ok() {
        return Err(msg!("page-is-answer-file", name = name));
    }
    let script = Script::parse(&name, source, Opening::default()).map_err(at_its_line)?;
    if script.lines.is_empty() { Err(msg!("page-empty-script", name = name)) } else { Ok(script) }
}

fn number<T: std::str::FromStr>(fields: &Value, name: &str) -> Result<Option<T>, Message> {
    let read = |text: &str| text.parse().map_err(|_| msg!("page-link-not-a-number", name = name));
    fields[name].as_str().map(read).transpose()
}

impl Page {
    /// `:play`.
    pub(super) fn play(&mut self, name: &str) -> Result<(), Message> {
        let script = built_in(name, msg!("page-no-files", name = shown(name)))?;
        self.present(format!("lesson={}", script.name), script, None, None)
    }

    pub(super) fn open_file(&mut self, name: &str, source: Vec<u8>) -> Result<(), Message> {
        let (script, spelled) = (parse(name, &source)?, spell_bytes(&source));
        self.present(FILE.to_owned(), script, Some(source), None)?;
        self.store.set(Scope::Tab, FILE, Some(spelled));
        self.store.set(Scope::Tab, FILE_NAME, Some(name.to_owned()));
        Ok(())
    }

    pub(super) fn open_link(&mut self, link: &Value) -> Result<(), Message> {
        let (address, fields) = (text_of(&link["address"]), &link["fields"]);
        match fields["lang"].as_str().map(str::parse::<Language>) {
            Some(Ok(language)) => self.speak(language),
            Some(Err(why)) => self.warn(&why),
            None => {}
        }
        if let Some(topic) = fields["practice"].as_str() {
            let seed = number(fields, "seed")?.or(link["drawnSeed"].as_u64()).unwrap_or_default();
            let set = ProblemSet::new(topic, seed, number(fields, "count")?.unwrap_or(USUAL_COUNT));
            return self.practise(set?);
        }
        let Some((script, source)) = self.script_of(link)? else {
            if fields.as_object().is_some_and(|all| all.keys().any(|name| name != "lang")) {
                return Err(msg!("page-link-unknown"));
            }
            self.leave();
            return Ok(());
        };
        let (kept, lines) = place::kept(address, &self.store).unzip();
        let beat = kept.or_else(|| match fields["section"].as_str()?.trim() {
            THE_END => Some(script.outline.beats.len()),
            place => script.outline.find(place).inspect_err(|why| self.warn(why)).ok(),
        });
        self.present(address.to_owned(), script, source, beat)?;
        self.showing.place.begin_lesson(lines.unwrap_or_default());
        Ok(())
    }

    /// The lesson that a link names.
    fn script_of(&self, link: &Value) -> Result<Option<(Script, Source)>, Message> {
        let fields = &link["fields"];
        if let Some(name) = fields["lesson"].as_str() {
            return Ok(Some((built_in(name, msg!("page-no-lesson", name = shown(name)))?, None)));
        }
        let (name, spelled) = match link["script"].as_str() {
            Some(spelled) => (fields["name"].as_str().unwrap_or("link"), spelled),
            None if fields[FILE].is_string() => (self.store.get(Scope::Tab, FILE_NAME))
                .zip(self.store.get(Scope::Tab, FILE))
                .ok_or(msg!("page-file-of-another-tab"))?,
            None => return Ok(None),
        };
        let source = read_bytes(spelled);
        Ok(Some((parse(name, &source)?, Some(source))))
    }

    fn present(
        &mut self,
        address: String,
        script: Script,
        source: Source,
        beat: Option<usize>,
    ) -> Result<(), Message> {
        self.keep_answers();
        self.app.interrupt(0);
        let exercise = Exercise::of_lesson(&script);
        match beat.filter(|&beat| beat > 0) {
            Some(beat) => self.app.start_lesson_at(script, beat)?,
            None => self.app.start_lesson(script)?,
        }
        let showing = &mut self.showing;
        (showing.address, showing.source) = (address, source);
        (showing.desk, showing.exercise) = (None, Some(exercise));
        showing.place.begin_lesson(String::new());
        Ok(())
    }

    /// Goes on from the answers that the browser has kept for these problems.
    pub(super) fn practise(&mut self, set: ProblemSet) -> Result<(), Message> {
        let sitting = Sitting::resume(set, &sheets::answers_to(&set.exercise(), &self.store))?;
        self.leave();
        self.showing.address = practice_address(set);
        self.showing.desk = Some(Desk::new(sitting, self.options));
        self.showing.exercise = Some(set.exercise());
        Ok(())
    }

    pub(super) fn hand_to_desk(&mut self, event: &Event) -> Result<(), Message> {
        let Some(desk) = &mut self.showing.desk else { return Ok(()) };
        self.showing.is_desk_stale = true;
        if let Some(answer) = desk.handle(event)? {
            sheets::add(&desk.sitting.set.exercise(), &answer, &mut self.store);
        }
        if desk.has_quit() {
            let score = desk.sitting.farewell().to_string();
            self.errands.push(json!({ "type": "notice", "text": score, "isBad": false }));
            self.leave();
        }
        Ok(())
    }

    /// Returns to the visitor's own session.
    pub(super) fn leave(&mut self) {
        if self.app.workbench.lesson_script().is_some() {
            self.app.push_button(Directive::Stop, ":stop");
        }
        self.keep_answers();
        (self.showing.address, self.showing.source, self.showing.desk) = Default::default();
        self.invalidate();
    }

    pub(super) fn keep_place(&mut self) {
        let is_in_own = self.app.workbench.lesson_script().is_none() && self.showing.desk.is_none();
        // The visitor has typed `:stop`.
        if is_in_own && self.showing.place.is_kept() {
            self.leave();
        }
        self.showing.place.keep(&self.showing.address, &mut self.app, &mut self.store);
    }
}

pub fn practice_address(set: ProblemSet) -> String {
    format!("practice={}&seed={}&count={}", set.topic.name, set.seed, set.count)
}
