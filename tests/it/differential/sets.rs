use super::harness::{Compare, Suite};
use super::{hashes, lists};

const WRITES: &[&str] = &[
    "SADD <key> <member>",
    "SADD <key> <member>...",
    "SADD <key> <member>... <member>...",
    "SREM <key> <member>...",
    "SMOVE <key> <key> <member>",
    "(SINTERSTORE|SUNIONSTORE|SDIFFSTORE) <key> <key>...",
];

fn set_commands() -> Suite {
    Suite::new()
        .exact(WRITES)
        .exact(&[
            "SISMEMBER <key> <member>",
            "SMISMEMBER <key> <member>...",
            "SCARD <key>",
            "SINTERCARD (1 <key>|2 <key> <key>|<count> <key>) [LIMIT <count>]",
            "!SRANDMEMBER missing <int>",
        ])
        .compared(
            Compare::Unordered,
            &["SMEMBERS <key>", "(SINTER|SUNION|SDIFF) <key>...", "!(SRANDMEMBER|SPOP) <key> 1000"],
        )
        .compared(
            Compare::Shape,
            &[
                "SRANDMEMBER <key> [<count>]",
                "SPOP <key> [<count>] ; DEL $1",
                "!SSCAN <key> (0|0|0|x) COUNT (1000|1000|0) [MATCH <pattern>|NOVALUES]",
            ],
        )
}

#[test]
fn sets_behave_as_in_redis() {
    set_commands().run();
}

#[test]
fn sets_of_mostly_integers_convert_when_redis_does() {
    let members = ["1", "2", "3", "4", "-5", "70000", "5000000000", "-9223372036854775808", "a"];
    set_commands().pool("member", &members).run();
}

#[test]
fn collections_notify_as_in_redis() {
    Suite::new()
        .clients(3)
        .setup(&["CONFIG SET notify-keyspace-events EAn", "PSUBSCRIBE *"])
        .exact(&[hashes::WRITES, lists::WRITES, WRITES].concat())
        .compared(Compare::Unordered, &["!SPOP <key> 1000"])
        .run();
}
