use super::harness::{Compare, Suite};

fn set_commands() -> Suite {
    Suite::new()
        .exact(&[
            "SADD <key> <member>",
            "SADD <key> <member>...",
            "SADD <key> <member>... <member>...",
            "SREM <key> <member>...",
            "SMOVE <key> <key> <member>",
            "SISMEMBER <key> <member>",
            "SMISMEMBER <key> <member>...",
            "SCARD <key>",
            "SINTERCARD (1 <key>|2 <key> <key>|<count> <key>) [LIMIT <count>]",
            "(SINTERSTORE|SUNIONSTORE|SDIFFSTORE) <key> <key>...",
            "SRANDMEMBER missing <int>",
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
                "SSCAN <key> 0 COUNT 1000 [MATCH <pattern>]",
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
