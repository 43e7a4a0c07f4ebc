use super::Telling;
use crate::trace::clients::ClientsEvent;

pub fn tell(event: &ClientsEvent, _now: crate::trace::Timestamp) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
