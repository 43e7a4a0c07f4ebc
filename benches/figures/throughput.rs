//! Commands per second of the server's own CPU time.

use anyhow::Result;
use keyglass::engine::scripting::Sha;

use crate::servers::{Client, PEERS, Peer, Server, benchmark, cpu_seconds};
use crate::{heading, is_wanted, median, ratios, samples};

pub const SET: &str = "SET key:__rand_int__ sixteen-bytes-ok";
const GET: &str = "GET key:__rand_int__";
const UNLOCK: &str = "if redis.call('GET', KEYS[1]) == ARGV[1] then \
                      return redis.call('DEL', KEYS[1]) else return 0 end";
const LIMIT_RATE: &str = "local count = redis.call('INCR', KEYS[1]) \
                          if count == 1 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end return count";

const ROUNDS: usize = 5;
const MILLION: usize = 1_000_000;

/// What a new server is given before it is measured.
#[derive(Clone, Copy)]
enum Start {
    Empty,
    MillionKeys,
    MillionEntries,
    /// Its SHA-1 takes the place of `SHA` in the command.
    Script(&'static str),
}

/// The row's name on the command line, its title, the start, the command, the pipeline's depth and
/// the requests in a round.
type Row = (&'static str, &'static str, Start, &'static str, usize, usize);

#[rustfmt::skip]
const ROWS: [Row; 14] = [
    ("fill", "SET, starting empty", Start::Empty, SET, 64, 2 * MILLION),
    ("set", "SET, existing keys", Start::MillionKeys, SET, 64, 2 * MILLION),
    ("get", "GET", Start::MillionKeys, GET, 64, 2 * MILLION),
    ("set-1", "SET, no pipeline", Start::MillionKeys, SET, 1, 100_000),
    ("get-1", "GET, no pipeline", Start::MillionKeys, GET, 1, 100_000),
    ("incr", "INCR", Start::Empty, "INCR counter:__rand_int__", 64, MILLION),
    ("hset", "HSET", Start::Empty, "HSET hash field:__rand_int__ sixteen-bytes-ok", 64, MILLION),
    ("lpush", "LPUSH", Start::Empty, "LPUSH list sixteen-bytes-ok", 64, MILLION),
    ("sadd", "SADD", Start::Empty, "SADD set member:__rand_int__", 64, MILLION),
    ("zadd", "ZADD", Start::Empty, "ZADD zset __rand_int__ member:__rand_int__", 64, MILLION),
    ("xadd", "XADD", Start::Empty, "XADD stream * reading __rand_int__ unit celsius", 64, MILLION),
    ("xrange", "XRANGE, 10 entries", Start::MillionEntries, "XRANGE stream __rand_int__ + COUNT 10", 64, 200_000),
    ("unlock", "EVALSHA, unlocking", Start::Script(UNLOCK), "EVALSHA SHA 1 job my-token", 64, 400_000),
    ("limit", "EVALSHA, a rate limit", Start::Script(LIMIT_RATE), "EVALSHA SHA 1 key:__rand_int__ 600", 64, 400_000),
];

/// Prepares a server, and returns the command to send it.
fn prepare(client: &mut Client, start: Start, command: &str) -> Result<String> {
    match start {
        Start::Empty => {}
        Start::MillionKeys => _ = client.load(MILLION, 1000, "")?,
        Start::MillionEntries => {
            let add = |id| format!("XADD stream {id}-1 reading {id:012} unit celsius");
            client.send_each(MILLION, 1000, add)?;
        }
        Start::Script(source) => {
            client.load_script(source)?;
            return Ok(command.replace(" SHA ", &format!(" {} ", Sha::of(source.as_bytes()))));
        }
    }
    Ok(command.to_owned())
}

fn millions_per_cpu_second(peer: Peer, row: Row) -> Result<f64> {
    let (_, _, start, command, pipeline, requests) = row;
    let server = Server::start(peer)?;
    let command = prepare(&mut Client::connect(server.port)?, start, command)?;
    let before = cpu_seconds(server.pid())?;
    benchmark(server.port, pipeline, requests, &command)?;
    Ok(requests as f64 / 1e6 / (cpu_seconds(server.pid())? - before))
}

pub fn row_names() -> impl Iterator<Item = String> {
    ROWS.iter().map(|(name, ..)| format!("throughput/{name}"))
}

pub fn run() -> Result<()> {
    let title = "Millions per CPU second";
    heading(&[title, "keyglass", "Redis", "Valkey", "Against the better", "Its range"]);
    for (row, _) in ROWS.into_iter().zip(row_names()).filter(|(_, name)| is_wanted(name)) {
        let rounds = samples(PEERS, ROUNDS, |peer| millions_per_cpu_second(peer, row))?;
        let [ours, redis, valkey] = rounds.clone().map(median);
        let better = &rounds[if redis > valkey { 1 } else { 2 }];
        let [least, _, most] = ratios(&rounds[0], better);
        println!(
            "| {} | {ours:.3} | {redis:.3} | {valkey:.3} | {:.2}× | {least:.2}× to {most:.2}× |",
            row.1,
            ours / redis.max(valkey)
        );
    }
    Ok(())
}
