//! The complexity on the Command border must hold for the work that is counted beside it.

use keyglass::engine::command::{self, Bound, Command};
use keyglass::engine::{Preset, Reply, Viewpoint};
use keyglass::narration::complexity::{self, Term};
use keyglass::narration::cost;
use keyglass::trace::{Film, Tracer};
use keyglass::words::text;

use crate::support::{Session, app, screen, type_lines};

const SIZES: [usize; 2] = [32, 512];
/// The most elements that a probe returns, and the most that a quicklist node holds.
const FEW: f64 = 4.0;
const COMPACT: &str = "CONFIG SET hash-max-listpack-entries 9999 set-max-listpack-entries 9999 \
    set-max-intset-entries 9999 zset-max-listpack-entries 9999 list-max-listpack-size 9999 \
    stream-node-max-entries 4";
const LINKED: &str = "CONFIG SET hash-max-listpack-entries 0 set-max-listpack-entries 0 \
    set-max-intset-entries 0 zset-max-listpack-entries 0 list-max-listpack-size 4 \
    stream-node-max-entries 4";

/// A line that adds element `#`, and commands to try. In those, `#` is an element that exists, `%`
/// is one that does not, and `;` is followed by a command that takes the change back.
#[rustfmt::skip]
const FAMILIES: &[(&str, &[&str])] = &[
    ("SET k# v", &[
        "GET k#", "SET k# w", "SETNX k# w", "GETSET k# v", "MGET k# k%", "MSET k# v", "INCR n%;DEL n%", "STRLEN k#",
        "EXISTS k#", "TYPE k#", "DEL k#;SET k# v", "RENAME k# x;RENAME x k#", "MOVE k# 1;SET k# v", "KEYS *", "SCAN 0 COUNT 4",
        "RANDOMKEY", "DBSIZE", "OBJECT ENCODING k#", "MEMORY USAGE k#", "WATCH k#;UNWATCH", "PING",
    ]),
    ("SET k# v EX 9000#", &["EXPIRE k# 9", "SET k# v EX 8", "GETEX k# EX 7", "TTL k#", "PERSIST k#", "RENAME k# x;RENAME x k#"]),
    ("APPEND k xxxxxxxx", &[
        "APPEND k x", "GETRANGE k 0 -1", "SETBIT k # 1", "GETBIT k #", "BITCOUNT k", "BITOP NOT d k", "BITFIELD k GET u4 #", "COPY k d REPLACE",
    ]),
    ("HSET k f# 1", &[
        "HGET k f#", "HMGET k f#", "HEXISTS k f%", "HSTRLEN k f#", "HSET k f# 2", "HSETNX k f# 2", "HINCRBY k f# 1",
        "HDEL k f#;HSET k f# 1", "HLEN k", "HGETALL k", "HKEYS k",
    ]),
    ("RPUSH k #", &[
        "LPUSH k x;LPOP k", "RPUSH k x;RPOP k", "LPOP k;LPUSH k 0", "RPOP k;RPUSH k 0", "LMOVE k k LEFT RIGHT", "LLEN k",
        "LINDEX k #", "LSET k # 0", "LRANGE k 0 -1", "LPOS k %", "LREM k 0 %", "SORT k",
    ]),
    ("SADD k m#", &["SISMEMBER k m#", "SMISMEMBER k m%", "SREM k m#;SADD k m#", "SADD k m%;SREM k m%", "SCARD k", "SMEMBERS k", "SUNION k k"]),
    ("SADD k #", &["SISMEMBER k #", "SREM k #;SADD k #", "SADD k -%;SREM k -%", "SRANDMEMBER k 4"]),
    ("ZADD k # m#", &[
        "ZSCORE k m#", "ZMSCORE k m#", "ZRANK k m#", "ZADD k # m%;ZREM k m%", "ZREM k m#;ZADD k # m#", "ZINCRBY k 1.5 m#", "ZCARD k",
        "ZCOUNT k 0 #", "ZRANGE k # #", "ZRANGEBYSCORE k # +inf LIMIT 0 4", "ZREMRANGEBYSCORE k # #;ZADD k # m#",
        "ZPOPMIN k;ZADD k 0 m%", "ZSCAN k 0 COUNT 4", "ZUNION 2 k k",
    ]),
    ("GEOADD k 0.1 0.# m#", &["GEOPOS k m#", "GEODIST k m# m#", "GEOADD k 0.1 0.# m%;ZREM k m%"]),
    ("XADD k 1-# a 1", &["XADD k * a 1", "XRANGE k 1-# + COUNT 4", "XREVRANGE k 1-# - COUNT 4", "XDEL k 1-#", "XLEN k", "XINFO STREAM k"]),
    ("PSUBSCRIBE p#", &["PUBLISH c m", "PUBSUB NUMPAT", "SUBSCRIBE c#"]),
    ("PFADD k e#", &["PFADD k e#", "PFMERGE d k"]),
];

