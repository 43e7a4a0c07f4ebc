use super::Telling;
use crate::trace::probing::ProbingEvent;

pub fn tell(event: &ProbingEvent) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
