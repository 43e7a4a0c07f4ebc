//! Draws rounds from templates, plays them on both sides, and reports what differed.

mod compare;
mod frame;
mod pools;
mod round;
mod server;
mod template;

use std::collections::BTreeMap;

use keyglass::structures::random::Random;

pub use self::compare::Compare;
pub use self::frame::Frame;
use self::pools::Pools;
use self::round::{Action, Conditions, play};
use self::server::RealServer;
use self::template::Template;

/// Twice through every mix of protocol, limits and preset.
const DEFAULT_ROUNDS: u64 = 16;
/// Shrinking a failure replays its round many times, and a few are enough to work on.
const FAILURES_SHOWN: usize = 4;

/// What `<key>` may name besides the suite's own keys, so that every command meets every type.
const ONE_OF_EACH_TYPE: &[&str] = &[
    "SET a-string text",
    "RPUSH a-list a b",
    "HSET a-hash a 1",
    "SADD a-set a b",
    "ZADD a-zset 1 a 2 b",
    "XADD a-stream 1-1 a 1",
];

pub struct Suite {
    pools: Pools,
    setup: Vec<Template>,
    templates: Vec<(Template, Compare)>,
    clients: usize,
    commands: usize,
}

impl Suite {
    pub fn new() -> Self {
        let (pools, setup, templates) = (Pools::standard(), Vec::new(), Vec::new());

        Self { pools, setup, templates, clients: 1, commands: 300 }.setup(ONE_OF_EACH_TYPE)
    }

    /// Adds a pool of words, or replaces a standard one.
    pub fn pool(mut self, name: &'static str, words: &[impl AsRef<[u8]>]) -> Self {
        self.pools.define(name, words);
        self
    }

    /// Templates that run in order, unmangled, at the start of every round.
    pub fn setup(mut self, templates: &[&str]) -> Self {
        self.setup.extend(templates.iter().map(|text| Template::parse(&format!("!{text}"))));
        self
    }

    pub fn exact(self, templates: &[&str]) -> Self {
        self.compared(Compare::Exact, templates)
    }

    pub fn compared(mut self, compare: Compare, templates: &[&str]) -> Self {
        self.templates.extend(templates.iter().map(|text| (Template::parse(text), compare)));
        self
    }

    /// How many clients take turns at random. One that is blocked misses its turns.
    pub fn clients(self, clients: usize) -> Self {
        Self { clients, ..self }
    }

    /// How many templates a round draws.
    pub fn commands(self, commands: usize) -> Self {
        Self { commands, ..self }
    }

    pub fn run(self) {
        let Some(binary) = std::env::var_os("KEYGLASS_REDIS_SERVER") else {
            return eprintln!("skipped: KEYGLASS_REDIS_SERVER does not name a redis-server");
        };
        let server = RealServer::start(&binary);
        let first = number_from("KEYGLASS_SEED", 0);
        let mut failures = BTreeMap::new();
        for seed in first..first + number_from("KEYGLASS_ROUNDS", DEFAULT_ROUNDS) {
            let conditions = Conditions::new(seed, self.clients);
            let mut actions = self.draw(seed);
            if let Err(found) = play(&server, conditions, &actions) {
                actions.truncate(found.actions_played);
                let report = || shrunk_report(&server, conditions, actions, found.text);
                failures.entry(found.command).or_insert_with(report);
            }
            if failures.len() == FAILURES_SHOWN {
                break;
            }
        }
        assert!(failures.is_empty(), "\n{}", Vec::from_iter(failures.into_values()).join("\n"));
    }

    fn draw(&self, seed: u64) -> Vec<Action> {
        let mut random = Random::new(seed);
        let mut actions = Vec::new();
        for template in &self.setup {
            let commands = template.fill(&self.pools, &mut random);
            actions.push(Action { client: 0, commands, compare: Compare::Exact });
        }
        for _ in 0..self.commands {
            let (template, compare) = pick(&self.templates, &mut random);
            let commands = template.fill(&self.pools, &mut random);
            actions.push(Action {
                client: random.below(self.clients),
                commands,
                compare: *compare,
            });
        }
        actions
    }
}

/// Drops ever smaller runs of actions, for as long as the two sides still differ without them.
fn shrunk_report(
    server: &RealServer,
    conditions: Conditions,
    mut actions: Vec<Action>,
    mut difference: String,
) -> String {
    let mut run = actions.len();
    while run > 1 {
        run = run.div_ceil(2);
        let mut start = 0;
        while start < actions.len() {
            let mut fewer = actions.clone();
            fewer.drain(start..actions.len().min(start + run));
            match play(server, conditions, &fewer) {
                Err(found) => (actions, difference) = (fewer, found.text),
                Ok(()) => start += run,
            }
        }
    }
    let script: String = actions.iter().map(Action::to_string).collect();
    format!("{conditions}\n{script}{difference}\n")
}

fn pick<'a, T>(choices: &'a [T], random: &mut Random) -> &'a T {
    &choices[random.below(choices.len())]
}

fn number_from(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |text| text.parse().expect(variable))
}
