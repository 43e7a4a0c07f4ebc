#[derive(Clone, Debug, Default, PartialEq)]
pub struct IntsetWindow {}

impl IntsetWindow {
    pub fn owned_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum IntsetEvent {}
