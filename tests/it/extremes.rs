//! Every command in the table, with extreme arguments, on keys of every type, on screen.

use keyglass::engine::command::{self, Command};
use keyglass::engine::commands::syntax::{self, Argument, Shape};
use keyglass::engine::keyspace::{DATABASES, Keyspace};
use keyglass::engine::settings::EvictionTiming;
use keyglass::engine::settings::names::SETTINGS;
use keyglass::engine::value::Value;
use keyglass::narration::steps::caption_of;
use keyglass::script::Line;
use keyglass::script::directive::{Stride, View};
use keyglass::structures::bytes::Bytes;
use keyglass::structures::random::Random;
use keyglass::trace::Panel;
use keyglass::trace::Timestamp;
use keyglass::ui::App;
use keyglass::workbench::{Direction, Kind};

use crate::support::{app, frame, run, seeds};

/// Each type in each of its encodings, under the textbook's limits.
const STOCK: &str = r#"RESET
    MSET text hello number 9223372036854775807 float 1e308 blank ""
    SETRANGE raw 70 x
    PFADD sparse a
    PFADD dense a b c d e f g
    SET damaged "HYLL\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x80\x7f\xff\xff"
    RPUSH list 1 a
    RPUSH quicklist a b 1 2 a b "" -9223372036854775808 a
    SADD intset 1 -9223372036854775808
    SADD set a b
    SADD table a b 1 2 "" 한
    HSET hash a 9223372036854775807 b 1e308 1 x
    ZADD zset -inf a inf b 0 1
    ZADD skiplist -inf a inf b 0 1 1e308 2 -1e308 "" 5e-324 한
    GEOADD geo 180 85.05112878 a -180 -85.05112878 b 0 0 1
    XADD stream 1 a 1
    XADD stream 2 "" 한 b 2
    XADD stream 9223372036854775807-9223372036854775808 a -9223372036854775808
    XGROUP CREATE stream a 0
    XREADGROUP GROUP a b STREAMS stream >
    XDEL stream 2
    EXPIRE raw 100
    PEXPIREAT set 9223372036854775807"#;
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "text", "number", "float", "blank", "raw", "sparse", "dense", "damaged", "list", "quicklist",
    "intset", "set", "table", "hash", "zset", "skiplist", "geo", "stream", "missing", "",
];
/// None is an offset that would be granted hundreds of megabytes.
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "-1", "2", "-2", "15", "64", "-100", "4294967296", "-4294967297", "-2147483648",
    "9223372036854775807", "9223372036854775806", "-9223372036854775808", "-9223372036854775807",
    "4611686018427387904", "-4611686018427387904", "9223372036854775", "18446744073709551615",
    "9223370269629175807",
];
#[rustfmt::skip]
const FLOATS: &[&str] = &[
    "inf", "-inf", "nan", "1e308", "-1e308", "1e4932", "5e-324", "-0", "0.001", "180", "-85.05112878",
    "(1", "(inf", "-", "+", "[a", "(", "#1", "#144115188075855872",
];
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "a", "b", "1", "", "한", "\x1b[2J\0", "*", "#", "*->a", "[^", "\\", "return ARGV",
    "a-word-that-is-too-long-for-any-packed-encoding-and-for-most-panels-as-well",
];

struct Inventor<'a> {
    random: &'a mut Random,
    /// Keys that the command seems meant for.
    fitting: &'static [&'static str],
    words: Vec<String>,
}

