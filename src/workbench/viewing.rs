//! Which panels are large, and the key that `:inspect` has open.

use std::ops::Range;

use super::films::Lens;
use super::story::OpenKey;
use super::{Kind, Medium, Moment, Side, Workbench, World, entry_text, prefixes};
use crate::engine::Viewpoint;
use crate::narration;
use crate::script::Directive;
use crate::script::directive::View;
use crate::structures::bytes::Bytes;
use crate::trace::story::Occasion;
use crate::trace::{Label, Panel, Scene, Slot, Trace, Window};
use crate::words::{Message, msg};

#[derive(Clone, Default)]
pub(super) struct Viewing {
    /// What `:view` chose. An inspection covers it for a while.
    chosen: View,
    pub open_key: Option<OpenKey>,
    /// The open key has the screen. Without panels it is open only for `:moment`.
    is_inspecting: bool,
    /// It changed after a lesson's last beat, so it outranks the views of the lesson's films.
    pub is_newly_chosen: bool,
    /// The serials of the latest `:wait`'s films.
    pub wait_films: Range<u64>,
    /// Milliseconds per step while `:slow` is on.
    pub slow_ms: Option<i64>,
}

impl Viewing {
    pub fn view(&self) -> View {
        if self.is_inspecting { View::of(Panel::Entry) } else { self.chosen }
    }
}

/// The world as one of the films left it, rebuilt by a replay.
pub(super) struct Revisit {
    film: u64,
    world: World,
}

impl Workbench {
    pub fn view(&self) -> View {
        self.session.viewing.view()
    }

    pub fn slow_pace_ms(&self) -> Option<i64> {
        self.session.viewing.slow_ms
    }

    pub fn set_view(&mut self, view: View) {
        let viewing = &mut self.session.viewing;
        (viewing.chosen, viewing.is_newly_chosen) = (view, true);
        self.end_inspection();
        if !self.shows_sockets() {
            self.sockets = Default::default();
        }
        self.note(Directive::View(view));
        if view.shows_large(Panel::Keys)
            && self.revisit().is_ok()
            && self.setup.medium == Medium::Text
        {
            self.print_each(|bench, side, world| {
                let (keyspace, until) = (world.engines.main().keyspace(), bench.occasion_on_show());
                narration::prefixes::lines(&prefixes::window(
                    keyspace,
                    bench.ledger(side),
                    until,
                    0,
                ))
            });
        }
    }

    /// If the moment is a tick of a `:wait`: what that wait's earlier ticks did, oldest first.
    pub fn earlier_ticks(&self, moment: &Moment) -> Vec<&Trace> {
        let wait = &self.session.viewing.wait_films;
        let Some(own) = moment.kept.filter(|kept| wait.contains(&kept.serial)) else {
            return Vec::new();
        };
        let earlier = self.working_films().skip_while(|kept| kept.serial >= own.serial);
        let earlier = earlier.take_while(|kept| wait.contains(&kept.serial));
        let mut traces: Vec<_> =
            earlier.filter_map(|kept| Some(&kept.side(moment.side)?.film.trace)).collect();
        traces.reverse();
        traces
    }

    pub(super) fn lens(&self) -> Lens {
        match self.lesson.is_some() && !self.session.viewing.is_newly_chosen {
            true => Lens::AsFilmed,
            false => Lens::Chosen(self.view()),
        }
    }

    /// Shows a key of the current client's database in every structure that holds it. In the past,
    /// it is shown as the command on screen left it.
    pub fn inspect(&mut self, key: &[u8]) -> Result<(), Message> {
        self.revisit()?;
        let database = self.world_on_show().map_or(0, World::database);
        let (database, key) =
            self.key_meant_by(database, key).unwrap_or((database, Bytes::new(key)));
        self.open_entry(database, key);
        Ok(())
    }

    /// The same, for a key that is drawn in a panel. A long key's label lacks its middle, so that
    /// key is searched for.
    pub fn inspect_drawn(&mut self, label: &Label) -> Result<(), Message> {
        self.revisit()?;
        let database = self.moment(&Default::default()).scene.database;
        let (database, key) = self
            .world_on_show()
            .and_then(|world| world.sides().find_map(|own| own.find_key(database, label)))
            .or_else(|| {
                let (database, key) =
                    self.keys_lately_read().find(|(_, key)| Label::new(key) == *label)?;
                Some((database, Bytes::new(key)))
            })
            .or_else(|| label.parts().1.is_none().then(|| (database, Bytes::new(label.parts().0))))
            .ok_or_else(|| msg!("inspect-gone", key = label))?;
        self.open_entry(database, key);
        Ok(())
    }

