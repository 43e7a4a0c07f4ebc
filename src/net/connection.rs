//! One socket: its bytes in, its commands, and its bytes out.

use std::io::{ErrorKind, Read, Write};
use std::time::Instant;

use mio::event::Event;
use mio::net::TcpStream;
use smallvec::SmallVec;

use super::buffer::Buffer;
use super::resp::{Parser, write_reply};
use super::{Host, Limits};
use crate::engine::{ClientId, CommandError, Engine, Reply, Standing};

/// A command of up to this many words is run without allocating.
const WORDS_ON_STACK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Open,
    /// The client will send no more, but what it sent is still to be run.
    Ended,
    /// No more commands run. It is closed once its output is written.
    Leaving,
    Dead,
}

pub(super) struct Connection {
    pub stream: TcpStream,
    pub client: ClientId,
    /// Whether it is in the server's line for a turn, and in its list to be flushed.
    pub in_line: bool,
    pub in_flush_list: bool,
    phase: Phase,
    standing: Standing,
    input: Buffer,
    parser: Parser,
    /// False once the parser has asked for more bytes.
    may_hold_command: bool,
    output: Buffer,
    /// The poll reports changes only, so we remember what the socket can do.
    readable: bool,
    writable: bool,
    hung_up: bool,
    /// Since when it has left its output unread, while that mattered.
    stalled_since: Option<Instant>,
}

impl Connection {
    pub fn new(stream: TcpStream, client: ClientId, standing: Standing) -> Self {
        Self {
            stream,
            client,
            in_line: false,
            in_flush_list: false,
            phase: Phase::Open,
            standing,
            input: Buffer::default(),
            parser: Parser::default(),
            may_hold_command: false,
            output: Buffer::default(),
            readable: false,
            writable: true,
            hung_up: false,
            stalled_since: None,
        }
    }

    pub fn note(&mut self, event: &Event) {
        self.hung_up |= event.is_read_closed() || event.is_error();
        self.readable |= event.is_readable() || self.hung_up;
        self.writable |= event.is_writable() || event.is_error();
    }

    /// What has arrived and not yet run.
    pub fn input(&self) -> &[u8] {
        self.input.waiting()
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = self.phase.max(phase);
    }

    fn is_held_back(&self, limits: &Limits) -> bool {
        self.output.len() >= limits.hold_back_bytes
    }

    #[inline]
    pub fn can_run(&self, limits: &Limits) -> bool {
        self.may_hold_command
            && self.phase <= Phase::Ended
            && self.standing != Standing::Blocked
            && !self.is_held_back(limits)
    }

    /// Input is left with the system while there are commands to run, which slows a flood.
    fn wants_input(&self, limits: &Limits) -> bool {
        self.readable && self.phase == Phase::Open && !self.can_run(limits)
    }

    pub fn has_work(&self, limits: &Limits) -> bool {
        self.can_run(limits) || self.wants_input(limits) || self.can_write()
    }

    fn can_write(&self) -> bool {
        self.writable && !self.output.is_empty()
    }

    /// Reads once. A client that is blocked or held back is read too: it may have hung up, or be
    /// unable to read its replies until it has written everything.
    pub fn receive(&mut self, scratch: &mut [u8], limits: &Limits) {
        if !self.wants_input(limits) {
            return;
        }
        match self.stream.read(scratch) {
            Ok(0) => self.enter(Phase::Ended),
            Ok(count) => {
                // On Unix a short read has emptied the socket, so asking again is a wasted call.
                self.readable = count == scratch.len() || self.hung_up || !cfg!(unix);
                self.input.tail().extend_from_slice(&scratch[..count]);
                self.may_hold_command = true;
                if !self.can_run(limits) && self.input.len() > limits.backlog_bytes {
                    self.enter(Phase::Dead);
                }
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.readable = false,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(_) => self.enter(Phase::Dead),
        }
    }

    /// Runs the next command, if all of it has arrived.
    #[inline]
    pub fn run_command(&mut self, host: &mut impl Host, limits: &Limits) {
        let input = self.input.waiting();
        let length = match self.parser.parse(input, limits, self.standing != Standing::Stranger) {
            Ok(Some(length)) => length,
            Ok(None) => return self.may_hold_command = false,
            Err(fault) => {
                let error = CommandError::new(format!("ERR Protocol error: {fault}"));
                self.send(&Reply::Error(error), host.engine(), limits.output_bytes);
                return self.enter(Phase::Leaving);
            }
        };
        let reply = {
            let mut words = SmallVec::<[&[u8]; WORDS_ON_STACK]>::new();
            self.parser.words(input).for_each(|word| words.push(word));
            match words.first() {
                None => Some(Reply::Silence),
                Some(name) if is_http(name) => None,
                Some(_) => Some(host.execute(self.client, &words)),
            }
        };
        self.input.consume(length);
        self.may_hold_command = !self.input.is_empty();
        match reply {
            Some(reply) => self.send(&reply, host.engine(), limits.output_bytes),
            None => self.enter(Phase::Dead),
        }
    }

    /// Queues what the client did not ask for just now.
    pub fn deliver(&mut self, reply: &Reply, engine: &Engine, limits: &Limits) {
        let is_message = matches!(reply, Reply::Push(_) | Reply::Status(_));
        let limit = if is_message { limits.subscriber_output_bytes } else { limits.output_bytes };
        self.send(reply, engine, limit);
    }

    #[inline]
    fn send(&mut self, reply: &Reply, engine: &Engine, mut limit: usize) {
        if self.phase >= Phase::Leaving {
            return;
        }
        self.standing = engine.standing_of(self.client);
        match self.standing {
            Standing::Dismissed => self.enter(Phase::Leaving),
            Standing::Stranger => limit = Limits::STRANGER_OUTPUT_BYTES,
            Standing::Ready | Standing::Blocked => {}
        }
        let room = limit.saturating_sub(self.output.len());
        let out = self.output.tail();
        let end = out.len().saturating_add(room);
        if write_reply(out, reply, engine.protocol_of(self.client), end).is_err() {
            self.enter(Phase::Dead);
        }
    }

    /// Writes once.
    pub fn flush(&mut self) {
        if !self.can_write() || self.phase == Phase::Dead {
            return;
        }
        match self.stream.write(self.output.waiting()) {
            Ok(count @ 1..) => {
                self.output.consume(count);
                self.stalled_since = None;
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.writable = false,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => self.enter(Phase::Dead),
        }
    }

    /// Whether it will run no more commands. One that hangs up while blocked gives up its wait.
    pub fn is_leaving(&self) -> bool {
        let has_run_out = !self.may_hold_command || self.standing == Standing::Blocked;
        self.phase >= Phase::Leaving || (self.phase == Phase::Ended && has_run_out)
    }

    /// Stops its commands for good, and says whether it can be closed now.
    pub fn leave(&mut self) -> bool {
        self.enter(Phase::Leaving);
        self.phase == Phase::Dead || self.output.is_empty()
    }

    /// When to give up on it, if nothing more can happen until it reads.
    pub fn stall_deadline(&mut self, limits: &Limits) -> Option<Instant> {
        let is_stalled = !self.writable && (self.is_leaving() || self.is_held_back(limits));
        is_stalled.then(|| *self.stalled_since.get_or_insert_with(Instant::now) + limits.stall)
    }
}

/// A web page can make a browser send a request here, and its body would be read as inline
/// commands. The request line and the headers come first, and give it away.
#[inline]
fn is_http(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"POST") || name.eq_ignore_ascii_case(b"Host:")
}
