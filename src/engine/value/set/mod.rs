//! A set: an intset while it is a few integers, a listpack while it is a few short members, and
//! a hash table beyond. It never converts back.

pub mod algebra;
mod conversion;
mod draw;

pub use self::draw::{Draw, negatable};
use super::hash::Tally;
use super::{Contents, Edit};
use crate::engine::CommandError;
use crate::structures::bytes::{Bytes, canonical_integer};
use crate::structures::hash_table::HashTable;
use crate::structures::intset::Intset;
use crate::structures::listpack::{Element, Listpack};
use crate::structures::prices;
use crate::structures::random::Random;
use crate::trace::intset::IntsetEvent;
use crate::trace::table::TableFocus;
use crate::trace::{Label, Tracer, Window, Work};

#[derive(Clone, Debug, PartialEq)]
pub enum Set {
    Integers { numbers: Intset, digits: usize },
    Packed(Listpack),
    Table { members: Box<HashTable<()>>, tally: Tally },
}

impl Default for Set {
    fn default() -> Self {
        Self::Integers { numbers: Intset::default(), digits: 0 }
    }
}

impl Set {
    pub fn len(&self) -> usize {
        match self {
            Self::Integers { numbers, .. } => numbers.len(),
            Self::Packed(pack) => pack.len(),
            Self::Table { members, .. } => members.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn contains(&self, member: &[u8], tracer: &Tracer) -> bool {
        match self {
            Self::Integers { numbers, .. } => {
                as_number(member, numbers, tracer).is_some_and(|it| numbers.contains(it, tracer))
            }
            Self::Packed(pack) => pack.find(member, tracer).is_some(),
            Self::Table { members, .. } => members.find(member, tracer).is_some(),
        }
    }

    pub fn iter(&self) -> Box<dyn Iterator<Item = Bytes> + '_> {
        match self {
            Self::Integers { numbers, .. } => Box::new(numbers.iter().map(Bytes::from)),
            Self::Packed(pack) => Box::new(pack.iter().map(Element::to_bytes)),
            Self::Table { members, .. } => {
                Box::new(members.iter().map(|(member, ())| member.clone()))
            }
        }
    }

    /// About `count` members and the next cursor. The small encodings come whole.
    pub fn scan(&self, cursor: u64, count: usize, tracer: &Tracer) -> (u64, Vec<Bytes>) {
        let Self::Table { members, .. } = self else {
            tracer.count(Work::Visited, self.len());
            return (0, self.iter().collect());
        };
        let (next, ids) = members.scan_some(cursor, count, tracer);
        (next, ids.into_iter().map(|id| members.key(id).clone()).collect())
    }

    pub fn random(&self, random: &mut Random) -> Option<Bytes> {
        match self {
            _ if self.is_empty() => None,
            Self::Integers { numbers, .. } => Some(numbers.at(random.below(numbers.len())).into()),
            Self::Packed(pack) => pack.iter().nth(random.below(pack.len())).map(Element::to_bytes),
            Self::Table { members, .. } => {
                members.random_id(random).map(|id| members.key(id).clone())
            }
        }
    }

    pub fn draw(&self, draw: Draw, random: &mut Random) -> Result<Vec<Bytes>, CommandError> {
        let all = || self.iter().map(|member| (member, ())).collect();
        let one = |random: &mut Random| match self {
            Self::Packed(_) => None,
            _ => self.random(random).map(|member| (member, ())),
        };
        let drawn = draw.among(self.len(), random, all, one, |()| 0)?;
        Ok(drawn.into_iter().map(|(member, ())| member).collect())
    }

    /// Adds members as SADD does, and counts those that are new.
    #[inline]
    pub fn add_all(&mut self, members: &[&[u8]], edit: &Edit) -> usize {
        self.expect(members, edit);
        members.iter().filter(|member| self.add(member, edit)).count()
    }

    /// True if the member is new.
    #[inline]
    pub fn add(&mut self, member: &[u8], edit: &Edit) -> bool {
        let tracer = edit.tracer;
        match self {
            Self::Integers { numbers, digits } => {
                let Some(number) = canonical_integer(member) else {
                    self.leave_intset_for(member, edit);
                    return self.add(member, edit);
                };
                let added = numbers.insert(number, tracer);
                if added {
                    *digits += member.len();
                    self.leave_intset_if_over(self.len(), edit);
                }
                added
            }
            Self::Packed(pack) => {
                if pack.find(member, tracer).is_some() {
                    return false;
                }
                let Some(cause) =
                    conversion::why_not_packed(pack.len(), pack.payload_bytes(), member, edit)
                else {
                    pack.push(&[member], tracer);
                    return true;
                };
                self.become_table(cause, edit);
                self.add(member, edit)
            }
            Self::Table { members, tally } => {
                members.reconfigure(edit.table, tracer);
                let added = members.insert(member, (), tracer).is_none();
                if added {
                    tally.add(member);
                }
                added
            }
        }
    }

    /// True if the member was there.
    pub fn remove(&mut self, member: &[u8], edit: &Edit) -> bool {
        let tracer = edit.tracer;
        match self {
            Self::Integers { numbers, digits } => {
                let number = as_number(member, numbers, tracer);
                let removed = number.is_some_and(|number| numbers.remove(number, tracer));
                if removed {
                    *digits -= member.len();
                }
                removed
            }
            Self::Packed(pack) => {
                pack.find(member, tracer).map(|at| pack.remove(at, 1, tracer)).is_some()
            }
            Self::Table { members, tally } => {
                let removed = members.remove(member, tracer).is_some();
                if removed {
                    tally.subtract(member);
                    members.reconfigure(edit.table, tracer);
                }
                removed
            }
        }
    }
}

/// What is not an integer cannot be in an intset, and needs no search.
#[inline]
fn as_number(member: &[u8], numbers: &Intset, tracer: &Tracer) -> Option<i64> {
    let number = canonical_integer(member);
    if number.is_none() {
        tracer
            .step(|| (IntsetEvent::NotAnInteger { wanted: Label::new(member) }, numbers.window(0)));
    }
    number
}

impl Contents for Set {
    fn payload_bytes(&self) -> usize {
        match self {
            Self::Integers { digits, .. } => *digits,
            Self::Packed(pack) => pack.payload_bytes(),
            Self::Table { tally, .. } => tally.payload,
        }
    }

    fn allocated_bytes(&self) -> usize {
        match self {
            Self::Integers { numbers, .. } => numbers.allocated_bytes(),
            Self::Packed(pack) => pack.allocated_bytes(),
            Self::Table { members, tally } => {
                prices::TABLE + members.bytes(prices::BYTES) + tally.allocated
            }
        }
    }

    fn encoding(&self) -> &'static str {
        match self {
            Self::Integers { .. } => "intset",
            Self::Packed(_) => "listpack",
            Self::Table { .. } => "hashtable",
        }
    }

    fn is_spent(&self) -> bool {
        self.is_empty()
    }

    fn window(&self, scroll: usize) -> Window {
        match self {
            Self::Integers { numbers, .. } => numbers.window(scroll).into(),
            Self::Packed(pack) => pack.window(scroll).into(),
            Self::Table { members, .. } => {
                members.window(TableFocus { hash: scroll as u32, depth: 0 }).into()
            }
        }
    }
}
