//! Transactions, Pub/Sub and the connection commands, with several clients taking turns.

use super::harness::{Compare, Suite};

const WRITES: &[&str] = &[
    "SET <key> <value> [NX|XX] [EX <seconds>]",
    "GET <key>",
    "INCR <key>",
    "DEL <key>...",
    "EXPIRE <key> <seconds>",
    "PERSIST <key>",
    "RPUSH <key> <value>...",
    "LPOP <key>",
    "SADD <key> <member>",
    "RENAME <key> <key>",
];

#[test]
fn transactions_match_redis() {
    Suite::new()
        .clients(3)
        .pool("db", &["0", "0", "1", "1", "16", "x"])
        .exact(WRITES)
        .exact(&["MULTI", "MULTI", "MULTI", "EXEC", "EXEC", "EXEC", "EXEC", "DISCARD"])
        .exact(&["WATCH <key>...", "WATCH <key>...", "WATCH <key> ; MULTI", "UNWATCH"])
        .exact(&["SELECT <db>", "SWAPDB <db> <db>", "(FLUSHDB|FLUSHALL|PING|NONSENSE) [SYNC]"])
        .run();
}

#[test]
fn waiters_are_served_as_in_redis() {
    Suite::new()
        .clients(6)
        .exact(WRITES)
        .exact(&["!BLPOP <key>... 0", "!BLMOVE <key> <key> LEFT RIGHT 0", "!BZPOPMIN <key> 0"])
        .exact(&["RPUSH <key> <value>...", "ZADD <key> 1 <member>", "MULTI", "EXEC", "EXEC"])
        .exact(&["SELECT 1 ; RPUSH k1 a b ; SELECT 0 ; SWAPDB 0 1"])
        .run();
}

/// Redis tries patterns and drops subscriptions in hash order, so these patterns never overlap
/// and every UNSUBSCRIBE names its channels.
#[test]
fn pubsub_matches_redis() {
    Suite::new()
        .clients(4)
        .pool("channel", &["news", "night", "sport", ""])
        .pool("glob", &["n*", "s?ort", "x"])
        .exact(&["(SUBSCRIBE|SSUBSCRIBE) <channel>...", "!PSUBSCRIBE <glob>..."])
        .exact(&["!(UNSUBSCRIBE|SUNSUBSCRIBE) <channel>...", "!PUNSUBSCRIBE <glob>..."])
        .exact(&["PUBLISH <channel> <value>", "(PUBLISH|SPUBLISH) <channel> <value>"])
        .exact(&["PUBSUB (NUMSUB|SHARDNUMSUB) [<channel>...]", "PUBSUB NUMPAT"])
        .exact(&["PING [<value>]", "GET <key>", "!UNSUBSCRIBE news night sport"])
        .compared(Compare::Unordered, &["PUBSUB (CHANNELS|SHARDCHANNELS) [<glob>]"])
        .run();
}

#[test]
fn keyspace_notifications_match_redis() {
    Suite::new()
        .clients(3)
        .pool("classes", &["KEA", "KEA", "Kg$", "El", "Esg", ""])
        .setup(&["CONFIG SET notify-keyspace-events KEA", "PSUBSCRIBE __key*"])
        .exact(WRITES)
        .exact(&["!CONFIG SET notify-keyspace-events <classes>", "MULTI", "EXEC", "EXEC"])
        .run();
}

#[test]
fn connection_commands_match_redis() {
    Suite::new()
        .exact(&["PING [<value>]", "ECHO <value>", "SELECT <int>", "SWAPDB <int> <int>"])
        .exact(&["CLIENT SETNAME <value>", "CLIENT GETNAME", "CLIENT NO-EVICT (ON|OFF)"])
        .exact(&["CLIENT SETINFO (LIB-NAME|lib-ver|x) <value>", "CLIENT UNBLOCK 0 [ERROR|x]"])
        .exact(&["AUTH [default|nobody] <value>", "!HELLO (4|x|3 AUTH a b|3 SETNAME é|2 x)"])
        .exact(&[
            "!COMMAND GETKEYS (GET a|GET|MSET a 1 b 2|BLPOP a b 0|EVAL x 1 a b|PING|NONSENSE)",
        ])
        .run();
}
