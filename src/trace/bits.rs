#[derive(Clone, Debug, Default, PartialEq)]
pub struct BitsWindow {}

impl BitsWindow {
    pub fn owned_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum BitsEvent {}
