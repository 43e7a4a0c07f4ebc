//! The command table. Dispatch, hints, completion, help and the reference all come from it.

mod class;
mod keys;

use std::sync::LazyLock;

pub use self::class::{Bound, Class, Price, Structure, Unit};
pub use self::keys::*;
use super::call::Call;
use super::commands::{FAMILIES, OUT_OF_SCOPE};
use super::{CommandError, Reply};
use crate::structures::hash_table::{HashTable, TableConfig};
use crate::trace::Tracer;
use crate::words::{Message, msg};

/// Longer than any command's name.
const NAME_BYTES: usize = 32;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Flags: u32 {
        const WRITE = 1;
        /// May need more memory, so it can be refused with OOM.
        const GROWS = 1 << 1;
        const READ = 1 << 2;
        const NO_SCRIPT = 1 << 3;
        const ADMIN = 1 << 4;
        const PUBSUB = 1 << 5;
        const BLOCKING = 1 << 6;
        const NO_AUTH = 1 << 7;
        /// Runs at once even after MULTI.
        const NEVER_QUEUED = 1 << 8;
        const NO_TRANSACTION = 1 << 9;
        /// Runs the commands that a transaction has queued.
        const RUNS_QUEUE = 1 << 10;
        const RUNS_SCRIPT = 1 << 11;
        /// Redis passes it on to replicas, so a read-only script may not call it.
        const REPLICATED = 1 << 12;
        /// A RESP2 client may send it while it is subscribed.
        const WHILE_SUBSCRIBED = 1 << 13;
        /// A client may send it in any state, even while it is blocked.
        const ANY_TIME = 1 << 14;
        /// It ends with options, so a word such as `#` after its value cannot be data.
        const ENDS_IN_OPTIONS = 1 << 15;
        /// The order of its reply's elements means nothing.
        const UNORDERED = 1 << 16;
        /// The same, for a reply of fields and their values.
        const UNORDERED_PAIRS = 1 << 17;
    }
}

pub const NONE: Flags = Flags::empty();
pub const READ: Flags = Flags::READ;
pub const READ_UNORDERED: Flags = Flags::READ.union(Flags::UNORDERED);
pub const WRITE: Flags = Flags::WRITE;
pub const GROW: Flags = Flags::WRITE.union(Flags::GROWS);

pub type Outcome = Result<Reply, CommandError>;
pub type Handler = fn(&mut Call) -> Outcome;

#[derive(Debug)]
pub struct Command {
    /// In capitals; a subcommand follows its parent after a space.
    pub name: &'static str,
    /// The arguments: `key value [NX|XX] [EX seconds|KEEPTTL] [member ...]`.
    pub syntax: &'static str,
    /// Words, the name included. A negative number means at least that many.
    pub arity: i32,
    pub flags: Flags,
    pub keys: KeyPlaces,
    pub class: Class,
    /// If it repeats the work of its class, what for.
    pub per: Option<Unit>,
    pub price: Price,
    summary: fn() -> Message,
    pub run: Handler,
}

pub const fn command(
    name: &'static str,
    syntax: &'static str,
    arity: i32,
    flags: Flags,
    run: Handler,
) -> Command {
    let (keys, class, per, price) = (NO_KEY, Class::Constant, None, Price::Flat);
    Command { name, syntax, arity, flags, keys, class, per, price, summary: Message::default, run }
}

impl Command {
    pub const fn about(self, keys: KeyPlaces, class: Class, summary: fn() -> Message) -> Self {
        Self { keys, class, summary, ..self }
    }

    pub const fn per(self, unit: Unit) -> Self {
        Self { per: Some(unit), ..self }
    }

    pub const fn priced(self, price: Price) -> Self {
        Self { price, ..self }
    }

    pub fn summary(&self) -> Message {
        (self.summary)()
    }

    /// How its own work grows, in every encoding.
    pub fn complexity(&self) -> Message {
        match self.per {
            Some(unit) => msg!("class-repeated", note = self.class.note(), per = unit.phrase()),
            None => self.class.note(),
        }
    }

    /// 2 for a subcommand, else 1.
    pub fn name_words(&self) -> usize {
        1 + usize::from(self.name.contains(' '))
    }

    /// Whether [`resolve`] is sure to give this command for these words. One that reads or writes
    /// keys has no subcommands to choose among.
    #[inline(always)]
    pub fn is_repeated_by(&self, args: &[&[u8]]) -> bool {
        let is_same = |(own, typed): (u8, &u8)| own != b' ' && own == typed.to_ascii_uppercase();
        let is_named = |word: &&[u8]| {
            word.len() == self.name.len() && self.name.bytes().zip(*word).all(is_same)
        };
        args.first().is_some_and(is_named)
            && self.flags.intersects(Flags::READ | Flags::WRITE)
            && self.accepts(args.len())
    }

    pub fn parent_name(&self) -> &'static str {
        self.name.split(' ').next().unwrap_or(self.name)
    }

    /// As replies spell it: `config|get`.
    pub fn wire_name(&self) -> String {
        wire_name(self.name)
    }

    pub fn accepts(&self, words: usize) -> bool {
        let needed = self.arity.unsigned_abs() as usize;
        words == needed || (self.arity < 0 && words > needed)
    }
}

