//! The commands, a file or folder for each family.

mod bitmaps;
mod config;
mod connection;
mod expiry;
mod geo;
mod hashes;
mod hyperloglog;
mod info;
mod introspection;
mod keys;
mod lists;
mod moving;
mod pubsub;
mod scripting;
mod server;
mod sets;
mod sort;
mod sorted_sets;
mod streams;
mod strings;
mod transactions;

pub use self::server::syntax;
use super::command::Command;

pub struct Family {
    pub name: &'static str,
    /// Each module gives a table for each of its files.
    modules: &'static [&'static [&'static [Command]]],
}

impl Family {
    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.modules.iter().copied().flatten().copied().flatten()
    }
}

pub static FAMILIES: &[Family] = &[
    Family { name: "strings", modules: &[strings::TABLES] },
    Family {
        name: "keys",
        modules: &[keys::TABLES, moving::TABLES, sort::TABLES, introspection::TABLES],
    },
    Family { name: "expiry", modules: &[expiry::TABLES] },
    Family { name: "hashes", modules: &[hashes::TABLES] },
    Family { name: "lists", modules: &[lists::TABLES] },
    Family { name: "sets", modules: &[sets::TABLES] },
    Family { name: "sorted-sets", modules: &[sorted_sets::TABLES] },
    Family { name: "bitmaps", modules: &[bitmaps::TABLES] },
    Family { name: "hyperloglog", modules: &[hyperloglog::TABLES] },
    Family { name: "geo", modules: &[geo::TABLES] },
    Family { name: "streams", modules: &[streams::TABLES] },
    Family { name: "transactions", modules: &[transactions::TABLES] },
    Family { name: "pubsub", modules: &[pubsub::TABLES] },
    Family { name: "scripting", modules: &[scripting::TABLES] },
    Family { name: "connection", modules: &[connection::TABLES] },
    Family { name: "server", modules: &[config::TABLES, info::TABLES, server::TABLES] },
];

/// What Redis has and keyglass does not, so that the error can say so.
pub const OUT_OF_SCOPE: &[(&str, &str)] = &[
    ("stream commands from after Redis 7.2", "XACKDEL XCFGSET XDELEX XNACK"),
    ("functions", "FUNCTION FCALL FCALL_RO"),
    ("serialized values", "DUMP RESTORE MIGRATE"),
    ("replication", "REPLICAOF SLAVEOF SYNC PSYNC REPLCONF FAILOVER"),
    ("cluster mode", "CLUSTER ASKING READWRITE RESTORE-ASKING TRIMSLOTS"),
    ("modules", "MODULE"),
    ("access control lists", "ACL"),
    (
        "TTLs on hash fields",
        "HEXPIRE HEXPIREAT HEXPIRETIME HPEXPIRE HPEXPIREAT HPEXPIRETIME HPERSIST HTTL HPTTL HGETEX HSETEX",
    ),
    ("debugging commands", "DEBUG LATENCY LOLWUT PFDEBUG PFSELFTEST"),
    (
        "commands from after Redis 7.2",
        "DELEX DIGEST HGETDEL HOTKEYS INCREX MSETEX XACKDEL XCFGSET XDELEX XIDMPRECORD XNACK",
    ),
    (
        "arrays, which came after Redis 7.2",
        "ARCOUNT ARDEL ARDELRANGE ARGET ARGETRANGE ARGREP ARINFO ARINSERT ARLASTITEMS ARLEN ARMGET \
         ARMSET ARNEXT AROP ARRING ARSCAN ARSEEK ARSET",
    ),
    (
        "vector sets, which came after Redis 7.2",
        "VADD VCARD VDIM VEMB VGETATTR VINFO VISMEMBER VLINKS VRANDMEMBER VRANGE VREM VSETATTR VSIM",
    ),
];
