//! The words that fill a template's holes: mostly ordinary, with the edge cases mixed in.

use std::collections::BTreeMap;

use keyglass::structures::random::Random;

use super::pick;

/// Each pool's ordinary words, and the edge cases that are drawn one time in [`EDGE_ODDS`].
#[rustfmt::skip]
const STANDARD: &[(&str, &str, &[&str])] = &[
    ("key", "k1 k2 k3", &["a-string", "a-list", "a-hash", "a-set", "a-zset", "a-stream", "k4", ""]),
    ("value", "a b hello 0 1 -1 42 3.5", &[
        "", " ", "007", "+1", "-0", "a\r\n\0b", "é", "127", "128", "-4097", "32768", "8388608",
        "2147483648", "9223372036854775807", "-9223372036854775808", "9223372036854775808", LONG,
    ]),
    ("member", "a b c d e f g 1 2 3", &["", "A", "aa", "01", "-1", "70000", "5000000000", "é", LONG]),
    ("int", "0 1 2 3 -1 -2 7 100", &[
        "32767", "-32769", "2147483647", "2147483648", "-2147483649", "9223372036854775807",
        "-9223372036854775807", "-9223372036854775808", "9223372036854775808", "1.0", "+1", "01", "",
    ]),
    ("index", "0 0 1 2 3 5 -1 -1 -2 -3", &[
        "100", "-100", "9223372036854775807", "-9223372036854775808", "x",
    ]),
    ("count", "1 1 2 3 5", &["0", "-1", "-3", "100", "x"]),
    ("float", "0 1 2 3 -1 1.5 -2.25 0.1 10", &[
        "inf", "-inf", "+inf", "nan", "-0", "1e3", "1e-7", "1e17", "1e21", "1e308", "1e400", ".5",
        "5.", "3.0000000000000004", "9007199254740993", " 1", "1 ", "1e", "",
    ]),
    ("seconds", "1000 5000 86400", &["0", "-1", "9223372036854775807", "1.5"]),
    ("ms", "1000000 5000000", &["0", "-1", "9223372036854775807", "1.5"]),
    ("unix-seconds", "9000000000 9100000000", &["1", "0", "-1", "9223372036854775807"]),
    ("unix-ms", "9000000000000 9100000000500", &["1", "0", "-1", "9223372036854775807"]),
    ("pattern", "* k* ? [a-c] *1", &["", "[^a]*", "\\a", "[", "k[12]", "**?"]),
    // What a mangled command gets. No positive number, which could become a short TTL.
    ("junk", "junk 0 -1", &["", "NX", "1x", "-"]),
];

/// Past the 64 bytes that a listpack takes by default.
const LONG: &str = "a-long-word-0123456789-0123456789-0123456789-0123456789-0123456789-end";
const EDGE_ODDS: usize = 5;

struct Pool {
    ordinary: Vec<Vec<u8>>,
    edges: &'static [&'static str],
}

pub struct Pools(BTreeMap<&'static str, Pool>);

impl Pools {
    pub fn standard() -> Self {
        let pools = STANDARD.iter().map(|&(name, ordinary, edges)| {
            (name, Pool { ordinary: ordinary.split(' ').map(Vec::from).collect(), edges })
        });
        Self(pools.collect())
    }

    pub fn define(&mut self, name: &'static str, words: &[impl AsRef<[u8]>]) {
        let ordinary = words.iter().map(|word| word.as_ref().to_vec()).collect();
        self.0.insert(name, Pool { ordinary, edges: &[] });
    }

    pub fn draw(&self, name: &str, random: &mut Random) -> Vec<u8> {
        let pool = self.0.get(name).unwrap_or_else(|| panic!("no pool is called <{name}>"));
        if !pool.edges.is_empty() && random.below(EDGE_ODDS) == 0 {
            return Vec::from(*pick(pool.edges, random));
        }
        pick(&pool.ordinary, random).clone()
    }
}
