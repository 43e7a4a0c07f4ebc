//! Two engines side by side.

use keyglass::engine::{Reply, Viewpoint};
use keyglass::script::Opening;
use keyglass::structures::random::Random;
use keyglass::trace::{Panel, Slot, Timestamp, Window};
use keyglass::ui::event::{Event, KeyCode, MouseEvent, MouseEventKind};
use keyglass::words::Prose;
use keyglass::workbench::keeping::Kept;
use keyglass::workbench::{Limits, Setup, Side, Workbench};

use crate::support::{app, press, run, screen, seeds, try_line, type_lines, workbench};

/// Room for three keys, of which `hot` is read often. LRU then loses it, and LFU does not.
const SCAN: &str = "CONFIG SET maxmemory 12\n:split maxmemory-policy allkeys-lfu\nSET hot v\n\
                    GET hot\nGET hot\nSET x:1 v\nSET x:2 v\nSET x:3 v";

fn after(lines: &str) -> Workbench {
    let mut bench = workbench();
    let printed = run(&mut bench, lines);
    assert!(!printed.iter().any(|line| line.starts_with("error")), "{printed:?}");
    bench
}

fn setting(bench: &Workbench, side: Side, name: &str) -> String {
    let settings = bench.world().side(side).engines().main().keyspace().settings();
    (keyglass::engine::settings::names::find(name).unwrap().get)(settings)
}

#[test]
fn the_second_reply_is_printed_only_where_it_differs() {
    let mut bench = after(SCAN);
    assert_eq!(run(&mut bench, "GET x:3\nGET hot"), ["\"v\"", "(nil)", "[allkeys-lfu] \"v\""]);
    assert_eq!(run(&mut bench, ":expect (nil)\n:expect-second \"v\""), [""; 0]);
    assert!(try_line(&mut bench, ":expect \"v\"").is_err());
    assert!(try_line(&mut bench, ":expect-second (nil)").is_err());
    assert_eq!(run(&mut bench, ":split off\nGET hot")[1..], ["(nil)"]);
    assert!(try_line(&mut bench, ":expect-second (nil)").is_err());
}

#[test]
fn each_check_of_steps_sees_only_its_own_engine() {
    let mut bench = after(SCAN);
    for (line, holds) in [
        (":expect-step evicted-least-used key=hot", true),
        (":expect-second-step evicted-least-used", false),
        (":expect-second-step summary-evicted keys=x:1", true),
        (":expect-step summary-evicted keys=x:1", false),
        (":expect-step split-victims-differ one=hot other=x:1", true),
    ] {
        assert_eq!(try_line(&mut bench, line).is_ok(), holds, "{line}");
    }
}

#[test]
fn a_preset_leaves_the_policy_and_the_accounting() {
    let bench = after("CONFIG SET maxmemory 30\nSET a 1\n:split redis expiry passive");
    let second = ["maxmemory-policy", "memory-accounting", "rehash", "expiry"]
        .map(|name| setting(&bench, Side::Second, name));
    assert_eq!(second, ["allkeys-lru", "payload", "incremental", "passive"]);
    assert_eq!(
        bench.world().contrast().unwrap().names().map(Prose::shown),
        ["textbook", "redis +1"]
    );
}

#[test]
fn settings_go_to_both_and_the_names_follow() {
    let mut bench = after(":split maxmemory-samples 5\nCONFIG SET maxmemory 99");
    assert_eq!(Side::BOTH.map(|side| setting(&bench, side, "maxmemory")), ["99", "99"]);
    let names =
        |bench: &Workbench| bench.world().contrast().unwrap().names().map(Prose::shown).join("|");
    assert_eq!(names(&bench), "exact|5 samples");
    run(&mut bench, ":preset redis");
    assert_eq!(names(&bench), "first|second");
}

#[test]
fn a_refused_split_changes_nothing() {
    for start in ["", ":split expiry passive\n"] {
        let mut bench = after(&format!("CONFIG SET maxmemory 30\n{start}SET a 1"));
        let (world, script) = (bench.world().clone(), bench.as_script());
        for (line, why) in [
            (":split", "usage"),
            (":split reddis", "did you mean redis"),
            (":split rehash", "needs a value"),
            (":split rehash never", "all-at-once, incremental"),
            (":split rehash incremental rehash all-at-once", "twice"),
            (":split textbook", "would not differ"),
            (":split memory-accounting total", "over maxmemory"),
        ] {
            let problem = try_line(&mut bench, line).unwrap_err();
            assert!(problem.to_lowercase().contains(why), "{line}: {problem}");
            assert!(*bench.world() == world && bench.as_script() == script, "{line}");
        }
    }
}

