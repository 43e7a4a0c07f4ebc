//! Behaviour that takes several clients, or the clock, to show.

mod history;
mod unread;

use proptest::prelude::*;

use super::*;
use crate::engine::command::{Command, NONE, command};
use crate::engine::value::StringValue;
use crate::engine::{Preset, Viewpoint};
use crate::testing::seeded;
use crate::trace::clients::Cause;
use crate::trace::{Slot, Tracer};

const QUEUED: Reply = Reply::status("QUEUED");

#[derive(Clone)]
struct Stage(Engine);

impl Stage {
    fn new<const N: usize>(preset: Preset) -> (Self, [ClientId; N]) {
        let mut engine = Engine::new(preset, 1, Timestamp(1_000_000));
        let clients = std::array::from_fn(|_| engine.connect(None, Origin::Local));
        (Self(engine), clients)
    }

    /// Runs commands that are separated by `; `, and gives the last reply.
    fn run(&mut self, client: ClientId, lines: &str) -> Reply {
        lines
            .split("; ")
            .map(|line| self.traced(client, line, &Tracer::off()))
            .fold(Reply::Nil, |_, last| last)
    }

    fn traced(&mut self, client: ClientId, line: &str, tracer: &Tracer) -> Reply {
        let args: Vec<&[u8]> = line.split(' ').map(str::as_bytes).collect();
        self.0.execute_on_record(client, &args, self.0.now(), tracer)
    }

    fn error(&mut self, client: ClientId, lines: &str) -> String {
        match self.run(client, lines) {
            Reply::Error(error) => error.to_string(),
            other => panic!("{lines} gave {other:?}"),
        }
    }

    fn wait(&mut self, ms: i64) {
        self.0.advance(self.0.now().plus_ms(ms), &Tracer::off());
    }

    fn cause_for(&self, client: ClientId) -> Option<Cause> {
        self.0.dirt_on(client).map(|dirt| dirt.cause)
    }
}

#[test]
fn ids_only_rise_and_always_find_their_client() {
    let (mut stage, [keeper]) = Stage::new(Preset::Textbook);
    let mut open = vec![keeper];
    for round in 0..500 {
        let id = stage.0.connect(None, Origin::Local);
        assert!(open.iter().all(|&other| other < id));
        open.push(id);
        if round % 5 != 0 {
            let gone = open.remove(1 + round % (open.len() - 1));
            stage.0.disconnect(gone);
            assert!(!stage.0.is_connected(gone));
        }
    }
    assert!(open.iter().all(|&id| stage.0.is_connected(id)));
}

#[test]
fn a_watched_key_that_expires_fails_exec_even_before_it_is_deleted() {
    for expiry in ["heap", "sampling", "passive"] {
        let (mut stage, [a]) = Stage::new(Preset::Redis);
        stage.run(a, &format!("CONFIG SET expiry {expiry}; SET k v PX 50; WATCH k; MULTI"));
        stage.wait(200);
        assert_eq!(stage.cause_for(a), Some(Cause::Expired));
        assert_eq!(stage.run(a, "EXEC"), Reply::NilArray);
    }
}

#[test]
fn a_key_that_was_dead_when_watched_may_be_deleted() {
    let (mut stage, [a, b]) = Stage::new(Preset::Redis);
    stage.run(a, "CONFIG SET expiry passive; SET k v PX 50");
    stage.wait(200);
    stage.run(a, "WATCH k");
    stage.run(b, "GET k");
    assert_eq!(stage.cause_for(a), None);
    stage.run(b, "SET k v");
    assert!(matches!(stage.cause_for(a), Some(Cause::WrittenBy(_))));
}

#[test]
fn a_watched_key_that_is_evicted_fails_exec() {
    let (mut stage, [a, b]) = Stage::new(Preset::Textbook);
    stage.run(a, "CONFIG SET maxmemory 4; SET k v; WATCH k; MULTI");
    stage.run(b, "SET x yyy");
    assert_eq!(stage.cause_for(a), Some(Cause::Evicted));
    assert_eq!(stage.run(a, "EXEC"), Reply::NilArray);
}

#[test]
fn memory_is_checked_when_queueing_and_again_at_exec() {
    let (mut stage, [a, b]) = Stage::new(Preset::Redis);
    assert_eq!(stage.run(a, "SET k v; MULTI; SET x y"), QUEUED);
    stage.run(b, "CONFIG SET maxmemory 1");
    assert!(stage.error(a, "EXEC").starts_with("EXECABORT Transaction discarded because of: OOM"));
    assert!(stage.error(a, "MULTI; SET x y").starts_with("OOM"));
    assert!(stage.error(a, "EXEC").ends_with("previous errors."));
    assert_eq!(stage.run(a, "MULTI; DEL k; EXEC"), Reply::Array(vec![Reply::Integer(1)]));
}

