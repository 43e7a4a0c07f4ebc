//! Streams: what a comparison with Redis cannot show.

use keyglass::engine::value::Value;
use keyglass::engine::{CommandError, Preset, Reply, recreate};
use keyglass::script::Opening;
use keyglass::structures::random::Random;
use keyglass::trace::Tracer;
use keyglass::ui::event::KeyCode;

use crate::support::{Session, app, press, run, screen, seeds, type_lines, workbench};

/// `#` is a small number. Together they leave entries pending that are deleted or trimmed.
#[rustfmt::skip]
const TEMPLATES: &[&str] = &[
    "XADD k #-* a #", "XADD k 20-* a #", "XADD k 20-* b # a-name-that-is-too-long-to-be-inline x",
    "XDEL k 20-# 20-#", "XDEL k #", "XTRIM k MAXLEN #", "XTRIM k MINID ~ 20-#", "XSETID k 20-#",
    "XGROUP CREATE k g 0 MKSTREAM", "XGROUP CREATE k h $", "XGROUP DESTROY k h", "XGROUP SETID k h #",
    "XREADGROUP GROUP g c# COUNT 3 STREAMS k >", "XREADGROUP GROUP h c1 STREAMS k >",
    "XREADGROUP GROUP g c1 STREAMS k 0", "XACK k g 20-# #", "XGROUP DELCONSUMER k g c#",
    "XCLAIM k g a-consumer-with-a-very-long-name 0 20-# FORCE", "XAUTOCLAIM k h c2 0 20-# COUNT 2",
];

fn random_line(random: &mut Random) -> String {
    let pieces = TEMPLATES[random.below(TEMPLATES.len())].split('#').map(str::to_owned);
    pieces.reduce(|line, piece| format!("{line}{}{piece}", random.below(21))).unwrap()
}

fn after_random_lines(seed: u64, count: usize) -> Session {
    let mut session = Session::after(Preset::Textbook, &["XGROUP CREATE k g 0 MKSTREAM"]);
    let mut random = Random::new(seed);
    for _ in 0..count {
        session.run(&random_line(&mut random));
        session.engine.advance(session.engine.now().plus_ms(7), &Tracer::off());
    }
    session
}

/// All that a client can learn of the stream, but for its listpacks and when consumers were seen.
fn contents(session: &mut Session) -> Vec<Reply> {
    let Reply::Map(facts) = session.run("XINFO STREAM k") else { panic!("no stream") };
    let is_of_layout = |name: &Reply| format!("{name:?}").contains("radix");
    let facts = facts.into_iter().filter(|(name, _)| !is_of_layout(name)).map(|(_, value)| value);
    let lines = ["XRANGE k - +", "XINFO GROUPS k", "XPENDING k g - + 999", "XPENDING k h - + 999"];
    facts.chain(lines.map(|line| session.run(line))).collect()
}

#[test]
fn a_recreated_stream_has_its_groups_and_even_the_pending_entries_that_were_deleted() {
    let mut deleted_but_pending = 0;
    for seed in seeds(60) {
        let mut original = after_random_lines(seed, 2 * seed as usize);
        let mut copy = Session::after(Preset::Redis, &["SET k stale"]);
        copy.engine.advance(Opening::default().start.plus_ms(9_000_000), &Tracer::off());
        recreate::commands(original.engine.keyspace(), |words| {
            let reply = copy.send(words);
            assert!(!matches!(reply, Reply::Error(_)), "seed {seed}: {reply:?}");
            deleted_but_pending +=
                usize::from(matches!(words, [b"XADD", _, id, b"", b""] if *id != b"0-1"));
        });
        assert_eq!(contents(&mut copy), contents(&mut original), "seed {seed}");
    }
    assert!(deleted_but_pending > 0);
}

#[test]
fn a_stream_that_is_emptied_costs_what_a_new_one_does() {
    let size = |session: &Session| session.value("k").as_ref().map(Value::size);
    let empty = Session::after(Preset::Textbook, &["XADD k MAXLEN 0 1 a 1"]);
    for seed in seeds(20) {
        let mut session = after_random_lines(seed, 150);
        assert_eq!(session.engine.keyspace().check(), Ok(()));
        assert_ne!(size(&session), size(&empty));
        for line in ["XTRIM k MAXLEN 0", "XGROUP DESTROY k g", "XGROUP DESTROY k h"] {
            session.run(line);
        }
        assert_eq!(size(&session), size(&empty), "seed {seed}");
    }
}

