use super::Telling;
use crate::trace::quicklist::QuicklistEvent;

pub fn tell(event: &QuicklistEvent) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