fn film(session: &mut Session, line: &str) -> (&'static Command, Film) {
    let before = session.engine.scene(&Viewpoint::default());
    let (reply, trace) = session.trace(line, Tracer::filming());
    assert!(!matches!(reply, Reply::Error(_)), "{line}: {reply:?}");
    let after = session.engine.scene(&Viewpoint::default());
    (command::find(&Vec::from_iter(line.split(' '))).unwrap(), Film { before, trace, after })
}

fn filled(preset: Preset, limits: &str, fill: &str, size: usize) -> Session {
    let mut session =
        Session::after(preset, &[limits, "HELLO 3", "CONFIG SET hash-function siphash"]);
    (0..size).for_each(|index| _ = session.run(&fill.replace('#', &index.to_string())));
    session
}

fn value_of(bound: Bound, size: usize) -> f64 {
    let n = size as f64;
    match bound {
        Bound::One => 1.0,
        Bound::K | Bound::M | Bound::KPlusM => FEW,
        Bound::LogN => n.log2(),
        Bound::LogNPlusM | Bound::LogNPlusMLogM => n.log2() + FEW,
        Bound::N | Bound::NPlusM | Bound::NTimesM => n,
        Bound::NLogN => n * n.log2(),
        Bound::NSquared => n * n,
    }
}

/// The mean counted work of a probe, and the mean value of the complexity shown for it.
fn measure(session: &mut Session, probe: &str, size: usize) -> (f64, f64, Vec<Term>) {
    let (mut work, mut shown, mut terms) = (0.0, 0.0, Vec::new());
    let places = [1, 3, 5, 7].map(|eighths| size * eighths / 8);
    for place in places {
        let line = probe.replace('#', &place.to_string()).replace('%', &(size + place).to_string());
        let (line, undo) = line.split_once(';').unwrap_or((&line, "PING"));
        let (command, film) = film(session, line);
        terms = complexity::terms(command, &film);
        work += 1.0 + film.trace.cost.total() as f64;
        shown += terms.iter().map(|term| value_of(term.bound, size)).sum::<f64>();
        session.run(undo);
    }
    (work / places.len() as f64, shown / places.len() as f64, terms)
}

