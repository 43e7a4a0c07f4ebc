//! What tools ask: client tracking, statistics and the slow log.

use super::harness::{Compare, Frame, Suite};

const READS: &[&str] = &[
    "GET <key>",
    "GET <key>",
    "(MGET|EXISTS|SINTER|TOUCH) <key>...",
    "(TYPE|LLEN|HLEN|STRLEN|OBJECT REFCOUNT) <key>",
    "!(EVAL|EVAL_RO) <relay> 1 <key> (get <key>|ping)",
];
const WRITES: &[&str] = &[
    "SET <key> <value> [NX|XX] [EX <seconds>]",
    "MSET <key> 1 <key> 2",
    "(INCR|PERSIST|LPOP|GETDEL) <key>",
    "DEL <key>...",
    "EXPIRE <key> <seconds>",
    "RPUSH <key> <value>...",
    "RENAME <key> <key>",
    "!EVAL <relay> 0 incr <key>",
];

fn with_scripts() -> Suite {
    Suite::new()
        .pool("relay", &["return redis.call(unpack(ARGV))", "return redis.pcall(unpack(ARGV))"])
}

fn tracking() -> Suite {
    with_scripts()
        .clients(4)
        .pool("key", &["k1", "k2", "k3", "a-list", "a-hash"])
        .pool("value", &["1", "x"])
        .pool("prefix", &["k", "k1", "k2", "a-", "z", ""])
        .exact(READS)
        .exact(WRITES)
        // Redis answers a flush without ASYNC later, after its own invalidation.
        .exact(&["(MULTI|EXEC|EXEC)", "SELECT (0|0|1)", "!(FLUSHDB ASYNC|PING|PING|PING)"])
}

#[test]
fn invalidations_match_redis() {
    tracking()
        .exact(&["CLIENT TRACKING ON [NOLOOP]", "CLIENT TRACKING ON [OPTIN|OPTOUT] [NOLOOP]"])
        .exact(&["CLIENT TRACKING (ON|OFF|x) [BCAST|OPTIN|OPTOUT|NOLOOP|PREFIX k]..."])
        .exact(&["CLIENT CACHING (YES|NO) ; GET <key>", "CLIENT CACHING (YES|NO|x)"])
        .exact(&["CLIENT (TRACKINGINFO|GETREDIR)"])
        .run();
}

#[test]
fn broadcasts_match_redis() {
    tracking()
        .exact(&["CLIENT TRACKING ON BCAST [PREFIX <prefix>]... [NOLOOP]", "CLIENT TRACKINGINFO"])
        .exact(&["CLIENT TRACKING OFF ; CLIENT TRACKING ON BCAST PREFIX <prefix> [NOLOOP]"])
        .run();
}

#[test]
fn redirected_invalidations_match_redis() {
    tracking()
        .setup(&["SUBSCRIBE __redis__:invalidate"])
        .exact(&["!CLIENT TRACKING ON REDIRECT (@0|@0|@1|0|x) [NOLOOP|REDIRECT @0]"])
        .exact(&["!CLIENT TRACKING (OFF|ON REDIRECT @0 BCAST)"])
        .run();
}

/// The lines of INFO that start with one of these, sorted and without their times.
fn figures(info: &Frame, starts: &[&str]) -> Vec<String> {
    let text = String::from_utf8_lossy(info.text());
    let untimed = |line: &str| {
        let parts =
            line.split(',').filter(|it| !it.starts_with("usec") && !it.starts_with("slowlog"));
        parts.collect::<Vec<_>>().join(",")
    };
    let wanted = text.lines().filter(|line| starts.iter().any(|start| line.starts_with(start)));
    let mut lines: Vec<String> = wanted.map(untimed).collect();
    lines.sort();
    lines
}

fn have_the_same(ours: &Frame, theirs: &Frame, starts: &[&str]) -> bool {
    let [ours, theirs] = [ours, theirs].map(|info| figures(info, starts));
    // A report quotes only the start of each reply.
    if let Some((ours, theirs)) = ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs) {
        eprintln!("keyglass has {ours}, and Redis {theirs}");
    }
    !ours.is_empty() && ours == theirs
}

