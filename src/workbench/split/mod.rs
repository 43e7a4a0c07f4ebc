//! `:split`: a second engine that differs in its settings, and gets all that the first gets.
//!
//! The second engine lives in a [`World`] of its own, inside the first one. So it has its own
//! clients, traffic and locks, and nothing that works in one world needs to know of the other.
//!
//! | Module | Its job |
//! |---|---|
//! | `feeding` | Giving both worlds each input and tick |
//! | `contrast` | What differs, as names and as panels |
//! | `logging` | Saying once what both said, and twice what they said differently |
//! | `parting` | Two films of one command, and where they part |

mod contrast;
mod feeding;
mod logging;
mod parting;

use std::sync::Arc;

pub use self::contrast::Contrast;
pub(super) use self::logging::RunningCounts;
pub(super) use self::parting::{SecondOutcome, SplitFilm};
use super::outcome::Watching;
use super::world::Input;
use super::{Kind, Problem, Workbench, World};
use crate::engine::ClientId;
use crate::script::split::SplitPlan;
use crate::trace::Tracer;
use crate::words::text::printable;
use crate::words::{Message, msg};

/// Copying more, and switching its mechanisms, would hold the prompt up for seconds.
const COPY_BYTES: usize = 256 << 20;
/// Copying takes about one unit of work for this many bytes.
const BYTES_PER_WORK: usize = 16;
/// A new mechanism may have to take in every key.
const WORK_PER_KEY: u64 = 50;

/// One of the two engines. Without a split there is only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Split {
    pub world: World,
    contrast: Arc<Contrast>,
    /// For each side, the key of the latest fill that it refused. It gets no more of that fill.
    refused_at: [Option<usize>; 2],
    /// The network clients to which the second engine gave another id than the first did.
    aliases: Vec<(ClientId, ClientId)>,
}

impl World {
    /// What differs between the engines, during a split.
    pub fn contrast(&self) -> Option<&Arc<Contrast>> {
        Some(&self.split.as_ref()?.contrast)
    }

    /// Without a split, both sides are this world.
    pub fn side(&self, side: Side) -> &Self {
        self.split.as_ref().filter(|_| side == Side::Second).map_or(self, |split| &split.world)
    }

    pub(super) fn side_mut(&mut self, side: Side) -> &mut Self {
        match (side, self) {
            (Side::Second, Self { split: Some(split), .. }) => &mut split.world,
            (_, world) => world,
        }
    }

    /// This world, and the second one if there is a split.
    pub(super) fn sides(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.split.as_ref().map(|split| &split.world))
    }

    /// Changes whenever a keyspace does.
    pub(super) fn version(&self) -> u64 {
        self.sides()
            .map(|world| world.engines.main().keyspace().version())
            .fold(0, u64::wrapping_add)
    }

    /// A copy of the first engine's world, with the plan's settings. This world stays as it is.
    fn copy_for(&mut self, plan: &SplitPlan, tracer: &Tracer) -> Result<Box<Split>, Message> {
        let first = self.engines.main().keyspace().settings().clone();
        let second = plan.applied_to(&first);
        if second == first && !plan.is_held {
            return Err(msg!("split-no-difference"));
        }
        let earlier = self.split.take();
        let mut world = self.clone();
        self.split = earlier;
        world.copy_ledgers_of(self);
        world.fork_ledger();
        world.engines.main_mut().take_allowance();
        world.engines.main_mut().reconfigure(second.clone(), tracer).map_err(|error| {
            msg!("split-refused-by-engine", error = printable(error.0.as_bytes()))
        })?;
        world.engines.main_mut().hold_settings(plan.held_settings());
        world.sort_deliveries();
        world.work = 0;
        let contrast = Arc::new(Contrast::between([first, second]));
        Ok(Box::new(Split { world, contrast, refused_at: [None; 2], aliases: Vec::new() }))
    }

    /// Repeats a `:split` that was carried out before.
    pub(super) fn split_again(&mut self, plan: Option<&SplitPlan>) {
        self.split = plan.and_then(|plan| self.copy_for(plan, &Tracer::off()).ok());
    }
}

impl Workbench {
    /// Any earlier second engine is replaced, but only once the new one is sure to exist.
    pub(super) fn begin_split(&mut self, plan: &SplitPlan, echo: &str) -> Result<(), Problem> {
        let world = self.world();
        let bytes = world.own_bytes();
        // The copy may be copied once more, to try whether it would fit in `maxmemory`.
        let most = COPY_BYTES.min(self.setup.limits.bytes().saturating_sub(world.bytes()) / 2);
        if bytes > most {
            let (held, most) = (bytes.div_ceil(1 << 20), most >> 20);
            return Err(msg!("split-too-large", mebibytes = held, most = most).into());
        }
        let keys = self.engine().keyspace().len() as u64;
        let copying = (bytes / BYTES_PER_WORK) as u64 + WORK_PER_KEY * keys;
        self.spend(copying);
        let tracer = self.tracer_for(Watching::Filmed);
        let split = self.session.world.copy_for(plan, &tracer)?;
        self.begin_line(echo)?;
        self.end_inspection();
        let watch = self.watch(Watching::Filmed).with_second(tracer);
        let [first, second] = split.contrast.names();
        let began = msg!("split-began", first = first, second = second);
        self.log.add(Kind::Done, began);
        self.session.world.split = Some(split);
        self.session.last_replies.forget_second();
        let mut outcome = self.outcome_of_line(watch, Input::Split(Some(plan.clone())), echo);
        outcome.inner_work += copying;
        self.end_line(outcome);
        Ok(())
    }

    pub(super) fn end_split(&mut self, echo: &str) -> Result<(), Problem> {
        let contrast = self.world().contrast().ok_or(msg!("split-none"))?;
        let ended = msg!("split-ended", first = contrast.name(Side::First));
        self.session.last_replies.forget_second();
        self.perform(Input::Split(None), echo)?;
        self.log.add(Kind::Done, ended);
        Ok(())
    }
}
