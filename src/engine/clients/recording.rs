//! Writing a command, its reply and what it changed into the chronicle.

use super::chronicle::{Chronicle, Followed, Reader, shared_key};
use super::{Client, ClientId, Clients, KeyName, without_secrets};
use crate::engine::command::{self, Command, Flags};
use crate::engine::number::format_double;
use crate::engine::value::Value;
use crate::engine::{Engine, Reply};
use crate::trace::clients::{Act, Answer, Glimpse, Order, Shared, WatchDeed};
use crate::trace::{Label, Timestamp, Tracer};

/// Each is looked up again after every change. A panel has lanes for about this many.
const KEYS_FOLLOWED: usize = 5;
/// Of one command's keys.
const KEYS_PER_COMMAND: usize = 3;
/// A longer key would take too long to look up so often.
const LONGEST_FOLLOWED_KEY: usize = 256;
const READERS_KEPT: usize = 8;
/// More words, and longer ones, than a label has room for.
const LABEL_WORDS: usize = 24;
const LABEL_WORD_BYTES: usize = 64;

pub(super) fn command_label(args: &[impl AsRef<[u8]>]) -> Label {
    let words = args.iter().take(LABEL_WORDS).map(AsRef::as_ref);
    let starts: Vec<&[u8]> = words.map(|word| &word[..word.len().min(LABEL_WORD_BYTES)]).collect();
    Label::new(&without_secrets(&starts).join(&b' '))
}

/// The key or channel that a running command went to.
#[derive(Clone, Copy)]
pub(super) struct Target {
    shared: Shared,
    held: Glimpse,
    only_reads: bool,
    /// The command names nothing else, so its arrow can leave the name out.
    is_sole_second_word: bool,
}

impl Engine {
    /// For a run that films nothing. Keeping the record costs more than a simple command does.
    pub fn forgo_chronicle(&mut self) {
        self.clients.forgoes_chronicle = true;
    }

    /// As [`Self::execute`], and the command appears in the clients' lanes. Bulk work leaves the
    /// record alone, and is only counted there.
    pub fn execute_on_record(
        &mut self,
        client: ClientId,
        args: &[&[u8]],
        now: Timestamp,
        tracer: &Tracer,
    ) -> Reply {
        if self.clients.forgoes_chronicle {
            return self.execute(client, args, now, tracer);
        }
        let chronicle = self.clients.chronicle.get_or_insert_default();
        let unrecorded = self.commands_processed.saturating_sub(chronicle.commands_seen);
        if unrecorded > 0 {
            chronicle.add(None, Act::Unrecorded(unrecorded));
        }
        self.record_changes(None);
        if let Some(chronicle) = &mut self.clients.chronicle {
            chronicle.turn += 1;
            (chronicle.speaker, chronicle.has_step) = (Some(client), false);
            chronicle.first_speaker.get_or_insert(client);
        }
        let target = self.record_order(client, command::find(args), args, None);
        let was_queueing = self.in_transaction(client);
        let reply = self.execute(client, args, now, tracer);
        let has_run = !(was_queueing && self.in_transaction(client));
        self.record_outcome(client, target.filter(|_| has_run), &reply, tracer);
        if let Some(chronicle) = &mut self.clients.chronicle {
            (chronicle.speaker, chronicle.commands_seen) = (None, self.commands_processed);
            if chronicle.has_step {
                self.clients.refresh(tracer);
            }
        }
        reply
    }

    /// `place` is the command's place in the queue that EXEC is running.
    pub(super) fn record_order(
        &mut self,
        id: ClientId,
        command: Option<&Command>,
        args: &[&[u8]],
        place: Option<usize>,
    ) -> Option<Target> {
        self.clients.speaker()?;
        // The rest of an unknown command may be the password of a mistyped AUTH.
        let shown = if command.is_some() { args } else { &args[..args.len().min(1)] };
        let words = command_label(shown);
        let aim = command.filter(|command| command.accepts(args.len()));
        let aim = aim.and_then(|command| Some((command, self.aim(id, command, args)?)));
        let brief = match (aim, args) {
            // A script's keys come after its source, which would fill the label.
            (Some((command, _)), _) if command.flags.contains(Flags::RUNS_SCRIPT) => {
                Label::new(command.name.as_bytes())
            }
            (Some((_, target)), [verb, _, rest @ ..]) if target.is_sole_second_word => {
                command_label(
                    &[verb].into_iter().chain(rest.iter().take(LABEL_WORDS)).collect::<Vec<_>>(),
                )
            }
            _ => words,
        };
        let target = aim.map(|(_, target)| target);
        let order = Order { words, brief, target: target.map(|to| (to.shared, to.held)), place };
        self.clients.record(id, Act::Sent(order));
        target
    }

