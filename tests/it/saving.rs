//! What `:save` writes in awkward sessions, and work that is interrupted.

use keyglass::script::amounts::DAY_MS;
use keyglass::script::{Line, Opening, Script};
use keyglass::workbench::{Between, Setup, Workbench};

use crate::support::{run, workbench};

fn on_the_real_clock() -> Workbench {
    Workbench::new(Opening::default(), Setup { real_clock: true, ..Setup::TEXT })
}

fn idle(workbench: &mut Workbench, ms: i64) {
    let until = workbench.elapsed_ms() + ms;
    while workbench.elapsed_ms() < until {
        workbench.pass((until - workbench.elapsed_ms()) as u64);
    }
}

/// Begins long work, does one slice of it, and interrupts it.
fn interrupt(workbench: &mut Workbench, typed: &str) {
    workbench.run(&Line::parse(typed.as_bytes()).unwrap(), typed).unwrap();
    assert!(workbench.work() && workbench.interrupt(), "{typed}");
}

/// Returns the saved script, having checked that it runs and gives the same world.
#[track_caller]
fn repeats(live: &Workbench) -> String {
    let saved = live.as_script().unwrap();
    let script = Script::parse("saved", saved.as_bytes(), Opening::default()).unwrap();
    let mut again = Workbench::new(script.opening, Setup::TEXT);
    for line in &script.lines {
        assert_eq!(again.run(&line.line, &line.text), Ok(None), "{saved}");
        while again.work() {}
    }
    assert!(again.world() == live.world(), "{saved}");
    saved
}

#[test]
fn words_that_format_2_would_tidy_are_saved_as_data() {
    let mut live = workbench();
    run(
        &mut live,
        "RPUSH l # “a b” –1 \"x\u{a0}\"\n\"flushall\"\n3 INCR c\n:client al\nQUIT\n:inspect \"# é\"\n:slow 1s",
    );
    assert!(repeats(&live).contains("\n:format 2\n"));
}

#[test]
fn a_session_from_format_1_is_saved_with_its_prices_and_words() {
    let lines = "CONFIG SET memory-accounting total maxmemory 2000\n:fill 60\nRPUSH l # “a b”\n:client al\nQUIT";
    let [old, new] = [1, 2].map(|format| {
        let mut live = Workbench::new(Opening { format, ..Opening::default() }, Setup::TEXT);
        assert_eq!(run(&mut live, lines)[0], "OK");
        assert!(repeats(&live).contains(&format!("\n:format {format}\n")));
        live.engine().keyspace().len()
    });
    assert!(old < new, "{old} and {new} keys fit");
}

#[test]
fn a_fill_that_floods_a_monitor_is_undone_exactly() {
    let mut live = workbench();
    run(&mut live, ":client spy\nMONITOR\n:client main");
    assert_eq!(run(&mut live, ":fill 11000").len(), 11_001);
    assert!(live.replayed().unwrap() == *live.world());
}

#[test]
fn checks_typed_after_a_pause_still_hold() {
    let mut live = on_the_real_clock();
    run(&mut live, "SET token x EX 59\nSET otp y EX 5");
    idle(&mut live, 1500);
    assert_eq!(run(&mut live, ":say Look.\n:EXPECT-STEP they swap\n:expect OK"), ["Look."]);
    idle(&mut live, 5000);
    assert!(run(&mut live, ":expect-step expired").is_empty());
    let saved = repeats(&live);
    assert!(
        saved.contains("EX 5\n:expect-step they swap\n:wait 1.5s\n:say Look.\n:expect OK\n"),
        "{saved}"
    );
}

#[test]
fn a_long_idle_time_is_a_few_lines_unless_something_runs_in_it() {
    let mut live = on_the_real_clock();
    idle(&mut live, 2 * DAY_MS + 1);
    assert!(repeats(&live).ends_with("\n\n:wait 1d\n:wait 1d\n:wait 1ms\n"));
    run(&mut live, ":traffic loop rate 1");
    idle(&mut live, 360_000);
    assert!(repeats(&live).ends_with(":wait 5m\n:wait 1m\n"));
}

#[test]
fn a_login_is_repeated_without_its_password() {
    let mut live = workbench();
    run(&mut live, "HELLO 3 AUTH default hunter2\nAUTH default hunter2\nAUTH hunter2");
    assert!(!repeats(&live).contains("hunter2"));
}

#[test]
fn interrupted_work_is_saved_and_undone_as_far_as_it_got() {
    let mut live = workbench();
    interrupt(&mut live, ":fill 1000000 ttl 1s..9s");
    run(&mut live, ":traffic zipf rate 20000\n:lock job\n:client bob\nBLPOP q 0.2");
    let before = live.world().clone();
    interrupt(&mut live, ":wait 5m");
    repeats(&live);
    run(&mut live, ":undo");
    assert!(*live.world() == before);
}

#[test]
fn a_branch_from_the_middle_of_a_wait_is_saved_with_its_time() {
    let mut live = workbench();
    run(&mut live, "SET a 1 EX 1\nSET b 2 EX 5\nMULTI\nGET b\n:wait 9s\n:back command\n:branch");
    assert!((1000..5000).contains(&live.elapsed_ms()));
    repeats(&live);
    assert_eq!(run(&mut live, "EXEC"), ["1) \"2\""]);
}

#[test]
fn a_lesson_finishes_its_interrupted_wait_and_ends_at_exit() {
    let lesson = b"SET a 1 EX 5\n:wait 9s\nGET a\n:expect (nil)\nexit\nSET never 1";
    let mut bench = workbench();
    bench.start_lesson(Script::parse("lesson", lesson, Opening::default()).unwrap()).unwrap();
    bench.run_beat().unwrap();
    bench.run_beat().unwrap();
    bench.work_until(Opening::default().start.plus_ms(2000));
    assert!(bench.interrupt());
    while !bench.lesson_status().unwrap().is_over() {
        bench.run_beat().unwrap();
        while bench.work() {}
    }
    assert_eq!(bench.run_between_beats(Between::All), Ok(false));
    assert_eq!((bench.elapsed_ms(), bench.engine().keyspace().len()), (9000, 0));
}
