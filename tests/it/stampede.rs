//! Traffic with a slow origin, and the chart of dead keys.

use keyglass::engine::{Engine, Preset, Viewpoint};
use keyglass::script::Opening;
use keyglass::structures::random::Random;
use keyglass::trace::expiry::ExpiryChart;
use keyglass::trace::traffic::TrafficWindow;
use keyglass::trace::{Figure, Slot, Timestamp, Tracer, Window};
use keyglass::workbench::{Setup, Workbench};

use crate::support::{app, run, screen, seeds, type_lines};

/// Lines are separated by ` ; `.
fn go(bench: &mut Workbench, lines: &str) -> Vec<String> {
    run(bench, &lines.replace(" ; ", "\n"))
}

fn after(lines: &str) -> Workbench {
    let mut bench = Workbench::new(Opening::default(), Setup::SCREEN);
    let printed = go(&mut bench, lines);
    assert!(!printed.iter().any(|line| line.starts_with("error")), "{printed:?}");
    bench
}

fn traffic(bench: &Workbench) -> TrafficWindow {
    match bench.world().scene(&Viewpoint::default()).window(Slot::Traffic) {
        Some(Window::Traffic(traffic)) => (**traffic).clone(),
        other => panic!("{other:?}"),
    }
}

fn load(bench: &Workbench) -> Vec<u64> {
    traffic(bench).seconds.iter().map(|second| second.tally.queries).collect()
}

fn in_flight(bench: &Workbench) -> (usize, usize) {
    traffic(bench).origin.map(|origin| (origin.queries, origin.waiters)).unwrap()
}

fn chart(engine: &Engine) -> Option<ExpiryChart> {
    match engine.scene(&Viewpoint::default()).window(Slot::Expiry) {
        Some(Window::Deadlines(window)) => window.chart.clone(),
        other => panic!("{other:?}"),
    }
}

const HOT: &str = ":traffic loop keys 1 rate 100 origin 1s";

#[test]
fn every_request_asks_the_origin_until_the_first_answer_comes() {
    let mut bench = after(&format!("{HOT} ; :wait 1s"));
    assert_eq!(go(&mut bench, "EXISTS page:1"), ["(integer) 0"]);
    assert_eq!(in_flight(&bench), (100, 0));
    assert_eq!(go(&mut bench, ":wait 100ms ; EXISTS page:1"), ["(integer) 1"]);
    go(&mut bench, ":wait 1.9s");
    assert_eq!((load(&bench), in_flight(&bench)), (vec![100, 0, 0], (0, 0)));
    assert_eq!(traffic(&bench).total.hits, 200);
}

#[test]
fn with_a_lock_one_request_asks_and_the_others_wait() {
    let mut bench = after(&format!("{HOT} lock 3s ; :wait 1s"));
    assert_eq!(go(&mut bench, "PTTL lock:page:1"), ["(integer) 2100"]);
    assert_eq!(in_flight(&bench), (1, 99));
    assert_eq!(go(&mut bench, ":wait 1s ; KEYS *"), ["1) \"page:1\""]);
    assert_eq!((load(&bench), in_flight(&bench)), (vec![1, 0], (0, 0)));
    assert_eq!(traffic(&bench).total.failed, 0);
}

#[test]
fn a_short_lease_lets_more_through_and_a_late_holder_leaves_the_lock_alone() {
    let mut bench = after(&format!("{HOT} lock 400ms ; :wait 1.1s"));
    assert_eq!(load(&bench), [3]);
    assert_eq!(go(&mut bench, "EXISTS page:1 lock:page:1"), ["(integer) 2"]);
}

#[test]
fn waiters_give_up_on_a_lock_that_is_never_freed() {
    let bench = after(&format!("SET lock:page:1 mine ; {HOT} lock 1s ; :wait 5s"));
    assert_eq!((in_flight(&bench), traffic(&bench).total.failed), ((0, 200), 300));
}

#[test]
fn requests_in_flight_are_bounded_and_their_tries_count_towards_a_wait() {
    let bench = after(":traffic loop keys 1 rate 20000 origin 1m ; :wait 600ms");
    assert_eq!((in_flight(&bench), traffic(&bench).total.failed), ((10_000, 0), 2000));
    let mut bench = after(":traffic loop keys 1 rate 2000 origin 1m lock 1m ; :wait 600ms");
    assert_eq!((in_flight(&bench), traffic(&bench).total.failed), ((1, 1000), 199));
    assert!(go(&mut bench, ":wait 1h")[0].contains("10,000,000 requests"));
    go(&mut bench, ":traffic off");
    assert_eq!(in_flight(&bench), (0, 0));
}

#[test]
fn a_new_plan_keeps_the_chart_and_the_requests_in_flight() {
    let mut bench = after(":traffic loop keys 1 rate 10 origin 5s lock 9s ; :wait 1s");
    go(&mut bench, ":traffic loop keys 1 rate 10 origin 100ms ; :wait 1s");
    assert_eq!((load(&bench), in_flight(&bench)), (vec![1, 10], (1, 0)));
}