    /// The command's first key or channel. Its first few keys are followed from now on.
    fn aim(&mut self, id: ClientId, command: &Command, args: &[&[u8]]) -> Option<Target> {
        let only_reads = !command.flags.contains(Flags::WRITE);
        if command.flags.contains(Flags::PUBSUB) {
            let name = args.get(1).filter(|_| command.name_words() == 1)?;
            let (shared, held) = (Shared::Channel(Label::new(name)), Glimpse::Unknown);
            let is_sole_second_word = command.arity > 0 || args.len() == 2;
            return Some(Target { shared, held, only_reads, is_sole_second_word });
        }
        let (database, places) = (self.database_of(id), command.keys.among(args)?);
        let mut first = None;
        for key in places.iter().take(KEYS_PER_COMMAND).filter_map(|&place| args.get(place)) {
            let (shared, held) = self.follow(database, key);
            let is_sole_second_word = places == [1];
            first.get_or_insert(Target { shared, held, only_reads, is_sole_second_word });
        }
        first
    }

    fn follow(&mut self, database: usize, key: &[u8]) -> (Shared, Glimpse) {
        if key.len() > LONGEST_FOLLOWED_KEY {
            return (Shared::Key { database, key: Label::new(key) }, Glimpse::Unknown);
        }
        let name = (database, key.into());
        let (shared, holds) = self.glimpse(&name);
        if let Some(Chronicle { followed, .. }) = self.clients.chronicle.as_deref_mut() {
            let place = followed.iter().position(|known| known.name == name);
            let known = place.and_then(|place| followed.remove(place));
            followed.push_back(known.unwrap_or(Followed { name, holds, readers: Vec::new() }));
            followed.drain(..followed.len().saturating_sub(KEYS_FOLLOWED));
        }
        (shared, holds)
    }

    /// The key, in its colour if it exists, and what it holds.
    fn glimpse(&self, name: &KeyName) -> (Shared, Glimpse) {
        let Some(entry) = self.keyspace.peek(name.0, &name.1) else {
            return (shared_key(name), Glimpse::Absent);
        };
        let holds = match &*entry.value() {
            Value::String(string) => Glimpse::Text(Label::new(&string.bytes())),
            Value::Hash(hash) => Glimpse::Elements(hash.len()),
            Value::List(list) => Glimpse::Elements(list.len()),
            Value::Set(set) => Glimpse::Elements(set.len()),
            Value::SortedSet(set) => Glimpse::Elements(set.len()),
            Value::Stream(stream) => Glimpse::Elements(stream.len()),
        };
        (Shared::Key { database: name.0, key: entry.label() }, holds)
    }

    pub(super) fn record_outcome(
        &mut self,
        id: ClientId,
        target: Option<Target>,
        reply: &Reply,
        tracer: &Tracer,
    ) {
        if self.clients.speaker().is_none() {
            return;
        }
        self.record_changes(Some(id));
        self.clients.record_reply(id, target.map(|target| target.shared), reply);
        if let Some(lost) = target.and_then(|target| self.clients.track_reader(id, target, reply)) {
            self.clients.report(id, tracer, || lost);
        }
    }

    /// A tick may have expired a key.
    pub(super) fn record_tick(&mut self) {
        if let Some(chronicle) = &mut self.clients.chronicle {
            chronicle.turn += 1;
            self.record_changes(None);
        }
    }

    /// Looks at the followed keys again, and records how they differ.
    pub(super) fn record_changes(&mut self, writer: Option<ClientId>) {
        let version = self.keyspace.version();
        let stale = self.clients.chronicle.take_if(|chronicle| chronicle.version_seen != version);
        let Some(mut chronicle) = stale else { return };
        chronicle.version_seen = version;
        let party = |id: ClientId| self.clients.connected.get(id).map(Client::party);
        let mut followed = std::mem::take(&mut chronicle.followed);
        for known in &mut followed {
            let (key, holds) = self.glimpse(&known.name);
            if std::mem::replace(&mut known.holds, holds) == holds {
                continue;
            }
            chronicle.add(writer.and_then(party), Act::Changed { key, holds });
            for reader in known.readers.iter_mut().filter(|reader| Some(reader.client) != writer) {
                if !std::mem::replace(&mut reader.is_outdated, true) {
                    chronicle.add(party(reader.client), Act::Outdated { key });
                }
            }
        }
        chronicle.followed = followed;
        self.clients.chronicle = Some(chronicle);
    }
}

