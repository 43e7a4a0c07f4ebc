//! Taking turns among connections.
//!
//! A connection that has something to do stands in a line. A round gives each a short turn and
//! then writes all the replies, one system call for each connection. Whoever has more to do goes
//! to the back, and the round itself ends in time for the keyboard.

use std::collections::{HashMap, VecDeque};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::event::Event;
use mio::net::TcpStream;
use mio::{Interest, Registry, Token};

use super::connection::Connection;
use super::listener::Listener;
use super::lookahead;
use super::stopwatch::Stopwatch;
use super::{Host, Limits, ListenError, Options};
use crate::engine::{ClientId, Listening};
use crate::structures::hash_table::PREFETCH_BATCH;
use crate::trace::event_loop::Excerpt;
use crate::wire::Conversation;
use crate::workbench::Turn;

/// Left free for the loop that embeds the server.
pub const WAKER: Token = Token(0);
const LISTENER: Token = Token(1);
const FIRST_CONNECTION: usize = 2;

/// Hundreds of pipelined commands, and still within the processor's cache.
const READ_BYTES: usize = 64 * 1024;
/// Thousands of quick commands, or one slow one.
const TURN: Duration = Duration::from_millis(2);
/// Less than a frame, so that typing stays smooth.
const ROUND: Duration = Duration::from_millis(10);
/// Looking at the clock costs a good part of a quick command, so a long turn looks this seldom.
const COMMANDS_PER_LOOK: usize = 16;
/// So that a storm of connections cannot stop those already here.
const ACCEPTS_PER_ROUND: usize = 64;

pub struct Server {
    listener: Listener,
    listening: Listening,
    limits: Limits,
    slots: Vec<Option<Connection>>,
    vacant_slots: Vec<usize>,
    slot_of: HashMap<ClientId, usize>,
    line: VecDeque<usize>,
    flush_list: Vec<usize>,
    /// No stalled connection runs out of time before this.
    next_stall_check: Option<Instant>,
    /// Every read lands here first, so a connection holds only what it has really sent.
    scratch: Box<[u8]>,
    stopwatch: Option<Stopwatch>,
}

