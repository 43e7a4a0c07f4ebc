//! Which panels are large, and the key that `:inspect` has open.

use super::films::Lens;
use super::{Kind, Medium, Side, Workbench, World, entry_text};
use crate::script::Directive;
use crate::script::directive::View;
use crate::structures::bytes::Bytes;
use crate::trace::entry::EntryWindow;
use crate::trace::{Label, Panel};
use crate::words::{Message, msg};

#[derive(Clone, Default)]
pub(super) struct Viewing {
    /// What `:view` chose. An inspection covers it for a while.
    chosen: View,
    inspected: Option<(usize, Bytes)>,
    /// It changed after a lesson's last beat, so it outranks the views of the lesson's films.
    pub is_newly_chosen: bool,
    /// Milliseconds per step while `:slow` is on.
    pub slow_ms: Option<i64>,
}

impl Viewing {
    pub fn view(&self) -> View {
        if self.inspected.is_some() { View::of(Panel::Entry) } else { self.chosen }
    }

    pub fn entry_in(&self, world: &World) -> Option<EntryWindow> {
        let (database, key) = self.inspected.as_ref()?;
        Some(world.engines.main().inspect(*database, key))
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
        (viewing.chosen, viewing.inspected, viewing.is_newly_chosen) = (view, None, true);
        if !self.shows_sockets() {
            self.sockets = Default::default();
        }
        self.note(Directive::View(view));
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
        self.open_entry(database, Bytes::new(key));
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
            .or_else(|| label.parts().1.is_none().then(|| (database, Bytes::new(label.parts().0))))
            .ok_or_else(|| msg!("inspect-gone", key = label))?;
        self.open_entry(database, key);
        Ok(())
    }

    fn open_entry(&mut self, database: usize, key: Bytes) {
        if !self.is_in_past() && database == self.world().database() {
            self.note(Directive::Inspect(key.clone()));
        }
        if self.setup.medium == Medium::Screen {
            let viewing = &mut self.session.viewing;
            (viewing.inspected, viewing.is_newly_chosen) = (Some((database, key)), true);
        } else if let Some(world) = self.world_on_show() {
            let facts = Side::BOTH.map(|side| {
                entry_text::facts(
                    &world.side(side).engines.main().inspect(database, &key),
                    world.now(),
                )
            });
            let contrast = world.contrast().cloned();
            self.log.add_each(contrast.as_deref(), |log, side| {
                facts[side as usize].iter().for_each(|fact| log.add(Kind::Step, fact.clone()));
            });
        }
    }

    /// Returns to the view from before `:inspect`. Returns whether a key was open.
    pub fn close_inspection(&mut self) -> bool {
        let was_open = self.session.viewing.inspected.is_some();
        if was_open {
            self.set_view(self.session.viewing.chosen);
        }
        was_open
    }

    /// The same, where the line that closes it is kept for `:save` anyway.
    pub(super) fn end_inspection(&mut self) {
        self.session.viewing.inspected = None;
    }

    /// Keeps an open inspection true to the film on show, or closes it.
    pub(super) fn follow_with_inspection(&mut self) -> Result<(), Message> {
        let is_shown =
            matches!(self.lens(), Lens::Chosen(_)) && self.session.viewing.inspected.is_some();
        if !is_shown {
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
