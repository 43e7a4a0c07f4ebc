use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::trace::skip_list::{Pointer, SkipListWindow};
use crate::trace::{Depth, Window, Work};

type Model = BTreeSet<(i8, Bytes)>;

fn assert_holds(list: &SkipList, model: &Model) {
    let mut ids = vec![HEAD];
    ids.extend(std::iter::successors(list.after(HEAD), |&id| list.after(id)));
    let entries = ids[1..].iter().map(|&id| (list.score(id) as i8, list.nodes[id].member.clone()));
    assert!(entries.eq(model.iter().cloned()));
    assert!(ids.windows(2).all(|pair| list.nodes[pair[1]].previous == Some(pair[0])));
    assert_eq!(list.nodes[HEAD].previous.unwrap_or(HEAD), ids[ids.len() - 1]);
    assert!(!list.nodes.is_mostly_vacant());
    let height = |id: Id| usize::from(list.nodes[id].height);
    for (position, &id) in ids.iter().enumerate() {
        for (level, link) in list.tower(id) {
            let (lane, link) = (&list.lanes[level], list.lanes[level][link]);
            let next = (position + 1..ids.len()).find(|&at| height(ids[at]) > level);
            assert_eq!((link.node, link.score), (id, list.score(id)));
            assert_eq!(link.next.map(|next| lane[next].node), next.map(|at| ids[at]));
            assert_eq!(link.span as usize, next.unwrap_or(model.len()) - position);
        }
    }
    assert_eq!(list.levels(), ids[1..].iter().map(|&id| height(id)).max().unwrap_or(1));
    let links: usize = ids.iter().map(|&id| height(id)).sum();
    assert_eq!(list.lanes.iter().map(Arena::len).sum::<usize>(), links);
    assert_eq!(
        list.member_bytes,
        model.iter().map(|entry| entry.1.allocated_bytes()).sum::<usize>()
    );
}

fn scores(from: i8, to: i8) -> Interval<'static> {
    let [from, to] = [from, to].map(|score| Boundary::Score { score: score.into(), past: false });
    Interval { from, to }
}

fn numbered(len: i64) -> SkipList {
    let (mut list, mut random) = (SkipList::default(), Random::new(1));
    (0..len).for_each(|n| list.insert(n.into(), n as f64, &mut random, &Tracer::off()));
    list
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn agrees_with_an_ordered_set(
        operations in prop::collection::vec((0..12, 0..40_i64, -8..8_i8), 0..90),
    ) {
        let (mut list, mut model, mut random) = (SkipList::default(), Model::new(), Random::new(7));
        for (operation, member, score) in operations {
            let (member, tracer) = (Bytes::from(member), Tracer::filming());
            let old = model.iter().find(|entry| entry.1 == member).cloned();
            match (operation, old) {
                (0, _) => {
                    list.drain(scores(score, score + 2), &tracer, |member, score| {
                        assert!(model.remove(&(score as i8, member.clone())));
                    });
                    prop_assert!(model.iter().all(|entry| !(score..score + 2).contains(&entry.0)));
                }
                (1..4, Some(old)) => {
                    let rank = list.rank(&member, old.0.into(), &tracer);
                    prop_assert_eq!(rank, model.range(..&old).count());
                    list.remove(&member, old.0.into(), &tracer);
                    model.remove(&old);
                }
                (_, Some(old)) => {
                    list.rescore(&member, old.0.into(), score.into(), &mut random, &tracer);
                    model.remove(&old);
                    model.insert((score, member));
                }
                (_, None) => {
                    list.insert(member.clone(), score.into(), &mut random, &tracer);
                    model.insert((score, member));
                }
            }
            assert_holds(&list, &model);
            let trace = tracer.finish();
            let Some(Window::SkipList(last)) = trace.windows().last().map(|last| &**last) else {
                panic!("no window");
            };
            prop_assert_eq!(&**last, &list.window(last.spot));
        }
    }

    #[test]
    fn a_range_reads_the_same_both_ways(from in -2..35_i8, to in -2..35_i8, skipped in 0..9_usize) {
        let (list, tracer) = (numbered(30), Tracer::off());
        let read = |way| list.range(scores(from, to), way, skipped, &tracer).map(|entry| entry.1 as i8);
        let expected = from.max(0)..to.min(30);
        prop_assert!(read(Direction::Ascending).eq(expected.clone().skip(skipped)));
        prop_assert!(read(Direction::Descending).eq(expected.rev().skip(skipped)));
    }
}