#[test]
fn an_overfull_queue_dooms_its_transaction() {
    let (mut stage, [a]) = Stage::new(Preset::Redis);
    assert_eq!(stage.run(a, "MULTI; PING"), QUEUED);
    let client = stage.0.clients.connected.get_mut(a).unwrap();
    let queue = &mut client.transaction.as_mut().unwrap().queue;
    queue.resize(MAX_QUEUED_COMMANDS, queue[0].clone());
    assert!(stage.error(a, "PING").contains("at most 1000000 commands"));
    assert!(stage.error(a, "EXEC").starts_with("EXECABORT"));
}

#[test]
fn waiters_are_served_in_order_and_only_after_a_transaction() {
    let (mut stage, [a, b, gone, c, pusher]) = Stage::new(Preset::Textbook);
    for waiter in [b, gone, a, c] {
        assert_eq!(stage.run(waiter, "BLPOP other q q 0"), Reply::Silence);
    }
    stage.0.disconnect(gone);
    let replies = stage.run(pusher, "MULTI; RPUSH q 1 2; LLEN q; EXEC");
    assert_eq!(replies, Reply::Array(vec![Reply::Integer(2); 2]));
    let served = [(b, Reply::bulks(["q", "1"])), (a, Reply::bulks(["q", "2"]))];
    assert_eq!(stage.0.take_deliveries(), served);
    assert!(stage.0.is_blocked(c) && !stage.0.is_blocked(a));
}

#[test]
fn a_served_waiter_can_wake_the_next_and_so_can_swapdb() {
    let (mut stage, [mover, popper, pusher]) = Stage::new(Preset::Textbook);
    stage.run(mover, "BLMOVE from to LEFT LEFT 0");
    stage.run(popper, "BLPOP to 0");
    stage.run(pusher, "SET from text; SELECT 1; RPUSH from job");
    assert_eq!(stage.0.take_deliveries(), []);
    stage.run(pusher, "SWAPDB 0 1");
    let served = [(mover, Reply::bulk("job")), (popper, Reply::bulks(["to", "job"]))];
    assert_eq!(stage.0.take_deliveries(), served);
}

#[test]
fn a_wait_ends_on_the_tick_after_its_timeout() {
    let (mut stage, [a]) = Stage::new(Preset::Textbook);
    stage.run(a, "BLPOP q 0.25");
    assert!(stage.error(a, "PING").contains("blocked"));
    stage.wait(299);
    assert!(stage.0.is_blocked(a));
    stage.wait(1);
    assert_eq!(stage.0.take_deliveries(), [(a, Reply::NilArray)]);
    assert_eq!(stage.0.next_deadline(), None);
}

#[test]
fn nothing_blocks_inside_another_command() {
    static WAITS: Command = command("WAITS", "", 1, NONE, |call| {
        Ok(call.block::<StringValue>(&[b"k"], None, Reply::Nil))
    });
    let (mut stage, [a]) = Stage::new(Preset::Textbook);
    assert_eq!(stage.0.invoke_nested(a, &WAITS, &[b"WAITS"], &Tracer::off()), Reply::Nil);
    assert_eq!(stage.run(a, "MULTI; BLPOP q 0; EXEC"), Reply::Array(vec![Reply::NilArray]));
}

#[test]
fn expiry_is_published_with_nobody_typing() {
    let (mut stage, [a, b]) = Stage::new(Preset::Textbook);
    stage.run(b, "SUBSCRIBE __keyevent@0__:expired");
    stage.run(a, "CONFIG SET notify-keyspace-events Ex; SET k v PX 50");
    stage.wait(100);
    let message = ["message", "__keyevent@0__:expired", "k"].map(Reply::bulk);
    assert_eq!(stage.0.take_deliveries(), [(b, Reply::Push(message.into()))]);
}

#[test]
fn a_monitor_sees_scripts_calls_and_no_passwords() {
    let (mut stage, [a, monitor]) = Stage::new(Preset::Textbook);
    stage.run(monitor, "MONITOR");
    stage.run(a, "AUTH hunter2; CONFIG GET hz; EVAL redis.call('echo','é') 0");
    let lines = [
        r#"1000.000000 [0 local:0] "AUTH" "(redacted)""#,
        r#"1000.000000 [0 local:0] "EVAL" "redis.call('echo','\xc3\xa9')" "0""#,
        r#"1000.000000 [0 lua] "echo" "\xc3\xa9""#,
    ];
    assert_eq!(stage.0.take_deliveries(), lines.map(|line| (monitor, Reply::status(line))));
}

