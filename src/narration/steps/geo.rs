use super::Telling;
use crate::trace::geo::GeoEvent;

pub fn tell(event: &GeoEvent) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