#[test]
fn counted_work_grows_as_the_shown_complexity_says() {
    let mut faults = Vec::new();
    for (preset, limits) in
        [(Preset::Textbook, LINKED), (Preset::Redis, LINKED), (Preset::Redis, COMPACT)]
    {
        for (fill, probes) in FAMILIES {
            let mut sessions = SIZES.map(|size| filled(preset, limits, fill, size));
            for probe in *probes {
                let [small, large] = [0, 1].map(|at| measure(&mut sessions[at], probe, SIZES[at]));
                let (growth, promised) = (large.0 / small.0, (large.1 / small.1).max(1.0));
                // Sixteen times the size must show in work that is said to be linear or worse.
                let is_overstated = small.1 >= SIZES[0] as f64 && promised > 8.0 && growth < 3.0;
                if growth > 2.5 * promised || is_overstated {
                    faults.push(format!(
                        "{preset:?} {probe}: work {} to {}, {:?}",
                        small.0, large.0, large.2
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn border_after(lines: &str) -> String {
    let mut app = app();
    type_lines(&mut app, &lines.replace(" ; ", "\n"));
    let screen = screen(&mut app, 80, 24);
    screen.lines().rfind(|row| row.contains(" Command ")).unwrap().to_owned()
}

#[test]
fn the_border_names_the_structure_or_mechanism_that_ran() {
    let anagrams = "CONFIG SET hash-function byte-sum ; MSET abc 1 acb 1 bac 1 bca 1 cab 1";
    let five = "1 a 2 b 3 c 4 d 5 e";
    let mut faults = Vec::new();
    for (lines, expected) in [
        ("SET a 1 ; GET a", "GET O(1): 1 compared"),
        ("SET a 1 EX 50 ; SET b 1 EX 5", "SET O(log N) in the heap: "),
        (":preset redis ; SET a 1 EX 50 ; SET b 1 EX 5", "SET O(1): "),
        (":fill 6 ; SET a 1", "SET O(N) for a resize: "),
        (":fill 768 ; SET a 1", "SET O(N) for a resize: "),
        (
            ":preset redis ; CONFIG SET activerehashing no ; :fill 5 ; GET key:0",
            "O(1) for a rehash step",
        ),
        (&format!("{anagrams} ; GET abc"), "GET O(K) in a chain of K: 5 compared"),
        ("CONFIG SET maxmemory 4 ; MSET a 1 b 1 ; SET c 1", "O(1) per eviction"),
        ("CONFIG SET expiry passive ; SET a 1 PX 5 ; :wait 1s ; GET a", "O(1) per expired key"),
        ("SET a 1 PX 5 ; :wait 9ms ; EXISTS a", "EXISTS O(log N) per expired key"),
        ("SET a 1 EX 5 ; PERSIST a ; EXISTS a", "EXISTS O(log N) per stale record"),
        ("ZADD z 1 a 2 b ; ZSCORE z b", "ZSCORE O(N) in a listpack: "),
        (&format!("ZADD z {five} ; ZSCORE z b"), "ZSCORE O(1) in a hash table: "),
        (&format!("ZADD z {five} ; ZRANK z b"), "ZRANK O(log N) in a skip list: "),
        (&format!("ZADD z {five} ; DEL z"), "DEL O(N) to free the value"),
        (&format!("ZADD z {five} ; RENAME z y"), "RENAME O(1): "),
        ("SADD s 1 2 3 ; SISMEMBER s 3", "SISMEMBER O(log N) in an intset: "),
        ("SADD s 1 2 3 ; SADD s a", "O(N) for a conversion"),
        ("HSET h a 1", "HSET O(1) per field in a hash table"),
        ("RPUSH l a b ; LPUSH l c", "LPUSH O(N) to shift a listpack"),
        ("RPUSH l a b ; RPUSH l c", "RPUSH O(1) per element"),
        ("SET s a ; APPEND s b ; APPEND s cdefghijkl", "APPEND O(N) to grow the string"),
        (":fill 3 ; CONFIG SET maxmemory-policy allkeys-lfu", "CONFIG SET O(N) for a rebuild"),
        ("PFADD p a ; PFCOUNT p", "O(1) per key for 16,384 registers"),
        ("XADD s 1 a 1 ; XADD s MAXLEN 1 2 a 1", "XADD O(M) to trim"),
        ("XADD s 1 a 1 ; XDEL s 1", "XDEL O(K) per entry in a listpack of K"),
        ("XADD s 1 a 1 ; DEL s", "DEL O(N) to free the value"),
        ("MULTI ; KEYS *", "KEYS O(1) to queue it"),
        ("MULTI ; SET a 1 ; EXEC", "EXEC, in all: "),
    ] {
        let border = border_after(lines);
        if !border.contains(expected) {
            faults.push(format!("{lines}: {border}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_largest_term_always_fits_eighty_columns() {
    for limits in [LINKED, COMPACT] {
        for (fill, probes) in FAMILIES {
            let session = filled(Preset::Textbook, limits, fill, 12);
            for probe in *probes {
                let line = probe.split(';').next().unwrap().replace('#', "5").replace('%', "50");
                let (command, film) = film(&mut session.clone(), &line);
                let mut forms =
                    cost::forms(Some(command), &film).into_iter().map(|form| form.to_string());
                let shown = forms.find(|form| text::width(form) <= 64).unwrap();
                assert!(
                    shown.contains(&complexity::terms(command, &film)[0].label().to_string()),
                    "{shown}"
                );
            }
        }
    }
}

#[test]
fn a_commands_help_gives_each_bound_that_its_class_can_show() {
    for command in command::all().filter(|command| command.class != command::Class::Batch) {
        let own = command.class.bounds_by_structure().iter().map(|(_, bound)| *bound);
        let note = command.complexity().to_string();
        for bound in own.chain([command.class.bound()]) {
            assert!(note.contains(&bound.to_string()), "{}: {note} lacks {bound}", command.name);
        }
    }
}
