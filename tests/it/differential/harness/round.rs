//! One round: the same actions on a fresh engine and on a flushed Redis.

use std::fmt;
use std::time::{Instant, SystemTime};

use keyglass::engine::keyspace::DATABASES;
use keyglass::engine::{ClientId, Engine, Origin, Preset, Timing};
use keyglass::trace::{Timestamp, Tracer};

use super::server::{Connection, PATIENCE, RealServer};
use super::template::Words;
use super::{Compare, Frame};
use crate::differential::streams::REPORT;

/// Each limit's tiny value and Redis's default.
const LIMITS: &[(&str, &str, &str)] = &[
    ("hash-max-listpack-entries", "4", "512"),
    ("hash-max-listpack-value", "16", "64"),
    ("set-max-intset-entries", "4", "512"),
    ("set-max-listpack-entries", "4", "128"),
    ("set-max-listpack-value", "16", "64"),
    ("zset-max-listpack-entries", "4", "128"),
    ("zset-max-listpack-value", "16", "64"),
    ("list-max-listpack-size", "4", "-2"),
    ("hll-sparse-max-bytes", "32", "3000"),
    ("stream-node-max-entries", "4", "100"),
    ("stream-node-max-bytes", "200", "4096"),
];

/// Redis 8.8 embeds a string only if it and its key are this short together. keyglass keeps the
/// classic rule, of 44 bytes for the value alone.
const REDIS_EMBEDS_BYTES: usize = 41;
/// How much of a reply a report quotes.
const QUOTED_CHARS: usize = 600;

#[derive(Clone, Copy)]
pub struct Conditions {
    seed: u64,
    clients: usize,
    protocol: u8,
    tiny_limits: bool,
    preset: Preset,
}

impl Conditions {
    pub fn new(seed: u64, clients: usize) -> Self {
        let bit = |position: u32| (seed >> position & 1) as u8;
        let preset = Preset::ALL[usize::from(bit(2))];
        Self { seed, clients, protocol: 2 + bit(0), tiny_limits: bit(1) == 0, preset }
    }
}

impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, protocol, preset, .. } = self;
        let limits = if self.tiny_limits { "tiny" } else { "default" };
        write!(f, "KEYGLASS_SEED={seed}: RESP{protocol}, {limits} limits, {} preset", preset.name())
    }
}

/// One client's turn.
#[derive(Clone)]
pub struct Action {
    pub client: usize,
    pub commands: Vec<Words>,
    pub compare: Compare,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.commands.iter().try_for_each(|words| writeln!(f, "  {}> {}", self.client, line(words)))
    }
}

pub struct Difference {
    pub actions_played: usize,
    /// The name of the command that showed it.
    pub command: Vec<u8>,
    pub text: String,
}

pub fn play(
    server: &RealServer,
    conditions: Conditions,
    actions: &[Action],
) -> Result<(), Difference> {
    let mut round = Round::new(server, conditions);
    for action in actions {
        round.actions_played += 1;
        round.act(action)?;
    }
    (0..DATABASES).try_for_each(|database| round.compare_keys(database))
}

/// A client that exists on both sides.
struct Twin {
    id: ClientId,
    id_in_redis: i64,
    connection: Connection,
    protocol: u8,
    /// How to compare each reply that EXEC will give.
    queued: Vec<Compare>,
}

struct Round {
    engine: Engine,
    /// The suite's clients, and last the inspector, which looks at keys between their turns.
    twins: Vec<Twin>,
    inspector: usize,
    actions_played: usize,
}

