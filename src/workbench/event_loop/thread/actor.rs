//! One staged client, with the server's end of its connection.

use crate::engine::{ClientId, Reply, Standing};
use crate::script::staging::Routine;
use crate::structures::bytes::Bytes;
use crate::trace::Label;
use crate::trace::event_loop::{Excerpt, Nanos};
use crate::wire::resp::write_command;
use crate::wire::{Conversation, Limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum State {
    Resting {
        until: Nanos,
    },
    /// Its request is on the way, or has arrived and waits.
    Sent {
        arrives: Nanos,
    },
    InTurn,
    Receiving {
        at: Nanos,
    },
    Finished,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    pub name: String,
    pub routine: Routine,
    pub(super) conversation: Conversation,
    pub(super) state: State,
    /// The bytes that the server has not read yet, and the commands that have no reply yet.
    request: Vec<u8>,
    pub(super) in_flight: u64,
    /// The replies that the server has not written yet.
    pub(super) reply: Excerpt,
    began: Nanos,
    pub(super) sent_at: Nanos,
    answered: u64,
    has_scanned_all: bool,
    /// Only its first error is logged.
    pub(super) was_refused: bool,
}

impl Actor {
    pub(super) fn new(name: &str, client: ClientId, routine: &Routine, begins: Nanos) -> Self {
        Self {
            name: name.to_owned(),
            routine: routine.clone(),
            conversation: Conversation::new(client, Standing::Ready),
            state: State::Resting { until: begins },
            request: Vec::new(),
            in_flight: 0,
            reply: Excerpt::default(),
            began: begins,
            sent_at: begins,
            answered: 0,
            has_scanned_all: false,
            was_refused: false,
        }
    }

    pub(super) fn client(&self) -> ClientId {
        self.conversation.client
    }

    pub(super) fn label(&self) -> Label {
        Label::new(self.name.as_bytes())
    }

    pub fn is_active(&self) -> bool {
        self.state != State::Finished
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.request.len() + self.conversation.input().len()
    }

    pub(super) fn arrival(&self) -> Option<Nanos> {
        if let State::Sent { arrives } = self.state { Some(arrives) } else { None }
    }

    /// When it next sends or receives.
    pub(super) fn next_act(&self) -> Option<Nanos> {
        match self.state {
            State::Resting { until: at } | State::Receiving { at } => Some(at),
            State::Sent { .. } | State::InTurn | State::Finished => None,
        }
    }

    /// Returns how many commands it sent, and their bytes.
    pub(super) fn send(&mut self, now: Nanos, arrives: Nanos) -> (u64, Excerpt) {
        let left = self.routine.times.map_or(u64::MAX, |times| times - self.answered);
        self.in_flight = self.routine.pipeline.min(left);
        let words: Vec<&[u8]> = self.routine.command.iter().map(|word| &**word).collect();
        (0..self.in_flight).for_each(|_| write_command(&mut self.request, &words));
        (self.sent_at, self.state) = (now, State::Sent { arrives });
        (self.in_flight, Excerpt::of(&self.request))
    }

    /// The server reads the request. Returns its length.
    pub(super) fn hand_over(&mut self) -> usize {
        let request = std::mem::take(&mut self.request);
        self.conversation.receive(&request, &Limits::default());
        request.len()
    }

    /// Of a reply's bytes only the first are kept, so a pipeline of large values piles up nothing.
    pub(super) fn take_reply(&mut self, cursor: Option<Reply>) {
        let output = self.conversation.output();
        self.reply.extend(output);
        let length = output.len();
        self.conversation.consume_output(length);
        let Some(place) = self.routine.cursor_place() else { return };
        match cursor {
            Some(Reply::Bulk(next)) if next != Bytes::from("0") => {
                self.routine.command[place] = next
            }
            _ => self.has_scanned_all = true,
        }
    }

    /// If those were its last replies, returns how many commands it sent and how long they took.
    pub(super) fn receive(&mut self, now: Nanos) -> Option<(u64, Nanos)> {
        self.answered += std::mem::take(&mut self.in_flight);
        if self.has_scanned_all || Some(self.answered) == self.routine.times {
            self.state = State::Finished;
            return Some((self.answered, now - self.began));
        }
        // It keeps its beat, or a slow command would leave all the clients sending at one instant.
        let rest = (self.began - now).checked_rem_euclid(self.routine.every).unwrap_or(0);
        self.state = State::Resting { until: now + rest };
        None
    }
}
