//! Resident bytes for each of a million keys, by the size of their values, with and without TTLs.

use std::time::Duration;

use anyhow::Result;

use crate::servers::{Client, PEERS, Peer, Server, resident_bytes};
use crate::{heading, medians};

const KEYS: usize = 1_000_000;
const BATCH: usize = 1000;
/// Round sizes, and sizes at which Redis's allocations have no byte to spare: 17, 25, 44 and 252.
const VALUE_BYTES: [usize; 8] = [16, 17, 25, 44, 90, 252, 500, 1000];

pub fn run() -> Result<()> {
    heading(&["Value", "TTLs", "keyglass", "Redis", "Valkey", "Against Redis", "Against Valkey"]);
    for (ttls, options) in [("no", ""), ("yes", " EX 3600")] {
        for value_bytes in VALUE_BYTES {
            let [ours, redis, valkey] =
                medians(PEERS, 1, |peer| bytes_per_key(peer, value_bytes, options))?;
            println!(
                "| {value_bytes} B | {ttls} | {ours:.1} | {redis:.1} | {valkey:.1} | {:.2}× | {:.2}× |",
                ours / redis,
                ours / valkey
            );
        }
    }
    Ok(())
}

fn bytes_per_key(peer: Peer, value_bytes: usize, options: &str) -> Result<f64> {
    let server = Server::start(peer)?;
    let empty = resident_bytes(server.pid(), "VmRSS")?;
    let (mut client, value) = (Client::connect(server.port)?, "v".repeat(value_bytes));
    for first in (0..KEYS).step_by(BATCH) {
        let set = |number: usize| format!("SET key:{number:012} {value}{options}");
        client.round_trip(&Vec::from_iter((first..first + BATCH).map(set)))?;
    }
    drop(client);
    // Time for the last rehash to end, and for jemalloc to return the old array, which takes it 10 s.
    std::thread::sleep(Duration::from_secs(12));
    Ok((resident_bytes(server.pid(), "VmRSS")? - empty) / KEYS as f64)
}