    fn open_entry(&mut self, database: usize, key: Bytes) {
        if !self.is_in_past() && database == self.world().database() {
            self.note(Directive::Inspect(key.clone()));
        }
        let open = OpenKey::new(database, key);
        if self.setup.medium == Medium::Text {
            self.print_each(|bench, side, world| {
                let entry = bench.entry_on_show(&open, side);
                entry.map_or_else(Vec::new, |entry| entry_text::facts(&entry, world.now()))
            });
        }
        self.spend(open.work());
        let (viewing, is_screen) = (&mut self.session.viewing, self.setup.medium == Medium::Screen);
        (viewing.open_key, viewing.is_inspecting) = (Some(open), is_screen);
        viewing.is_newly_chosen |= is_screen;
    }

    /// Logs what a panel would show of each side's world.
    fn print_each(&mut self, lines_of: impl Fn(&Self, Side, &World) -> Vec<Message>) {
        let Some(world) = self.world_on_show() else { return };
        let (contrast, has_second) = (world.contrast().cloned(), world.split.is_some());
        let lines = Side::BOTH.map(|side| match side == Side::First || has_second {
            true => lines_of(self, side, world.side(side)),
            false => Vec::new(),
        });
        self.log.add_each(contrast.as_deref(), |log, side| {
            lines[side as usize].iter().for_each(|line| log.add(Kind::Step, line.clone()));
        });
    }

    /// Adds the windows that are made only while their panels are open. `world` is that side's,
    /// and `until` is its time if it is a copy of the past.
    pub(super) fn show_on_demand(
        &self,
        scene: &mut Scene,
        (side, world): (Side, &World),
        until: Option<Occasion>,
        viewpoint: &Viewpoint,
    ) {
        let ledger = self.ledger(side);
        if self.setup.medium == Medium::Text {
            return;
        }
        if let Some(open) = &self.session.viewing.open_key {
            scene.show(Window::from(open.window(side, world, ledger, until)));
        } else if self.view().shows_large(Panel::Keys) {
            let (keyspace, scrolled) =
                (world.engines.main().keyspace(), viewpoint.rows_scrolled(Slot::Keys));
            scene.show(Window::from(prefixes::window(keyspace, ledger, until, scrolled)));
        }
    }

    /// Returns to the view from before `:inspect`. Returns whether a key was open.
    pub fn close_inspection(&mut self) -> bool {
        let was_open = self.session.viewing.is_inspecting;
        if was_open {
            self.set_view(self.session.viewing.chosen);
        }
        was_open
    }

    /// Closes the key, and the Keys panel, in which no step can be seen.
    pub(super) fn make_way_for_steps(&mut self) {
        let chosen = self.session.viewing.chosen;
        self.set_view(if chosen.shows_large(Panel::Keys) { View::All } else { chosen });
    }

    /// Closes the key, where the line that closes it is kept for `:save` anyway.
    pub(super) fn end_inspection(&mut self) {
        let viewing = &mut self.session.viewing;
        (viewing.open_key, viewing.is_inspecting) = (None, false);
    }

    /// Keeps an open inspection true to the film on show, or closes it.
    pub(super) fn follow_with_inspection(&mut self) -> Result<(), Message> {
        let needs_world =
            self.session.viewing.is_inspecting || self.view().shows_large(Panel::Keys);
        if !(needs_world && matches!(self.lens(), Lens::Chosen(_))) {
            return Ok(());
        }
        self.revisit().inspect_err(|_| _ = self.close_inspection())
    }

    /// The whole world at the end of the film on show. A film has only its windows, so in the past
    /// this is `None` until [`Self::revisit`].
    pub(super) fn world_on_show(&self) -> Option<&World> {
        let Some(place) = self.place() else { return Some(self.world()) };
        let is_unchanged = self.flood.version_filmed == Some(self.world().version());
        if place.later_films == 0 && is_unchanged && place.kept.after == self.mark() {
            return Some(self.world());
        }
        self.revisit
            .as_ref()
            .filter(|revisit| revisit.film == place.kept.serial)
            .map(|revisit| &revisit.world)
    }

    /// Replays to the end of the film on show, so that all of its world can be looked at.
    pub fn revisit(&mut self) -> Result<(), Message> {
        let wanted = self.place().map(|place| (place.kept.serial, place.kept.after));
        let Some((film, mark)) = wanted.filter(|_| self.world_on_show().is_none()) else {
            return Ok(());
        };
        self.revisit = None;
        let world = self.world_at(mark).map_err(|why| msg!("revisit-refused", why = why))?;
        self.revisit = Some(Revisit { film, world });
        Ok(())
    }
}
