//! Who did what, written once and then referred to by number.

use super::ring::Ring;
use crate::engine::ClientId;
use crate::engine::command::Command;
use crate::trace::Label;
use crate::trace::story::Doer;

/// An application that connects afresh for each request makes a few of these each time.
pub const KEPT: usize = 1 << 18;
/// Enough for some hundred connections, each with its few commands.
const REMEMBERED: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub client: ClientId,
    pub name: Option<Label>,
    pub command: &'static Command,
    pub within: Option<&'static Command>,
}

impl Actor {
    #[inline]
    fn is_same_as(&self, other: &Self) -> bool {
        self.client == other.client
            && std::ptr::eq(self.command, other.command)
            && self.within.map(std::ptr::from_ref) == other.within.map(std::ptr::from_ref)
            && self.name == other.name
    }

    #[inline]
    fn place(&self) -> usize {
        let row = std::ptr::from_ref(self.command).addr() / size_of::<Command>();
        let client = (self.client.0 as usize).wrapping_mul(37);
        row.wrapping_add(client).wrapping_mul(2).wrapping_add(self.within.is_some().into())
            % REMEMBERED
    }
}

#[derive(Clone, Debug)]
pub struct Actors {
    ring: Ring<Actor>,
    /// The number of the latest actor that had each place.
    remembered: Vec<u32>,
}

impl Actors {
    pub fn new() -> Self {
        Self { ring: Ring::new(KEPT), remembered: vec![0; REMEMBERED] }
    }

    #[inline]
    pub fn number_of(&mut self, actor: Actor) -> u32 {
        let number = &mut self.remembered[actor.place()];
        // A new line must not refer to an actor that is about to be dropped.
        let is_young = self.ring.end() - self.ring.number_of(*number) < KEPT as u64 / 2;
        if !(is_young && self.ring.find(*number).is_some_and(|known| known.is_same_as(&actor))) {
            *number = self.ring.push(actor);
        }
        *number
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<&Actor> {
        self.ring.find(number)
    }

    pub fn doer(&self, number: u32) -> Option<Doer> {
        let actor = self.get(number)?;
        let numbered =
            || Label::new(&[b"#", itoa::Buffer::new().format(actor.client.0).as_bytes()].concat());
        Some(Doer {
            client: actor.name.unwrap_or_else(numbered),
            command: actor.command.name,
            within: actor.within.map(|outer| outer.name),
        })
    }
}
