//! What must hold for any script.

use keyglass::engine::Viewpoint;
use keyglass::script::{Opening, Script};
use keyglass::trace::{Slot, Window};
use keyglass::workbench::{Setup, Workbench};

use crate::scripts::random_script;
use crate::support::{run, seeds, workbench};

fn unwatched(opening: Opening) -> Workbench {
    Workbench::new(opening, Setup { films: false, journal: false, ..Setup::TEXT })
}

#[test]
fn watched_and_unwatched_runs_end_in_the_same_state() {
    for seed in seeds(12) {
        let (mut watched, mut unwatched) = (workbench(), unwatched(Opening::default()));
        for line in random_script(seed, 200) {
            assert_eq!(run(&mut watched, &line), run(&mut unwatched, &line), "seed {seed}: {line}");
            assert!(watched.world() == unwatched.world(), "seed {seed}: {line}");
            assert_eq!(watched.engine().keyspace().check(), Ok(()), "seed {seed}: {line}");
        }
    }
}

#[test]
fn each_structures_last_window_in_a_film_equals_a_fresh_one() {
    let mut compared = 0;
    for seed in seeds(12) {
        let mut workbench = workbench();
        for line in random_script(seed, 200) {
            let newest = workbench.working_films().next().map(|kept| kept.serial);
            run(&mut workbench, &line);
            let is_fresh = |kept: &&keyglass::workbench::KeptFilm| {
                Some(kept.serial) != newest && !line.starts_with(":wait")
            };
            let Some(film) =
                workbench.working_films().next().filter(is_fresh).map(|kept| &kept.film)
            else {
                continue;
            };
            if film.trace.omitted > 0 || film.trace.steps.is_empty() {
                continue;
            }
            let (last, keyspace) =
                (film.scene_at(film.trace.steps.len() - 1), workbench.engine().keyspace());
            let has_step_in = |slot| film.trace.windows().any(|window| window.slot() == slot);
            for slot in [Slot::Buckets, Slot::Order, Slot::Expiry]
                .into_iter()
                .filter(|&slot| has_step_in(slot))
            {
                let filmed = last.window(slot).unwrap();
                let heap_index = if let Window::Heap(heap) = filmed { heap.focus } else { 0 };
                let fresh =
                    workbench.world().scene(&Viewpoint { heap_index, ..Viewpoint::default() });
                let holds = match filmed {
                    Window::Table(table) => (0..16)
                        .any(|database| keyspace.table(database).window(table.focus) == **table),
                    _ => fresh.window(slot) == Some(filmed),
                };
                assert!(holds, "seed {seed}: {line}\n{filmed:?}\n{:?}", fresh.window(slot));
                compared += 1;
            }
        }
    }
    assert!(compared > 1000, "only {compared} windows were compared");
}

#[test]
fn a_checkpoint_plus_its_journal_equals_the_live_state() {
    for seed in seeds(12) {
        let mut workbench = workbench();
        for (index, line) in random_script(seed, 200).iter().enumerate() {
            let before = workbench.world().clone();
            run(&mut workbench, line);
            if index % 10 == 0 {
                assert!(workbench.replayed().unwrap() == *workbench.world(), "seed {seed}: {line}");
                run(&mut workbench, ":undo");
                assert!(*workbench.world() == before, "seed {seed}: undoing {line}");
                run(&mut workbench, line);
            }
        }
    }
}

#[test]
fn a_saved_session_gives_the_same_replies_and_state() {
    for seed in seeds(12) {
        let opening = Opening { seed, ..Opening::default() };
        let mut live =
            Workbench::new(opening, Setup { real_clock: true, films: false, ..Setup::TEXT });
        let mut printed = run(&mut live, r#"SET "\x00\xff\n '\"" "\r\x1b""#);
        for (index, line) in random_script(seed, 150).iter().enumerate() {
            live.pass(index as u64 % 7 * 41);
            printed.extend(run(&mut live, line));
        }
        let script =
            Script::parse("saved", live.as_script().unwrap().as_bytes(), Opening::default())
                .unwrap();
        let mut again = unwatched(script.opening);
        let reprinted: Vec<String> =
            script.lines.iter().flat_map(|line| run(&mut again, &line.text)).collect();
        assert_eq!(reprinted, printed, "seed {seed}");
        assert!(again.world() == live.world(), "seed {seed}");
    }
}
