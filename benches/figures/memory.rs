//! Resident bytes for each of a million keys.

use anyhow::Result;

use crate::servers::{Client, PEERS, Server, resident_bytes};
use crate::{heading, medians};

const KEYS: usize = 1_000_000;

pub fn run() -> Result<()> {
    let [ours, redis, valkey] = medians(PEERS, 1, |peer| {
        let server = Server::start(peer)?;
        let empty = resident_bytes(server.pid(), "VmRSS")?;
        Client::connect(server.port)?.load(KEYS, 1000, "")?;
        // Time for the last rehash to end and for its old table to be freed.
        std::thread::sleep(std::time::Duration::from_secs(12));
        Ok((resident_bytes(server.pid(), "VmRSS")? - empty) / KEYS as f64)
    })?;
    heading(&["", "keyglass", "Redis", "Valkey", "Against Redis"]);
    println!(
        "| Resident bytes per key | {ours:.1} | {redis:.1} | {valkey:.1} | {:.2}× |",
        ours / redis
    );
    Ok(())
}
