//! What `:save` writes after network clients have been.

use keyglass::engine::clients::Password;
use keyglass::engine::{ClientId, Listening, Preset, Standing};
use keyglass::script::{Opening, Script};
use keyglass::structures::random::Random;
use keyglass::workbench::{CaptureBudget, Setup, Side, Workbench};

use super::{on_screen, output, parse, played, replies, settle};
use crate::support::{run, screen, seeds, type_lines};

const PASSWORD: &str = "hunter2";
/// `K` is one of a few keys.
const COMMANDS: &[&str] = &[
    "SET K value",
    "SET K value PX 300",
    "GET K",
    "GET K",
    "INCR nK",
    "PTTL K",
    "DEL K",
    "HSET hK f v",
    "HGETALL hK",
    "RPUSH qK job",
    "BLPOP qK 0.4",
    "BLPOP qK 0",
    "WATCH K",
    "MULTI",
    "EXEC",
    "EXEC",
    "NOSUCH with words",
    "CLIENT NOSUCH x",
    "SUBSCRIBE cK",
    "PUBLISH cK \u{1}“hi”#",
    "HELLO 3",
    "SELECT 1",
    "SELECT 0",
    "RESET",
    "QUIT",
    "CLIENT ID",
    "CLIENT SETNAME web",
    "CLIENT GETNAME",
    "CLIENT REPLY SKIP",
    "TIME",
    "DBSIZE",
    "OBJECT IDLETIME K",
    "OBJECT FREQ K",
    "EVAL return(math.random(99)) 0",
    "SCRIPT LOAD return(1)",
    "AUTH hunter2",
    "AUTH guess",
    "EVALSHA 930269f31393d0be681588b6ab08dccee7d6bb67 0",
    "HELLO 3 AUTH default hunter2",
    "CLIENT INFO",
    "XADD sK MAXLEN 2 * f v",
    "XGROUP CREATE sK g $ MKSTREAM",
    "XREAD BLOCK 400 STREAMS sK $",
    "XREADGROUP GROUP g c BLOCK 400 STREAMS sK >",
    "XPENDING sK g - + 9",
    "CLIENT TRACKING ON",
    "CLIENT TRACKING ON BCAST PREFIX n",
];

/// A visualizer with clients that come, go and send at random.
struct Live {
    bench: Workbench,
    clients: Vec<ClientId>,
    random: Random,
}

impl Live {
    fn new(preset: Preset, seed: u64, password: Option<&str>) -> Self {
        let setup = Setup { real_clock: true, listening: true, films: false, ..Setup::TEXT };
        let mut bench = Workbench::new(Opening { preset, seed, ..Opening::default() }, setup);
        let password = password.map(|text| Password::new(text.as_bytes()));
        bench.engine_mut().listen(Listening { port: 6380, password });
        Self { bench, clients: Vec::new(), random: Random::new(seed) }
    }

    fn connect(&mut self) -> ClientId {
        let client = self.bench.connect_remote(format!("10.0.0.1:{}", self.random.below(60_000)));
        self.clients.push(client);
        client
    }

    fn send(&mut self, client: ClientId, line: &str) {
        self.bench.execute_remote(client, &Vec::from_iter(line.split(' ').map(str::as_bytes)));
    }

    /// Returns what the clients were told, as `run` would print it.
    fn churn(&mut self, turns: usize) -> Vec<String> {
        let mut told = Vec::new();
        for _ in 0..turns {
            self.take_turn();
            told.extend(replies(&mut self.bench));
            for (client, reply) in self.bench.take_remote_deliveries() {
                told.extend(
                    (reply != keyglass::engine::Reply::Silence).then(|| late(&self.bench, client)),
                );
            }
        }
        told
    }

    fn take_turn(&mut self) {
        let place = self.random.below(self.clients.len());
        let standing = self.clients.get(place).map(|&id| self.bench.engine().standing_of(id));
        match (self.random.below(20), standing) {
            (0 | 1, _) | (_, None) => _ = self.connect(),
            (2, _) | (_, Some(Standing::Dismissed)) => {
                self.bench.disconnect_remote(self.clients.remove(place))
            }
            (3, _) | (_, Some(Standing::Blocked)) => self.bench.pass(self.random.below(250) as u64),
            (4..12, Some(Standing::Stranger)) => self.send(self.clients[place], "AUTH hunter2"),
            _ => {
                let command = COMMANDS[self.random.below(COMMANDS.len())];
                let key = self.random.below(8).to_string();
                let words = command.split(' ').map(|word| match word.strip_suffix('K') {
                    Some(prefix) if prefix.len() < 2 => format!("{prefix}{key}"),
                    _ => word.to_owned(),
                });
                self.send(self.clients[place], &words.collect::<Vec<_>>().join(" "));
            }
        }
    }
}