pub(super) fn wire_name(name: &str) -> String {
    name.to_ascii_lowercase().replace(' ', "|")
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// What a first word leads to.
#[derive(Default)]
struct Named {
    plain: Option<&'static Command>,
    subcommands: Vec<&'static Command>,
}

/// The same hash table that holds the keys.
static TABLE: LazyLock<HashTable<Named>> = LazyLock::new(|| {
    let (mut table, tracer) = (HashTable::new(TableConfig::TEXTBOOK), Tracer::off());
    for command in all() {
        let word = command.parent_name();
        let id = (table.lookup(word.as_bytes(), &tracer))
            .unwrap_or_else(|vacancy| table.fill(vacancy, word.into(), Named::default(), &tracer));
        match command.name_words() {
            1 => table.value_mut(id).plain = Some(command),
            _ => table.value_mut(id).subcommands.push(command),
        }
    }
    table
});

pub fn all() -> impl Iterator<Item = &'static Command> {
    FAMILIES.iter().flat_map(|family| family.commands())
}

#[inline]
fn named(word: &[u8]) -> Option<&'static Named> {
    let mut buffer = [0; NAME_BYTES];
    let capitals = buffer.get_mut(..word.len())?;
    capitals.iter_mut().zip(word).for_each(|(to, from)| *to = from.to_ascii_uppercase());
    TABLE.get(capitals, &Tracer::off())
}

pub fn subcommands(parent: &[u8]) -> &'static [&'static Command] {
    named(parent).map_or(&[], |named| &named.subcommands)
}

/// The command that these words name, whatever its arguments.
#[inline]
pub fn find(args: &[impl AsRef<[u8]>]) -> Option<&'static Command> {
    let named = named(args.first()?.as_ref())?;
    let Some(second) = args.get(1).filter(|_| !named.subcommands.is_empty()) else {
        return named.plain;
    };
    named.subcommands.iter().copied().find(|command| {
        let own_word = &command.name.as_bytes()[command.parent_name().len() + 1..];
        own_word.eq_ignore_ascii_case(second.as_ref())
    })
}

/// The command that these words name, if they are as many as it takes.
#[inline]
pub fn resolve(args: &[&[u8]]) -> Result<&'static Command, CommandError> {
    match find(args) {
        Some(command) if command.accepts(args.len()) => Ok(command),
        Some(command) => Err(CommandError::wrong_arity(command.name)),
        None => Err(unknown(args)),
    }
}

#[cold]
fn unknown(args: &[&[u8]]) -> CommandError {
    let (first, rest) = args.split_first().map_or((&b""[..], args), |(first, rest)| (first, rest));
    let name = CommandError::quoting(first);
    let capitals = name.to_ascii_uppercase();
    let mut words = OUT_OF_SCOPE.iter();
    if let Some((feature, _)) = words.find(|(_, names)| names.split(' ').any(|n| n == capitals)) {
        return CommandError::out_of_scope(&capitals, feature);
    }
    CommandError::new(match rest {
        [] if subcommands(first).is_empty() => format!("ERR unknown command '{name}'"),
        [] => return CommandError::wrong_arity(&name),
        [second, ..] if !subcommands(first).is_empty() => {
            let second = CommandError::quoting(second);
            format!("ERR unknown subcommand '{second}'. Try {capitals} HELP.")
        }
        _ => {
            let mut quoted = String::new();
            for word in rest {
                let Some(room) = 128_usize.checked_sub(quoted.len()).filter(|&room| room > 0)
                else {
                    break;
                };
                quoted += &format!("'{}' ", CommandError::quoting(&word[..word.len().min(room)]));
            }
            format!("ERR unknown command '{name}', with args beginning with: {quoted}")
        }
    })
}

/// The error for a subcommand with more arguments than it can use.
pub fn misused_subcommand(call: &Call) -> CommandError {
    let typed = CommandError::quoting(call.args.get(1).copied().unwrap_or_default());
    CommandError::new(format!(
        "ERR unknown subcommand or wrong number of arguments for '{typed}'. Try {} HELP.",
        call.command.parent_name()
    ))
}

/// The handler of every `… HELP` subcommand.
pub fn list_subcommands(call: &mut Call) -> Outcome {
    let lines = subcommands(call.command.parent_name().as_bytes()).iter().flat_map(|command| {
        let usage = format!("{} {}", command.name, command.syntax);
        [usage.trim_end().to_owned(), format!("    {}", command.summary().in_english())]
    });
    Ok(Reply::Array(lines.map(|line| Reply::Status(line.into())).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_command_is_the_one_that_a_search_would_find() {
        let mut repeats = 0;
        for (command, extra) in all().flat_map(|command| (0..4).map(move |extra| (command, extra)))
        {
            for second in subcommands(command.name.as_bytes())
                .iter()
                .filter_map(|sub| sub.name.split(' ').nth(1))
                .chain(["x"])
            {
                let name = command.name.to_lowercase();
                let args: Vec<&[u8]> =
                    [name.as_bytes()].into_iter().chain(vec![second.as_bytes(); extra]).collect();
                if command.is_repeated_by(&args) {
                    assert!(
                        resolve(&args).is_ok_and(|found| std::ptr::eq(found, command)),
                        "{name}"
                    );
                    repeats += 1;
                }
            }
        }
        assert!(repeats > 100);
    }

    #[test]
    fn every_command_is_documented_and_found_under_its_own_name() {
        for command in all() {
            assert!(command.summary().id().is_some(), "{}", command.name);
            let words: Vec<String> = command.name.split(' ').map(str::to_lowercase).collect();
            assert!(
                find(&words).is_some_and(|found| std::ptr::eq(found, command)),
                "{}",
                command.name
            );
        }
    }
}
