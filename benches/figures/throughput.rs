//! Commands per second of the server's own CPU time.

use anyhow::Result;

use crate::servers::{Client, PEERS, Server, benchmark, cpu_seconds};
use crate::{heading, medians};

pub const SET: &str = "SET key:__rand_int__ sixteen-bytes-ok";
const GET: &str = "GET key:__rand_int__";

/// The command, the pipeline's depth and the requests in a round.
const LOADS: [(&str, usize, usize); 9] = [
    (SET, 64, 2_000_000),
    (GET, 64, 2_000_000),
    (SET, 1, 100_000),
    (GET, 1, 100_000),
    ("INCR counter:__rand_int__", 64, 1_000_000),
    ("HSET hash field:__rand_int__ sixteen-bytes-ok", 64, 1_000_000),
    ("LPUSH list sixteen-bytes-ok", 64, 1_000_000),
    ("SADD set member:__rand_int__", 64, 1_000_000),
    ("ZADD zset __rand_int__ member:__rand_int__", 64, 400_000),
];

pub fn run() -> Result<()> {
    let [ours, redis, valkey] = PEERS.map(Server::start);
    let servers = [&ours?, &redis?, &valkey?];
    for server in servers {
        Client::connect(server.port)?.load(1_000_000, 1000, "")?;
    }
    heading(&["Millions per CPU second", "keyglass", "Redis", "Valkey", "Against the better"]);
    for (words, pipeline, requests) in LOADS {
        let [ours, redis, valkey] = medians(servers, 3, |server| {
            let before = cpu_seconds(server.pid())?;
            benchmark(server.port, pipeline, requests, words)?;
            Ok(requests as f64 / 1e6 / (cpu_seconds(server.pid())? - before))
        })?;
        let name = words.split(' ').next().unwrap_or_default();
        println!(
            "| {name}, pipeline {pipeline} | {ours:.3} | {redis:.3} | {valkey:.3} | {:.2}× |",
            ours / redis.max(valkey)
        );
    }
    Ok(())
}
