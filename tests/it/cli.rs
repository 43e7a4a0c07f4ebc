//! The binary without a terminal.

use std::fs;
use std::process::Output;

use tempfile::tempdir;

use crate::support::keyglass;

fn texts(output: &Output) -> (bool, String, String) {
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (output.status.success(), text(&output.stdout), text(&output.stderr))
}

fn piped(args: &[&str], input: impl AsRef<[u8]>) -> (bool, String, String) {
    texts(&keyglass(tempdir().unwrap().path(), args, input.as_ref()))
}

#[test]
fn run_and_a_pipe_print_only_the_replies_however_the_file_was_saved() {
    let script = "\u{feff}# notes\r\n\r\nredis> set 한 \"값\\xff\"\r\n:FILL 2\r\n:say hi\r\n127.0.0.1:6379> Get 한\r> incr 한";
    let replies = "OK\n\"값\\xff\"\n(error) ERR value is not an integer or out of range\n";
    for args in [&["run", "-"][..], &["repl"], &[]] {
        assert_eq!(piped(args, script), (true, replies.to_owned(), String::new()));
    }
}

#[test]
fn a_script_is_checked_whole_before_any_of_it_runs() {
    let folder = tempdir().unwrap();
    for (line, complaint) in [
        ("GET \"a", "never closed"),
        (":wiat 1s", "did you mean :wait?"),
        (":save out.redis", "only when typed at a terminal"),
        (":fill 5000001", "over the limit"),
        (":wait 400d", "over the limit"),
        ("G\0E\0T\0", "UTF-16"),
    ] {
        fs::write(folder.path().join("a.redis"), format!("SET a 1\n{line}\n")).unwrap();
        let (succeeded, out, err) = texts(&keyglass(folder.path(), &["run", "a.redis"], b""));
        assert!(
            !succeeded && out.is_empty() && err.contains("a.redis:2: ") && err.contains(complaint),
            "{err}"
        );
    }
    assert!(
        piped(&["run", "-"], ":fill 5000000\n".repeat(3)).2.contains("input:3: a script may fill")
    );
}

#[test]
fn piped_input_writes_no_file() {
    let folder = tempdir().unwrap();
    let (succeeded, out, _) =
        texts(&keyglass(folder.path(), &[], b":save a.redis\n:snapshot a.png\nPING\n"));
    assert_eq!(
        (succeeded, &*out, fs::read_dir(folder.path()).unwrap().count()),
        (false, "PONG\n", 0)
    );
}

#[test]
fn a_failed_expectation_names_its_line() {
    let (succeeded, _, err) = piped(&["run", "-"], "SET a 1\n:expect OK\nGET a\n:expect \"2\"\n");
    assert!(!succeeded && err.contains(":4: expected \"2\", but the reply was \"1\""), "{err}");
    assert!(!piped(&["run", "-"], "SET a 1\n:expect-step swap\n").0);
}

#[test]
fn a_script_from_a_newer_format_is_refused_by_name() {
    for args in [&["run", "-"][..], &["repl"]] {
        let (succeeded, out, err) = piped(args, ":format 3\nPING\n");
        assert!(!succeeded && out.is_empty() && err.contains("format 3"), "{err}");
    }
}

#[test]
fn a_script_saved_in_format_1_gives_the_replies_it_gave() {
    let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/format-1.redis");
    assert_eq!(piped(&["run", saved], "").1, include_str!("../saved/format-1.txt"));
}

#[test]
fn a_script_saved_in_format_2_gives_the_replies_it_gave() {
    let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/format-2.redis");
    assert_eq!(piped(&["run", saved], "").1, include_str!("../saved/format-2.txt"));
}

#[test]
fn quit_ends_a_script_only_for_the_first_client() {
    let script = ":client al\nMULTI\nQUIT\nPING\n:client main\nQUIT\nECHO never\n";
    for args in [&["run", "-"][..], &["repl"]] {
        assert_eq!(piped(args, script), (true, "OK\nOK\nPONG\n".to_owned(), String::new()));
    }
    for args in [&["run", "-"][..], &["record", "-", "-o", "a.txt"]] {
        let (succeeded, _, err) = piped(args, ":client al\nQUIT\nPING\n:expect no\n");
        assert!(!succeeded && err.contains(":4: expected no"), "{err}");
    }
}

#[test]
fn a_failed_check_of_steps_lists_ids_that_pass() {
    let setup = "SET a 1 EX 9\nSET b 2 EX 5";
    for args in [&["run", "-"][..], &["repl"], &["record", "-", "-o", "a.txt"]] {
        let (succeeded, _, err) = piped(args, format!("{setup}\n:expect-step old words\n"));
        assert!(!succeeded && err.contains("so they swap"), "{err}");
        let ids = err.lines().filter_map(|line| line.strip_prefix("  [")?.split_once("] "));
        let checks: String = ids.map(|(id, _)| format!(":expect-step {id}\n")).collect();
        assert!(checks.contains("heap-rose"), "{checks}");
        assert_eq!(piped(args, format!("{setup}\n{checks}")).2, "");
    }
}

