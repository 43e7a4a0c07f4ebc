//! The settings as CONFIG GET and CONFIG SET spell them.

use std::ops::RangeInclusive;

use super::*;
use crate::structures::bytes::canonical_integer;
use crate::words::{Message, msg};

/// Changes a setting, or says what the value must be, for the error reply.
type Setter = fn(&mut Settings, &str) -> Result<(), String>;

pub struct Setting {
    pub name: &'static str,
    pub summary: Message,
    /// The words it takes, if it is a choice.
    pub choices: fn() -> Vec<&'static str>,
    pub get: fn(&Settings) -> String,
    pub set: Setter,
}

macro_rules! choice {
    ($name:literal, $field:ident, $named:expr, $summary:expr) => {
        Setting {
            name: $name,
            summary: $summary,
            choices: || $named.iter().map(|(name, _)| *name).collect(),
            get: |settings| name_of(settings.$field, $named).to_owned(),
            set: |settings, text| choose(text, $named).map(|value| settings.$field = value),
        }
    };
}

macro_rules! number {
    ($name:literal, $field:ident, $parse:expr, $summary:expr) => {
        Setting {
            name: $name,
            summary: $summary,
            choices: Vec::new,
            get: |settings| settings.$field.to_string(),
            set: |settings, text| $parse(text).map(|value| settings.$field = value),
        }
    };
}

const HASHING: &[(&str, Hashing)] =
    &[("byte-sum", Hashing::ByteSum), ("djb2", Hashing::Djb2), ("siphash", Hashing::SipHash)];
const REHASH: &[(&str, Rehash)] =
    &[("all-at-once", Rehash::AllAtOnce), ("incremental", Rehash::Incremental)];
const EXPIRY: &[(&str, Expiry)] =
    &[("heap", Expiry::Heap), ("sampling", Expiry::Sampling), ("passive", Expiry::Passive)];
const TIMING: &[(&str, EvictionTiming)] = &[
    ("after-write", EvictionTiming::AfterWrite),
    ("before-command", EvictionTiming::BeforeCommand),
];
const ACCOUNTING: &[(&str, Accounting)] = &[
    (Accounting::Payload.name(), Accounting::Payload),
    (Accounting::Total.name(), Accounting::Total),
];
const FIELDS: &[(&str, HashFields)] =
    &[("open-addressing", HashFields::OpenAddressing), ("chaining", HashFields::Chaining)];
const YES_OR_NO: &[(&str, bool)] = &[("yes", true), ("no", false)];

#[rustfmt::skip]
pub static SETTINGS: &[Setting] = &[
    choice!("hash-function", hash_function, HASHING, msg!("setting-hash-function")),
    Setting {
        name: "load-factor",
        summary: msg!("setting-load-factor"),
        choices: Vec::new,
        get: |settings| (f64::from(settings.load_factor_percent) / 100.0).to_string(),
        set: |settings, text| load_percent(text).map(|value| settings.load_factor_percent = value),
    },
    choice!("rehash", rehash, REHASH, msg!("setting-rehash")),
    choice!("activerehashing", active_rehashing, YES_OR_NO, msg!("setting-activerehashing")),
    choice!("expiry", expiry, EXPIRY, msg!("setting-expiry")),
    number!("maxmemory", maxmemory, memory, msg!("setting-maxmemory")),
    choice!("maxmemory-policy", policy, Policy::NAMED, msg!("setting-maxmemory-policy")),
    number!("maxmemory-samples", samples, |text| count(text, 64), msg!("setting-maxmemory-samples")),
    choice!("eviction-timing", eviction_timing, TIMING, msg!("setting-eviction-timing")),
    choice!("memory-accounting", accounting, ACCOUNTING, msg!("setting-memory-accounting")),
    number!("lfu-log-factor", lfu_log_factor, small_count, msg!("setting-lfu-log-factor")),
    number!("lfu-decay-time", lfu_decay_minutes, small_count, msg!("setting-lfu-decay-time")),
    choice!("hash-fields", hash_fields, FIELDS, msg!("setting-hash-fields")),
    number!("hash-max-listpack-entries", hash_max_listpack_entries, large_count, msg!("setting-hash-max-listpack-entries")),
    number!("hash-max-listpack-value", hash_max_listpack_value, memory, msg!("setting-hash-max-listpack-value")),
    number!("set-max-intset-entries", set_max_intset_entries, large_count, msg!("setting-set-max-intset-entries")),
    number!("set-max-listpack-entries", set_max_listpack_entries, large_count, msg!("setting-set-max-listpack-entries")),
    number!("set-max-listpack-value", set_max_listpack_value, large_count, msg!("setting-set-max-listpack-value")),
    number!("zset-max-listpack-entries", zset_max_listpack_entries, large_count, msg!("setting-zset-max-listpack-entries")),
    number!("zset-max-listpack-value", zset_max_listpack_value, memory, msg!("setting-zset-max-listpack-value")),
    number!("list-max-listpack-size", list_max_listpack_size, node_size, msg!("setting-list-max-listpack-size")),
    number!("hll-sparse-max-bytes", hll_sparse_max_bytes, memory, msg!("setting-hll-sparse-max-bytes")),
    number!("stream-node-max-entries", stream_node_max_entries, large_count, msg!("setting-stream-node-max-entries")),
    number!("stream-node-max-bytes", stream_node_max_bytes, memory, msg!("setting-stream-node-max-bytes")),
    Setting {
        name: "notify-keyspace-events",
        summary: msg!("setting-notify-keyspace-events"),
        choices: Vec::new,
        get: |settings| settings.notifications.letters(),
        set: |settings, text| EventClass::from_letters(text).map(|value| settings.notifications = value),
    },
    number!("slowlog-log-slower-than", slow_microseconds, |text| integer(text, -1..=i64::MAX), msg!("setting-slowlog-log-slower-than")),
    number!("slowlog-max-len", slow_log_len, large_count, msg!("setting-slowlog-max-len")),
    number!("tracking-table-max-keys", tracking_table_keys, large_count, msg!("setting-tracking-table-max-keys")),
];

