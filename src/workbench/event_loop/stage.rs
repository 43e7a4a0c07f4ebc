//! Staged clients: starting and stopping them, and what the panel shows of them.

use super::prices::{self, Meter};
use super::record::Record;
use super::sockets::label_of;
use super::thread::{Actor, Thread, Typed};
use super::{alarm, nanos};
use crate::engine::{ClientId, Engine, Origin, Reply};
use crate::script::staging::StageOrder;
use crate::trace::event_loop::{Activity, Excerpt, LoopWindow, MILLISECOND, Nanos, News};
use crate::trace::{Timestamp, Tracer};
use crate::wire::resp::{write_command, write_reply};
use crate::words::{Message, msg};
use crate::workbench::Engines;

/// As many lanes as a large screen holds.
const MAX_ACTORS: usize = 8;
/// Commands in one wait from clients that never stop: about ten seconds of work.
const COMMANDS_PER_WAIT: u64 = 10_000_000;
/// A client that sends more often than this is background, and its steps are not filmed one by one.
const FILMED_SENDS: u64 = 4;
/// A larger reply to a typed command is priced by the memory that it holds, and not encoded.
const ENCODED_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    round_trip: Nanos,
    /// `None` until a client is staged.
    thread: Option<Box<Thread>>,
    /// When the engine last had a tick, if nothing has been typed since.
    ticked: Option<Timestamp>,
}

/// What the staged clients did, for the world to pass on.
#[derive(Default)]
pub struct Report {
    pub said: Vec<Message>,
    /// In commands.
    pub work: u64,
}

impl Default for Stage {
    fn default() -> Self {
        Self { round_trip: prices::USUAL_ROUND_TRIP, thread: None, ticked: None }
    }
}

impl Stage {
    pub fn is_on(&self) -> bool {
        self.thread.is_some()
    }

    fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.thread.iter().flat_map(|thread| &thread.actors)
    }

    pub fn is_flood(&self) -> bool {
        self.actors().filter(|actor| actor.is_active()).any(|Actor { routine, .. }| {
            routine.times.is_none_or(|times| times.div_ceil(routine.pipeline) > FILMED_SENDS)
        })
    }

    pub fn bytes(&self) -> usize {
        let requests: usize = self.actors().map(Actor::bytes).sum();
        self.thread.as_ref().map_or(0, |_| Record::MOST_BYTES + requests)
    }

    pub fn check(&self, order: &StageOrder) -> Result<(), Message> {
        match order {
            StageOrder::Start(name, _)
                if self.actors().filter(|actor| actor.name != *name).count() >= MAX_ACTORS =>
            {
                Err(msg!("stage-full", most = MAX_ACTORS))
            }
            StageOrder::Stop(name) if self.actors().all(|actor| actor.name != *name) => {
                Err(msg!("stage-no-such-client", name = name))
            }
            _ => Ok(()),
        }
    }

    pub fn check_wait(&self, ms: i64) -> Result<(), Message> {
        let rate: u64 = self.actors().filter_map(|actor| actor.routine.endless_rate()).sum();
        match rate.saturating_mul(ms.unsigned_abs()) / 1000 {
            ..=COMMANDS_PER_WAIT => Ok(()),
            _ => Err(msg!("stage-wait-too-long", most = COMMANDS_PER_WAIT)),
        }
    }

    pub fn obey(&mut self, order: &StageOrder, engines: &mut Engines) {
        let now = nanos(engines.now());
        match order {
            StageOrder::Start(name, routine) => {
                let thread = self.thread.get_or_insert_with(|| Thread::new(now, self.round_trip));
                thread.dismiss(engines, |actor| actor.name == *name);
                let client = engines.main_mut().connect(Some(name.as_str().into()), Origin::Local);
                thread.admit(name, client, routine, now);
            }
            StageOrder::Stop(name) => {
                if let Some(thread) = &mut self.thread {
                    thread.dismiss(engines, |actor| actor.name == *name);
                }
            }
            StageOrder::Clear => {
                if let Some(mut thread) = self.thread.take() {
                    thread.dismiss(engines, |_| true);
                }
            }
            StageOrder::RoundTrip(time) => {
                self.round_trip = *time;
                self.thread.iter_mut().for_each(|thread| thread.round_trip = *time);
            }
        }
    }

    /// A typed command has already run, at once. The staged clients now wait as long as it took.
    pub fn make_way(
        &mut self,
        client: ClientId,
        (words, reply): (&[&[u8]], &Reply),
        meter: &Meter,
        engine: &Engine,
        tracer: &Tracer,
    ) {
        let Some(thread) = &mut self.thread else { return };
        let (mut input, mut output) = (Vec::new(), Vec::new());
        write_command(&mut input, words);
        let mut shown = Excerpt::default();
        match reply.held_bytes() {
            bytes if bytes > ENCODED_BYTES => shown.full_len = bytes,
            _ => _ = write_reply(&mut output, reply, engine.protocol_of(client), usize::MAX),
        }
        shown.extend(&output);
        let transfers = prices::of_transfer(input.len()) + prices::of_transfer(shown.full_len);
        thread.queue_typed(Typed {
            client,
            name: label_of(client, engine.client_name(client)),
            request: Excerpt::of(&input),
            reply: shown,
            at: nanos(engine.now()),
            took: transfers + meter.price(words, engine, tracer),
        });
    }

    pub fn note_tick(&mut self, tick: Option<Timestamp>) {
        self.ticked = tick;
    }

    /// The first millisecond of the clock by which something has happened.
    pub fn next_deadline(&self, now: Timestamp) -> Option<Timestamp> {
        let ahead = self.thread.as_ref()?.next_event()?.0 - nanos(now);
        Some(now.plus_ms(((ahead + MILLISECOND - 1) / MILLISECOND).max(1) as i64))
    }

    /// Does everything that is due by the engines' clock.
    pub fn catch_up(&mut self, engines: &mut Engines, tracer: &Tracer) -> Report {
        let mut report = Report::default();
        if let Some(thread) = &mut self.thread {
            thread.run_until(nanos(engines.now()), engines, &mut report, tracer);
        }
        report
    }

    pub fn window(&self, engine: &Engine) -> LoopWindow {
        let alarm = alarm(engine);
        let has_ticked = self.ticked == Some(engine.now());
        let idle = if has_ticked { Activity::Tick(alarm) } else { Activity::Sleep(alarm) };
        match &self.thread {
            Some(thread) => thread.window(nanos(engine.now()), idle, alarm),
            None => LoopWindow { activity: idle, news: News::Sleeps(alarm), chart: None },
        }
    }
}