#[test]
fn explain_prints_pointer_writes_only_while_their_panel_is_large() {
    let steps_of = |view: &str, panel: &str| {
        let (_, out, _) = piped(
            &["run", "--explain", "-"],
            format!("MSET a 1 b 2 c 3\nECHO here\n:view {view}\nGET b"),
        );
        out.split_once("here").unwrap().1.matches(&format!("  {panel}: ")).count()
    };
    assert_eq!(steps_of("lru", "lru"), steps_of("all", "lru") + 6);
    assert_eq!(steps_of("heap", "lru"), steps_of("all", "lru"));
    assert_eq!(steps_of("lru", "buckets"), steps_of("all", "buckets"));
}

#[test]
fn inspect_prints_the_entry_now_and_in_the_past() {
    let script =
        "SET a old EX 9\nSET b 2\nSET a new\n:inspect a\n:back command\n:inspect a\n:inspect c\n";
    for args in [&["run", "-"][..], &["repl"]] {
        let (succeeded, out, _) = piped(args, script);
        let (now, past) = out.split_once("It has no TTL.").unwrap();
        assert!(
            succeeded && now.contains("Its value is new.") && now.contains("before it: 1 of 2"),
            "{out}"
        );
        assert!(
            past.contains("Its value is old.")
                && past.contains("before it: 0 of 2")
                && past.contains("It expires in"),
            "{out}"
        );
        assert!(past.ends_with("c does not exist in database 0.\n"), "{out}");
    }
}

#[test]
fn explain_prints_each_step_before_the_reply() {
    let (_, out, _) = piped(&["run", "--explain", "-"], "SET token x EX 59\nSET otp y EX 5\n");
    assert!(
        out.ends_with(
            "  heap: otp (5 s) is due before its parent token (59 s), so they swap.\nOK\n"
        ),
        "{out}"
    );
}

#[test]
fn the_seed_fixes_every_random_choice() {
    let with_seed = |seed| {
        piped(
            &["run", "--seed", seed, "--preset", "redis", "-"],
            ":fill 50 ttl 1s..1h\nRANDOMKEY\nPTTL key:7\nKEYS *\n",
        )
        .1
    };
    assert_eq!(with_seed("1"), with_seed("1"));
    assert_ne!(with_seed("1"), with_seed("2"));
}

#[test]
fn the_same_script_records_the_same_bytes_in_every_format() {
    let folder = tempdir().unwrap();
    let script = b":say <b>\x1b[2J&\nSET \"<k>\" v EX 1\n:wait 1s\n:say done\n";
    for name in ["a.gif", "a.cast", "a.svg", "a.png", "a.txt"] {
        let record = || {
            let output = keyglass(
                folder.path(),
                &["record", "-", "-o", name, "--size", "60x18", "--pace", "8"],
                script,
            );
            assert!(output.status.success(), "{output:?}");
            fs::read(folder.path().join(name)).unwrap()
        };
        assert!(record() == record(), "{name}");
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("a.cast").matches("\"m\"").count(), 2);
    assert!(read("a.txt").contains("<k> expired") && !read("a.svg").contains("<k>"));
}

#[test]
fn a_recording_that_cannot_succeed_leaves_no_file() {
    let folder = tempdir().unwrap();
    for (output, script, complaint) in [
        ("a.avi", "PING", ".gif"),
        ("no/a.gif", "PING", "folder"),
        ("a.gif", "PING\n:expect no", ":2:"),
    ] {
        let (succeeded, _, err) =
            texts(&keyglass(folder.path(), &["record", "-", "-o", output], script.as_bytes()));
        assert!(!succeeded && err.contains(complaint), "{err}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn lessons_are_listed_name_first_and_shells_get_completions() {
    assert!(piped(&["lessons"], "").1.starts_with("tour "));
    assert!(piped(&["completions", "bash"], "").1.contains("--preset"));
}

#[test]
fn a_password_file_that_would_be_misread_is_refused() {
    let folder = tempdir().unwrap();
    for (text, complaint) in
        [("secret \n", "space"), ("s\0e\0", "UTF-16"), ("\u{feff}\r\n", "empty")]
    {
        fs::write(folder.path().join("password"), text).unwrap();
        let args = ["serve", "--port", "0", "--password-file", "password"];
        let (succeeded, _, err) = texts(&keyglass(folder.path(), &args, b""));
        assert!(!succeeded && err.contains(complaint), "{err}");
    }
}

#[test]
fn slow_does_not_hold_the_clock_where_nothing_plays_it() {
    let (_, _, err) = piped(&["repl"], ":slow on\nSET a 1\n:step\n");
    assert!(err.contains("This is the present"), "{err}");
}

#[test]
fn a_pipe_waits_for_a_blocking_commands_timeout() {
    let (succeeded, out, _) = piped(&[], "BLPOP q 0.05\nPING\nBLPOP q 0.05\n");
    assert_eq!((succeeded, &*out), (true, "(nil)\nPONG\n(nil)\n"));
}

#[test]
fn a_long_pipe_can_still_look_back_at_a_command() {
    let filler = "PING\n".repeat(600);
    let (succeeded, _, err) =
        piped(&[], format!("{filler}SET a 1 EX 59\nSET b 2 EX 5\n:expect-step swap\n{filler}"));
    assert!(succeeded, "{err}");
}
