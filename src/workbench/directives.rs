//! Carrying out directives.

use super::budget::STEP_WORK;
use super::world::Input;
use super::{Direction, Kind, Problem, Request, Role, Side, Workbench};
use crate::script::directive::{Stride, TrafficPlan};
use crate::script::{Directive, lessons, manual, translation};
use crate::trace::Panel;
use crate::words::{Language, Message, msg};

/// More would not fit any panel, and each one is looked through for every delivery.
pub(super) const MAX_CLIENTS: usize = 100;
/// Putting a page of help together, or finding a key's place in line.
const PAGE_WORK: u64 = 200_000;

impl Workbench {
    pub(super) fn run_directive(
        &mut self,
        directive: &Directive,
        echo: &str,
    ) -> Result<Option<Request>, Problem> {
        let is_page = matches!(
            directive,
            Directive::Help(_) | Directive::Lessons | Directive::Inspect(_) | Directive::Visit(_)
        ) || matches!(directive, Directive::View(view) if view.shows_large(Panel::Keys));
        self.spend(if is_page { PAGE_WORK } else { STEP_WORK });
        match directive {
            Directive::Help(topic) => return Ok(Some(help(topic)?)),
            Directive::Lessons => {
                let lines = lessons::listing().into_iter().map(Message::verbatim).collect();
                let (title, note) = (msg!("reader-lessons"), Some(msg!("reader-lessons-note")));
                return Ok(Some(Request::Show { title, note, lines }));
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
            Directive::Inspect(key) => {
                if let Err(why) = self.inspect(key) {
                    self.log.add(Kind::Notice, why);
                }
            }
            Directive::Visit(number) => {
                if let Err(why) = self.visit_chapter(Side::First, *number) {
                    self.log.add(Kind::Notice, why);
                }
            }
            Directive::Fill(fill) => self.begin_fill(fill, echo)?,
            Directive::Wait(ms) => self.begin_wait(*ms, echo)?,
            Directive::Pause => self.session.clock.is_paused = true,
            Directive::Resume | Directive::Speed(_) if !self.clock().is_real => {
                self.log.add(Kind::Notice, msg!("clock-is-fixed"));
            }
            Directive::Resume => self.session.clock.is_paused = false,
            Directive::Speed(speed) => self.session.clock.speed = *speed,
            Directive::Step(stride) => self.travel_or_say_why(Direction::Forward, *stride),
            Directive::Back(stride) => self.travel_or_say_why(Direction::Back, *stride),
            Directive::Open(number) => {
                if let Err(why) = self.open(*number) {
                    self.log.add(Kind::Notice, why);
                }
            }
            Directive::Filter(plan) => self.set_filter(plan.as_ref(), echo),
            Directive::Present => self.return_to_present(),
            Directive::Slow(pace) => {
                self.session.viewing.slow_ms = *pace;
                self.note(directive.clone());
            }
            Directive::Undo => self.undo(echo)?,
            Directive::Branch => self.branch(echo)?,
            Directive::Say(text) => self.narrate(Role::Remark, text)?,
            Directive::Ask(text) => self.narrate(Role::Question, text)?,
            // A script has given its translations to their lines, so this one was typed.
            Directive::Translation(language, _) => {
                return Err(translation::misplaced(*language).into());
            }
            Directive::Language(Some(language)) => language.choose(),
            Directive::Language(None) => {
                let (name, languages) = (Language::current().own_name(), Language::listing());
                self.log.add(
                    Kind::Notice,
                    msg!("language-current", name = name, languages = languages),
                );
            }
            Directive::Teach(part) => self.run_part(part)?,
            // The screen steers a lesson itself, so there is none here.
            Directive::Steer(_) => return Err(msg!("lesson-none").into()),
            Directive::Expect(expectation, text) => self.check(*expectation, text)?,
            Directive::Stop => self.leave_lesson()?,
            Directive::Preset(preset) => self.perform(Input::Preset(*preset), echo)?,
            Directive::Split(Some(plan)) => self.begin_split(plan, echo)?,
            Directive::Split(None) => self.end_split(echo)?,
            Directive::Traffic(plan) => self.set_traffic(*plan, echo)?,
            Directive::Client(name) => {
                if self.world().client_names().filter(|other| other != name).count() >= MAX_CLIENTS
                {
                    return Err(msg!("clients-too-many", most = MAX_CLIENTS).into());
                }
                self.perform(Input::Client(name.clone()), echo)?;
            }
            Directive::Replay(replay) => self.begin_replay(replay, echo)?,
            Directive::Staging(order) => {
                self.world().stage.check(order)?;
                self.perform(Input::Staging(order.clone()), echo)?;
            }
            Directive::Locking(order) => {
                let name = self.world().client_name();
                self.world().sides().try_for_each(|world| world.locks.check(name, order))?;
                self.perform(Input::Locking(order.clone()), echo)?;
            }
            // It tells the reader how to read the lines after it, and the reader has seen it.
            Directive::Format(_) => {}
            Directive::Seed(_) | Directive::Start(_) => {
                return Err(msg!("opening-at-prompt").into());
            }
        }
        Ok(None)
    }

    fn travel_or_say_why(&mut self, direction: Direction, stride: Stride) {
        if let Err(why) = self.travel(direction, stride) {
            self.log.add(Kind::Notice, why);
        }
    }

    fn set_traffic(&mut self, plan: Option<TrafficPlan>, echo: &str) -> Result<(), Problem> {
        self.perform(Input::Traffic(plan), echo)?;
        let is_about_eviction = plan.is_some_and(|plan| plan.origin_ms.is_none());
        if is_about_eviction && self.engine().keyspace().settings().maxmemory == 0 {
            self.log.add(Kind::Hint, msg!("traffic-needs-maxmemory"));
        }
        Ok(())
    }

    /// Keeps a line that changes nothing, for `:save`.
    pub(super) fn note(&mut self, directive: Directive) {
        if self.setup.journal {
            self.session.history.note(directive, &self.session.world);
        }
    }
}

fn help(topic: &str) -> Result<Request, Message> {
    if topic.eq_ignore_ascii_case("keyboard") {
        return Ok(Request::KeyboardHelp);
    }
    let lines = manual::help(topic)?;
    Ok(Request::Show { title: msg!("reader-help"), note: None, lines })
}
