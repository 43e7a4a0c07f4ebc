use super::harness::{Compare, Frame, Suite};

/// Keys of every type and encoding, some with a TTL.
fn suite() -> Suite {
    Suite::new().exact(&[
        "SET <key> <value> [EX 5000]",
        "(RPUSH|SADD) <key> <member>... [<member>...]",
        "HSET <key> (<member> <value>)...",
        "ZADD <key> (<float> <member>)... [1 x 2 y]",
    ])
}

#[test]
fn questions_about_keys_match_redis() {
    suite()
        .exact(&[
            "(DEL|UNLINK|EXISTS|TOUCH) <key>...",
            "TYPE <key>",
            "DBSIZE",
            "OBJECT (ENCODING|FREQ) <key>",
            "MEMORY USAGE missing [SAMPLES <count>]",
        ])
        // A bare KEYS is an error in Redis, so it is never mangled into one.
        .compared(Compare::Unordered, &["!KEYS <pattern>"])
        .compared(
            Compare::Custom(same_page),
            &["!SCAN (0|0|x|-1) [MATCH <pattern>] [TYPE (string|ZSET|x)] COUNT (1000|0)"],
        )
        .compared(
            Compare::Shape,
            &["RANDOMKEY", "OBJECT (IDLETIME|REFCOUNT) <key>", "MEMORY USAGE <key>"],
        )
        .run();
}

#[test]
fn deadlines_match_redis() {
    suite()
        .exact(&[
            "EXPIRE <key> <seconds> [NX|XX]...",
            "PEXPIRE <key> <ms> [NX|XX]",
            "PERSIST <key>",
            // GT and LT come with fixed times: a repeated TTL is later only if the clock has moved.
            "EXPIREAT <key> <unix-seconds> [NX|XX|GT|LT]...",
            "PEXPIREAT <key> <unix-ms> [NX|XX|GT|LT]...",
        ])
        .compared(Compare::SECONDS, &["(TTL|EXPIRETIME) <key>"])
        .compared(Compare::MILLISECONDS, &["(PTTL|PEXPIRETIME) <key>"])
        .run();
}

const MOVES: &[&str] = &[
    "(RENAME|RENAMENX) <key> <key>",
    "MOVE <key> (0|1|15|16|-1|x|5000000000)",
    "COPY <key> <key> [REPLACE|DB (0|1|16)]...",
    "EXPIRE <key> 5000",
    "SELECT (0|0|1)",
];

#[test]
fn renaming_moving_and_copying_match_redis() {
    suite().exact(MOVES).compared(Compare::SECONDS, &["TTL <key>"]).run();
}

#[test]
fn notifications_match_redis() {
    suite()
        .clients(2)
        .setup(&["CONFIG SET notify-keyspace-events KAm", "PSUBSCRIBE __key*"])
        .pool("key", &["k1", "k2", "k3"])
        .exact(MOVES)
        .exact(&[
            "ZADD <key> [XX|GT] [INCR] <float> <member>",
            "ZREM <key> <member>",
            "(TYPE|EXISTS|TOUCH|OBJECT ENCODING|ZCARD|PERSIST|GEOPOS) <key>",
            "(ZPOPMIN|ZPOPMAX) <key> [<count>]",
            "(ZREMRANGEBYRANK|ZREMRANGEBYSCORE) <key> <index> <index>",
            "ZREMRANGEBYLEX <key> - +",
            "ZRANGESTORE <key> <key> <index> <index>",
            "(ZUNIONSTORE|ZINTERSTORE|ZDIFFSTORE) <key> 2 <key> <key>",
            "GEOADD <key> <index> <index> <member>",
            "!GEOSEARCHSTORE <key> <key> FROMLONLAT 0 0 BYRADIUS 300 km",
            "!GEORADIUS <key> 0 0 300 km STORE <key>",
            "!SORT a-list ALPHA LIMIT 0 <index> STORE <key>",
        ])
        .run();
}

#[test]
fn sorting_matches_redis() {
    let options = "[LIMIT <index> <count>] [ASC|DESC] [GET <lookup>]...";
    Suite::new()
        .pool("item", &["1", "2", "3", "10", "-4", "2.5", "1e1", "", " 7", "a"])
        .pool("id", &["1", "2", "3", "10", "-4"])
        .pool("source", &["list", "list", "set", "missing", "a-string"])
        .pool("lookup", &["#", "w:*", "h:*->f", "h:*->", "h:*", "w:*->f", "plain", "*"])
        .exact(&[
            "!(RPUSH list|SADD set) (<id>|<id>|<item>)...",
            "!DEL (list|set|w:1|h:2)",
            "!SET (w:1|w:2|w:3|w:10) <item>",
            "!HSET (h:1|h:2|h:10) f <item>",
            &format!("(SORT|SORT_RO) <source> [ALPHA] {options} [STORE stored]"),
            &format!("!SORT <source> BY (w:*|h:*->f) {options} [STORE stored]"),
            // Ties and BY nosort keep the source's order, which only a list has on both sides.
            &format!("!SORT list BY nosort {options} [STORE stored]"),
            "!SORT list BY (w:*|h:*->f) ALPHA [DESC] [GET <lookup>]",
            &format!("!SORT set BY nosort {options} STORE stored ; LRANGE stored 0 -1"),
            // Redis turns a sorted set into a skip list to sort it, and leaves it so.
            &format!("!ZADD zset (<id> <id>)... ; SORT zset [BY nosort] {options} ; DEL zset"),
        ])
        .run();
}

/// The same cursor, and the same items in any order.
pub fn same_page(ours: &Frame, theirs: &Frame) -> bool {
    match (ours.items(), theirs.items()) {
        (Some([our_cursor, ours]), Some([their_cursor, theirs])) => {
            our_cursor == their_cursor && Compare::Unordered.accepts(ours, theirs)
        }
        _ => false,
    }
}
