//! Giving both worlds each input, tick and network command. Without a split, each of these
//! functions does the work in the one world that there is.

use std::sync::Arc;

use super::{Contrast, Side, Split};
use crate::engine::{ClientId, Engine, Origin, Reply};
use crate::script::directive::Fill;
use crate::trace::{Timestamp, Tracer};
use crate::workbench::World;
use crate::workbench::world::Input;

/// One for each side.
type Tracers<'a> = [&'a Tracer; 2];

impl World {
    /// The first world has no split meanwhile, so what is done to it reaches only its own engine.
    fn with_split<T>(&mut self, work: impl FnOnce(&mut Self, &mut Split) -> T) -> Option<T> {
        let mut split = self.split.take()?;
        let result = work(self, &mut split);
        self.work += std::mem::take(&mut split.world.work);
        // Network clients hear only from the first engine.
        split.world.remote_deliveries.clear();
        self.split = Some(split);
        Some(result)
    }

    /// A command may have changed the settings, and so the names of the engines.
    #[inline]
    pub(in crate::workbench) fn refresh_contrast(&mut self) {
        let Some(split) = &mut self.split else { return };
        let settings =
            [&self.engines, &split.world.engines].map(|it| it.main().keyspace().settings());
        if !split.contrast.is_of(settings) {
            split.contrast = Arc::new(Contrast::between(settings.map(Clone::clone)));
        }
    }

    pub(in crate::workbench) fn in_second(&mut self, work: impl FnOnce(&mut Self)) {
        self.with_split(|_, split| work(&mut split.world));
    }

    pub(in crate::workbench) fn apply_to_both(&mut self, input: &Input, tracers: Tracers) {
        match input {
            _ if self.split.is_none() => self.apply(input, tracers[0]),
            // These know of the split.
            Input::Wait(_) | Input::Split(_) => self.apply(input, tracers[0]),
            Input::Fill(fill) => {
                _ = (0..fill.count).all(|number| {
                    self.forget_said();
                    self.fill_both(fill, number, tracers)
                });
                self.sort_deliveries();
            }
            _ => {
                self.with_split(|first, Split { world: second, .. }| {
                    second.random = first.random.clone();
                    if matches!(input, Input::Command(_)) {
                        second.keep_up_with(first, tracers[1]);
                    }
                    first.apply(input, tracers[0]);
                    second.apply(input, tracers[1]);
                });
                self.refresh_contrast();
            }
        }
    }

    /// A client that the first engine has answered goes on, so it stops waiting for the second.
    fn keep_up_with(&mut self, first: &Self, tracer: &Tracer) {
        let client = self.client_id();
        if !first.engines.main().is_blocked(first.client_id())
            && self.engines.main_mut().end_wait(client, tracer)
        {
            self.sort_deliveries();
        }
    }

    /// Sets one key of a fill. Returns false once every engine has refused one.
    pub(in crate::workbench) fn fill_both(
        &mut self,
        fill: &Fill,
        number: usize,
        tracers: Tracers,
    ) -> bool {
        let goes_on = self.with_split(|first, Split { world: second, refused_at, .. }| {
            if number == 0 {
                (second.random, *refused_at) = (first.random.clone(), [None; 2]);
                second.keep_up_with(first, tracers[1]);
            }
            for (side, world) in [first, second].into_iter().enumerate() {
                if refused_at[side].is_none() && !world.fill_one(fill, number, tracers[side]) {
                    refused_at[side] = Some(number);
                }
            }
            refused_at.contains(&None)
        });
        goes_on.unwrap_or_else(|| self.fill_one(fill, number, tracers[0]))
    }

    /// How many keys one side took, of a fill that got as far as `done`.
    pub(in crate::workbench) fn keys_filled(&self, side: Side, done: usize) -> usize {
        let refused_at = self.split.as_ref().and_then(|split| split.refused_at[side as usize]);
        refused_at.map_or(done, |number| number.min(done))
    }

    pub(in crate::workbench) fn tick_both(&mut self, now: Timestamp, tracers: Tracers) {
        let ticked = self.with_split(|first, Split { world: second, .. }| {
            first.traffic.iter_mut().for_each(|traffic| traffic.workload().lead());
            first.reach(now, tracers[0]);
            if let (Some(leader), Some(follower)) = (&mut first.traffic, &mut second.traffic) {
                follower.workload().follow(leader.workload());
            }
            second.reach(now, tracers[1]);
        });
        ticked.unwrap_or_else(|| self.tick(now, tracers[0]));
    }

    /// Only a world that has work at this time gets a tick, as it would alone.
    fn reach(&mut self, now: Timestamp, tracer: &Tracer) {
        match self.next_deadline().is_some_and(|deadline| deadline <= now) {
            true => self.tick(now, tracer),
            false => self.advance(now),
        }
    }

    pub(in crate::workbench) fn forget_said(&mut self) {
        self.said.clear();
        self.split.iter_mut().for_each(|split| split.world.said.clear());
    }

    pub(in crate::workbench) fn connect_both(&mut self, address: String) -> ClientId {
        let origin = || Origin::Network { address: address.clone() };
        let client = self.engines.main_mut().connect(None, origin());
        self.with_split(|_, split| {
            let alias = split.world.engines.main_mut().connect(None, origin());
            split.aliases.extend((alias != client).then_some((client, alias)));
        });
        client
    }

    pub(in crate::workbench) fn disconnect_both(&mut self, client: ClientId) {
        self.engines.main_mut().disconnect(client);
        self.with_split(|_, split| {
            let alias = split.alias_of(client);
            split.world.engines.main_mut().disconnect(alias);
            split.aliases.retain(|&(known, _)| known != client);
        });
    }

    /// Gives the second engine a network client's command, which the first is about to get.
    #[inline]
    pub(in crate::workbench) fn pass_on_command(
        &mut self,
        client: ClientId,
        args: &[&[u8]],
        run: impl FnOnce(&mut Engine, ClientId, &[&[u8]], Timestamp, &Tracer) -> Reply,
        tracer: &Tracer,
    ) -> Option<Reply> {
        self.split.as_ref()?;
        self.with_split(|first, split| {
            let alias = split.alias_of(client);
            let engine = split.world.engines.main_mut();
            engine.end_wait(alias, tracer);
            run(engine, alias, args, first.now(), tracer)
        })
    }
}

impl Split {
    fn alias_of(&self, client: ClientId) -> ClientId {
        self.aliases.iter().find(|(known, _)| *known == client).map_or(client, |&(_, alias)| alias)
    }
}
