//! One socket, which carries the bytes of a [`Conversation`].

use std::io::{ErrorKind, Read, Write};
use std::time::Instant;

use mio::event::Event;
use mio::net::TcpStream;

use crate::wire::{Conversation, Limits};

pub(super) struct Connection {
    pub stream: TcpStream,
    pub conversation: Conversation,
    /// Whether it is in the server's line for a turn, and in its list to be flushed.
    pub in_line: bool,
    pub in_flush_list: bool,
    /// The earliest that its input can have come, if the loop is timed.
    pub ready_since: Option<Instant>,
    /// The poll reports changes only, so we remember what the socket can do.
    readable: bool,
    writable: bool,
    hung_up: bool,
    /// Since when it has left its output unread, while that mattered.
    stalled_since: Option<Instant>,
}

impl Connection {
    pub fn new(stream: TcpStream, conversation: Conversation) -> Self {
        Self {
            stream,
            conversation,
            in_line: false,
            in_flush_list: false,
            ready_since: None,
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

    /// Input is left with the system while there are commands to run, which slows a flood.
    fn wants_input(&self, limits: &Limits) -> bool {
        self.readable && self.conversation.is_open() && !self.conversation.can_run(limits)
    }

    pub fn has_work(&self, limits: &Limits) -> bool {
        self.conversation.can_run(limits) || self.wants_input(limits) || self.can_write()
    }

    fn can_write(&self) -> bool {
        self.writable && !self.conversation.output().is_empty()
    }

    /// Reads once. A client that is blocked or held back is read too: it may have hung up, or be
    /// unable to read its replies until it has written everything.
    pub fn receive(&mut self, scratch: &mut [u8], limits: &Limits) {
        if !self.wants_input(limits) {
            return;
        }
        match self.stream.read(scratch) {
            Ok(0) => self.conversation.end_input(),
            Ok(count) => {
                // On Unix a short read has emptied the socket, so asking again is a wasted call.
                self.readable = count == scratch.len() || self.hung_up || !cfg!(unix);
                self.conversation.receive(&scratch[..count], limits);
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.readable = false,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(_) => self.conversation.break_off(),
        }
    }

    /// Writes once.
    pub fn flush(&mut self) {
        if !self.can_write() || self.conversation.is_broken_off() {
            return;
        }
        match self.stream.write(self.conversation.output()) {
            Ok(count @ 1..) => {
                self.conversation.consume_output(count);
                self.stalled_since = None;
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.writable = false,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => self.conversation.break_off(),
        }
    }

    /// When to give up on it, if nothing more can happen until it reads.
    pub fn stall_deadline(&mut self, limits: &Limits) -> Option<Instant> {
        let is_stalled = !self.writable
            && (self.conversation.is_leaving() || self.conversation.is_held_back(limits));
        is_stalled.then(|| *self.stalled_since.get_or_insert_with(Instant::now) + limits.stall)
    }
}
