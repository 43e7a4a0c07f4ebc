//! The topics, and the kinds of problem in each.

mod buckets;
mod eviction;
mod heap;
mod lfu;
mod probing;
mod resize;
mod skip_list;
mod transactions;
mod ttl;

use super::Problem;
use super::dice::Dice;
use crate::script::manual;
use crate::words::{Message, list, msg, text};

/// Draws one problem, or turns the draw down.
type Kind = fn(&mut Dice) -> Option<Problem>;

pub struct Topic {
    pub name: &'static str,
    pub summary: Message,
    pub(super) kinds: &'static [Kind],
}

pub static TOPICS: [Topic; 9] = [
    Topic { name: "buckets", summary: msg!("topic-buckets"), kinds: buckets::KINDS },
    Topic { name: "resize", summary: msg!("topic-resize"), kinds: resize::KINDS },
    Topic { name: "eviction", summary: msg!("topic-eviction"), kinds: eviction::KINDS },
    Topic { name: "lfu", summary: msg!("topic-lfu"), kinds: lfu::KINDS },
    Topic { name: "heap", summary: msg!("topic-heap"), kinds: heap::KINDS },
    Topic { name: "ttl", summary: msg!("topic-ttl"), kinds: ttl::KINDS },
    Topic { name: "probing", summary: msg!("topic-probing"), kinds: probing::KINDS },
    Topic { name: "skiplist", summary: msg!("topic-skiplist"), kinds: skip_list::KINDS },
    Topic { name: "transactions", summary: msg!("topic-transactions"), kinds: transactions::KINDS },
];

impl Topic {
    pub fn named(name: &str) -> Result<&'static Self, Message> {
        let names = || TOPICS.iter().map(|topic| topic.name);
        TOPICS.iter().find(|topic| topic.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let name = text::clip(&text::printable(name), 30);
            match manual::nearest(&name, names()) {
                Some(topic) => msg!("practice-misspelled-topic", name = &name, topic = topic),
                None => msg!("practice-unknown-topic", name = &name, topics = list(names())),
            }
        })
    }

    /// How many kinds of problem it has.
    pub fn variety(&self) -> usize {
        self.kinds.len()
    }
}
