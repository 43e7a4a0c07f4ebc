use super::Telling;
use crate::trace::hyperloglog::HyperLogLogEvent;

pub fn tell(event: &HyperLogLogEvent) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
