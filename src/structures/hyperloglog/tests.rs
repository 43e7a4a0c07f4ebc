use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::trace::Window;

fn registers(string: &Sds) -> Vec<u8> {
    let mut union = Union::default();
    union.include(Sketch::new(string).unwrap().checked().unwrap(), &Tracer::off());
    union.registers
}

#[test]
fn estimates_are_those_of_redis() {
    let (mut string, tracer) = (empty(), Tracer::off());
    let mut sketch = HyperLogLog::open(&mut string, 3000).unwrap();
    assert_eq!(sketch.count(&tracer), 0);
    for (users, estimate) in [(0..1000, 1007), (1000..10_000, 10_089), (10_000..100_000, 99_471)] {
        for user in users {
            sketch.add(format!("user:{user}").as_bytes(), &tracer);
        }
        assert_eq!(sketch.count(&tracer), estimate);
    }
    assert_eq!(string.len(), 12_304);
}

#[test]
fn the_estimate_is_remembered_until_a_register_changes() {
    let (mut string, tracer) = (empty(), Tracer::off());
    let mut sketch = HyperLogLog::open(&mut string, 3000).unwrap();
    sketch.add(b"a", &tracer);
    sketch.count(&tracer);
    sketch.add(b"a", &tracer);
    assert_eq!(Sketch(sketch.string).remembered(), Some(1));
    sketch.add(b"b", &tracer);
    assert_eq!(Sketch(sketch.string).remembered(), None);
}

#[test]
fn the_last_window_of_a_film_is_a_fresh_one() {
    let mut string = empty();
    let mut sketch = HyperLogLog::open(&mut string, 32).unwrap();
    for element in [0, 1, 1, 2, 3, 4, 5, 6, 6] {
        let tracer = Tracer::filming();
        sketch.add(&[element], &tracer);
        let fresh = Window::from(sketch.intact().window(sketch.latest, 0));
        assert_eq!(**tracer.finish().windows().last().unwrap(), fresh);
    }
    assert!(sketch.intact().is_dense());
}

#[test]
fn a_window_holds_its_focus_however_far_it_is_scrolled() {
    for sparse_limit in [0, 3000] {
        let mut string = empty();
        let mut sketch = HyperLogLog::open(&mut string, sparse_limit).unwrap();
        (0..=255).for_each(|element| _ = sketch.add(&[element], &Tracer::off()));
        for scroll in [0, 1, 17, 1023, usize::MAX] {
            let HyperLogLogWindow { runs, focus, .. } =
                sketch.intact().window(sketch.latest, scroll);
            assert!(runs.len() <= RUNS_SHOWN);
            assert!(runs.iter().any(|run| (run.first..run.end()).contains(&focus)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    /// The registers are crowded together, so that runs split and join.
    #[test]
    fn both_forms_agree_with_an_array(
        first in prop::sample::select(vec![0, 60, REGISTERS - 24]),
        raises in prop::collection::vec((0..24_usize, prop_oneof![60 => 1..4_u8, 1 => 30..52_u8]), 0..60),
        limit in 20..60_usize,
    ) {
        let (mut string, mut model) = (empty(), vec![0; REGISTERS]);
        for (offset, rank) in raises {
            let mut sketch = HyperLogLog::open(&mut string, limit).unwrap();
            let register = first + offset;
            prop_assert_eq!(sketch.raise(register, rank, &Tracer::off()), model[register]);
            prop_assert!(sketch.intact().is_dense() || sketch.string.len() <= limit);
            model[register] = rank.max(model[register]);
        }
        prop_assert!(registers(&string) == model);
    }

    #[test]
    fn a_damaged_sketch_is_refused_or_still_works(body in prop::collection::vec(any::<u8>(), 0..3)) {
        let mut string = empty();
        string.replace(HEADER_BYTES + 1..HEADER_BYTES + 2, &body);
        let covered: usize = sparse::runs(&string[HEADER_BYTES..]).map(|run| run.len).sum();
        match HyperLogLog::open(&mut string, 3000) {
            Ok(mut sketch) => prop_assert!(covered == REGISTERS && sketch.count(&Tracer::off()) <= 4),
            Err(flaw) => prop_assert_eq!(flaw, Flaw::Corrupt),
        }
    }
}
