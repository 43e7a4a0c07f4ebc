use super::Telling;
use crate::trace::string::StringEvent;

pub fn tell(event: &StringEvent) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
