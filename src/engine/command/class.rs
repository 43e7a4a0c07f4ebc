//! How a command's own work grows.
//!
//! A class leaves out what the keyspace may do around any command, such as a resize or an
//! eviction. `narration::complexity` adds that from the film.

use std::fmt;

use crate::words::{Message, msg};

/// An upper bound on work. N is the size of the structure, M is what the command returns or
/// stores, and K is the size of one part, such as a chain. Slower bounds come later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bound {
    One,
    LogN,
    K,
    M,
    KPlusM,
    LogNPlusM,
    LogNPlusMLogM,
    N,
    NPlusM,
    NLogN,
    NTimesM,
    NSquared,
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::One => "O(1)",
            Self::LogN => "O(log N)",
            Self::K => "O(K)",
            Self::M => "O(M)",
            Self::KPlusM => "O(K + M)",
            Self::LogNPlusM => "O(log N + M)",
            Self::LogNPlusMLogM => "O(log N + M log M)",
            Self::N => "O(N)",
            Self::NPlusM => "O(N + M)",
            Self::NLogN => "O(N log N)",
            Self::NTimesM => "O(N×M)",
            Self::NSquared => "O(N²)",
        })
    }
}

/// What holds the elements of a collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    HashTable,
    SkipList,
    Quicklist,
    Intset,
    Listpack,
    RadixTree,
}

impl Structure {
    /// From the name that OBJECT ENCODING gives. `None` for a string.
    pub fn of_encoding(name: &str) -> Option<Self> {
        match name {
            "hashtable" => Some(Self::HashTable),
            "skiplist" => Some(Self::SkipList),
            "quicklist" => Some(Self::Quicklist),
            "intset" => Some(Self::Intset),
            "listpack" => Some(Self::Listpack),
            "stream" => Some(Self::RadixTree),
            _ => None,
        }
    }
}

/// A row has the class, its bound, the bound in each structure that has its own, and its note.
macro_rules! classes {
    ($($class:ident: $bound:ident, [$($structure:ident: $own:ident),*], $note:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Class {
            $($class,)*
        }

        impl Class {
            /// The bound for a large value, or for none.
            pub fn bound(self) -> Bound {
                match self {
                    $(Self::$class => Bound::$bound,)*
                }
            }

            /// Empty if the encoding makes no difference.
            pub fn bounds_by_structure(self) -> &'static [(Structure, Bound)] {
                match self {
                    $(Self::$class => &[$((Structure::$structure, Bound::$own)),*],)*
                }
            }

            /// Says what the letters stand for.
            pub fn note(self) -> Message {
                match self {
                    $(Self::$class => $note,)*
                }
            }
        }
    };
}

classes! {
    Constant: One, [], msg!("class-constant");
    Deadline: One, [], msg!("class-deadline");
    Delete: One, [], msg!("class-delete");
    Replace: One, [], msg!("class-replace");
    Reconfigure: One, [], msg!("class-reconfigure");
    Extend: One, [], msg!("class-extend");
    Registers: One, [], msg!("class-registers");
    ListEnd: One, [], msg!("class-list-end");
    Field: One, [HashTable: One, Listpack: N], msg!("class-field");
    SetLookup: One, [HashTable: One, Intset: LogN, Listpack: N], msg!("class-set-lookup");
    SetEdit: One, [HashTable: One, Intset: N, Listpack: N], msg!("class-set-edit");
    Score: One, [HashTable: One, Listpack: N], msg!("class-score");
    Ordered: LogN, [SkipList: LogN, Listpack: N], msg!("class-ordered");
    Range: LogNPlusM, [SkipList: LogNPlusM, Listpack: N], msg!("class-range");
    SortedRange: LogNPlusMLogM, [SkipList: LogNPlusMLogM, Listpack: NLogN], msg!("class-sorted-range");
    Sample: M, [HashTable: M, Listpack: NPlusM], msg!("class-sample");
    Scan: M, [HashTable: M, Intset: N, Listpack: N], msg!("class-scan");
    Intersect: NTimesM, [HashTable: NTimesM, Intset: NLogN, Listpack: NSquared], msg!("class-intersect");
    Combine: N, [HashTable: N, Intset: NSquared, Listpack: NSquared], msg!("class-combine");
    CombineSorted: NLogN, [SkipList: NLogN, Listpack: NSquared], msg!("class-combine-sorted");
    StreamAppend: One, [], msg!("class-stream-append");
    StreamTrim: M, [], msg!("class-stream-trim");
    StreamFind: K, [], msg!("class-stream-find");
    StreamRange: KPlusM, [], msg!("class-stream-range");
    StreamReport: KPlusM, [], msg!("class-stream-report");
    PendingFind: One, [RadixTree: One], msg!("class-pending-find");
    PendingRange: M, [], msg!("class-pending-range");
    Sort: NLogN, [], msg!("class-sort");
    Align: NTimesM, [], msg!("class-align");
    ListWalk: N, [], msg!("class-list-walk");
    AllElements: N, [], msg!("class-all-elements");
    AllPending: N, [], msg!("class-all-pending");
    AllReaders: N, [], msg!("class-all-readers");
    AllBytes: N, [], msg!("class-all-bytes");
    AllKeys: N, [], msg!("class-all-keys");
    AllWatched: N, [], msg!("class-all-watched");
    AllQueued: N, [], msg!("class-all-queued");
    AllClients: N, [], msg!("class-all-clients");
    AllChannels: N, [], msg!("class-all-channels");
    AllCommands: N, [], msg!("class-all-commands");
    AllSettings: N, [], msg!("class-all-settings");
    AllScripts: N, [], msg!("class-all-scripts");
    AllArguments: N, [], msg!("class-all-arguments");
    Unblock: LogN, [], msg!("class-unblock");
    Publish: NPlusM, [], msg!("class-publish");
    Batch: One, [], msg!("class-batch");
}

/// What a command repeats its work for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Key,
    Field,
    Member,
    Element,
    Entry,
    Place,
    Channel,
    Pattern,
}

impl Unit {
    /// `per key`.
    pub fn phrase(self) -> Message {
        match self {
            Self::Key => msg!("per-key"),
            Self::Field => msg!("per-field"),
            Self::Member => msg!("per-member"),
            Self::Element => msg!("per-element"),
            Self::Entry => msg!("per-entry"),
            Self::Place => msg!("per-place"),
            Self::Channel => msg!("per-channel"),
            Self::Pattern => msg!("per-pattern"),
        }
    }
}

/// What a Lua script pays for a command, beyond its words and its reply. Saved scripts stop at the
/// same step for as long as these stay the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Price {
    Flat,
    /// It can read whole values for a short reply, so it pays for the bytes of each that it names.
    NamedValues,
    /// Three times as much as that.
    Sorting,
    /// The product of the sizes of its two values.
    PairOfValues,
    /// It walks a list's nodes as far as its index.
    ListIndex,
    /// Each of its words may be an ID, and cost a walk through one of a stream's listpacks.
    StreamSeeks,
    /// It can pass many consumers or pending entries for a short reply.
    PendingScan,
    EveryKey,
    /// The keys that its COUNT option asks for.
    ScannedKeys,
    Report,
    Flush,
    /// Its reply counts the elements that it stored.
    StoredElements,
    /// Each digit of its reply comes out of arithmetic on big numbers.
    Digits,
}
