//! The Loop panel, staged clients and their modelled time.

use std::io::Write;
use std::net::TcpStream;
use std::time::Duration;

use keyglass::engine::{Origin, Viewpoint};
use keyglass::net::{Options, Server};
use keyglass::script::Opening;
use keyglass::trace::event_loop::{
    Activity, Alarm, AlarmCause, Chart, Doing, Excerpt, Lane, LoopWindow, MICROSECOND, MILLISECOND,
    News, Timing,
};
use keyglass::trace::{Label, Slot, Window};
use keyglass::workbench::{Limits, Setup, Turn, Workbench};

use crate::support::{app, run, screen, try_line, type_lines, workbench};

const BUSY: &str = ":fill 20000\n:stage bob every 1ms GET key:1\n:stage cho every 700us INCR n";

fn after(lines: &str) -> Workbench {
    let mut workbench = workbench();
    let printed = run(&mut workbench, lines);
    assert!(!printed.iter().any(|line| line.starts_with("error")), "{printed:?}");
    workbench
}

fn window(workbench: &Workbench) -> LoopWindow {
    match workbench.moment(&Viewpoint::default()).scene.window(Slot::Loop) {
        Some(Window::Loop(window)) => (**window).clone(),
        other => panic!("{other:?}"),
    }
}

fn chart(workbench: &Workbench) -> Chart {
    window(workbench).chart.unwrap()
}

fn lane(workbench: &Workbench, name: &str) -> Lane {
    let name = Label::new(name.as_bytes());
    chart(workbench).lanes.into_iter().find(|lane| lane.name == name).unwrap()
}

#[test]
fn a_request_takes_the_round_trip_and_the_stated_prices() {
    let workbench = after(":round-trip 1ms\n:stage bob times 1 PING\n:wait 2ms");
    let bob = lane(&workbench, "bob");
    assert_eq!(bob.request.bytes, b"*1\r\n$4\r\nPING\r\n");
    assert_eq!(bob.reply.bytes, b"+PONG\r\n");
    let (read, command, write) = (2000 + 14, 500, 2000 + 7);
    assert_eq!(bob.finished, Some((1, MILLISECOND + read + command + write)));
}

#[test]
fn a_pipeline_shares_a_round_trip_and_every_command_reaches_the_engine() {
    let mut workbench = after(
        ":round-trip 1ms\n:stage plain times 25 INCR a\n:stage piped times 25 pipeline 10 INCR b\n:wait 1s",
    );
    let trips = |name| lane(&workbench, name).finished.unwrap().1 / MILLISECOND;
    assert_eq!([trips("plain"), trips("piped")], [25, 3]);
    assert_eq!(run(&mut workbench, "MGET a b"), ["1) \"25\"", "2) \"25\""]);
}

#[test]
fn a_typed_command_leaves_the_clock_alone_and_holds_staged_clients_up() {
    let mut workbench = after(&format!("{BUSY}\n:wait 5ms"));
    assert!(lane(&workbench, "bob").worst < 250 * MICROSECOND);
    let count = run(&mut workbench, "GET n");
    run(&mut workbench, "KEYS none*");
    assert_eq!(workbench.elapsed_ms(), 5);
    run(&mut workbench, ":wait 2ms");
    assert!(matches!(window(&workbench).news, News::Runs { took, .. } if took > 2 * MILLISECOND));
    assert_eq!(lane(&workbench, "bob").doing.0, Doing::Waiting);
    assert_eq!(run(&mut workbench, ":client other\nGET n"), count);
    run(&mut workbench, ":wait 1ms");
    assert!(lane(&workbench, "cho").worst > MILLISECOND);
}

#[test]
fn the_lanes_stay_on_a_slow_command_long_enough_to_read_them() {
    let mut workbench = after(&format!("{BUSY}\n:wait 5ms\nKEYS none*\n:wait 1s"));
    assert!(matches!(window(&workbench).news, News::Held { waiter: Some(_), .. }));
    assert!(lane(&workbench, "bob").cells.iter().filter(|it| **it == Doing::Waiting).count() > 50);
    run(&mut workbench, ":stage cho off\n:wait 10s");
    assert_eq!(chart(&workbench).ago, 0);
}

