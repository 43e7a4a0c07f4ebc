use std::collections::{HashMap, HashSet};

use proptest::prelude::*;

use super::*;
use crate::structures::hash_function::HashFunction;
use crate::structures::prices;
use crate::structures::random::Random;
use crate::testing::seeded;
use crate::trace::keyspace::links::Target;
use crate::trace::{Depth, Window};

const OFF: Tracer = Tracer::off();

fn config() -> impl Strategy<Value = TableConfig> {
    let functions =
        vec![HashFunction::ByteSum, HashFunction::Djb2, HashFunction::SipHash { seed: 7 }];
    (
        prop::sample::select(functions),
        25..400_u32,
        prop::sample::select(vec![Rehash::AllAtOnce, Rehash::Incremental]),
    )
        .prop_map(|(function, load_factor_percent, rehash)| TableConfig {
            function,
            load_factor_percent,
            rehash,
            ..TableConfig::TEXTBOOK
        })
}

#[derive(Clone, Debug)]
enum Operation {
    Insert(u8, u8),
    Remove(u8, u8),
    Migrate,
    Reconfigure(TableConfig),
}

fn operations() -> impl Strategy<Value = Vec<Operation>> {
    let operation = prop_oneof![
        6 => (0..100_u8, 1..20_u8).prop_map(|(first, count)| Operation::Insert(first, count)),
        5 => (0..100_u8, 1..60_u8).prop_map(|(first, count)| Operation::Remove(first, count)),
        2 => Just(Operation::Migrate),
        1 => config().prop_map(Operation::Reconfigure),
    ];
    prop::collection::vec(operation, 0..40)
}

fn apply(operation: &Operation, table: &mut HashTable<u8>, model: &mut HashMap<Vec<u8>, u8>) {
    let keys = |first: u8, count: u8| (first..first + count).map(|n| format!("k{n}").into_bytes());
    match *operation {
        Operation::Insert(first, count) => keys(first, count).for_each(|key| {
            assert_eq!(table.insert(&key, count, &OFF), model.insert(key, count));
        }),
        Operation::Remove(first, count) => keys(first, count).for_each(|key| {
            assert_eq!(table.remove(&key, &OFF), model.remove(&key));
        }),
        Operation::Migrate => table.migrate(1, &OFF),
        Operation::Reconfigure(config) => table.reconfigure(config, &OFF),
    }
}