fn late(bench: &Workbench, client: ClientId) -> String {
    match bench.engine().client_name(client) {
        Some(name) => format!("({})", String::from_utf8_lossy(name)),
        None => format!("(#{})", client.0),
    }
}

/// The replies of a replay. Of a late one, only whose it is.
fn replayed(saved: &str) -> (Workbench, Vec<String>) {
    let mut bench = played(&parse(saved));
    let whose = |reply: String| match reply.split_once(") ") {
        Some((lead, _)) if lead.starts_with("(#") || lead == "(web" => format!("{lead})"),
        _ => reply,
    };
    let told = replies(&mut bench).into_iter().map(whose).collect();
    (bench, told)
}

#[track_caller]
fn assert_same(live: &[String], again: &[String]) {
    // No client can tell which of several others heard a broadcast first.
    let is_late = |reply: &String| reply.starts_with("(#") || reply == "(web)";
    let [live, again] = [live, again].map(|told| {
        let mut told = told.to_vec();
        told.chunk_by_mut(|one, next| is_late(one) && is_late(next)).for_each(|run| run.sort());
        told
    });
    let parting = live.iter().zip(&again).position(|(live, again)| live != again);
    assert_eq!(parting.map(|at| (at, &live[at], &again[at])), None);
    assert_eq!(live.len(), again.len());
}

#[test]
fn a_capture_gives_the_same_replies_and_has_no_password() {
    for seed in seeds(8) {
        let password = (seed % 4 > 1).then_some(PASSWORD);
        let mut live = Live::new(Preset::ALL[seed as usize % 2], seed, password);
        let mut told = run(&mut live.bench, "SET typed 1");
        told.extend(live.churn(300));
        told.extend(run(&mut live.bench, ":view lru\nCONFIG SET maxmemory-policy allkeys-lfu"));
        told.extend(live.churn(900));
        let saved = live.bench.as_script().unwrap();
        assert!(!saved.contains(PASSWORD) && !saved.contains("guess"), "{saved}");
        let (again, told_again) = replayed(&saved);
        assert_same(&told, &told_again);
        assert!(again.engine().keyspace() == live.bench.engine().keyspace());
    }
}

#[test]
fn thousands_of_connections_keep_their_ids() {
    let mut live = Live::new(Preset::Textbook, 1, None);
    for number in 0..6000 {
        let client = live.connect();
        live.send(client, "CLIENT ID");
        if number % 2 == 1 {
            live.bench.disconnect_remote(client);
        }
    }
    let (again, told) = replayed(&live.bench.as_script().unwrap());
    assert_eq!((told, again.remote_clients()), (replies(&mut live.bench), 3000));
}

#[test]
fn a_capture_that_lost_its_beginning_goes_on_from_the_state_at_that_point() {
    for seed in seeds(12) {
        let mut live = Live::new(Preset::Textbook, seed, (seed % 2 == 1).then_some(PASSWORD));
        let policy = ["allkeys-lru", "allkeys-lfu", "volatile-lru"][seed as usize % 3];
        run(
            &mut live.bench,
            &format!("CONFIG SET maxmemory 60 maxmemory-policy {policy}\n:client ann"),
        );
        // Deleted entries are not rebuilt, so a stream's next listpack could begin elsewhere.
        run(&mut live.bench, "CONFIG SET stream-node-max-entries 1000");
        live.churn(700);
        live.bench.restart_capture();
        let mut told = live.churn(500);
        told.extend(run(&mut live.bench, "CLIENT ID\n:client main\nDBSIZE"));
        let saved = live.bench.as_script().unwrap();
        assert!(saved.contains("\n:state end\n") && !saved.contains(PASSWORD), "{saved}");
        let (again, told_again) = replayed(&saved);
        assert_same(&told, &told_again);
        assert_eq!(again.engine().keyspace().stats, live.bench.engine().keyspace().stats);
    }
}

