//! A script stops at its limits, history counts what it holds, and batches yield to input.

use std::fs;

use keyglass::engine::Engine;
use keyglass::script::{Line, Opening, Script};
use keyglass::ui::event::{Event, KeyCode};
use keyglass::ui::{App, Options};
use keyglass::workbench::{Kind, Limits, Setup, Workbench};
use tempfile::tempdir;

use crate::support::{app, control, keyglass, press, run, screen, try_line, type_lines, workbench};

const SMALL: Limits = Limits { memory_mebibytes: 8, work_millions: 2 };

/// Runs lines as a script does, and returns the engine and the complaint where it was stopped.
fn stopped(limits: Limits, lines: &str) -> (Engine, String) {
    let mut bench = Workbench::new(Opening::default(), Setup { limits, ..Setup::TEXT });
    bench.begin_script();
    for line in lines.lines() {
        try_line(&mut bench, line).unwrap();
        assert!(bench.log.take().iter().all(|said| said.kind != Kind::Error), "{line}");
        if let Err(problem) = bench.check_limits() {
            return (bench.engine().clone(), problem.to_string());
        }
    }
    panic!("nothing stopped {}", &lines[..lines.len().min(200)]);
}

fn numbered(line: &str, count: usize) -> String {
    (0..count).map(|number| line.replace('@', &number.to_string()) + "\n").collect()
}

#[test]
fn every_way_to_allocate_is_refused_before_it_passes_the_limit() {
    let big = "SETRANGE big 3000000 x\n";
    for script in [
        numbered("SETRANGE k@ 3000000 x", 9),
        "SETRANGE k 536870911 x".to_owned(),
        "SETBIT k 4294967295 1".to_owned(),
        "BITFIELD k SET i64 #60000000 1".to_owned(),
        format!("{big}{}", numbered("COPY big k@", 9)),
        format!("{big}{}", numbered("BITOP NOT k@ big", 9)),
        format!("MULTI\n{}EXEC", numbered("SETRANGE k@ 3000000 x", 9)),
        format!("{big}MULTI\n{}EXEC", numbered("GET big", 9)),
        format!("{big}MGET big big big big big"),
        "EVAL \"for i=1,9 do redis.pcall('SETRANGE',i,3000000,'x') end\" 0".to_owned(),
        ":fill 1000000".to_owned(),
    ] {
        let (engine, complaint) = stopped(Limits { work_millions: 1000, ..SMALL }, &script);
        assert!(complaint.contains("8 MiB") && complaint.contains("--memory-limit"), "{complaint}");
        // The table may double for the last small key.
        assert!(engine.held_bytes() < 9 << 20, "{} after {script}", engine.held_bytes());
    }
}

#[test]
fn every_kind_of_work_counts_towards_the_limit() {
    for script in [
        format!(":traffic zipf rate 20000\n{}", numbered(":wait 500s", 1000)),
        "CONFIG SET hash-function byte-sum\n:fill 5000000".to_owned(),
        numbered("EVAL \"for i=1,300000 do end\" 0", 50),
        format!(":fill 1000\nMULTI\n{}EXEC", numbered("KEYS *", 60)),
        format!("SETRANGE k 500000 x\n{}", numbered("GET k", 20)),
        format!("SETRANGE k 500000 x\n{}", numbered("BITCOUNT k", 100)),
        format!(":fill 1000\n{}", numbered("PING\n:undo", 100)),
        format!(":lock job\n{}", numbered(":wait 1h", 100)),
        format!(":fill 2000\n{}", numbered(":preset redis\n:preset textbook", 8)),
        format!(
            ":fill 2000\nMULTI\n{}EXEC",
            numbered("CONFIG SET hash-function byte-sum\nCONFIG SET hash-function siphash", 20)
        ),
        numbered(":help", 100),
    ] {
        let (_, complaint) = stopped(Limits { memory_mebibytes: 100, ..SMALL }, &script);
        assert!(
            complaint.contains("2 million") && complaint.contains("--work-limit"),
            "{complaint}"
        );
    }
}

