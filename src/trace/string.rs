#[derive(Clone, Debug, Default, PartialEq)]
pub struct StringWindow {}

impl StringWindow {
    pub fn owned_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum StringEvent {}
