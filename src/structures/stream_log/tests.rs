use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::structures::radix_tree::Direction::{Backward, Forward};
use crate::testing::seeded;
use crate::trace::{Tracer, Window};

const FOUR: PackLimits = PackLimits { entries: 4, bytes: 0 };

fn id(ms: u64) -> StreamId {
    StreamId { ms, seq: 0 }
}

fn filming(tracer: &Tracer) -> Onlooker<'_> {
    Onlooker { tracer, owner: Some(&()) }
}

fn log_of(len: u64, limits: PackLimits) -> StreamLog {
    let mut log = StreamLog::default();
    (1..=len).for_each(|ms| log.append(id(ms), &[[b"f", b"v"]], limits, filming(&Tracer::off())));
    log
}

fn words(entry: &Entry) -> Vec<Vec<u8>> {
    let stored = entry.stored().map(|element| element.to_bytes().to_vec());
    if !entry.shares_names() {
        return stored.collect();
    }
    let names = entry.pack.header().names().map(|name| name.to_bytes().to_vec());
    names.zip(stored).flat_map(<[Vec<u8>; 2]>::from).collect()
}

fn check_invariants(log: &StreamLog) {
    let mut totals = Totals::default();
    for (key, pack) in log.packs.walk(0, Forward) {
        let (base, header) = (StreamId::of_number(key), pack.header());
        let (deleted, live): (Vec<_>, Vec<_>) = pack.entries(base).partition(Entry::is_deleted);
        assert!(header.live > 0);
        assert_eq!((header.live, header.deleted), (live.len(), deleted.len()));
        let texts = header.names().chain(live.iter().flat_map(Entry::stored));
        assert_eq!(pack.totals().payload_bytes, texts.map(|text| text.text_len()).sum::<usize>());
        assert_eq!(pack.totals().fields, live.iter().map(|entry| entry.field_count).sum::<usize>());
        totals.replace(Totals::default(), pack.totals());
    }
    assert_eq!(totals, log.totals);
    assert_eq!(log.first_id, log.iter().next().map_or(StreamId::MIN, |first| first.id));
}

#[test]
fn an_approximate_trim_drops_only_whole_listpacks() {
    let mut log = log_of(250, PackLimits { entries: 100, bytes: 4096 });
    let trim = Trim { keep: Keep::Newest(120), is_approximate: true, most_removed: usize::MAX };
    assert_eq!(log.trim(trim, filming(&Tracer::off())), 100);
    assert_eq!(log.trim(Trim { is_approximate: false, ..trim }, filming(&Tracer::off())), 30);
    assert_eq!((log.len(), log.pack_count()), (120, 2));
}

#[test]
fn counts_that_outgrow_their_byte_shift_the_entries_and_lose_none() {
    let mut log = log_of(300, PackLimits { entries: 0, bytes: 0 });
    for ms in (1..=300).filter(|ms| ms % 3 != 0) {
        assert!(log.delete(id(ms), filming(&Tracer::off())));
    }
    check_invariants(&log);
    assert!(log.iter().map(|entry| entry.id.ms).eq((3..=300).step_by(3)));
}

#[test]
fn a_window_of_a_long_log_is_hardly_larger_than_one_of_a_short_log() {
    let [short, long] = [400, 40_000].map(|len| {
        Window::from(log_of(len, FOUR).window(Some(id(len / 2)), &[id(len / 4)])).bytes()
    });
    assert!(long < short + short / 10, "{short} and {long}");
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_price_is_the_real_size() {
    assert_eq!(STREAM_EDGE, RadixTree::<Pack>::EDGE_BYTES);
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn agrees_with_a_b_tree(
        limits in prop::sample::select(vec![FOUR, PackLimits { entries: 1, bytes: 0 }, PackLimits { entries: 0, bytes: 90 }]),
        operations in prop::collection::vec(
            (0..12, 0..99_usize, prop::collection::vec(("[ab]|7", "[0-9]{0,4}|x{70}"), 1..3)),
            0..60,
        ),
    ) {
        let (mut log, mut model) = (StreamLog::default(), BTreeMap::<StreamId, Vec<Vec<u8>>>::new());
        for (operation, number, fields) in operations {
            let tracer = Tracer::with_step_limit(8);
            let (onlooker, last) = (filming(&tracer), log.history.last_id);
            let some_id = model.keys().nth(number % (model.len() + 1)).copied().unwrap_or(id(300));
            let exactly = |keep| Trim { keep, is_approximate: false, most_removed: usize::MAX };
            match operation {
                0..3 => prop_assert_eq!(log.delete(some_id, onlooker), model.remove(&some_id).is_some()),
                3 => {
                    log.trim(exactly(Keep::From(some_id)), onlooker);
                    model = model.split_off(&some_id);
                }
                4 => {
                    log.trim(exactly(Keep::Newest(number % 20)), onlooker);
                    model = model.into_iter().rev().take(number % 20).collect();
                }
                _ => {
                    let new = if number < 40 { last.plus((0, 1)) } else { id(last.ms + number as u64) };
                    let fields: Vec<Field> = fields.iter().map(|(name, value)| [name.as_bytes(), value.as_bytes()]).collect();
                    log.append(new, &fields, limits, onlooker);
                    model.insert(new, fields.as_flattened().iter().map(|word| word.to_vec()).collect());
                }
            }
            check_invariants(&log);
            let read = |to, direction| {
                let mut found = Vec::new();
                let query = Query { from: some_id, to, direction, count: usize::MAX };
                log.read(query, onlooker, |entry| found.push((entry.id, words(&entry))));
                found
            };
            let owned = |(id, words): (&StreamId, &Vec<Vec<u8>>)| (*id, words.clone());
            prop_assert_eq!(read(StreamId::MAX, Forward), Vec::from_iter(model.range(some_id..).map(owned)));
            prop_assert_eq!(read(StreamId::MIN, Backward), Vec::from_iter(model.range(..=some_id).rev().map(owned)));
        }
    }
}
