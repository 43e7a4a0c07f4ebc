//! The sentences that sum up a command.

use keyglass::narration::summary::{summarize, summarize_for};
use keyglass::trace::{Depth, Panel};
use keyglass::words::{Message, text};
use keyglass::workbench::Workbench;

use crate::support::{app, run};

fn after(lines: &str) -> Workbench {
    let mut workbench = app().workbench;
    run(&mut workbench, &lines.replace(" ; ", "\n"));
    workbench
}

fn summary(lines: &str) -> Message {
    after(lines).working_films().next().unwrap().summary.clone()
}

#[test]
fn each_story_of_a_key_is_a_whole_sentence() {
    for (lines, expected) in [
        ("SET a 1", "a is new in bucket 6 and heads the LRU list."),
        ("GET a", "a is not in bucket 6, so it does not exist."),
        ("SET a 1 ; DEL a", "a was unlinked from bucket 6, and its memory freed."),
        (
            "MSET a 1 b 2 ; SET a 3",
            "a was changed in bucket 6 and moved to the head of the LRU list.",
        ),
        (
            "SET a 1 ; EXISTS a",
            "a was found in bucket 6 after 1 comparison; its place in the eviction order did not change.",
        ),
        (
            "SET b 1 EX 9 ; SET a 1 EX 5",
            "a is new in bucket 6 and expires in 5 s; its record rose 1 level to the top of the heap.",
        ),
        (
            "SET a 1 EX 5 ; EXPIRE a 9",
            "a expires in 9 s; its record stays at the bottom of the heap, and the old one is stale.",
        ),
        (
            "SET a 1 EX 5 ; SET a 2",
            "a was changed in bucket 6 and lost its TTL, leaving a stale record in the heap.",
        ),
        ("SET a 1 EX 5 ; PERSIST a", "a lost its TTL, leaving a stale record in the heap."),
        ("CONFIG SET maxmemory 4 ; MSET b 1 c 1 ; SET a 1", "a is new in bucket 6. b was evicted."),
        (
            ":fill 6 ; SET a 1",
            "a is new in bucket 6. Also, the table grew from 8 to 16 buckets, moving 7 keys.",
        ),
        ("MSET a 1 b 2 ; DEL a b", "a and b were deleted."),
    ] {
        assert_eq!(summary(lines).to_string(), expected, "{lines}");
    }
}

#[test]
fn a_summary_of_several_sentences_answers_to_the_id_of_each() {
    let summary = summary("HSET h a 1 b 2");
    for wanted in ["summary-written key=h elements=a,b", "probing-placed-at-home field=b"] {
        assert!(summary.is_described_by(wanted), "{wanted}: {summary:?}");
    }
}

#[test]
fn pointer_writes_make_no_difference_to_a_summary() {
    for lines in
        ["MSET a 1 b 2 ; GET a", "ZADD z 1 a 2 b 3 c 4 d 5 e ; ZADD z 0 f", ":fill 768 ; SET a 1"]
    {
        let workbench = after(lines);
        let mut film = workbench.working_films().next().unwrap().film.clone();
        let (told, all_steps) = (summarize(&film, false), film.trace.steps.len());
        film.trace.steps.retain(|step| step.depth == Depth::Main);
        assert!(film.trace.steps.len() < all_steps, "{lines}");
        assert_eq!(summarize(&film, false), told, "{lines}");
    }
}

#[test]
fn a_summary_gives_up_detail_to_fit_two_rows() {
    let key = "a-key-with-a-rather-long-name";
    let fill = format!(
        "CONFIG SET expiry passive maxmemory 400 ; :fill 11 {key}: ; SET {key} 1 PX 5 ; :wait 1s"
    );
    let value = "v".repeat(300);
    for last in [format!("SET {key} {value}"), format!("HSET {key} {key}1 {value} {key}2 v")] {
        let summary = summary(&format!("{fill} ; {last}"));
        assert!(text::wrap(&summary.to_string(), 78).len() <= 2, "{summary}");
        assert!(summary.is_described_by("summary-evicted"), "{summary}");
    }
}

#[test]
fn a_summary_speaks_only_of_the_panels_on_screen_and_of_keys_that_left() {
    use Panel::{Buckets, Heap, Lru, Memory};
    let (set, full) =
        ("SET b 1 EX 9 ; SET a 1 EX 5", "CONFIG SET maxmemory 4 ; MSET b 1 c 1 ; SET a 1");
    for (lines, panels, expected) in [
        ("SET a 1", &[Buckets][..], "a is new in bucket 6."),
        ("SET a 1", &[Buckets, Lru], "a is new in bucket 6 and heads the LRU list."),
        ("SET a 1", &[Memory], "a was added."),
        ("MSET a 1 b 2 ; GET a", &[Lru], "a moved to the head of the LRU list."),
        (set, &[Buckets], "a is new in bucket 6 and expires in 5 s."),
        (set, &[Lru], "a heads the LRU list."),
        (set, &[Heap], "a expires in 5 s; its record rose 1 level to the top of the heap."),
        ("SET a 1 EX 5 ; DEL a", &[Heap], "a was deleted, leaving a stale record in the heap."),
        (":fill 6 ; SET a 1", &[Lru], "a heads the LRU list."),
        ("HSET a f 1 g 2", &[Buckets], "a is new in bucket 6."),
        (full, &[Buckets], "a is new in bucket 6. b was evicted."),
    ] {
        let workbench = after(lines);
        let film = &workbench.working_films().next().unwrap().film;
        assert_eq!(summarize_for(panels, film, false).to_string(), expected, "{lines}");
    }
}
