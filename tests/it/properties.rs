//! What must hold for any script.

use std::collections::HashMap;
use std::mem::discriminant;

use keyglass::engine::Viewpoint;
use keyglass::script::{Opening, Script};
use keyglass::trace::{Scene, Slot, Window};
use keyglass::workbench::{KeptFilm, Setup, Workbench};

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

/// Lines for the structures that a random script seldom or never reaches.
const RARE_LINES: [&str; 15] = [
    "CONFIG SET maxmemory 0",
    ":preset textbook",
    "ZADD board 1 a 2 b 3 c 4 d 5 e 6 f",
    "ZADD board 9 c",
    "RPUSH jobs a b c d e f g h i",
    "LPOP jobs",
    "XADD log MAXLEN 0 * a 1",
    "XADD log * a 2",
    "XGROUP CREATE log readers 0",
    "XREADGROUP GROUP readers ann STREAMS log >",
    ":lock job",
    ":client bob",
    ":lock job",
    ":client main",
    ":unlock job",
];

/// What a value's window says of the whole value, wherever it is looking. The match has no
/// wildcard, so a new structure cannot be left out.
fn whole_value(window: &Window) -> Option<String> {
    Some(match window {
        Window::String(string) => format!("{:?}", (string.layout, string.excerpt.len)),
        Window::Bits(bits) => format!("{:?}", (bits.excerpt.len, bits.ones)),
        Window::HyperLogLog(sketch) => format!("{:?}", (sketch.bytes, &sketch.histogram)),
        Window::Listpack(pack) => format!("{:?}", (pack.len, pack.total_bytes)),
        Window::Intset(set) => format!("{:?}", (set.len, set.total_bytes)),
        Window::Quicklist(list) => format!("{:?}", (list.len, list.node_count)),
        Window::Probing(table) => {
            format!("{:?}", (table.len, table.tombstones, table.current.size))
        }
        Window::SkipList(list) => format!("{:?}", list.len),
        Window::Stream(stream) => format!("{:?}", (stream.len, stream.pack_count, &stream.groups)),
        Window::Table(table) => format!("{:?}", (table.len, &table.chain_histogram)),
        // A map pictures a calculation, and the others are never a value.
        Window::Geo(_)
        | Window::List(_)
        | Window::Frequency(_)
        | Window::Pool(_)
        | Window::Heap(_)
        | Window::Deadlines(_)
        | Window::Memory(_)
        | Window::Clients(_)
        | Window::Timers(_)
        | Window::Traffic(_)
        | Window::Loop(_)
        | Window::Prefixes(_)
        | Window::Entry(_) => return None,
    })
}

/// Whether the window on which a film ends agrees with a fresh one; `None` if there is nothing to
/// compare it with.
fn agrees(filmed: &Window, last: &Scene, workbench: &Workbench) -> Option<bool> {
    let heap_index = if let Window::Heap(heap) = filmed { heap.focus } else { 0 };
    let scene = workbench.world().scene(&Viewpoint { heap_index, ..Viewpoint::default() });
    let fresh = scene.window(filmed.slot());
    match (filmed.slot(), filmed) {
        (Slot::Buckets, Window::Table(table)) => {
            let keyspace = workbench.engine().keyspace();
            Some((0..16).any(|database| keyspace.table(database).window(table.focus) == **table))
        }
        (Slot::Value, _) => {
            // One value can have two pictures, as a sorted set has a table and a skip list.
            let is_alike = |fresh: &&Window| discriminant(*fresh) == discriminant(filmed);
            let fresh = fresh.filter(is_alike).filter(|_| last.subject == scene.subject)?;
            Some(whole_value(filmed)? == whole_value(fresh)?)
        }
        _ => Some(fresh == Some(filmed)),
    }
}

#[test]
fn each_structures_last_window_in_a_film_equals_a_fresh_one() {
    let mut compared = HashMap::new();
    for seed in seeds(12) {
        let mut workbench = workbench();
        for line in random_script(seed, 200).into_iter().chain(RARE_LINES.map(String::from)) {
            let newest = workbench.working_films().next().map(|kept| kept.serial);
            run(&mut workbench, &line);
            let is_fresh =
                |kept: &&KeptFilm| Some(kept.serial) != newest && !line.starts_with(":wait");
            let Some(KeptFilm { film, .. }) = workbench.working_films().next().filter(is_fresh)
            else {
                continue;
            };
            if film.trace.omitted > 0 || film.trace.steps.is_empty() {
                continue;
            }
            let last = film.scene_at(film.trace.steps.len() - 1);
            let was_filmed = |slot| film.trace.windows().any(|window| window.slot() == slot);
            for filmed in last.windows().filter(|window| was_filmed(window.slot())) {
                let Some(holds) = agrees(filmed, &last, &workbench) else { continue };
                assert!(holds, "seed {seed}: {line}\n{filmed:?}");
                *compared.entry((filmed.panel(), discriminant(&**filmed))).or_insert(0) += 1;
            }
        }
    }
    // Every window but the map, the traffic chart and the inspector, which have no steps to end on.
    // The chained table counts twice: it is the keyspace, and it is inside values.
    assert_eq!(compared.len(), 19, "{compared:?}");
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
