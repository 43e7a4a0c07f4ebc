//! The longest that a client waits while the server does background work.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use anyhow::{Result, ensure};

use crate::servers::{Client, PEERS, Server};
use crate::{heading, medians};

type Scenario = fn(&mut Client) -> Result<Duration>;

fn growing(client: &mut Client) -> Result<Duration> {
    client.load(4_000_000, 32, "")
}

fn expiring(client: &mut Client) -> Result<Duration> {
    let deadline = SystemTime::now() + Duration::from_secs(6);
    client.load(
        1_000_000,
        1000,
        &format!(" PXAT {}", deadline.duration_since(UNIX_EPOCH)?.as_millis()),
    )?;
    std::thread::sleep(
        deadline.duration_since(SystemTime::now())?.saturating_sub(Duration::from_millis(50)),
    );
    let (began, mut slowest) = (Instant::now(), Duration::ZERO);
    loop {
        let (keys, took) = client.round_trip(&["DBSIZE".to_owned()])?;
        slowest = slowest.max(took);
        if keys.trim() == ":0" {
            return Ok(slowest);
        }
        ensure!(began.elapsed() < Duration::from_secs(60), "the keys did not expire");
    }
}

pub fn run() -> Result<()> {
    heading(&["Slowest round trip, ms", "keyglass", "Redis", "Valkey", "Against Redis"]);
    let scenarios: [(&str, Scenario); 2] =
        [("Growing to 4,000,000 keys", growing), ("1,000,000 keys expiring at once", expiring)];
    for (name, scenario) in scenarios {
        let [ours, redis, valkey] = medians(PEERS, 3, |peer| {
            let server = Server::start(peer)?;
            Ok(scenario(&mut Client::connect(server.port)?)?.as_secs_f64() * 1000.0)
        })?;
        println!("| {name} | {ours:.1} | {redis:.1} | {valkey:.1} | {:.2}× |", ours / redis);
    }
    Ok(())
}
