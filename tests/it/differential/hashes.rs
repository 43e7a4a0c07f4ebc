use super::harness::{Compare, Suite};

pub const WRITES: &[&str] = &[
    "HSET <key> <member> <value>",
    "HSET <key> (<member> <value>)...",
    "HMSET <key> (<member> <value>)...",
    "HSETNX <key> <member> <value>",
    "HDEL <key> <member>...",
    "HINCRBY <key> <member> <int>",
    "HINCRBYFLOAT <key> <member> <float>",
];

#[test]
fn hashes_behave_as_in_redis() {
    Suite::new()
        .exact(WRITES)
        .exact(&[
            "(HGET|HEXISTS|HSTRLEN) <key> <member>",
            "HMGET <key> <member>...",
            "HLEN <key>",
            "!HRANDFIELD missing <int> [WITHVALUES]",
        ])
        .compared(Compare::Unordered, &["(HKEYS|HVALS) <key>"])
        .compared(Compare::UnorderedPairs, &["HGETALL <key>", "!HRANDFIELD <key> 100 WITHVALUES"])
        .compared(
            Compare::Shape,
            &[
                "HRANDFIELD <key> [<count> [WITHVALUES]]",
                "!HSCAN <key> (0|0|0|x) COUNT (1000|1000|0) [MATCH <pattern>] [NOVALUES]",
            ],
        )
        .run();
}
