//! A long mixed session. `KEYGLASS_ENDURANCE_MINUTES=120` makes it a whole lecture.

use keyglass::structures::random::Random;
use keyglass::ui::event::KeyCode;

use crate::scripts::random_lines;
use crate::support::{app, frame, press, type_lines};

const TURN_MS: u64 = 250;
const TURNS_PER_MINUTE: u64 = 60_000 / TURN_MS;

fn resident_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}

#[test]
fn a_long_session_keeps_its_invariants_and_its_bounds() {
    let minutes: u64 =
        std::env::var("KEYGLASS_ENDURANCE_MINUTES").map_or(2, |minutes| minutes.parse().unwrap());
    let rate = if minutes > 2 { 2000 } else { 50 };
    let (mut app, mut random, mut remote) = (app(), Random::new(9), Vec::new());
    let (mut turn, mut minute) = (0, 0);
    while minute < minutes {
        turn += 1;
        app.update(turn * TURN_MS);
        let traffic = format!(
            ":traffic {} keys 5000 rate {rate} ttl 1s..90s",
            ["zipf", "scan", "loop"][random.below(3)]
        );
        match random.below(40) {
            0..4 => type_lines(&mut app, &random_lines(&mut random).join("\n")),
            4 => type_lines(&mut app, &traffic),
            5 => type_lines(
                &mut app,
                [":undo", ":back 9\n:branch", "CONFIG SET maxmemory 200kb"][random.below(3)],
            ),
            6 => (0..random.below(30)).for_each(|_| press(&mut app, KeyCode::PageUp)),
            // Clients come only in odd minutes, so that undo works in the even ones.
            7 if minute % 2 == 1 => {
                remote.push(app.workbench.connect_remote("127.0.0.1:1".to_owned()))
            }
            8 | 9 => {
                remote.pop().into_iter().for_each(|client| app.workbench.disconnect_remote(client))
            }
            _ => press(&mut app, KeyCode::Esc),
        }
        for &client in &remote {
            let key = format!("remote:{}", random.below(500));
            app.workbench.execute_remote(client, &[b"SET", key.as_bytes(), b"value", b"EX", b"30"]);
            app.workbench.take_remote_deliveries();
        }
        frame(&mut app, 80, 24);
        if turn % (TURNS_PER_MINUTE / 12) == 0 {
            assert_eq!(app.workbench.engine().keyspace().check(), Ok(()), "turn {turn}");
            assert!(
                app.workbench.working_films().map(|kept| kept.film.bytes()).sum::<usize>()
                    <= 64 << 20
            );
            assert!(app.workbench.log.until(u64::MAX).len() <= 11_000);
        }
        if app.workbench.elapsed_ms() as u64 / 60_000 > minute {
            minute += 1;
            println!(
                "minute {minute}: {} keys, {:?} MB resident",
                app.workbench.engine().keyspace().len(),
                resident_megabytes()
            );
        }
    }
}