#[test]
fn only_network_clients_need_the_password_or_can_be_killed() {
    let (mut stage, [local]) = Stage::new(Preset::Textbook);
    stage.0.listen(Listening { port: 0, password: Some(Password::new(b"pw")) });
    let remote = stage.0.connect(None, Origin::Network { address: "a:1".into() });
    assert_eq!(stage.run(local, "RESET; GET k"), Reply::Nil);
    for refused in
        ["GET k", "AUTH p; GET k", "AUTH pwpw; GET k", "HELLO 3", "AUTH pw; RESET; GET k"]
    {
        assert!(stage.error(remote, refused).starts_with("NOAUTH"), "{refused}");
    }
    assert_eq!(
        stage.run(remote, "HELLO 3 AUTH default pw; CLIENT KILL TYPE normal"),
        Reply::Integer(0)
    );
    assert_eq!(stage.run(local, "CLIENT KILL TYPE normal"), Reply::Integer(1));
    assert_eq!(stage.0.standing_of(remote), Standing::Dismissed);
    assert!(!format!("{:?}", stage.0).contains("\"pw\""));
}

#[test]
fn passwords_are_redacted_even_from_mistyped_commands() {
    for (typed, shown) in [
        ("auth pw", "auth ?"),
        ("AUTH user two words", "AUTH ? ? ?"),
        ("HELLO 3 AUTH user pw SETNAME me", "HELLO 3 AUTH ? ? SETNAME me"),
        ("HELLO 3 SETNAME me auth pw", "HELLO 3 SETNAME me auth ?"),
        ("HELLO AUTH user two words", "HELLO AUTH ? ? ?"),
        ("CONFIG SET maxmemory 1 RequirePass two words", "CONFIG SET maxmemory 1 RequirePass ? ?"),
        ("CONFIG requirepass pw", "CONFIG requirepass ?"),
        ("ACL SETUSER me on >pw", "ACL SETUSER ? ? ?"),
        ("SET auth token", "SET auth token"),
    ] {
        let words = without_secrets(&typed.split(' ').collect::<Vec<_>>()).join(&b' ');
        assert_eq!(String::from_utf8(words).unwrap().replace(REDACTED, "?"), shown);
    }
}

const LINES: &[&str] = &[
    "MULTI",
    "EXEC",
    "EXEC",
    "DISCARD",
    "WATCH a b",
    "UNWATCH",
    "SET a 1 PX 150",
    "DEL a",
    "GET a",
    "SET a 2",
    "NONSENSE",
    "BLPOP b q 0.2",
    "BLMOVE q b LEFT LEFT 0",
    "RPUSH q 1 2",
    "SUBSCRIBE c",
    "PSUBSCRIBE *",
    "UNSUBSCRIBE",
    "PUBLISH c m",
    "HELLO 3",
    "RESET",
    "SELECT 1",
    "SWAPDB 0 1",
    "FLUSHDB",
    "CLIENT SETNAME me",
    "CLIENT UNBLOCK 1",
    "MONITOR",
    "CONFIG SET notify-keyspace-events KEA",
];

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn films_are_true_and_leaving_leaves_nothing_behind(
        turns in prop::collection::vec((0..3_usize, prop::sample::select(LINES), 0..60_i64), 0..80),
    ) {
        let (mut watched, clients) = Stage::new::<3>(Preset::Textbook);
        let mut unwatched = watched.clone();
        for (client, line, pause) in turns {
            let tracer = Tracer::filming();
            let reply = watched.traced(clients[client], line, &tracer);
            prop_assert_eq!(reply, unwatched.run(clients[client], line));
            let (trace, scene) = (tracer.finish(), watched.0.scene(&Viewpoint::default()));
            if let Some(last) = trace.windows().rfind(|window| window.slot() == Slot::Clients) {
                prop_assert_eq!(Some(&**last), scene.window(Slot::Clients), "{}", line);
            }
            let (tracer, until) = (Tracer::filming(), watched.0.now().plus_ms(pause));
            watched.0.advance(until, &tracer);
            unwatched.wait(pause);
            let (trace, scene) = (tracer.finish(), watched.0.scene(&Viewpoint::default()));
            if let Some(last) = trace.windows().rfind(|window| window.slot() == Slot::Clients) {
                prop_assert_eq!(Some(&**last), scene.window(Slot::Clients), "a tick after {}", line);
            }
        }
        prop_assert!(watched.0 == unwatched.0);
        clients.into_iter().for_each(|client| watched.0.disconnect(client));
        let Clients { watchers, subscribers, patterns, waiters, timeouts, monitors, .. } = &watched.0.clients;
        prop_assert!(watchers.is_empty() && waiters.is_empty() && subscribers.iter().all(Roster::is_empty));
        prop_assert!(patterns.is_empty() && timeouts.is_empty() && monitors.is_empty());
    }
}
