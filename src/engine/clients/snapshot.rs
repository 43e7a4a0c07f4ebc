//! What a snapshot says of the clients: who is connected, and what each is in the middle of.

use super::directory::Directory;
use super::tracking::{Tracking, TrackingMode};
use super::transactions::Stage;
use super::{Client, ClientId, Origin, Replies};
use crate::engine::snapshot::{Emit, digits, emit_numbers, parsed, past};
use crate::engine::{Engine, command};
use crate::structures::bytes::Bytes;
use crate::trace::clients::{Cause, Dirt};
use crate::trace::{Label, Timestamp, Tracer};

/// In the order of `Topic::ALL`.
const SUBSCRIBING: [&[u8]; 3] = [b"SUBSCRIBE", b"PSUBSCRIBE", b"SSUBSCRIBE"];
const REPLIES: [(&[u8], Replies); 4] = [
    (b"on", Replies::On),
    (b"off", Replies::Off),
    (b"skip-two", Replies::SkipThisAndNext),
    (b"skip-one", Replies::SkipThis),
];

const TRACKING: [(&[u8], TrackingMode); 4] = [
    (b"reads", TrackingMode::EveryRead),
    (b"optin", TrackingMode::OptIn),
    (b"optout", TrackingMode::OptOut),
    (b"bcast", TrackingMode::Broadcast),
];

fn name_in<T: PartialEq>(table: &[(&'static [u8], T)], value: &T) -> &'static [u8] {
    table.iter().find(|(_, known)| known == value).map_or(b"", |(name, _)| name)
}

fn named_in<T: Copy>(table: &[(&[u8], T)], name: &[u8]) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
}

fn is_described(client: &Client, locals: &[ClientId]) -> bool {
    !client.is_local() || locals.contains(&client.id)
}

/// Emits the facts of one client.
struct Describer<'a> {
    client: &'a Client,
    emit: Emit<'a>,
}

impl Describer<'_> {
    fn fact(&mut self, name: &[u8], words: &[&[u8]]) {
        (self.emit)(&[&[name, &digits(self.client.id.0)], words].concat());
    }

    fn run(&mut self, command: &[&[u8]]) {
        self.fact(b"run", command);
    }

    fn introduce(&mut self) {
        let client = self.client;
        let (address, name) = (client.address().as_bytes(), client.name.as_deref());
        let (protocol, since) = (digits(client.protocol), digits(client.connected_at.0));
        let (library, version) = (&*client.library_name, &*client.library_version);
        self.fact(b"client", &[address, name.unwrap_or(b""), library, version, &protocol, &since]);
        for (database, key) in client.watches.keys() {
            self.run(&[b"SELECT", &digits(database)]);
            self.run(&[b"WATCH", key]);
        }
        if let Some(dirt) = client.dirt {
            self.fact(b"dirty", &[dirt.key.parts().0]);
        }
        if client.database > 0 || !client.watches.is_empty() {
            self.run(&[b"SELECT", &digits(client.database)]);
        }
    }

    fn resume_waiting_or_queueing(&mut self) {
        if let Some(transaction) = &self.client.transaction {
            self.run(&[b"MULTI"]);
            transaction.queue.iter().for_each(|request| self.run(&request.args()));
            if transaction.stage == Stage::Doomed {
                self.fact(b"doomed", &[]);
            }
        }
        if let Some(wait) = &self.client.wait {
            self.run(&wait.request.args());
            wait.deadline.iter().for_each(|deadline| self.fact(b"until", &[&digits(deadline.0)]));
        }
    }

    /// These would have got in the way of the commands above.
    fn finish(&mut self) {
        let client = self.client;
        if client.monitoring {
            self.fact(b"monitoring", &[]);
        }
        if !client.authenticated {
            self.fact(b"stranger", &[]);
        }
        if let Some(tracking) = &client.tracking {
            let flags = [tracking.no_loop, tracking.is_redirect_broken, tracking.has_opted];
            let [no_loop, is_broken, has_opted] = flags.map(digits);
            let (mode, redirect) =
                (name_in(&TRACKING, &tracking.mode), digits(client.redirection()));
            let start = [mode, &redirect, &no_loop, &is_broken, &has_opted].into_iter();
            self.fact(
                b"tracking",
                &Vec::from_iter(start.chain(tracking.prefixes.iter().map(Bytes::as_ref))),
            );
        }
        let (replies, at) = (name_in(&REPLIES, &client.replies), digits(client.spoke_at.0));
        let command = client.last_command.map_or("", |command| command.name);
        self.fact(b"spoke", &[&at, command.as_bytes(), replies]);
    }
}

impl Engine {
    pub(in crate::engine) fn describe_clients(&self, locals: &[ClientId], emit: Emit) {
        let directory = &self.clients.connected;
        emit_numbers(emit, b"ids", &[directory.last_id().0, directory.seats() as u64]);
        let mut clients: Vec<&Client> =
            directory.iter().filter(|client| is_described(client, locals)).collect();
        clients.iter().for_each(|client| Describer { client, emit }.introduce());
        self.describe_subscriptions(locals, emit);
        // Those who wait for one key are served in their order of arrival.
        clients.sort_by_cached_key(|client| (client.spoke_at, self.place_in_line(client)));
        clients.iter().for_each(|client| Describer { client, emit }.resume_waiting_or_queueing());
        clients.iter().for_each(|client| Describer { client, emit }.finish());
        for (key, readers) in self.clients.tracker.iter().flat_map(|it| it.table.lines()) {
            readers.iter().for_each(|id| emit(&[b"tracked", &digits(id.0), key]));
        }
    }

