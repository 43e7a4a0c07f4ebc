//! How alike two replies must be. Errors must always be the same.

use std::mem::discriminant;

use super::Frame;

#[derive(Clone, Copy)]
pub enum Compare {
    Exact,
    /// The same elements in any order.
    Unordered,
    /// The same pairs in any order, whether they come flat, nested or as a map.
    UnorderedPairs,
    /// The same types and lengths, for a reply that is random.
    Shape,
    /// Numbers, also those spelled as strings, may be this far apart.
    Within(f64),
    /// Given keyglass's reply and then Redis's, if they differ.
    Custom(fn(&Frame, &Frame) -> bool),
}

impl Compare {
    /// For a TTL or a deadline: the two sides run a command at slightly different times.
    pub const SECONDS: Self = Self::Within(5.0);
    pub const MILLISECONDS: Self = Self::Within(5000.0);

    pub fn accepts(self, ours: &Frame, theirs: &Frame) -> bool {
        if ours == theirs {
            return true;
        }
        if let Self::Custom(accepts) = self {
            return accepts(ours, theirs);
        }
        if discriminant(ours) != discriminant(theirs) || matches!(ours, Frame::Error(_)) {
            return false;
        }
        match (self, ours.items().zip(theirs.items())) {
            (Self::Unordered, Some((ours, theirs))) => sorted(ours, 1) == sorted(theirs, 1),
            (Self::UnorderedPairs, Some((ours, theirs))) => {
                let width = if ours.iter().all(|item| item.items().is_some()) { 1 } else { 2 };
                sorted(ours, width) == sorted(theirs, width)
            }
            (_, Some((ours, theirs))) => {
                ours.len() == theirs.len()
                    && ours.iter().zip(theirs).all(|(ours, theirs)| self.accepts(ours, theirs))
            }
            (Self::Shape, None) => true,
            (Self::Within(tolerance), None) => (number(ours).zip(number(theirs)))
                .is_some_and(|(ours, theirs)| (ours - theirs).abs() <= tolerance),
            (_, None) => false,
        }
    }
}

fn sorted(items: &[Frame], width: usize) -> Vec<&[Frame]> {
    let mut groups: Vec<_> = items.chunks(width).collect();
    groups.sort();
    groups
}

fn number(frame: &Frame) -> Option<f64> {
    match frame {
        // A TTL of -1 or -2 is a code, and must be exact.
        Frame::Integer(number) => (*number >= 0).then_some(*number as f64),
        other => std::str::from_utf8(other.text()).ok()?.parse().ok(),
    }
}
