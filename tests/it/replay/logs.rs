//! MONITOR logs.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use keyglass::script::{Line, Opening, Script};
use keyglass::workbench::{Setup, Workbench};

use super::{log, on_screen, output, parse, played, replies};
use crate::support::{keyglass, run, screen, type_lines, workbench};

/// Printed by `redis-cli monitor` against Redis 8.8.
const REAL: &str = include_str!("../../logs/redis-8.8.log");

fn replies_to(lines: &str) -> String {
    replies(&mut played(&parse(&log(lines)))).join(" ").replace('\n', " ")
}

#[test]
fn a_real_log_leaves_the_keys_that_redis_had() {
    let mut bench = played(&parse(REAL));
    assert!(!replies(&mut bench).iter().any(|reply| reply.contains("(error)")));
    let asked =
        "MGET a bin n m w unix six t t2\nSELECT 2\nGET lk\nSELECT 3\nGET a\nSELECT 4\nGET b";
    let expected = r#"1) "1"|2) "\x00\xff\n\"q\" \\ \a\b한"|3) "2"|4) "2"|5) "theirs"|6) "1"|7) "1"|8) (nil)|9) (nil)|OK|"lv"|OK|"4"|OK|"4""#;
    assert_eq!(run(&mut bench, asked).join("|"), expected);
}

#[test]
fn run_and_a_pipe_print_the_same_and_say_that_older_keys_are_missing() {
    let steady = REAL.replace("\"info\" \"server\"", "\"ping\"");
    let (out, err, succeeded) = output(&["run", "-"], &steady);
    assert!(succeeded && err.contains("Keys from before it began are missing"), "{err}");
    assert!(out.contains("2) \"job\""), "{out}");
    assert_eq!(output(&["repl"], &steady), (out.clone(), err, true));
    // A line in front makes it a script that is checked before it runs.
    assert_eq!(output(&["run", "-"], &format!("PING\n{steady}")).0, format!("PONG\n{out}"));
    assert!(output(&["check", "-"], &steady).2);
}

