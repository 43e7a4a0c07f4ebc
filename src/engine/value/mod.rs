//! What a key holds. Each type picks among the structures that can encode it.

pub mod hash;
pub mod list;
pub mod set;
pub mod sorted_set;
pub mod stream;
pub mod string;

use smallvec::SmallVec;

pub use self::hash::Hash;
pub use self::list::List;
pub use self::set::Set;
pub use self::sorted_set::SortedSet;
pub use self::stream::Stream;
pub use self::string::{StringRef, StringValue};
use super::CommandError;
use super::settings::{EventClass, Settings};
use crate::structures::bytes::Bytes;
use crate::structures::hash_table::TableConfig;
use crate::structures::prices;
use crate::structures::random::Random;
use crate::trace::keyspace::{ConversionCause, KeyEvent};
use crate::trace::{Tracer, Window};

/// What the keyspace asks of every value. All of it is O(1).
pub trait Contents {
    /// The bytes that the user put in.
    fn payload_bytes(&self) -> usize;

    /// The memory it really holds, beyond the [`Value`] itself and its box.
    fn allocated_bytes(&self) -> usize;

    /// As OBJECT ENCODING reports it.
    fn encoding(&self) -> &'static str;

    /// True for a collection with no elements, whose key is then removed.
    fn is_spent(&self) -> bool;

    /// A screenful of the encoding, `scroll` rows in.
    fn window(&self, scroll: usize) -> Window;
}

/// One of the types inside [`Value`].
pub trait Kind: Contents + Clone + Default + Into<Value> {
    /// As TYPE reports it.
    const NAME: &'static str;
    const CLASS: EventClass;

    fn of(value: &Value) -> Result<&Self, CommandError>;
    fn of_mut(value: &mut Value) -> Result<&mut Self, CommandError>;
}

/// A kind of value that is never packed, and so can be borrowed from its key.
pub trait Collection: Kind {}

impl Collection for Hash {}
impl Collection for List {}
impl Collection for Set {}
impl Collection for SortedSet {}
impl Collection for Stream {}

/// Collections are boxed, so that the commonest entry, a short string, stays small.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    String(StringValue),
    Hash(Box<Hash>),
    List(Box<List>),
    Set(Box<Set>),
    SortedSet(Box<SortedSet>),
    Stream(Box<Stream>),
}

macro_rules! kinds {
    ($($variant:ident: $kind:ty, $name:literal, $class:ident;)*) => {
        impl Value {
            #[inline]
            pub fn contents(&self) -> &dyn Contents {
                match self {
                    $(Self::$variant(inner) => inner as &$kind,)*
                }
            }

            pub fn type_name(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $name,)*
                }
            }
        }

        $(impl Kind for $kind {
            const NAME: &'static str = $name;
            const CLASS: EventClass = EventClass::$class;

            #[inline]
            fn of(value: &Value) -> Result<&Self, CommandError> {
                if let Value::$variant(inner) = value { Ok(inner) } else { Err(CommandError::WRONG_TYPE) }
            }

            #[inline]
            fn of_mut(value: &mut Value) -> Result<&mut Self, CommandError> {
                if let Value::$variant(inner) = value { Ok(inner) } else { Err(CommandError::WRONG_TYPE) }
            }
        }

        impl From<$kind> for Value {
            fn from(inner: $kind) -> Self {
                Self::$variant(inner.into())
            }
        })*
    };
}

kinds! {
    String: StringValue, "string", STRING;
    Hash: Hash, "hash", HASH;
    List: List, "list", LIST;
    Set: Set, "set", SET;
    SortedSet: SortedSet, "zset", SORTED_SET;
    Stream: Stream, "stream", STREAM;
}

impl Default for Value {
    fn default() -> Self {
        Self::String(StringValue::default())
    }
}

/// A value's size, by both ways of counting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub payload: usize,
    /// What it holds outside the [`Value`] itself, when it is not packed.
    pub allocated: usize,
    pub keeping: Keeping,
}

/// How the keyspace keeps a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keeping {
    /// A short string, whose bytes go next to its key.
    PackedText,
    /// A number, whose eight bytes go next to its key.
    PackedNumber,
    /// A string that never changes, so that replies and clones share it.
    Shared,
    #[default]
    Owned,
}

impl Size {
    #[inline]
    pub fn of_text(len: usize) -> Self {
        Self { payload: len, allocated: Bytes::allocation_for(len), keeping: Keeping::PackedText }
    }

    #[inline]
    pub fn of_number(digits: usize) -> Self {
        Self { payload: digits, allocated: 0, keeping: Keeping::PackedNumber }
    }
}

impl Value {
    #[inline]
    pub fn size(&self) -> Size {
        fn of(contents: &impl Contents, box_bytes: usize, keeping: Keeping) -> Size {
            let allocated = box_bytes + contents.allocated_bytes();
            Size { payload: contents.payload_bytes(), allocated, keeping }
        }
        match self {
            Self::String(string) => of(string, 0, string.keeping()),
            Self::Hash(hash) => of(&**hash, prices::HASH, Keeping::Owned),
            Self::List(list) => of(&**list, prices::LIST, Keeping::Owned),
            Self::Set(set) => of(&**set, prices::SET, Keeping::Owned),
            Self::SortedSet(set) => of(&**set, prices::SORTED_SET, Keeping::Owned),
            Self::Stream(stream) => of(&**stream, prices::STREAM, Keeping::Owned),
        }
    }
}

/// What a value may use while it changes, and where it says that it did.
pub struct Edit<'a> {
    pub tracer: &'a Tracer,
    pub settings: &'a Settings,
    pub random: &'a mut Random,
    /// For a hash table inside the value.
    pub table: TableConfig,
    /// False when the key did not exist, and the value is a fresh one.
    pub existed: bool,
    pub(super) events: SmallVec<[&'static str; 2]>,
    pub(super) changes: u64,
}

impl Edit<'_> {
    /// Records a change, under its keyspace notification's name. Without this call the key
    /// counts as untouched: it is not created, and WATCH does not notice.
    #[inline]
    pub fn changed(&mut self, event: &'static str) {
        self.changed_many(event, 1);
    }

    /// The same, for a change to this many elements.
    pub fn changed_many(&mut self, event: &'static str, elements: usize) {
        self.changes += elements as u64;
        if !self.events.contains(&event) {
            self.events.push(event);
        }
    }

    pub fn has_changed(&self) -> bool {
        !self.events.is_empty()
    }

    /// Reports that `value` has just left the encoding `from`.
    pub fn converted(&self, value: &impl Contents, from: &'static str, cause: ConversionCause) {
        self.tracer
            .step(|| (KeyEvent::Converted { from, to: value.encoding(), cause }, value.window(0)));
    }
}