#[test]
fn a_scripts_limits_count_both_engines() {
    let limited = |limits, lines: &str| {
        let mut bench = Workbench::new(Opening::default(), Setup { limits, ..Setup::TEXT });
        bench.begin_script();
        let printed = run(&mut bench, lines);
        (printed.join("\n"), bench.check_limits().is_ok(), bench.work_done())
    };
    let small = Limits { memory_mebibytes: 4, ..Limits::DEFAULT };
    assert!(limited(small, "SETRANGE a 2500000 x").1);
    assert!(!limited(small, ":split redis\nSETRANGE a 2500000 x").1);
    assert!(limited(small, "SETRANGE a 2500000 x\n:split redis").0.contains("can copy at most"));
    let work = |lines| limited(Limits::DEFAULT, lines).2;
    assert!(work(":split expiry passive\n:fill 5000") > work(":fill 5000") * 19 / 10);
}

/// The promise of a split: each side is what that engine would be alone.
#[test]
fn each_engine_does_what_it_would_do_alone_and_can_be_replayed() {
    let lines = [
        "SET k# v",
        "SET k# v PX 300",
        "GET k#",
        "RPUSH l# a b",
        "BLPOP l# 0.1\n:wait 200ms",
        "MULTI\nINCR n#\nEXEC",
        ":fill 9 f ttl 1s..2s",
        ":wait 700ms",
        ":client c#",
        ":lock m# lease 1s wait 100ms\n:wait 300ms",
        ":traffic zipf keys 30 rate 50",
        ":traffic off",
        ":stage bg# every 70ms times 9 INCR s#",
    ];
    let changes = ["maxmemory-policy allkeys-lfu", "expiry sampling", "maxmemory-samples 3"];
    for seed in seeds(6) {
        let (mut random, change) = (Random::new(seed), changes[seed as usize % changes.len()]);
        let script =
            Vec::from_iter((0..40).map(|_| {
                lines[random.below(lines.len())].replace('#', &random.below(3).to_string())
            }));
        let [split, first, second] = [":split", "#", "CONFIG SET"].map(|how| {
            let mut bench = after(&format!("CONFIG SET maxmemory 150\n:fill 5\n{how} {change}"));
            run(&mut bench, &script.join("\n"));
            bench
        });
        for (side, alone) in [(Side::First, &first), (Side::Second, &second)] {
            let own = split.world().side(side).engines().main().keyspace();
            assert!(own == alone.engine().keyspace(), "seed {seed}, {side:?}");
        }
        assert!(split.replayed().unwrap() == *split.world(), "seed {seed}");
    }
}

#[test]
fn traffic_asks_both_for_the_same_keys_whatever_they_miss() {
    let traffic = ":traffic zipf keys 500 rate 200 ttl 1h..2h\n:wait 3s";
    let split = after(&format!("CONFIG SET maxmemory 300\n:split maxmemory 0\n{traffic}"));
    let [small, large] =
        Side::BOTH.map(|side| split.world().side(side).engines().main().keyspace());
    assert!(small.len() * 4 < large.len());
    assert!(small.live_entries(0).all(|(key, _)| large.peek(0, key).is_some()));
    assert!(small == after(&format!("CONFIG SET maxmemory 300\n{traffic}")).engine().keyspace());
    let [few, many] = Side::BOTH.map(|side| {
        match split.moment_of(side, &Viewpoint::default()).scene.window(Slot::Traffic) {
            Some(Window::Traffic(traffic)) => traffic.total,
            _ => panic!("no traffic"),
        }
    });
    assert!(few.requests == many.requests && few.hits < many.hits);
}

#[test]
fn a_fill_goes_on_in_the_engine_that_still_takes_keys() {
    let mut bench =
        after("CONFIG SET maxmemory 21 maxmemory-policy noeviction\n:split maxmemory 0");
    run(&mut bench, ":fill 50");
    assert_eq!(run(&mut bench, "DBSIZE"), ["(integer) 3", "[maxmemory 0] (integer) 50"]);
    assert!(bench.replayed().unwrap() == *bench.world());
}

#[test]
fn a_client_that_only_the_second_engine_blocks_goes_on() {
    let mut bench = after(":split maxmemory 8\nRPUSH q job\nSET other v");
    let printed = run(&mut bench, "BLPOP q 0");
    assert_eq!(printed.last().unwrap(), "[maxmemory 8] (no reply)");
    assert_eq!(run(&mut bench, "PING"), ["PONG", "[maxmemory 8] (nil)", "[maxmemory 8] PONG"]);
    assert_eq!(run(&mut bench, "PING"), ["PONG"]);
}

