use super::harness::{Compare, Suite};

#[test]
fn whole_strings_match_redis() {
    Suite::new()
        .exact(&[
            "SET <key> <value>",
            "SET <key> <value> [NX|XX|GET|KEEPTTL|EX <seconds>|PX <ms>|EXAT <unix-seconds>|PXAT <unix-ms>|PERSIST]...",
            "GETEX <key> [PERSIST|EX <seconds>|PX <ms>|EXAT <unix-seconds>|PXAT <unix-ms>|(NX|GET|KEEPTTL)]...",
            "(GET|GETDEL|DEL) <key>",
            "(SETNX|GETSET|APPEND) <key> <value>",
            "SETEX <key> <seconds> <value>",
            "PSETEX <key> <ms> <value>",
            "(MSET|MSETNX) (<key> <value>)...",
            "MGET <key>...",
        ])
        .compared(Compare::SECONDS, &["TTL <key>"])
        .run();
}

#[test]
fn counters_match_redis() {
    Suite::new()
        .exact(&[
            "(INCR|DECR|GET|DEL|STRLEN) <key>",
            "(INCRBY|DECRBY) <key> <int>",
            "INCRBYFLOAT <key> <float>",
            "SET <key> (<int>|<int>|<float>|<value>) [EX <seconds>]",
            "APPEND <key> <count>",
        ])
        .run();
}

#[test]
fn long_double_sums_match_redis() {
    let digits =
        ["1", "-7", "0.1", "-0.3", "123456.789", "9.99999999999999999999", "18446744073709551617"];
    let exponents =
        ["", "", "e-18", "e-17", "e-9", "e3", "E+19", "e300", "e4931", "e-4940", "e-4951"];
    let mut numbers: Vec<String> = digits
        .iter()
        .flat_map(|digits| exponents.map(|exponent| format!("{digits}{exponent}")))
        .collect();
    numbers.extend(
        ["0x10", "-0X.8p-3", "0x1p16383", "0x1p-16446", "0x1p-18", "Infinity"].map(String::from),
    );
    Suite::new()
        .pool("number", &numbers)
        .exact(&["SET <key> <number> ; INCRBYFLOAT $1 <number> ; INCRBYFLOAT $1 <number>"])
        .commands(40)
        .run();
}

#[test]
fn parts_of_strings_match_redis() {
    Suite::new()
        .pool(
            "offset",
            &["0", "1", "3", "10", "50", "300", "-1", "536870913", "9223372036854775807"],
        )
        .exact(&[
            "(SET|APPEND|APPEND) <key> <value>",
            "SETRANGE <key> <offset> <value>",
            "(GETRANGE|SUBSTR) <key> <index> <index>",
            "(STRLEN|GET|DEL|INCR) <key>",
            "EXPIRE <key> <seconds>",
        ])
        .run();
}

#[test]
fn notifications_match_redis() {
    Suite::new()
        .clients(3)
        .setup(&["CONFIG SET notify-keyspace-events EAn", "PSUBSCRIBE *"])
        .exact(&[
            "(SET|SETNX|GETSET|APPEND|MSET|MSETNX) <key> <value>",
            "SET <key> <value> (EX <seconds>|PXAT <unix-ms>)",
            "SETEX <key> <seconds> <value>",
            "GETEX <key> [PERSIST|EXAT <unix-seconds>]",
            "(INCR|DECR|GETDEL|DEL|DEL) <key>",
            "(INCRBY|DECRBY|INCRBYFLOAT) <key> <count>",
            "SETRANGE <key> <count> <value>",
            "SETBIT <key> <count> (0|1)",
            "BITFIELD <key> (SET|INCRBY) u8 <count> <count>",
            "BITOP OR <key> <key>",
            "PFADD (h1|h2) [<member>]",
            "(PFCOUNT|PFMERGE|DEL) (h1|h2)...",
        ])
        .run();
}

#[test]
fn common_subsequences_match_redis() {
    Suite::new()
        .pool("text", &["ab", "ba", "abc", "aab", "cabbage", "ohmytext", "mynewtext", "12", ""])
        .exact(&[
            "(SET|APPEND|APPEND) <key> <text>",
            "LCS <key> <key> [LEN]",
            "LCS <key> <key> IDX [MINMATCHLEN <int>] [WITHMATCHLEN]",
            "LCS <key> <key> [LEN|IDX|MINMATCHLEN <count>|WITHMATCHLEN]...",
        ])
        .run();
}
