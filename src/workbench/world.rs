//! Everything that `:undo` takes back, and the inputs that change it.

use super::engines::{EngineId, Engines};
use super::locks::Locks;
use super::traffic::Traffic;
use crate::engine::{ClientId, Engine, Origin, Preset, Reply, Viewpoint};
use crate::script::Opening;
use crate::script::directive::{Fill, TrafficPlan};
use crate::script::locking::LockOrder;
use crate::structures::bytes::Bytes;
use crate::structures::random::Random;
use crate::trace::{Scene, Timestamp, Tracer, Window};

/// Who is typing until `:client` says otherwise.
pub const FIRST_CLIENT: &str = "main";

/// The same inputs at the same times always give the same world.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Input {
    Command(Vec<Bytes>),
    Fill(Fill),
    Wait(i64),
    Preset(Preset),
    Traffic(Option<TrafficPlan>),
    Client(String),
    Locking(LockOrder),
    /// A line that changes nothing, kept for `:save`.
    Note(String),
}

/// Something for the log.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Said {
    Reply { client: String, reply: Reply },
    Done(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub(super) engines: Engines,
    /// The clients that can be typed as.
    cast: Vec<(String, ClientId)>,
    speaker: usize,
    pub(super) traffic: Option<Traffic>,
    pub(super) locks: Locks,
    /// For `:fill` and `:traffic`, apart from the engine's own stream.
    random: Random,
    pub(super) said: Vec<Said>,
    pub(super) remote_deliveries: Vec<(ClientId, Reply)>,
    /// Commands and ticks so far: roughly what a replay would cost.
    pub(super) work: u64,
}

impl World {
    pub(super) fn new(opening: Opening) -> Self {
        let mut engine = Engine::new(opening.preset, opening.seed, opening.start);
        let first = engine.connect(Some(FIRST_CLIENT.into()), Origin::Local);
        Self {
            engines: Engines::new(engine),
            cast: vec![(FIRST_CLIENT.to_owned(), first)],
            speaker: 0,
            traffic: None,
            locks: Locks::new(opening.seed, opening.start),
            random: Random::new(!opening.seed),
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

    pub fn client_names(&self) -> impl Iterator<Item = &str> {
        self.cast.iter().map(|(name, _)| name.as_str())
    }

    pub fn has_several_clients(&self) -> bool {
        self.cast.len() > 1
    }

    pub fn has_traffic(&self) -> bool {
        self.traffic.as_ref().is_some_and(Traffic::is_running)
    }

    pub(super) fn apply(&mut self, input: &Input, tracer: &Tracer) {
        match input {
            Input::Command(words) => {
                let words: Vec<&[u8]> = words.iter().map(|word| &**word).collect();
                let reply = self.execute(&words, Engine::execute_on_record, tracer);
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
                _ = (0..fill.count).all(|number| self.fill_one(fill, number, tracer))
            }
            Input::Wait(ms) => self.advance(self.now().plus_ms(*ms)),
            Input::Preset(preset) => match self.engines.main_mut().adopt(*preset, tracer) {
                Ok(()) => self.said.push(Said::Done(format!(
                    "Every mechanism is now the {} preset's.",
                    preset.name()
                ))),
                Err(error) => self.answer(self.speaker, Reply::Error(error)),
            },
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
            Input::Note(_) => {}
        }
        self.deliver(tracer);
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
                Said::Done(format!("({client} is blocked until a reply comes)"))
            }
            reply => Said::Reply { client, reply },
        });
    }

    /// Hands each published message or late reply to its client.
    pub(super) fn sort_deliveries(&mut self) {
        self.deliver(&Tracer::off());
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
        let traffic = self.traffic.as_ref().and_then(|traffic| traffic.next_deadline(self.now()));
        self.engines
            .next_deadline()
            .into_iter()
            .chain(traffic)
            .chain(self.locks.next_deadline())
            .min()
    }

    pub(super) fn tick(&mut self, now: Timestamp, tracer: &Tracer) {
        self.work += 1;
        self.engines.advance(now, tracer);
        if let Some(traffic) = &mut self.traffic {
            self.work += traffic.tick(self.engines.main_mut(), tracer);
        }
        self.locks.tick(&mut self.engines, tracer);
        self.deliver(tracer);
    }

    /// Moves the clock, with every tick on the way and nobody watching.
    pub(super) fn advance(&mut self, until: Timestamp) {
        while let Some(tick) = self.next_deadline().filter(|&tick| tick <= until) {
            self.tick(tick, &Tracer::off());
        }
        self.engines.advance(until, &Tracer::off());
    }

    pub fn scene(&self, viewpoint: &Viewpoint) -> Scene {
        let mut scene = self.engines.main().scene(viewpoint);
        if let Some(traffic) = &self.traffic {
            scene.show(Window::from(traffic.window()));
        }
        if let Some(timers) = self.locks.window(&self.engines) {
            scene.show(Window::from(timers));
        }
        scene
    }

    /// Roughly what a copy takes.
    pub(super) fn bytes(&self) -> usize {
        const EMPTY_BYTES: usize = 16 * 1024;
        EMPTY_BYTES + self.engines.main().keyspace().total_bytes()
    }
}