    /// A channel's subscribers hear a message in the order in which they came.
    fn describe_subscriptions(&self, locals: &[ClientId], emit: Emit) {
        for (command, roster) in SUBSCRIBING.into_iter().zip(&self.clients.subscribers) {
            for name in roster.names() {
                let line =
                    roster.line(name).iter().filter_map(|&id| self.clients.connected.get(id));
                for client in line.filter(|client| is_described(client, locals)) {
                    Describer { client, emit }.run(&[command, name]);
                }
            }
        }
    }

    fn place_in_line(&self, client: &Client) -> Option<usize> {
        let key = client.wait.as_ref()?.keys.first()?;
        self.clients.waiters.line(key).iter().position(|&waiter| waiter == client.id)
    }

    pub(in crate::engine) fn restore_client(&mut self, fact: &[&[u8]]) -> Option<()> {
        let [name, id, rest @ ..] = fact else { return None };
        let id = ClientId(u64::try_from(parsed::<i64>(id)?).ok()?);
        match (*name, rest) {
            (b"ids", [seats]) => self.start_ids_after(id, parsed(seats)?)?,
            (b"client", _) => self.seat_client(id, rest)?,
            (b"dirty", [key]) => {
                let cause = Cause::WrittenBy(Label::new(b"?"));
                self.clients.connected.get_mut(id)?.dirt =
                    Some(Dirt { key: Label::new(key), cause });
            }
            (b"doomed", []) => self.clients.doom_transaction(id, &Tracer::off()),
            (b"until", [at]) => {
                self.wait_until(id, Timestamp(parsed(at).filter(|&ms| ms >= 0)?))?
            }
            (b"monitoring", []) if !self.clients.connected.get(id)?.monitoring => {
                self.clients.start_monitoring(id)
            }
            (b"tracking", _) => self.clients.start_tracking(id, tracking_of(rest)?, &Tracer::off()),
            (b"tracked", [key]) => {
                self.clients.tracker.iter_mut().for_each(|it| _ = it.table.remember(key, id))
            }
            (b"stranger", []) => self.clients.connected.get_mut(id)?.authenticated = false,
            (b"spoke", [at, last, replies]) => {
                let (at, last) = (past(self, at)?, Vec::from_iter(last.split(|&it| it == b' ')));
                let client = self.clients.connected.get_mut(id)?;
                (client.spoke_at, client.last_command) = (at, command::find(&last));
                client.replies = named_in(&REPLIES, replies)?;
            }
            _ => return None,
        }
        Some(())
    }

    fn start_ids_after(&mut self, last: ClientId, seats: usize) -> Option<()> {
        let directory = Directory::after(last, seats)?;
        let connected: Vec<ClientId> = self.clients.connected.iter().map(|it| it.id).collect();
        connected.into_iter().for_each(|client| self.disconnect(client));
        self.clients.connected = directory;
        Some(())
    }

    fn seat_client(&mut self, id: ClientId, words: &[&[u8]]) -> Option<()> {
        let [address, name, library, version, protocol, since] = *words else { return None };
        let origin = match std::str::from_utf8(address).ok()? {
            address if address == Client::default().address() => Origin::Local,
            address => Origin::Network { address: crate::words::text::printable(address) },
        };
        let name = (!name.is_empty()).then(|| Bytes::new(name));
        let mut client = Client::new(name, origin, past(self, since)?);
        (client.id, client.authenticated) = (id, true);
        (client.library_name, client.library_version) = (Bytes::new(library), Bytes::new(version));
        client.protocol = parsed(protocol).filter(|protocol| matches!(protocol, 2 | 3))?;
        self.clients.connected.insert_with_its_id(client)
    }

    fn wait_until(&mut self, id: ClientId, deadline: Timestamp) -> Option<()> {
        let wait = self.clients.connected.get_mut(id)?.wait.as_mut()?;
        let earlier = wait.deadline.replace(deadline).unwrap_or(Timestamp::NEVER);
        self.clients.timeouts.remove(&(earlier, id));
        self.clients.timeouts.insert((deadline, id));
        Some(())
    }

    /// Oldest first.
    pub fn network_clients(&self) -> impl Iterator<Item = ClientId> {
        self.clients.connected.iter().filter(|client| !client.is_local()).map(|client| client.id)
    }

    /// Whether it is a subscriber that speaks RESP2, and so may send very little.
    pub fn only_listens(&self, client: ClientId) -> bool {
        self.clients.connected.get(client).is_some_and(Client::only_listens)
    }

    pub fn port(&self) -> u16 {
        self.clients.listening.port
    }
}

fn tracking_of(words: &[&[u8]]) -> Option<Tracking> {
    let [mode, redirect, no_loop, is_broken, has_opted, prefixes @ ..] = words else { return None };
    Some(Tracking {
        mode: named_in(&TRACKING, mode)?,
        prefixes: prefixes.iter().copied().map(Bytes::new).collect(),
        no_loop: parsed(no_loop)?,
        redirect: Some(ClientId(parsed(redirect)?)).filter(|id| id.0 > 0),
        is_redirect_broken: parsed(is_broken)?,
        has_opted: parsed(has_opted)?,
    })
}
