//! The replies of commands that blocked, which come long after their records were written.

use std::collections::BTreeMap;

use super::Capture;
use super::answer::{Answer, Counts};
use super::packing::{Packer, Unpacker};
use super::sent::Heading;
use crate::engine::command::{self, Flags};
use crate::engine::{ClientId, Reply};
use crate::trace::Timestamp;

/// Ten minutes of a command that blocks in every fourth of 1,000 a second. They take about 20 MB.
const MOST_ANSWERS: usize = 150_000;

#[derive(Clone, Default)]
pub(super) struct Waits {
    /// The number of the command for which each blocked client waits.
    open: BTreeMap<ClientId, u64>,
    /// By the command's number: when the reply came, and its packed answer.
    answered: BTreeMap<u64, (Timestamp, Box<[u8]>)>,
}

impl Waits {
    /// For a command that got no reply.
    #[cold]
    pub fn begin(&mut self, heading: &Heading, words: &[&[u8]]) {
        if command::find(words).is_some_and(|command| command.flags.contains(Flags::BLOCKING)) {
            self.open.insert(heading.client, heading.number);
        }
    }

    pub fn abandon(&mut self, client: ClientId) {
        self.open.remove(&client);
    }
}

impl Capture {
    /// Keeps those of the deliveries that answer a blocked command.
    #[cold]
    pub(in crate::workbench) fn keep_late(
        &mut self,
        deliveries: &[(ClientId, Reply)],
        now: Timestamp,
    ) {
        let Waits { open, answered } = &mut self.waits;
        for (client, reply) in deliveries {
            if !matches!(reply, Reply::Push(_) | Reply::Silence)
                && let Some(number) = open.remove(client)
            {
                let mut packed = Vec::new();
                Packer(&mut packed).answer(&Answer::of(reply, Counts::default()).0);
                answered.insert(number, (now, packed.into()));
            }
        }
        while answered.len() > MOST_ANSWERS {
            answered.pop_first();
        }
    }

    /// When a command that blocked had its reply, and what that was.
    pub fn late_answer(&self, number: u64) -> Option<(Timestamp, Answer<'_>)> {
        let (at, packed) = self.waits.answered.get(&number)?;
        Some((*at, Unpacker(packed).answer()))
    }
}
