use keyglass::engine::Reply;
use keyglass::script::directive::Stride;
use keyglass::structures::random::Random;
use keyglass::trace::{Scene, Slot, Tracer};
use keyglass::ui::event::KeyCode;
use keyglass::workbench::{Direction, Source};

use super::{Watched, assert_has, assert_lacks};
use crate::support::{control, press, seeds, type_lines};

fn keyspace_of(scene: &Scene) -> String {
    format!("{:?}", [Slot::Buckets, Slot::Order].map(|slot| scene.window(slot)))
}

fn random_command(random: &mut Random) -> String {
    let key = format!("k{}", random.below(60));
    match random.below(12) {
        0..3 => {
            format!("SET {key} {} PX {}", "v".repeat(1 + random.below(400)), 1 + random.below(900))
        }
        3..6 => format!("GET {key}"),
        6 => format!("INCR {key}"),
        7 => format!("EVAL return(redis.call('append',KEYS[1],math.random(99))) 1 {key}"),
        8 => ["MULTI", "EXEC", "EXEC", "SELECT 1", "SELECT 0"][random.below(5)].to_owned(),
        9 => format!("SADD set {key}"),
        10 => "SPOP set".to_owned(),
        _ => "RANDOMKEY".to_owned(),
    }
}

#[test]
fn any_command_opens_with_the_keys_that_it_left() {
    for seed in seeds(4) {
        let preset = ["textbook", "redis"][seed as usize % 2];
        let split = if seed % 4 == 3 { ":split maxmemory-policy allkeys-lfu" } else { "" };
        let mut watched = Watched::after(&format!(
            ":preset {preset}\nCONFIG SET maxmemory 6kb maxmemory-policy allkeys-lru\n{split}"
        ));
        let (mut random, mut clients) = (Random::new(seed), vec![watched.connect()]);
        let mut expected = Vec::new();
        for _ in 0..900 {
            match random.below(100) {
                0 => type_lines(
                    &mut watched.app,
                    [":fill 9", ":wait 300ms", "DEL k1"][random.below(3)],
                ),
                1 => clients.push(watched.connect()),
                2 if clients.len() > 1 => {
                    watched.app.workbench.disconnect_remote(clients.remove(0))
                }
                3..10 => watched.pass(random.below(50) as u64),
                _ => {
                    watched
                        .send(clients[random.below(clients.len())], &random_command(&mut random));
                    if random.below(60) == 0 {
                        let scene = watched.app.workbench.world().scene(&Default::default());
                        expected.push((watched.latest(), keyspace_of(&scene)));
                    }
                }
            }
        }
        let live = watched.app.workbench.world().clone();
        assert!(expected.len() > 5);
        for (number, keys) in expected {
            assert_eq!(watched.app.workbench.go_to_command(number), Ok(()), "seed {seed}");
            let moment = watched.app.workbench.moment(&Default::default());
            assert_eq!(keyspace_of(&moment.scene), keys, "seed {seed}, command {number}");
        }
        assert!(*watched.app.workbench.world() == live);
    }
}

#[test]
fn a_command_from_a_flood_is_stepped_through_and_inspected() {
    let mut watched = Watched::after("");
    let client = watched.connect();
    watched.flood(client, 0..3000);
    watched.send(client, "SET key:1500 later");
    assert_has(&watched.types(":open 1,501"), &["key:1500 is new in bucket", "PAST -1,500"]);
    let inspected = watched.types(":inspect key:1500");
    assert_has(&inspected, &["v1500"]);
    assert_lacks(&inspected, &["later"]);
    press(&mut watched.app, KeyCode::Esc);
    press(&mut watched.app, KeyCode::PageUp);
    assert_has(&watched.shows(), &["step ", "SET key:1500"]);
    (0..40).for_each(|_| control(&mut watched.app, 'p'));
    assert_eq!(watched.selected(), Some(1461));
    (0..80).for_each(|_| control(&mut watched.app, 'n'));
    assert_eq!(watched.selected(), Some(1541));
    assert_has(&watched.types(":open 3002"), &["There is no command 3,002. The latest is 3,001."]);
}

#[test]
fn stepping_takes_lines_ticks_and_network_commands_in_order_and_passes_handshakes() {
    let mut watched = Watched::after("SET typed 1 PX 150");
    let client = watched.connect();
    watched.send(client, "CLIENT SETNAME web");
    watched.send(client, "GET one");
    watched.pass(300);
    watched.send(client, "GET two");
    type_lines(&mut watched.app, "GET three\nGET four");
    let mut walk = |direction| {
        let (bench, mut seen) = (&mut watched.app.workbench, Vec::new());
        while bench.travel(direction, Stride::Command).is_ok() && bench.is_in_past() {
            seen.push(match &bench.moment(&Default::default()).kept.unwrap().source {
                Source::Line { text, .. } | Source::Remote { text, .. } => text.clone(),
                _ => "tick".to_owned(),
            });
        }
        seen.dedup();
        seen
    };
    let mut order = ["GET three", "web> GET two", "tick", "web> GET one", "SET typed 1 PX 150"];
    assert_eq!(walk(Direction::Back), order);
    order.reverse();
    assert_eq!(walk(Direction::Forward), order);
    assert!(!watched.app.workbench.is_in_past());
}

#[test]
fn a_replay_that_gives_another_reply_shows_nothing_false() {
    let mut watched = Watched::after("");
    let client = watched.connect();
    watched.flood(client, 0..300);
    // A write that the capture knows nothing of, so that the replay goes another way.
    let engine = watched.app.workbench.engine_mut();
    engine.execute(client, &[b"SET", b"key:7", b"other"], engine.now(), &Tracer::off());
    assert_eq!(watched.send(client, "GET key:7"), Reply::bulk("other"));
    watched.flood(client, 300..310);
    let shown = watched.types(":open 305");
    assert_has(&shown, &["Command 305 has no steps", "command 301 gave another reply", "»"]);
    assert!(!watched.app.workbench.is_in_past());
    assert_has(&watched.types(":open 300"), &["key:299 is new"]);
}

#[test]
fn a_tick_and_a_typed_line_are_filmed_again_with_or_without_a_network() {
    for has_network in [false, true] {
        let mut watched = Watched::after("");
        if has_network {
            watched.connect();
        }
        watched.app.workbench.set_filming(false);
        let start = watched.app.workbench.world().now();
        type_lines(&mut watched.app, "SET gone 1 PX 250\nSET other 2\n:wait 1s\nDEL other");
        watched.app.workbench.set_filming(true);
        assert_eq!(watched.app.workbench.go_to_tick(start.plus_ms(300)), Ok(()));
        assert_has(&watched.shows(), &["gone", "other", "PAST", "00:00.3"]);
        assert!(watched.app.workbench.go_to_tick(start.plus_ms(400)).is_err());
        assert_has(&watched.types(":open 2"), &["other is new in bucket"]);
    }
}

#[test]
fn what_was_undone_is_left_out_of_later_replays() {
    let mut watched = Watched::after("");
    let client = watched.connect();
    watched.app.workbench.disconnect_remote(client);
    type_lines(&mut watched.app, "SET n 5\n:wait 2s\nSET n 100\n:undo\n:undo");
    let client = watched.connect();
    watched.flood(client, 0..300);
    assert_eq!(watched.send(client, "INCR n"), Reply::Integer(6));
    assert_eq!(watched.app.workbench.go_to_command(watched.latest()), Ok(()));
}
