//! Everything that `:undo` takes back, and the inputs that change it.

use std::sync::Arc;

use super::engines::Engines;
use super::event_loop::{Meter, Stage};
use super::locks::Locks;
use super::split::Split;
use super::traffic::Traffic;
use crate::engine::command::{self, Class, Flags};
use crate::engine::keyspace::DATABASES;
use crate::engine::{ClientId, Engine, Origin, Preset, Reply, Timing, Viewpoint};
use crate::script::directive::{Fill, TrafficPlan};
use crate::script::locking::LockOrder;
use crate::script::split::SplitPlan;
use crate::script::staging::StageOrder;
use crate::script::{Directive, Opening};
use crate::structures::bytes::Bytes;
use crate::structures::random::Random;
use crate::trace::{EngineId, Label, Scene, Timestamp, Tracer, Window};
use crate::words::{Message, msg};

/// Who is typing until `:client` says otherwise.
pub const FIRST_CLIENT: &str = "main";
/// A fill hands out messages this often, so that they neither pile up nor slow it down.
const KEYS_BETWEEN_DELIVERIES: usize = 1024;

/// The same inputs at the same times always give the same world.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Input {
    Command(Vec<Bytes>),
    Fill(Fill),
    Wait(i64),
    Preset(Preset),
    Split(Option<SplitPlan>),
    Traffic(Option<TrafficPlan>),
    Client(String),
    Locking(LockOrder),
    Staging(StageOrder),
    /// A line that changes nothing, kept for `:save`.
    Note(Directive),
}

impl Input {
    /// Whether it is worth keeping even while there are no keys.
    pub fn is_work(&self) -> bool {
        match self {
            Self::Command(words) => command::find(words).is_some_and(|command| {
                command.class == Class::Reconfigure
                    || command.flags.intersects(
                        Flags::PUBSUB | Flags::RUNS_SCRIPT | Flags::REPLICATED | Flags::GROWS,
                    )
            }),
            Self::Preset(_) | Self::Traffic(Some(_)) | Self::Client(_) | Self::Locking(_) => true,
            Self::Staging(order) => matches!(order, StageOrder::Start(..)),
            Self::Split(plan) => plan.is_some(),
            Self::Note(directive) => matches!(directive, Directive::Say(_) | Directive::Ask(_)),
            Self::Fill(_) | Self::Wait(_) | Self::Traffic(None) => false,
        }
    }
}

/// Something for the log.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Said<R = Reply> {
    Reply { client: String, reply: R },
    Done(Message),
}

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub(super) engines: Engines,
    /// The clients that can be typed as.
    cast: Vec<(String, ClientId)>,
    speaker: usize,
    pub(super) traffic: Option<Traffic>,
    pub(super) locks: Locks,
    pub(super) stage: Stage,
    /// For `:fill` and `:traffic`, apart from the engine's own stream.
    pub(super) random: Random,
    pub(super) split: Option<Box<Split>>,
    pub(super) said: Vec<Said>,
    pub(super) remote_deliveries: Vec<(ClientId, Reply)>,
    /// Commands and ticks so far: roughly what a replay would cost.
    pub(super) work: u64,
}

impl World {
    pub(super) fn new(opening: Opening) -> Self {
        let mut engine = Engine::new(opening.preset, opening.seed, opening.start)
            .in_format(opening.format)
            .charting_expiry()
            .timed(Timing::Modelled);
        let first = engine.connect(Some(FIRST_CLIENT.into()), Origin::Local);
        Self {
            engines: Engines::new(engine),
            cast: vec![(FIRST_CLIENT.to_owned(), first)],
            speaker: 0,
            traffic: None,
            locks: Locks::new(opening.seed, opening.start),
            stage: Stage::default(),
            random: Random::new(!opening.seed),
            split: None,
            said: Vec::new(),
            remote_deliveries: Vec::new(),
            work: 0,
        }
    }

    pub fn engines(&self) -> &Engines {
        &self.engines
    }