impl Server {
    pub fn bind(
        options: Options,
        host: &mut impl Host,
        registry: &Registry,
    ) -> Result<Self, ListenError> {
        let listener = Listener::bind(&options, registry, LISTENER)?;
        let listening = Listening { port: listener.address.port(), password: options.password };
        host.listen(listening.clone());
        Ok(Self {
            listener,
            listening,
            limits: options.limits,
            slots: Vec::new(),
            vacant_slots: Vec::new(),
            slot_of: HashMap::new(),
            line: VecDeque::new(),
            flush_list: Vec::new(),
            next_stall_check: None,
            scratch: vec![0; READ_BYTES].into(),
            stopwatch: None,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.listener.address
    }

    /// A loop that wants its turns timed calls this after each poll, with how long that took.
    pub fn woke(&mut self, slept: Duration) {
        self.stopwatch.get_or_insert_with(Stopwatch::start).woke(slept);
    }

    /// Takes note of an event from the poll. Those of [`WAKER`] are ignored.
    pub fn note(&mut self, event: &Event) {
        if event.token() == LISTENER {
            self.listener.due.get_or_insert_with(Instant::now);
        } else if let Some(slot) = event.token().0.checked_sub(FIRST_CONNECTION)
            && let Some(Some(connection)) = self.slots.get_mut(slot)
        {
            connection.note(event);
            if let Some(stopwatch) = &self.stopwatch {
                connection.ready_since.get_or_insert(stopwatch.unseen_since);
            }
            self.line_up(slot);
        }
    }

    /// How long the loop may sleep as far as the server is concerned: zero while work is left.
    pub fn timeout(&self) -> Option<Duration> {
        if !self.line.is_empty() {
            return Some(Duration::ZERO);
        }
        let due = self.listener.due.into_iter().chain(self.next_stall_check).min()?;
        Some(due.saturating_duration_since(Instant::now()))
    }

    /// Does one round. Call it after every poll, with the host's clock brought up to date, and after anything else that the host has run,
    /// since that may have published a message or woken a client. Returns whether any
    /// client was attended to.
    pub fn serve(&mut self, host: &mut impl Host, registry: &Registry) -> bool {
        self.pass_on_deliveries(host);
        let (started, connected) = (Instant::now(), self.slot_of.len());
        self.accept(started, host, registry);
        let mut now = started;
        while now - started < ROUND
            && let Some(slot) = self.line.pop_front()
        {
            if host.times_turns() {
                self.take_timed_turn(slot, now, host);
            } else {
                self.take_turn(slot, now, host);
            }
            now = Instant::now();
        }
        let had_work = !self.flush_list.is_empty();
        while let Some(slot) = self.flush_list.pop() {
            self.settle(slot, host, registry);
        }
        if self.next_stall_check.take_if(|due| *due <= now).is_some() {
            self.close_stalled(now, host, registry);
        }
        had_work || self.slot_of.len() != connected
    }

    fn accept(&mut self, now: Instant, host: &mut impl Host, registry: &Registry) {
        for _ in 0..ACCEPTS_PER_ROUND {
            if self.listener.due.is_none_or(|due| due > now) {
                return;
            }
            let has_room = self.slot_of.len() < self.limits.connections;
            if let Some((stream, address)) = self.listener.accept(has_room) {
                self.welcome(stream, address, host, registry);
            }
        }
    }

    fn welcome(
        &mut self,
        mut stream: TcpStream,
        address: SocketAddr,
        host: &mut impl Host,
        registry: &Registry,
    ) {
        let slot = self.vacant_slots.last().copied().unwrap_or(self.slots.len());
        let (token, both) =
            (Token(FIRST_CONNECTION + slot), Interest::READABLE | Interest::WRITABLE);
        if stream
            .set_nodelay(true)
            .and_then(|()| registry.register(&mut stream, token, both))
            .is_err()
        {
            return;
        }
        if self.vacant_slots.pop().is_none() {
            self.slots.push(None);
        }
        // The host may have changed engines since, and a fresh one would ask for no password.
        host.listen(self.listening.clone());
        let client = host.connect(address.to_string());
        let conversation = Conversation::new(client, host.engine().standing_of(client));
        self.slots[slot] = Some(Connection::new(stream, conversation));
        self.slot_of.insert(client, slot);
    }

    fn line_up(&mut self, slot: usize) {
        if let Some(connection) = &mut self.slots[slot]
            && !std::mem::replace(&mut connection.in_line, true)
        {
            self.line.push_back(slot);
        }
    }

    fn flush_later(&mut self, slot: usize) {
        if let Some(connection) = &mut self.slots[slot]
            && !std::mem::replace(&mut connection.in_flush_list, true)
        {
            self.flush_list.push(slot);
        }
    }

    fn take_timed_turn(&mut self, slot: usize, started: Instant, host: &mut impl Host) {
        let Some(connection) = &mut self.slots[slot] else { return };
        connection.receive(&mut self.scratch, &self.limits);
        let (conversation, ready) = (&connection.conversation, connection.ready_since);
        let client = conversation.client;
        let request = conversation.can_run(&self.limits).then(|| Excerpt::of(conversation.input()));
        let name = host.engine().client_name(client).cloned();
        self.take_turn(slot, started, host);
        let ended = Instant::now();
        if let Some(connection) = &mut self.slots[slot] {
            connection.ready_since = connection.conversation.can_run(&self.limits).then_some(ended);
        }
        if let Some((request, stopwatch)) = request.zip(self.stopwatch) {
            let [ready, started, ended] =
                [ready.unwrap_or(started), started, ended].map(|time| stopwatch.reading(time));
            host.note_turn(Turn { client, name, request, ready, started, ended });
        }
    }

    fn take_turn<H: Host>(&mut self, slot: usize, started: Instant, host: &mut H) {
        let Some(connection) = &mut self.slots[slot] else { return };
        (connection.in_line, connection.ready_since) = (false, None);
        connection.receive(&mut self.scratch, &self.limits);
        let mut ran = 0_usize;
        while let Some(connection) = &mut self.slots[slot] {
            if !connection.conversation.can_run(&self.limits) {
                // At once, or a later turn could hand an element to a waiter that has gone.
                if connection.conversation.is_leaving() {
                    Self::see_off(connection, host);
                }
                break;
            }
            let looks = ran.is_power_of_two() || (ran > 0 && ran.is_multiple_of(COMMANDS_PER_LOOK));
            if looks && started.elapsed() >= TURN {
                break;
            }
            if ran.is_multiple_of(PREFETCH_BATCH) {
                lookahead::prefetch(
                    connection.conversation.input(),
                    connection.conversation.client,
                    host.engine(),
                    &self.limits,
                );
            }
            connection.conversation.run_command(host, H::execute, H::engine, &self.limits);
            if host.has_deliveries() {
                self.pass_on_deliveries(host);
            }
            ran += 1;
        }
        self.flush_later(slot);
    }

    fn pass_on_deliveries(&mut self, host: &mut impl Host) {
        for (client, reply) in host.take_deliveries() {
            if let Some(&slot) = self.slot_of.get(&client)
                && let Some(connection) = &mut self.slots[slot]
            {
                connection.conversation.deliver(&reply, host.engine(), &self.limits);
                self.flush_later(slot);
            }
        }
    }

    /// Writes a connection's output, and decides what becomes of it.
    fn settle(&mut self, slot: usize, host: &mut impl Host, registry: &Registry) {
        let Some(connection) = &mut self.slots[slot] else { return };
        connection.in_flush_list = false;
        connection.flush();
        if connection.conversation.is_leaving() && Self::see_off(connection, host) {
            return self.close(slot, registry);
        }
        if let Some(deadline) = connection.stall_deadline(&self.limits) {
            self.check_stalls_by(deadline);
        }
        if self.slots[slot].as_ref().is_some_and(|open| open.has_work(&self.limits)) {
            self.line_up(slot);
        }
    }

    /// Takes a client out of the engine, and says whether its socket can be closed already.
    fn see_off(connection: &mut Connection, host: &mut impl Host) -> bool {
        if host.engine().is_connected(connection.conversation.client) {
            host.disconnect(connection.conversation.client);
        }
        connection.conversation.leave()
    }

    fn close(&mut self, slot: usize, registry: &Registry) {
        let Some(mut connection) = self.slots[slot].take() else { return };
        // Closing the socket takes it out of the poll even if this fails.
        registry.deregister(&mut connection.stream).ok();
        if connection.in_line {
            self.line.retain(|&other| other != slot);
        }
        self.slot_of.remove(&connection.conversation.client);
        self.vacant_slots.push(slot);
    }

    fn check_stalls_by(&mut self, deadline: Instant) {
        self.next_stall_check =
            Some(self.next_stall_check.map_or(deadline, |due| due.min(deadline)));
    }

    fn close_stalled(&mut self, now: Instant, host: &mut impl Host, registry: &Registry) {
        for slot in 0..self.slots.len() {
            let Some(connection) = &mut self.slots[slot] else { continue };
            match connection.stall_deadline(&self.limits) {
                Some(deadline) if deadline <= now => {
                    Self::see_off(connection, host);
                    self.close(slot, registry);
                }
                Some(deadline) => self.check_stalls_by(deadline),
                None => {}
            }
        }
    }
}
