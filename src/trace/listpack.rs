#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListpackWindow {}

impl ListpackWindow {
    pub fn owned_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ListpackEvent {}