#[test]
fn a_damaged_state_is_refused_and_never_panics() {
    let mut live = Live::new(Preset::Textbook, 3, None);
    live.churn(200);
    live.bench.restart_capture();
    live.churn(50);
    let saved = live.bench.as_script().unwrap();
    let odd = ["0", "1", "-1", "16", "9223372036854775807", "4294967295", "x", "", "end"];
    let mut refused = 0;
    for _ in 0..150 {
        let mut words: Vec<&str> = saved.split(' ').collect();
        let place = live.random.below(words.len());
        words[place] = odd[live.random.below(odd.len())];
        let Ok(script) = Script::parse("x", words.join(" ").as_bytes(), Opening::default()) else {
            continue;
        };
        let mut bench = Workbench::new(script.opening, Setup::TEXT);
        for line in &script.lines {
            refused += usize::from(bench.run(&line.line, &line.text).is_err());
            while bench.work() {}
        }
    }
    assert!(refused > 0);
}

/// A session is read often, and then pushed out under LRU by pages that are read once.
fn lost_session() -> String {
    let mut live = Live::new(Preset::Textbook, 1, None);
    run(&mut live.bench, "CONFIG SET maxmemory 100 maxmemory-policy allkeys-lru");
    let client = live.connect();
    ["SET session x", "GET session", "GET session"].iter().for_each(|line| live.send(client, line));
    (0..30).for_each(|page| live.send(client, &format!("SET page:{page} html")));
    live.send(client, "GET session");
    live.bench.as_script().unwrap()
}

#[test]
fn a_split_plays_the_capture_again_and_outlasts_its_config_set() {
    let mut app = on_screen(parse(&lost_session()));
    let has_session = |bench: &Workbench| {
        Side::BOTH.map(|side| {
            bench.world().side(side).engines().main().keyspace().peek(0, b"session").is_some()
        })
    };
    for (line, expected) in [
        (":split maxmemory-policy allkeys-lfu", [false, true]),
        (":split maxmemory 10kb", [false, true]),
        (":split off", [false, false]),
    ] {
        type_lines(&mut app, line);
        settle(&mut app);
        assert!(app.workbench.lesson_status().unwrap().is_over());
        assert_eq!(has_session(&app.workbench), expected, "{line}");
    }
    type_lines(&mut app, ":view replies\n:filter key session");
    assert_eq!(screen(&mut app, 120, 36).matches("GET session").count(), 3);
    let (out, ..) =
        output(&["run", "--split", "maxmemory-policy allkeys-lfu", "-"], &lost_session());
    assert!(out.contains("(nil)") && out.trim_end().ends_with("\"x\""), "{out}");
}

#[test]
fn a_piped_capture_keeps_its_own_time() {
    let mut live = Live::new(Preset::Redis, 5, Some(PASSWORD));
    live.churn(500);
    let saved = live.bench.as_script().unwrap();
    let ran = output(&["run", "-"], &saved);
    assert!(ran.2 && ran == output(&["repl"], &saved), "{ran:?}");
}

#[test]
fn past_its_budget_a_capture_is_saved_from_its_oldest_checkpoint() {
    let mut live = Live::new(Preset::Textbook, 1, None);
    live.bench.set_capture_budget(CaptureBudget { log_bytes: 2 << 20, ..Default::default() });
    let client = live.connect();
    live.send(client, "SELECT 2");
    while live.bench.capture().dropped() == 0 {
        (0..1000).for_each(|_| live.send(client, "INCR a-counter-with-a-rather-long-name"));
        live.bench.log.take();
    }
    live.send(client, "GET a-counter-with-a-rather-long-name");
    let saved = live.bench.as_script().unwrap();
    assert!(saved.contains("\n:state end\n") && !saved.contains(":connect"));
    assert_eq!(replayed(&saved).1.last(), replies(&mut live.bench).last());
}

#[test]
fn leaving_is_safe_only_once_the_whole_capture_is_saved() {
    let mut live = Live::new(Preset::Textbook, 1, None);
    assert_eq!(live.bench.own_work().is_capture_saved(), None);
    let client = live.connect();
    for _ in 0..2 {
        live.send(client, "GET a");
        assert_eq!(live.bench.own_work().is_capture_saved(), Some(false));
        assert!(live.bench.own_work().obstacle(0).is_some());
        live.bench.note_capture_saved();
        assert_eq!(live.bench.own_work().is_capture_saved(), Some(true));
    }
}

#[test]
fn a_capture_that_was_saved_earlier_gives_the_same_replies() {
    let (out, err, _) = output(&["run", "-"], include_str!("../../saved/capture-1.redis"));
    assert_eq!(out, include_str!("../../saved/capture-1.txt"), "{err}");
}
