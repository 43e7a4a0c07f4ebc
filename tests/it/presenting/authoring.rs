//! What an author is told about a lesson's mistakes.

use keyglass::script::{Opening, Script};
use keyglass::ui;
use keyglass::workbench::Limits;

use super::class::{CACHE, TASK, script};
use crate::support::keyglass;

#[test]
fn a_misplaced_or_malformed_line_is_refused_at_its_number() {
    for (source, line, cause) in [
        (":say a\n:choices a | b", 2, "needs an :ask"),
        (":ask a\n:answer lru\n:answer heap", 3, "needs an :ask"),
        (":ask a\n:choices a", 2, "2 to 9"),
        (":task a\n:goal GET a = 1\nSET a 1\n:hint b", 4, "under a :task"),
        (":say a\n:task a\n:hint b", 2, "no :goal"),
        (":task a\n:goal TTL a > soon", 2, "needs a number"),
        (":task a\n:solution :save x", 2, "is neither"),
        (":task a\n:then :then :then PING", 2, "is neither"),
        (":say a\n:goto 1", 2, "typed at the prompt"),
        (":say a\n:section b", 2, "nothing in it"),
        (&":task a\n:goal PING = PONG\n:then :fill 5000000\n".repeat(3), 9, "10,000,000"),
    ] {
        let error = Script::parse("demo", source.as_bytes(), Opening::default()).unwrap_err();
        assert!(error.line == line && error.to_string().contains(cause), "{source}: {error}");
    }
}

#[test]
fn check_names_each_kind_of_fault_by_its_line() {
    let long = "word ".repeat(50);
    for (source, line, cause) in [
        (format!(":say a\n:say {long}"), 2, "6 rows of 44 columns, and there are 5"),
        (format!(":ask {}\n:choices {0} | b\n:answer is b", &long[..100]), 1, "7 rows"),
        (format!(":task a\n:goal GET a = 1\n:solution SET a 1\n:hint {long}"), 4, "there are 2"),
        (":ask a\n:say b".into(), 1, "nothing answers"),
        (":ask a\n:choices 1 | 2\nDBSIZE".into(), 1, "none of the choices"),
        (":ask a\nPING\n:answer victim".into(), 3, "no key has been evicted"),
        (":preset redis\n:ask a\n:answer heap".into(), 3, "no TTL heap"),
        (":ask a\nINFO".into(), 1, "too long"),
        (":task a\n:goal GET a = 1".into(), 1, "no :solution"),
        (":task a\n:goal GET a = 1\n:solution SET a 2".into(), 2, "GET a is 2, not 1"),
        (":task a\n:goal DBSIZE = 0\n:solution PING".into(), 1, "before the student"),
        (
            ":task a\n:limit 1\n:goal GET a = 2\n:solution INCR a\n:solution INCR a".into(),
            1,
            "allows 1",
        ),
        ("PING\n:expect PANG\nPING".into(), 2, "expected PANG"),
    ] {
        let faults = ui::check(&script(&source), Limits::DEFAULT);
        let first = faults.first().map(ToString::to_string).unwrap_or_default();
        assert!(
            first.starts_with(&format!("demo:{line}: ")) && first.contains(cause),
            "{source}: {faults:?}"
        );
    }
}

#[test]
fn run_proves_a_task_and_check_reports_through_its_exit_code() {
    let folder = std::path::Path::new(".");
    let (good, bad) =
        (format!("{CACHE}{TASK}"), format!("{CACHE}{}", TASK.replace("GET ann", "GET bob")));
    for command in ["run", "check"] {
        assert!(keyglass(folder, &[command, "-"], good.as_bytes()).status.success());
        let failed = keyglass(folder, &[command, "-"], bad.as_bytes());
        let said = String::from_utf8([failed.stdout, failed.stderr].concat()).unwrap();
        assert!(!failed.status.success() && said.contains(":5: the goal is not met"), "{said}");
    }
}
