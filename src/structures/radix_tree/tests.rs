use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// Checks a fork and all below it, and counts its leaves and the forks below it.
fn check_fork<V>(edges: &[Edge<V>], depth: usize) -> (usize, usize) {
    assert!(depth == 0 || edges.len() >= 2);
    assert!(edges.is_sorted_by(|one, other| one.run[0] < other.run[0]));
    edges.iter().fold((0, 0), |(leaves, forks), edge| match &edge.node {
        Node::Leaf(_) => {
            assert_eq!(depth + edge.run.len(), KEY_BYTES);
            (leaves + 1, forks)
        }
        Node::Fork(below) => {
            let (more_leaves, more_forks) = check_fork(below, depth + edge.run.len());
            (leaves + more_leaves, forks + more_forks + 1)
        }
    })
}

/// Keys that differ in four of their bytes, the first and last among them, so that many share edges.
fn key() -> impl Strategy<Value = u128> {
    let byte = || prop::sample::select(vec![0_u128, 1, 255]);
    let sparse = [byte(), byte(), byte(), byte()];
    prop_oneof![
        20 => sparse.prop_map(|[a, b, c, d]| a << 120 | b << 72 | c << 64 | d),
        1 => Just(u128::MAX),
        1 => any::<u128>(),
    ]
}

#[test]
fn an_edge_splits_where_a_new_key_parts_from_it_and_merges_when_that_key_goes() {
    let mut tree = RadixTree::default();
    [0x01_A0_00, 0x01_B5_00].into_iter().for_each(|key| tree.insert(key, ()));
    let before = tree.clone();
    assert!(tree.path_to(0x01_B5_00).eq([0..14, 14..16]));
    tree.insert(0x01_B5_07, ());
    assert!(tree.path_to(0x01_B5_00).eq([0..14, 14..15, 15..16]));
    tree.remove(0x01_B5_07);
    assert_eq!(tree, before);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn agrees_with_a_b_tree(operations in prop::collection::vec((0..5, key(), key()), 0..120)) {
        let (mut tree, mut model) = (RadixTree::default(), BTreeMap::new());
        for (value, (operation, key, probe)) in operations.into_iter().enumerate() {
            if operation < 3 {
                tree.insert(key, value);
                model.insert(key, value);
            } else {
                prop_assert_eq!(tree.remove(key), model.remove(&key));
            }
            prop_assert_eq!(check_fork(&tree.root, 0), (model.len(), tree.forks));
            prop_assert_eq!(tree.len(), model.len());
            prop_assert_eq!(tree.get(probe), model.get(&probe));
            prop_assert_eq!(tree.get_mut(probe), model.get_mut(&probe));
            let pair = |(key, value): (&u128, _)| (*key, value);
            prop_assert!(tree.walk(probe, Direction::Forward).eq(model.range(probe..).map(pair)));
            prop_assert!(tree.walk(probe, Direction::Backward).eq(model.range(..=probe).rev().map(pair)));
            prop_assert_eq!(tree.first(), model.first_key_value().map(pair));
            prop_assert_eq!(tree.last(), model.last_key_value().map(pair));
            prop_assert_eq!(tree.last_mut().map(|(key, _)| key), model.keys().last().copied());
        }
    }
}
