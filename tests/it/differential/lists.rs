use super::harness::Suite;

pub const WRITES: &[&str] = &[
    "(LPUSH|RPUSH) <key> <value>",
    "(LPUSH|RPUSH) <key> <value>...",
    "(LPUSHX|RPUSHX) <key> <value>...",
    "(LPOP|RPOP) <key> [<count>]",
    "LMPOP (1 <key>|2 <key> <key>) (LEFT|RIGHT) [COUNT <count>]",
    "LMOVE <key> <key> (LEFT|RIGHT) (LEFT|RIGHT)",
    "RPOPLPUSH <key> <key>",
    "LINSERT <key> (BEFORE|AFTER) <value> <value>",
    "LINSERT <key> (BEFORE|AFTER) <value> <value>",
    "LREM <key> <int> <value>",
    "LTRIM <key> (0|1|<index>) (-1|-2|<index>)",
    // Redis may convert a list even for an LSET that it refuses. One that succeeds evens that out.
    "LSET <key> (1|2|-2|5|-100|x) a ; LSET $1 0 a",
    "!LSET <key> (0|-1) <value>",
];

const READS: &[&str] = &[
    "LLEN <key>",
    "LINDEX <key> <index>",
    "LRANGE <key> <index> <index>",
    "LPOS <key> <value> [RANK <int>] [COUNT <count>] [MAXLEN <count>]",
];

#[test]
fn lists_behave_as_in_redis() {
    Suite::new().exact(WRITES).exact(READS).run();
}

#[test]
fn lists_of_large_elements_convert_when_redis_does() {
    let values = [10, 100, 1500, 3000, 8170, 9000].map(|len| "x".repeat(len));
    Suite::new().pool("value", &values).exact(WRITES).commands(100).run();
}

#[test]
fn blocked_clients_are_served_as_in_redis() {
    Suite::new()
        .clients(8)
        .commands(100)
        .pool("timeout", &["0", "0", "1000", "500.5", "-1", "x"])
        .exact(&WRITES[..4])
        .exact(&WRITES[..7])
        .exact(&[
            "!(BLPOP|BRPOP) <key>... <timeout>",
            "!BLMPOP <timeout> (1 <key>|2 <key> <key>) (LEFT|RIGHT) [COUNT <count>]",
            "!BLMOVE <key> <key> (LEFT|RIGHT) (LEFT|RIGHT) <timeout>",
            "!BRPOPLPUSH <key> <key> <timeout>",
        ])
        .run();
}