#[test]
fn a_scan_follows_its_cursor_to_the_end_and_lets_others_in() {
    let workbench = after(&format!("{BUSY}\n:stage scan SCAN 0 COUNT 200\n:wait 100ms"));
    assert!((90..=101).contains(&lane(&workbench, "scan").finished.unwrap().0));
    assert!(lane(&workbench, "bob").worst < 400 * MICROSECOND);
}

#[test]
fn del_pays_for_what_it_frees_and_unlink_does_not() {
    let took = |command| {
        let lines = format!("SETRANGE big 3000000 x\n:stage bob PING\n{command} big");
        match window(&after(&lines)).news {
            News::Runs { took, .. } => took,
            other => panic!("{other:?}"),
        }
    };
    assert!(took("DEL") > 3 * MILLISECOND && took("UNLINK") < 20 * MICROSECOND);
}

#[test]
fn the_loop_says_how_long_it_may_sleep_and_why() {
    let alarm = |in_ms, cause| Some(Alarm { in_ms, cause });
    for (lines, expected) in [
        ("SET a 1", None),
        ("SET a 1 EX 9\nSET b 1 EX 4", alarm(4000, AlarmCause::HeapTop)),
        (":preset redis\nSET a 1 EX 9", alarm(100, AlarmCause::Sampling)),
        (":preset redis\n:fill 5", alarm(100, AlarmCause::Rehash)),
        ("SET a 1 EX 9\nBLPOP jobs 2", alarm(2000, AlarmCause::Timeout)),
    ] {
        assert_eq!(window(&after(lines)).activity, Activity::Sleep(expected), "{lines}");
    }
}

#[test]
fn a_stage_is_saved_replayed_and_undone_however_the_time_was_cut_up() {
    let lines = format!(
        "{BUSY}\n:round-trip 0.35ms\n:stage dan times 9 pipeline 4 SET \"a b\" \"\\x00\" PX 30\n\
         :traffic zipf\n:wait 3ms\nKEYS none*\nSET x 1\nDEL x\n:stage bob off"
    );
    let mut whole = after(&format!("{lines}\n:wait 210ms"));
    assert!(whole.replayed().unwrap() == *whole.world());
    assert!(
        after(&format!("{lines}\n:wait 1ms\n:wait 102ms\n:wait 107ms")).world() == whole.world()
    );
    let script = whole.as_script().unwrap();
    let body = script.split_once("\n\n").unwrap().1;
    assert!(after(body).world() == whole.world(), "{script}");
    run(&mut whole, ":undo");
    assert!(after(&lines).world() == whole.world());
}

#[test]
fn staging_changes_no_other_background_work() {
    let requests = |staged| {
        let mut workbench = after(&format!(":traffic zipf\n{staged}\n:wait 1s"));
        run(&mut workbench, "DBSIZE")
    };
    assert_eq!(requests(":stage bob PING"), requests("PING"));
}

#[test]
fn a_bad_order_is_refused_and_changes_nothing() {
    let mut workbench =
        after(&Vec::from_iter((0..8).map(|n| format!(":stage c{n} PING"))).join("\n"));
    let before = workbench.world().clone();
    for (line, why) in [
        (":stage ninth PING", "At most 8"),
        (":stage nobody off", "No staged client"),
        (":stage c1", ":stage"),
        (":stage c1 GET", "wrong number"),
        (":stage c1 FETCH a", "not a command"),
        (":stage c1 BLPOP a 0", "cannot be staged"),
        (":stage c1 EVAL x 0", "cannot be staged"),
        (":stage c1 AUTH secret", "cannot be staged"),
        (":stage c1 MULTI", "cannot be staged"),
        (":stage c1 every 0ms PING", "4,000"),
        (":stage c1 times 0 PING", "at least 1"),
        (":stage c1 pipeline 2 SCAN 0", "cursor"),
        (":round-trip -1ms", "not a duration"),
        (":round-trip nans", "not a duration"),
        (":wait 12h", "10,000,000"),
    ] {
        let error = try_line(&mut workbench, line).unwrap_err();
        assert!(error.contains(why), "{line}: {error}");
        assert!(*workbench.world() == before, "{line}");
    }
}

