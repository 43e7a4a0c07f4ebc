//! A MONITOR log or a capture, as a cache sees it: reads, writes and deletions, each at its time.

use std::collections::{BTreeSet, HashMap};

use super::collections::Collections;
use super::requests::{Act, KeySequence, MAX_REQUESTS, Requests};
use crate::engine::command::{self, Flags};
use crate::engine::keyspace::DATABASES;
use crate::script::network::monitor::{self, is_one_of};
use crate::script::network::{Deed, Event, NetworkReader, Replay};
use crate::script::{Line, split_lines};
use crate::trace::Timestamp;
use crate::words::{Message, msg, ungrouped};

/// More than any title block, or the lines that were typed before a capture's first command.
const LINES_EXAMINED: usize = 100;
const DELETING: [&str; 3] = ["DEL", "UNLINK", "GETDEL"];
/// These remove their first key.
const MOVING: [&str; 3] = ["RENAME", "RENAMENX", "MOVE"];
/// Their flags say only that they write.
const ALSO_READING: [&str; 3] = ["GETEX", "GETDEL", "GETSET"];

/// Whether a file that starts like this is a log or a capture.
pub fn is_log(start: &[u8]) -> bool {
    let mut reader = NetworkReader::default();
    let is_logged = |line: &[u8]| reader.read(line).is_some_and(|read| read != Ok(Line::Nothing));
    split_lines(start)
        .filter(|line| !line.trim_ascii().is_empty())
        .take(LINES_EXAMINED)
        .any(is_logged)
}

#[derive(Default)]
pub struct LogTrace {
    reader: NetworkReader,
    lines: usize,
    is_capture: bool,
    /// Lines of a log that are not MONITOR's.
    pub strangers: usize,
    /// Each key has its database as one more byte at the end.
    keys: KeySequence,
    acts: Vec<Act>,
    arrivals_ms: Vec<i64>,
    /// By key: the last TTL that the log gave it.
    ttls_ms: Vec<Option<i64>>,
    /// For each database, the keys that a flush would delete.
    in_use: [BTreeSet<u32>; DATABASES],
    /// By key: where it was read, if nothing has been done to it since.
    just_read: HashMap<u32, usize>,
    collections: Collections,
    /// A capture's clients, unless they are in database 0.
    databases: HashMap<u64, usize>,
    /// A capture's times count from here.
    start_ms: i64,
}

impl LogTrace {
    pub fn add_line(&mut self, line: &[u8]) -> Result<(), Message> {
        self.lines += 1;
        let number = ungrouped(self.lines);
        let added = match self.reader.read(line) {
            Some(read) => read.and_then(|line| self.add_events(&line)),
            None => {
                self.note_other_line(Line::trim(line));
                Ok(())
            }
        };
        added.map_err(|why| msg!("trace-at-line", line = number, why = why))
    }

    fn note_other_line(&mut self, line: &[u8]) {
        match (line, Line::parse(line)) {
            (_, Ok(Line::Directive(crate::script::Directive::Start(at)))) => self.start_ms = at.0,
            ([] | b"OK" | b"+OK" | [b'#' | b':', ..], _) => {}
            _ => self.strangers += usize::from(!self.is_capture),
        }
    }

    fn add_events(&mut self, line: &Line) -> Result<(), Message> {
        let Some(replay) = Replay::of(line) else { return Ok(()) };
        self.is_capture |= matches!(replay, Replay::Server { .. });
        replay.events().iter().for_each(|event| self.add_event(event));
        match self.acts.len() {
            ..=MAX_REQUESTS => Ok(()),
            _ => Err(msg!("keys-too-many-rows", most = MAX_REQUESTS)),
        }
    }

    fn add_event(&mut self, event: &Event) {
        let words: Vec<&[u8]> = event.words().collect();
        match (event.deed, &words[..]) {
            (Deed::Logged { .. }, [_, name, ..]) if monitor::is_script_command(name) => {}
            (Deed::Logged { database }, [sender, command @ ..]) => {
                self.add_command(sender, database, command, event.at_ms)
            }
            (Deed::Send { client }, command) => {
                self.follow_select(client, command);
                let database = self.databases.get(&client).copied().unwrap_or(0);
                self.add_command(
                    &client.to_be_bytes(),
                    database,
                    command,
                    self.start_ms + event.at_ms,
                );
            }
            (Deed::State, [b"run", client, command @ ..]) => {
                number(client).into_iter().for_each(|id| self.follow_select(id as u64, command))
            }
            (Deed::Disconnect { client }, _) => _ = self.databases.remove(&client),
            _ => {}
        }
    }

    fn follow_select(&mut self, client: u64, command: &[&[u8]]) {
        match command {
            [name, index] if is_one_of(name, &["SELECT"]) => {
                let index = number(index).and_then(|index| usize::try_from(index).ok());
                self.databases.extend(index.filter(|&it| it < DATABASES).map(|it| (client, it)));
            }
            [name] if is_one_of(name, &["RESET"]) => _ = self.databases.remove(&client),
            _ => {}
        }
    }