impl Inventor<'_> {
    fn line(command: &Command, random: &mut Random) -> Vec<String> {
        let fitting = match command.name.trim_start_matches('B').as_bytes() {
            [b'H', ..] => &["hash"][..],
            [b'Z', ..] => &["zset", "skiplist", "geo", "set"],
            [b'G', b'E', b'O', ..] => &["geo", "skiplist"],
            [b'X', ..] => &["stream"],
            [b'P', b'F', ..] => &["sparse", "dense", "damaged"],
            [b'L', b'C', b'S'] | [b'S', b'E' | b'T', ..] => &KEYS[..5],
            [b'L', ..] | [b'R', b'P', ..] | [b'S', b'O', ..] => &["list", "quicklist"],
            [b'S', ..] => &["intset", "set", "table"],
            _ => &KEYS[..5],
        };
        let words = command.name.split(' ').map(str::to_owned).collect();
        let mut inventor = Inventor { random, fitting, words };
        syntax::parse(command.syntax).iter().for_each(|argument| inventor.add(argument));
        inventor.words
    }

    fn add(&mut self, argument: &Argument) {
        if argument.optional && self.random.below(2) == 0 {
            return;
        }
        for _ in 0..=if argument.repeats { self.random.below(2) } else { 0 } {
            match &argument.shape {
                Shape::Keyword(word) => self.words.push((*word).to_owned()),
                Shape::Block(parts) => parts.iter().for_each(|part| self.add(part)),
                Shape::OneOf(choices) => {
                    let choice = self.random.below(choices.len());
                    self.add(&choices[choice]);
                }
                Shape::Value(name) => {
                    let word = self.value(name, argument.is_key());
                    self.words.push(word.to_owned());
                }
            }
        }
    }

    /// Mostly of the right kind, so that the command gets past its parsing.
    fn value(&mut self, name: &str, is_key: bool) -> &'static str {
        let pool = match name {
            _ if self.random.below(16) == 0 => [KEYS, NUMBERS, FLOATS, WORDS][self.random.below(4)],
            _ if is_key => [self.fitting, self.fitting, KEYS][self.random.below(3)],
            "parameter" => return SETTINGS[self.random.below(SETTINGS.len())].name,
            "numkeys" => &["1", "2"],
            "group" => &["a"],
            "consumer" => WORDS,
            "unit" => &["m", "km", "ft"],
            "type" => &["i64", "u63", "i1", "u1", "u8", "zset", "normal"],
            "longitude" | "latitude" => &["0", "85.05112878", "-85.05112878", "-180", "180"],
            "member" | "field" | "element" | "pivot" | "pattern" | "script" => WORDS,
            "value" => [WORDS, NUMBERS][self.random.below(2)],
            "score" | "min" | "max" | "weight" | "radius" | "width" | "height" => FLOATS,
            _ => [NUMBERS, NUMBERS, NUMBERS, FLOATS][self.random.below(4)],
        };
        pool[self.random.below(pool.len())]
    }
}

fn contents(keyspace: &Keyspace) -> Vec<(Bytes, Value, Option<Timestamp>)> {
    let entries = (0..DATABASES).flat_map(|database| keyspace.live_entries(database));
    let mut all: Vec<_> = entries
        .map(|(_, entry)| (entry.shared_key(), entry.value().into_owned(), entry.deadline()))
        .collect();
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}

fn stocked_app(seed: u64) -> App {
    let mut app = app();
    let bench = &mut app.workbench;
    run(bench, ["", ":preset redis", "CONFIG SET hash-fields chaining"][seed as usize % 3]);
    run(bench, STOCK);
    // Odd seeds start with no memory to spare.
    if seed % 2 == 1 {
        let limit = bench.engine().keyspace().used_memory();
        let policy = ["noeviction", "allkeys-lru", "volatile-ttl"][seed as usize / 6 % 3];
        run(bench, &format!("CONFIG SET maxmemory {limit} maxmemory-policy {policy}"));
    }
    app
}

/// Runs a command, checks what must always hold, looks at it, and takes it back.
fn try_command(app: &mut App, words: &[String], random: &mut Random) {
    let (bench, line) = (&mut app.workbench, Line::spell(words));
    // Shown only if the test fails.
    println!("{line}");
    let before = contents(bench.engine().keyspace());
    let command = Line::Command(words.iter().map(|word| word.as_str().into()).collect());
    bench.run(&command, &line).unwrap();
    let keyspace = bench.engine().keyspace();
    assert_eq!(keyspace.check(), Ok(()), "{line}");
    if bench.log.until(u64::MAX).any(|logged| logged.kind == Kind::Error) {
        assert!(contents(keyspace) == before, "refused, yet it changed something: {line}");
    }
    if keyspace.settings().eviction_timing == EvictionTiming::AfterWrite && words[0] != "CONFIG" {
        assert!(!keyspace.is_over_limit(), "{line}");
    }
    let film = &bench.working_films().next().unwrap().film;
    assert!(
        film.trace
            .events()
            .all(|event| !caption_of(event, film.after.now).sentence.to_string().is_empty())
    );
    let steps_back = random.below(film.trace.steps.len() + 1);
    _ = bench.travel(Direction::Back, Stride::Steps(steps_back));
    let view = [
        View::of(Panel::Value),
        View::of(Panel::Value),
        View::All,
        View::of(Panel::ALL[random.below(Panel::ALL.len())]),
    ];
    bench.set_view(view[random.below(4)]);
    frame(app, 48 + random.below(40) as u16, 16 + random.below(9) as u16);
    run(&mut app.workbench, ":wait 0.2s\n:undo\n:undo");
}

#[test]
fn no_argument_panics_and_a_refused_command_changes_nothing() {
    for seed in seeds(2) {
        let (mut app, mut random) = (stocked_app(seed), Random::new(seed));
        // An EVAL has the next line take a checkpoint, so that undoing replays nothing.
        run(&mut app.workbench, "EVAL_RO return 0\nPING");
        for command in command::all() {
            let takes_arguments = !command.syntax.is_empty();
            for _ in 0..if takes_arguments { 2 } else { 1 } {
                let words = Inventor::line(command, &mut random);
                try_command(&mut app, &words, &mut random);
            }
        }
    }
}
