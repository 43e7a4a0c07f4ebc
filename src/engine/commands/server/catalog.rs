//! COMMAND: the command table, as clients read it.

use std::collections::BTreeSet;

use super::syntax::{self, Argument, Shape};
use crate::engine::call::Call;
use crate::engine::command::{
    self, Class, Command, Flags, NO_KEY, NONE, Outcome, command, list_subcommands,
};
use crate::engine::commands::FAMILIES;
use crate::engine::glob::Pattern;
use crate::engine::{CommandError, Reply};
use crate::words::msg;

pub const COMMANDS: &[Command] = &[
    command("COMMAND", "", -1, NONE, info)
        .about(NO_KEY, Class::AllCommands, || msg!("command-command")),
    command("COMMAND COUNT", "", 2, NONE, |_| Ok(Reply::count(first_words().len()))).about(
        NO_KEY,
        Class::AllCommands,
        || msg!("command-command-count"),
    ),
    command("COMMAND LIST", "[FILTERBY PATTERN pattern]", -2, NONE, list).about(
        NO_KEY,
        Class::AllCommands,
        || msg!("command-command-list"),
    ),
    command("COMMAND INFO", "[name ...]", -2, NONE, info)
        .about(NO_KEY, Class::AllCommands, || msg!("command-command-info")),
    command("COMMAND DOCS", "[name ...]", -2, NONE, docs)
        .about(NO_KEY, Class::AllCommands, || msg!("command-command-docs")),
    command("COMMAND GETKEYS", "command [argument ...]", -3, NONE, get_keys).about(
        NO_KEY,
        Class::AllArguments,
        || msg!("command-command-getkeys"),
    ),
    command("COMMAND HELP", "", 2, NONE, list_subcommands)
        .about(NO_KEY, Class::Constant, || msg!("command-command-help")),
];

/// Each flag's name, and the ACL category that it implies.
const FLAG_NAMES: &[(Flags, &str, Option<&str>)] = &[
    (Flags::WRITE, "write", Some("@write")),
    (Flags::READ, "readonly", Some("@read")),
    (Flags::GROWS, "denyoom", None),
    (Flags::ADMIN, "admin", Some("@admin")),
    (Flags::PUBSUB, "pubsub", Some("@pubsub")),
    (Flags::NO_SCRIPT, "noscript", None),
    (Flags::BLOCKING, "blocking", Some("@blocking")),
    (Flags::NO_AUTH, "no_auth", None),
    (Flags::NO_TRANSACTION, "no_multi", None),
];

/// A command, or a first word such as CONFIG that only leads to subcommands.
struct Listed {
    name: String,
    own: Option<&'static Command>,
    subcommands: &'static [&'static Command],
}

impl Listed {
    /// `name` is spelled as in replies: `config|get`.
    fn find(name: &[u8]) -> Option<Self> {
        let words: Vec<&[u8]> = name.splitn(2, |&byte| byte == b'|').collect();
        let own = command::find(&words).filter(|command| command.name_words() == words.len());
        let subcommands = command::subcommands(name);
        let is_known = own.is_some() || !subcommands.is_empty();
        is_known.then(|| Self {
            name: String::from_utf8_lossy(name).to_lowercase(),
            own,
            subcommands,
        })
    }

    fn children(&self) -> impl Iterator<Item = Self> {
        self.subcommands.iter().filter_map(|child| Self::find(child.wire_name().as_bytes()))
    }

    fn info(self) -> Reply {
        let flags = self.own.map_or(NONE, |command| command.flags);
        let flags = FLAG_NAMES.iter().filter(|(flag, ..)| flags.contains(*flag));
        let keys = self.own.map_or(NO_KEY, |command| command.keys);
        let names = flags.clone().map(|(_, name, _)| *name);
        Reply::Array(vec![
            Reply::bulk(&self.name),
            Reply::Integer(self.own.map_or(-2, |command| command.arity.into())),
            statuses(names.chain(keys.are_movable().then_some("movablekeys"))),
            Reply::Integer(keys.first.into()),
            Reply::Integer(keys.last.into()),
            Reply::Integer(keys.step.into()),
            statuses(flags.filter_map(|(.., category)| *category)),
            // Tips and key specifications, which route commands in a cluster.
            statuses([]),
            statuses([]),
            Reply::Array(self.children().map(Self::info).collect()),
        ])
    }

