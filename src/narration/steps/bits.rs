use super::Telling;
use crate::trace::bits::BitsEvent;

pub fn tell(event: &BitsEvent) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
