//! The right answer, as the engine gives it: in a reply, or in one of its structures.

use crate::engine::command::{Command, Flags};
use crate::engine::{Reply, Viewpoint};
use crate::narration::reply;
use crate::script::judge::{Order, items, same_meaning};
use crate::script::teaching::{Choices, Fact};
use crate::trace::{Label, Slot, Window};
use crate::words::text::{self, clip, printable};
use crate::words::{Message, Prose, msg};
use crate::workbench::World;

/// Nobody could type more than this.
const MAX_ITEMS: usize = 1000;
const ITEM_COLUMNS: usize = 400;
const SHOWN_COLUMNS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Truth {
    pub items: Vec<String>,
    pub order: Order,
    /// Other ways to say it.
    aliases: Vec<String>,
    pub shown: Message,
}

impl Truth {
    pub fn of_text(text: &str) -> Self {
        let (items, shown) = (vec![text.to_owned()], Message::verbatim(text));
        Self { items, order: Order::Matters, aliases: Vec::new(), shown }
    }

    /// A teacher's own answer, which is right in each of its languages.
    pub fn of_prose(words: &Prose) -> Self {
        let aliases = words.translations().map(|(_, text)| text.to_owned()).collect();
        Self { aliases, shown: words.into(), ..Self::of_text(words.original()) }
    }

    pub fn of_keys(keys: &[Label], order: Order) -> Self {
        let items: Vec<String> = keys.iter().map(text::name).collect();
        let shown = match items.join(" ") {
            joined if joined.is_empty() => msg!("answer-none"),
            joined => Message::verbatim(clip(&joined, SHOWN_COLUMNS)),
        };
        Self { items, order, aliases: Vec::new(), shown }
    }

    pub fn of_reply(reply: &Reply, command: Option<&Command>) -> Self {
        let mut items = Vec::new();
        flatten(reply, &mut items);
        let order = match command.map_or(Flags::empty(), |command| command.flags) {
            flags if flags.contains(Flags::UNORDERED) => Order::Free,
            flags if flags.contains(Flags::UNORDERED_PAIRS) => Order::Pairs,
            _ => Order::Matters,
        };
        let aliases = match reply {
            Reply::Error(error) => {
                let code = error.0.split(' ').next().unwrap_or_default();
                ["error", "an error", code].map(str::to_owned).into()
            }
            _ => Vec::new(),
        };
        Self { items, order, aliases, shown: Message::verbatim(reply::brief(reply, SHOWN_COLUMNS)) }
    }

    /// A write's plain OK says little, so the keys that it pushed out answer a question too.
    pub fn or_evicted(self, keys: &[Label]) -> Self {
        let evicted = Self::of_keys(keys, Order::Free);
        let shown = msg!(
            "answer-with-evicted",
            reply = self.shown,
            keys = evicted.shown,
            count = keys.len()
        );
        Self { aliases: self.items, shown, ..evicted }
    }

    /// Reads the same windows that the panels draw.
    pub fn of_fact(fact: &Fact, world: &World) -> Result<Self, Message> {
        let scene = world.scene(&Viewpoint::default());
        let (keys, len): (Vec<Label>, usize) =
            match (fact, scene.window(Slot::Expiry), scene.window(Slot::Order)) {
                (Fact::Bucket(key) | Fact::Chain(key), ..) => {
                    let entry = world.engines().main().inspect(world.database(), key).entry;
                    let missing = || msg!("answer-no-such-key", key = clip(&printable(key), 40));
                    let place = entry.ok_or_else(missing)?.chain;
                    let number =
                        if let Fact::Bucket(_) = fact { place.bucket } else { place.chain_len };
                    return Ok(Self::of_text(&number.to_string()));
                }
                (Fact::Heap, Some(Window::Heap(heap)), _) => {
                    (heap.items.iter().map(|item| item.key).collect(), heap.len)
                }
                (Fact::Lru, _, Some(Window::List(list))) => {
                    (list.nodes.iter().map(|node| node.item.key).collect(), list.len)
                }
                (Fact::Heap, ..) => return Err(msg!("answer-no-heap")),
                (Fact::Lru, ..) => return Err(msg!("answer-no-list")),
            };
        if keys.len() < len {
            return Err(msg!("answer-too-many-keys", count = len));
        }
        Ok(Self::of_keys(&keys, Order::Matters))
    }

    pub fn is(&self, typed: &str) -> bool {
        let is_alias = |alias| same_meaning(typed, std::slice::from_ref(alias), Order::Matters);
        same_meaning(typed, &self.items, self.order) || self.aliases.iter().any(is_alias)
    }

    /// Whether a guess is right. It may name a choice by its label.
    pub fn accepts(&self, guess: &str, choices: &Choices) -> bool {
        self.is(choices.named(guess).map_or(guess, Prose::original))
    }

    /// The choices that say the same, each with its label.
    pub fn among<'a>(&self, choices: &'a Choices) -> impl Iterator<Item = (char, &'a Prose)> {
        choices.labelled().filter(|(_, choice)| self.is(choice.original()))
    }

    /// Whether a student could be expected to type it.
    pub fn is_typable(&self) -> bool {
        let columns: usize = self.items.iter().map(|item| text::width(item)).sum();
        !self.aliases.is_empty() || columns < ITEM_COLUMNS
    }

    /// As it is shown, but a number without the name of its type.
    pub fn bare(&self) -> Message {
        match &items(&self.items.join(" "))[..] {
            [number] if self.number().is_some() => Message::verbatim(number),
            _ => self.shown.clone(),
        }
    }

    pub fn number(&self) -> Option<f64> {
        let [only] = &items(&self.items.join(" "))[..] else { return None };
        only.parse().ok()
    }
}

fn flatten(reply: &Reply, items: &mut Vec<String>) {
    let room = (MAX_ITEMS + 1).saturating_sub(items.len());
    match reply {
        Reply::Array(all) | Reply::Set(all) | Reply::Push(all) | Reply::Several(all) => {
            all.iter().take(room).for_each(|one| flatten(one, items))
        }
        Reply::Map(pairs) | Reply::Pairs(pairs) | Reply::Keyed(pairs) => {
            pairs.iter().take(room).flat_map(|(a, b)| [a, b]).for_each(|one| flatten(one, items))
        }
        one => items.push(reply::brief(one, ITEM_COLUMNS)),
    }
}
