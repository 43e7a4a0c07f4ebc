use super::harness::{Compare, Frame, Suite};

/// Few enough that commands often meet on one entry, with the edges of the format among them.
fn ids() -> Vec<String> {
    let small = (1..=6).flat_map(|ms| (0..3).map(move |seq| format!("{ms}-{seq}")));
    let others = "0 0-0 0-1 2 4 07-+1 300 70000-5 x 1- -1 1-1-1".split(' ').map(str::to_owned);
    small.chain(others).collect()
}

const GREATEST: &[&str] = &[
    "18446744073709551615-18446744073709551615",
    "18446744073709551615-18446744073709551614",
    "18446744073709551615",
    "18446744073709551616",
    "9223372036854775808-9223372036854775808",
    "5-18446744073709551615",
    "0-1",
    "5",
];

fn suite() -> Suite {
    Suite::new()
        .pool("s", &["k1", "k1", "k1", "k1", "k1", "k1", "k2", "k2", "k3", "a-list"])
        .pool("id", &ids())
        .pool("bound", &["-", "+", "-", "+", "(2-1", "(4", "(0", "(-", "3", "2-1", "5-0", "x"])
        .pool("auto", &["1-*", "2-*", "3-*", "4-*", "5-*", "6-*", "0-*", "x-*"])
        .pool("length", &["0", "1", "3", "5", "8", "12", "20", "-1"])
        .pool("g", &["g1", "g1", "g1", "g2"])
        .pool("c", &["ann", "bob", "cy"])
        .pool("idle", &["0", "0", "0", "-5", "500000", "x"])
}

/// Three listpacks' worth under the tiny limits.
const STOCK: &[&str] = &[
    "XADD k1 1-0 a 1 ; XADD k1 1-1 a 2 ; XADD k1 1-2 b 3 ; XADD k1 2-0 a 4 ; XADD k1 2-2 a 5",
    "XADD k1 3-0 a 6 ; XADD k1 3-1 a 7 b 8 ; XADD k1 4-0 a 9 ; XADD k1 4-1 a 10",
];
const GROUPS: &[&str] = &["XGROUP CREATE k1 g1 0 MKSTREAM ; XGROUP CREATE k2 g1 $ MKSTREAM"];

const LOG: &[&str] = &[
    "XADD <s> (<id>|<auto>) (a <value>|<member> <value>)...",
    "XADD <s> 6-* a <value>",
    "XADD <s> 6-* a <value>",
    "XADD <s> [NOMKSTREAM] [MAXLEN [~|=] <length>|MINID [~|=] <id>] [LIMIT <count>] <auto> a 1",
    "XTRIM <s> (MAXLEN [~|=] <length>|MINID [~|=] <id>) [LIMIT <count>]",
    "XDEL <s> <id>...",
    "XLEN <s>",
    "(XRANGE|XREVRANGE) <s> <bound> <bound> [COUNT <count>]",
    "XREAD [COUNT <count>] STREAMS (<s> (<id>|$|+|>)|<s> <s> <id> <id>)",
];

const CONSUMING: &[&str] = &[
    "XGROUP CREATE <s> <g> (<id>|$) [MKSTREAM] [ENTRIESREAD <count>]",
    "XGROUP SETID <s> <g> (<id>|$|-|0) [ENTRIESREAD <count>]",
    "XGROUP (CREATECONSUMER|DELCONSUMER) <s> <g> <c>",
    "XGROUP DESTROY <s> g2",
    "XREADGROUP GROUP <g> <c> [COUNT <count>] [NOACK] STREAMS (<s> (>|>|<id>|$)|<s> <s> > (>|0))",
    "XREADGROUP GROUP g1 <c> COUNT (1|2) STREAMS k1 >",
    "XACK <s> <g> <id>...",
    "XPENDING <s> <g>",
    "XCLAIM <s> <g> <c> <idle> <id>... [IDLE 900000|TIME -1] [RETRYCOUNT <count>] [FORCE] [JUSTID] [LASTID <id>]",
    "XAUTOCLAIM <s> <g> <c> <idle> <bound> [COUNT <count>] [JUSTID]",
    "XINFO GROUPS <s>",
];

/// Facts that Redis 7.2 does not give, and those of the tree, where docs/compatibility.md lists
/// the differences.
const UNLIKE: &[&str] = &[
    "idmp-duration",
    "idmp-maxsize",
    "pids-tracked",
    "iids-tracked",
    "iids-added",
    "iids-duplicates",
    "nacked-count",
    "radix-tree-keys",
    "radix-tree-nodes",
];
/// The two sides run a command at slightly different times.
const SLACK_MS: i64 = 5000;
/// Any number above this is a time.
const LEAST_TIME: i64 = 100_000;

fn comparable(items: &[Frame]) -> Vec<&Frame> {
    let is_unlike = |frame: &Frame| UNLIKE.iter().any(|name| frame.text() == name.as_bytes());
    let is_kept = |&at: &usize| !is_unlike(&items[at]) && (at == 0 || !is_unlike(&items[at - 1]));
    (0..items.len()).filter(is_kept).map(|at| &items[at]).collect()
}

