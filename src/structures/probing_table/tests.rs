use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::trace::Window;

const FUNCTIONS: [HashFunction; 3] =
    [HashFunction::ByteSum, HashFunction::Djb2, HashFunction::SipHash { seed: 1 }];

fn field(number: usize) -> Bytes {
    format!("f{number}").as_str().into()
}

fn table_of(fields: usize) -> ProbingTable {
    let mut table = ProbingTable::new(HashFunction::Djb2, 75);
    for number in 0..fields {
        table.insert(&field(number), Bytes::default(), &Tracer::off());
    }
    table
}

fn check_invariants(table: &ProbingTable) {
    let count = |wanted: &Slot| table.slots.iter().filter(|slot| *slot == wanted).count();
    assert_eq!(count(&Slot::Tombstone), table.tombstones);
    assert!(count(&Slot::Empty) > 0);
    assert_eq!(table.iter().count(), table.len());
    for (field, value) in table.iter() {
        assert_eq!(table.get(field, &Tracer::off()), Some(value));
    }
}

#[test]
fn a_tombstone_keeps_the_fields_beyond_it_findable_and_is_reused() {
    let (mut table, tracer) = (ProbingTable::new(HashFunction::ByteSum, 75), Tracer::off());
    table.insert(b"ab", "1".into(), &tracer);
    table.insert(b"ba", "2".into(), &tracer);
    table.remove(b"ab", &tracer);
    assert_eq!(table.insert(b"ba", "3".into(), &tracer), Some("2".into()));
    assert_eq!(table.tombstones, 1);
    table.insert(b"ab", "4".into(), &tracer);
    assert_eq!(table.tombstones, 0);
}

#[test]
fn churn_clears_tombstones_without_growing_the_table() {
    let mut table = table_of(2);
    for number in 2..500 {
        table.insert(&field(number), Bytes::default(), &Tracer::off());
        table.remove(&field(number - 2), &Tracer::off());
        assert_eq!(table.slots.len(), 8);
    }
}

#[test]
fn numbered_fields_do_not_cluster() {
    let (table, tracer) = (table_of(12_000), Tracer::counting());
    (0..12_000).for_each(|number| assert!(table.get(&field(number), &tracer).is_some()));
    assert!(tracer.finish().cost.total() < 5 * 12_000);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_price_is_the_real_size() {
    assert_eq!(PROBING_SLOT, size_of::<Slot>());
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn agrees_with_a_map(operations in prop::collection::vec((0..20_i64, 0..24_usize), 0..120)) {
        let (mut table, mut model) = (table_of(0), BTreeMap::new());
        for (operation, number) in operations {
            let (name, value, tracer) = (field(number), Bytes::from(operation), Tracer::filming());
            match operation {
                0 => table.reconfigure(FUNCTIONS[number % 3], [25, 75, 1600][number / 8], &tracer),
                1..10 => prop_assert_eq!(table.remove(&name, &tracer), model.remove(&name)),
                _ => prop_assert_eq!(table.insert(&name, value.clone(), &tracer), model.insert(name, value)),
            }
            check_invariants(&table);
            prop_assert_eq!(table.len(), model.len());
            if let Some(Window::Probing(last)) = tracer.finish().windows().last().map(|last| &**last) {
                prop_assert_eq!(&**last, &last.path.map_or(table.window(0), |path| table.window_at(path)));
            }
        }
    }

    #[test]
    fn a_scan_sees_every_lasting_field_through_resizes(
        lasting in 1..30_usize,
        crowds in prop::collection::vec(0..300_usize, 1..6),
    ) {
        let (mut table, tracer) = (table_of(lasting), Tracer::off());
        let (mut seen, mut cursor, mut crowds) = (BTreeSet::new(), 0, crowds.into_iter());
        loop {
            let (next, found) = table.scan_some(cursor, 2, &tracer);
            seen.extend(found.into_iter().map(|(field, _)| field.clone()));
            cursor = next;
            if cursor == 0 {
                break;
            }
            let Some(crowd) = crowds.next() else { continue };
            (100..100 + crowd).for_each(|n| drop(table.insert(&field(n), Bytes::default(), &tracer)));
            (100 + crowd..400).for_each(|n| drop(table.remove(&field(n), &tracer)));
        }
        prop_assert!((0..lasting).all(|number| seen.contains(&field(number))));
    }
}
