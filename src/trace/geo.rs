#[derive(Clone, Debug, Default, PartialEq)]
pub struct GeoWindow {}

impl GeoWindow {
    pub fn owned_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum GeoEvent {}
