use std::collections::VecDeque;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::trace::Window;

const FOUR: NodeLimit = NodeLimit::Entries(4);

fn list_of(len: usize) -> Quicklist {
    let mut list = Quicklist::default();
    for number in 0..len {
        list.push(End::Tail, number.to_string().as_bytes(), FOUR, &Tracer::off());
    }
    list
}

fn nodes(list: &Quicklist) -> impl Iterator<Item = Numbered> {
    list.nodes_from(list.end_node(End::Head), End::Tail)
}

fn node_lengths(list: &Quicklist) -> Vec<usize> {
    nodes(list).map(|node| list.pack(node).len()).collect()
}

fn check_invariants(list: &Quicklist, limit: NodeLimit) {
    let mut totals = Totals::default();
    for pack in nodes(list).map(|node| list.pack(node)) {
        assert!((1..=limit.entries()).contains(&pack.len()));
        totals.count(pack, |sum, more| sum + more);
    }
    assert_eq!(totals, list.totals);
    let mut backward: Vec<_> = list.nodes_from(list.end_node(End::Tail), End::Head).collect();
    backward.reverse();
    assert!(nodes(list).eq(backward));
}

fn check_last_window(list: &Quicklist, tracer: Tracer) {
    let trace = tracer.finish();
    let Some(Window::Quicklist(last)) = trace.windows().last().map(|last| &**last) else { return };
    let node = last.focus.and_then(|focus| nodes(list).nth(focus.node));
    let entry = node.zip(last.focus.and_then(|focus| focus.entry));
    let at = entry.map(|(node, entry)| list.pack(node).seek(entry, &Tracer::off()));
    assert_eq!(**last, list.window_of(list.end_node(End::Head), node, at));
}

#[test]
fn an_insert_splits_a_full_node_and_merges_what_fits() {
    let (mut list, tracer) = (list_of(9), Tracer::off());
    assert_eq!(node_lengths(&list), [4, 4, 1]);
    let pivot = list.seek(5, &tracer);
    pivot.into_iter().for_each(|pivot| list.insert(pivot, End::Tail, b"x", FOUR, &tracer));
    assert_eq!(node_lengths(&list), [4, 2, 4]);
}

#[test]
fn an_oversized_element_gets_a_node_to_itself() {
    let (mut list, tracer) = (list_of(4), Tracer::off());
    let second = list.seek(1, &tracer);
    second.into_iter().for_each(|second| list.replace(1, second, &[b'x'; 9000], FOUR, &tracer));
    assert_eq!(node_lengths(&list), [1, 1, 2]);
}

#[test]
fn the_ends_of_a_long_list_cost_what_those_of_a_short_one_do() {
    let costs = [400, 40_000].map(|len| {
        let (mut list, tracer) = (list_of(len), Tracer::filming());
        for end in [End::Head, End::Tail] {
            list.push(end, b"x", FOUR, &tracer);
            list.remove_from(end, 2, &tracer);
        }
        list.seek(list.len() - 1, &tracer);
        let trace = tracer.finish();
        (trace.cost, trace.windows().map(|window| window.bytes()).sum::<usize>())
    });
    assert_eq!(costs[0], costs[1]);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_price_is_the_real_size() {
    assert_eq!(QUICKLIST_NODE, size_of::<Node>());
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn agrees_with_a_deque(
        limit in prop::sample::select(vec![NodeLimit::Entries(1), FOUR, NodeLimit::Bytes(64)]),
        operations in prop::collection::vec((0..9, any::<bool>(), 0..99_usize, "[0-9]{0,4}|x{20}|y{70}"), 0..70),
    ) {
        let (mut list, mut model) = (Quicklist::default(), VecDeque::<String>::new());
        for (operation, at_head, place, text) in operations {
            let (end, tracer) = (if at_head { End::Head } else { End::Tail }, Tracer::filming());
            let index = place % model.len().max(1);
            match (operation, list.seek(index, &tracer)) {
                (0, _) => {
                    list.remove_from(end, place % 7, &tracer);
                    let kept = model.len().saturating_sub(place % 7);
                    model.drain(if at_head { 0..model.len() - kept } else { kept..model.len() });
                }
                (1, Some(position)) => {
                    let next = list.remove(position, end, &tracer);
                    model.remove(index);
                    let expected = index.checked_sub(usize::from(at_head));
                    prop_assert_eq!(next, expected.and_then(|index| list.seek(index, &Tracer::off())));
                }
                (2, Some(position)) => {
                    list.replace(index, position, text.as_bytes(), limit, &tracer);
                    model[index] = text;
                }
                (3..7, Some(position)) => {
                    list.insert(position, end, text.as_bytes(), limit, &tracer);
                    model.insert(index + usize::from(!at_head), text);
                }
                _ => {
                    list.push(end, text.as_bytes(), limit, &tracer);
                    model.insert(if at_head { 0 } else { model.len() }, text);
                }
            }
            list.compact_if_sparse();
            prop_assert!(!list.nodes.is_mostly_vacant());
            let expected = model.iter().map(|text| Element::of(text.as_bytes()));
            prop_assert!(list.iter_from(list.end_position(End::Head)).eq(expected));
            check_invariants(&list, limit);
            check_last_window(&list, tracer);
        }
    }
}
