//! A long mixed session. `KEYGLASS_ENDURANCE_MINUTES=120` makes it a whole lecture.

use keyglass::structures::random::Random;
use keyglass::ui::App;
use keyglass::ui::event::KeyCode;
use keyglass::workbench::CaptureBudget;

use crate::scripts::random_lines;
use crate::support::{app, frame, press, type_lines};

const TURN_MS: u64 = 250;
const TURNS_PER_MINUTE: u64 = 60_000 / TURN_MS;

fn resident_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}

/// Small enough to fill within the session, so that memory can be seen to level off.
const BUDGET: CaptureBudget = CaptureBudget {
    log_bytes: 2 << 20,
    long_bytes: 8 << 20,
    checkpoint_bytes: 8 << 20,
    all_checkpoints_bytes: 24 << 20,
};

fn remote_command(random: &mut Random) -> String {
    let key = format!("remote:{}", random.below(500));
    match random.below(10) {
        0..5 => format!("GET {key}"),
        5..9 => format!("SET {key} {} EX 30", "v".repeat(1 + random.below(600))),
        _ => format!("EVAL return(redis.call('strlen',KEYS[1])) 1 {key}"),
    }
}

/// Opens one of the latest network commands, whose replay must give the replies that were kept.
fn open_recent(app: &mut App, random: &mut Random) -> bool {
    let capture = app.workbench.capture();
    let recent = capture.commands(capture.latest_number().saturating_sub(500)..u64::MAX);
    let recent = Vec::from_iter(recent.filter(|sent| sent.name.is_empty()).map(|sent| sent.number));
    let Some(&number) = recent.get(random.below(recent.len().max(1))) else { return false };
    assert_eq!(app.workbench.go_to_command(number).map_err(|why| why.to_string()), Ok(()));
    true
}

#[test]
fn a_long_session_keeps_its_invariants_and_its_bounds() {
    let minutes: u64 =
        std::env::var("KEYGLASS_ENDURANCE_MINUTES").map_or(2, |minutes| minutes.parse().unwrap());
    let rate = if minutes > 2 { 2000 } else { 50 };
    let (mut app, mut random, mut remote) = (app(), Random::new(9), Vec::new());
    app.workbench.set_capture_budget(BUDGET);
    let (mut turn, mut minute, mut opened) = (0, 0, 0);
    while minute < minutes {
        turn += 1;
        app.update(turn * TURN_MS);
        assert!(app.workbench.log.len() <= 10_000);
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
            10 => opened += usize::from(open_recent(&mut app, &mut random)),
            11 => type_lines(&mut app, [":filter remote:1*", ":filter off"][random.below(2)]),
            _ => press(&mut app, KeyCode::Esc),
        }
        for &client in remote.iter().cycle().take(rate / 8) {
            let command = remote_command(&mut random);
            app.workbench
                .execute_remote(client, &Vec::from_iter(command.split(' ').map(str::as_bytes)));
            app.workbench.take_remote_deliveries();
        }
        frame(&mut app, 80, 24);
        if turn % (TURNS_PER_MINUTE / 12) == 0 {
            assert_eq!(app.workbench.engine().keyspace().check(), Ok(()), "turn {turn}");
            assert!(
                app.workbench.working_films().map(|kept| kept.film.bytes()).sum::<usize>()
                    <= 64 << 20
            );
            let most = BUDGET.log_bytes + BUDGET.long_bytes + BUDGET.all_checkpoints_bytes;
            assert!(app.workbench.capture().bytes() <= most + (2 << 20));
        }
        if app.workbench.elapsed_ms() as u64 / 60_000 > minute {
            minute += 1;
            println!(
                "minute {minute}: {} keys, {} commands dropped, {:?} MB resident",
                app.workbench.engine().keyspace().len(),
                app.workbench.capture().dropped(),
                resident_megabytes()
            );
        }
    }
    assert!(opened > 0);
}
