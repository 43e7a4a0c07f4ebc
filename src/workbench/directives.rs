//! Carrying out directives.

use super::journal::Entry;
use super::world::Input;
use super::{KeptFilm, Kind, Request, Workbench};
use crate::narration::{reply, steps};
use crate::script::directive::{Expectation, View};
use crate::script::{Directive, lessons, manual};
use crate::words::text::{clip, printable};

/// More would not fit any panel, and each one is looked through for every delivery.
const MAX_CLIENTS: usize = 100;

impl Workbench {
    pub(super) fn run_directive(
        &mut self,
        directive: &Directive,
        echo: &str,
    ) -> Result<Option<Request>, String> {
        match directive {
            Directive::Help(topic) if topic.eq_ignore_ascii_case("keyboard") => {
                return Ok(Some(Request::KeyboardHelp));
            }
            Directive::Help(topic) => {
                return Ok(Some(Request::Show {
                    title: "Help",
                    note: None,
                    lines: manual::help(topic)?.iter().map(ToString::to_string).collect(),
                }));
            }
            Directive::Lessons => {
                let (title, note) = ("Lessons", Some("start one with :play NAME"));
                return Ok(Some(Request::Show { title, note, lines: lessons::listing() }));
            }
            Directive::Scroll { panel, rows } => {
                return Ok(Some(Request::Scroll { panel: *panel, rows: *rows }));
            }
            Directive::Save(path) => return Ok(Some(Request::Save(path.clone()))),
            Directive::Snapshot(path) => return Ok(Some(Request::Snapshot(path.clone()))),
            Directive::Play(name) => return Ok(Some(Request::Play(name.clone()))),
            Directive::Quit => return Ok(Some(Request::Quit)),
            Directive::Clear => _ = self.log.take(),
            Directive::View(view) => self.set_view(*view),
            Directive::Inspect(_) => self.set_view(View::of(crate::trace::Panel::Entry)),
            Directive::Fill(fill) => self.begin_fill(fill, echo)?,
            Directive::Wait(ms) => self.begin_wait(*ms, echo)?,
            Directive::Pause => self.session.clock.is_paused = true,
            Directive::Resume | Directive::Speed(_) if !self.clock().is_real => {
                self.log.add(
                    Kind::Notice,
                    "Here the clock moves only on :wait, so that every run is the same.",
                );
            }
            Directive::Resume => self.session.clock.is_paused = false,
            Directive::Speed(speed) => self.session.clock.speed = *speed,
            Directive::Step(stride) | Directive::Back(stride) => {
                if let Err(why) = self.travel(matches!(directive, Directive::Step(_)), *stride) {
                    self.log.add(Kind::Notice, why);
                }
            }
            Directive::Present => self.return_to_present(),
            Directive::Slow(pace) => {
                self.session.slow = *pace;
                self.note(echo);
            }
            Directive::Undo => self.undo(echo),
            Directive::Branch => self.branch(echo),
            Directive::Say(text) => self.narrate(text, false),
            Directive::Ask(text) => self.narrate(text, true),
            Directive::Expect(expectation, text) => {
                self.check(*expectation, text)?;
                self.note_check(*expectation, text);
            }
            Directive::Stop => self.leave_lesson()?,
            Directive::Preset(preset) => self.perform(Input::Preset(*preset), echo),
            Directive::Traffic(plan) => {
                self.perform(Input::Traffic(*plan), echo);
                if plan.is_some() && self.engine().keyspace().settings().maxmemory == 0 {
                    self.log.add(Kind::Hint, "Nothing is evicted until you CONFIG SET maxmemory.");
                }
            }
            Directive::Client(name) => {
                if self.world().client_names().filter(|other| other != name).count() >= MAX_CLIENTS
                {
                    return Err(format!("there can be {MAX_CLIENTS} clients to type as"));
                }
                self.perform(Input::Client(name.clone()), echo);
            }
            Directive::Locking(order) => {
                self.world().locks.check(self.world().client_name(), order)?;
                self.perform(Input::Locking(order.clone()), echo);
            }
            Directive::Format(_) | Directive::Seed(_) | Directive::Start(_) => {
                return Err(
                    ":format, :seed and :start only open a script; use keyglass run, or --seed"
                        .to_owned(),
                );
            }
        }
        Ok(None)
    }

    pub fn view(&self) -> View {
        self.session.view
    }

    pub fn set_view(&mut self, view: View) {
        self.session.view = view;
        self.session.view_chosen_in_past = self.is_in_past();
        self.note(&format!(":view {view}"));
    }

    /// Keeps a line that changes nothing, for `:save`.
    pub(super) fn note(&mut self, line: &str) {
        if self.setup.journal {
            let session = &mut self.session;
            session
                .journal
                .record(session.journal.mark(&session.world), Input::Note(line.to_owned()));
        }
    }

    /// Keeps a check that held, unless it is about a tick that came with real time: a saved
    /// script films those differently.
    fn note_check(&mut self, expectation: Expectation, wanted: &str) {
        let line_ended = self.session.journal.last_change().map(Entry::ended);
        let is_of_line = |kept: &KeptFilm| Some(kept.after.now) <= line_ended;
        if expectation != Expectation::Step || self.films_that_say(wanted).any(is_of_line) {
            self.note(&format!(":{} {wanted}", expectation.directive()));
        }
    }

    /// Of the films since the last line that changed anything.
    fn films_that_say(&self, wanted: &str) -> impl Iterator<Item = &KeptFilm> {
        let newest_first = self.session.films.kept_films().rev();
        newest_first.take_while(|kept| kept.serial >= self.session.line_began).filter(move |kept| {
            let says = |event| {
                steps::caption_of(event, kept.film.after.now).sentence.is_described_by(wanted)
            };
            kept.summary.is_described_by(wanted) || kept.film.trace.events().any(says)
        })
    }

    fn check(&self, expectation: Expectation, wanted: &str) -> Result<(), String> {
        let shown = printable(wanted);
        if expectation == Expectation::Step {
            return if self.films_that_say(wanted).next().is_some() {
                Ok(())
            } else {
                Err(format!("expected a step that says '{shown}', and none does"))
            };
        }
        let Some(lines) = self.session.last_replies.get(self.world().client_name()) else {
            return Err(format!("expected {shown}, but there is no reply to check"));
        };
        let holds = match expectation {
            Expectation::Reply => reply::is_described_by(lines, wanted),
            _ => lines.join(" ").contains(wanted),
        };
        if holds {
            Ok(())
        } else {
            Err(format!("expected {shown}, but the reply was {}", clip(&lines.join(" "), 400)))
        }
    }
}
