//! Running a network command, the first time and again.

use super::Capture;
use super::answer::{Answer, Counts};
use super::block::{Event, Kept};
use super::checkpoints::OutOfReach;
use super::sent::{Sender, Sent};
use crate::engine::command::Flags;
use crate::engine::{ClientId, Engine, Reply};
use crate::trace::{Timestamp, Tracer};
use crate::words::{Message, msg};
use crate::workbench::journal::{BYTES_PER_COMMAND, Entry};
use crate::workbench::{Side, World};

/// What each engine did with a network client's command.
pub(in crate::workbench) struct Served {
    pub reply: Reply,
    pub counts: Counts,
    /// During a split.
    pub second: Option<(Reply, Counts)>,
}

/// The oldest point from which everything is kept whole.
pub(in crate::workbench) struct Beginning<'a, Inputs> {
    pub world: &'a World,
    /// If nothing was lost: the typed lines that lead from the session's opening to `world`.
    pub prelude: Option<&'a [Entry]>,
    /// Everything since, in order. A typed command comes only as a line.
    pub inputs: Inputs,
}

impl Served {
    /// The first engine's answer, the second's if it differs, and the bytes in both replies.
    #[inline(always)]
    pub fn answers(&self) -> (Answer<'_>, Option<Answer<'_>>, usize) {
        let (first, bytes) = Answer::of(&self.reply, self.counts);
        let Some((reply, counts)) = &self.second else { return (first, None, bytes) };
        let (second, more) = Answer::of(reply, *counts);
        (first, Some(second).filter(|second| *second != first), bytes + more)
    }

    /// A command that touches no key, such as INFO, may tell of things that a replay does not
    /// repeat. That matters only if it is the command on show.
    pub(super) fn check(&self, sent: &Sent, is_shown: bool) -> Result<(), Message> {
        let (first, second, _) = self.answers();
        let touches_keys = || {
            let flags = Flags::READ | Flags::WRITE | Flags::RUNS_SCRIPT | Flags::RUNS_QUEUE;
            sent.command().is_some_and(|command| command.flags.intersects(flags))
        };
        match (first, second) != (sent.answer, sent.second) && (is_shown || touches_keys()) {
            true => Err(msg!("capture-replay-differs", number = sent.number)),
            false => Ok(()),
        }
    }
}

impl World {
    /// `run` is how each engine runs the command: on the record of the lanes, or not.
    #[inline]
    pub(in crate::workbench) fn serve(
        &mut self,
        client: ClientId,
        args: &[&[u8]],
        run: impl Fn(&mut Engine, ClientId, &[&[u8]], Timestamp, &Tracer) -> Reply,
        tracers: [&Tracer; 2],
    ) -> Served {
        let stats = |world: &Self, side| world.side(side).engines.main().keyspace().stats;
        self.work += 1;
        let second = self.split.is_some().then(|| {
            let before = stats(self, Side::Second);
            let reply = self.pass_on_command(client, args, &run, tracers[1]);
            (reply.unwrap_or(Reply::Silence), Counts::between(before, stats(self, Side::Second)))
        });
        let engine = self.engines.main_mut();
        let before = engine.keyspace().stats;
        // A live client sends nothing while it is blocked. In a replayed log, its wait is over.
        if engine.is_blocked(client) {
            engine.end_wait(client, tracers[0]);
        }
        let reply = run(engine, client, args, engine.now(), tracers[0]);
        let counts = Counts::between(before, engine.keyspace().stats);
        self.refresh_contrast();
        Served { reply, counts, second }
    }

    /// Hands out messages as the first time, and drops them: their clients have had them.
    pub(super) fn deliver_again(&mut self) {
        self.sort_deliveries();
        self.forget_said();
        self.remote_deliveries.clear();
    }

    /// Moves the clock, and repeats what happened then. It fails if the answer is another.
    pub(super) fn repeat(&mut self, kept: &Kept, tally: &Tracer) -> Result<(), Message> {
        if kept.at > self.now() {
            self.replay_until(kept.at);
        }
        match kept.event {
            Event::Connect { address, .. } => _ = self.connect_both(address.to_owned()),
            Event::Disconnect(client) => self.disconnect_both(client),
            Event::Line(input) => self.replay(input),
            Event::Command(sent) if sent.sender == Sender::Prompt => {}
            Event::Command(sent) => self
                .serve(sent.client, &sent.words(), Engine::execute, [tally; 2])
                .check(&sent, false)?,
        }
        self.deliver_again();
        Ok(())
    }
}

impl Capture {
    /// A copy of the checkpoint that leads to this point, and the position of the record after it.
    pub(super) fn checkpoint_before(
        &self,
        position: u64,
        now: Timestamp,
    ) -> Result<(World, u64), Message> {
        let checkpoint = self.checkpoints.before(position, now).map_err(|why| self.explain(why))?;
        Ok((World::clone(&checkpoint.world), checkpoint.position))
    }

    fn explain(&self, why: OutOfReach) -> Message {
        match why {
            OutOfReach::TooOld => msg!("capture-replay-too-old"),
            OutOfReach::TooLarge => {
                msg!("capture-replay-too-large", mebibytes = self.budget.checkpoint_bytes >> 20)
            }
        }
    }

    /// The world after the records before `position`, at the time `now`, and the work that took.
    pub(in crate::workbench) fn world_at(
        &self,
        position: u64,
        now: Timestamp,
    ) -> Result<(World, u64), Message> {
        let (mut world, from) = self.checkpoint_before(position, now)?;
        let (began, copying) = (world.work, (world.bytes() / BYTES_PER_COMMAND) as u64);
        let tally = Tracer::tallying();
        self.store.range(from..position).try_for_each(|(_, kept)| world.repeat(&kept, &tally))?;
        world.replay_until(now);
        world.remote_deliveries.clear();
        let work = copying + world.work - began;
        Ok((world, work))
    }

    /// Whether this position came after the first network client did.
    pub(in crate::workbench) fn covers(&self, position: u64) -> bool {
        self.began.is_some_and(|began| position > began)
    }

    /// What `:save` writes.
    pub(in crate::workbench) fn start(
        &self,
    ) -> Result<Beginning<'_, impl Iterator<Item = Kept<'_>>>, Message> {
        let oldest = self.checkpoints.oldest().ok_or_else(|| self.explain(OutOfReach::TooLarge))?;
        let is_input = |kept: &Kept| !matches!(kept.event, Event::Command(sent) if sent.sender == Sender::Prompt);
        let records = self.store.range(oldest.position..self.position());
        Ok(Beginning {
            world: &oldest.world,
            prelude: self.prelude.as_deref().filter(|_| self.began == Some(oldest.position)),
            inputs: records.map(|(_, kept)| kept).filter(is_input),
        })
    }
}
