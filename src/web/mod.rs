//! The screen in a browser. A [`Page`] takes the page's inputs as JSON, and answers with escape
//! codes for xterm.js and with what only the browser can do. `assets/web/src/protocol.ts` has the
//! shapes of both.
//!
//! | Modules | Their job |
//! |---|---|
//! | `exports`, `inputs` | Calls from JavaScript, and what each input does |
//! | `showing`, `sharing` | Opening a link, a file or a lesson; the links that Share offers |
//! | `store`, `own_work`, `place`, `sheets` | What the browser keeps: the session, the beat, and answers |
//! | `saving`, `display`, `words` | Downloads, frames, and the labels of the page's own controls |

mod display;
#[cfg(target_os = "emscripten")]
mod exports;
mod inputs;
mod own_work;
mod place;
mod saving;
mod sharing;
mod sheets;
mod showing;
mod store;
mod words;

use serde_json::{Value, json};

use self::display::Display;
use self::own_work::Keeper;
use self::showing::Showing;
use self::store::{Scope, Store};
use self::words::PageLimits;
use crate::script::Opening;
use crate::trace::Timestamp;
use crate::ui::{self, App, Effect, Look, MOVING_FRAME_MS, Options, Theme, Turns};
use crate::words::{Language, Message, msg};
use crate::workbench::{Limits, Setup, Workbench};

/// A tab has about 2 GiB in all, and a stranger's script should not warm a laptop for minutes.
const LIMITS: Limits = Limits { memory_mebibytes: 256, work_millions: 1000 };
const SETUP: Setup = Setup { limits: LIMITS, ..Setup::SCREEN };
/// The kept clock is at most this much behind.
const LONGEST_SLEEP_MS: u64 = 1000;
const HISTORY_LINES: usize = 1000;

const HISTORY: &str = "history";
const FINISHED: &str = "finished";
const LANGUAGE: &str = "language";

pub struct Page {
    app: App,
    options: Options,
    turns: Turns,
    display: Display,
    store: Store,
    keeper: Keeper,
    showing: Showing,
    /// The language of the page's own controls; `None` until they have any words.
    labelled_in: Option<Language>,
    page_limits: PageLimits,
    /// The language that the page or a link set. Any other is the visitor's own choice.
    given_language: Language,
    /// For the browser to carry out, after this turn.
    errands: Vec<Value>,
}

impl Page {
    /// The first request says how the page starts.
    pub fn new(request: &Value) -> Self {
        let start = &request["start"];
        let store = Store::new(&start["stored"]);
        let locales = start["locales"].as_array().into_iter().flatten().map(text_of);
        let kept = [Scope::Tab, Scope::Browser].map(|scope| store.get(scope, LANGUAGE));
        let known = kept.into_iter().flatten().chain(locales).find_map(Language::of_locale);
        let given_language = known.unwrap_or_default();
        given_language.choose();
        let began = Timestamp(start["nowMs"].as_i64().unwrap_or_default());
        let workbench = own_work::resume(&store).unwrap_or_else(|| {
            Workbench::new(Opening { start: began, ..Opening::default() }, SETUP)
        });
        let options = Options {
            look: Look { theme: Theme::Dark, ascii: false },
            has_motion: start["hasMotion"] == true,
            ..Options::default()
        };
        let mut app = App::new(workbench, options, store.lines(HISTORY));
        app.finished_lessons = store.lines(FINISHED).into_iter().collect();
        Self {
            keeper: Keeper::new(began),
            app,
            options,
            turns: Turns::default(),
            display: Display::default(),
            store,
            showing: Showing::default(),
            labelled_in: None,
            page_limits: PageLimits::new(&start["limits"]),
            given_language,
            errands: Vec::new(),
        }
    }

    pub fn turn(&mut self, request: &Value) -> Value {
        self.turns.begin(&mut self.app);
        for input in request["inputs"].as_array().into_iter().flatten() {
            if let Err(why) = self.take(input) {
                self.warn(&why);
            }
        }
        self.handle_events();
        self.keep();
        let frame = self.draw();
        let is_gliding = self.showing.desk.as_ref().is_some_and(|desk| desk.is_moving());
        let longest_ms = if is_gliding { MOVING_FRAME_MS } else { LONGEST_SLEEP_MS };
        let sleep_ms = match self.showing.desk {
            Some(_) => longest_ms,
            None => self.turns.end(&mut self.app, longest_ms).as_millis() as u64,
        };
        json!({
            "frame": frame,
            "sleepMs": sleep_ms,
            "state": self.state(),
            "changes": self.store.take_changes(),
            "errands": std::mem::take(&mut self.errands),
        })
    }