    fn docs(self) -> (Reply, Reply) {
        let member = self.own.or(self.subcommands.first().copied());
        let family = FAMILIES.iter().find(|family| family.commands().any(|c| Some(c) == member));
        let summary = self.own.map_or(msg!("command-parent"), Command::summary).in_english();
        let mut fields = vec![("summary", Reply::bulk(summary))];
        fields.extend(family.map(|family| ("group", Reply::bulk(family.name))));
        if let Some(command) = self.own {
            fields.push(("complexity", Reply::bulk(command.complexity().in_english())));
            let arguments = syntax::parse(command.syntax);
            fields.extend((!arguments.is_empty()).then(|| ("arguments", describe_all(&arguments))));
        }
        if !self.subcommands.is_empty() {
            fields.push(("subcommands", Reply::Map(self.children().map(Self::docs).collect())));
        }
        (Reply::bulk(self.name), Reply::fields(fields))
    }
}

fn statuses(words: impl IntoIterator<Item = &'static str>) -> Reply {
    Reply::Set(words.into_iter().map(Reply::status).collect())
}

fn describe_all(arguments: &[Argument]) -> Reply {
    Reply::Array(arguments.iter().map(describe).collect())
}

fn describe(argument: &Argument) -> Reply {
    let (name, kind, more) = match &argument.shape {
        Shape::Keyword(word) => (*word, "pure-token", Some(("token", Reply::bulk(word)))),
        Shape::Value(name) => (*name, if argument.is_key() { "key" } else { "string" }, None),
        Shape::Block(parts) => ("group", "block", Some(("arguments", describe_all(parts)))),
        Shape::OneOf(parts) => ("choice", "oneof", Some(("arguments", describe_all(parts)))),
    };
    let flags = [argument.optional.then_some("optional"), argument.repeats.then_some("multiple")];
    let fields = [
        ("name", Reply::bulk(name.to_lowercase())),
        ("type", Reply::bulk(kind)),
        ("flags", statuses(flags.into_iter().flatten())),
    ];
    Reply::fields(fields.into_iter().chain(more))
}

fn first_words() -> BTreeSet<&'static [u8]> {
    command::all().map(|command| command.parent_name().as_bytes()).collect()
}

/// The commands that the call names, or all if it names none.
fn asked(call: &mut Call) -> Result<Vec<Option<Listed>>, CommandError> {
    // A description is a thousand times the size of a name, so repeats must not be unbounded.
    if call.remaining() > 2 * command::all().count() {
        return Err(CommandError::fixed("ERR too many command names"));
    }
    Ok(match call.rest() {
        [] => first_words().into_iter().map(Listed::find).collect(),
        names => names.iter().copied().map(Listed::find).collect(),
    })
}

fn info(call: &mut Call) -> Outcome {
    let described = asked(call)?.into_iter().map(|found| found.map_or(Reply::Nil, Listed::info));
    Ok(Reply::Array(described.collect()))
}

fn docs(call: &mut Call) -> Outcome {
    Ok(Reply::Map(asked(call)?.into_iter().flatten().map(Listed::docs).collect()))
}

fn list(call: &mut Call) -> Outcome {
    let filtered = call.remaining() == 3 && call.option("FILTERBY") && call.option("PATTERN");
    let pattern =
        Pattern::new(&if filtered { call.word()?.to_ascii_lowercase() } else { b"*".into() })?;
    call.end()?;
    let names = command::all().flat_map(|c| [c.parent_name().to_lowercase(), c.wire_name()]);
    Ok(Reply::bulks(names.filter(|name| pattern.matches(name.as_bytes())).collect::<BTreeSet<_>>()))
}

fn get_keys(call: &mut Call) -> Outcome {
    let args = call.rest();
    let command =
        command::find(args).ok_or(CommandError::fixed("ERR Invalid command specified"))?;
    if command.keys == NO_KEY {
        return Err(CommandError::fixed("ERR The command has no key arguments"));
    }
    if !command.accepts(args.len()) {
        return Err(CommandError::fixed("ERR Invalid number of arguments specified for command"));
    }
    let invalid = CommandError::fixed("ERR Invalid arguments specified for command");
    let places = command.keys.among(args).ok_or(invalid)?;
    Ok(Reply::bulks(places.into_iter().map(|place| args[place])))
}
