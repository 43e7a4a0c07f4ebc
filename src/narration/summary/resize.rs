//! What became of the size of the keyspace's table.

use super::table_actions;
use crate::trace::table::{ResizeCause, Role, TableAction};
use crate::trace::{Film, Slot, Window};
use crate::words::{Message, msg};

#[derive(Clone, Copy)]
pub enum Resize {
    NewFunction,
    UnderWay { to: usize, left: usize },
    Complete { to: usize },
    AtOnce { from: usize, to: usize, moved: usize },
}

pub fn of(film: &Film) -> Option<Resize> {
    let table_of = |window: Option<&Window>| match window {
        Some(Window::Table(table)) => {
            Some((table.current.size, table.old.as_ref().map(|(old, _)| old.keys)))
        }
        _ => None,
    };
    let (from, was_left) = table_of(film.before.window(Slot::Buckets))?;
    let (to, left) = table_of(film.after.window(Slot::Buckets))?;
    let began: Vec<(ResizeCause, usize)> = table_actions(&film.trace, Role::Keyspace)
        .filter_map(|action| match *action {
            TableAction::ResizeBegan { cause, keys, .. } => Some((cause, keys)),
            _ => None,
        })
        .collect();
    // A film that was cut short may not hold every resize, so it gives no count.
    let holds_all = film.trace.omitted == 0 || (began.len() == 1 && to == 2 * from);
    let moved = if holds_all { began.iter().map(|(_, keys)| keys).sum() } else { 0 };
    match (left, was_left) {
        _ if film.before.database != film.after.database => None,
        _ if matches!(began[..], [(ResizeCause::NewFunction, _), ..]) => Some(Resize::NewFunction),
        (Some(left), _) => Some(Resize::UnderWay { to, left }),
        (None, Some(_)) => Some(Resize::Complete { to }),
        (None, None) if from == to || (began.is_empty() && film.trace.omitted == 0) => None,
        (None, None) => Some(Resize::AtOnce { from, to, moved }),
    }
}

impl Resize {
    /// As a summary's first sentence.
    pub fn as_opening(self) -> Message {
        self.told("opening")
    }

    /// After another sentence.
    pub fn as_sequel(self) -> Message {
        self.told("sequel")
    }

    fn told(self, place: &str) -> Message {
        match self {
            Self::NewFunction => msg!("summary-new-function", place = place),
            Self::UnderWay { to, left } => {
                msg!("summary-rehashing", place = place, to = to, count = left)
            }
            Self::Complete { to } => msg!("summary-rehashed", place = place, to = to),
            Self::AtOnce { from, to, moved } if to > from => {
                msg!("summary-grew", place = place, from = from, to = to, count = moved)
            }
            Self::AtOnce { from, to, moved } => {
                msg!("summary-shrank", place = place, from = from, to = to, count = moved)
            }
        }
    }
}
