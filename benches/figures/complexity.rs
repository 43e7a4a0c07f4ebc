//! How a command's time grows from 100,000 elements to 1,000,000. O(N) would show as 10×.

use std::time::Instant;

use anyhow::{Result, ensure};
use keyglass::engine::{Engine, Origin, Preset, Reply};
use keyglass::structures::random::Random;
use keyglass::trace::{Timestamp, Tracer};

use crate::frames::filling;
use crate::{heading, medians};

/// How to fill the key, and commands to time on it. `#` is a random element, and `;` parts
/// commands that are timed together because one undoes the other.
#[rustfmt::skip]
const CASES: &[((&str, &str), &[&str])] = &[
    (("HSET k", "f# 1"), &["HGET k f#", "HDEL k f#;HSET k f# 1", "HINCRBY k f# 1", "HRANDFIELD k 5", "HSCAN k #", "MEMORY USAGE k"]),
    (("RPUSH k", "v#"), &["LPUSH k v;RPOP k", "LRANGE k -10 -1", "LMOVE k k LEFT RIGHT", "LLEN k", "LINDEX k #"]),
    (("SADD k", "m#"), &["SISMEMBER k m#", "SREM k m#;SADD k m#", "SRANDMEMBER k 5", "SADD s m#;SINTER k s;DEL s"]),
    (("ZADD k", "# m#"), &["ZSCORE k m#", "ZREM k m#;ZADD k # m#", "ZRANK k m#", "ZRANGE k # #", "ZCOUNT k 0 #", "ZRANGE k 0 +inf BYSCORE LIMIT # 1"]),
    (("MSET", "k# v"), &["GET k#", "EXPIRE k# 9#", "RANDOMKEY", "SCAN #", "RENAME k# x;RENAME x k#"]),
    (("APPEND k", ""), &["GETRANGE k # #", "SETBIT k # 1", "APPEND k x"]),
];

fn execute(engine: &mut Engine, client: keyglass::engine::ClientId, line: &str) -> Result<()> {
    let words: Vec<&[u8]> = line.split(' ').map(str::as_bytes).collect();
    let reply = engine.execute(client, &words, engine.now(), &Tracer::off());
    ensure!(!matches!(reply, Reply::Error(_)), "{line}: {reply:?}");
    Ok(())
}

pub fn run() -> Result<()> {
    heading(&["Command", "textbook: µs at 100,000", "Growth", "redis: µs at 100,000", "Growth"]);
    for &(fill, commands) in CASES {
        let mut engines = Vec::new();
        for (preset, size) in
            Preset::ALL.into_iter().flat_map(|preset| [(preset, 100_000), (preset, 1_000_000)])
        {
            let mut engine = Engine::new(preset, 1, Timestamp(1));
            let client = engine.connect(None, Origin::Local);
            match fill {
                (start, "") => {
                    execute(&mut engine, client, &format!("{start} {}", "x".repeat(size)))?
                }
                _ => {
                    filling(fill, size).try_for_each(|line| execute(&mut engine, client, &line))?
                }
            }
            engines.push((engine, client, size));
        }
        let mut random = Random::new(1);
        for command in commands {
            let [a, b, c, d] = medians([0, 1, 2, 3], 7, |index| {
                let (engine, client, size) = &mut engines[index];
                let lines: Vec<String> = (0..200)
                    .map(|_| command.replace('#', &random.below(*size).to_string()))
                    .collect();
                let began = Instant::now();
                lines
                    .iter()
                    .flat_map(|line| line.split(';'))
                    .try_for_each(|line| execute(engine, *client, line))?;
                Ok(began.elapsed().as_secs_f64() * 1e6 / lines.len() as f64)
            })?;
            println!("| `{command}` | {a:.2} | {:.1}× | {c:.2} | {:.1}× |", b / a, d / c);
        }
    }
    Ok(())
}