fn check_invariants(table: &HashTable<u8>) {
    let mut lengths = Vec::new();
    for array in table.arrays() {
        for bucket in 0..array.size() {
            let mut previous = None;
            for id in table.chain(array, bucket) {
                assert_eq!(table.links[id.index()].prev, previous);
                assert_eq!(array.index_of(table.hash(table.key(id))), bucket);
                previous = Some(id);
            }
            assert_eq!(table.chain(array, bucket).count(), array.chain_len(bucket));
            lengths.push(array.chain_len(bucket));
        }
    }
    assert_eq!(lengths.iter().sum::<usize>(), table.len());
    assert!(table.vacant_places() <= table.len());
    assert_eq!(lengths.iter().max(), Some(&table.longest_chain()));
    assert_eq!(lengths.iter().filter(|&&len| len > 0).count(), table.used_buckets());
    if let Some(old) = &table.old {
        assert!(table.config.rehash == Rehash::Incremental && old.keys() > 0);
        assert!((0..table.cursor).all(|bucket| old.first(bucket).is_none()));
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn agrees_with_a_standard_map(config in config(), operations in operations()) {
        let (mut table, mut model) = (HashTable::new(config), HashMap::new());
        let mut random = Random::new(1);
        for operation in &operations {
            apply(operation, &mut table, &mut model);
            check_invariants(&table);
            let held: HashMap<_, _> = table.iter().map(|(key, &n)| (key.to_vec(), n)).collect();
            prop_assert_eq!(&held, &model);
            let picked = table.random_id(&mut random).map(|id| table.key(id).to_vec());
            prop_assert!(picked.map_or(model.is_empty(), |key| model.contains_key(&key)));
        }
    }

    #[test]
    fn a_scan_sees_every_key_that_stays_through_any_resize(
        config in config(),
        operations in operations(),
    ) {
        let (mut table, mut model) = (HashTable::new(config), HashMap::new());
        let staying: HashSet<Vec<u8>> = (0..5).map(|n| format!("stay{n}").into_bytes()).collect();
        staying.iter().for_each(|key| assert_eq!(table.insert(key, 0, &OFF), None));
        let mut changes =
            operations.iter().filter(|change| !matches!(change, Operation::Reconfigure(_)));
        let (mut seen, mut cursor) = (HashSet::new(), 0);
        loop {
            cursor = table.scan(cursor, &OFF, |id| seen.extend([table.key(id).to_vec()]));
            if cursor == 0 {
                break;
            }
            if let Some(change) = changes.next() {
                apply(change, &mut table, &mut model);
            }
        }
        prop_assert!(staying.is_subset(&seen));
    }
}

#[test]
fn the_textbook_table_doubles_when_the_load_passes_three_quarters() {
    let mut table = HashTable::new(TableConfig::TEXTBOOK);
    let sizes = (1..=13_u8).map(|n| {
        table.insert(&[n], n, &OFF);
        table.bucket_count()
    });
    assert_eq!(sizes.collect::<Vec<_>>(), [8, 8, 8, 8, 8, 8, 16, 16, 16, 16, 16, 16, 32]);
}

fn filled(rehash: Rehash, keys: u32) -> HashTable<u8> {
    let mut table = HashTable::new(TableConfig { rehash, ..TableConfig::TEXTBOOK });
    (0..keys).for_each(|n| _ = table.insert(n.to_string().as_bytes(), 0, &OFF));
    table.migrate(usize::MAX, &OFF);
    table
}

#[test]
fn the_example_at_the_top_of_the_file_is_true() {
    let mut table = HashTable::new(TableConfig::TEXTBOOK);
    [b"a", b"i", b"c"].iter().for_each(|key| _ = table.insert(*key, 0, &OFF));
    let place = |key: &[u8]| table.place_of(table.find(key, &OFF).unwrap());
    let facts = [b"a", b"i", b"c"].map(|key| place(key)).map(|at| (at.hash, at.bucket, at.depth));
    assert_eq!(facts, [(177_670, 6, 1), (177_678, 6, 0), (177_672, 0, 0)]);
}

#[test]
fn a_table_that_empties_gives_its_memory_back() {
    for rehash in [Rehash::AllAtOnce, Rehash::Incremental] {
        let mut table = filled(rehash, 5000);
        for n in 1..5000 {
            table.remove(n.to_string().as_bytes(), &OFF);
            assert!(table.bucket_bytes() <= 128 * table.len() * prices::BUCKET);
        }
        assert!(table.links.capacity() <= 2, "{rehash:?}");
        assert_eq!(table.get(b"0", &OFF), Some(&0));
    }
}

#[test]
fn a_node_is_in_its_chains_window_at_every_pointer_write_however_deep_it_is() {
    let config = TableConfig { function: HashFunction::ByteSum, ..TableConfig::TEXTBOOK };
    let keys: Vec<[u8; 2]> = (0..20).map(|n| [n, 100 - n]).collect();
    let mut full = HashTable::new(config);
    keys.iter().for_each(|key| _ = full.insert(key, 0, &OFF));
    for key in &keys {
        let (mut table, tracer) = (full.clone(), Tracer::filming());
        let place = table.place_of(table.find(key, &OFF).unwrap());
        table.remove(key, &tracer);
        table.insert(key, 0, &tracer);
        let trace = tracer.finish();
        let fine: Vec<_> = trace.steps.iter().filter(|step| step.depth == Depth::Pointer).collect();
        let unlinking = 1 + usize::from(place.next.is_some());
        assert_eq!(fine.len(), unlinking + 3);
        assert_eq!(trace.cost.of(Work::PointerWritten), fine.len() as u64);
        for (nth, step) in fine.iter().enumerate() {
            let Window::Table(window) = &*step.windows[0] else { panic!("not a table") };
            let chain = &window.current.chains[place.bucket];
            let index = chain.relinking.unwrap().node;
            assert_eq!((chain.nodes[index].key, chain.len), (Label::new(key), keys.len()));
            assert_eq!(chain.skipped + index, if nth < unlinking { place.depth } else { 0 });
            assert_ne!(chain.nodes[index].prev, Target::Hidden);
            assert_ne!(chain.nodes[index].next, Target::Hidden);
            assert_eq!(chain.first == Target::Node(index), nth + 1 == fine.len());
        }
    }
}

#[test]
fn a_prefetch_finds_the_entries_near_the_start_of_their_chains() {
    let table = filled(Rehash::Incremental, 700);
    let keys: Vec<Vec<u8>> = (0..1000).map(|n| (n * 7 % 1000).to_string().into_bytes()).collect();
    let mut checked = 0;
    for batch in keys.chunks(PREFETCH_BATCH + 5) {
        let batch: Vec<&[u8]> = batch.iter().map(Vec::as_slice).collect();
        table.prefetch(&batch, |_, touched| {
            assert_eq!(touched.len(), batch.len().min(PREFETCH_BATCH));
            for (key, &touched) in batch.iter().zip(touched) {
                let near = table.find(key, &OFF).filter(|&id| table.place_of(id).depth <= 3);
                checked += usize::from(near.is_some());
                assert!(near.is_none_or(|id| id == touched));
            }
        });
    }
    assert!(checked > 400, "only {checked} keys were near the start of their chains");
}

#[test]
fn links_and_buckets_are_priced_at_their_real_sizes() {
    assert_eq!(
        [size_of::<Link>(), size_of::<buckets::Bucket>()],
        [prices::CHAIN_LINK, prices::BUCKET]
    );
}
