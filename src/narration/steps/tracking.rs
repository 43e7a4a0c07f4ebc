use super::{Caption, Mark};
use crate::trace::Panel;
use crate::trace::clients::{Staleness, TrackingDeed};
use crate::words::{Message, msg};

const TRACK: Message = msg!("code-clients-track");

pub(super) fn caption_of(client: &str, deed: TrackingDeed) -> Caption {
    let say = |sentence| Caption::new(Panel::Clients, sentence).headline();
    match deed {
        TrackingDeed::Began => say(msg!("tracking-began", client = client)),
        TrackingDeed::BeganBroadcast => say(msg!("tracking-began-broadcast", client = client)),
        TrackingDeed::Ended => say(msg!("tracking-ended", client = client)),
        TrackingDeed::Noted { key } => say(msg!("tracking-noted", client = client, key = key))
            .at(&TRACK, 0)
            .marking(key, Mark::Touched),
        TrackingDeed::Invalidated { key, why, .. } => say(match why {
            Staleness::Written => msg!("tracking-written", client = client, key = key),
            Staleness::Expired => msg!("tracking-expired", client = client, key = key),
            Staleness::Evicted => msg!("tracking-evicted", client = client, key = key),
            Staleness::NoRoom => msg!("tracking-no-room", client = client, key = key),
        })
        .at(&TRACK, 2),
        TrackingDeed::Broadcast { key, others, .. } => {
            say(msg!("tracking-broadcast", client = client, key = key, others = others))
        }
        TrackingDeed::Flushed => say(msg!("tracking-flushed", client = client)),
        TrackingDeed::Unreachable => say(msg!("tracking-unreachable", client = client)),
    }
}
