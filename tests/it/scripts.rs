//! Seeded random scripts that use every mechanism and every type.

use keyglass::structures::random::Random;

/// `K` is a key, `M` a member, `N` a small number and `T` a time in milliseconds.
#[rustfmt::skip]
const LINES: &[&str] = &[
    "SET K M", "SET K M", "SET K MMMM", "SET K N", "SET K M PX T", "SET K M PX T", "SET K M KEEPTTL",
    "GET K", "GET K", "GET K", "DEL K K", "EXISTS K", "TOUCH K", "INCR K", "APPEND K M", "MSET K M K M",
    "PEXPIRE K T", "PEXPIRE K T", "PERSIST K", "PTTL K", "DBSIZE", "KEYS *", "SCAN N", "RANDOMKEY",
    "RENAME K K", "COPY K K REPLACE", "MOVE K 1", "SELECT 0", "SELECT 1", "SWAPDB 0 1",
    "HSET hK M M M N", "HDEL hK M M", "HINCRBY hK M N", "RPUSH lK M M N", "LPOP lK 2", "LINSERT lK BEFORE M M",
    "LMOVE lK lK LEFT RIGHT", "SADD sK N N M", "SADD sK N N", "SPOP sK", "SUNIONSTORE sK sK sK",
    "ZADD zK N M N M", "ZREM zK M", "ZPOPMIN zK", "ZRANK zK M", "SETBIT K N 1", "PFADD pK M M", "GEOADD gK N N M",
    "PEXPIRE hK T", "WATCH K", "MULTI\nINCR K\nSET K M PX T\nEXEC", "PUBLISH M M",
    "EVAL \"return redis.call('SET', KEYS[1], math.random(99))\" 1 K",
    ":wait Tms", ":wait Tms", ":wait Tms", ":fill N f", ":fill N g ttl 100ms..3s",
    ":client main", ":client ann", ":traffic zipf keys 20 rate 10\n:wait 300ms\n:traffic off",
];

#[rustfmt::skip]
const SWITCHES: &[&str] = &[
    ":preset textbook", ":preset redis", "FLUSHDB", "CONFIG SET maxmemory {0|0|60|300|1500|4000}",
    "CONFIG SET maxmemory {0|120|2500}", "CONFIG SET hash-function {djb2|siphash|byte-sum}",
    "CONFIG SET rehash {all-at-once|incremental}", "CONFIG SET activerehashing {yes|no}",
    "CONFIG SET expiry {heap|sampling|passive}", "CONFIG SET maxmemory-samples {0|3}",
    "CONFIG SET maxmemory-policy {allkeys|volatile}-{lru|lfu|lrm|random}",
    "CONFIG SET maxmemory-policy {volatile-ttl|noeviction}", "CONFIG SET memory-accounting {payload|total}",
    "CONFIG SET eviction-timing {after-write|before-command}", "CONFIG SET hash-fields {chaining|open-addressing}",
];

fn pick<'a>(options: &[&'a str], random: &mut Random) -> &'a str {
    options[random.below(options.len())]
}

fn fill_word(word: &str, random: &mut Random) -> String {
    let is_hole =
        word.chars().filter(char::is_ascii_uppercase).all(|letter| "KMNT".contains(letter));
    let fill = |letter: char| match letter {
        'K' if is_hole => format!("k{}", random.below(if word.len() == 1 { 24 } else { 3 })),
        'M' if is_hole => {
            pick(&["a", "bb", "c", "dd", "e", "한", "g", "hhhhhhhh"], random).to_owned()
        }
        'N' if is_hole => random.below(30).to_string(),
        'T' if is_hole => (1 + random.below(2500)).to_string(),
        other => other.to_string(),
    };
    word.chars().map(fill).collect()
}

/// One line, or a few that belong together.
pub fn random_lines(random: &mut Random) -> Vec<String> {
    if random.below(10) == 0 {
        let pieces = pick(SWITCHES, random).split(['{', '}']);
        return vec![
            pieces.map(|piece| pick(&piece.split('|').collect::<Vec<_>>(), random)).collect(),
        ];
    }
    let lines = pick(LINES, random).lines();
    lines
        .map(|line| {
            line.split(' ').map(|word| fill_word(word, random)).collect::<Vec<_>>().join(" ")
        })
        .collect()
}

pub fn random_script(seed: u64, lines: usize) -> Vec<String> {
    let mut random = Random::new(seed);
    (0..lines).flat_map(|_| random_lines(&mut random)).collect()
}