#[test]
fn a_search_and_its_window_stay_small_in_a_long_list() {
    let (list, tracer) = (numbered(20_000), Tracer::filming());
    assert_eq!(list.rank(b"12345", 12345.0, &tracer), 12345);
    assert!(tracer.finish().cost.total() < 60);
    let window = list.window_from(12345);
    assert_eq!(window.path.iter().map(|hop| hop.span).sum::<usize>(), 12345);
    assert!(window.towers.len() < 90);
}

/// Every pointer of a window, as the member that holds it, its level and the member it leads to.
/// Level 0 stands for the back link.
fn pointers(window: &SkipListWindow) -> BTreeSet<String> {
    let name = |position: usize| {
        let tower = window.towers.iter().find(|tower| tower.position == position).unwrap();
        format!("{:?}", tower.member)
    };
    let mut all = BTreeSet::new();
    for tower in &window.towers {
        let ahead = tower.spans.iter().map(|span| span.map(|span| tower.position + span as usize));
        for (level, to) in [tower.previous].into_iter().chain(ahead).enumerate() {
            all.extend(to.map(|to| format!("{} {level} {}", name(tower.position), name(to))));
        }
    }
    all
}

#[test]
fn each_pointer_step_changes_one_pointer_at_most_and_no_other_step_changes_any() {
    let (mut list, mut random, mut kinds) = (numbered(9), Random::new(3), Vec::new());
    for round in 0..80 {
        let (score, tracer) = (f64::from(round % 11) - 1.5, Tracer::filming());
        let mut before = pointers(&list.window_from(0));
        list.insert("new".into(), score, &mut random, &tracer);
        list.remove(b"new", score, &tracer);
        let trace = tracer.finish();
        for step in &trace.steps {
            let Window::SkipList(window) = &*step.windows[0] else { panic!("another window") };
            let now = pointers(window);
            let allowed = usize::from(step.depth == Depth::Pointer);
            assert!(now.difference(&before).count() <= allowed, "{:?}", step.event);
            // A node that is freed takes its own pointers with it.
            let lost = before.difference(&now).filter(|lost| !lost.starts_with("\"new"));
            assert!(lost.count() <= allowed, "{:?}", step.event);
            if let Activity::Relinking(pointer) = window.spot.activity {
                assert!(window.towers.iter().any(|tower| tower.score == score));
                kinds.push(pointer);
            }
            before = now;
        }
        let writes = trace.steps.iter().filter(|step| step.depth == Depth::Pointer);
        assert_eq!(writes.count() as u64, trace.cost.of(Work::PointerWritten));
    }
    let count = |wanted| kinds.iter().filter(|&&kind| kind == wanted).count();
    assert!(count(Pointer::IntoNode) > 80, "no tower was higher than one level");
    assert_eq!(count(Pointer::IntoNode), count(Pointer::AroundNode));
    assert_eq!([Pointer::BackIntoNode, Pointer::BackAroundNode].map(count), [80, 80]);
}

#[test]
fn a_range_from_either_end_needs_no_search() {
    let list = numbered(500);
    for (ranks, way, first) in
        [(0..3, Direction::Ascending, 0.0), (497..500, Direction::Descending, 499.0)]
    {
        let tracer = Tracer::counting();
        assert_eq!(list.range(Interval::of_ranks(ranks), way, 0, &tracer).next().unwrap().1, first);
        assert_eq!(tracer.finish().cost.of(Work::Compared), 0);
    }
}

#[test]
fn compacting_keeps_every_tower_as_it_was() {
    let mut list = numbered(300);
    let heights = |list: &SkipList| -> Vec<usize> {
        list.window_from(0).towers[1..=10].iter().map(|tower| tower.spans.len()).collect()
    };
    let before = heights(&list);
    list.drain(Interval::of_ranks(10..300), &Tracer::off(), |_, _| {});
    assert_holds(&list, &(0..10).map(|n| (n, i64::from(n).into())).collect());
    assert_eq!(heights(&list), before);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_prices_are_the_real_sizes() {
    assert_eq!(
        [SKIP_LIST_NODE, SKIP_LIST_LINK, SKIP_LIST_LANE],
        [size_of::<Node>(), size_of::<Link>(), size_of::<Arena<Link>>()]
    );
}