fn is_alike(ours: &Frame, theirs: &Frame, is_time: &dyn Fn(&[&Frame], usize) -> bool) -> bool {
    let Some((our_items, their_items)) = ours.items().zip(theirs.items()) else {
        return ours == theirs;
    };
    let (our_items, their_items) = (comparable(our_items), comparable(their_items));
    let is_close = |at: usize| match (our_items[at], their_items[at]) {
        (Frame::Integer(ours), Frame::Integer(theirs)) if is_time(&our_items, at) && *ours >= 0 => {
            *theirs >= 0 && (ours - theirs).abs() <= SLACK_MS
        }
        (ours, theirs) => is_alike(ours, theirs, is_time),
    };
    std::mem::discriminant(ours) == std::mem::discriminant(theirs)
        && our_items.len() == their_items.len()
        && (0..our_items.len()).all(is_close)
}

/// For XINFO: exact, but for its times.
pub const REPORT: Compare = Compare::Custom(|ours, theirs| {
    is_alike(ours, theirs, &|items, at| {
        matches!(items[at], Frame::Integer(LEAST_TIME..))
            || (at > 0 && matches!(items[at - 1].text(), b"idle" | b"inactive"))
    })
});
/// For XINFO STREAM, which begins with the length and the number of listpacks.
const LAYOUT: Compare = Compare::Custom(|ours, theirs| {
    ours.items().zip(theirs.items()).is_some_and(|(ours, theirs)| ours[..4] == theirs[..4])
});
/// For XPENDING, where each row has its idle time third.
const LISTING: Compare = Compare::Custom(|ours, theirs| is_alike(ours, theirs, &|_, at| at == 2));

#[test]
fn logs_behave_as_in_redis() {
    suite()
        .setup(STOCK)
        .exact(LOG)
        .exact(&["XSETID <s> <id> [ENTRIESADDED <length>] [MAXDELETEDID <id>]"])
        .compared(REPORT, &["XINFO STREAM <s> [FULL [COUNT <count>]]"])
        .run();
}

#[test]
fn the_greatest_ids_behave_as_in_redis() {
    suite()
        .pool("id", GREATEST)
        .pool(
            "bound",
            &[GREATEST, &["-", "+", "(18446744073709551615-18446744073709551615"]].concat(),
        )
        .pool("auto", &["5-*", "18446744073709551615-*"])
        .exact(LOG)
        .exact(&["DEL <s>"])
        .run();
}

#[test]
fn listpacks_fill_up_when_those_of_redis_do() {
    suite()
        .pool("value", &[1, 30, 70, 900, 1400, 4070, 5000].map(|len| "x".repeat(len)))
        .compared(LAYOUT, &["!XADD k1 9-* (a|a|b) <value> ; XINFO STREAM k1"])
        .exact(&["!XTRIM k1 MAXLEN ~ (20|40)"])
        .run();
}

#[test]
fn groups_behave_as_in_redis() {
    suite()
        .setup(STOCK)
        .setup(GROUPS)
        .exact(&LOG[1..6])
        .exact(CONSUMING)
        .exact(&["COPY k1 (k2|k3) REPLACE"])
        .compared(LISTING, &["XPENDING <s> <g> [IDLE <idle>] <bound> <bound> <count> [<c>]"])
        .compared(REPORT, &["XINFO CONSUMERS <s> <g>", "XINFO STREAM <s> FULL [COUNT <count>]"])
        .run();
}

#[test]
fn blocked_readers_are_served_as_in_redis() {
    suite()
        .clients(8)
        .commands(100)
        .setup(GROUPS)
        .pool("s", &["k1", "k2"])
        .pool("timeout", &["0", "0", "900000", "-1", "0.5"])
        .exact(&[
            "!XADD <s> <auto> a <value>",
            "!XADD <s> 6-* a <value>",
            "!MULTI ; XADD k1 6-* a 1 ; XADD k1 6-* a 2 ; (PING|DEL k1|XTRIM k1 MAXLEN 0) ; EXEC",
            "!XGROUP CREATE <s> <g> $ MKSTREAM",
            "!(XGROUP DESTROY <s> <g>|DEL <s>|RENAME k2 k1|FLUSHDB|XLEN k1|XLEN k2)",
            "!XREAD [COUNT 1] BLOCK <timeout> STREAMS (<s> ($|+|6-2)|k1 k2 $ $)",
            "!XREADGROUP GROUP <g> <c> [COUNT 1] BLOCK <timeout> [NOACK] STREAMS <s> >",
        ])
        .run();
}

#[test]
fn streams_notify_and_spoil_a_watch_as_in_redis() {
    let changes = [&LOG[1..6], &CONSUMING[..10], &["XSETID <s> 9"]].concat();
    let watched = changes.iter().map(|change| format!("WATCH k1 k3 ; {change} ; MULTI ; EXEC"));
    let watched: Vec<String> = watched.collect();
    suite()
        .setup(STOCK)
        .setup(GROUPS)
        .clients(3)
        .setup(&["CONFIG SET notify-keyspace-events KEAn", "PSUBSCRIBE __key*"])
        .exact(&watched.iter().map(String::as_str).collect::<Vec<_>>())
        .run();
}
