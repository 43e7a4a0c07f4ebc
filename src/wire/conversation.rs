//! One client's bytes in, its commands, and its bytes out.

use smallvec::SmallVec;

use super::Limits;
use super::buffer::Buffer;
use super::resp::{Parser, write_reply};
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

#[derive(Clone, Debug, PartialEq)]
pub struct Conversation {
    pub client: ClientId,
    phase: Phase,
    standing: Standing,
    input: Buffer,
    parser: Parser,
    /// False once the parser has asked for more bytes.
    may_hold_command: bool,
    output: Buffer,
}

impl Conversation {
    pub fn new(client: ClientId, standing: Standing) -> Self {
        Self {
            client,
            phase: Phase::Open,
            standing,
            input: Buffer::default(),
            parser: Parser::default(),
            may_hold_command: false,
            output: Buffer::default(),
        }
    }

    /// What has arrived and not yet run.
    pub fn input(&self) -> &[u8] {
        self.input.waiting()
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = self.phase.max(phase);
    }

    pub fn is_held_back(&self, limits: &Limits) -> bool {
        self.output.len() >= limits.hold_back_bytes
    }

    #[inline]
    pub fn can_run(&self, limits: &Limits) -> bool {
        self.may_hold_command
            && self.phase <= Phase::Ended
            && self.standing != Standing::Blocked
            && !self.is_held_back(limits)
    }

    /// Whether more bytes may come.
    pub fn is_open(&self) -> bool {
        self.phase == Phase::Open
    }

    #[inline]
    pub fn receive(&mut self, bytes: &[u8], limits: &Limits) {
        self.input.tail().extend_from_slice(bytes);
        self.may_hold_command = true;
        if !self.can_run(limits) && self.input.len() > limits.backlog_bytes {
            self.enter(Phase::Dead);
        }
    }

    pub fn end_input(&mut self) {
        self.enter(Phase::Ended);
    }

    /// Nothing more is run or written.
    pub fn break_off(&mut self) {
        self.enter(Phase::Dead);
    }

    pub fn is_broken_off(&self) -> bool {
        self.phase == Phase::Dead
    }

    /// Runs the next command, if all of it has arrived. `host` is whatever owns the engine.
    #[inline]
    pub fn run_command<H>(
        &mut self,
        host: &mut H,
        execute: impl FnOnce(&mut H, ClientId, &[&[u8]]) -> Reply,
        engine_of: impl Fn(&H) -> &Engine,
        limits: &Limits,
    ) {
        let input = self.input.waiting();
        let length = match self.parser.parse(input, limits, self.standing != Standing::Stranger) {
            Ok(Some(length)) => length,
            Ok(None) => return self.may_hold_command = false,
            Err(fault) => {
                let error = CommandError::new(format!("ERR Protocol error: {fault}"));
                self.send(&Reply::Error(error), engine_of(host), limits.output_bytes);
                return self.enter(Phase::Leaving);
            }
        };
        let reply = {
            let mut words = SmallVec::<[&[u8]; WORDS_ON_STACK]>::new();
            self.parser.words(input).for_each(|word| words.push(word));
            match words.first() {
                None => Some(Reply::Silence),
                Some(name) if is_http(name) => None,
                Some(_) => Some(execute(host, self.client, &words)),
            }
        };
        self.input.consume(length);
        self.may_hold_command = !self.input.is_empty();
        match reply {
            Some(reply) => self.send(&reply, engine_of(host), limits.output_bytes),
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

    /// The replies that are not yet written.
    pub fn output(&self) -> &[u8] {
        self.output.waiting()
    }

    #[inline]
    pub fn consume_output(&mut self, count: usize) {
        self.output.consume(count);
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
}

/// A web page can make a browser send a request here, and its body would be read as inline
/// commands. The request line and the headers come first, and give it away.
#[inline]
fn is_http(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"POST") || name.eq_ignore_ascii_case(b"Host:")
}
