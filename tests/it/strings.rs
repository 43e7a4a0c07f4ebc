//! Strings, bitmaps and HyperLogLogs: what a comparison with Redis cannot show.

use keyglass::engine::value::Value;
use keyglass::engine::{CommandError, Engine, Preset, Reply, Viewpoint};
use keyglass::narration::steps::caption_of;
use keyglass::trace::{Slot, Timestamp, Tracer};
use keyglass::words::text::wrap;

use crate::support::{Session, app, screen, type_lines};

/// Between them, these take every kind of step that changes a value.
const WRITES: &[&str] = &[
    "INCR n",
    "DECRBY n 9223372036854775807",
    "APPEND n 0",
    "INCRBYFLOAT f 0.1",
    "SETRANGE s 3 abc",
    "APPEND s d",
    "APPEND s e",
    "SETRANGE s 1 x",
    "SETRANGE s 70000 x",
    "SETBIT b 13 1",
    "SETBIT b 9000 0",
    "BITFIELD b SET u8 #1 255 INCRBY u8 #1 1 OVERFLOW SAT INCRBY i5 3 99",
    "BITOP XOR x b s",
    "PFADD h a",
    "PFADD h a",
    "PFCOUNT h",
    "PFADD h b c d e f g",
    "PFMERGE m h",
];
const READS: &[&str] = &[
    "STRLEN s",
    "GETRANGE s 2 4",
    "GETRANGE s 4 2",
    "LCS n f",
    "GETBIT b 4294967295",
    "BITCOUNT x",
    "BITCOUNT x 9 3",
    "BITPOS b 1",
    "BITFIELD_RO b GET i64 9000",
    "PFCOUNT h m",
];

fn contents(engine: &Engine) -> Vec<(String, Value)> {
    let entries = engine.keyspace().live_entries(0);
    entries.map(|(key, entry)| (format!("{key:?}"), entry.value().into_owned())).collect()
}

#[test]
fn a_write_that_can_never_fit_changes_nothing() {
    let long = "x".repeat(100);
    let mut session = Session::after(
        Preset::Textbook,
        &["MSET a 1 b text", "PFADD h a", "CONFIG SET maxmemory 64"],
    );
    let before = contents(&session.engine);
    for line in [
        &format!("MSET a 2 c {long}"),
        &format!("MSET c {0} d {0}", &long[..40]),
        &format!("MSETNX c 1 d {long}"),
        &format!("GETSET a {long}"),
        &format!("APPEND b {long}"),
        "INCRBYFLOAT a 1e100",
        "SETRANGE b 536870911 x",
        "SETBIT c 4294967295 1",
        "BITFIELD a SET u8 0 1 SET u8 #100 1",
        "PFADD h b c d e f g",
    ] {
        assert_eq!(session.run(line), Reply::Error(CommandError::OUT_OF_MEMORY), "{line}");
        assert_eq!(contents(&session.engine), before, "{line}");
    }
}

#[test]
fn mget_refuses_to_copy_a_large_key_without_end() {
    let mut session = Session::after(Preset::Textbook, &["SETRANGE k 1048575 x"]);
    let reply = session.run(&format!("MGET{}", " k".repeat(1025)));
    assert!(matches!(reply, Reply::Error(error) if error.0.contains("1 GiB")));
}

#[test]
fn only_the_last_value_of_a_repeated_key_needs_room() {
    let mset = format!("MSET a {} a short", "x".repeat(100));
    assert_eq!(
        Session::after(Preset::Textbook, &["CONFIG SET maxmemory 8", &mset])
            .engine
            .keyspace()
            .used_memory(),
        6
    );
}

#[test]
fn watching_changes_nothing_and_a_film_ends_on_the_value_as_it_is() {
    let mut watched = Session::after(Preset::Textbook, &[]);
    for line in WRITES {
        let (_, trace) = watched.trace(line, Tracer::filming());
        let last = trace.windows().rfind(|window| window.slot() == Slot::Value).unwrap();
        assert_eq!(
            Some(&**last),
            watched.engine.scene(&Viewpoint::default()).window(Slot::Value),
            "{line}"
        );
    }
    assert!(watched == Session::after(Preset::Textbook, WRITES));
}

#[test]
fn a_plain_set_or_get_has_no_step_inside_the_value() {
    let mut session = Session::after(Preset::Textbook, &[]);
    for line in ["SET a 1", "SET a text", "GET a"] {
        let (_, trace) = session.trace(line, Tracer::filming());
        assert!(trace.events().all(|event| caption_of(event, Timestamp(0)).panel != keyglass::trace::Panel::Value), "{line}");
    }
}

#[test]
fn every_step_fits_two_rows_and_points_at_a_line_that_exists() {
    let mut session = Session::after(Preset::Textbook, &[]);
    for line in WRITES.iter().chain(READS) {
        let (_, trace) = session.trace(line, Tracer::filming());
        for told in trace.events().map(|event| caption_of(event, Timestamp(0))) {
            assert!(wrap(&told.sentence.to_string(), 68).len() <= 2, "{}", told.sentence);
            let Some((listing, at)) = told.code else { continue };
            assert!(
                listing.to_string().lines().nth(at + 1).unwrap().chars().count() <= 40,
                "{listing}"
            );
        }
    }
}

#[test]
fn the_panels_show_what_was_written() {
    for (lines, expected) in [
        ("INCRBY n 42", &["int", "0 + 42", "│ 2a │ 00 │"][..]),
        ("SET s hello", &["embstr", "│ h │ e │ l │ l │ o │", "one allocation"]),
        ("SET s hello\nAPPEND s !", &["raw", "alloc", " 12 ", "│ ! │░░░│", "6 spare"]),
        ("SET s 한글", &["\"한글\"", "│ed │95 │9c │"]),
        ("SETRANGE s 100000 end", &["100,003 bytes", "… +99,", "│e│"]),
        ("SETBIT b 13 1", &["0  0  0  0  0  1  0  0", "1 set", "bit 13 = 8 × 1 + 5"]),
        (
            "SETBIT a 1 1\nSETBIT b 2 1\nBITOP OR c a b",
            &["OR ▶", "│ 0 1 1 0", "b    0 0 1 0", "a    0 1 0 0"],
        ),
        ("PFADD h a", &["sparse", "register 12,711", "12,711 zeros", "▶2", "≈1 distinct"]),
        ("PFADD h b c d e f g a", &["dense", "▶2", "12,304 bytes", "≈7 distinct"]),
    ] {
        let mut app = app();
        type_lines(&mut app, &format!(":view value\n{lines}"));
        let shown = screen(&mut app, 80, 24);
        assert!(expected.iter().all(|text| shown.contains(text)), "{expected:?}\n{shown}");
    }
}

#[test]
fn the_panels_keep_their_frame_at_small_sizes() {
    let mut app = app();
    type_lines(&mut app, ":view value");
    for line in WRITES.iter().chain(READS) {
        type_lines(&mut app, line);
        for (columns, rows) in [(48, 16), (61, 19), (100, 30)] {
            assert!(screen(&mut app, columns, rows).contains("Value"), "{line}");
        }
    }
}
