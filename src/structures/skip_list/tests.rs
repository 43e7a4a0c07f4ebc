use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::trace::Window;

type Model = BTreeSet<(i8, Bytes)>;

fn assert_holds(list: &SkipList, model: &Model) {
    let mut ids = vec![HEAD];
    ids.extend(std::iter::successors(list.after(HEAD), |&id| list.after(id)));
    let entries = ids[1..].iter().map(|&id| (list.score(id) as i8, list.nodes[id].member.clone()));
    assert!(entries.eq(model.iter().cloned()));
    assert!(ids.windows(2).all(|pair| list.nodes[pair[1]].previous == pair[0]));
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
