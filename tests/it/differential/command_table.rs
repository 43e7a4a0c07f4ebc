//! The columns of the command table, against what COMMAND says in Redis.

use std::collections::{BTreeMap, BTreeSet};

use keyglass::engine::command::{self, Command};

use super::harness::{Compare, Frame, Suite};

/// The flags that keyglass has.
#[rustfmt::skip]
const FLAGS: &[&str] = &[
    "write", "readonly", "denyoom", "admin", "pubsub", "noscript", "blocking", "no_auth", "no_multi", "movablekeys",
];

#[derive(Debug, PartialEq)]
struct Columns {
    arity: Frame,
    flags: BTreeSet<String>,
    /// The first, the last and the step.
    key_places: Vec<Frame>,
}

/// Each command and subcommand in a reply of COMMAND INFO.
fn by_name(infos: &Frame) -> BTreeMap<String, Columns> {
    let word = |frame: &Frame| frame.text().escape_ascii().to_string();
    let mut all = BTreeMap::new();
    for fields in infos.items().unwrap().iter().map(|info| info.items().unwrap()) {
        let flags = fields[2].items().unwrap().iter().map(word);
        let flags = flags.filter(|flag| FLAGS.contains(&flag.as_str())).collect();
        let (arity, key_places) = (fields[1].clone(), fields[3..6].to_vec());
        all.insert(word(&fields[0]), Columns { arity, flags, key_places });
        all.extend(by_name(&fields[9]));
    }
    all
}

fn have_the_same_columns(ours: &Frame, theirs: &Frame) -> bool {
    let (ours, mut theirs) = (by_name(ours), by_name(theirs));
    // The differences that docs/compatibility.md lists.
    theirs.get_mut("keys").unwrap().arity = Frame::Integer(-1);
    for name in ["ssubscribe", "sunsubscribe", "spublish"] {
        theirs.get_mut(name).unwrap().key_places = vec![Frame::Integer(0); 3];
    }
    let names = command::all().map(Command::wire_name).filter(|name| ours[name] != theirs[name]);
    let differences: Vec<String> =
        names.map(|name| format!("{name}: {:?}, not {:?}", ours[&name], theirs[&name])).collect();
    // The two whole replies would be too long to read.
    assert!(differences.is_empty(), "\n{}", differences.join("\n"));
    true
}

#[test]
fn arity_flags_and_key_places_are_those_of_redis() {
    let names = BTreeSet::from_iter(command::all().map(Command::parent_name));
    let ask = format!("!COMMAND INFO {}", Vec::from_iter(names).join(" "));
    Suite::new().compared(Compare::Custom(have_the_same_columns), &[&ask]).commands(1).run();
}

#[test]
fn the_keys_of_a_command_are_those_that_redis_finds() {
    Suite::new()
        .pool("n", &["0", "1", "1", "2", "2", "3", "-1", "x"])
        .pool("k", &["a", "b", "c", "d"])
        .exact(&[
            "!COMMAND GETKEYS (GET|SET|DEL|MSET|BLPOP|RENAME|LMOVE|BITOP|PFMERGE|WATCH|PING|PUBLISH) <k>...",
            "!COMMAND GETKEYS (OBJECT ENCODING|MEMORY USAGE|CONFIG GET) <k>...",
            "!COMMAND GETKEYS (XADD|XINFO STREAM|XGROUP DESTROY) <k>...",
            "!COMMAND GETKEYS (XREAD|XREADGROUP GROUP <k> (<k>|STREAMS)) [COUNT 1] STREAMS <k> <k>...",
            "!COMMAND GETKEYS (ZUNION|ZDIFF|SINTERCARD|LMPOP|ZMPOP) <n> <k>...",
            "!COMMAND GETKEYS (ZUNIONSTORE|ZDIFFSTORE|BLMPOP|BZMPOP|EVAL|EVALSHA_RO) <k> <n> [<k>...]",
            "!COMMAND GETKEYS (SORT|SORT_RO) <k> [STORE <k>|BY <k>|BY STORE|GET STORE|LIMIT 0 1|ALPHA]... [STORE]",
            "!COMMAND GETKEYS GEORADIUS <k> 0 0 1 m [ASC|COUNT 1] [STORE <k>|STOREDIST <k>]...",
            "!COMMAND GETKEYS GEORADIUSBYMEMBER <k> (<k>|STORE) 1 m [STORE <k>|STOREDIST <k>]...",
        ])
        .run();
}
