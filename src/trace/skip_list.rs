#[derive(Clone, Debug, Default, PartialEq)]
pub struct SkipListWindow {}

impl SkipListWindow {
    pub fn owned_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum SkipListEvent {}
