use super::Telling;
use crate::trace::intset::IntsetEvent;

pub fn tell(event: &IntsetEvent) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
