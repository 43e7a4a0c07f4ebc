//! INFO. A field is here only if keyglass really knows it, so there is no CPU time or RSS.

use std::fmt::Display;

use crate::engine::call::Call;
use crate::engine::clients::Client;
use crate::engine::command::{Class, Command, NO_KEY, NONE, Outcome, Price, command};
use crate::engine::keyspace::DATABASES;
use crate::engine::statistics::CommandCounts;
use crate::engine::{Engine, REDIS_VERSION, Reply, TICK_MS};
use crate::trace::clients::Topic;
use crate::words::msg;

/// `avg_ttl` is an estimate in Redis too. This many keys cost microseconds.
const TTL_SAMPLE: usize = 1000;

pub const TABLES: &[&[Command]] = &[&[command("INFO", "[section ...]", -1, NONE, info)
    .about(NO_KEY, Class::AllClients, || msg!("command-info"))
    .priced(Price::Report)]];

#[derive(Default)]
struct Report(String);

impl Report {
    fn field(&mut self, name: &str, value: impl Display) {
        self.0 += &format!("{name}:{value}\r\n");
    }

    fn bytes(&mut self, name: &str, bytes: impl TryInto<u64>) {
        let bytes = bytes.try_into().unwrap_or(u64::MAX);
        self.field(name, bytes);
        let human = match bytes.checked_ilog(1024).map_or(0, |power| power.min(5)) {
            0 => format!("{bytes}B"),
            power => {
                let unit = char::from(b"KMGTP"[power as usize - 1]);
                format!("{:.2}{unit}", bytes as f64 / 1024_f64.powi(power as i32))
            }
        };
        self.field(&format!("{name}_human"), human);
    }
}

/// It is long, so INFO leaves it out unless it is asked for.
const COMMAND_STATS: &str = "Commandstats";

type Section = fn(&Engine, &mut Report);

const SECTIONS: &[(&str, Section)] = &[
    ("Server", server),
    ("Clients", clients),
    ("Memory", memory),
    ("Persistence", persistence),
    ("Stats", stats),
    ("Replication", replication),
    (COMMAND_STATS, command_stats),
    ("Errorstats", error_stats),
    ("Cluster", |_, report| report.field("cluster_enabled", 0)),
    ("Keyspace", keyspace),
];

fn info(call: &mut Call) -> Outcome {
    call.engine.keyspace.drain_due(call.tracer);
    let asked = call.rest();
    let is_asked = |name: &str| asked.iter().any(|word| word.eq_ignore_ascii_case(name.as_bytes()));
    let all = is_asked("all") || is_asked("everything");
    let usual = asked.is_empty() || is_asked("default");
    let is_wanted = |name: &str| all || is_asked(name) || (usual && name != COMMAND_STATS);
    let sections = SECTIONS.iter().filter(|(name, _)| is_wanted(name)).map(|(name, fill)| {
        let mut report = Report(format!("# {name}\r\n"));
        fill(call.engine, &mut report);
        report.0
    });
    Ok(Reply::text(&sections.collect::<Vec<_>>().join("\r\n")))
}

fn server(engine: &Engine, report: &mut Report) {
    let uptime_seconds = engine.now().ms_since(engine.started) / 1000;
    report.field("redis_version", REDIS_VERSION);
    report.field("server_name", "keyglass");
    report.field("keyglass_version", env!("CARGO_PKG_VERSION"));
    report.field("redis_mode", "standalone");
    report.field("arch_bits", usize::BITS);
    report.field("tcp_port", engine.clients.listening.port);
    report.field("server_time_usec", i128::from(engine.now().0) * 1000);
    report.field("uptime_in_seconds", uptime_seconds);
    report.field("uptime_in_days", uptime_seconds / 86_400);
    report.field("hz", 1000 / TICK_MS);
    report.field("command_timing", engine.statistics.timing.name());
}

fn clients(engine: &Engine, report: &mut Report) {
    let clients = &engine.clients;
    let count = |test: fn(&&Client) -> bool| clients.connected.iter().filter(test).count();
    report.field("connected_clients", clients.connected.len());
    report.field("blocked_clients", clients.blocked_count());
    report.field("tracking_clients", count(|client| client.tracking.is_some()));
    report.field("pubsub_clients", count(|client| client.is_subscribed()));
    report.field("watching_clients", count(|c| !c.watches.is_empty() && c.dirt.is_none()));
    report.field("total_watched_keys", clients.watchers.names().len());
}