#[test]
fn network_commands_reach_both_and_get_the_first_reply() {
    let mut bench = after(SCAN);
    let client = bench.connect_remote("127.0.0.1:1".to_owned());
    assert_eq!(bench.execute_remote(client, &[b"GET", b"hot"]), Reply::Nil);
    // Past the first few, they are neither logged nor filmed.
    (0..100).for_each(|_| _ = bench.execute_remote(client, &[b"INCR", b"n"]));
    bench.disconnect_remote(client);
    assert!(bench.log.take().iter().any(|line| line.text.to_string() == "[allkeys-lfu] \"v\""));
    assert_eq!(run(&mut bench, "GET n\n:expect-second 100"), ["\"100\""]);
}

#[test]
fn undo_saving_and_resuming_keep_both_engines() {
    let mut bench = after(&format!("{SCAN}\n:expect-second-step summary-evicted\n:wait 1s"));
    let world = bench.world().clone();
    for line in ["DEL hot", ":split off", ":split redis", ":split notify-keyspace-events KEA"] {
        run(&mut bench, &format!("{line}\n:undo"));
        assert!(*bench.world() == world, "{line}");
    }
    let script = bench.as_script().unwrap();
    assert!(*after(script.split_once("\n\n").unwrap().1).world() == world);
    let own = bench.own_work();
    let text = own.head(Timestamp(0)) + &String::from_iter(own.inputs_from(0).map(|it| it.1));
    assert!(*Kept::read(&text).unwrap().resume(Setup::TEXT, || {}).world() == world);
}

#[test]
fn stepping_keeps_both_on_the_same_command() {
    let mut bench = after(SCAN);
    let mut seen = Vec::new();
    loop {
        run(&mut bench, ":back");
        let moment = bench.moment(&Viewpoint::default());
        if moment.past.unwrap().step.is_none() {
            break;
        }
        let windows = Side::BOTH.map(|side| {
            format!("{:?}", bench.moment_of(side, &Viewpoint::default()).scene.window(Slot::Order))
        });
        seen.push((moment.side, windows));
    }
    let [first, second] =
        Side::BOTH.map(|side| Vec::from_iter(seen.iter().filter(|it| it.0 == side)));
    assert!(first.len() > 1 && second.len() > 1);
    assert_eq!((seen[0].0, seen[seen.len() - 1].0), (Side::Second, Side::First));
    // The engine that is not acting holds still.
    assert!(first.iter().all(|it| it.1[1] == first[0].1[1]));
    assert!(second.iter().all(|it| it.1[0] == second[0].1[0]));
}

#[test]
fn the_screen_heads_each_engine_and_marks_where_they_part() {
    let mut app = app();
    type_lines(&mut app, SCAN);
    let shown = screen(&mut app, 80, 24);
    for part in ["─ allkeys-lru", "─ allkeys-lfu", "at the tail", "used once", "victims differ"]
    {
        assert!(shown.contains(part), "{part} in\n{shown}");
    }
    type_lines(&mut app, "GET hot");
    let shown = screen(&mut app, 80, 24);
    let replies = shown.lines().rfind(|row| row.contains("> GET hot")).unwrap();
    assert!(replies.contains("(nil) ≠") && replies.contains("\"v\" ≠"), "{shown}");

    // Only the second engine still has this key, and a click there opens it in both.
    let (row, text) = (0..).zip(shown.lines()).skip(1).find(|(_, it)| it.contains("hot")).unwrap();
    let column = text.split("hot").next().unwrap().chars().count() as u16;
    app.handle(&Event::Mouse(MouseEvent { kind: MouseEventKind::Click, column, row }));
    assert!(column > 40 && app.workbench.view().shows_large(Panel::Entry), "{shown}");
}

#[test]
fn every_view_of_a_split_draws_at_any_size() {
    let mut app = app();
    type_lines(
        &mut app,
        "CONFIG SET maxmemory 60\n:split redis\n:traffic zipf\n:wait 2s\nZADD z 1 a",
    );
    for view in Panel::ALL.iter().map(|panel| panel.name()).chain(["all", "lru replies"]) {
        type_lines(&mut app, &format!(":now\n:view {view}"));
        for (columns, rows) in [(0, 0), (47, 15), (48, 16), (80, 24), (120, 36)] {
            let shown = screen(&mut app, columns, rows);
            assert!(columns < 48 || shown.contains("─ textbook"), "{view}:\n{shown}");
            press(&mut app, KeyCode::PageUp);
            screen(&mut app, columns, rows);
            type_lines(&mut app, ":now");
        }
    }
}