#[test]
fn staged_clients_count_against_a_scripts_limits() {
    let limits = Limits { memory_mebibytes: 16, work_millions: 5 };
    for command in ["KEYS none*", "SETRANGE big 100000000 x"] {
        let mut workbench = Workbench::new(Opening::default(), Setup { limits, ..Setup::TEXT });
        workbench.begin_script();
        run(&mut workbench, &format!(":fill 2000\n:stage bob {command}"));
        assert!(workbench.check_limits().is_ok());
        run(&mut workbench, ":wait 1h");
        assert!(workbench.check_limits().is_err() && workbench.elapsed_ms() < 60_000, "{command}");
    }
}

#[test]
fn a_password_never_reaches_the_bytes_on_show() {
    for input in ["PING\r\nAUTH secret\r\n", "*2\r\n$4\r\nAUTH\r\n$6\r\nsecret\r\n", "AUTH secret"]
    {
        let Excerpt { bytes, command, .. } = Excerpt::of(input.as_bytes());
        assert!(!format!("{} {command:?}", bytes.escape_ascii()).contains("secret"), "{input}");
    }
    assert_eq!(Excerpt::of(b"PING\r\nAUTH secret\r\n").bytes, b"PING\r\n");
}

#[test]
fn a_sockets_measured_turns_are_shown_and_leave_the_world_alone() {
    let mut workbench = after(":view loop");
    let client = workbench.engine_mut().connect(None, Origin::Local);
    let (before, request) = (workbench.world().clone(), Excerpt::of(b"GET a\r\n"));
    workbench.record_turn(Turn { client, name: None, request, ready: 10, started: 70, ended: 100 });
    assert_eq!(
        (chart(&workbench).timing, chart(&workbench).lanes[0].worst),
        (Timing::Measured, 90)
    );
    assert!(*workbench.world() == before);
}

#[test]
fn a_real_socket_is_timed_only_while_the_panel_is_large() {
    for (view, is_timed) in [("all", false), ("loop", true)] {
        let mut workbench = after(&format!(":view {view}"));
        let (mut poll, mut events) = (mio::Poll::new().unwrap(), mio::Events::with_capacity(8));
        let mut server =
            Server::bind(Options::loopback(0), &mut workbench, poll.registry()).unwrap();
        let mut socket = TcpStream::connect(server.address()).unwrap();
        socket.write_all(b"SET a 1\r\n").unwrap();
        while workbench.engine().keyspace().is_empty() {
            poll.poll(&mut events, server.timeout()).unwrap();
            server.woke(Duration::ZERO);
            events.iter().for_each(|event| server.note(event));
            server.serve(&mut workbench, poll.registry());
        }
        let request = window(&workbench).chart.map(|chart| chart.lanes[0].request.bytes.clone());
        assert_eq!(request, is_timed.then(|| b"SET a 1\r\n".to_vec()));
    }
}

#[test]
fn the_panel_shows_who_runs_and_who_waits_at_any_size() {
    let mut app = app();
    type_lines(&mut app, &format!(":view loop\n{BUSY}\n:wait 5ms\nKEYS none*\n:wait 2ms"));
    for (columns, rows) in [(80, 24), (120, 36)] {
        let shown = screen(&mut app, columns, rows);
        for part in ["times are modelled", "KEYS is running", "GET has waited", r"*2\r\n$3\r\nGET"]
        {
            assert!(shown.contains(part), "{part}\n{shown}");
        }
    }
    type_lines(&mut app, ":view loop heap");
    assert!(screen(&mut app, 80, 24).contains("ms, modelled"));
    for (columns, rows) in [(0, 0), (48, 16), (60, 17), (80, 24), (100, 30), (400, 90)] {
        screen(&mut app, columns, rows);
    }
}
