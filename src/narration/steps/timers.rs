use super::Telling;
use crate::trace::timers::TimersEvent;

pub fn tell(event: &TimersEvent, _now: crate::trace::Timestamp) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
