//! Many clients lock, wait, unlock and crash at random, and no two ever rely on one lock.

use super::*;
use crate::engine::{Preset, Viewpoint};
use crate::script::Opening;
use crate::script::locking::{REDLOCK_ENGINES, Switch};
use crate::trace::Slot;
use crate::workbench::world::{Input, World};

const CLIENTS: usize = 12;
const MOVES: usize = 400;
const LOCKS: [(&[&str], LockKind); 7] = [
    (&["a"], LockKind::Unfair),
    (&["b"], LockKind::Unfair),
    (&["a", "b"], LockKind::Unfair),
    (&["b", "c", "a"], LockKind::Unfair),
    (&["fair"], LockKind::Fair),
    (&["fair"], LockKind::Fair),
    (&["red"], LockKind::Redlock),
];

struct Simulation {
    world: World,
    random: Random,
    /// The fair lock's waiters, as they arrived.
    line: Vec<String>,
    /// How often each outcome was seen, by its first word.
    outcomes: std::collections::BTreeMap<String, usize>,
    /// `None` while nobody is watching.
    windows_compared: Option<usize>,
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let preset = if seed.is_multiple_of(2) { Preset::Textbook } else { Preset::Redis };
        let world = World::new(Opening { preset, seed, ..Opening::default() });
        Self {
            world,
            random: Random::new(seed),
            line: Vec::new(),
            outcomes: Default::default(),
            windows_compared: None,
        }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.below(choices.len())]
    }

    fn next_order(&mut self, name: &str) -> LockOrder {
        let client = self.world.locks.clients.iter().find(|client| client.name == name);
        let held = client.and_then(|client| client.holds.first()).map(|hold| hold.name.clone());
        match (self.random.below(30), held) {
            (0, _) => LockOrder::Crash,
            (1, _) => LockOrder::Unlock(vec!["a".into()]),
            (2..4, _) => {
                let switch = self.pick(&[Switch::Stop, Switch::Start, Switch::Start]);
                LockOrder::Switch(switch, vec![1 + self.random.below(REDLOCK_ENGINES)])
            }
            (4..24, Some(name)) => LockOrder::Unlock(vec![name]),
            _ => {
                let (names, kind) = self.pick(&LOCKS);
                let lease_ms = self.pick(&[None, None, Some(90), Some(2_350), Some(12_000)]);
                let wait_ms = self.pick(&[None, Some(0), Some(4_000), Some(40_000)]);
                LockOrder::Lock(LockRequest {
                    names: names.iter().map(|&name| name.into()).collect(),
                    kind,
                    lease_ms,
                    wait_ms,
                })
            }
        }
    }

    fn make_a_move(&mut self) {
        let name = format!("client{}", self.random.below(CLIENTS));
        self.film(|world, tracer| world.apply(&Input::Client(name.clone()), tracer));
        let order = self.next_order(&name);
        if self.world.locks.check(&name, &order).is_ok() {
            self.film(|world, tracer| world.apply(&Input::Locking(order), tracer));
        }
        let longest_ms = self.pick(&[0, 300, 5_000]);
        let until = self.world.now().plus_ms(self.random.below(longest_ms) as i64);
        while let Some(tick) = self.world.next_deadline().filter(|&tick| tick <= until) {
            self.film(|world, tracer| world.tick(tick, tracer));
        }
        self.world.advance(until);
    }

    /// If it is watched, the film's last windows of the timers and the clients must be fresh.
    fn film(&mut self, work: impl FnOnce(&mut World, &Tracer)) {
        let tracer = self.windows_compared.map_or(Tracer::off(), |_| Tracer::filming());
        work(&mut self.world, &tracer);
        let trace = tracer.finish();
        for slot in [Slot::Timers, Slot::Clients] {
            let last = trace.windows().rfind(|window| window.slot() == slot);
            if let Some(last) = last.filter(|_| trace.omitted == 0) {
                assert_eq!(Some(&**last), self.world.scene(&Viewpoint::default()).window(slot));
                self.windows_compared = self.windows_compared.map(|count| count + 1);
            }
        }
        self.check();
    }

    fn check(&mut self) {
        let (locks, now) = (&self.world.locks, self.world.now());
        let holds = locks.clients.iter().flat_map(|client| &client.holds);
        let mut relied_on: Vec<&Bytes> =
            holds.filter(|hold| hold.valid_until > now).map(|hold| &hold.name).collect();
        relied_on.sort();
        assert!(
            relied_on.windows(2).all(|pair| pair[0] != pair[1]),
            "two holders: {:#?}",
            locks.clients
        );
        assert_eq!(locks.wheel.len(), locks.clients.iter().flat_map(Client::timers).count());
        for said in std::mem::take(&mut self.world.said) {
            if let Said::Reply { client, reply: Reply::Status(outcome) } = said {
                self.check_fairness(client, &outcome);
                *self.outcomes.entry(outcome.split(' ').next().unwrap().to_owned()).or_default() +=
                    1;
            }
        }
    }

    fn check_fairness(&mut self, client: String, outcome: &str) {
        match outcome {
            "waiting for fair" => self.line.push(client),
            "acquired fair" if self.line.contains(&client) => {
                assert_eq!(self.line.remove(0), client)
            }
            "acquired fair" if !self.line.is_empty() => {
                let holder =
                    self.world.locks.clients.iter().find(|known| known.name == client).unwrap();
                assert!(holder.hold(&"fair".into()).unwrap().count > 1, "{client} jumped the line");
            }
            "gave up on fair" | "crashed" => self.line.retain(|waiter| *waiter != client),
            _ => {}
        }
    }

    /// With every engine up and every holder crashing, each waiter must get its turn.
    fn drain(&mut self) {
        let start_all = LockOrder::Switch(Switch::Start, (1..=REDLOCK_ENGINES).collect());
        self.world.apply(&Input::Locking(start_all), &Tracer::off());
        loop {
            // A waiter that holds something may be part of a deadlock.
            while let Some(holder) =
                self.world.locks.clients.iter().find(|client| !client.holds.is_empty())
            {
                self.world.apply(&Input::Client(holder.name.clone()), &Tracer::off());
                self.world.apply(&Input::Locking(LockOrder::Crash), &Tracer::off());
            }
            let Some(tick) = self.world.locks.next_deadline() else { break };
            self.world.advance(tick);
            self.check();
        }
        assert!(self.world.locks.clients.iter().all(|client| client.waiting.is_none()));
    }
}

#[test]
fn no_two_live_holders_ever_share_a_valid_lease() {
    let seeds = std::env::var("KEYGLASS_ROUNDS").map_or(6, |rounds| rounds.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut simulation = Simulation::new(seed);
        (0..MOVES).for_each(|_| simulation.make_a_move());
        simulation.drain();
        for outcome in ["acquired", "waiting", "gave", "released", "crashed"] {
            assert!(simulation.outcomes.contains_key(outcome), "{:?}", simulation.outcomes);
        }
    }
}

#[test]
fn watching_changes_nothing_and_the_last_window_is_fresh() {
    let (mut watched, mut unwatched) = (Simulation::new(0), Simulation::new(0));
    watched.windows_compared = Some(0);
    for _ in 0..MOVES / 4 {
        watched.make_a_move();
        unwatched.make_a_move();
    }
    assert!(watched.windows_compared > Some(MOVES / 4) && watched.world == unwatched.world);
}
