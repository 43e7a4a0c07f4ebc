use std::collections::{HashMap, HashSet};

use proptest::prelude::*;

use super::*;
use crate::structures::random::Random;
use crate::testing::seeded;

const OFF: Tracer = Tracer::off();

fn config() -> impl Strategy<Value = TableConfig> {
    let functions =
        vec![HashFunction::ByteSum, HashFunction::Djb2, HashFunction::SipHash { seed: 7 }];
    (prop::sample::select(functions), 25..400_u32, any::<bool>()).prop_map(
        |(function, load_factor_percent, incremental)| TableConfig {
            role: Role::Keyspace,
            function,
            load_factor_percent,
            incremental,
        },
    )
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
                assert_eq!(table.links[id.index()].previous, previous);
                assert_eq!(array.index_of(table.hash(table.key(id))), bucket);
                previous = Some(id);
            }
            assert_eq!(table.chain(array, bucket).count(), array.chain_len(bucket));
            lengths.push(array.chain_len(bucket));
        }
    }
    assert_eq!(lengths.iter().sum::<usize>(), table.len());
    assert_eq!(lengths.iter().max(), Some(&table.longest_chain()));
    assert_eq!(lengths.iter().filter(|&&len| len > 0).count(), table.used_buckets());
    if let Some(old) = &table.old {
        assert!(table.config.incremental && old.keys() > 0);
        assert!((0..table.cursor).all(|bucket| old.head(bucket).is_none()));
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