    pub fn now(&self) -> Timestamp {
        self.engines.now()
    }

    /// Differs after each command and tick.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn client_name(&self) -> &str {
        &self.cast[self.speaker].0
    }

    pub fn client_id(&self) -> ClientId {
        self.cast[self.speaker].1
    }

    /// The current client's.
    pub fn database(&self) -> usize {
        self.engines.main().database_of(self.client_id())
    }

    pub fn client_names(&self) -> impl Iterator<Item = &str> {
        self.cast.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn cast(&self) -> &[(String, ClientId)] {
        &self.cast
    }

    /// Makes `name` the client at the prompt, with an id that the engine has given out already.
    pub(super) fn seat(&mut self, name: &str, id: ClientId) {
        self.cast.retain(|(known, _)| known != name);
        self.speaker = self.cast.len();
        self.cast.push((name.to_owned(), id));
    }

    pub fn has_several_clients(&self) -> bool {
        self.cast.len() > 1
    }

    pub fn has_traffic(&self) -> bool {
        self.traffic.as_ref().is_some_and(Traffic::is_running) || self.stage.is_flood()
    }

    pub(super) fn apply(&mut self, input: &Input, tracer: &Tracer) {
        match input {
            Input::Command(words) => {
                let words: Vec<&[u8]> = words.iter().map(|word| &**word).collect();
                let reply = self.execute_typed(&words, tracer);
                self.locks.observe(
                    &self.cast[self.speaker].0,
                    &words,
                    &reply,
                    &self.engines,
                    tracer,
                );
                self.answer(self.speaker, reply);
            }
            Input::Fill(fill) => {
                _ = (0..fill.count).all(|number| {
                    self.said.clear();
                    self.fill_one(fill, number, tracer)
                })
            }
            Input::Wait(ms) => self.replay_until(self.now().plus_ms(*ms)),
            Input::Preset(preset) => match self.engines.main_mut().adopt(*preset, tracer) {
                Ok(()) => {
                    self.said.push(Said::Done(msg!("preset-adopted", preset = preset.name())))
                }
                Err(error) => self.answer(self.speaker, Reply::Error(error)),
            },
            Input::Split(plan) => self.split_again(plan.as_ref()),
            Input::Traffic(Some(plan)) => {
                let earlier = self.traffic.take();
                self.traffic = Some(Traffic::start(
                    *plan,
                    earlier,
                    self.engines.main_mut(),
                    self.random.fork(),
                ));
            }
            Input::Traffic(None) => {
                self.traffic.iter_mut().for_each(|traffic| traffic.stop(self.engines.main_mut()))
            }
            Input::Client(name) => self.speak_as(name),
            Input::Locking(order) => {
                let (name, id) = &self.cast[self.speaker];
                if *order == LockOrder::Crash {
                    self.engines.main_mut().disconnect(*id);
                }
                self.locks.obey(name, order, &mut self.engines, tracer);
            }
            Input::Staging(order) => {
                self.stage.obey(order, &mut self.engines);
                self.run_stage(tracer);
            }
            Input::Note(_) => {}
        }
        self.deliver(tracer);
    }

    /// Staged clients wait for it, so its work must be counted even when nobody watches.
    fn execute_typed(&mut self, words: &[&[u8]], tracer: &Tracer) -> Reply {
        self.stage.note_tick(None);
        if !self.stage.is_on() {
            return self.execute(words, Engine::execute_on_record, tracer);
        }
        let counter = Tracer::counting();
        let tracer = if tracer.is_watching() { tracer } else { &counter };
        let meter = Meter::start(self.engines.main(), tracer);
        let reply = self.execute(words, Engine::execute_on_record, tracer);
        self.stage.make_way(self.client_id(), (words, &reply), &meter, self.engines.main(), tracer);
        self.run_stage(&Tracer::off());
        reply
    }

    fn run_stage(&mut self, tracer: &Tracer) {
        let report = self.stage.catch_up(&mut self.engines, tracer);
        self.work += report.work;
        self.said.extend(report.said.into_iter().map(Said::Done));
    }

    fn execute(
        &mut self,
        args: &[&[u8]],
        run: impl FnOnce(&mut Engine, ClientId, &[&[u8]], Timestamp, &Tracer) -> Reply,
        tracer: &Tracer,
    ) -> Reply {
        // A client that quit or was killed comes back, as redis-cli does.
        let (name, id) = &mut self.cast[self.speaker];
        if !self.engines.main().is_connected(*id) {
            *id = self.engines.main_mut().connect(Some(name.as_str().into()), Origin::Local);
        }
        self.work += 1;
        let (client, now) = (self.client_id(), self.now());
        self.engines
            .film(EngineId::MAIN, tracer, |engine, tracer| run(engine, client, args, now, tracer))
    }

    /// Sets one key of a fill. Returns false, having said why, if it was refused.
    pub(super) fn fill_one(&mut self, fill: &Fill, number: usize, tracer: &Tracer) -> bool {
        if number % KEYS_BETWEEN_DELIVERIES == KEYS_BETWEEN_DELIVERIES - 1 {
            self.sort_deliveries();
        }
        let (mut number_text, mut ttl_text) = (itoa::Buffer::new(), itoa::Buffer::new());
        let digits = number_text.format(number).as_bytes();
        let (key, value) = ([&fill.prefix, digits].concat(), [b"v", digits].concat());
        let ttl = fill.ttl.map_or("", |range| ttl_text.format(range.at(self.random.fraction())));
        let args: [&[u8]; 5] = [b"SET", &key, &value, b"PX", ttl.as_bytes()];
        match self.execute(&args[..if ttl.is_empty() { 3 } else { 5 }], Engine::execute, tracer) {
            refusal @ Reply::Error(_) => {
                self.answer(self.speaker, refusal);
                false
            }
            _ => true,
        }
    }

    fn speak_as(&mut self, name: &str) {
        self.speaker = self.cast.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.cast.push((
                name.to_owned(),
                self.engines.main_mut().connect(Some(name.into()), Origin::Local),
            ));
            self.cast.len() - 1
        });
    }

    fn answer(&mut self, member: usize, reply: Reply) {
        let (client, id) = self.cast[member].clone();
        let reply =
            if self.engines.main().protocol_of(id) == 2 { reply.into_resp2() } else { reply };
        self.said.push(match reply {
            Reply::Silence if self.engines.main().is_blocked(id) => {
                Said::Done(msg!("client-now-blocked", name = client))
            }
            reply => Said::Reply { client, reply },
        });
    }

    pub(super) fn take_said(&mut self) -> Vec<Said<Arc<Reply>>> {
        let shared = std::mem::take(&mut self.said).into_iter().map(|said| match said {
            Said::Reply { client, reply } => Said::Reply { client, reply: Arc::new(reply) },
            Said::Done(message) => Said::Done(message),
        });
        shared.collect()
    }

    /// Hands each published message or late reply to its client.
    #[inline]
    pub(super) fn sort_deliveries(&mut self) {
        if self.engines.main().has_deliveries() || self.locks.has_clients() {
            self.deliver(&Tracer::off());
        }
        if self.split.is_some() {
            self.in_second(Self::sort_deliveries);
        }
    }

    /// A message may wake a lock client, whose next try is part of the same film.
    fn deliver(&mut self, tracer: &Tracer) {
        let deliveries = self.locks.settle(&mut self.engines, tracer);
        self.said.append(&mut self.locks.said);
        self.work += std::mem::take(&mut self.locks.work);
        for (id, reply) in deliveries {
            match self.cast.iter().position(|(_, member)| *member == id) {
                Some(member) => self.answer(member, reply),
                None => self.remote_deliveries.push((id, reply)),
            }
        }
    }

    /// The next tick that has work to do.
    pub fn next_deadline(&self) -> Option<Timestamp> {
        self.unstaged_deadline().into_iter().chain(self.stage.next_deadline(self.now())).min()
    }

    fn unstaged_deadline(&self) -> Option<Timestamp> {
        let traffic = self.traffic.as_ref().and_then(|traffic| traffic.next_deadline(self.now()));
        self.engines
            .next_deadline()
            .into_iter()
            .chain(traffic)
            .chain(self.locks.next_deadline())
            .chain(self.split.as_ref().and_then(|split| split.world.next_deadline()))
            .min()
    }

    pub(super) fn tick(&mut self, now: Timestamp, tracer: &Tracer) {
        self.work += 1;
        self.stamp_tick();
        let is_only_staged = self.unstaged_deadline().is_none_or(|deadline| deadline > now);
        if self.engines.main().next_deadline() == Some(now) {
            self.stage.note_tick(Some(now));
        }
        self.engines.advance(now, tracer);
        self.run_stage(tracer);
        if is_only_staged {
            return self.deliver(tracer);
        }
        if let Some(traffic) = &mut self.traffic {
            self.work += traffic.tick(self.engines.main_mut(), tracer);
        }
        self.locks.tick(&mut self.engines, tracer);
        self.deliver(tracer);
    }

    /// Moves the clock, with every tick on the way and nobody watching.
    pub(super) fn advance(&mut self, until: Timestamp) {
        while let Some(tick) = self.next_deadline().filter(|&tick| tick <= until) {
            self.tick_both(tick, [&Tracer::off(); 2]);
        }
        self.engines.advance(until, &Tracer::off());
        self.in_second(|second| second.advance(until));
    }

    /// Repeats an input, and drops what is said: its clients heard that the first time.
    pub(super) fn replay(&mut self, input: &Input) {
        self.apply_to_both(input, [&Tracer::off(); 2]);
        self.forget_said();
    }

    pub(super) fn replay_until(&mut self, until: Timestamp) {
        while let Some(tick) = self.next_deadline().filter(|&tick| tick <= until) {
            self.tick_both(tick, [&Tracer::off(); 2]);
            self.forget_said();
        }
        self.advance(until);
    }

    /// The key that has this label, and its database. It looks in `likeliest` first.
    pub(super) fn find_key(&self, likeliest: usize, label: &Label) -> Option<(usize, Bytes)> {
        let keyspace = self.engines.main().keyspace();
        std::iter::once(likeliest).chain(0..DATABASES).find_map(|database| {
            let key = match label.parts() {
                (whole, None) => keyspace.peek(database, whole).map(|_| Bytes::new(whole)),
                _ => keyspace
                    .live_entries(database)
                    .find(|(key, _)| Label::new(key) == *label)
                    .map(|(key, _)| Bytes::new(key)),
            };
            Some((database, key?))
        })
    }

    pub fn scene(&self, viewpoint: &Viewpoint) -> Scene {
        let mut scene = self.engines.main().scene(viewpoint);
        if let Some(traffic) = &self.traffic {
            scene.show(Window::from(traffic.window()));
        }
        scene.show(Window::from(self.stage.window(self.engines.main())));
        if let Some(timers) = self.locks.window(&self.engines) {
            scene.show(Window::from(timers));
        }
        scene
    }

    /// What it holds, which is the most that a copy takes or keeps alive.
    pub(super) fn bytes(&self) -> usize {
        self.sides().map(Self::own_bytes).sum()
    }

    /// The same, without the second world of a split.
    pub(super) fn own_bytes(&self) -> usize {
        /// An engine's fixed parts, and its share of the traffic's chart and the locks' timeline.
        const FIXED_BYTES: usize = 16 * 1024;
        let engines = self.engines.ids().map(|id| FIXED_BYTES + self.engines[id].held_bytes());
        engines.chain(self.traffic.iter().map(Traffic::bytes)).sum::<usize>() + self.stage.bytes()
    }
}
