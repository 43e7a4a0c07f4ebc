//! Text from slides and web pages does the same in a file, in a pipe and on the screen.

use std::path::Path;

use keyglass::ui::App;
use keyglass::ui::event::{Event, KeyCode};

use crate::support::{app, keyglass, press, screen};

const WAYS_IN: [&[&str]; 2] = [&["run", "-"], &["repl"]];

/// The exit code, standard output and standard error.
fn outcome(args: &[&str], input: &[u8]) -> (Option<i32>, String, String) {
    let output = keyglass(Path::new("."), args, input);
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (output.status.code(), out, err)
}

fn pasted(text: &str) -> App {
    let mut app = app();
    app.handle(&Event::Paste(text.to_owned()));
    press(&mut app, KeyCode::Enter);
    app.update(0);
    app
}

#[test]
fn pasted_text_does_what_it_meant() {
    for (text, last_reply) in [
        ("MSET a 1 keep 2\nDEL a # keep the rest\nGET keep", "\"2\""),
        ("RPUSH q “job one” “job two”\nLRANGE q –1 –1", "1) \"job two\""),
        ("SET c\u{a0}7\nINCR c\u{200b}\u{a0}", "(integer) 8"),
        ("$ redis-cli SET a 41\nOK\n$ redis-cli -p 6379 INCR a\n(integer) 42", "(integer) 42"),
        ("redis> SET a flushall\nOK\nredis> GET a\n\"flushall\"\nredis> STRLEN a", "(integer) 8"),
        ("RPUSH l 2 1\nSORT l LIMIT 0 1 GET #", "1) \"1\""),
        ("3 INCR c", "(integer) 3"),
        ("# Saved.\n:format 1\n:seed 1\nRPUSH l # “a b” –1\nLLEN l", "(integer) 4"),
    ] {
        for args in WAYS_IN {
            let (code, out, err) = outcome(args, text.as_bytes());
            assert_eq!(
                (code, out.lines().last(), &*err),
                (Some(0), Some(last_reply), ""),
                "{text}"
            );
            assert!(!out.contains("(error)"), "{args:?}: {out}");
        }
        let shown = screen(&mut pasted(text), 120, 50);
        assert!(shown.contains(last_reply) && !shown.contains("(error)"), "{shown}");
    }
}

#[test]
fn a_reply_at_the_end_of_a_paste_does_not_wait_for_enter() {
    for reply in ["\"flushall\"", "flushall"] {
        let app = pasted(&format!("redis> SET a flushall\nOK\nredis> GET a\n{reply}"));
        assert_eq!(app.workbench.engine().keyspace().len(), 1, "{reply}");
    }
}

#[test]
fn a_refusal_names_its_line_and_cause_and_fails_the_run() {
    for (input, complaint) in [
        (&b"\nSET \xc0\xcc\xb8\xa7 1"[..], ":2: this line is not UTF-8 text"),
        ("\nRPUSH q “job".as_bytes(), ":2: a curly quote"),
        (b"REDIS0012\xfa\x00\nPING", ":1: this is an RDB snapshot"),
        (b"*1\r\n$4\r\nPING\r\n", ":1: this is RESP"),
        (b"\xff\xfeP\0I\0N\0G\0\n\0", ":1: this is UTF-16"),
        (b":format 3\nPING", ":1: this script is in format 3"),
    ] {
        for args in WAYS_IN {
            let (code, out, err) = outcome(args, input);
            assert_eq!((code, &*out, err.lines().count()), (Some(1), "", 1), "{args:?}: {err}");
            assert!(err.contains(complaint), "{args:?}: {err}");
        }
    }
}

#[test]
fn repeats_count_towards_the_limits_of_a_script() {
    for (arguments, limit) in
        [("x".repeat(30_000), "256 MiB"), ("x ".repeat(2000), "20,000,000 words")]
    {
        let (code, out, err) = outcome(&["run", "-"], format!("10000 DEL {arguments}").as_bytes());
        assert_eq!((code, &*out), (Some(1), ""));
        assert!(err.contains(limit), "{err}");
    }
}