#[test]
fn run_and_record_name_the_line_and_the_option_raises_the_limit() {
    let (folder, script) = (tempdir().unwrap(), b"PING\nSETRANGE k 3000000 x\nDEL k\n");
    for subcommand in [&["run", "-"][..], &["record", "-", "-o", "a.txt"]] {
        let with_limit = |limit| {
            keyglass(folder.path(), &[subcommand, &["--memory-limit", limit]].concat(), script)
        };
        let refused = with_limit("2");
        let complaint = String::from_utf8(refused.stderr).unwrap();
        assert!(!refused.status.success() && complaint.contains("input:2: "), "{complaint}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        assert!(with_limit("4").status.success());
    }
}

#[test]
fn a_lesson_ends_at_its_limit_and_the_users_own_lines_have_none() {
    let bench = Workbench::new(Opening::default(), Setup { limits: SMALL, ..Setup::SCREEN });
    let mut app = App::new(bench, Options::default(), Vec::new());
    let lesson = b":say Go\nSETRANGE k 9000000 x\nSET never 1";
    app.start_lesson(Script::parse("big", lesson, Opening::default()).unwrap()).unwrap();
    type_lines(&mut app, "SETRANGE mine 9000000 x");
    assert_eq!(app.workbench.engine().keyspace().len(), 1);
    type_lines(&mut app, ":step 9");
    assert!(app.workbench.lesson_status().unwrap().is_over());
    assert!(app.workbench.engine().keyspace().is_empty());
    let failures = app.take_failures();
    assert!(
        matches!(&failures[..], [only] if only.to_string().starts_with("big:2: the script stopped")),
        "{failures:?}"
    );
}

#[test]
fn a_queued_transaction_and_cached_scripts_count_as_held() {
    let value = "x".repeat(10_000);
    for lines in [
        format!("MULTI\n{}", numbered(&format!("SET k@ {value}"), 100)),
        numbered(&format!("SCRIPT LOAD \"return @ --{value}\""), 100),
    ] {
        let mut bench = workbench();
        run(&mut bench, &lines);
        assert!(bench.engine().held_bytes() > 1_000_000);
        run(&mut bench, "RESET\nSCRIPT FLUSH");
        assert!(bench.engine().held_bytes() < 200_000);
    }
}

#[test]
fn a_whole_reply_stays_one_entry_of_the_log_and_can_be_checked() {
    let mut bench = workbench();
    run(&mut bench, "SETRANGE k 2000000 end");
    bench.run(&Line::parse(b"MGET k k").unwrap(), "").unwrap();
    assert_eq!(bench.log.take().iter().filter(|line| line.kind == Kind::Reply).count(), 1);
    assert_eq!(try_line(&mut bench, ":expect-part end\" 2) \"\\x00"), Ok(()));
    assert!(try_line(&mut bench, ":expect end").unwrap_err().len() < 500);
}

#[test]
fn a_paste_of_slow_lines_runs_one_at_a_time_and_esc_drops_the_rest() {
    for slow in ["EVAL \"for i=1,4000000 do end\" 0", "GET big"] {
        let mut app = app();
        type_lines(&mut app, "SETRANGE big 4000000 x");
        app.handle(&Event::Paste(format!("{slow}\n").repeat(30)));
        app.update(0);
        press(&mut app, KeyCode::Esc);
        assert!(screen(&mut app, 120, 36).contains("Dropped 28 waiting lines."), "{slow}");
    }
}

#[test]
fn a_repeated_line_can_be_interrupted() {
    let mut app = app();
    app.handle(&Event::Paste("10000 INCR c\n".to_owned()));
    control(&mut app, 'c');
    assert!(!app.is_busy() && !app.has_quit());
    assert!(screen(&mut app, 120, 36).contains("Dropped 9,950 waiting lines."));
}