    fn handle_events(&mut self) {
        self.turns.receive([], &mut self.app);
        self.carry_out_effects();
        while self.turns.handle_next(&mut self.app) {
            self.carry_out_effects();
        }
    }

    fn carry_out_effects(&mut self) {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Remember(line) => self.store.add_line(HISTORY, line, HISTORY_LINES),
                Effect::Repaint => self.display.forget(),
                Effect::Write { kind, path, .. } => {
                    let outcome = self.save(kind, &path);
                    self.app.report(outcome.map_err(Into::into));
                }
                Effect::Play(name) => {
                    if let Err(why) = self.play(&name) {
                        self.app.report(Err(why.into()));
                    }
                }
            }
        }
        if self.app.has_quit() {
            self.app.stay(msg!("page-cannot-quit"));
            // A tab cannot be left, but a lesson can.
            if self.app.workbench.lesson_script().is_some() {
                self.leave();
            }
        }
    }

    /// Brings the store, and the page's labels, up to date.
    fn keep(&mut self) {
        self.keep_answers();
        self.follow_language();
        self.keep_place();
        if let Some(warning) = self.keeper.keep(&self.app, &mut self.store, self.turns.now_ms()) {
            self.app.report(Ok(warning));
        }
        if self.app.workbench.lesson_status().is_some_and(|lesson| lesson.is_over()) {
            self.app.finished_lessons.extend(self.store.lines(FINISHED));
            let names = self.app.finished_lessons.iter().map(|name| format!("{name}\n"));
            self.store.set(Scope::Browser, FINISHED, Some(names.collect()));
        }
    }

    /// For this tab only, since a link must not change what the visitor has chosen.
    fn speak(&mut self, language: Language) {
        language.choose();
        self.given_language = language;
        self.store.set(Scope::Tab, LANGUAGE, Some(language.code().to_owned()));
    }

    fn follow_language(&mut self) {
        let language = Language::current();
        if self.given_language != language {
            self.speak(language);
            self.store.set(Scope::Browser, LANGUAGE, Some(language.code().to_owned()));
            self.showing.forget_language();
        }
        if self.labelled_in.replace(language) != Some(language) {
            self.errands.push(words::labels(&self.page_limits));
            self.invalidate();
        }
    }

    fn invalidate(&mut self) {
        self.app.invalidate();
        self.showing.is_desk_stale = true;
    }

    fn draw(&mut self) -> Option<String> {
        if let Some(desk) = &mut self.showing.desk {
            let is_due = std::mem::take(&mut self.showing.is_desk_stale) || desk.is_moving();
            return is_due
                .then(|| self.display.draw(|cells| desk.draw(cells, self.turns.now_ms())));
        }
        self.turns.is_frame_due(&self.app).then(|| {
            self.app.begin_frame(self.display.size());
            self.turns.drew(&self.app);
            self.display.draw(|cells| ui::draw(&self.app, cells))
        })
    }

    /// What the page's own controls depend on.
    fn state(&self) -> Value {
        let lesson = self.app.workbench.lesson_script().map(|script| script.name.as_str());
        let (mode, title) = match (&self.showing.desk, lesson) {
            (Some(desk), _) => ("practice", desk.sitting.set.topic.name),
            (None, Some(name)) => ("lesson", name),
            (None, None) => ("session", ""),
        };
        json!({
            "mode": mode,
            "title": title,
            "address": self.showing.address,
            "hasTypedText": self.app.has_typed_text(),
            "hasAnswers": sheets::keys(&self.store).next().is_some(),
            "isMoving": self.app.is_moving(),
        })
    }

    /// Says what went wrong with a link, a file or a button, above the screen.
    fn warn(&mut self, why: &Message) {
        self.errands.push(json!({ "type": "notice", "text": why.to_string(), "isBad": true }));
    }
}

fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// JSON has no bytes, so each travels as the character with its number.
fn spell_bytes(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

fn read_bytes(spelled: &str) -> Vec<u8> {
    spelled.chars().map(|character| character as u8).collect()
}
