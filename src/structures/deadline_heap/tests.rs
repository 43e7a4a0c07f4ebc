use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::structures::arena::Id;
use crate::testing::seeded;
use crate::trace::{Timestamp, Tint};

const OFF: Tracer = Tracer::off();

fn owner(number: usize) -> Handle {
    Handle { table: (number % 2) as u8, id: Id::from_index(number / 2) }
}

fn record(deadline: i64) -> Record {
    Record::new("key".into(), Tint::default(), Timestamp(deadline), Timestamp(0))
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn agrees_with_a_map_of_deadlines(
        operations in prop::collection::vec((0..20_u8, 0..24_usize, 0..100_i64), 0..700),
    ) {
        let (mut heap, mut model) = (DeadlineHeap::default(), BTreeMap::new());
        for (operation, number, deadline) in operations {
            match operation {
                0 => if let Some((popped, _)) = heap.pop(&OFF) {
                    let earliest = model.values().min().copied();
                    prop_assert_eq!(model.remove(&popped), earliest);
                },
                1 | 2 => {
                    heap.cancel(owner(number), Label::default, &OFF);
                    model.remove(&owner(number));
                }
                _ => {
                    heap.push(owner(number), record(deadline), &OFF);
                    model.insert(owner(number), Timestamp(deadline));
                }
            }
            let deadline_at = |index: usize| heap.records[index].deadline;
            prop_assert!((1..heap.len()).all(|child| deadline_at((child - 1) / 2) <= deadline_at(child)));
            let live = heap.records.iter().filter(|record| !heap.is_stale(record));
            let live: BTreeMap<_, _> = live.map(|record| (record.owner().unwrap(), record.deadline)).collect();
            prop_assert_eq!(&live, &model);
            prop_assert_eq!(heap.live(), model.len());
        }
    }
}

#[test]
fn stale_records_stay_in_a_small_demo_and_are_bounded_in_a_long_run() {
    let mut heap = DeadlineHeap::default();
    for renewal in 0..10_000 {
        heap.push(owner(renewal % 12), record(renewal as i64), &OFF);
        if renewal == 99 {
            assert_eq!((heap.live(), heap.len()), (12, 100));
        }
        assert!(heap.len() <= COMPACTION_MINIMUM + 12);
    }
}

#[test]
fn a_heap_that_empties_gives_its_memory_back() {
    let mut heap = DeadlineHeap::default();
    (0..2000).for_each(|number| heap.push(owner(number), record(number as i64), &OFF));
    while heap.pop(&OFF).is_some() {
        assert!(heap.records.capacity() < 4 * (heap.len() + 1));
    }
}