#[test]
fn calls_and_errors_are_counted_as_in_redis() {
    const COUNTS: &[&str] = &["cmdstat_", "errorstat_", "total_error", "total_commands"];
    tracking()
        .exact(&["!(CONFIG RESETSTAT|PING|PING|PING)"])
        .exact(&["!EVAL <relay> 0 (get|x|multi)", "NONSENSE", "!CONFIG x"])
        .pool("faulty", &["return {err = 'MINE x'}", "return +", "error('x')"])
        .exact(&["!EVAL <faulty> 0"])
        .compared(
            Compare::Custom(|ours, theirs| have_the_same(ours, theirs, COUNTS)),
            &["!INFO all"],
        )
        .run();
}

#[test]
fn changes_and_scripts_are_counted_as_in_redis() {
    const COUNTS: &[&str] = &["rdb_changes", "number_of_cached_scripts"];
    with_scripts()
        .exact(WRITES)
        .exact(&["(SADD|SREM|HDEL|ZREM|LPUSH) <key> <member>...", "HSET <key> (<member> 1)..."])
        .exact(&["ZADD <key> (<count> <member>)...", "(LPOP|ZPOPMIN) <key> <count>"])
        .exact(&["(LTRIM|ZREMRANGEBYRANK) <key> 1 -2", "LREM <key> 0 <value>", "SETBIT <key> 3 1"])
        .exact(&["(SUNIONSTORE|COPY) <key> <key>", "SMOVE <key> <key> <member>", "APPEND <key> x"])
        .exact(&["!(SCRIPT FLUSH|SWAPDB 0 1|FLUSHDB)"])
        .compared(Compare::Custom(|ours, theirs| have_the_same(ours, theirs, COUNTS)), &["!INFO"])
        .run();
}

/// Ids run on from round to round in Redis, and times and addresses are each side's own.
fn log_the_same_commands(ours: &Frame, theirs: &Frame) -> bool {
    let commands = |log: &Frame| -> Option<Vec<_>> {
        let words_and_name =
            |entry: &Frame| Some([3, 5].map(|at| entry.items().unwrap()[at].clone()));
        log.items()?.iter().map(words_and_name).collect()
    };
    commands(ours).is_some() && commands(ours) == commands(theirs)
}

#[test]
fn the_slow_log_matches_redis() {
    let (long, many) = ("x".repeat(129), "k ".repeat(31));
    tracking()
        .pool("value", &["1", &long, &long[1..]])
        .pool("key", &["k1", "k2"])
        .setup(&["CONFIG SET slowlog-log-slower-than 0 slowlog-max-len 9"])
        .exact(&[&format!("!EXISTS {many} [k]..."), "!CLIENT SETNAME (ann|bob)"])
        .exact(&["SLOWLOG (LEN|RESET)", "!CONFIG SET slowlog-log-slower-than (0|0|0|-1|-2|x)"])
        .compared(Compare::Custom(log_the_same_commands), &["SLOWLOG GET [-1|3|0|-2]"])
        .run();
}

#[test]
fn what_is_true_of_a_server_with_no_disk_or_replica_matches_redis() {
    with_scripts()
        .pool("empty", &[""])
        .pool("key", &["k1", "a-set", "a-list"])
        .exact(&[
            "!CONFIG SET (save <empty>|appendonly (no|NO)|hz 10|databases 16)",
            "MEMORY PURGE",
        ])
        .exact(&["!WAIT (0|-1|x) <int>", "!WAITAOF (0|1|2|x) (0|-1|x) <int>"])
        .exact(&["!MULTI ; WAIT 1 0 ; WAITAOF 0 1 0 ; EXEC", "SADD <key> <member>..."])
        .exact(&["!EVAL <relay> 0 sort <key> by nosort [desc] [limit 1 2]"])
        .run();
}
