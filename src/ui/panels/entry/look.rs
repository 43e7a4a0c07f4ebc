//! How a chapter is marked, on the lifeline and in the list.

use crate::narration::steps::Mark;
use crate::narration::story;
use crate::trace::story::{Chapter, Deed, End, Retiming};
use crate::ui::pane::Pane;
use crate::ui::theme::Tone;
use crate::words::{Message, msg};

pub(super) struct Look {
    pub sign: &'static str,
    pub label: Message,
    pub tone: Tone,
    /// The colour of the block that ends the band.
    pub end: Option<Mark>,
    /// A question is open, and how the key left may be its answer.
    pub is_veiled: bool,
}

impl Look {
    pub fn of(chapter: &Chapter, pane: &Pane) -> Self {
        let is_veiled = pane.is_veiled && matches!(chapter.deed, Deed::Ended(_));
        let ending = |mark: Mark, tone| (mark.sign(), tone, Some(mark));
        let (sign, tone, end) = match chapter.deed {
            _ if is_veiled => ("?", Tone::Strong, Some(Mark::Other)),
            Deed::Ended(End::Evicted(_)) => ending(Mark::Evicted, Tone::Bad),
            Deed::Ended(End::Expired { .. }) => ending(Mark::Expired, Tone::Expired),
            Deed::Ended(End::Moved(_)) => ending(Mark::Moved, Tone::Action),
            Deed::Ended(_) => ("×", Tone::Bad, Some(Mark::Evicted)),
            Deed::Created(_) | Deed::Arrived(..) => (Mark::New.sign(), Tone::Good, None),
            deed if matches!(deed.retiming(), Retiming::Dropped(_)) => ("●", Tone::Bad, None),
            Deed::Wrote(_) | Deed::Retimed(_) => ("●", Tone::Strong, None),
            Deed::Read | Deed::Missed => ("○", Tone::Plain, None),
        };
        let label = if is_veiled { msg!("story-label-gone") } else { story::label(chapter.deed) };
        Self { sign, label, tone, end, is_veiled }
    }
}
