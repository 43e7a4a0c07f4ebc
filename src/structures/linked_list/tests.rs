use std::collections::VecDeque;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::trace::keyspace::links::{Field, Target};
use crate::trace::order::{Gap, ListWindow};
use crate::trace::{Depth, Trace, Window, Work};

const OFF: Tracer = Tracer::off();

fn windows(trace: &Trace) -> Vec<&ListWindow> {
    let lists = trace.windows().filter_map(|window| match &**window {
        Window::List(list) => Some(&**list),
        _ => None,
    });
    lists.collect()
}

fn numbers(window: &ListWindow) -> Vec<usize> {
    window.nodes.iter().map(|node| node.item.bytes).collect()
}

/// Items `0..len` from the front to the back, and the node of each.
fn counting_to(len: usize) -> (LinkedList<usize>, Vec<Id>) {
    let mut list = LinkedList::default();
    let mut nodes: Vec<Id> =
        (0..len).rev().map(|item| list.push_front(item, &Item::numbered, &OFF)).collect();
    nodes.reverse();
    (list, nodes)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn agrees_with_a_deque(operations in prop::collection::vec((0..3, 0..50_usize), 0..80)) {
        let mut list = LinkedList::default();
        let mut model: VecDeque<(usize, Id)> = VecDeque::new();
        for (item, (operation, place)) in operations.into_iter().enumerate() {
            let (tracer, names) = (Tracer::filming(), &Item::numbered);
            let taken = if operation == 0 { None } else { model.remove(place % (model.len() + 1)) };
            match (operation, taken) {
                (1, Some(taken)) => {
                    list.move_to_front(taken.1, names, &tracer);
                    model.push_front(taken);
                }
                (_, Some((item, id))) => assert_eq!(list.remove(id, names, &tracer), item),
                (_, None) => model.push_front((item, list.push_front(item, names, &tracer))),
            }
            prop_assert!(list.iter_from_front().eq(model.iter().map(|pair| pair.0)));
            prop_assert!(list.iter_from_back().eq(model.iter().rev().map(|pair| pair.0)));
            prop_assert_eq!(list.len(), model.len());
            let (trace, fresh) = (tracer.finish(), list.window(0, names));
            prop_assert_eq!(windows(&trace).pop(), Some(&fresh));
        }
    }
}

#[test]
fn a_move_is_six_pointer_steps_that_each_change_the_pointer_they_name() {
    let (mut list, nodes) = counting_to(4);
    let (before, tracer) = (list.window(0, &Item::numbered), Tracer::filming());
    list.move_to_front(nodes[2], &Item::numbered, &tracer);
    let trace = tracer.finish();
    assert_eq!(trace.cost.of(Work::PointerWritten), 6);
    let is_fine = trace.steps.iter().map(|step| step.depth == Depth::Pointer);
    assert!(is_fine.eq([true, true, false, true, true, true, true, false]));

    let pointers = |window: &ListWindow| {
        let mut all = vec![((Target::Head, Field::Next), window.head)];
        for (index, node) in window.nodes.iter().enumerate() {
            all.push(((Target::Node(index), Field::Prev), node.prev));
            all.push(((Target::Node(index), Field::Next), node.next));
        }
        all
    };
    let filmed = windows(&trace);
    let mut earlier = &before;
    for &window in &filmed[..6] {
        assert_eq!(numbers(window), [0, 1, 2, 3]);
        let pairs = pointers(earlier).into_iter().zip(pointers(window));
        let changed: Vec<_> = pairs.filter(|(old, new)| old != new).map(|(_, new)| new.0).collect();
        assert_eq!(changed, Vec::from_iter(window.relinking.unwrap().written));
        earlier = window;
    }
    assert_eq!(numbers(filmed[6]), [2, 0, 1, 3]);
}

#[test]
fn a_node_and_its_old_neighbours_stay_in_sight_wherever_they_are_in_a_long_list() {
    let (list, nodes) = counting_to(70);
    for (place, &node) in nodes.iter().enumerate().skip(1) {
        let tracer = Tracer::filming();
        list.clone().move_to_front(node, &Item::numbered, &tracer);
        let moving = tracer.finish();
        let tracer = Tracer::filming();
        list.clone().remove(node, &Item::numbered, &tracer);
        let removing = tracer.finish();
        for window in windows(&moving)[..6].iter().chain(&windows(&removing)[..2]) {
            let shown = numbers(window);
            assert_eq!(shown[window.relinking.unwrap().node], place);
            assert!((place - 1..70).take(3).all(|near| shown.contains(&near)));
            for (pair, node) in shown.windows(2).zip(&window.nodes[1..]) {
                match (pair[1] - pair[0] - 1, node.gap_before) {
                    (0, gap) => assert_eq!(gap, Gap::None),
                    (missing, gap) => assert!([Gap::Of(missing), Gap::Uncounted].contains(&gap)),
                }
            }
        }
    }
}
