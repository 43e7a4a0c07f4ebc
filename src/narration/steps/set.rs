use super::Telling;
use crate::trace::set::SetEvent;

pub fn tell(event: &SetEvent) -> Telling {
    match *event {}
}