#[test]
fn a_scripts_calls_are_replayed_once_as_its_callers() {
    let lines = "0 0 a:1 EVAL return(redis.call('incr','n')) 0\n0 0 lua incr n\n0 0 lua blpop q 0
        1 0 a:1 EVALSHA ffff 0\n1 2 lua select 2\n1 2 lua incr n\n2 0 a:1 GET n\n2 0 a:1 CLIENT ID";
    assert_eq!(replies_to(lines), r#"(integer) 1 1) (nil) OK (integer) 1 "1" (integer) 2"#);
}

#[test]
fn clients_keep_their_databases_and_transactions_apart() {
    let lines = "0 3 a:1 SET k three\n0 3 a:1 EXEC\n0 0 b:1 MULTI\n0 3 a:1 GET k\n0 0 b:1 GET k\n0 0 b:1 EXEC";
    assert_eq!(replies_to(lines), r#"OK OK "three" QUEUED 1) (nil)"#);
}

#[test]
fn the_clients_of_a_unix_socket_do_not_hold_each_other_up() {
    let lines = "0 0 unix:/s BLPOP q 0\n0 0 unix:/s MULTI\n0 0 unix:/s MULTI\n0 1 unix:/s INCR n
        0 1 unix:/s EXEC\n0 0 unix:/s RPUSH q x\n0 0 unix:/s EXEC\n0 0 unix:/s LLEN q";
    assert_eq!(replies_to(lines), r#"(integer) 1 (integer) 1 (#2) 1) "q" (#2) 2) "x" (integer) 0"#);
}

#[test]
fn a_client_that_speaks_again_has_stopped_waiting_or_listening() {
    let waited = replies_to("0 0 a:1 BLPOP q 9\n1 0 a:1 PING\n2 0 b:1 RPUSH q x\n2 0 b:1 LLEN q");
    assert!(waited.contains("PONG") && waited.ends_with("(integer) 1 (integer) 1"), "{waited}");
    assert!(replies_to("0 0 a:1 SUBSCRIBE c\n1 0 a:1 GET k").ends_with("(nil)"));
}

#[test]
fn deadlines_keep_their_distance_from_the_log_at_any_date() {
    let text = log(
        "0.25 0 a:1 SET k EXAT EXAT 1700000010\n1 0 a:1 SET p v\n1 0 a:1 PEXPIREAT p 1700000003000
        2.5 0 a:1 PTTL k\n2.5 0 a:1 PTTL p\n4 0 a:1 GET p",
    );
    let expected = ["OK", "OK", "(integer) 1", "(integer) 7500", "(integer) 500", "(nil)"];
    for opening in ["", ":start 1767225600123\n", ":start 5000\n"] {
        assert_eq!(
            replies(&mut played(&parse(&format!("{opening}{text}")))),
            expected,
            "{opening}"
        );
    }
    assert_eq!(parse(&text).opening.start.0, 1_700_000_000_250);
}

#[test]
fn a_log_may_be_cut_off_anywhere_in_its_last_line_but_not_in_the_middle() {
    let whole = log("0 0 a:1 SET k v\n1 0 [::1]:2 SET other v");
    let last_line = whole.trim_end().rfind('\n').unwrap() + 1;
    for end in last_line..whole.trim_end().len() {
        assert_eq!(replies(&mut played(&parse(&whole[..end]))), ["OK"], "{}", &whole[..end]);
    }
    let damaged = format!("{}\n{}", &whole[..whole.len() - 3], &whole[last_line..]);
    let error = Script::parse("x", damaged.as_bytes(), Opening::default()).unwrap_err();
    assert!(error.to_string().starts_with("x:4: the line above is cut off"), "{error}");
}

#[test]
fn a_log_reads_the_same_however_it_was_taken() {
    let plain = log("0 0 a:1 AUTH hunter2\n0 0 a:1 SET k v\n1 0 a:1 GET k");
    let each = |change: fn(&str) -> String| plain.lines().map(change).collect::<String>();
    for text in [
        format!("\u{feff}{}", plain.replace('\n', "\r\n\r\n")),
        plain.replace('\n', "\r"),
        format!("127.0.0.1:6379> MONITOR\n{plain}^C\n"),
        format!("$ redis-cli monitor\n{plain}Error: Server closed the connection\n"),
        each(|line| format!("+{line}\r\n")).replace("+OK", "OK"),
        each(|line| format!("{line:?}\n")),
    ] {
        assert_eq!(output(&["run", "-"], &text).0, "OK\n\"v\"\n", "{text}");
        assert_eq!(replies(&mut played(&parse(&text))), ["OK", "\"v\""], "{text}");
    }
}

#[test]
fn a_log_with_another_beginning_to_its_lines_is_refused_by_name() {
    for beginning in ["redis-1  | 1767225600.25", "12:00:01.250", "Jan 1 12:00:01"] {
        let text = format!("{beginning} [0 10.0.0.1:5] \"GET\" \"k\"\n");
        for words in [&["run", "-"][..], &["check", "-"], &["compare", "eviction", "--trace", "-"]]
        {
            let (out, err, succeeded) = output(words, &text);
            assert!(
                !succeeded && (out + &err).contains("begin with a Unix time"),
                "{words:?} {err}"
            );
        }
    }
    assert_eq!(output(&["run", "-"], "RPUSH q [0 a] \"b\"\n# [0 a] \"b\"\n").0, "(integer) 3\n");
}

#[test]
fn what_keyglass_lacks_is_named_once_and_spoils_no_transaction() {
    let text = log(
        "0 0 a:1 MULTI\n0 0 a:1 JSON.SET j . 1\n0 0 a:1 json.set j . 2\n0 0 a:1 INCR n\n0 0 a:1 EXEC",
    );
    let (out, err, _) = output(&["run", "-"], &text);
    assert_eq!((&*out, err.matches("JSON.SET").count()), ("OK\nQUEUED\n1) (integer) 1\n", 1));
    let (_, err, succeeded) = output(&["run", "-"], &log("0 20 a:1 GET k"));
    assert!(!succeeded && err.contains(":2: this line is for database 20"), "{err}");
}

#[test]
fn run_replies_before_the_log_has_ended() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keyglass"));
    command.args(["run", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let (mut input, mut reply) = (child.stdin.take().unwrap(), String::new());
    input.write_all(log("0 0 a:1 INCR n").as_bytes()).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut reply).unwrap();
    assert_eq!(reply, "(integer) 1\n");
    drop(input);
    assert!(child.wait().unwrap().success());
}

fn counting(commands: usize) -> String {
    log(&(0..commands)
        .map(|at| format!("{} 0 a:{at} INCR n\n", at as f64 / 100.0))
        .collect::<String>())
}

#[test]
fn a_long_log_has_a_hundred_beats_and_a_bounded_number_of_connections() {
    let script = parse(&counting(12_000));
    assert_eq!((parse(&counting(7)).outline.beats.len(), script.outline.beats.len()), (7, 100));
    let mut app = on_screen(script);
    assert!((5000..=10_000).contains(&app.workbench.remote_clients()));
    assert!(screen(&mut app, 120, 36).contains("This is a MONITOR log."));
    type_lines(&mut app, "GET n");
    assert!(screen(&mut app, 120, 36).contains("\"12000\""));
}

#[test]
fn an_interrupted_beat_goes_on_where_it_stopped() {
    let (mut bench, script) = (workbench(), parse(&counting(1000)));
    let start = script.opening.start;
    bench.start_lesson(script).unwrap();
    bench.run_beat().unwrap();
    assert!(bench.work_until(start.plus_ms(45)) && bench.interrupt());
    while !bench.lesson_status().unwrap().is_over() {
        bench.run_beat().unwrap();
        while bench.work() {}
    }
    bench.log.take();
    assert_eq!(run(&mut bench, "GET n"), ["\"1000\""]);
}

#[test]
fn a_log_is_not_mixed_in_with_real_clients() {
    let mut bench = Workbench::new(Opening::default(), Setup { listening: true, ..Setup::SCREEN });
    let line: Line = parse(&counting(1)).lines.remove(0).line;
    assert!(bench.run(&line, "").unwrap_err().to_string().contains("real clients"));
}

#[test]
fn a_handout_spells_out_the_commands_of_a_log() {
    let folder = tempfile::tempdir().unwrap();
    let text = log("0 0 a:1 SET k v\n1 0 a:1 GET k");
    assert!(
        keyglass(folder.path(), &["record", "-", "-o", "x.md"], text.as_bytes()).status.success()
    );
    let handout = std::fs::read_to_string(folder.path().join("x.md")).unwrap();
    assert!(handout.contains("#2> GET k\n\"v\"\n"), "{handout}");
}
