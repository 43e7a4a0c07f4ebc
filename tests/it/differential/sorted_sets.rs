use super::harness::{Compare, Suite};
use super::keys::same_page;

const ADD: &str = "ZADD <key> (<float> <member>)...";

fn suite() -> Suite {
    let bounds = "0 1 2 3 (0 (1 (2 (3 -1 1.5 (1.5 10 -inf -inf +inf +inf (-inf (inf 1e400 ( x nan";
    Suite::new().pool("bound", &Vec::from_iter(bounds.split(' '))).exact(&[ADD, ADD])
}

#[test]
fn members_and_their_scores_match_redis() {
    suite()
        .exact(&[
            "ZADD <key> [NX|XX|GT|LT|CH|INCR]... <float> <member>",
            "ZADD <key> [NX|XX] [GT|LT] [CH] (<float> <member>)... [<float> <member>]",
            "ZINCRBY <key> <float> <member>",
            "ZREM <key> <member>...",
            "ZCARD <key>",
            "ZSCORE <key> <member>",
            "ZMSCORE <key> <member>...",
            "(ZRANK|ZREVRANK) <key> <member> [WITHSCORE]",
        ])
        .compared(Compare::Shape, &["ZRANDMEMBER <key> [<count> [WITHSCORES]]"])
        .compared(Compare::Custom(same_page), &["!ZSCAN <key> 0 [MATCH <pattern>] COUNT 1000"])
        .run();
}

#[test]
fn ranges_by_rank_and_score_match_redis() {
    suite()
        .exact(&[
            ADD,
            "ZRANGE <key> <index> <index> [REV] [WITHSCORES] [LIMIT <index> -1]",
            "ZRANGE <key> <bound> <bound> BYSCORE [REV] [LIMIT <index> <count>] [WITHSCORES]",
            "ZRANGE <key> 0 2 (BYSCORE|REV|WITHSCORES|LIMIT 0 1|BYLEX)...",
            "ZREVRANGE <key> <index> <index> [WITHSCORES]",
            "(ZRANGEBYSCORE|ZREVRANGEBYSCORE) <key> <bound> <bound> [WITHSCORES] [LIMIT <index> <count>]",
            "ZRANGESTORE <key> <key> (<index> <index>|<bound> <bound> BYSCORE [LIMIT <index> <count>]) [REV]",
            "ZCOUNT <key> <bound> <bound>",
            "ZREMRANGEBYRANK <key> <index> <index>",
            "ZREMRANGEBYSCORE <key> <bound> <bound>",
        ])
        .run();
}

#[test]
fn ranges_by_name_match_redis() {
    Suite::new()
        .pool("key", &["k1", "k1", "k2", "k2", "a-set"])
        .pool(
            "name",
            &[
                "-", "-", "+", "+", "[a", "(a", "[c", "(c", "[f", "[1", "(2", "[", "(", "a", "+x",
                "",
            ],
        )
        .exact(&[
            "!ZADD <key> (0 <member>)...",
            "!ZADD <key> (0 <member>)...",
            "ZRANGE <key> <name> <name> BYLEX [REV] [LIMIT <index> <count>]",
            "(ZRANGEBYLEX|ZREVRANGEBYLEX) <key> <name> <name> [LIMIT <index> <count>]",
            "ZRANGESTORE <key> <key> <name> <name> BYLEX [REV]",
            "(ZLEXCOUNT|ZREMRANGEBYLEX) <key> <name> <name>",
        ])
        .run();
}

#[test]
fn unions_intersections_and_differences_match_redis() {
    let weighed = "(1 <key> [WEIGHTS <float>]|2 <key> <key> [WEIGHTS <float> <float>]|3 <key> <key> <key>) \
                   [AGGREGATE (SUM|MIN|MAX|COUNT)]";
    let plain = "(1 <key>|2 <key> <key>|4 <key> <key> <key> <key>|<count> <key>)";
    suite()
        .setup(&["SADD k3 <member>... <member>..."])
        .exact(&[
            ADD,
            &format!("(ZUNION|ZINTER) {weighed} [WITHSCORES]"),
            &format!("(ZUNIONSTORE|ZINTERSTORE) <key> {weighed}"),
            &format!("ZDIFF {plain} [WITHSCORES]"),
            &format!("ZDIFFSTORE <key> {plain}"),
            &format!("ZINTERCARD {plain} [LIMIT <count>]"),
        ])
        .run();
}

#[test]
fn pops_and_their_waiters_match_redis() {
    suite()
        .clients(6)
        .exact(&[
            ADD,
            "(ZPOPMIN|ZPOPMAX) <key> [<count>]",
            "ZMPOP (1 <key>|2 <key> <key>|<count> <key>) (MIN|MAX) [COUNT <count>]",
            "!(BZPOPMIN|BZPOPMAX) <key>... (0|1000|-1|x)",
            "BZMPOP (0|1000|-1) (1 <key>|2 <key> <key>) (MIN|MAX) [COUNT <count>]",
        ])
        .run();
}