/// Facts that clients ask for, and that cannot be changed.
pub const FIXED: &[(&str, &str)] =
    &[("databases", "16"), ("hz", "10"), ("save", ""), ("appendonly", "no")];

/// Also finds a setting under its name from before Redis 7.
pub fn find(name: &str) -> Option<&'static Setting> {
    let name = name.to_ascii_lowercase().replace("ziplist", "listpack");
    SETTINGS.iter().find(|setting| setting.name == name)
}

pub(super) fn name_of<T: PartialEq>(value: T, named: &[(&'static str, T)]) -> &'static str {
    named.iter().find(|(_, other)| *other == value).map_or("", |(name, _)| name)
}

fn choose<T: Copy>(text: &str, named: &[(&str, T)]) -> Result<T, String> {
    let found = named.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|(_, value)| *value).ok_or_else(|| {
        match named.iter().map(|(name, _)| *name).collect::<Vec<_>>()[..] {
            ["yes", "no"] => "argument must be 'yes' or 'no'".to_owned(),
            ref names => format!("argument(s) must be one of the following: {}", names.join(", ")),
        }
    })
}

fn integer(text: &str, range: RangeInclusive<i64>) -> Result<i64, String> {
    match canonical_integer(text.as_bytes()) {
        Some(number) if range.contains(&number) => Ok(number),
        Some(_) => {
            Err(format!("argument must be between {} and {} inclusive", range.start(), range.end()))
        }
        None => Err("argument couldn't be parsed into an integer".to_owned()),
    }
}

fn count(text: &str, most: i64) -> Result<usize, String> {
    integer(text, 0..=most).map(|number| usize::try_from(number).unwrap_or(usize::MAX))
}

fn small_count(text: &str) -> Result<usize, String> {
    count(text, i32::MAX.into())
}

fn large_count(text: &str) -> Result<usize, String> {
    count(text, i64::MAX)
}

fn node_size(text: &str) -> Result<i64, String> {
    integer(text, i32::MIN.into()..=i32::MAX.into())
}

fn load_percent(text: &str) -> Result<u32, String> {
    let load = text.parse::<f64>().ok().filter(|load| (0.25..=16.0).contains(load));
    let percent = load.map(|load| (load * 100.0).round() as u32);
    percent.ok_or_else(|| "argument must be a number between 0.25 and 16 inclusive".to_owned())
}

/// As in Redis, `1k` is 1000 and `1kb` is 1024.
fn memory<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    const UNITS: &[(&str, u64)] = &[
        ("", 1),
        ("b", 1),
        ("k", 1000),
        ("kb", 1 << 10),
        ("m", 1_000_000),
        ("mb", 1 << 20),
        ("g", 1_000_000_000),
        ("gb", 1 << 30),
    ];
    let (digits, unit) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (digits.parse::<u64>().ok().zip(choose(unit, UNITS).ok()))
        .and_then(|(number, unit)| number.checked_mul(unit)?.try_into().ok())
        .ok_or_else(|| "argument must be a memory value".to_owned())
}
