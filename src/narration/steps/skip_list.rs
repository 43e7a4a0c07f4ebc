use super::Telling;
use crate::trace::skip_list::SkipListEvent;

pub fn tell(event: &SkipListEvent) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
