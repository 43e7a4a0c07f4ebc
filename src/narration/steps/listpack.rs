use super::Telling;
use crate::trace::listpack::ListpackEvent;

pub fn tell(event: &ListpackEvent) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