#[test]
fn bad_options_are_refused_with_the_cause() {
    for (options, cause) in [
        ("lock 1s", "needs a slow origin"),
        ("origin 0", "take a time from"),
        ("origin 1s lock 2m", "take a time from"),
        ("origin soon", "soon"),
    ] {
        let mut bench = after("");
        assert!(
            go(&mut bench, &format!(":traffic zipf {options}"))[0].contains(cause),
            "{options}"
        );
        assert!(!bench.world().has_traffic());
    }
}

#[test]
fn undo_and_a_saved_script_bring_back_both_charts() {
    let mut bench = after(
        ":preset redis ; :fill 600 ttl 1s ; :traffic zipf keys 9 ttl 1s..2s origin 500ms lock 1s ; :wait 2.25s",
    );
    let before = bench.world().clone();
    assert!(chart(bench.engine()).is_some());
    go(&mut bench, ":wait 3s ; :undo");
    assert!(*bench.world() == before);
    let script = bench.as_script().unwrap();
    let lines: Vec<&str> = script.lines().skip_while(|line| !line.is_empty()).collect();
    let again = after(&lines.join("\n"));
    assert_eq!((traffic(&again), chart(again.engine())), (traffic(&bench), chart(bench.engine())));
}

#[test]
fn the_chart_has_the_dead_keys_that_a_count_before_each_tick_finds() {
    for seed in seeds(4) {
        let (mut random, quiet) = (Random::new(seed), Tracer::off());
        let mut engine = Engine::new(Preset::Redis, seed, Timestamp(0)).charting_expiry();
        let client = engine.connect(None, keyglass::engine::Origin::Local);
        let send = |engine: &mut Engine, line: String| {
            let words: Vec<&[u8]> = line.split(' ').map(str::as_bytes).collect();
            engine.execute(client, &words, engine.now(), &quiet);
        };
        for number in 0..1500 {
            let ttl = if number < 600 { 2000 } else { 1 + random.below(9000) };
            send(&mut engine, format!("SET k{number} v PX {ttl}"));
        }
        let mut counted = vec![0];
        for tick in 1..80 {
            engine.advance(Timestamp(tick * 100 - 50), &quiet);
            let verb = ["GET", "DEL", "PERSIST", "INCR"][random.below(4)];
            send(&mut engine, format!("{verb} k{}", random.below(1500)));
            let mut unswept = engine.clone();
            send(&mut unswept, "CONFIG SET expiry passive".to_owned());
            unswept.advance(Timestamp(tick * 100), &quiet);
            let Figure::Exact(dead) = unswept.keyspace().dead_keys() else { panic!() };
            counted.push(dead as u32);
            engine.advance(Timestamp(tick * 100), &quiet);
        }
        let columns = chart(&engine).unwrap().columns;
        assert_eq!(Vec::from_iter(columns.iter().map(|column| column.dead)), counted, "{seed}");
        assert!(columns[20].work >= 600 && columns[1].work < 60, "{seed}");
    }
}

#[test]
fn the_chart_is_bounded_and_forgets_and_only_a_workbench_keeps_one() {
    let mut bench =
        after(":preset redis ; SET k v EX 999 ; :wait 150s ; :fill 600 ttl 1s ; :wait 95s");
    let kept = chart(bench.engine()).unwrap();
    assert!((99..=100).contains(&kept.columns.len()));
    assert_eq!(kept.columns.iter().map(|column| column.dead).max(), Some(600));
    go(&mut bench, ":wait 20s");
    assert_eq!(chart(bench.engine()), None);

    let mut served = crate::support::Session::after(Preset::Redis, &[]);
    (0..600).for_each(|number| _ = served.run(&format!("SET k{number} v PX 100")));
    served.engine.advance(served.engine.now().plus_ms(500), &Tracer::off());
    assert_eq!(chart(&served.engine), None);
}

#[test]
fn a_narrow_panel_keeps_whole_remarks_in_its_footer() {
    let mut app = app();
    type_lines(&mut app, &format!(":pause\n:view expiry traffic\n{HOT} lock 2s\n:wait 1s"));
    assert!(screen(&mut app, 120, 36).contains("0% hits overall · 99 waiting for a lock"));
    assert!(screen(&mut app, 80, 24).contains("─ 99 waiting for a lock ─"));
}

#[test]
fn both_charts_show_their_figures_and_survive_any_size() {
    let stampede = format!(":view traffic ; {HOT} ; :wait 12s ; {HOT} lock 2s ; :wait 9s");
    let expiry = ":preset redis ; :view expiry ; :fill 600 ttl 1s ; :wait 3s".to_owned();
    for (lines, figures) in [
        (stampede, ["now 100%", "now 0 · peak 100", "▲ lock"]),
        (expiry, ["dead keys", "now 0 · peak 600", "3 s ago"]),
    ] {
        let mut app = app();
        type_lines(&mut app, &format!(":pause ; {lines}").replace(" ; ", "\n"));
        for (columns, rows) in [(80, 24), (120, 36)] {
            let shown = screen(&mut app, columns, rows);
            assert!(figures.iter().all(|figure| shown.contains(figure)), "{shown}");
        }
        for size in 1..40 {
            screen(&mut app, size * 3, 41 - size);
        }
    }
}
