//! The three ways to name a stretch of a sorted set: by rank, by score and by name.

use crate::engine::CommandError;
use crate::engine::call::integer;
use crate::engine::number::read_like_c;
use crate::engine::value::list::index_range;
use crate::engine::value::sorted_set::{Boundary, Direction, Interval};

#[derive(Clone, Copy, PartialEq)]
pub enum By {
    Rank,
    Score,
    Name,
}

#[derive(Clone, Copy)]
pub enum Selection<'a> {
    /// The first and the last. What they mean depends on the set's length.
    Ranks(i64, i64),
    Between(Interval<'a>),
}

impl<'a> Selection<'a> {
    pub fn parse(by: By, low: &'a [u8], high: &'a [u8]) -> Result<Self, CommandError> {
        let (from, to, error) = match by {
            By::Rank => return Ok(Self::Ranks(integer(low)?, integer(high)?)),
            By::Score => (score(low, false), score(high, true), "ERR min or max is not a float"),
            By::Name => {
                (name(low, false), name(high, true), "ERR min or max not valid string range item")
            }
        };
        let (from, to) = from.zip(to).ok_or(CommandError::fixed(error))?;
        Ok(Self::Between(Interval { from, to }))
    }

    /// Ranks are counted in the direction of reading.
    pub fn interval(self, len: usize, direction: Direction) -> Interval<'a> {
        match self {
            Self::Between(interval) => interval,
            Self::Ranks(first, last) => {
                let ranks = index_range(first, last, len);
                Interval::of_ranks(match direction {
                    Direction::Ascending => ranks,
                    Direction::Descending => len - ranks.end..len - ranks.start,
                })
            }
        }
    }
}

/// `5` takes the score in, and `(5` leaves it out.
fn score(text: &[u8], is_upper: bool) -> Option<Boundary<'_>> {
    let (text, included) = text.strip_prefix(b"(").map_or((text, true), |rest| (rest, false));
    Some(Boundary::Score { score: read_like_c(text)?.number, past: included == is_upper })
}

/// `[a` takes the name in, `(a` leaves it out, and `-` and `+` are the two ends.
fn name(text: &[u8], is_upper: bool) -> Option<Boundary<'_>> {
    match text {
        b"-" => Some(Boundary::START),
        b"+" => Some(Boundary::END),
        [b'[', member @ ..] => Some(Boundary::Member { member, past: is_upper }),
        [b'(', member @ ..] => Some(Boundary::Member { member, past: !is_upper }),
        _ => None,
    }
}