#[test]
fn pending_entries_are_charged_until_they_are_acknowledged() {
    let setup = ["XGROUP CREATE k g 0 MKSTREAM", "XGROUP CREATECONSUMER k g ann"];
    let mut session = Session::after(Preset::Redis, &setup);
    session.repeat("XADD k 1-# a 1", 500);
    let used = |session: &Session| session.engine.keyspace().used_memory();
    let before = used(&session);
    session.run("XREADGROUP GROUP g ann STREAMS k >");
    assert!(used(&session) > before + 500 * 100);
    session.repeat("XACK k g 1-#", 500);
    assert_eq!(used(&session), before);
}

#[test]
fn a_write_that_cannot_fit_leaves_the_stream_and_its_last_id_alone() {
    let limit = "CONFIG SET maxmemory-policy noeviction maxmemory 12";
    let mut session = Session::after(Preset::Textbook, &["XADD k 1 a 123456", limit]);
    let before = session.value("k");
    for line in ["XADD k 2 a 123456", "XGROUP CREATE k workers 0", "XADD new * a 123456"] {
        assert_eq!(session.run(line), Reply::Error(CommandError::OUT_OF_MEMORY), "{line}");
        assert_eq!(session.value("k"), before, "{line}");
    }
    assert_eq!(session.run("XADD k MAXLEN 1 2 a 123456"), Reply::bulk("2-0"));
}

#[test]
fn under_after_write_a_read_is_refused_only_if_it_would_take_room_that_is_not_there() {
    let setup = ["XADD k 1 a 1", "XGROUP CREATE k g 0", "XGROUP CREATECONSUMER k g ann"];
    let mut session = Session::after(Preset::Textbook, &setup);
    let limit = session.engine.keyspace().used_memory();
    session.run(&format!("CONFIG SET maxmemory-policy noeviction maxmemory {limit}"));
    for line in
        ["XREADGROUP GROUP g bob STREAMS k >", "XCLAIM k g bob 0 1", "XAUTOCLAIM k g bob 0 0"]
    {
        assert_eq!(session.run(line), Reply::Error(CommandError::OUT_OF_MEMORY), "{line}");
    }
    assert!(matches!(session.run("XREADGROUP GROUP g ann STREAMS k >"), Reply::Keyed(_)));
}

#[test]
fn a_growing_stream_evicts_other_keys_and_is_evicted_whole() {
    let setup = ["CONFIG SET maxmemory 20", "SET old 12345", "XADD k 1 a 12345678"];
    let mut session = Session::after(Preset::Textbook, &setup);
    session.run("XADD k 2 a 12345678");
    assert_eq!(session.run("KEYS *"), Reply::bulks(["k"]));
    session.run("SET new 12345");
    assert_eq!(session.run("KEYS *"), Reply::bulks(["new"]));
}

#[test]
fn undoing_a_read_puts_the_cursor_back_and_undoing_an_add_blocks_the_reader_again() {
    let mut bench = workbench();
    run(&mut bench, "XADD k 1 a 1\nXGROUP CREATE k g 0");
    run(&mut bench, ":client ann\nXREAD BLOCK 0 STREAMS k $\n:client main");
    let before = bench.world().clone();
    for line in ["XREADGROUP GROUP g bob STREAMS k >", "XADD k * a 2"] {
        run(&mut bench, line);
        assert!(*bench.world() != before, "{line}");
        run(&mut bench, ":undo");
        assert!(*bench.world() == before, "{line}");
    }
}

#[test]
fn the_panel_has_the_edges_the_differences_the_cursor_and_who_has_what_pending() {
    let mut app = app();
    type_lines(
        &mut app,
        "CONFIG SET stream-node-max-entries 2\nXADD k 256 f tea\nXADD k 260-1 f pie",
    );
    type_lines(&mut app, "XADD k 511 f jam\nXDEL k 256\nXGROUP CREATE k team 0");
    type_lines(&mut app, "XREADGROUP GROUP team ann COUNT 1 STREAMS k >\n:wait 7s\n:view value");
    for (columns, rows) in [(80, 24), (120, 36)] {
        let shown = screen(&mut app, columns, rows);
        for part in ["00×6 01", "FF - 00×8", "+4,1", "~tea", "cursor", "lag 1", "7s ×1"] {
            assert!(shown.contains(part), "{part}:\n{shown}");
        }
    }
}

#[test]
fn every_step_of_a_stream_can_be_drawn_at_any_size() {
    let mut app = app();
    type_lines(&mut app, "XGROUP CREATE k g 0 MKSTREAM\n:view value");
    let mut random = Random::new(7);
    for _ in 0..60 {
        type_lines(&mut app, &random_line(&mut random));
        for _ in 0..3 {
            let (columns, rows) = (48 + random.below(80) as u16, 16 + random.below(20) as u16);
            let shown = screen(&mut app, columns, rows);
            assert!(shown.contains("Value"), "{shown}");
            press(&mut app, KeyCode::PageUp);
        }
    }
}
