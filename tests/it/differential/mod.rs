//! The oracle: random commands go to an [`Engine`](keyglass::engine::Engine) and to a real
//! Redis, and the replies must match.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `KEYGLASS_REDIS_SERVER` | A `redis-server` binary. Without it these tests are skipped |
//! | `KEYGLASS_ROUNDS` | Rounds per test; 16 unless set |
//! | `KEYGLASS_SEED` | The first round's seed; 0 unless set |
//!
//! A round starts from one key of each type and sends a few hundred commands, one in eight of
//! them mangled. Its seed also picks RESP2 or RESP3, tiny or default encoding limits, and the
//! preset. The key's encoding is compared after each command, and every key's type, encoding, TTL
//! and contents at the end. A failure prints its seed and the few commands needed to repeat it.
//!
//! ```ignore
//! Suite::new()
//!     .pool("side", &["LEFT", "RIGHT"])
//!     .exact(&["SADD <key> <member>...", "SINTERCARD 2 <key> <key> [LIMIT <count>]"])
//!     .compared(Compare::Unordered, &["SMEMBERS <key>"])
//!     .compared(Compare::Shape, &["SPOP <key> ; DEL $1"])
//!     .run();
//! ```
//!
//! | In a template | Gives |
//! |---|---|
//! | `<name>` | A word from that pool: one of `harness/pools.rs`, or the suite's own |
//! | `(A|B c)` | One of the alternatives |
//! | `[A|B c]` | The same, or half the time nothing |
//! | `...` after any of these | One to four of them |
//! | `A ; B` | Two commands in a row from one client, never mangled |
//! | `$1` | The first argument of the command before the `;` |
//! | `@0` | The id of client 0, which is not the same on the two sides |
//! | `!` at the start | Never mangled |
//!
//! A template or a word listed twice is drawn twice as often. [`Suite`](harness::Suite) also has
//! `setup`, `clients` and `commands`; [`Compare`](harness::Compare) lists the ways to compare.
//! Published messages and the replies of blocked clients are compared as they are delivered. Both
//! sides run on the real clock, so a TTL or timeout must be long, or already over.

mod bitmaps;
mod command_table;
mod geo;
mod harness;
mod hashes;
mod hyperloglog;
mod keys;
mod lists;
mod lua_libraries;
mod scripting;
mod sets;
mod sorted_sets;
mod streams;
mod strings;
mod tools;
mod transactions;
