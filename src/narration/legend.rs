//! Every mark on the screen, and what it means.

use super::steps::Mark;
use crate::words::{Message, msg};

/// What there is to say about colours, after the marks.
pub const COLOURS: Message = msg!("legend-colours");

impl Mark {
    /// Where a key has several, the last of these is shown.
    pub const ALL: [Self; 6] =
        [Self::Other, Self::Touched, Self::Moved, Self::New, Self::Expired, Self::Evicted];

    pub fn sign(self) -> &'static str {
        match self {
            Self::Touched => "▶",
            Self::Other => "▷",
            Self::New => "+",
            Self::Moved => "»",
            Self::Expired => "†",
            Self::Evicted => "✗",
        }
    }

    pub fn meaning(self) -> Message {
        match self {
            Self::Touched => msg!("legend-touched"),
            Self::Other => msg!("legend-other"),
            Self::New => msg!("legend-new"),
            Self::Moved => msg!("legend-moved"),
            Self::Expired => msg!("legend-expired"),
            Self::Evicted => msg!("legend-evicted"),
        }
    }
}

/// The signs that are not a [`Mark`] on a key.
pub const SIGNS: &[(&str, Message)] = &[
    ("~", msg!("legend-stale")),
    ("──▶", msg!("legend-pointer")),
    ("⇄ ↕", msg!("legend-two-pointers")),
    ("╌╌╌", msg!("legend-old-pointer")),
    ("━━╌", msg!("legend-ttl")),
    ("░░░", msg!("legend-free")),
    ("◀╌╌", msg!("legend-reply")),
    ("━▲╌", msg!("legend-cursor")),
    ("◆", msg!("legend-renewal")),
    ("▒▒▒", msg!("legend-belief")),
    ("···", msg!("legend-waiting")),
    ("●○◆×", msg!("legend-lifeline")),
    ("×3", msg!("legend-count")),
    ("… +3", msg!("legend-left-out")),
    ("≈", msg!("legend-estimate")),
    ("●●○", msg!("legend-steps")),
    ("▶ 12", msg!("legend-fold")),
    ("» 12", msg!("legend-selected")),
];

/// Each sign with its meaning.
pub fn legend() -> Vec<(&'static str, Message)> {
    let marks = Mark::ALL.into_iter().map(|mark| (mark.sign(), mark.meaning()));
    marks.chain(SIGNS.iter().cloned()).collect()
}