    fn add_command(&mut self, sender: &[u8], database: usize, words: &[&[u8]], at_ms: i64) {
        let Some(command) = command::find(words) else { return };
        let places = command.keys.among(words).unwrap_or_default();
        self.collections.follow((sender, database, Timestamp(at_ms)), command, words, &places);
        match command.name {
            "FLUSHDB" => return self.flush(database, at_ms),
            "FLUSHALL" => return (0..DATABASES).for_each(|each| self.flush(each, at_ms)),
            _ => {}
        }
        let reads = command.flags.contains(Flags::READ) || ALSO_READING.contains(&command.name);
        let writes = command.flags.intersects(Flags::WRITE | Flags::RUNS_SCRIPT);
        let ttl_ms = ttl_given(command.name, words, at_ms);
        for place in places.into_iter().filter(|_| reads || writes) {
            let key = self.keys.number_of(&[words[place], &[database as u8]].concat());
            self.ttls_ms.resize(self.keys.distinct(), None);
            self.in_use[database].insert(key);
            if reads {
                self.push(key, Act::Read, at_ms);
            }
            let is_gone = DELETING.contains(&command.name)
                || (MOVING.contains(&command.name) && place == 1)
                || ttl_ms.is_some_and(|ms| ms <= 0)
                || self.collections.is_left_empty(command, database, words[place]);
            if is_gone {
                self.push(key, Act::Delete, at_ms);
            } else if writes {
                self.write(key, ttl_ms, at_ms);
            }
        }
    }

    /// A write after a read is most often the refill of a miss. Each policy refills its own
    /// misses, so that write counts only for the TTL that it renews.
    fn write(&mut self, key: u32, ttl_ms: Option<i64>, at_ms: i64) {
        const REFILL_MS: i64 = 1000;
        let own_ttl_ms = &mut self.ttls_ms[key as usize];
        *own_ttl_ms = ttl_ms.or(*own_ttl_ms);
        match self.just_read.remove(&key).filter(|&read| at_ms - self.arrivals_ms[read] < REFILL_MS)
        {
            Some(read) if ttl_ms.is_some() => self.acts[read] = Act::ReadAndRenew,
            Some(_) => {}
            None => self.push(key, Act::Write, at_ms),
        }
    }

    fn flush(&mut self, database: usize, at_ms: i64) {
        let keys = std::mem::take(&mut self.in_use[database]);
        keys.into_iter().for_each(|key| self.push(key, Act::Delete, at_ms));
    }

    fn push(&mut self, key: u32, act: Act, at_ms: i64) {
        match act {
            Act::Read => self.just_read.insert(key, self.acts.len()),
            _ => self.just_read.remove(&key),
        };
        self.keys.push_number(key);
        self.acts.push(act);
        self.arrivals_ms.push(at_ms.max(self.arrivals_ms.last().copied().unwrap_or(0)));
    }

    pub fn into_requests(mut self) -> Result<Requests, Message> {
        if !self.acts.iter().any(|act| act.is_request()) {
            return Err(msg!("trace-no-reads"));
        }
        let first_ms = self.arrivals_ms[0];
        self.arrivals_ms.iter_mut().for_each(|at_ms| *at_ms -= first_ms);
        Ok(Requests::logged(self.keys, self.acts, self.arrivals_ms, self.ttls_ms))
    }

    /// Each key once, whatever its database.
    pub fn into_names(self) -> KeySequence {
        let mut names = KeySequence::default();
        self.keys.into_names().iter().for_each(|key| names.push(&key[..key.len() - 1]));
        names
    }
}

fn number(word: &[u8]) -> Option<i64> {
    std::str::from_utf8(word).ok()?.parse().ok()
}

/// The TTL that a command gives its key, if it is sent at `now_ms`.
fn ttl_given(name: &str, words: &[&[u8]], now_ms: i64) -> Option<i64> {
    /// Far beyond any log, and far from overflowing a clock.
    const LONGEST_MS: i64 = 1 << 50;
    const OPTIONS: [&str; 4] = ["EX", "PX", "EXAT", "PXAT"];
    let (unit, amount) = match name {
        "SETEX" | "PSETEX" | "EXPIRE" | "PEXPIRE" | "EXPIREAT" | "PEXPIREAT" => {
            (name, words.get(2)?)
        }
        "SET" | "GETEX" => {
            words.get(2 + usize::from(name == "SET")..)?.windows(2).find_map(|pair| {
                Some((OPTIONS.into_iter().find(|option| is_one_of(pair[0], &[option]))?, &pair[1]))
            })?
        }
        _ => return None,
    };
    let ms = number(amount)?.saturating_mul(if unit.starts_with('P') { 1 } else { 1000 });
    Some(ms.saturating_sub(if unit.ends_with("AT") { now_ms } else { 0 }).min(LONGEST_MS))
}