fn memory(engine: &Engine, report: &mut Report) {
    let memory = engine.keyspace.memory_window();
    report.bytes("used_memory", memory.used);
    report.field("used_memory_dataset", memory.key_bytes + memory.value_bytes);
    report.field("used_memory_overhead", memory.overhead.total());
    report.field("memory_accounting", memory.accounting.name());
    report.field("number_of_cached_scripts", engine.scripts.cached_count());
    report.bytes("maxmemory", memory.limit);
    report.field("maxmemory_policy", memory.policy_name);
    report.field("evicted_keys", memory.evicted);
}

fn persistence(engine: &Engine, report: &mut Report) {
    // Nothing is ever saved, so this counts from the start.
    report.field("rdb_changes_since_last_save", engine.keyspace.changes_made);
    for never in ["loading", "rdb_bgsave_in_progress", "aof_enabled", "aof_rewrite_in_progress"] {
        report.field(never, 0);
    }
}

fn stats(engine: &Engine, report: &mut Report) {
    let (stats, clients) = (engine.keyspace.stats, &engine.clients);
    let subscribed = |topic: Topic| clients.subscribers[topic as usize].names().len();
    report.field("total_connections_received", clients.connections_received);
    report.field("total_commands_processed", engine.commands_processed);
    report.field("expired_keys", stats.expired);
    report.field("evicted_keys", stats.evicted);
    report.field("keyspace_hits", stats.hits);
    report.field("keyspace_misses", stats.misses);
    report.field("pubsub_channels", subscribed(Topic::Channel));
    report.field("pubsub_patterns", subscribed(Topic::Pattern));
    report.field("pubsubshard_channels", subscribed(Topic::ShardChannel));
    let tracker = clients.tracker.as_deref();
    report.field("tracking_total_keys", tracker.map_or(0, |tracker| tracker.table.len()));
    report.field("tracking_total_items", tracker.map_or(0, |tracker| tracker.table.items()));
    report.field("tracking_total_prefixes", tracker.map_or(0, |it| it.prefixes.names().len()));
    report.field("total_error_replies", engine.statistics.error_replies);
}

fn command_stats(engine: &Engine, report: &mut Report) {
    let mut rows: Vec<_> = engine.statistics.commands().iter().collect();
    rows.sort_by_key(|counts| counts.command.name);
    for &CommandCounts { command, calls, nanos, rejected, failed } in rows {
        let (usec, per_call) = (nanos / 1000, nanos as f64 / 1000.0 / calls.max(1) as f64);
        let figures = format!(
            "calls={calls},usec={usec},usec_per_call={per_call:.2},rejected_calls={rejected},\
             failed_calls={failed}"
        );
        report.field(&format!("cmdstat_{}", command.wire_name()), figures);
    }
    // Clients skip a line that starts like a heading.
    if let Some(caveat) = engine.caveat_on_times() {
        report.0 += &format!("# {caveat}\r\n");
    }
}

fn error_stats(engine: &Engine, report: &mut Report) {
    for (code, count) in &engine.statistics.errors {
        // A script can put anything in a code, and these two would confuse INFO's readers.
        let name = format!("errorstat_{}", code.replace(['#', ':'], "_"));
        report.field(&name, format!("count={count}"));
    }
}

fn replication(_: &Engine, report: &mut Report) {
    report.field("role", "master");
    report.field("connected_slaves", 0);
}

fn keyspace(engine: &Engine, report: &mut Report) {
    for database in 0..DATABASES {
        let table = engine.keyspace.table(database);
        if table.is_empty() {
            continue;
        }
        let deadlines = table.spread(TTL_SAMPLE).filter_map(|id| table.entry(id).deadline());
        let ttls = deadlines.map(|deadline| i128::from(deadline.ms_since(engine.now())));
        let (sum, count) = ttls.filter(|&ms| ms > 0).fold((0, 0), |(s, n), ms| (s + ms, n + 1));
        let (keys, expires) = (table.len(), engine.keyspace.volatile_keys(database));
        let figures = format!("keys={keys},expires={expires},avg_ttl={}", sum / count.max(1));
        report.field(&format!("db{database}"), figures);
    }
}