impl Round {
    fn new(server: &RealServer, conditions: Conditions) -> Self {
        let stopwatch = Timing::Measured(|| now().0.unsigned_abs() * 1_000_000);
        let mut engine = Engine::new(conditions.preset, conditions.seed, now()).timed(stopwatch);
        let twins = (0..=conditions.clients).map(|_| {
            let (id, mut connection) = (engine.connect(None, Origin::Local), server.connect());
            let Frame::Integer(id_in_redis) = connection.ask(&["CLIENT", "ID"]) else {
                panic!("CLIENT ID to give a number");
            };
            Twin { id, id_in_redis, connection, protocol: 2, queued: Vec::new() }
        });
        let (twins, inspector) = (twins.collect(), conditions.clients);
        let mut round = Self { engine, twins, inspector, actions_played: 0 };
        round.prepare(inspector, &["FLUSHALL"]);
        round.prepare(inspector, &["SCRIPT", "FLUSH"]);
        // Redis counts its changes from the last save, and the engine from its start.
        round.twins[inspector].connection.ask(&["SAVE"]);
        round.prepare(inspector, &["CONFIG", "SET", "notify-keyspace-events", ""]);
        for &(name, tiny, default) in LIMITS {
            let value = if conditions.tiny_limits { tiny } else { default };
            round.prepare(inspector, &["CONFIG", "SET", name, value]);
        }
        for client in 0..inspector {
            round.prepare(client, &["HELLO", &conditions.protocol.to_string()]);
            round.twins[client].protocol = conditions.protocol;
        }
        round.prepare(inspector, &["CONFIG", "SET", "slowlog-log-slower-than", "-1"]);
        round.prepare(inspector, &["CONFIG", "SET", "slowlog-max-len", "128"]);
        round.prepare(inspector, &["SLOWLOG", "RESET"]);
        round.prepare(inspector, &["CONFIG", "RESETSTAT"]);
        round
    }

    /// Runs a command on both sides without comparing the replies.
    fn prepare(&mut self, client: usize, words: &[&str]) {
        let words: Vec<&[u8]> = words.iter().map(|word| word.as_bytes()).collect();
        self.on_engine(client, &words);
        self.twins[client].connection.ask(&words);
    }

    fn on_engine(&mut self, client: usize, words: &[&[u8]]) -> Vec<Frame> {
        let twin = &self.twins[client];
        Frame::all_of(self.engine.execute(twin.id, words, now(), &Tracer::off()), twin.protocol)
    }

    fn act(&mut self, action: &Action) -> Result<(), Difference> {
        let id = self.twins[action.client].id;
        for words in &action.commands {
            if self.engine.is_blocked(id) {
                return Ok(());
            }
            let words: Vec<&[u8]> = words.iter().map(Vec::as_slice).collect();
            self.exchange(action.client, &words, action.compare)?;
        }
        let Some(key) = action.commands.last().and_then(|words| words.get(1)) else {
            return Ok(());
        };
        self.inspect_database(self.engine.database_of(id));
        self.inspect(&[b"OBJECT", b"ENCODING", key], Compare::Exact).map(drop)
    }

