#[derive(Clone, Debug, Default, PartialEq)]
pub struct QuicklistWindow {}

impl QuicklistWindow {
    pub fn owned_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum QuicklistEvent {}
