//! Logs as the trace of `compare`, and files that only look like lists of keys.

use super::{log, output};

fn compare(options: &[&str], text: &str) -> (String, String, bool) {
    output(&[&["compare", "eviction", "--csv", "--trace", "-"], options].concat(), text)
}

/// Requests and hits under one policy, with room for two keys.
fn counts(policy: &str, text: &str) -> String {
    let (out, err, _) = compare(&["--capacity", "2"], text);
    let row = out.lines().find_map(|row| row.strip_prefix(&format!("{policy},2,")));
    row.unwrap_or_else(|| panic!("{out}{err}")).to_owned()
}

#[test]
fn a_log_of_reads_and_refills_gives_what_its_keys_give() {
    let keys: Vec<usize> = (0..600).map(|at| at * at % 23 * (at % 3)).collect();
    let lines = |(at, key): (usize, &usize)| {
        let (time, refill) = (at as f64 / 100.0, at % 4 == 0);
        let read = format!("{time} 0 a:1 GET page:{key}\n");
        if refill { format!("{read}{time} 0 a:1 SET page:{key} html\n") } else { read }
    };
    let logged = log(&keys.iter().enumerate().map(lines).collect::<String>());
    let listed: String = keys.iter().map(|key| format!("page:{key}\n")).collect();
    let capacity = ["--capacity", "3,8"];
    assert_eq!(compare(&capacity, &logged), compare(&capacity, &listed));
    assert!(!compare(&capacity, &logged).0.contains(",0\n"));
}

#[test]
fn databases_writes_deletions_ttls_and_scripts_count_as_in_redis() {
    for (lines, expected) in [
        ("0 0 a:1 GET k\n0 1 a:1 GET k\n0 1 b:1 GET k", "3,1"),
        ("0 0 a:1 SET k v\n0 0 a:1 MGET k j", "2,1"),
        ("0 0 a:1 SET k v\n0 0 a:1 DEL k\n0 0 a:1 GET k", "1,0"),
        ("0 0 a:1 SET k v\n0 1 a:1 SET k v\n0 1 a:1 FLUSHDB\n0 1 a:1 GET k\n0 0 a:1 GET k", "2,1"),
        ("0 0 a:1 SET k v\n0 0 a:1 RENAME k j\n0 0 a:1 MGET k j", "2,1"),
        ("0 0 a:1 RPUSH q a\n0 0 a:1 LPOP q\n0 0 a:1 LLEN q", "1,0"),
        ("0 0 a:1 RPUSH q a b\n0 0 a:1 LPOP q\n0 0 a:1 LLEN q", "1,1"),
        (
            "0 0 a:1 SADD s a\n0 0 a:1 DEL s\n0 0 a:1 SADD s b\n0 0 a:1 SREM s b\n0 0 a:1 SCARD s",
            "1,0",
        ),
        ("0 0 w:1 BLPOP q 9\n1 0 a:1 RPUSH q a\n1 0 a:1 LLEN q", "1,0"),
        ("0 0 w:1 BLPOP q 1\n3 0 a:1 RPUSH q a\n3 0 a:1 LLEN q", "1,1"),
        ("0 0 a:1 SETEX k 5 v\n4 0 a:1 GET k\n6 0 a:1 GET k", "2,1"),
        ("0 0 a:1 SETEX k 5 v\n4 0 a:1 GET k\n4 0 a:1 EXPIRE k 5\n6 0 a:1 GET k", "2,2"),
        ("0 0 a:1 EVAL_RO s 1 k\n0 0 lua GET k\n0 0 a:1 PING", "1,0"),
    ] {
        for policy in ["lru", "lfu-sampled", "optimal"] {
            assert_eq!(counts(policy, &log(lines)), expected, "{policy}: {lines}");
        }
    }
}

#[test]
fn the_optimal_policy_gives_up_a_key_that_will_be_written_anyway() {
    let lines = "0 0 a:1 SET a v\n0 0 a:1 SET b v\n0 0 a:1 SET c v\n0 0 a:1 SET b v\n0 0 a:1 GET b\n0 0 a:1 GET a";
    assert_eq!([counts("optimal", &log(lines)), counts("lru", &log(lines))], ["2,2", "2,1"]);
}

#[test]
fn a_capture_is_a_trace_too() {
    let capture = ":format 2\n:capture port 1\nPING\n:send 0 2 GET k\n:send 1 3 SELECT 1\n:send 1 3 GET k\n:send 2 2 GET k\n";
    assert_eq!(counts("lru", capture), "3,1");
}

#[test]
fn a_file_that_is_no_list_of_keys_is_never_taken_for_one_silently() {
    let repeated =
        |line: &str| (0..9).map(|at| line.replace('N', &at.to_string()) + "\n").collect();
    for (text, cause, succeeds) in [
        (repeated("GET page:N"), "its lines are commands", false),
        (repeated("{\"key\":\"N\"}"), "JSON", false),
        (repeated("170000000N page:1 100"), "several fields", false),
        (
            repeated("10.0.0.1 - - [01/Jan/2026:00:00:0N +0000] \"GET /a HTTP/1.1\" 200"),
            "several fields",
            false,
        ),
        ("*2\r\n$3\r\nGET\r\n$1\r\na\r\n".to_owned(), "RESP", false),
        (log("0 0 a:1 SET k v"), "no command that reads", false),
        (repeated("Jan 1 00:00:0N read page"), "Each whole line", true),
        (repeated("page:1@N"), "No key comes twice", true),
    ] {
        let (_, err, succeeded) = compare(&[], &text);
        assert!(err.contains(cause) && succeeded == succeeds, "{text}: {err}");
    }
    assert!(compare(&["--column", "0"], &log("0 0 a:1 GET k")).1.contains("leave out --column"));
    let spaced: String = repeated("170000000N page:1 100");
    assert!(compare(&["--column", "2", "--capacity", "1"], &spaced).0.contains("\nlru,1,9,8\n"));
}