    /// Runs a command on both sides and compares all that it makes them send. Gives the reply.
    fn exchange(
        &mut self,
        client: usize,
        words: &[&[u8]],
        compare: Compare,
    ) -> Result<Option<Frame>, Difference> {
        let ours = self.with_ids(words, |twin| twin.id.0.cast_signed());
        let replies = self.on_engine(client, &ours.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let theirs = self.with_ids(words, |twin| twin.id_in_redis);
        self.twins[client].connection.send(&theirs);
        for ours in &replies {
            let theirs = self.twins[client].connection.receive();
            if !self.twins[client].accepts(words, compare, ours, &theirs)
                && !self.differ_by_embedding_rule(words, ours, &theirs)
            {
                return Err(self.difference(words, "the reply", ours, &theirs));
            }
        }
        if self.engine.is_blocked(self.twins[client].id) {
            self.wait_until_redis_blocks(client, words)?;
        }
        self.compare_deliveries(words)?;
        Ok(replies.into_iter().next())
    }

    fn with_ids(&self, words: &[&[u8]], id_of: fn(&Twin) -> i64) -> Words {
        let with_id = |word: &&[u8]| match word {
            [b'@', digit @ b'0'..=b'9'] => {
                id_of(&self.twins[usize::from(digit - b'0')]).to_string().into_bytes()
            }
            _ => word.to_vec(),
        };
        words.iter().map(with_id).collect()
    }

    fn differ_by_embedding_rule(&mut self, words: &[&[u8]], ours: &Frame, theirs: &Frame) -> bool {
        let ([_, _, key], b"embstr", b"raw") = (words, ours.text(), theirs.text()) else {
            return false;
        };
        let value = self.twins[self.inspector].connection.ask(&[&b"GET"[..], key]);
        key.len() + value.text().len() > REDIS_EMBEDS_BYTES
    }

    /// Redis serves its connections in no fixed order, so the next turn must not overtake this one.
    fn wait_until_redis_blocks(
        &mut self,
        client: usize,
        words: &[&[u8]],
    ) -> Result<(), Difference> {
        let blocked = self.twins.iter().filter(|twin| self.engine.is_blocked(twin.id)).count();
        let (wanted, started) = (format!("\nblocked_clients:{blocked}\r"), Instant::now());
        while started.elapsed() < PATIENCE {
            let info = self.twins[self.inspector].connection.ask(&["INFO", "clients"]);
            if String::from_utf8_lossy(info.text()).contains(&wanted) {
                return Ok(());
            }
        }
        let theirs = self.twins[client].connection.receive();
        Err(self.difference(words, "the reply", &Frame::Status("(blocks)".into()), &theirs))
    }

    fn compare_deliveries(&mut self, words: &[&[u8]]) -> Result<(), Difference> {
        for (id, reply) in self.engine.take_deliveries() {
            let client = self.twins.iter().position(|twin| twin.id == id).unwrap();
            for ours in Frame::all_of(reply, self.twins[client].protocol) {
                let theirs = self.twins[client].connection.receive();
                if ours != theirs {
                    let what = format!("what client {client} is sent");
                    return Err(self.difference(words, &what, &ours, &theirs));
                }
            }
        }
        Ok(())
    }

    fn inspect_database(&mut self, database: usize) {
        if self.engine.database_of(self.twins[self.inspector].id) != database {
            self.prepare(self.inspector, &["SELECT", &database.to_string()]);
        }
    }

    fn inspect(&mut self, words: &[&[u8]], compare: Compare) -> Result<Frame, Difference> {
        Ok(self.exchange(self.inspector, words, compare)?.expect("the inspector to get a reply"))
    }

    fn compare_keys(&mut self, database: usize) -> Result<(), Difference> {
        self.inspect_database(database);
        let keys = self.inspect(&[b"KEYS", b"*"], Compare::Unordered)?;
        for key in keys.items().unwrap_or_default().iter().map(Frame::text) {
            self.inspect(&[b"OBJECT", b"ENCODING", key], Compare::Exact)?;
            self.inspect(&[b"PTTL", key], Compare::MILLISECONDS)?;
            let (words, compare): (&[&[u8]], _) =
                match self.inspect(&[b"TYPE", key], Compare::Exact)?.text() {
                    b"hash" => (&[b"HGETALL", key], Compare::UnorderedPairs),
                    b"list" => (&[b"LRANGE", key, b"0", b"-1"], Compare::Exact),
                    b"set" => (&[b"SMEMBERS", key], Compare::Unordered),
                    b"zset" => (&[b"ZRANGE", key, b"0", b"-1", b"WITHSCORES"], Compare::Exact),
                    b"stream" => (&[b"XINFO", b"STREAM", key, b"FULL", b"COUNT", b"0"], REPORT),
                    _ => (&[b"GET", key], Compare::Exact),
                };
            self.inspect(words, compare)?;
        }
        Ok(())
    }

    fn difference(&self, words: &[&[u8]], what: &str, ours: &Frame, theirs: &Frame) -> Difference {
        let [ours, theirs] = [ours, theirs].map(|frame| format!("{frame:?}"));
        let text = format!(
            "  {}: {what} differs\n    keyglass: {ours:.QUOTED_CHARS$}\n    Redis:    {theirs:.QUOTED_CHARS$}",
            line(words)
        );
        let command = words[0].to_ascii_uppercase();
        Difference { actions_played: self.actions_played, command, text }
    }
}

impl Twin {
    fn accepts(&mut self, words: &[&[u8]], compare: Compare, ours: &Frame, theirs: &Frame) -> bool {
        let is = |name: &str| words[0].eq_ignore_ascii_case(name.as_bytes());
        match (ours, theirs) {
            (_, Frame::Status(status)) if status == "QUEUED" => self.queued.push(compare),
            (_, Frame::Status(_)) if is("MULTI") => self.queued.clear(),
            (Frame::Array(ours), Frame::Array(theirs)) if is("EXEC") => {
                let mut replies = self.queued.iter().zip(ours.iter().zip(theirs));
                return ours.len() == theirs.len()
                    && replies.all(|(compare, (ours, theirs))| compare.accepts(ours, theirs));
            }
            _ => {}
        }
        compare.accepts(ours, theirs)
    }
}

/// A command as it would be typed.
fn line(words: &[impl AsRef<[u8]>]) -> String {
    let typed = words.iter().map(AsRef::as_ref).map(|word| {
        let text = word.escape_ascii().to_string();
        let plain = !word.is_empty() && !text.contains([' ', '\\']);
        if plain { text } else { format!("\"{text}\"") }
    });
    typed.collect::<Vec<_>>().join(" ")
}

fn now() -> Timestamp {
    Timestamp(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64)
}
