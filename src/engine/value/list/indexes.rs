//! Indexes as commands take them: 0 is the first element, and -1 the last.

use std::ops::Range;

/// May lie outside the collection, on either side.
fn from_start(index: i64, len: usize) -> i64 {
    if index < 0 { index + len as i64 } else { index }
}

/// The element that `index` names among `len`, if there is one.
pub fn index_within(index: i64, len: usize) -> Option<usize> {
    usize::try_from(from_start(index, len)).ok().filter(|&index| index < len)
}

/// The elements from `start` to `stop`, both included, cut to those that exist.
pub fn index_range(start: i64, stop: i64, len: usize) -> Range<usize> {
    let start = from_start(start, len).max(0);
    let stop = from_start(stop, len).min(len as i64 - 1);
    if start > stop { 0..0 } else { start as usize..stop as usize + 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_cut_to_the_elements_that_exist() {
        assert_eq!(index_range(-2, -1, 5), 3..5);
        assert_eq!(index_range(i64::MIN, i64::MAX, 5), 0..5);
        assert!(index_range(0, -6, 5).is_empty() && index_range(5, 9, 5).is_empty());
        assert!(index_range(0, -1, 0).is_empty());
    }

    #[test]
    fn an_index_is_not_cut() {
        assert_eq!(
            [-6, -5, 4, 5].map(|index| index_within(index, 5)),
            [None, Some(0), Some(4), None]
        );
    }
}