impl Clients {
    pub(super) fn record_reply(&mut self, id: ClientId, from: Option<Shared>, reply: &Reply) {
        if self.chronicle.is_some() && *reply != Reply::Silence {
            // HELLO's reply describes the server, and would fill a row of the lanes.
            let command = self.connected.get(id).and_then(|client| client.last_command);
            let is_greeting = command.is_some_and(|it| it.flags.contains(Flags::NO_AUTH))
                && matches!(reply, Reply::Map(_));
            let answer = if is_greeting { Answer::Accepted } else { answer(reply) };
            self.record(id, Act::Replied { from, answer });
        }
    }

    /// Notes what the client now knows of a key, and returns the update that it lost, if any. A
    /// write that replies only OK took no notice of the old value, where INCR or APPEND builds on it.
    fn track_reader(&mut self, id: ClientId, target: Target, reply: &Reply) -> Option<WatchDeed> {
        let mut followed = self.chronicle.as_mut()?.followed.iter_mut();
        let known = followed.rfind(|known| shared_key(&known.name) == target.shared)?;
        let has_read = target.only_reads && matches!(reply, Reply::Bulk(_));
        let has_written = !target.only_reads && known.holds != target.held;
        if !has_read && !has_written {
            return None;
        }
        let place = known.readers.iter().position(|reader| reader.client == id);
        let was_outdated = place.is_some_and(|place| known.readers.remove(place).is_outdated);
        let Glimpse::Text(unread) = target.held else { return None };
        if has_read && known.readers.len() < READERS_KEPT {
            known.readers.push(Reader { client: id, is_outdated: false });
        }
        let is_replaced = has_written && *reply == Reply::OK && known.holds != Glimpse::Absent;
        (was_outdated && is_replaced)
            .then(|| WatchDeed::Overwrote { key: known.name.1.label(), unread })
    }
}

fn answer(reply: &Reply) -> Answer {
    match reply {
        Reply::Several(_) => Answer::Accepted,
        Reply::Status(status) if matches!(&**status, "OK" | "QUEUED") => Answer::Accepted,
        Reply::Nil | Reply::NilArray => Answer::Nil,
        Reply::Bulk(text) | Reply::Text(text) => Answer::Text(text.label()),
        Reply::Error(_) => Answer::Error(Label::new(&spelled(reply))),
        _ => Answer::Words(Label::new(&spelled(reply))),
    }
}

/// The start of a reply, on one line.
fn spelled(reply: &Reply) -> Vec<u8> {
    let mut words = Vec::new();
    spell(reply, &mut words);
    words
}

fn spell(reply: &Reply, out: &mut Vec<u8>) {
    let mut add = |word: &[u8]| out.extend(word.iter().take(LABEL_WORD_BYTES));
    match reply {
        Reply::Status(status) => add(status.as_bytes()),
        Reply::Error(error) => add(error.0.split(' ').next().unwrap_or_default().as_bytes()),
        Reply::Integer(number) => add(number.to_string().as_bytes()),
        Reply::Double(number) => add(format_double(*number).as_ref()),
        Reply::Boolean(flag) => add(flag.to_string().as_bytes()),
        Reply::Bulk(text)
        | Reply::Text(text)
        | Reply::Verbatim(_, text)
        | Reply::BigNumber(text) => add(text),
        Reply::Nil | Reply::NilArray | Reply::Silence => add(b"nil"),
        Reply::Array(items) | Reply::Set(items) | Reply::Push(items) | Reply::Several(items) => {
            spell_list(&mut items.iter(), out)
        }
        Reply::Map(pairs) | Reply::Pairs(pairs) | Reply::Keyed(pairs) => {
            spell_list(&mut pairs.iter().flat_map(|(name, value)| [name, value]), out)
        }
    }
}

fn spell_list(items: &mut dyn Iterator<Item = &Reply>, out: &mut Vec<u8>) {
    out.push(b'[');
    for (index, item) in items.enumerate() {
        if out.len() > LABEL_WORD_BYTES {
            break;
        }
        out.extend(if index > 0 { &b", "[..] } else { b"" });
        spell(item, out);
    }
    out.push(b']');
}
