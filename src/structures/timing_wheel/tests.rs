use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::trace::{Label, Window};

const START: Timestamp = Timestamp(1_000_042);

fn alone(wheel: WheelWindow) -> TimersWindow {
    TimersWindow { wheel, ..TimersWindow::default() }
}

fn watched_by(tracer: &Tracer) -> Watcher<'_> {
    Watcher { tracer, frame: &alone }
}

fn task(number: usize) -> Task {
    Task { lock: Label::new(number.to_string().as_bytes()), ..Task::default() }
}

fn check_invariants(wheel: &TimingWheel) {
    let mut timers = 0;
    for (level, slot) in (0..LEVELS).flat_map(|level| (0..SLOTS).map(move |slot| (level, slot))) {
        let place = Place { level, slot };
        let ids: Vec<Id> =
            std::iter::successors(wheel.slot(place).first, |&id| wheel.nodes[id].next).collect();
        assert_eq!(
            (ids.len(), ids.last().copied()),
            (wheel.slot(place).len, wheel.slot(place).last)
        );
        assert_eq!(wheel.levels[level].occupied >> slot & 1 == 1, !ids.is_empty());
        assert!(ids.iter().all(|&id| wheel.place_for(wheel.nodes[id].due_tick) == place));
        timers += ids.len();
    }
    assert_eq!(timers, wheel.len());
}

/// From less than a tick to days, so that every level near the bottom is busy.
fn span_ms() -> impl Strategy<Value = i64> {
    (0..9_u32, 0..10_i64, 0..200_i64)
        .prop_map(|(power, digit, extra)| digit * 10_i64.pow(power) + extra)
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn agrees_with_a_sorted_model(operations in prop::collection::vec((0..5, span_ms()), 0..80)) {
        let (mut wheel, mut now) = (TimingWheel::new(START), START);
        // By due time, and then by the order of setting.
        let mut model: BTreeMap<(i64, usize), Id> = BTreeMap::new();
        for (number, (operation, ms)) in operations.into_iter().enumerate() {
            let tracer = Tracer::filming();
            match operation {
                0 => {
                    now = now.plus_ms(ms);
                    while let Some(entry) = model.first_entry().filter(|entry| entry.key().0 <= now.0) {
                        let ((_, number), id) = entry.remove_entry();
                        prop_assert_eq!(wheel.pop_due(now, watched_by(&tracer)), Some((id, task(number))));
                    }
                    prop_assert_eq!(wheel.pop_due(now, watched_by(&tracer)), None);
                }
                1 if !model.is_empty() => {
                    let key = *model.keys().nth(ms as usize % model.len()).unwrap();
                    wheel.cancel(model.remove(&key).unwrap(), now, watched_by(&tracer));
                }
                _ => {
                    let id = wheel.insert(task(number), now.plus_ms(ms), now, watched_by(&tracer));
                    let due = ((now.0 + ms.max(1)) as u64).next_multiple_of(TICK_MS as u64);
                    model.insert((due as i64, number), id);
                }
            }
            check_invariants(&wheel);
            prop_assert_eq!(wheel.len(), model.len());
            if let Some(((soonest, _), _)) = model.first_key_value() {
                prop_assert!(wheel.next_work().is_some_and(|work| now < work && work.0 <= *soonest));
            }
            if let Some(last) = tracer.finish().windows().last() {
                prop_assert_eq!(&**last, &Window::from(alone(wheel.window(START))));
            }
        }
    }
}

#[test]
fn a_timer_a_year_away_costs_a_stop_for_each_digit_and_none_for_empty_slots() {
    let (mut wheel, tracer) = (TimingWheel::new(Timestamp(0)), Tracer::off());
    wheel.insert(task(0), Timestamp(31_536_789_100), Timestamp(0), watched_by(&tracer));
    let stops = std::iter::from_fn(|| {
        let stop = wheel.next_work()?;
        wheel.pop_due(stop, watched_by(&tracer));
        Some(stop)
    });
    let stops: Vec<Timestamp> = stops.collect();
    assert_eq!((stops.len(), stops[8]), (9, Timestamp(31_536_789_100)));
}

#[test]
fn the_end_of_time_has_a_slot() {
    let (mut wheel, tracer) = (TimingWheel::new(Timestamp(0)), Tracer::filming());
    let id = wheel.insert(task(0), Timestamp::NEVER, START, watched_by(&tracer));
    assert_eq!(wheel.pop_due(Timestamp(i64::MAX / 2), watched_by(&tracer)), None);
    assert_eq!(wheel.pop_due(Timestamp::NEVER, watched_by(&tracer)), Some((id, task(0))));
}
