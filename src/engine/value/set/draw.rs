//! Drawing elements at random, as SRANDMEMBER, HRANDFIELD, ZRANDMEMBER and SPOP do.

use std::collections::BTreeSet;

use crate::engine::CommandError;
use crate::structures::bytes::Bytes;
use crate::structures::random::Random;

/// With repeats, a few bytes of request can ask for any amount of reply. These bound it.
const MOST_REPEATS: usize = 1_000_000;
const MOST_REPEATED_BYTES: usize = 512 << 20;
/// When at least one element in this many is wanted, reading them all beats picking each.
const READ_ALL_RATIO: usize = 3;
/// Picks allowed for each distinct element wanted. Only a very lopsided table needs them all.
const PICKS_PER_ELEMENT: usize = 8;

const TOO_MANY: CommandError = CommandError::fixed(
    "ERR value is out of range, a negative count may draw at most 1000000 elements and 512 MiB",
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// Up to this many, all different.
    Distinct(usize),
    /// Exactly this many, each drawn afresh.
    Repeating(usize),
}

impl Draw {
    /// From a command's count: a negative one allows repeats. Redis refuses a count that it
    /// cannot negate, or double for the values that go with the elements.
    pub fn of(count: i64, with_values: bool) -> Result<Self, CommandError> {
        let size = negatable(count)?.unsigned_abs();
        if with_values && size > i64::MAX.unsigned_abs() / 2 {
            return Err(CommandError::fixed("ERR value is out of range"));
        }
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        Ok(if count < 0 { Self::Repeating(size) } else { Self::Distinct(size) })
    }

    /// Draws among `len` elements, each a name and what goes with it. `one` picks an element in
    /// O(1), or gives `None` if the encoding cannot; `weigh` gives a value's size in the reply.
    pub fn among<V: Clone>(
        self,
        len: usize,
        random: &mut Random,
        all: impl FnOnce() -> Vec<(Bytes, V)>,
        one: impl Fn(&mut Random) -> Option<(Bytes, V)>,
        weigh: impl Fn(&V) -> usize,
    ) -> Result<Vec<(Bytes, V)>, CommandError> {
        let (Self::Distinct(count) | Self::Repeating(count)) = self;
        let few = count < len.div_ceil(READ_ALL_RATIO);
        if len == 0 || count == 0 {
            return Ok(Vec::new());
        }
        if self == Self::Distinct(count) {
            let picked = few.then(|| pick_distinct(count, random, one)).flatten();
            return Ok(picked.unwrap_or_else(|| shuffle_out(count, all(), random)));
        }
        if count > MOST_REPEATS {
            return Err(TOO_MANY);
        }
        let picked = few.then(|| (0..count).map(|_| one(random)).collect()).flatten();
        let drawn: Vec<_> = picked.unwrap_or_else(|| {
            let all = all();
            (0..count).map(|_| all[random.below(all.len())].clone()).collect()
        });
        let bytes: usize = drawn.iter().map(|(name, value)| name.len() + weigh(value)).sum();
        if bytes > MOST_REPEATED_BYTES { Err(TOO_MANY) } else { Ok(drawn) }
    }
}

/// Refuses the one integer that has no negative.
pub fn negatable(number: i64) -> Result<i64, CommandError> {
    number.checked_neg().map(|_| number).ok_or(CommandError::fixed(
        "ERR value is out of range, value must between -9223372036854775807 and 9223372036854775807",
    ))
}

/// Picks until `count` are different.
fn pick_distinct<V>(
    count: usize,
    random: &mut Random,
    one: impl Fn(&mut Random) -> Option<(Bytes, V)>,
) -> Option<Vec<(Bytes, V)>> {
    let (mut names, mut picked) = (BTreeSet::new(), Vec::with_capacity(count));
    for _ in 0..count * PICKS_PER_ELEMENT {
        let (name, value) = one(random)?;
        if names.insert(name.clone()) {
            picked.push((name, value));
        }
        if picked.len() == count {
            return Some(picked);
        }
    }
    None
}

/// The first `count` steps of a Fisher–Yates shuffle. When all are wanted, they keep their order.
fn shuffle_out<T>(count: usize, mut all: Vec<T>, random: &mut Random) -> Vec<T> {
    let len = all.len();
    if count < len {
        (0..count).for_each(|index| all.swap(index, index + random.below(len - index)));
        all.truncate(count);
    }
    all
}
